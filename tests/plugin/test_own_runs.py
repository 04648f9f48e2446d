"""With `--skills` in `addopts`, or in a git hook, the user's own runs work as they did."""

import os
import sys

import pytest

import pytest_skills

SETTINGS = "[pytest]\naddopts = --skills\n"
PASSING = "def test_a():\n    assert True\n"


@pytest.fixture
def project(repo):
    """Its checks fail, for a lost skill and for a missing one."""
    repo.file("pytest.ini", f"{SETTINGS}skills_require = absent\n")
    repo.file("tests/test_a.py", PASSING)
    repo.file("tests/data/broken/SKILL.md", "---\n: [\n---\n")
    repo.skill(".claude/skills/group/lost")
    return repo


@pytest.mark.parametrize(
    "arguments",
    [
        ["tests"],
        ["tests", "-p", "xdist", "-n1"],
        ["tests/test_a.py"],
        ["tests/test_a.py::test_a", "-o", "skills_since=absent-revision"],
        ["-k", "test_a"],
        ["-m", "not skills"],
        ["--deselect=.claude", "--deselect=.::"],
    ],
    ids=" ".join,
)
def test_checks_that_were_left_out_fail_nothing(project, arguments):
    outcome = project.pytest(*arguments, fresh="xdist" in arguments)
    assert outcome.status == 0
    assert "1 passed" in outcome.output
    assert "this run left out the checks of skills" in outcome.output


def test_starting_in_the_tests_folder_leaves_them_out(project, monkeypatch):
    monkeypatch.chdir("tests")
    assert project.pytest().status == 0


def test_listing_fixtures_is_no_failure(project):
    assert project.pytest("--fixtures").status == 0


def test_last_failed_runs_only_the_mended_test(repo):
    repo.file("pytest.ini", SETTINGS)
    repo.skill(".claude/skills/one")
    command = sys.executable, "-m", "pytest", "-p", "skills"
    repo.file("test_a.py", "def test_a():\n    assert False\n")
    assert repo.pytester.run(*command).ret == 1
    repo.file("test_a.py", PASSING)
    assert repo.pytester.run(*command, "--lf").ret == 0


@pytest.mark.parametrize(
    "arguments",
    [[], ["."], ["-m", "skills"], [".claude", "tests"], [".claude/skills/group/lost"]],
    ids=" ".join,
)
def test_checks_that_were_selected_still_fail(project, arguments):
    outcome = project.pytest(*arguments)
    assert outcome.status == 1
    assert "FAILED .claude/skills/group::lost" in outcome.output


@pytest.mark.parametrize(
    "arguments",
    [[], ["-m", "skills"], ["--skills", "tests"], ["--skills", "-k", "test_a"], ["--skills-only"]],
    ids=" ".join,
)
def test_asking_for_the_checks_and_checking_no_skill_fails(repo, arguments):
    repo.file("pytest.ini", SETTINGS)
    repo.file("tests/test_a.py", PASSING)
    outcome = repo.pytest(*arguments)
    assert outcome.status == 1
    assert "no skill was checked" in outcome.output


@pytest.mark.parametrize("overlay", ["0", "1"])
def test_a_hooks_locks_and_variables_do_not_reach_the_copy(repo, monkeypatch, overlay):
    repo.npm(files=["skills"])
    repo.skill("skills/one")
    repo.commit()
    for lock in ("index.lock", "HEAD.lock", "refs/heads/main.lock"):
        repo.file(f".git/{lock}", "held")
    before = repo.git("for-each-ref")
    monkeypatch.setenv("PYTEST_SKILLS_OVERLAY", overlay)
    monkeypatch.setenv("GIT_INDEX_FILE", os.fspath(repo.path / ".git/index.lock"))
    monkeypatch.setenv("GIT_QUARANTINE_PATH", os.fspath(repo.path / ".git/objects"))
    who = "-c user.name=test -c user.email=test@example.invalid -c commit.gpgSign=false"
    build = f"echo x > made.txt && git add made.txt && git {who} commit -qm made"
    assert pytest_skills.check(repo.path, build=build).exit_code == 0
    assert repo.read(".git/index.lock") == "held"
    assert repo.git("for-each-ref") == before
