"""Where Copilot's settings have an effect that we cannot know, the verdict says so."""

import json

import pytest

USER, MANAGED = "~/.copilot/settings.json", "/etc/github-copilot/managed-settings.json"
REMOTE = {"m": {"source": {"source": "github", "repo": "acme/market"}}}


@pytest.mark.parametrize(
    ("file", "settings", "evidence"),
    [
        (USER, {"enabledPlugins": {"kit@m": True}, "extraKnownMarketplaces": REMOTE}, "uncertain"),
        (USER, {"enabledPlugins": {"kit@m": False}, "extraKnownMarketplaces": REMOTE}, "measured"),
        (USER, {"enabledPlugins": {"kit@awesome-copilot": True}}, "uncertain"),
        (USER, {"dynamicRetrieval": {"skills": True}}, "uncertain"),
        (USER, {"dynamicRetrieval": {"skills": False}}, "measured"),
        (MANAGED, {"policyHelper": {"path": "policy"}}, "uncertain"),
        (MANAGED, {"strictKnownMarketplaces": [REMOTE["m"]["source"]]}, "uncertain"),
        (MANAGED, {"strictKnownMarketplaces": []}, "measured"),
    ],
)
def test_evidence(skill_world, file, settings, evidence):
    skill_world.skill(".github/skills/a")
    skill_world.file(file, json.dumps(settings))
    assert skill_world.discover("copilot").why("a").evidence.startswith(evidence)
