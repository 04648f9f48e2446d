import sys

import pytest

from pytest_skills import check
from pytest_skills.drift.shell_lines import differences

CLONE = "git clone https://github.com/acme/kit.git"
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
        ["cp -r /path/to/kit/skills/tides ~/.claude/skills/"],
    ],
)
def test_sound_lines_pass(kit, blocks):
    report = kit(*blocks)
    assert (report.findings, folders(report)) == ([], ["~/.claude/skills"])


@pytest.mark.parametrize(
    ("block", "code"),
    [
        (f"{CLONE} ~/.claude/skills/kit", "too-deep"),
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
    ],
)
def test_other_lines_are_no_delivery(kit, block):
    report = kit(block)
    assert (report.findings, folders(report)) == ([], [])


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
