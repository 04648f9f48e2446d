"""Differential testing, with the simulator itself standing in for the real program."""

import pytest

from pytest_skills.base.paths import posix
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.result import Discovery
from pytest_skills.discovery.scan import Scan
from pytest_skills.drift import batch, comparison
from pytest_skills.drift.__main__ import main
from pytest_skills.drift.replay import read_scenarios
from pytest_skills.drift.shrink import shrink
from pytest_skills.drift.worlds import random_world
from pytest_skills.real import cache, compare
from pytest_skills.real.ask import Answer, ClientFailed
from pytest_skills.real.programs import program_names


def simulate(name, version, question):
    folders = [posix(f) for f in (question.root, question.home, question.project, question.cwd)]
    flags = [tuple(map(posix, each)) for each in (question.add_dirs, question.plugin_dirs)]
    place = Place(*folders, question.env, *flags)
    found = Discovery(Scan.run(Registry().get(name), place, Disk(place.root)))
    return [Answer(skill.name, skill.folder, skill.description) for skill in found.listed]


@pytest.fixture
def stand_in(monkeypatch):
    """Sets how the pretended program's answer differs from the simulator's."""
    monkeypatch.setattr(cache, "installed_folder", lambda name, version: None)

    def alter(change):
        for module in (comparison, compare):
            monkeypatch.setattr(module, "ask", lambda *asked: change(simulate(*asked)))

    return alter


def differences(client, **draft):
    return comparison.compare_world(draft, Registry().get(client)).differences


def test_a_seed_fixes_the_world():
    assert random_world("codex", 1, 2) == random_world("codex", 1, 2)
    assert random_world("codex", 1, 2) != random_world("codex", 2, 2)
    assert random_world("codex", 1, 2) != random_world("codex", 1, 3)


@pytest.mark.parametrize("client", program_names())
def test_random_worlds_can_be_built_and_hold_skills(stand_in, client, capsys):
    stand_in(list)
    assert main([client, "--worlds=8"]) == 0
    report = capsys.readouterr().out
    assert "8 of 8 worlds agree (100.0%)" in report
    assert "; 0 skills" not in report


def test_shrinking_keeps_only_what_is_needed():
    draft = {
        "cwd": "pkg",
        "git": ["."],
        "skills": list("abcdefg"),
        "files": dict.fromkeys("xyz", ""),
    }

    def disagrees(smaller):
        return {"b", "f"} <= set(smaller.get("skills", [])) and "y" in smaller.get("files", {})

    assert shrink(draft, disagrees) == {"git": [], "skills": ["b", "f"], "files": {"y": ""}}


def test_a_disagreement_becomes_a_small_scenario_file(stand_in, monkeypatch, tmp_path, capsys):
    # A seed's world changes whenever a client, and so a folder, is added.
    draft = {"skills": [".agents/skills/a", ".codex/skills/b", "other/c"], "files": {"x": ""}}
    monkeypatch.setattr(batch, "random_world", lambda *chosen: draft)
    stand_in(lambda answers: [answer._replace(name="renamed") for answer in answers])
    assert main(["codex", "--worlds=1", f"--out={tmp_path}"]) == 1
    assert "0 of 1 world agree" in capsys.readouterr().out
    (scenario,) = read_scenarios([tmp_path])
    assert len(scenario.skills) + len(scenario.files) == 1
    assert [entry.name for entry in scenario.cases["codex"].lists["expect"].entries] == ["renamed"]


@pytest.mark.parametrize("change", [{"name": "b"}, {"description": "Other"}, {"folder": None}])
def test_names_descriptions_and_folders_all_count(stand_in, change):
    stand_in(lambda answers: [answer._replace(**change) for answer in answers])
    assert len(differences("gemini", skills=[".agents/skills/a"])) == 2


@pytest.mark.parametrize(("winner", "races"), [(".claude", 1), (".agents", 1), ("other", 0)])
def test_any_contender_may_win_a_race_and_nobody_else(stand_in, winner, races):
    def won(answers):
        return [a._replace(folder=a.folder.parents[2] / winner / "skills/a") for a in answers]

    stand_in(won)
    draft = {"skills": [f"{folder}/skills/a" for folder in (".claude", ".agents", "other")]}
    result = comparison.compare_world(draft, Registry().get("opencode"))
    assert (result.races, bool(result.differences)) == (races, not races)


def test_a_crash_agrees_only_if_the_simulator_foresaw_it(stand_in):
    def crash(answers):
        raise ClientFailed("it crashed")

    stand_in(crash)
    assert differences("opencode", files={"opencode.json": "{"}) == []
    assert differences("opencode", files={"opencode.json": "{}"}) == ["it crashed"]


def test_replay_reports_what_moved_and_passes_over_pinned_releases(stand_in, tmp_path, capsys):
    stand_in(lambda answers: [answer for answer in answers if answer.name != "b"])
    (tmp_path / "old.skills.yaml").write_text(
        "- {name: stays, skills: [.codex/skills/a], expect: {codex: [a]}}\n"
        "- {name: moves, skills: [.codex/skills/b], expect: {codex: [b]}}\n"
        "- {name: pinned, skills: [.codex/skills/b], expect: {codex@0.93.0: [b]}}\n"
    )
    assert main(["codex@9.0.0", "--worlds=0", f"--replay={tmp_path}"]) == 1
    report = capsys.readouterr().out
    assert "codex 9.0.0: 1 of 2 recorded scenarios moved" in report
    assert "old.skills.yaml:2: moves\n  | no longer listed: [b]" in report


@pytest.mark.parametrize(
    ("client", "message"),
    [("codex", "pytest-skills clients install codex@"), ("codev", "unknown installable client")],
)
def test_a_client_that_cannot_be_asked_exits_2(client, message, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PYTEST_SKILLS_CACHE", str(tmp_path))
    assert main([client]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.real
@pytest.mark.parametrize("client", program_names())
def test_the_real_program_agrees_on_a_few_worlds(client):
    assert [differences(client, **random_world(client, 1, index)) for index in range(5)] == [[]] * 5
