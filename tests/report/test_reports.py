"""What people and programs read: text, JSON, JUnit, and GitHub's annotations and summary."""

import contextlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from unittest.mock import ANY
from xml.etree import ElementTree

import make_faults
import pytest
from on_windows import expects_links

from pytest_skills.cli import main

HOSTILE = r'"::error::x\n::warning::y \e[31m ##[error] <b>|[a](b) ]]>\0"'
XDIST = ("-p", "xdist")
COMMAND = (sys.executable, "-P", "-m", "pytest_skills")
COLON = "name: {}\ndescription: Use when: x\n"
LONG_NAME = "a-name-that-is-far-too-long-for-a-narrow-terminal-to-show-whole"


def section(output):
    return output.partition("= skills =")[2].partition("\n=")[0].partition("\n")[2]


def row(output, label):
    """The cells of the first row with this label."""
    return re.split(" {2,}", re.search(rf"(?m)^{re.escape(label)}  .*", output)[0])[1:]


def commands(output):
    return [line for line in output.splitlines() if line.lstrip().startswith("::")]


def on_a_terminal(columns, *command, **variables):
    pty = pytest.importorskip("pty", reason="it needs a pseudo-terminal")
    env = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    env |= {"TERM": "xterm", "COLUMNS": str(columns), **variables}
    ours, theirs = pty.openpty()
    chunks = []
    with subprocess.Popen(command, stdout=theirs, env=env), open(ours, "rb", 0) as screen:
        os.close(theirs)
        with contextlib.suppress(OSError):  # Linux's way to say that the other end is closed.
            chunks.extend(iter(lambda: screen.read(65536), b""))
    return b"".join(chunks).decode().replace("\r\n", "\n")


def uncoloured(output):
    return re.sub(r"\x1b\[[\d;]*m", "", output)


@pytest.fixture
def command(repo, capsys):
    def run(*arguments):
        capsys.readouterr()
        main(arguments)
        return capsys.readouterr().out

    return run


@pytest.fixture(params=["pytest", "command"])
def check(request, repo, command):
    """The output of a check, by either way to run one."""
    if request.param == "command":
        return lambda *options: command("check", *options)
    return lambda *options: (
        repo.check(*(re.sub("^--", "--skills-", option) for option in options)).output
    )


@pytest.fixture
def mixed(repo):
    repo.npm(files=["skills/kept", "skills/renamed"])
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
    assert report["format"] == 1
    assert list(report) == [
        "format",
        "skills",
        "findings",
        "outcomes",
        "not_checked",
        "artifacts",
        "budgets",
        "plugins",
        "deliveries",
    ]
    assert report["artifacts"] == [
        {"path": "widget-1.0.0.tgz", "name": "widget", "version": "1.0.0", "notes": []}
    ]
    assert report["not_checked"] == [
        {
            "path": "tests/sample",
            "reason": "in a tests, fixtures, examples or template folder",
            "remedy": "give its folder as the path to check",
        }
    ]
    assert {
        "skill": "one",
        "path": ".claude/skills/one",
        "route": "project",
        "client": "claude-code",
        "code": "found",
        "delivery": "folder .",
        "reach": "offered",
        "is_assumed": False,
    } in report["outcomes"]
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
        ' gets it: package.json:4 "files" is ["skills/kept", "skills/renamed"]',
        "fix": 'add "skills/lost" to "files"',
        "route": "npm",
        "file": "package.json",
        "line": 4,
        "evidence": ANY,
        "fixable": ANY,
        "known": False,
        "about": None,
        "delivery": "package widget",
        "command": None,
        "left_out": True,
        "is_strict_only": False,
    }


def test_the_json_report_keeps_all_that_the_first_release_wrote(repo):
    released = json.loads((Path(__file__).parents[1] / "released/report-1.json").read_text())
    make_faults.write(repo.path, make_faults.project(make_faults.FAULTS))
    report = repo.check().report
    assert (report["format"], list(report)[:3]) == (released["format"], list(released))
    for old, new in zip(released["skills"], report["skills"], strict=True):
        assert {key: new[key] for key in old} == old | {"clients": ANY}
        assert old["clients"].items() <= new["clients"].items()
    keys = list(released["findings"][0])
    assert {tuple(finding)[: len(keys)] for finding in report["findings"]} == {tuple(keys)}

    def failures(findings):
        named = ("code", "skill", "path", "client", "artifact")
        return [[each[key] for key in named] for each in findings if each["level"] == "fail"]

    # What only the default consumer loses now warns, and agents are asked about packages too.
    kept = [each for each in released["findings"] if each["skill"] != "too-deep"]
    assert [each for each in failures(report["findings"]) if each[3] != "codex"] == failures(kept)


def test_junit_properties_and_github(mixed, summary, tmp_path):
    output = mixed.check(f"--junitxml={tmp_path / 'junit.xml'}").output
    case = ElementTree.parse(tmp_path / "junit.xml").find(".//testcase[@name='one']")
    properties = {each.get("name"): each.get("value") for each in case.iter("property")}
    assert properties["skill.client.codex"] == "outside-search-path"
    assert "\n::error file=package.json,line=4,title=not-in-artifact::skills/lost/" in output
    assert "\n::warning file=.claude/skills/colon/SKILL.md,line=3," in output
    assert "| lost | FAIL |" in summary.read_text()
    assert "### not checked\n\n- passed over 1 skill in a tests" in summary.read_text()


@pytest.mark.parametrize("workers", [["-n2"], ["--dist=load", "--tx=2*popen//env:TMPDIR=."]])
def test_every_report_is_the_same_under_xdist(mixed, summary, workers):
    def reports(*arguments):
        summary.unlink(missing_ok=True)
        outcome = mixed.check(*arguments, fresh=True)
        assert "packing widget (npm) ..." in outcome.output
        return outcome.status, outcome.report, section(outcome.output), summary.read_text()

    assert reports(*XDIST, *workers) == reports()


def test_skills_that_one_manifest_misses_get_one_fix_that_works(repo, command):
    repo.file(".claude-plugin/plugin.json", {"name": "kit"})
    paths = [f"skills/{kind}/{kind}-{n}" for kind in ("read", "write") for n in range(3)]
    for path in paths:
        repo.skill(path)
    output = command("check")
    assert all(f"{path}/SKILL.md" in output for path in paths)
    (listed,) = re.findall(r'fix: +add (.*) to "skills" in .claude-plugin/plugin.json', output)
    assert output.count("fix:") == 1
    repo.file(".claude-plugin/plugin.json", {"name": "kit", "skills": json.loads(f"[{listed}]")})
    assert "Passed: 6 skills checked, 0 failed;" in command("check")


def test_a_failed_build_is_told_once_and_never_reads_as_ok(repo, command):
    repo.npm(files=["skills"], scripts={"prepack": "exit 7"})
    for number in range(12):
        repo.skill(f"skills/s{number}")
    output = command("check")
    assert output.count("fix:") == 1
    assert all(f"skills/s{number}/SKILL.md" in output for number in range(12))
    assert not re.search(r"  (ok|yes)\b", output)


def test_clients_that_drop_a_skill_for_one_reason_are_named_together(repo, command):
    repo.skill(".agents/skills/one", "name: one\n")
    output = command("check", "--client=codex,gemini")
    assert ".agents/skills/one/SKILL.md is not loaded by codex and gemini\n" in output
    assert output.count("fix:") == 1


@expects_links
def test_a_fix_that_holds_each_skills_name_is_told_once(repo, command):
    for name in ("skills", "one", "move", "link"):
        repo.skill(f".agents/skills/{name}")
    repo.skill(".claude/skills/own")
    assert re.findall("fix: .*", command("check", "--client=claude-code")) == [
        "fix:   for each skill, add a link to its folder at .claude/skills/NAME"
    ]


def test_a_fault_in_many_files_is_one_warning_that_lists_their_lines(repo, check):
    for number in range(30):
        repo.skill(f".claude/skills/s{number:02}", COLON.format(f"s{number:02}"))
    output = check()
    assert output.count("warning: ") == output.count("fix:") == 1
    assert "  also:  .claude/skills/s01/SKILL.md:3\n" in output
    assert "and 24 more; -v lists all" in output
    assert len(set(re.findall(r"s\d\d/SKILL.md:3", check("-v")))) == 30


def test_warnings_past_five_are_counted(repo, check):
    for number in range(7):
        repo.skill(f".claude/skills/s{number}", body=f"Read [it](../../../notes/{number}.md).\n")
    output = check()
    assert output.count("warning: ") == 5
    assert "2 more warnings; -v shows all" in output
    assert check("-v").count("warning: ") == 7


@pytest.mark.parametrize(
    ("file", "start"),
    [
        ("pytest.ini", "[pytest]\n"),
        ("setup.cfg", "[tool:pytest]\n"),
        ("pyproject.toml", "[tool.pytest.ini_options]\n"),
        ("pytest.toml", "[pytest]\n"),
        ("package.json", ""),
    ],
)
def test_an_exemption_can_be_pasted_into_the_settings_file(repo, command, file, start):
    repo.npm(files=["dist"], **({} if start else {"pytest-skills": {}}))
    if start:
        repo.file(file, start)
    repo.skill("skills/one")
    repo.skill("skills/a space/two")
    (setting,) = re.findall(
        rf"or:    for every skill in that folder.* {file} set: (.*)", command("check")
    )
    if start:
        repo.file(file, start + setting)
    else:
        repo.npm(files=["dist"], **json.loads(f"{{{setting}}}"))
    output = command("check")
    assert "not in widget-1.0.0.tgz" not in output
    assert "exempted 2 findings by not-in-artifact:skills" in output


def test_each_route_has_a_table_of_the_clients_in_use(mixed, check):
    assert "bad header" not in check()
    output = check("-v")
    assert row(output.partition("in the project:\n")[2], "skill") == (
        ["claude-code", "codex", "opencode", "gemini", "copilot"]
    )
    assert row(output, "colon") == ["warn", "yes", "not seen", "yes", "not seen", "bad header"]
    assert row(output.partition("from the npm package")[2], "lost")[:2] == ["FAIL", "left out"]
    assert "bad header = bad-frontmatter" in output
    assert "\n  installed from the npm package (widget-1.0.0.tgz): 2 skills, for " in output


def test_a_table_says_what_its_answers_assume(repo, check):
    for folder in ("skills/loose", "apps/web/.claude/skills/web", ".claude/skills/top"):
        repo.skill(folder)
    output = check("-v")
    assert re.search(r"\ntop .*\nwhen started in apps/web:\nweb ", output)
    assert re.search(
        r"if copied into the agent's own skills folder \(an assumption\):\nskill .*\nloose ", output
    )


def test_a_list_has_no_grades_and_no_yes_for_what_it_did_not_pack(repo, command):
    repo.npm(files=["skills"])
    repo.skill("skills/one")
    assert set(row(command("list"), "one")) == {"not checked"}


def test_the_run_ends_with_what_was_not_checked_and_the_verdict(repo, check):
    repo.skill(".claude/skills/one")
    assert "not checked" not in check()
    for name in "abc":
        repo.skill(f"tests/{name}")
    repo.file("pytest.ini", "[pytest]\nskills_ignore = too-deep:skills/gone\n")
    closing = check().partition("\nnot checked\n")[2].splitlines()
    assert closing[0].startswith(
        "  passed over 3 skills in a tests, fixtures, examples or template folder"
        " (tests/a, tests/b, tests/c); "
    )
    assert "too-deep:skills/gone matches nothing" in closing[1]
    assert closing[3] == "Passed: 1 skill checked, 0 failed; 3 items not checked."


def test_skills_that_fare_alike_share_a_row_of_the_job_summary(repo, check, summary):
    for number in range(101):
        repo.skill(f".claude/skills/skill-{number}")
    repo.skill(f".claude/skills/z/{LONG_NAME}")
    assert row(check("-v"), "skill-20")[1] == "yes"
    assert re.search(
        rf"\| {LONG_NAME} \| FAIL \| too deep .*\n\| \(101 skills\) \| ok ", summary.read_text()
    )


def test_a_table_that_would_only_repeat_names_has_one_row(repo, check, summary):
    for manifest in (".claude-plugin/plugin.json", ".codex-plugin/plugin.json"):
        repo.file(manifest, {"name": "kit"})
    for number in range(4):
        repo.skill(f"skills/s{number}")
    check()
    first, _, second = summary.read_text().rpartition("(codex-plugin)")
    assert "| s3 | ok | yes |" in first
    assert "| (4 skills) | ok | yes |" in second


@pytest.mark.parametrize(
    "program",
    [
        (*COMMAND, "check", "-v"),
        (sys.executable, "-m", "pytest", "-v", "--no-header", "-p", "skills", "--skills-only"),
    ],
    ids=["command", "pytest"],
)
def test_a_terminal_gets_colour_and_whole_words(repo, program):
    repo.skill(f".claude/skills/{LONG_NAME}", COLON.format(LONG_NAME))
    piped = subprocess.run(program, capture_output=True, text=True).stdout
    assert "\x1b" not in piped
    assert f"{LONG_NAME}/SKILL.md is not loaded by copilot\n" in piped
    screen = on_a_terminal(60, *program)
    assert "\x1b[32m" in screen

    def warning(output):
        return output.partition("warning:")[2].partition("code:")[0]

    assert warning(uncoloured(screen)) != warning(piped)
    assert warning(uncoloured(screen)).split() == warning(piped).split()
    ours = uncoloured(screen)[uncoloured(screen).index("warning:") :]
    too_long = [line for line in ours.splitlines() if len(line) > 60]
    assert [line for line in too_long if not line.endswith(("SKILL.md", ":3", "%]"))] == []
    assert re.search(r"\na-name-[\w-]+~[\w-]+-whole  warn", uncoloured(screen))
    assert not re.search(r"\x1b\[[\d;]*3\dm", on_a_terminal(60, *program, NO_COLOR="1"))


def test_a_stream_that_is_not_utf8_escapes_only_what_it_cannot_show(repo):
    repo.skill(".claude/skills/é日")
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    output = subprocess.run([*COMMAND, "check", "-v"], capture_output=True, env=env).stdout
    assert "\né\\u65e5 " in output.decode("cp1252")


def test_the_command_tells_of_long_work_on_stderr(mixed, capsys):
    main(["check", "--json"])
    captured = capsys.readouterr()
    assert "packing widget (npm) ...\n" in captured.err
    assert json.loads(captured.out)["format"] == 1


def test_a_broken_manifest_is_annotated_once_where_it_is_broken(repo, summary, check, monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(repo.path.parent))
    repo.git("init")
    repo.file(".claude-plugin/plugin.json", '{\n  "name": "kit",\n  oops\n}')
    repo.skill("skills/one")
    repo.skill("skills/two")
    (annotation,) = commands(check())
    assert annotation.startswith("::error file=.claude-plugin/plugin.json,line=3,")
    assert "skills/two/SKILL.md" in annotation


def test_annotations_stay_within_what_github_shows(repo, summary, check):
    repo.skill(".claude/skills/a-colon", COLON.format("a-colon"))
    for number in range(12):
        repo.file(f"plugins/p{number}/.claude-plugin/plugin.json", "{")
        repo.skill(f"plugins/p{number}/skills/s{number}")
    annotations = commands(check())
    assert [each.split()[0] for each in annotations] == ["::error"] * 10 + ["::warning"]
    assert annotations[9].endswith("and 2 more failures; -v logs all")


def test_hostile_text_stays_text(repo, summary, tmp_path):
    folder = "plain" if sys.platform == "win32" else "::a\n::error::b\x1b[0m"
    repo.skill(f".github/skills/{folder}", f"name: {HOSTILE}\ndescription: {HOSTILE}\n")
    outcome = repo.check("-v", f"--junitxml={tmp_path / 'junit.xml'}")
    (annotation,) = commands(outcome.output)
    assert re.match("::error .*title=bad-frontmatter", annotation)
    assert "\x1b" not in outcome.output
    assert "##[" not in outcome.output
    assert "<b>" not in summary.read_text()
    assert "[a]" not in summary.read_text()
    assert ElementTree.parse(tmp_path / "junit.xml").find(".//failure") is not None
    assert outcome.report["skills"][0]["name"].startswith("::error::x\n")


def test_a_pasted_exemption_keeps_those_that_are_there(repo, cli):
    repo.npm(files=["dist"])
    repo.skill("skills/one")
    repo.skill("drafts/two", "broken")
    repo.file("pytest.ini", "[pytest]\nskills_ignore = drafts\n")
    pasted = cli("check")[1].partition("pytest.ini set: ")[2].splitlines()[0]
    repo.file("pytest.ini", f"[pytest]\n{pasted}\n")
    assert cli("check")[0] == 0
