"""The list that Claude Code sends its model. The figures were read from its requests."""

import json
import time

import pytest

BUDGET = "SLASH_COMMAND_TOOL_CHAR_BUDGET"
NO_BUILT_INS = {"disableBundledSkills": True, "skillOverrides": {"plugin-authoring": "off"}}


def configure(world, settings):
    world.file(".claude/settings.json", json.dumps(settings))


def crowd(world, names, length):
    for name in names:
        world.skill(f".claude/skills/{name}", description="x" * length)


@pytest.mark.parametrize(
    ("frontmatter", "sent"),
    [
        ({"description": "a  b\n\nc <d> & e"}, "a  b c &lt;d&gt; & e"),
        ({"description": "Does it", "when_to_use": ["a", "b"]}, "Does it - a,b"),
        ({"description": "👩\u200d💻 ⚠\ufe0f 🚀\ufe0fa\u200db"}, "👩\u200d💻 ⚠\ufe0f 🚀 a b"),
        ({"description": "x" * 1536}, "x" * 1536),
        ({"description": "x" * 1537}, "x" * 1535 + "…"),
        ({"description": "<" * 1000}, "&lt;" * 383 + "&lt…"),
    ],
    ids=["markup", "when", "emoji", "longest", "cut", "cut-after-escaping"],
)
def test_the_text(skill_world, frontmatter, sent):
    skill_world.skill(".claude/skills/one", **frontmatter)
    found = skill_world.discover("claude-code")
    assert found.offered["one"].description == sent
    assert ("one" in found.described) is not sent.endswith("…")


@pytest.mark.parametrize(
    ("model", "settings", "env", "described"),
    [
        (None, {}, {}, 111),
        ("sonnet", {}, {}, 111),
        ("claude-opus-4-7", {}, {}, 111),
        ("claude-opus-4-6", {}, {}, 1),
        ("claude-haiku-4-5[1m]", {}, {}, 161),
        (None, {"model": "claude-haiku-4-5"}, {}, 1),
        (None, {"model": "claude-haiku-4-5"}, {"ANTHROPIC_MODEL": "opus"}, 111),
        (None, {"env": {BUDGET: "12000"}}, {BUDGET: "15000"}, 21),
        (None, {}, {BUDGET: "12000x"}, 111),
        ("gpt-x", {}, {"CLAUDE_CODE_MAX_CONTEXT_TOKENS": "400000"}, 21),
        ("gpt-x", {}, {"CLAUDE_CODE_DISABLE_1M_CONTEXT": "1"}, 0),
    ],
)
def test_the_budget(skill_world, model, settings, env, described):
    crowd(skill_world, [f"s{number:03}" for number in range(200)], 198)
    configure(skill_world, settings)
    found = skill_world.discover("claude-code", model=model, env=env)
    assert (len(found.offered), len(found.described)) == (200, described)


def test_the_fraction_that_the_fix_names_is_enough(skill_world):
    crowd(skill_world, "abcd", 1000)
    found = skill_world.discover("claude-code", model="claude-haiku-4-5")
    assert found.described.why("d").code == "over-budget"
    assert '"skillListingBudgetFraction" to 0.015' in str(found.described.why("d"))
    configure(skill_world, {"skillListingBudgetFraction": 0.015})
    assert skill_world.discover("claude-code", model="claude-haiku-4-5").described == list("abcd")


def test_a_short_description_fits_after_a_long_one_did_not(skill_world):
    crowd(skill_world, "ac", 20)
    skill_world.skill(".claude/skills/b", description="漢" * 20)
    configure(skill_world, NO_BUILT_INS)
    assert skill_world.discover("claude-code", env={BUDGET: "55"}).described == ["a", "c"]
    assert skill_world.discover("claude-code", env={BUDGET: "54"}).described == ["a"]


def test_skills_in_use_keep_their_description_first(skill_world):
    crowd(skill_world, "abcde", 100)
    configure(skill_world, NO_BUILT_INS)
    now = time.time() * 1000
    uses = {"e": (30, 0), "d": (2, now), "c": (5, now - 14 * 86_400_000), "b": ("many", None)}
    usage = {name: {"usageCount": count, "lastUsedAt": at} for name, (count, at) in uses.items()}
    skill_world.file("~/.claude.json", json.dumps({"skillUsage": usage}))
    assert skill_world.discover("claude-code", env={BUDGET: "260"}).described == ["d", "e"]
    assert skill_world.discover("claude-code", env={BUDGET: "160"}).described == ["e"]


def test_a_lower_limit_cuts_the_built_ins_too(skill_world):
    crowd(skill_world, "a", 300)
    configure(skill_world, {"skillListingMaxDescChars": 100})
    offered = skill_world.discover("claude-code", env={BUDGET: "2000"}).offered
    assert offered["a"].description == "x" * 99 + "…"


@pytest.mark.parametrize(
    ("rule", "offered"),
    [("Skill", []), ("Skill(*)", []), ("Sk*", []), ("Skill(a)", ["a"]), ("Read", ["a"])],
)
def test_a_denied_skill_tool(skill_world, rule, offered):
    crowd(skill_world, "a", 10)
    skill_world.file("~/.claude/settings.json", json.dumps({"permissions": {"deny": [rule]}}))
    configure(skill_world, {"permissions": {"deny": ["Bash"]}})
    found = skill_world.discover("claude-code")
    assert (found.listed.names, found.offered.names) == (["a"], offered)


@pytest.mark.parametrize(
    "flag", ["--disallowedTools=Skill", "--tools=Read", "--disable-slash-commands"]
)
def test_a_flag_that_takes_the_skill_tool_away(skill_world, flag):
    crowd(skill_world, "a", 10)
    assert skill_world.launch("claude-code", flags=[flag]).discover().offered == []


def test_a_plugin_skill_needs_a_description(skill_world):
    skill_world.file("../kit/.claude-plugin/plugin.json", '{"name": "kit"}')
    skill_world.skill("../kit/skills/mute", description=None)
    skill_world.skill("../kit/skills/when", description=None, when_to_use="In rain")
    found = skill_world.discover("claude-code", plugin_dirs=["../kit"])
    assert (found.names, found.offered.names) == (["kit:mute", "kit:when"], ["kit:when"])


def test_woken_skills_say_where_they_apply(skill_world):
    for folder in (".claude/skills/same", "pkg/.claude/skills/same", "pkg/.claude/skills/own"):
        skill_world.skill(folder, description="Does it")
    skill_world.file("pkg/a.txt")
    claude = skill_world.launch("claude-code")
    claude.read("pkg/a.txt")
    offered = claude.discover().offered
    assert offered["own"].description == (
        "Does it (from pkg/.claude/skills — applies when working on files under pkg/)"
    )
    assert offered["pkg:same"].description == (
        'Does it (scoped to pkg/ — use this instead of the unscoped "same" skill'
        " when the files being changed are under pkg/)"
    )


def test_woken_skills_have_a_budget_of_their_own(skill_world):
    crowd(skill_world, ["same"], 100)
    skill_world.skill(".claude/skills/pa", description="x" * 100, paths="pkg/*")
    for name in ("a", "b", "same", "z"):
        skill_world.skill(f"pkg/.claude/skills/{name}", description="x" * 100, when_to_use="w")
    skill_world.file("pkg/a.txt")
    claude = skill_world.launch("claude-code", env={BUDGET: "640"})
    claude.read("pkg/a.txt")
    assert claude.discover().described == ["a", "b", "pa"]


def test_an_added_folder_cannot_replace_every_built_in(skill_world):
    for name in ("loop", "Clear", "simplify"):
        skill_world.skill(f"../other/.claude/skills/{name}")
    found = skill_world.discover("claude-code", add_dirs=["../other"])
    assert found.offered == ["simplify"]
    assert found.why("loop").code == "shadowed"


@pytest.mark.parametrize(("length", "joiner"), [(4096, "\u200d"), (4097, " ")])
def test_a_very_long_description_loses_its_joiners(skill_world, length, joiner):
    skill_world.skill(".claude/skills/one", description="👩\u200d💻" + "x" * (length - 5))
    assert skill_world.discover("claude-code").offered["one"].description[1] == joiner


@pytest.mark.parametrize(
    ("overrides", "line"), [({}, "- a (label): x"), ({"a": "name-only"}, "- a")]
)
def test_a_label_takes_room_unless_only_the_name_is_sent(skill_world, overrides, line):
    skill_world.skill(".claude/skills/a", name="label", description="x")
    skill_world.skill(".claude/skills/b", description="y")
    overrides = NO_BUILT_INS["skillOverrides"] | overrides
    configure(skill_world, NO_BUILT_INS | {"skillOverrides": overrides})
    needed = len(f"{line}\n- b: y")
    for budget in (needed, needed - 1):
        found = skill_world.discover("claude-code", env={BUDGET: str(budget)})
        assert ("b" in found.described) is (budget == needed)
