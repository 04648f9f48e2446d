import sys

import pytest

from pytest_skills import check
from pytest_skills.drift.shell_lines import differences

CLONE = "git clone https://github.com/acme/kit.git"
SUBMODULE = "git submodule add https://github.com/acme/kit.git"
RAW = "https://raw.githubusercontent.com/acme/kit/main"


@pytest.fixture
def kit(repo):
    def with_blocks(*blocks):
        repo.skill("skills/tides", body="Read [the table](references/table.md).\n")
        repo.file("skills/tides/references/table.md", "Table.\n")
        repo.file("commands/go.md", "Go.\n")
        repo.file("README.md", "".join(f"```sh\n{block}\n```\n" for block in blocks))
        repo.commit()
        return check(repo.path)

    return with_blocks


def folders(report):
    return [delivery.name for delivery in report.deliveries if delivery.route == "shell"]


@pytest.mark.parametrize(
    "blocks",
    [
        [f"{CLONE}\ncp -r kit/skills/* ~/.claude/skills/"],
        [f"{CLONE}\ncd kit", 'ln -s "$(pwd)/skills/tides" $HOME/.claude/skills/tides'],
        ["cp -r skills/<name> ~/.claude/skills/"],
        ["git clone <repository-url> kit\ncp -r kit/skills/* ~/.claude/skills/"],
        [f"{CLONE} ~/.claude/kit", "ln -s ~/.claude/kit/skills/tides ~/.claude/skills/tides"],
        [f"{SUBMODULE} .agents/kit\ncp -r .agents/kit/skills/* ~/.claude/skills/"],
        ["cp -r /path/to/kit/skills/tides ~/.claude/skills/"],
    ],
)
def test_sound_lines_pass(kit, blocks):
    report = kit(*blocks)
    assert (report.findings, folders(report)) == ([], ["~/.claude/skills"])
    assert report.not_checked == []


@pytest.mark.parametrize(
    ("block", "code"),
    [
        (f"{CLONE} ~/.claude/skills/kit", "too-deep"),
        (f"{SUBMODULE} .claude/skills/kit", "too-deep"),
        (f"{CLONE}\nln -s kit/skills/tides ~/.claude/skills/", "bad-install-command"),
        ("cp skills/tides ~/.claude/skills/", "bad-install-command"),
        (f"curl -o ~/.claude/skills/tides.md {RAW}/skills/tides/SKILL.md", "not-installed"),
        (f"wget -P ~/.claude/skills/tides {RAW}/skills/tides/SKILL.md", "file-not-installed"),
    ],
)
def test_broken_lines_fail(kit, block, code):
    assert code in {finding.code for finding in kit(block).findings if finding.level == "fail"}


@pytest.mark.parametrize(
    "block",
    [
        f"{CLONE}\ncd kit\nnpm test",
        f"{CLONE}\ncp -r kit/commands/* ~/.claude/commands/",
        "git clone https://github.com/other/set.git\ncp -r set/skills/* ~/.claude/skills/",
        "git clone <browser-skill-repo> ~/.kimi/skills/browser",
        f"{CLONE} skills",
        f"{CLONE} ~/.kit",
        "cp -r skills/tides skills/waves",
        f"{CLONE}\ncd kit\ncp -r skills/tides skills/waves",
    ],
)
def test_other_lines_are_no_delivery(kit, block):
    report = kit(block)
    assert (report.findings, folders(report), report.not_checked) == ([], [], [])


@pytest.mark.parametrize(
    "block",
    [
        f"{CLONE} ~/.claude/plugins/kit",
        f"{CLONE}\ncp -r kit ~/.claude/plugins/",
        f"{SUBMODULE} .agents/kit",
        f"{CLONE} /path/to/your/skills/kit",
        "cp -r skills/tides /path/to/your/skills/",
        'cp -R skills/tides/ "$CODEX_HOME/skills/tides"',
        'cp -R skills/tides "$SKILLS_DIR"',
        'rsync -a skills/tides "$CODEX_HOME/skills/"',
        f"{CLONE}\nmv sea-kit ~/.claude/skills/",
        "mv kit-main ~/.claude/skills/kit",
    ],
)
def test_lines_that_cannot_be_followed_are_listed(kit, block):
    report = kit(block)
    (way,) = report.not_checked
    assert block.splitlines()[-1] in way.path
    assert (report.findings, folders(report)) == ([], [])


@pytest.mark.parametrize(
    ("heading", "line", "count"),
    [
        ("Update", "cp -r skills/* ~/.codex/skills/", 1),
        ("Contributing", 'ln -s "$PWD/skills/tides" ~/.claude/skills/tides', 1),
        ("Update", "cp -r skills/* ~/.claude/skills/", 0),
        ("Uninstall", "mv ~/.claude/skills/tides /tmp/", 0),
        ("Create your own", "cp -r skills/tides ~/.claude/skills/my-skill", 0),
    ],
)
def test_another_way_under_another_heading_is_listed(repo, heading, line, count):
    repo.skill("skills/tides")
    install = "```sh\ncp -r skills/* ~/.claude/skills/\n```"
    repo.file("README.md", f"{install}\n## {heading}\n```sh\n{line}\n```\n")
    repo.commit()
    report = check(repo.path)
    assert [way.path for way in report.not_checked] == [f"`{line}` (README.md:6)"] * count
    assert (report.findings, folders(report)) == ([], ["~/.claude/skills"])


def test_a_clone_that_is_taken_for_granted_is_within_cursors_reach(kit):
    report = kit(
        "ln -s /path/to/kit/skills/tides .cursor/skills/", "cd kit\ncp -r skills/* .agents/skills/"
    )
    assert (report.findings, folders(report)) == ([], [".cursor/skills", ".agents/skills"])


@pytest.mark.parametrize(("folder", "count"), [("", 1), (" ~/.claude/skills/kit", 0)])
def test_a_copy_in_prose_after_a_clone_is_listed(repo, folder, count):
    repo.skill("skills/tides")
    steps = f"```sh\n{CLONE}{folder}\n```\nCopy the skills to your agent's folder.\n"
    repo.file("README.md", f"## Manual Set Up\n{steps}")
    repo.commit()
    listed = [way.path for way in check(repo.path).not_checked]
    assert listed == ["`Manual Set Up` (README.md:1)"] * count


def test_a_loop_is_listed(kit):
    report = kit('for s in skills/*; do cp -r "$s" ~/.claude/skills/; done')
    assert any("`for`" in way.reason for way in report.not_checked)


def test_fix_mends_a_path_that_moved(kit, repo, cli):
    kit(f"{CLONE}\ncp -r kit/tides ~/.claude/skills/")
    cli("fix", "--apply")
    assert "cp -r kit/skills/tides ~/.claude/skills/" in repo.read("README.md")


@pytest.mark.skipif(sys.platform != "linux", reason="the simulator follows GNU coreutils")
def test_the_simulator_agrees_with_bash():
    assert list(differences(0, range(15))) == []


def test_a_clone_under_a_name_that_nothing_here_has_is_listed(repo):
    repo.skill("skills/one")
    lines = "git clone https://github.com/else/where\ncp -r where/skills/* ~/.claude/skills/"
    repo.file("README.md", f"# Kit\n\n```sh\n{lines}\n```\n")
    (way,) = check().not_checked
    assert "README.md:4" in way.path + way.reason
