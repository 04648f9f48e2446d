"""OpenClaw's causes, its limits, and the list that it sends its model."""

import json
import sys

import pytest

CONFIG = "~/.openclaw/openclaw.json"


def limit(world, **limits):
    world.file(CONFIG, json.dumps({"skills": {"limits": limits}}))
    return world.discover("openclaw")


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("{skills: {entries: {one: {enabled: false}}}}", "disabled", "skills.entries.one.enabled"),
        ("{agents: {defaults: {skills: ['two']}}}", "disabled", "agents.defaults.skills"),
        ("{skills: {disabled: ['one']}}", "bad-config", "skills.disabled"),
        ("{skills: {load: {extraDirs: 'a'}}}", "bad-config", "skills.load.extraDirs"),
        ("{\n/* a\nb */ skills: {,}}", "bad-config", f"{CONFIG}:3"),
        ("{skills: {limits: {maxSkillFileBytes: 0x10}}}", "too-large", "limit is 16"),
    ],
)
def test_the_verdict_names_the_setting_that_decides(skill_world, text, code, words):
    skill_world.skill("skills/one")
    skill_world.file(CONFIG, text)
    verdict = skill_world.discover("openclaw").why("one")
    assert verdict.code == code
    assert words in verdict.message
    assert CONFIG in f"{verdict.message} {verdict.fix}"


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_a_link_is_not_advised_and_the_setting_that_is_admits_one(skill_world):
    skill_world.skill("store/one")
    assert "link" not in skill_world.discover("openclaw").why("one").fix
    skill_world.symlink(".agents/skills/one", "store/one")
    verdict = skill_world.discover("openclaw").why("one")
    assert verdict.code == "link-not-followed"
    assert "skills.load.allowSymlinkTargets" in verdict.fix
    targets = [str(skill_world.path("store/one"))]
    skill_world.file(CONFIG, json.dumps({"skills": {"load": {"allowSymlinkTargets": targets}}}))
    assert skill_world.discover("openclaw") == {"one"}


@pytest.mark.parametrize("key", ["maxCandidatesPerRoot", "maxSkillsLoadedPerSource"])
def test_a_skill_past_a_limit_is_told_which(skill_world, key):
    skill_world.skill("skills/a")
    skill_world.skill("skills/b")
    found = limit(skill_world, **{key: 1})
    assert found == {"a"}
    assert key in found.why("b").fix


def test_a_skill_that_needs_a_program_is_loaded_and_in_doubt(skill_world):
    skill_world.skill("skills/one", metadata={"openclaw": {"requires": {"bins": ["shop"]}}})
    found = skill_world.discover("openclaw")
    assert found.why("one").evidence.startswith("uncertain")
    assert "needs the program shop" in found.offered.why("one").message
    skill_world.file("bin/shop")
    assert skill_world.discover("openclaw", env={"PATH": "bin"}).offered == {"one"}


def test_each_switch_hides_a_skill_from_one_view(skill_world):
    skill_world.skill("skills/manual", **{"disable-model-invocation": "yes"})
    skill_world.skill("skills/background", **{"user-invocable": False})
    found = skill_world.discover("openclaw")
    assert (found.listed.names, found.offered.names) == (["manual"], ["background"])


def test_a_full_list_shortens_descriptions_and_then_drops_the_last_names(skill_world):
    skill_world.skill("skills/a", description="Short")
    skill_world.skill("skills/z", description="word " * 200)
    assert limit(skill_world).described == {"a", "z"}
    tight = limit(skill_world, maxSkillsPromptChars=5_500)
    assert tight.described == {"a"}
    assert tight.offered["z"].description.endswith("...")
    assert limit(skill_world, maxSkillsPromptChars=1_000).offered == {"a"}
    assert limit(skill_world, maxSkillsInPrompt=1).offered.why("z").code == "over-budget"
