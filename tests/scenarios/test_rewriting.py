"""The editing behind --skills-record. Asking the real programs is tested in tests/real."""

import pytest

from pytest_skills import SkillsError
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.compare import Entry
from pytest_skills.scenarios.record import record

HEAD = "# Head.\n- name: é   # Name.\n  expect:\n"
TAIL = "    agents:   [ 'kept' ]\n\n# Tail.\n"
ANSWER = [Entry("two", "b"), Entry("one", "a")]


@pytest.fixture
def rewrite(tmp_path):
    def rewrite(text, entries):
        path = tmp_path / "a.skills.yaml"
        path.write_bytes(text.encode())
        record(path, path.name, {("é", "codex", "expect"): entries}, Registry())
        assert list(tmp_path.iterdir()) == [path]
        return path.read_bytes().decode()

    return rewrite


@pytest.mark.parametrize(
    "saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["plain", "windows"]
)
@pytest.mark.parametrize(
    ("before", "entries", "after"),
    [
        ("codex: [] # Why.", ANSWER, "codex: # Why.\n    - one: a\n    - two: b"),
        (
            "codex:\n      - 'two': b # Why.",
            ANSWER,
            "codex:\n      - 'two': b # Why.\n      - one: a",
        ),
        (
            "codex:\n    - old\n    # Why.\n    - one\n    - two: c",
            ANSWER,
            "codex:\n    # Why.\n    - one\n    - two: b",
        ),
        ("codex:\n    - old: a # Why.\n    - older", [], "codex: []\n    # Why."),
        ("codex: [old, {one: a}]", ANSWER, "codex: [{two: b}, {one: a}]"),
        ("codex: [old: a, older]", [], "codex: []"),
        ("codex: []", [Entry("3000"), Entry("a\nb")], "codex:\n    - '3000'\n    - \"a\\nb\""),
        ("codex: [two, one: ./a]", ANSWER, "codex: [two, one: ./a]"),
    ],
)
def test_only_the_list_changes(rewrite, saved, before, entries, after):
    assert rewrite(saved(f"{HEAD}    {before}\n{TAIL}"), entries) == saved(
        f"{HEAD}    {after}\n{TAIL}"
    )


def test_a_shared_list_is_refused_rather_than_spoiled(rewrite):
    with pytest.raises(SkillsError, match="alias"):
        rewrite(f"{HEAD}    agents: &both [old]\n    codex: *both\n", ANSWER)


def test_a_full_disk_leaves_the_file_whole(rewrite, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        rewrite(f"{HEAD}    codex: []\n", ANSWER)
    assert [path.read_text("utf-8") for path in tmp_path.iterdir()] == [f"{HEAD}    codex: []\n"]


def test_an_absent_client_leaves_the_file_alone(repo, monkeypatch, tmp_path):
    monkeypatch.setenv("PYTEST_SKILLS_CACHE", str(tmp_path / "empty"))
    path = repo.file("a.skills.yaml", f"{HEAD}    codex: [wrong]\n    agents: []\n")
    before = path.read_bytes()
    outcome = repo.pytest("--skills-record")
    assert outcome.status == 1
    assert "pytest-skills clients install codex@" in outcome.output
    assert "simulated only: 1: agents (1)" in outcome.output
    assert "left alone" in outcome.output
    assert path.read_bytes() == before
