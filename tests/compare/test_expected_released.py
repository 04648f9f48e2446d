"""What earlier releases stored of one repository is still read whole."""

import shutil
from pathlib import Path

import pytest

from pytest_skills import check

RELEASED = Path(__file__).parents[1] / "released"
REPORT = str(RELEASED / "report-2.json")


@pytest.fixture
def project(repo):
    for folder in ("skills/one", "skills/café", ".claude/skills/local"):
        repo.skill(folder)
    repo.skill("apps/web/.agents/skills/web")
    manual = "name: two\ndescription: Does a thing.\ndisable-model-invocation: true\n"
    repo.skill("skills/two", manual)
    repo.skill("skills/linked", body="Read [it](references/gone.md).\n")
    repo.file(".claude-plugin/plugin.json", {"name": "kit"})
    plugins = [{"name": "kit", "source": "./"}]
    catalog = {"name": "shop", "owner": {"name": "Acme"}, "plugins": plugins}
    repo.file(".claude-plugin/marketplace.json", catalog)
    repo.file("README.md", "```\nnpx skills add acme/kit\n```\n")
    repo.commit()
    return repo


def lost(report):
    return {(f.skill, f.route) for f in report.findings if f.code == "no-longer-arrives"}


def test_a_report_without_deliveries_shows_no_change_and_knows_its_findings(project):
    report = check(since=REPORT)
    assert report.changes == []
    assert {f.known for f in report.findings if f.code == "guard-lost"} == {True}
    # The report has the dead link as a warning, which does not excuse today's failure.
    assert [finding.code for finding in report.findings if finding.fails] == ["broken-link"]


def test_a_report_without_deliveries_shows_a_loss_by_route_and_name(project):
    project.file("README.md", "```\nnpx skills add acme/kit --skill two linked café\n```\n")
    shutil.move(".claude/skills", ".claude/old")
    project.skill(".agents/skills/local")
    assert lost(check(since=REPORT)) >= {("one", "skills-add"), ("local", "project")}


def test_format_1_of_the_expected_skills_is_read_whole(project, cli):
    project.file("expected-skills.txt", (RELEASED / "expected-skills-1.txt").read_bytes())
    report = check()
    assert {f.skill for f in report.findings if f.known} == {"linked", "two"}
    assert [finding for finding in report.findings if finding.fails] == []
    shutil.rmtree("skills/café")
    assert lost(check()) == {("café", "claude-plugin"), ("café", "skills-add")}
    cli("accept")
    text = project.read("expected-skills.txt")
    assert "# Only for those who work on the kit.\nlocal |" in text
    assert "references/gone.md  # The file is generated.\n" in text
