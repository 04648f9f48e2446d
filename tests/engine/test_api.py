"""`pytest_skills.check()`."""

import tarfile

import pytest

from pytest_skills import Report, SkillsError, check

DROPPED_BY_COPILOT = "name: one\ndescription: Does it.\nargument-hint: [issue]\n"


def codes(report):
    return {(each.level, each.skill, each.code) for each in report.findings}


def test_it_returns_a_report_and_prints_nothing(repo, capfd):
    repo.skill(".claude/skills/one")
    repo.skill("examples/sample")
    report = check()
    assert isinstance(report, Report)
    assert (report.exit_code, report.findings) == (0, [])
    by_client = {each.client: (each.skill, each.route, each.code) for each in report.outcomes}
    assert by_client["claude-code"] == ("one", "project", "found")
    assert by_client["codex"] == ("one", "project", "outside-search-path")
    assert [each.path for each in report.not_checked] == ["examples/sample"]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("spell", [str, lambda path: path])
def test_a_path_brings_its_own_settings(repo, spell):
    repo.skill("inner/.claude/skills/one")
    repo.file("inner/pytest.ini", "[pytest]\nskills_clients = codex\n")
    report = check(spell(repo.path / "inner"))
    (finding,) = report.findings
    assert (finding.path, finding.client, report.exit_code) == (".claude/skills/one", "codex", 1)
    assert finding.fix


def test_an_argument_replaces_the_setting(repo):
    repo.skill(".claude/skills/one", DROPPED_BY_COPILOT)
    repo.file("pytest.ini", "[pytest]\nskills_strict = true\nskills_clients = codex\n")
    assert check(clients=["claude-code"], strict=False).findings == []
    assert {each.level for each in check(clients=[]).findings} == {"fail"}
    assert {each.level for each in check(clients=[], strict=False).findings} == {"warn"}


def test_require_ship_and_ignore(repo):
    repo.skill(".claude/skills/one")
    repo.skill(".agents/skills/two")
    assert codes(check(require=["one", "absent"])) == {("fail", "absent", "no-such-skill")}
    assert codes(check(ship=[".agents/skills/*"])) == {("fail", "two", "not-in-artifact")}
    report = check(clients=["codex"], ignore=["outside-search-path:.claude/**", "gone"])
    assert report.findings == []
    assert report.exempted == {"outside-search-path:.claude/**": 1, "gone": 0}


def test_an_archive_is_the_path_or_an_artifact(repo, tmp_path):
    repo.npm(files=["skills"], scripts={"prepack": "exit 1"})
    repo.skill("skills/one")
    archive = tmp_path / "widget-1.0.0.tgz"
    with tarfile.open(archive, "w:gz") as tar:
        tar.add(repo.path / "package.json", "package/package.json")
    for report in (check(archive), check(artifacts=[archive])):
        assert codes(report) == {("fail", "one", "not-in-artifact")}


def test_a_later_call_sees_a_change(repo):
    repo.skill(".agents/skills/one", "name: one\n")
    assert check().exit_code == 1
    repo.skill(".agents/skills/one")
    assert check().exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"path": "absent"}, "not found: absent"),
        ({"artifacts": ["absent.tgz"]}, "not found: absent.tgz"),
        ({"clients": "codex"}, "clients is a list"),
        ({"clients": ["codx"]}, 'did you mean "codex"'),
        ({"ignore": ["shadowd:a"]}, 'did you mean "shadowed"'),
    ],
)
def test_a_mistake_raises(repo, arguments, message):
    with pytest.raises(SkillsError, match=message):
        check(**arguments)
