import json

import pytest

from pytest_skills.cli import main


@pytest.fixture
def cli(repo, capsys):
    def run(*arguments):
        status = main(arguments)
        captured = capsys.readouterr()
        return status, captured.out + captured.err

    return run


def test_list_shows_who_sees_what_and_packs_nothing(repo, cli):
    repo.npm(scripts={"prepack": "exit 1"})
    repo.skill(".claude/skills/one")
    repo.skill("skills/two")
    status, output = cli("list", "--client=claude-code,codex")
    assert status == 0
    assert output.splitlines()[:3] == [
        "skill claude-code codex",
        "one   yes         -",
        "two   -           -",
    ]
    skills = json.loads(cli("list", str(repo.path), "--json")[1])["skills"]
    assert [skill["clients"]["copilot"] for skill in skills] == ["found", "outside-search-path"]


def test_list_includes_what_consumers_find_in_installed_packages(repo, cli):
    repo.npm("node_modules/widget")
    repo.skill("node_modules/widget/docs/one")
    assert json.loads(cli("list", "--json")[1])["skills"][0]["clients"]["pmcp"] == "found"


def test_why_gives_each_verdict_and_fix(repo, cli):
    repo.skill(".agents/skills/one")
    status, output = cli("why", "one")
    assert status == 0
    assert "  codex: found" in output
    assert "    fix:   move it to .claude/skills/one" in output
    (skill,) = json.loads(cli("why", ".agents/skills/one", "--json")[1])["skills"]
    assert skill["verdicts"]["claude-code"]["code"] == "outside-search-path"
    status, output = cli("why", "onee")
    assert status == 1
    assert 'did you mean "one"' in output


def test_the_home_is_read_only_when_asked(repo, cli, pytester):
    repo.skill(".claude/skills/one")
    for folder in (".claude/skills/one", ".claude/skills/group/mine"):
        repo.skill(pytester.path / folder, "description: Personal\n")
    assert "claude-code: found" in cli("why", "one", "--client=claude-code")[1]
    assert "claude-code: shadowed" in cli("why", "one", "--client=claude-code", "--home")[1]
    assert cli("why", "mine")[0] == 1
    assert "claude-code: too-deep" in cli("why", "mine", "--home")[1]


def test_clients(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("PYTEST_SKILLS_CACHE", str(tmp_path / "empty"))
    rows = {line.split()[0]: line for line in cli("clients")[1].splitlines()}
    assert rows["codex"].endswith(" no")
    assert rows["codev"].endswith("simulated only")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["list", "absent"], "absent is not a folder"),
        (["list", "--client=codx"], 'did you mean "codex"'),
        (["clients", "install", "pmcp"], "simulated only"),
    ],
)
def test_a_mistake_is_one_line(cli, arguments, message):
    status, output = cli(*arguments)
    assert status == 2
    assert message in output
    assert output.count("\n") == 1
