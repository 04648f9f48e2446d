"""--skills-real and --skills-record, with the real Claude Code and Codex."""

import pytest

from pytest_skills.real.cache import cache_folder

pytestmark = pytest.mark.real

CACHE = str(cache_folder())
SCENARIOS = """\
# Stays.
- name: both folders
  skills: [.claude/skills/native, .agents/skills/shared]
  files: {.claude/skills/bare/SKILL.md: Prose.}
  expect:
    claude-code:{claude} # Stays too.{claude_list}
    codex:{codex}
    agents: [shared]
"""
# A simulator that is wrong: its Codex reads no folder.
WRONG = """
import dataclasses
from pytest_skills.clients import codex

codex.CLIENT = dataclasses.replace(codex.CLIENT, scan=lambda scan: None)
"""


@pytest.fixture(autouse=True)
def _same_cache(repo, monkeypatch):
    monkeypatch.setenv("PYTEST_SKILLS_CACHE", CACHE)


def scenarios(claude, claude_list, codex):
    text = SCENARIOS.replace("{claude}", claude).replace("{claude_list}", claude_list)
    return text.replace("{codex}", codex)


@pytest.mark.parametrize("workers", ["-n0", "-n2"])
def test_record_rewrites_only_the_lists_that_can_be_asked(repo, workers):
    path = repo.file("a.skills.yaml", scenarios(" []", "", " []"))
    assert repo.pytest("--skills-record", "-p", "xdist", workers, fresh=True).status == 0
    listed = "\n    - bare\n    - native: .claude/skills/native"
    assert path.read_text() == scenarios("", listed, "\n    - shared: .agents/skills/shared")
    written = path.stat().st_mtime_ns
    assert "a.skills.yaml: unchanged" in repo.pytest("--skills-record").output
    assert path.stat().st_mtime_ns == written


def test_a_difference_fails_scenarios_discover_calls_and_checks(repo):
    repo.skill(".agents/skills/shared")
    repo.file("a.skills.yaml", "- {name: a, skills: [.agents/skills/shared], expect: {codex: []}}")
    test = "def test(skill_world):\n    skill_world.skill('.agents/skills/shared')\n"
    repo.file("test_a.py", test + "    skill_world.discover('codex')\n")
    repo.file("conftest.py", WRONG)
    output = repo.pytest("--skills", "--skills-real", fresh=True).output
    for failed in ("a.skills.yaml::a[codex]", "test_a.py::test", "::real-clients"):
        assert any(line.startswith("FAILED") and failed in line for line in output.splitlines())
    assert "real:      [shared: .agents/skills/shared]" in output
    assert "simulated: []" in output


def test_checks_of_every_purpose_agree_with_the_real_clients(repo):
    repo.skill(".claude/skills/ours")
    repo.skill("loose")
    for plugin in (".claude-plugin", ".codex-plugin"):
        repo.file(f"kit/{plugin}/plugin.json", {"name": "kit"})
    catalog = {
        "name": "shop",
        "owner": {"name": "us"},
        "plugins": [{"name": "kit", "source": "./kit"}],
    }
    repo.file(".claude-plugin/marketplace.json", catalog)
    repo.skill("kit/skills/plugged")
    outcome = repo.check("--skills-real")
    assert outcome.status == 0
    # In the project, as a copy, and for the plugin both to install and to list.
    assert "claude-code@2.1.358 (4)" in outcome.output
