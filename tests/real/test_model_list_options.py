"""Confirming, recording and replaying the model's list, with a made-up request for the real one."""

import pytest

from pytest_skills.cli import main as command
from pytest_skills.drift.__main__ import main
from pytest_skills.drift.crowds import crowded_world
from pytest_skills.drift.replay import read_scenarios
from pytest_skills.real import ask, cache, compare, compare_offers
from pytest_skills.real.question import Offer

SCENARIO = """\
- name: three
  skills:
  - {at: .claude/skills/a, description: Use <b> now}
  - {at: .claude/skills/b, description: Go and go and go, name: other}
  - {at: .claude/skills/c, description: Short}
  expect_offered:
    claude-code: [gone] # Stays.
  expect_described:
    claude-code: [gone]
"""
SENT = [Offer("a", "Use &lt;b&gt; now"), Offer("b (other)", "Go and go"), Offer("c")]
ONE = "- {name: one, skills: [{at: .claude/skills/a, description: A}], KEY: {claude-code: [a]}}"
TEST = """
def test(skill_world):
    skill_world.skill(".claude/skills/a", description="A")
    found = skill_world.discover("claude-code")
"""


@pytest.fixture
def sends(monkeypatch):
    """Sets what the pretended program sends, and gives a list of the times that it was asked."""
    monkeypatch.setattr(cache, "installed_folder", lambda name, version: None)
    for module in (ask, compare_offers):
        monkeypatch.setattr(module, "namespaces_missing", lambda: None)
    for module in (compare, compare_offers):
        monkeypatch.setattr(module, "confirm", lambda scan: None)

    def send(*offers):
        asked = []
        monkeypatch.setattr(compare_offers, "ask_model", lambda *a: asked.append(a) or list(offers))
        return asked

    return send


def test_record_fills_both_lists_from_one_request(repo, sends):
    asked, path = sends(*SENT), repo.file("a.skills.yaml", SCENARIO)
    assert "recorded 2 lists" in repo.pytest("--skills-record").output
    assert path.read_text() == SCENARIO.replace("gone", "a, c, other", 1).replace("gone", "a")
    assert len(asked) == 1


def test_without_namespaces_the_lists_are_left_and_the_summary_says_so(repo, sends, monkeypatch):
    asked, path = sends(*SENT), repo.file("a.skills.yaml", SCENARIO)
    monkeypatch.setattr(ask, "namespaces_missing", lambda: "they are turned off")
    assert "simulated only: it needs Linux namespaces" in repo.pytest("--skills-record").output
    assert (path.read_text(), asked) == (SCENARIO, [])


@pytest.mark.parametrize(
    ("key", "text", "status"),
    [("expect_offered", "A", 0), ("expect_described", "B", 1), ("expect", "B", 0)],
)
def test_a_scenario_is_confirmed_where_it_expects_the_list(repo, sends, key, text, status):
    sends(Offer("a", text))
    repo.file("a.skills.yaml", ONE.replace("KEY", key))
    outcome = repo.pytest("--skills-real")
    assert outcome.status == status
    assert ("a: real has 'B' of 1" in outcome.output) == bool(status)


@pytest.mark.parametrize(
    ("lines", "text", "status", "times"),
    [
        ("found.listed", "B", 0, 0),
        ("found.offered, found.described.offered", "A", 0, 1),
        ("found.listed.described", "B", 1, 1),
        ("skill_world.skill('.claude/skills/later'); found.offered", "B", 0, 0),
    ],
)
def test_a_test_asks_when_it_first_reads_the_list(repo, sends, lines, text, status, times):
    asked = sends(Offer("a", text))
    repo.file("test_a.py", f"{TEST}    {lines}\n")
    assert (repo.pytest("--skills-real").status, len(asked)) == (status, times)


@pytest.mark.parametrize(("skills", "is_asked"), [(2, False), (40, True)])
def test_checks_ask_only_for_a_list_that_is_over_its_budget(repo, sends, skills, is_asked):
    asked = sends()
    for number in range(skills):
        repo.skill(f".claude/skills/s{number}", f"name: s{number}\ndescription: {'word ' * 190}\n")
    assert command(["check", "--real", "--client=claude-code"]) == (3 if is_asked else 0)
    assert repo.check("--skills-real", "--skills-client=claude-code").status == int(is_asked)
    assert len(asked) == 2 * is_asked


def test_replay_tells_what_is_no_longer_described(sends, tmp_path, capsys):
    sends(Offer("a"))
    (tmp_path / "a.skills.yaml").write_text(ONE.replace("KEY", "expect_described"))
    assert main(["claude-code", "--worlds=0", f"--replay={tmp_path}"]) == 1
    assert "no longer described: [a]" in capsys.readouterr().out


def test_a_crowded_world_that_disagrees_is_told_briefly_and_kept(sends, tmp_path, capsys):
    assert crowded_world("gemini", 0, 0) == crowded_world("gemini", 0, 0)
    sends(Offer("stranger"))
    assert main(["gemini", "--listing", "--worlds=1", f"--out={tmp_path}"]) == 1
    report = capsys.readouterr().out
    assert "only real:      stranger" in report
    assert "0 of 1 crowded world agree" in report
    assert len(report.splitlines()) < 10
    assert len(read_scenarios([tmp_path])) == 1
