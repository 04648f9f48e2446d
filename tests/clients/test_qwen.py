"""Qwen Code's causes, and the list that it sends its model."""

import json

import pytest

TRUST_ON = '{"security": {"folderTrust": {"enabled": true}}}'


@pytest.mark.parametrize(
    ("file", "text", "code"),
    [
        (".qwen/settings.json", '{"skills": {"disabled": ["ONE"]}}', "disabled"),
        (".qwen/settings.json", '{"skills": {"defaultDisabled": ["one"]}}', "disabled"),
        (".qwen/settings.json", '{"skills": {"disabledLevels": ["project"]}}', "disabled"),
        (".qwen/settings.json", '{"env": {"QWEN_CODE_SAFE_MODE": "1"}}', "disabled"),
        (".env", "QWEN_CODE_SAFE_MODE=true", "disabled"),
        (".qwen/settings.json", "[]", "bad-config"),
        ("~/.qwen/settings.json", '{"skills": {},}', "bad-config"),
    ],
)
def test_the_verdict_names_the_file_that_decides(skill_world, file, text, code):
    skill_world.skill(".qwen/skills/one")
    skill_world.file(file, text)
    verdict = skill_world.discover("qwen").why("one")
    assert verdict.code == code
    assert file in verdict.message


def test_a_broken_project_file_is_passed_over(skill_world):
    skill_world.skill(".qwen/skills/one")
    skill_world.file(".qwen/settings.json", '{"skills": {"disabled": ["one"],}}')
    assert skill_world.discover("qwen") == {"one"}


def test_trusting_the_project_brings_its_directories(skill_world):
    skill_world.skill("tools/one")
    skill_world.file(".qwen/settings.json", '{"skills": {"directories": ["tools"]}}')
    skill_world.file("~/.qwen/settings.json", TRUST_ON)
    assert skill_world.discover("qwen").why("one").code == "untrusted"
    rules = {str(skill_world.path(".")): "TRUST_FOLDER"}
    skill_world.file("~/.qwen/trustedFolders.json", json.dumps(rules))
    assert skill_world.discover("qwen") == {"one"}


def test_a_name_that_is_misread_is_traced_to_the_broken_line(skill_world):
    skill_world.file(".qwen/skills/one/SKILL.md", "---\nname: 'one'\ndescription: When: now\n---\n")
    verdict = skill_world.discover("qwen").why(".qwen/skills/one")
    assert verdict.code == "bad-frontmatter"
    assert "not valid YAML" in verdict.message


def test_over_its_budget_only_first_lines_are_sent(skill_world):
    skill_world.skill(".qwen/skills/lines", description="<One>\nTwo", when_to_use="Now")
    whole = skill_world.discover("qwen").described["lines"]
    assert whole.description == "&lt;One&gt;\nTwo — Now"
    skill_world.skill(".qwen/skills/long", description="word " * 600)
    found = skill_world.discover("qwen")
    assert found.described == {"long"}
    assert found.offered["lines"].description == "&lt;One&gt;"
    assert found.described.why("lines").code == "over-budget"
