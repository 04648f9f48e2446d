"""What a failed program printed is kept without the environment's secrets."""

import base64
import html
import json
import sys
from urllib.parse import quote

import pytest

import pytest_skills

TOKEN = "made-up/value+1234"
KEY = "-----BEGIN KEY-----\nfirstmadeupline\nsecondmadeupline\n-----END KEY-----"


@pytest.fixture
def failing_build(repo):
    """Makes a package whose build prints a text and fails, and returns the build's command."""

    def make(text):
        repo.npm(files=["skills"])
        repo.skill("skills/one")
        repo.file("said.txt", f"start {text} end\n")
        repo.file("build.py", "raise SystemExit(open('said.txt').read())")
        return f'"{sys.executable}" build.py'

    return make


def test_no_report_keeps_a_token_that_a_pack_script_prints(repo, monkeypatch, tmp_path):
    monkeypatch.setenv("NPM_TOKEN", TOKEN)
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    page, junit, summary = (tmp_path / name for name in ("page.html", "junit.xml", "summary.md"))
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    repo.skill("skills/one")
    repo.file("fail.js", "console.log('using', process.env.NPM_TOKEN); process.exit(1)")
    repo.npm(files=["skills"], scripts={"prepack": "node fail.js"})
    repo.file("test_a.py", "def test_a(skill_artifacts):\n    skill_artifacts.npm\n")
    files = f"--skills-json={repo.report}", f"--skills-html={page}", f"--junitxml={junit}"
    outcome = repo.pytest("--skills", "--showlocals", *files)
    assert "2 failed" in outcome.output
    stored = [file.read_text("utf-8") for file in (repo.report, page, junit, summary)]
    for text in (outcome.output, *stored):
        assert "using ***" in html.unescape(text)
        assert "made-up" not in html.unescape(text)


@pytest.mark.parametrize(
    ("name", "value", "printed", "kept"),
    [
        ("API_KEY", TOKEN, "x" * 480 + TOKEN, "x***"),
        ("API_KEY", TOKEN, quote(TOKEN, safe=""), "start *** end"),
        ("API_KEY", TOKEN, base64.b64encode(TOKEN.encode()).decode(), "start *** end"),
        ("SIGNING_KEY", KEY, KEY, "start *** end"),
        ("SIGNING_KEY", KEY, json.dumps(KEY), 'start "***" end'),
        ("SIGNING_KEY", KEY, "> secondmadeupline", "start > *** end"),
        ("MIRROR", "https://me:made%40up1@example.invalid/x", "made@up1", "start *** end"),
        ("MIRROR", "https://example.invalid/?a=1&token=madeup12", "madeup12", "start *** end"),
        ("STORE", "Server=db;Password=madeup12;", "madeup12", "start *** end"),
        ("BOT", "ghp_" + "madeup" * 6, "ghp_" + "madeup" * 6, "start *** end"),
        ("OTHER", "", "https://me:madeup@example.invalid", "https://***@example.invalid"),
        ("DB_PASSWORD", "test", "test pytest", "start *** pytest end"),
        ("USE_AUTH", "true", "true", "start true end"),
        ("GIT_AUTHOR_NAME", "somebody", "somebody ssh://git@host", "somebody ssh://git@host"),
    ],
    ids=[
        *("across the cut", "url-encoded", "base64", "several lines", "escaped", "one line"),
        *("in a url", "in a query", "in a connection string", "known prefix", "any url"),
        *("short", "a switch", "no secret"),
    ],
)
def test_what_is_masked(repo, failing_build, monkeypatch, name, value, printed, kept):
    monkeypatch.setenv(name, value)
    report = pytest_skills.check(repo.path, build=failing_build(printed))
    (message,) = (each.message for each in report.findings if each.code == "could-not-check")
    assert kept in message
    assert "made" not in message.rpartition("start")[2]


def test_secrets_that_overlap_leave_nothing(repo, failing_build, monkeypatch):
    monkeypatch.setenv("ONE_TOKEN", "aaaa1111bbbb")
    monkeypatch.setenv("TWO_TOKEN", "1111bbbb2222")
    report = pytest_skills.check(repo.path, build=failing_build("aaaa1111bbbb2222"))
    assert any("start *** end" in each.message for each in report.findings)
