"""The SARIF report, and the paths that it and the annotations give."""

import json
import os
import subprocess
import sys

import pytest

WHO = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
NOT_UTF8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture
def sarif(repo, cli, tmp_path):
    """Return a function that runs a command, and returns the run in its SARIF."""

    def run(*arguments):
        cli(*(arguments or ["check"]), f"--sarif={tmp_path / 'out/a.sarif'}")
        return json.loads((tmp_path / "out/a.sarif").read_text())["runs"][0]

    return run


def places(run):
    found = [result["locations"][0]["physicalLocation"] for result in run["results"]]
    return [(place["artifactLocation"]["uri"], place["region"]["startLine"]) for place in found]


def fingerprints(run):
    return [result["partialFingerprints"] for result in run["results"]]


def test_a_result_has_its_rule_its_line_and_its_fix(repo, sarif, tmp_path):
    repo.npm(files=["dist"])
    repo.skill("skills/one")
    run = sarif()
    result = run["results"][0]
    assert (result["ruleId"], result["level"]) == ("not-in-artifact", "error")
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == "not-in-artifact"
    assert places(run)[0] == ("package.json", 4)
    assert 'fix: add "skills" to "files"' in result["message"]["text"]
    repo.check(f"--skills-sarif={tmp_path / 'b.sarif'}")
    assert json.loads((tmp_path / "b.sarif").read_text())["runs"] == [run]


def test_fingerprints_differ_and_outlast_a_new_version_and_a_moved_line(repo, sarif):
    repo.npm(files=["dist"])
    repo.skill("skills/one")
    repo.skill("skills/two")
    before = sarif()
    repo.npm(version="2.0.0", license="MIT", files=["dist", "lib"])
    after = sarif()
    assert places(before) != places(after)
    assert fingerprints(before) == fingerprints(after)
    assert fingerprints(after)[0] != fingerprints(after)[1]


def test_two_commands_that_show_one_fault_give_one_result(repo, sarif):
    repo.skill("skills/fine")
    repo.skill("skills/one", "name: one\n")
    repo.file("README.md", "```sh\nnpx skills add acme/kit\nnpx skills add acme/kit -g\n```\n")
    repo.commit()
    (result,) = sarif()["results"]
    assert all(f"README.md:{line}" in result["message"]["text"] for line in (2, 3))


def test_an_accepted_finding_is_suppressed(repo, cli, sarif):
    repo.skill(".claude/skills/deep/one")
    cli("accept")
    (result,) = sarif()["results"]
    assert (result["level"], result["suppressions"][0]["status"]) == ("note", "accepted")


def test_what_was_not_checked_is_a_notification(repo, sarif):
    repo.skill(".claude/skills/one")
    repo.skill("tests/sample")
    run = sarif()
    (note,) = run["invocations"][0]["toolExecutionNotifications"]
    assert (run["results"], "tests/sample" in note["message"]["text"]) == ([], True)


def test_a_diff_has_its_losses_and_no_old_finding(repo, sarif):
    for folder in ("one", "two", "deep/three"):
        repo.skill(f".claude/skills/{folder}")
    repo.commit()
    repo.git("rm", "-rq", ".claude/skills/two")
    results = sarif("diff", "HEAD")["results"]
    assert {(result["ruleId"], result["level"]) for result in results} == {("removed", "error")}


def test_a_secret_is_masked(repo, sarif, monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", "s3cr3t-value-123")
    repo.npm(files=["skills"], scripts={"prepack": "echo got s3cr3t-value-123 && exit 7"})
    repo.skill("skills/one")
    run = sarif()
    assert "got ***" in json.dumps(run)
    assert "s3cr3t" not in json.dumps(run)
    assert not run["invocations"][0]["executionSuccessful"]


@pytest.mark.parametrize("held", ["notes", "[]", '{"runs": [{"tool": {"driver": {"name": "x"}}}]}'])
def test_only_an_earlier_sarif_report_is_replaced(repo, cli, held):
    repo.skill(".claude/skills/one")
    repo.file("out.sarif", held)
    assert cli("check", "--sarif=out.sarif")[0] == 2
    assert repo.check("--skills-sarif=out.sarif").status == pytest.ExitCode.USAGE_ERROR
    assert repo.read("out.sarif") == held


def test_two_reports_cannot_share_a_file(repo, cli):
    repo.skill(".claude/skills/one")
    assert cli("check", "--sarif=out", "--html=./out")[0] == 2
    assert not (repo.path / "out").exists()


def test_a_file_in_a_submodule_is_named_from_the_outer_repository(repo, cli, sarif, monkeypatch):
    repo.skill("kit/.claude/skills/deep/one")
    for arguments in (("init", "-q"), ("add", "-A"), (*WHO, "commit", "-qm", "all")):
        repo.git("-C", "kit", *arguments)
    repo.file(".gitmodules", '[submodule "kit"]\npath = kit\nurl = ../kit\n')
    repo.commit()
    path = "kit/.claude/skills/deep/one/SKILL.md"
    assert places(sarif("check", "kit")) == [(path, 1)]
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(repo.path))
    assert f"::error file={path}," in cli("check", "kit")[1]


@pytest.mark.parametrize("locale", [{}, NOT_UTF8], ids=["utf-8", "ascii"])
def test_an_ignore_file_in_a_folder_with_an_accent(repo, tmp_path, locale):
    repo.file("café/.gitignore", ".claude/\n")
    repo.skill("café/.claude/skills/one")
    repo.commit()
    output = run_in(locale | {"GITHUB_ACTIONS": "true"}, f"--sarif={tmp_path / 'a.sarif'}")
    assert "::warning file=café/.gitignore,line=1," in output
    run = json.loads((tmp_path / "a.sarif").read_text())["runs"][0]
    assert places(run) == [("caf%C3%A9/.gitignore", 1)]


def test_an_untracked_folder_with_an_accent_is_not_called_ignored(repo):
    repo.file("README.md", "```sh\nnpx skills add acme/kit\n```\n")
    repo.commit()
    repo.skill("skills/café", "name: cafe\ndescription: Does a thing.\n")
    output = run_in(NOT_UTF8)
    assert "git-ignored" not in output
    assert "Passed: 1 skill checked" in output


def run_in(variables, *arguments):
    command = [sys.executable, "-P", "-m", "pytest_skills", "check", *arguments]
    return subprocess.run(command, env=os.environ | variables, capture_output=True).stdout.decode()
