"""The text of `expected-skills.txt`, and how `accept` writes it."""

import errno
import json
import os
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pytest_skills import check
from pytest_skills.expectations.lines import lines_of, read_line
from pytest_skills.expectations.state import Arrival, Fault, State, Way

FILE = "expected-skills.txt"
FIRST = "# Expected skills, format 1\n"


@pytest.fixture
def project(repo, cli):
    for name in ("build", "lint", "test"):
        repo.skill(f".claude/skills/{name}")
    repo.commit()
    cli("accept")
    repo.commit()
    return repo


def entries(project):
    return [line for line in project.read(FILE).splitlines() if line and line[0] != "#"]


def merge_branches_that_add(project, cli, *names):
    """Return whether git merged them without a conflict."""
    for name in names:
        project.git("switch", "-qc", name, "main")
        project.skill(f".claude/skills/{name}")
        cli("accept")
        project.commit()
    try:
        project.git("-c", "user.name=t", "-c", "user.email=t@t.invalid", "merge", "-n", names[0])
    except subprocess.CalledProcessError:
        return False
    return True


def test_the_file_states_its_format_and_has_one_sorted_line_for_each_skill(project):
    assert project.read(FILE).startswith(FIRST)
    assert entries(project) == [
        f"{name} | folder . (project) | reaches claude-code, copilot, opencode"
        for name in ("build", "lint", "test")
    ]


def test_editing_a_description_or_moving_a_finding_changes_no_line(project, cli):
    link = "Read [this](references/gone.md).\n"
    project.skill(".claude/skills/lint", body=link)
    cli("accept")
    before = project.read(FILE)
    assert "broken-link | file references/gone.md" in before
    project.skill(".claude/skills/lint", "name: lint\ndescription: New.\n", f"First.\n\n{link}")
    assert "is up to date" in cli("accept")[1]
    assert project.read(FILE) == before


def test_accept_prints_the_failures_first_and_then_what_it_adds_and_drops(project, cli):
    shutil.rmtree(".claude/skills/lint")
    project.skill(".agents/skills/broken", "name: broken\n")
    status, output = cli("accept")
    assert status == 0
    assert output.index("cause:") < output.index("+ broken |") < output.index("- lint |")


def test_accept_leaves_the_lines_of_what_it_could_not_check(repo, cli):
    repo.skill("skills/one")
    repo.npm(files=["skills"])
    repo.commit()
    cli("accept")
    before = entries(repo)
    repo.file("package.json", "{")
    status, output = cli("accept")
    assert (status != 0, "cannot be accepted" in output) == (True, True), output
    assert before
    assert entries(repo) == before
    assert cli("check")[0] != 0


def test_a_project_without_skills_gets_no_file_and_is_told_so(repo, cli):
    output = cli("accept")[1]
    assert not (repo.path / FILE).exists()
    assert "up to date" not in output


def test_comments_stay_with_their_lines(project, cli):
    build, lint, test = entries(project)
    project.file(FILE, f"{FIRST}# Ours.\n\n{test}\n# Above.\n{lint} # Beside.\n{build}\n# End.\n")
    project.skill(".claude/skills/deploy")
    project.skill(".agents/skills/lint")
    cli("accept")
    lines = project.read(FILE).splitlines()
    changed = lines[lines.index("# Above.") + 1]
    assert changed.startswith("lint |")
    assert "codex" in changed
    assert changed.endswith("# Beside.")
    assert lines.index("# Ours.") < lines.index("")
    assert lines[-1] == "# End."


def test_a_comment_keeps_its_repeated_lines(project, cli):
    comment = "# ---\n# Ask Ana.\n# ---\n"
    project.file(FILE, project.read(FILE).replace("lint |", f"{comment}lint |"))
    assert "is up to date" in cli("accept")[1]


def test_no_break_spaces_do_not_repeat_the_header(project, cli):
    before = project.read(FILE)
    project.file(FILE, before.replace(" ", "\xa0"))
    cli("accept")
    assert project.read(FILE) == before


def test_accept_prints_the_comments_of_a_line_that_it_drops(project, cli):
    project.file(FILE, project.read(FILE).replace("lint |", "# Ask Ana.\nlint |"))
    shutil.rmtree(".claude/skills/lint")
    assert "# Ask Ana." in cli("accept")[1]
    assert "Ana" not in project.read(FILE)


def test_two_branches_that_each_add_a_skill_merge_cleanly(project, cli):
    assert merge_branches_that_add(project, cli, "deploy", "review")
    assert (len(entries(project)), check().findings) == (5, [])


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_accept_mends_a_conflict(project, cli, style):
    project.git("config", "merge.conflictStyle", style)
    assert not merge_branches_that_add(project, cli, "deploy", "docs")
    status, output = cli("check")
    assert (status, f"{FILE}:7: it has a merge conflict" in output) == (2, True)
    assert cli("accept")[0] == 0
    names = [line.split(" | ")[0] for line in entries(project)]
    assert (names, check().findings) == (["build", "deploy", "docs", "lint", "test"], [])


@pytest.mark.parametrize(
    "line",
    [
        b"one",
        b"one | folder . | reaches codex",
        b"one | folder . (project) | gets codex",
        b"one | folder . (project) | reaches codex gemini",
        b"one | folder . (project) | reaches",
        b"one | folder . (project) | accepted failure no-such-code",
        b"one | its own files | reaches codex",
        b'"one | folder . (project) | reaches codex',
        b'"\\x" | folder . (project) | reaches codex',
        b"caf\xe9 | folder . (project) | reaches codex",
    ],
)
def test_a_malformed_line_is_told_with_its_file_and_line(repo, cli, line):
    repo.skill(".claude/skills/one")
    content = f"{FIRST}\n".encode() + line + b"\n"
    path = repo.file(FILE, content)
    for status, output in (cli("check"), cli("accept")):
        assert (status, f"{FILE}:3: " in output, "fix:" in output) == (2, True, True), output
    assert path.read_bytes() == content


def test_a_newer_format_says_to_upgrade(project, cli):
    project.file(FILE, "# Expected skills, format 2\nsomething new\n")
    outcome = project.check()
    for status, output in (cli("check"), cli("accept"), (outcome.status, outcome.output)):
        assert status in (2, 4)
        assert "upgrade pytest-skills" in output
    assert "something new" in project.read(FILE)


def test_a_file_saved_on_windows_is_read_and_left_alone(project, cli):
    project.file(FILE, "\ufeff" + project.read(FILE).replace("\n", "\r\n"))
    assert check().findings == []
    assert "is up to date" in cli("accept")[1]


def test_a_write_that_fails_leaves_the_old_file_whole(project, cli, monkeypatch):
    def fill_the_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    project.skill(".claude/skills/deploy")
    before = project.contents()
    monkeypatch.setattr(os, "fsync", fill_the_disk)
    status, output = cli("accept")
    assert (status, "could not be written: No space left" in output) == (2, True)
    assert project.contents() == before


def test_odd_names_survive_a_round_trip(repo, cli):
    names = ["a|b", "#one", "a #b", 'say "hi"', "it's", "café", "cafe\u0301s", "a  b", "======= x"]
    for index, name in enumerate(names):
        front = f"name: {json.dumps(name)}\ndescription: Does a thing.\n"
        repo.skill(f"my app #1 (é)/.agents/skills/odd-{index}", front)
    repo.commit()
    cli("accept")
    assert [finding for finding in check().findings if not finding.known] == []
    assert "is up to date" in cli("accept")[1]
    shutil.rmtree("my app #1 (é)/.agents/skills/odd-0")
    assert {finding.skill for finding in check().findings if finding.fails} == {"a|b"}


ODD = st.text(st.sampled_from(list("a é|#\"'\\(),=\t\n\xa0\u2028")), min_size=1)


@given(ODD, ODD, ODD, ODD)
def test_any_text_is_read_back_as_it_was_written(skill, delivery, file, command):
    way = Way(skill, "npm", delivery)
    state = State(
        {way: {"codex": Arrival("offered"), "gemini": Arrival("loaded")}},
        {Fault(way, "broken-link", file, command): {"codex": "fail", "gemini": "warn"}},
    )
    read = State()
    for line in lines_of(state).values():
        assert line.splitlines() == [line.strip()]
        assert read_line(f"{line}  # Why.", read)[1] == "# Why."
    assert read == state
