"""A report replaces nothing but an earlier report."""

from pathlib import Path

import pytest

SKILL = ".claude/skills/one/SKILL.md"


@pytest.fixture(autouse=True)
def _project(repo):
    repo.skill(".claude/skills/one")
    repo.file("index.html", "<!doctype html>\n<title>Agent Skills: my site</title>\n")
    repo.file("catalog.json", {"format": 1, "skills": []})


@pytest.mark.parametrize("command", [["check"], ["diff", "absent-revision"]])
@pytest.mark.parametrize("path", [SKILL, "index.html", ".claude", "absent/../index.html"])
def test_the_command_refuses_before_any_work(repo, cli, command, path):
    before = repo.contents()
    status, output = cli(*command, "--html", path)
    assert status == 2
    assert output.startswith("pytest-skills: --html takes the file to write")
    assert repo.contents() == before


@pytest.mark.parametrize("option", ["--skills-html", "--skills-json"])
@pytest.mark.parametrize("path", [SKILL, "catalog.json", ".claude", "index.html/report"])
def test_pytest_refuses_before_any_work(repo, option, path):
    before = repo.contents()
    outcome = repo.pytest("--skills", f"{option}={path}")
    assert outcome.status == pytest.ExitCode.USAGE_ERROR
    assert f"{option} takes the file to write" in outcome.output
    assert "collected" not in outcome.output
    assert repo.contents() == before


def test_a_link_to_a_skill_is_refused(repo, cli):
    repo.link("page.html", SKILL)
    assert cli("check", "--html=page.html")[0] == 2
    assert repo.read(SKILL).startswith("---")


def test_two_reports_cannot_share_a_file(repo):
    outcome = repo.pytest("--skills", "--skills-json=out", "--skills-html=./out")
    assert outcome.status == pytest.ExitCode.USAGE_ERROR


def test_an_empty_file_and_earlier_reports_are_replaced(repo, cli):
    repo.file("out.json", (Path(__file__).parents[1] / "released/report-1.json").read_bytes())
    repo.file("out.html")
    for name in ("second", "third"):
        repo.skill(f".claude/skills/{name}")
        outcome = repo.pytest("--skills", "--skills-json=out.json", "--skills-html=out.html")
        assert outcome.status == 0
        assert f"skills/{name}" in repo.read("out.json")
        assert f"skills/{name}" in repo.read("out.html")
    assert cli("check", "--html=out.html")[0] == 0
    assert cli("check", "--html=out.json")[0] == 2
