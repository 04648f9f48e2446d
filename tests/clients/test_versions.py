"""Each row of each version table, on both sides of its boundary."""

import pytest

from pytest_skills import SkillsError

SKILL = ".claude/skills/folder/SKILL.md"


def listed(world, client, **options):
    return world.discover(client, **options).listed.names


@pytest.mark.parametrize(
    ("before", "since", "text"),
    [
        ("2.1.68", "2.1.69", "---\nname: front\ndescription: Use when: x\n---\n"),
        ("2.1.112", "2.1.113", "---\nname: a\nname: front\ndescription: Does it\n---\n"),
        ("2.1.162", "2.1.163", "---\nname: front\ndescription: Does it\nmetadata:\n\ta: b\n---\n"),
        ("2.1.238", "2.1.239", "\ufeff---\nname: front\ndescription: Does it\n---\n"),
    ],
    ids=["colon", "duplicate-keys", "tabs", "bom"],
)
def test_claude_code_loses_every_field_until_it_can_parse(skill_world, before, since, text):
    skill_world.file(SKILL, text)
    assert skill_world.discover(f"claude-code@{before}").why("folder").code == "description-misread"
    assert skill_world.discover(f"claude-code@{since}").why("front").code == "found"


def test_claude_code_nested_discovery(skill_world):
    skill_world.skill("pkg/.claude/skills/inner")
    skill_world.file("pkg/a.py")
    for version, expected in (("2.1.5", []), ("2.1.6", ["inner"])):
        claude = skill_world.launch(f"claude-code@{version}")
        claude.read("pkg/a.py")
        assert claude.discover() == expected


def test_claude_code_add_dir_flag(skill_world):
    skill_world.skill("../api/.claude/skills/added")
    assert listed(skill_world, "claude-code@2.1.31", add_dirs=["../api"]) == []
    assert listed(skill_world, "claude-code@2.1.32", add_dirs=["../api"]) == ["added"]


def test_claude_code_offers_a_skill_without_a_description(skill_world):
    skill_world.skill(".claude/skills/mute", description=None)
    assert skill_world.discover("claude-code@2.1.68").offered == []
    assert skill_world.discover("claude-code@2.1.68").listed == ["mute"]
    assert skill_world.discover("claude-code@2.1.69").offered == ["mute"]


def test_claude_code_add_dir_command_and_added_commands(skill_world):
    skill_world.skill("../api/.claude/skills/added")
    skill_world.file("../api/.claude/commands/command.md", "Do it.")
    for version, expected in (("2.1.168", []), ("2.1.169", ["added", "command"])):
        claude = skill_world.launch(f"claude-code@{version}")
        claude.add_dir("../api")
        assert claude.discover() == expected


def test_claude_code_reserves_synced(skill_world):
    skill_world.skill(".claude/skills/synced")
    assert listed(skill_world, "claude-code@2.1.226") == ["synced"]
    assert skill_world.discover("claude-code@2.1.227").why("synced").code == "skipped-folder"


def test_claude_code_keeps_one_skill_per_name(skill_world):
    skill_world.skill(".claude/skills/same")
    skill_world.skill("~/.claude/skills/same")
    ours = ".claude/skills/same"
    assert skill_world.discover("claude-code@2.1.227").why(ours).code == "duplicate"
    assert skill_world.discover("claude-code@2.1.228").why(ours).code == "shadowed"


def test_claude_code_worktree_fallback(skill_world):
    skill_world.skill("../project/.claude/skills/main")
    skill_world.file("../tree/.git", "gitdir: {{project}}/.git/worktrees/tree\n")
    skill_world.file(".git/worktrees/tree/commondir", "../..\n")
    skill_world.file(".git/worktrees/tree/gitdir", "{{root}}/code/tree/.git\n")
    assert listed(skill_world, "claude-code@2.1.276", cwd="../tree") == []
    assert listed(skill_world, "claude-code@2.1.277", cwd="../tree") == ["main"]


def test_claude_code_prefixes_an_added_clash(skill_world):
    skill_world.skill(".claude/skills/same")
    skill_world.skill("../api/.claude/skills/same")
    assert listed(skill_world, "claude-code@2.1.308", add_dirs=["../api"]) == ["same"]
    assert listed(skill_world, "claude-code@2.1.309", add_dirs=["../api"]) == ["api:same", "same"]


def test_claude_code_ignores_a_spaced_label(skill_world):
    skill_world.skill(".claude/skills/folder", name="Two Words")
    assert listed(skill_world, "claude-code@2.1.336") == ["Two Words"]
    assert listed(skill_world, "claude-code@2.1.337") == ["folder"]


def test_codex_agents_folders(skill_world):
    skill_world.skill(".agents/skills/project")
    skill_world.skill("~/.agents/skills/home")
    assert listed(skill_world, "codex@0.93.0") == []
    assert listed(skill_world, "codex@0.94.0") == ["project"]
    assert listed(skill_world, "codex@0.95.0") == ["home", "project"]


def test_codex_grew_lenient(skill_world):
    skill_world.file(".agents/skills/colon/SKILL.md", "---\ndescription: Use when: x\n---\n")
    skill_world.skill(".agents/skills/long", description="x" * 1025)
    assert listed(skill_world, "codex@0.120.0") == []
    assert listed(skill_world, "codex") == ["colon", "long"]


@pytest.fixture
def tool(skill_world):
    skill_world.file("node_modules/tool/package.json", '{"name": "tool"}')
    return skill_world.path("node_modules/tool")


def test_pmcp_skip_lists(skill_world, tool):
    skill_world.skill(tool / "dist/built")
    assert listed(skill_world, "pmcp@guide") == []
    assert listed(skill_world, "pmcp@0.1.0") == ["tool/built"]


@pytest.mark.parametrize(
    ("text", "flat_code"),
    [
        ("---\ndescription: >\n  Does it\n---\n", "description-misread"),
        ("---\ndescription: Does\n  it\n---\n", "description-misread"),
        ("\ufeff---\ndescription: Does it\n---\n", "bad-frontmatter"),
        ("---\r\ndescription: Does it\r\n---\r\n", "bad-frontmatter"),
        ('---\ndescription: "Does it"\n---\n', "found"),
    ],
)
def test_pmcp_readers(skill_world, tool, text, flat_code):
    skill_world.file(tool / "skills/one/SKILL.md", text)
    for flat in ("pmcp@guide", "pmcp@0.1.0"):
        assert skill_world.discover(flat).why("one").code == flat_code
    assert skill_world.discover("pmcp@0.13.1")["tool/one"].description == "Does it"


def test_pmcp_sources(skill_world):
    skill_world.skill("../local/skills/one")
    skill_world.file("pmcp.toml", '[catalog]\npackages = ["../local"]\n')
    assert listed(skill_world, "pmcp@0.1.0") == []
    assert listed(skill_world, "pmcp@0.13.1") == ["local/one"]


def test_pmcp_stops_looking_for_its_config_at_the_repository(skill_world, tool):
    skill_world.skill(tool / "skills/one")
    skill_world.file("../pmcp.toml", "[catalog]\n")
    assert listed(skill_world, "pmcp@0.13.1") == []
    assert listed(skill_world, "pmcp@0.18.0") == ["tool/one"]


@pytest.mark.parametrize(
    ("client", "folder", "evidence"),
    [
        ("claude-code", ".claude/skills", "measured"),
        ("claude-code@2.1.100", ".claude/skills", "measured"),
        ("claude-code@9.0.0", ".claude/skills", "unverified"),
        ("claude-code@1.0.0", ".claude/skills", "unverified"),
        ("claude-code@guide", ".agents/skills", "documented"),
        ("codev", ".codev/skills", "documented"),
        ("codev", ".codev/skill", "inferred"),
    ],
)
def test_each_verdict_carries_its_evidence(skill_world, client, folder, evidence):
    skill_world.skill(f"{folder}/one")
    verdict = skill_world.discover(client).why("one")
    assert verdict.code == "found"
    assert verdict.evidence.startswith(evidence)


def test_codev_marks_a_tie_as_inferred(skill_world):
    for folder in (".claude/skills", "~/.claude/skills", ".agents/skills"):
        skill_world.skill(f"{folder}/same")
    found = skill_world.discover("codev")
    assert found.why("~/.claude/skills/same").evidence.startswith("inferred")
    assert found.why(".agents/skills/same").evidence.startswith("documented")


@pytest.mark.parametrize(
    ("client", "advice"),
    [
        ("claude", 'did you mean "claude-code"'),
        ("codex@newest", "not a version of codex"),
        ("codex@guide", "not a version of codex"),
        ("agents@1", "has no versions"),
    ],
)
def test_a_wrong_client_name_is_refused(skill_world, client, advice):
    with pytest.raises(SkillsError, match=advice):
        skill_world.discover(client)
