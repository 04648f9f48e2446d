"""Gemini CLI's settings, and the list that it sends its model."""

import json

import pytest

EXTENSION = "~/.gemini/extensions/kit"


def add_extension(world, **frontmatter):
    world.skill(f"{EXTENSION}/skills/one", **frontmatter)
    world.file(f"{EXTENSION}/gemini-extension.json", '{"name": "kit", "version": "1"}')
    record = {"type": "git", "source": "https://example.com/kit"}
    world.file(f"{EXTENSION}/.gemini-extension-install.json", json.dumps(record))


def allow(world, *patterns):
    world.file(".gemini/settings.json", json.dumps({"security": {"allowedExtensions": patterns}}))
    return world.discover("gemini").why("one")


@pytest.mark.parametrize(
    ("settings", "key"),
    [
        ({"experimental": None}, "experimental"),
        ({"security": 1}, "security"),
        ({"tools": {"core": "x"}}, "tools.core"),
        ({"tools": {"exclude": [1]}}, "tools.exclude"),
        ({"policyPaths": [1]}, "policyPaths"),
        ({"skills": {"disabled": [1]}}, "skills.disabled"),
        ({"telemetry": {"target": "cloud"}}, "telemetry.target"),
        ({"context": {"includeDirectories": ["gone"]}}, "context.includeDirectories"),
    ],
)
def test_a_value_that_stops_the_client(skill_world, settings, key):
    skill_world.skill(".gemini/skills/one")
    skill_world.file(".gemini/settings.json", json.dumps(settings))
    verdict = skill_world.discover("gemini").why("one")
    assert verdict.code == "bad-config"
    assert f"{key} in .gemini/settings.json" in verdict.message


def test_other_wrong_types_leave_the_file_in_force(skill_world):
    skill_world.skill(".gemini/skills/one")
    skill_world.file(".gemini/settings.json", '{"ui": 1, "skills": {"disabled": "one"}}')
    assert skill_world.discover("gemini").why("one").code == "disabled"


def test_the_pattern_that_is_advised_admits_the_extension(skill_world):
    add_extension(skill_world)
    advised = r"https:/example\.com/kit$"
    assert json.dumps(advised) in allow(skill_world, "^https://example.com/").fix
    assert allow(skill_world, advised).code == "found"


def test_a_pattern_that_could_take_for_ever_is_left_in_doubt(skill_world):
    add_extension(skill_world)
    assert "not evaluated" in allow(skill_world, "(.*)*x").evidence


def test_the_text_that_the_model_gets(skill_world):
    add_extension(skill_world, description="a${/}<b>\n\n\n\n${other}")
    assert skill_world.discover("gemini").described["one"].description == "a/<b>\n\n${other}"


@pytest.mark.parametrize(
    ("line", "prompt", "code"),
    [
        ("GEMINI_SYSTEM_MD=1", "Be brief.", "disabled"),
        ("GEMINI_SYSTEM_MD=1", "${AgentSkills}", "found"),
        ("GEMINI_SYSTEM_MD=false", "Be brief.", "found"),
        ("GEMINI_SYSTEM_MD=gone.md", "${AgentSkills}", "bad-config"),
        ("GEMINI_PROMPT_AGENTSKILLS=0", "", "disabled"),
    ],
)
def test_a_changed_system_prompt(skill_world, line, prompt, code):
    skill_world.skill(".gemini/skills/one")
    skill_world.file(".gemini/.env", f"{line}\r\n")
    skill_world.file(".gemini/system.md", prompt)
    found = skill_world.discover("gemini")
    assert "one" in found
    assert found.offered.why("one").code == code
