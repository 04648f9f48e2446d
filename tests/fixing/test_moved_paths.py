"""A move keeps every path to and from the skill, or is left to a person."""

import pytest

OLD, NEW = "skills/sea/tides", "skills/tides"


@pytest.fixture(autouse=True)
def _too_deep_for_gemini(repo):
    repo.file("gemini-extension.json", {"name": "kit", "version": "1.0.0"})
    repo.skill(OLD)
    repo.file("tools/report.py", "pass\n")
    repo.file("tools/tide table.csv", "a,b\n")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Run `python ../../../tools/report.py`.", "Run `python ../../tools/report.py`."),
        ("Run ../../../tools/report.py.", "Run ../../tools/report.py."),
        ("Run ${SKILL_DIR}/../../../tools/*.py", "Run ${SKILL_DIR}/../../tools/*.py"),
        ("Open ../../../tools/tide%20table.csv", "Open ../../tools/tide%20table.csv"),
        (f"Read $ROOT/{OLD}/SKILL.md", f"Read $ROOT/{NEW}/SKILL.md"),
        ("Run tools/report.py ../../mine.txt...", "Run tools/report.py ../../mine.txt..."),
    ],
)
def test_a_path_in_the_skill_follows(repo, cli, before, after):
    repo.skill(OLD, body=f"{before}\n")
    cli("fix", "--apply")
    assert repo.read(f"{NEW}/SKILL.md").endswith(f"\n{after}\n")


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("docs/guide.md", "[it](../{}/SKILL.md#use) and [its folder](../{}/)"),
        ("docs/blocks.md", "Read `{}/SKILL.md`, or [this](/{})."),
        ("CLAUDE.md", "@{}/SKILL.md\r\n\r\n[it]: ./{}\r\n"),
    ],
)
def test_a_path_to_the_skill_follows(repo, cli, page, text):
    repo.file(page, text.format(OLD, OLD))
    assert f"correct the paths that this changes in {page}" in cli("check")[1]
    cli("fix", "--apply")
    assert repo.read(page) == text.format(NEW, NEW)


def test_skills_that_move_together_still_find_each_other(repo, cli):
    repo.skill(OLD, body="See ../waves/SKILL.md and ../../land/hills/SKILL.md\n")
    repo.skill("skills/sea/waves", body="See ../tides/SKILL.md\n")
    repo.skill("skills/land/hills", body="See ../../sea/tides/SKILL.md\n")
    cli("fix", "--apply", "--all")
    assert repo.read(f"{NEW}/SKILL.md").endswith("See ../waves/SKILL.md and ../hills/SKILL.md\n")
    for name in ("waves", "hills"):
        assert repo.read(f"skills/{name}/SKILL.md").endswith("See ../tides/SKILL.md\n")


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (f"{OLD}/run.sh", 'python "$(dirname "$0")/../../../tools/report.py"'),
        (f"{OLD}/run.py", "top = Path(__file__).parents[3]"),
        (f"{OLD}/run.js", 'require("../../../tools/report")'),
        (f"{OLD}/notes.md", "Open `../../../tools/tide table.csv`."),
        (f"{OLD}/notes.md", r"Run ..\..\..\tools\report.py"),
        (f"{OLD}/notes.md", "Run `cd ../../..` first."),
        ("CODEOWNERS", f"/{OLD}/ @acme/sea"),
        ("docs/index.rst", f".. include:: ../{OLD}/SKILL.md"),
        ("unlock.sh", f"cat {OLD}/SKILL.md"),
        ("README.md", f"https://github.com/acme/kit/tree/main/{OLD}"),
        ("README.md", "[All about the sea](skills/sea)"),
    ],
)
def test_a_path_that_cannot_be_rewritten_stops_the_move(repo, cli, file, text):
    repo.file(file, f"{text}\n")
    before = repo.contents()
    status, output = cli("fix", "--apply")
    assert (status, repo.contents()) == (1, before)
    assert f"and change {file}, which" in output


def test_code_that_stays_inside_the_skill_does_not_stop_the_move(repo, cli):
    repo.file(f"{OLD}/scripts/run.py", "open(Path(__file__).parent.parent / 'a', '../SKILL.md')\n")
    assert cli("fix", "--apply")[0] == 0
    assert (repo.path / NEW / "scripts/run.py").exists()


@pytest.mark.parametrize(
    ("link", "target"), [(f"{OLD}/report.py", "tools/report.py"), ("docs/a.txt", f"{OLD}/a.txt")]
)
def test_a_symbolic_link_keeps_leading_somewhere(repo, cli, link, target):
    repo.file(target, "pass\n")
    repo.link(link, target)
    assert f"and change {link}, which" in cli("fix", "--apply")[1]
    assert repo.read(link) == "pass\n"
