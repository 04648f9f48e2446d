"""Why `npx skills add` loses a skill, and that the fix works."""

import shutil

import pytest

from pytest_skills.base.edits import SetKey
from pytest_skills.installers.skills_add import INSTALLER

INTERNAL = "name: dev\ndescription: Ours.\nmetadata:\n  internal: true\n"
CATALOG = ".claude-plugin/marketplace.json"


@pytest.fixture
def kit(collection):
    return collection(INSTALLER)


def test_a_root_skill_hides_the_rest_until_it_moves(repo, kit):
    root = repo.skill(".", "name: overview\ndescription: All.\n")
    repo.skill("skills/tides")
    problem = kit.why("skills/tides")
    assert (problem.code, problem.at.file) == ("shadowed", f"{kit.top}/SKILL.md")
    assert "to skills/overview/, or add --full-depth" in problem.fix
    assert kit.names() == ["overview"]
    assert kit.names("--full-depth") == ["overview", "tides"]
    repo.file("skills/overview/SKILL.md", root.read_text())
    root.unlink()
    assert kit.names() == ["overview", "tides"]


def test_a_contributors_skill_hides_the_rest_until_it_is_internal(repo, kit):
    repo.skill(".claude/skills/dev")
    repo.skill("writing/haiku")
    repo.skill("writing/odes")
    problem = kit.why("writing/haiku")
    assert ".claude/skills/dev is one" in problem.cause
    assert problem == kit.why("writing/odes")
    dev = f"{kit.top}/.claude/skills/dev/SKILL.md"
    assert problem.edits == (SetKey(dev, ("metadata", "internal"), True),)
    repo.skill(".claude/skills/dev", INTERNAL)
    assert kit.names() == ["haiku", "odes"]
    assert kit.why(".claude/skills/dev").code == "disabled"
    assert kit.names(skills=("DEV",)) == ["dev"]


@pytest.mark.parametrize(
    ("folder", "code", "flag_helps"),
    [
        ("writing/two", "outside-search-path", True),
        ("skills/a/b/c/two", "too-deep", True),
        ("skills/one/two", "too-deep", True),
        ("skills/a/b/c/d/two", "too-deep", False),
        ("skills/dist/two", "skipped-folder", False),
    ],
)
def test_full_depth_is_advised_only_where_it_helps(repo, kit, folder, code, flag_helps):
    repo.skill("skills/one")
    repo.skill(folder)
    problem = kit.why(folder)
    assert (problem.code, problem.edits) == (code, ())
    assert ("--full-depth" in problem.fix) is flag_helps
    assert ("two" in kit.names("--full-depth")) is flag_helps


def test_a_plugins_skills_need_a_sound_catalog(repo, kit):
    repo.skill("skills/one")
    repo.skill("plugins/kit/skills/two")
    assert CATALOG in kit.why("plugins/kit/skills/two").fix
    repo.file(CATALOG, '{\n"plugins": [{"source": "./plugins/kit"}]\n"name": "shop"}')
    assert kit.why("plugins/kit/skills/two").at[:2] == (f"{kit.top}/{CATALOG}", 3)
    repo.file(CATALOG, {"plugins": [{"source": "./plugins/kit"}]})
    assert kit.names() == ["one", "two"]


def test_a_linked_folder_is_blamed_on_the_link(repo, kit):
    repo.skill("skills/one")
    repo.skill("shared/two")
    repo.link("skills/two", "shared/two")
    problem = kit.why("shared/two")
    assert (problem.code, problem.at.file) == ("link-not-followed", f"{kit.top}/skills/two")
    (repo.path / "skills/two").unlink()
    shutil.move(repo.path / "shared/two", repo.path / "skills")
    repo.link("shared/two", "skills/two")
    assert kit.names() == ["one", "two"]


def test_the_first_of_a_name_wins_and_the_last_of_a_folder(repo, kit):
    repo.skill("skills/lake/tides")
    repo.skill("skills/sea/tides")
    repo.skill("skills/a", "name: 潮\ndescription: One.\n")
    repo.skill("skills/b", "name: 結\ndescription: Two.\n")
    assert kit.names() == ["tides", "unnamed-skill"]
    assert kit.why("skills/sea/tides").rival == f"{kit.top}/skills/lake/tides/SKILL.md"
    assert kit.why("skills/a").rival == f"{kit.top}/skills/b/SKILL.md"


def test_a_lock_file_hides_an_installed_skill(repo, kit):
    repo.skill(".agents/skills/dev")
    repo.file("skills-lock.json", {"version": 1, "skills": {"dev": {"source": "a/b"}}})
    assert kit.why(".agents/skills/dev").at[:2] == (f"{kit.top}/skills-lock.json", 4)


def test_bad_frontmatter_is_told_at_its_line(repo, kit):
    repo.skill("skills/one", "name: one\ndescription: Use when: asked.\n")
    problem = kit.why("skills/one")
    assert (problem.code, problem.own_line) == ("bad-frontmatter", 3)


def test_metadata_json_is_dropped_but_not_from_a_linked_folder(repo, kit):
    repo.skill("skills/one")
    repo.file("skills/one/assets/metadata.json")
    repo.file("common/metadata.json")
    repo.link("skills/one/common", "common")
    disk = kit.install().disk
    assert disk.is_file("/w/project/.agents/skills/one/common/metadata.json")
    assert not disk.exists("/w/project/.agents/skills/one/assets/metadata.json")
    assert "called metadata.json" in kit.why("skills/one", "assets/metadata.json").cause


def test_what_the_command_names_in_vain_is_unmet(repo, kit):
    repo.skill("skills/one")
    repo.skill("writing/two")
    slip, hidden = kit.install(skills=("uno", "two", "one")).unmet
    assert slip.cause == 'the repository offers no skill "uno"; did you mean "one"?'
    assert "--full-depth" in hidden.fix
    assert 'no folder "gone"' in kit.install(path="gone").unmet[0].cause
    assert kit.names(path="writing") == ["two"]


@pytest.mark.parametrize(
    ("agents", "flags", "folders", "is_link"),
    [
        (("claude-code",), (), ["project/.claude"], False),
        (("claude-code", "codex"), (), ["project/.agents", "project/.claude"], True),
        (("claude-code", "codex"), ("--copy",), ["project/.agents", "project/.claude"], False),
        (("gemini",), ("--global",), ["home/.agents"], False),
        (("our-own",), (), ["project/.agents"], False),
    ],
)
def test_where_it_installs(repo, kit, agents, flags, folders, is_link):
    repo.skill("skills/one")
    install = kit.install(*flags, agents=agents)
    assert sorted(install.changed) == [f"/w/{folder}/skills/one" for folder in folders]
    assert install.disk.is_link("/w/project/.claude/skills/one") is is_link
    assert all(install.disk.is_file(f"{path}/SKILL.md") for path in install.changed)
