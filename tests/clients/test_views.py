"""What separates the skills that are loaded, listed and offered to the model."""

import json

import pytest


def views(found):
    return "one" in found, "one" in found.listed, "one" in found.offered


@pytest.mark.parametrize(
    ("frontmatter", "override", "expected"),
    [
        ({}, "on", (True, True, True)),
        ({"disable-model-invocation": True}, "on", (True, True, False)),
        ({"user-invocable": False}, "on", (True, False, True)),
        ({"paths": "src/**"}, "on", (True, False, False)),
        ({"paths": ["**"]}, "on", (True, True, True)),
        ({}, "off", (False, False, False)),
        ({}, "user-invocable-only", (True, True, False)),
        ({}, "name-only", (True, True, True)),
    ],
)
def test_claude_code(skill_world, frontmatter, override, expected):
    skill_world.skill(".claude/skills/one", **frontmatter)
    skill_world.file(".claude/settings.json", json.dumps({"skillOverrides": {"one": override}}))
    assert views(skill_world.discover("claude-code")) == expected


def test_a_view_says_why_it_hides_a_skill(skill_world):
    skill_world.skill(".claude/skills/one", **{"user-invocable": False})
    found = skill_world.discover("claude-code")
    assert found.why("one").code == "found"
    assert found.listed.why("one").code == "disabled"
    assert "user-invocable" in found.listed.why("one").message


def test_claude_code_offers_a_spaced_folder_to_the_model_alone(skill_world):
    skill_world.skill(".claude/skills/two words")
    found = skill_world.discover("claude-code")
    assert (found.listed.names, found.offered.names) == ([], ["two words"])


def test_claude_code_cuts_descriptions_but_never_names(skill_world):
    skill_world.skill(".claude/skills/long", description="x" * 1000, when_to_use="y" * 1000)
    skill_world.skill(".claude/skills/terse")
    skill_world.file(".claude/settings.json", '{"skillOverrides": {"terse": "name-only"}}')
    offered = skill_world.discover("claude-code").offered
    assert len(offered["long"].description) == 1536
    assert offered["terse"].description == ""
    tight = skill_world.discover("claude-code", env={"SLASH_COMMAND_TOOL_CHAR_BUDGET": "100"})
    assert tight.offered["long"].description == ""
    assert tight["long"].description == "x" * 1000


def test_claude_code_refuses_a_large_file(skill_world):
    skill_world.skill(".claude/skills/one", body="x" * 1_000_000)
    assert skill_world.discover("claude-code").why("one").code == "too-large"


def test_codex_policy_and_descriptions(skill_world):
    skill_world.skill(".agents/skills/one")
    skill_world.skill(".agents/skills/two", description="Does it")
    policy = "policy:\n  allow_implicit_invocation: false\n"
    skill_world.file(".agents/skills/one/agents/openai.yaml", policy)
    assert views(skill_world.discover("codex")) == (True, True, False)
    assert skill_world.discover("codex").offered["two"].description == ""
    skill_world.file("~/.codex/config.toml", "[features]\nomit_skill_descriptions = false\n")
    assert skill_world.discover("codex").offered["two"].description == "Does it"


@pytest.mark.parametrize("client", ["opencode", "codev"])
@pytest.mark.parametrize(
    ("frontmatter", "config", "offered"),
    [
        ({"description": None}, {}, False),
        ({"description": ""}, {}, True),
        ({"disable-model-invocation": True}, {}, True),
        ({}, {"permission": {"skill": {"o*": "deny"}}}, False),
        ({}, {"permission": {"skill": {"*": "deny", "one": "ask"}}}, True),
        ({}, {"permission": {"skill": {"one": "allow", "*": "deny"}}}, False),
        ({}, {"agent": {"build": {"permission": {"skill": "deny"}}}}, False),
        ({}, {"agent": {"plan": {"permission": {"skill": "deny"}}}}, True),
        ({}, {"tools": {"skill": False}}, False),
    ],
)
def test_opencode_and_codev(skill_world, client, frontmatter, config, offered):
    skill_world.skill(".agents/skills/one", **frontmatter)
    skill_world.file(f"{client}.json", json.dumps(config))
    assert views(skill_world.discover(client)) == (True, True, offered)
