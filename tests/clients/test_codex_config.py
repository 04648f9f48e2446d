"""What Codex's verdicts say of its config: the responsible key, and what is not known."""

import pytest

USER = "~/.codex/config.toml"
REQUIREMENTS = "/etc/codex/requirements.toml"


def verdict(world, files, client="codex"):
    world.skill(".agents/skills/a")
    for path, text in files.items():
        world.path(path).parent.mkdir(parents=True, exist_ok=True)
        world.path(path).write_text(text)
    return world.discover(client).why("a")


@pytest.mark.parametrize(
    ("file", "text", "key", "fix"),
    [
        (USER, "model = 3", "model", "make it text"),
        (USER, "plugins = []", "plugins", "make it a table"),
        (USER, 'default_permissions = "mine"', "default_permissions", "[permissions]"),
        (REQUIREMENTS, 'features.plugins = "no"', "plugins", "make it true or false"),
        (REQUIREMENTS, "allowed_sandbox_modes = []", "allowed_sandbox_modes", "add that mode"),
    ],
)
def test_a_fatal_setting_is_named_with_its_fix(skill_world, file, text, key, fix):
    found = verdict(skill_world, {file: text})
    assert found.code == "bad-config"
    assert key in found.message
    assert file in found.message
    assert found.fix.endswith(fix)


@pytest.mark.parametrize(
    ("file", "text", "client"),
    [
        (USER, 'hooks.Stop = [{matcher = "x"}]', "codex"),
        (USER, "features.compress_skill_paths = true", "codex"),
        (REQUIREMENTS, 'enforce_residency = "us"', "codex"),
        (USER, "model = 3", "codex@0.120.0"),
        (REQUIREMENTS, "features.plugins = false", "codex@0.120.0"),
    ],
)
def test_what_was_not_measured_is_uncertain(skill_world, file, text, client):
    found = verdict(skill_world, {file: text}, client)
    assert found.code == "found"
    assert found.evidence.startswith(f"uncertain, since {file}")


def test_settings_that_were_measured_leave_no_doubt(skill_world):
    text = 'model = "gpt-6-luna"\nnotify = ["beep"]\nskills.config = [{name = "b", enabled = true}]'
    assert verdict(skill_world, {USER: text}).evidence.startswith("measured")
