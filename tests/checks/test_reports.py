import sys
from xml.etree import ElementTree

import pytest

HOSTILE = r'"::error::x\n::warning::y \e[31m ##[error] <b>|[a](b) ]]>\0"'
XDIST = ("-p", "xdist")


def section(output):
    return output.partition("= skills =")[2].partition("\n=")[0].partition("\n")[2]


@pytest.fixture
def mixed(repo):
    repo.npm(files=["skills/kept"])
    for folder in ("skills/kept", "skills/lost", ".claude/skills/one", "tests/sample"):
        repo.skill(folder)
    repo.skill(".claude/skills/colon", "name: colon\ndescription: Use when: x\n")
    return repo


@pytest.fixture
def summary(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    return tmp_path / "summary.md"


def test_the_json_report(mixed):
    report = mixed.check().report
    assert (report["format"], list(report)) == (1, ["format", "skills", "findings"])
    assert list(report["skills"][0]) == ["name", "path", "purposes", "clients"]
    assert report["skills"][0]["clients"]["copilot"] == "bad-frontmatter"
    assert report["findings"][-1] == {
        "level": "fail",
        "code": "not-in-artifact",
        "skill": "lost",
        "path": "skills/lost",
        "client": None,
        "artifact": "widget-1.0.0.tgz",
        "message": "skills/lost/SKILL.md is not in widget-1.0.0.tgz, so nobody who installs widget"
        ' gets it: package.json:4 "files" is ["skills/kept"]',
        "fix": 'add "skills" to "files"',
    }


def test_junit_properties_and_github(mixed, summary, tmp_path):
    output = mixed.check(f"--junitxml={tmp_path / 'junit.xml'}").output
    case = ElementTree.parse(tmp_path / "junit.xml").find(".//testcase[@name='one']")
    properties = {each.get("name"): each.get("value") for each in case.iter("property")}
    assert properties["skill.client.codex"] == "outside-search-path"
    assert "\n::error file=package.json,line=4,title=not-in-artifact::skills/lost/" in output
    assert "\n::warning file=.claude/skills/colon/SKILL.md,line=3," in output
    assert "| lost | FAIL |" in summary.read_text()


@pytest.mark.parametrize("workers", [["-n2"], ["--dist=load", "--tx=2*popen//env:TMPDIR=."]])
def test_every_report_is_the_same_under_xdist(mixed, summary, workers):
    def reports(*arguments):
        summary.unlink(missing_ok=True)
        outcome = mixed.check(*arguments, fresh=True)
        assert "packing widget (npm) ..." in outcome.output
        return outcome.status, outcome.report, section(outcome.output), summary.read_text()

    assert reports(*XDIST, *workers) == reports()


def test_the_table_is_short_and_narrow_with_many_skills(repo, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    for number in range(200):
        repo.skill(f".claude/skills/skill-{number}")
    repo.skill(f".claude/skills/group/{'long' * 15}")
    lines = section(repo.check().output).splitlines()
    table = lines[next(n for n, line in enumerate(lines) if line.startswith("skill ")) :]
    assert len(table) < 10
    assert max(map(len, table)) <= 80
    assert "FAIL deep" in table[1]
    assert table[2].startswith("(200 skills)")


def test_hostile_text_stays_text(repo, summary, tmp_path):
    folder = "plain" if sys.platform == "win32" else "::a\n::error::b\x1b[0m"
    repo.skill(f".github/skills/{folder}", f"name: {HOSTILE}\ndescription: {HOSTILE}\n")
    outcome = repo.check("-v", f"--junitxml={tmp_path / 'junit.xml'}")
    commands = [line for line in outcome.output.splitlines() if line.lstrip().startswith("::")]
    assert [command.partition(" ")[0] for command in commands] == ["::error"]
    assert "title=bad-frontmatter" in commands[0]
    assert "\x1b" not in outcome.output
    assert "##[" not in outcome.output
    assert "<b>" not in summary.read_text()
    assert "[a]" not in summary.read_text()
    assert ElementTree.parse(tmp_path / "junit.xml").find(".//failure") is not None
    assert outcome.report["skills"][0]["name"].startswith("::error::x\n")
