"""Claude Code's settings: what voids a file, what a policy forbids, and what stays in doubt."""

import json

import pytest

USER, PROJECT = "~/.claude/settings.json", ".claude/settings.json"
MANAGED = "/etc/claude-code/managed-settings.json"


def why(world, file, settings):
    world.file(file, json.dumps(settings))
    return world.discover("claude-code").why("one")


def add_marketplace(world):
    """Gives the settings that declare it and turn its plugin on."""
    world.skill("/m/kit/skills/one")
    plugins = [{"name": "kit", "source": "./kit"}]
    catalog = {"name": "m", "owner": {"name": "Acme"}, "plugins": plugins}
    world.file("/m/.claude-plugin/marketplace.json", json.dumps(catalog))
    source = {"source": "directory", "path": str(world.path("/m"))}
    return {"extraKnownMarketplaces": {"m": {"source": source}}, "enabledPlugins": {"kit@m": True}}


@pytest.mark.parametrize(
    ("other", "is_void"),
    [
        ({"respectGitignore": "no"}, True),
        ({"$schema": None}, True),
        ({"sandbox": {"ripgrep": "rg"}}, True),
        ({"disableBundledSkills": None}, False),
        ({"enabledMcpjsonServers": "a"}, False),
        ({"theme": 3}, False),
    ],
)
def test_only_some_wrong_values_void_a_file(skill_world, other, is_void):
    verdict = why(skill_world, USER, add_marketplace(skill_world) | other)
    assert verdict.code == ("bad-config" if is_void else "found")
    assert (next(iter(other)) in verdict.message) == is_void


def test_a_wrong_value_in_a_policy_costs_only_its_key(skill_world):
    skill_world.skill(".claude/skills/one")
    settings = {"skillOverrides": {"one": "off"}, "includeCoAuthoredBy": "no"}
    assert why(skill_world, MANAGED, settings).code == "disabled"


def test_a_marketplace_in_project_settings_waits_for_trust(skill_world):
    settings = add_marketplace(skill_world)
    verdict = why(skill_world, PROJECT, settings)
    assert verdict.code == "untrusted"
    assert verdict.evidence.startswith("measured on 2.1.358, and inferred")
    trust = {"projects": {str(skill_world.path(".")): {"hasTrustDialogAccepted": True}}}
    skill_world.file("~/.claude.json", json.dumps(trust))
    assert why(skill_world, PROJECT, settings).code == "found"


def test_a_marketplace_that_must_be_fetched_is_left_in_doubt(skill_world):
    settings = add_marketplace(skill_world)
    settings["extraKnownMarketplaces"]["m"]["source"] = {"source": "github", "repo": "acme/m"}
    verdict = why(skill_world, PROJECT, settings)
    assert verdict.code != "found"
    assert verdict.evidence.startswith(f"uncertain, since {PROJECT} names the marketplace")


@pytest.mark.parametrize(("file", "code"), [(MANAGED, "disabled"), (PROJECT, "found")])
def test_only_an_administrator_can_forbid_a_marketplace(skill_world, file, code):
    skill_world.file(USER, json.dumps(add_marketplace(skill_world)))
    assert why(skill_world, file, {"strictKnownMarketplaces": []}).code == code


@pytest.mark.parametrize(
    ("file", "settings", "is_uncertain"),
    [
        (MANAGED, {"policyHelper": {"path": "/opt/policy"}}, True),
        (PROJECT, {"policyHelper": {"path": "/opt/policy"}}, False),
        (PROJECT, {"agent": "reviewer"}, True),
        (USER, {"env": {"CLAUDE_CODE_SYNC_SKILLS": "1"}}, True),
        (USER, {"syncClaudeAiSkills": False}, False),
    ],
)
def test_what_we_cannot_work_out_is_uncertain(skill_world, file, settings, is_uncertain):
    skill_world.skill(".claude/skills/one")
    verdict = why(skill_world, file, settings)
    assert (verdict.code, verdict.evidence.startswith("uncertain")) == ("found", is_uncertain)
