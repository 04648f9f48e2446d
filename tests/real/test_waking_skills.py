"""`launch()` against the real Claude Code, whose mock model reads files."""

import pytest

from pytest_skills.discovery.result import scan_of
from pytest_skills.real.client import real_client
from pytest_skills.real.compare_offers import offer_differences
from pytest_skills.real.model_requests import PROMPT, mock_model
from pytest_skills.real.probes.claude_code import WITH_MOCK_MODEL, offers_in
from pytest_skills.real.question import Question

pytestmark = pytest.mark.real


def test_reading_a_file_wakes_nested_skills_and_those_with_paths(skill_world):
    skill_world.skill(".claude/skills/always", description="From the start.")
    skill_world.skill("pkg/.claude/skills/nested", description="Of the package.")
    skill_world.skill("other/.claude/skills/asleep", description="Never woken.")
    skill_world.skill(".claude/skills/queries", description="For SQL.", paths="**/*.sql")
    files = ["notes.txt", "pkg/code.py", "db/report.sql"]
    calls = [
        {"name": "Read", "input": {"file_path": str(skill_world.file(file, "Text.\n"))}}
        for file in files
    ]
    claude = skill_world.launch("claude-code")
    scans = [scan_of(claude.discover())]
    for file in files:
        claude.read(file)
        scans.append(scan_of(claude.discover()))

    question = Question.at(scans[0].place)
    with real_client("claude-code", scans[0].client.version, question) as client:
        with mock_model(client, calls) as turns:
            client.run("-p", PROMPT, env=WITH_MOCK_MODEL)
        sent = [offers_in(turn, client) for turn in turns]
    assert [[offer.name for offer in offers] for offers in sent] == [
        ["always"],
        ["always"],
        ["always", "nested"],
        ["always", "nested", "queries"],
    ]
    assert list(map(offer_differences, sent, scans)) == [[]] * 4
