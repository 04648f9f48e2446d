import json
import shutil

import pytest

from pytest_skills import SkillsError

CLOSE_OUT = "../api/.claude/skills/close-out"
URL = "https://skills.example/team"


def test_added_directory(skill_world):
    skill_world.skill(CLOSE_OUT)
    claude = skill_world.launch("claude-code@2.1.168")
    assert not claude.can_read(f"{CLOSE_OUT}/SKILL.md")
    claude.add_dir("../api")
    assert claude.can_read(f"{CLOSE_OUT}/SKILL.md")
    assert "close-out" not in claude.discover()
    assert claude.discover().why("close-out").code == "added-dir-not-scanned"
    assert "close-out" in skill_world.launch("claude-code@2.1.168", add_dirs=["../api"]).discover()


def test_a_permitted_folder_is_readable_but_gives_no_skills(skill_world):
    skill_world.skill(CLOSE_OUT)
    settings = {"permissions": {"additionalDirectories": ["../api"]}}
    skill_world.file(".claude/settings.json", json.dumps(settings))
    claude = skill_world.launch("claude-code")
    assert claude.can_read(f"{CLOSE_OUT}/SKILL.md")
    assert claude.discover() == []


def test_a_user_skill_is_visible_from_anywhere_and_at_once(skill_world):
    claude = skill_world.launch("claude-code", cwd="/srv/elsewhere")
    assert claude.discover() == []
    skill_world.skill("~/.claude/skills/mine")
    assert claude.discover() == ["mine"]


def test_vscode_refuses_add_dir(skill_world):
    skill_world.skill(CLOSE_OUT)
    claude = skill_world.launch("claude-code", surface="vscode")
    with pytest.raises(SkillsError, match=r"unavailable.*not measured"):
        claude.add_dir("../api")
    assert claude.discover() == []


def test_reading_a_file_wakes_nested_and_conditional_skills(skill_world):
    skill_world.skill(".claude/skills/same")
    skill_world.skill(".claude/skills/sql", paths="**/*.{sql,ddl}")
    skill_world.skill("pkg/.claude/skills/same")
    skill_world.skill("build/.claude/skills/ignored")
    skill_world.file(".gitignore", "build/\n")
    claude = skill_world.launch("claude-code")
    assert claude.discover().offered == ["same"]
    for file in ("pkg/a.sql", "build/a.txt"):
        skill_world.file(file)
        claude.read(file)
    assert claude.discover().offered == ["same", "pkg:same", "sql"]
    assert claude.discover().why("ignored").code == "skipped-folder"


@pytest.mark.parametrize(
    ("flags", "names"),
    [(["--bare"], {"close-out"}), (["--setting-sources", "user"], {"mine", "managed"})],
)
def test_start_up_flags(skill_world, flags, names):
    for folder in (".claude/skills/ours", "~/.claude/skills/mine", CLOSE_OUT):
        skill_world.skill(folder)
    skill_world.skill("/etc/claude-code/.claude/skills/managed")
    assert skill_world.launch("claude-code", flags=flags, add_dirs=["../api"]).discover() == names


def test_an_option_of_another_client_is_refused(skill_world):
    with pytest.raises(SkillsError, match='no option "surface"'):
        skill_world.launch("codex", surface="vscode")


@pytest.mark.parametrize("client", ["codev", "opencode"])
def test_one_scan_per_project_until_a_restart(skill_world, client):
    app = skill_world.launch(client)
    skill_world.skill(".agents/skills/old")
    assert app.discover() == ["old"]
    skill_world.skill(".agents/skills/new")
    shutil.rmtree(skill_world.path(".agents/skills/old"))
    app.new_session()
    assert app.discover() == ["old"]
    assert app.discover().why("new").code == "stale-scan"
    app.restart()
    assert app.discover() == ["new"]


def test_another_project_gets_its_own_scan(skill_world):
    codev = skill_world.launch("codev")
    assert codev.discover() == []
    skill_world.skill("~/.codev/skills/mine")
    codev.new_session(cwd="../other")
    assert codev.discover() == ["mine"]


def test_a_hub_install_refreshes_at_once(skill_world):
    codev = skill_world.launch("codev")
    assert codev.discover() == []
    codev.hub_install("one")
    codev.hub_install("two", "three", scope="home", also_for=["codex", "claude-code"])
    found = codev.discover()
    assert found == ["one", "two", "three"]
    assert found["one"].folder == skill_world.path(".claude/skills/one")
    assert found["two"].folder == skill_world.path("~/.agents/skills/two")
    assert skill_world.discover("claude-code") == ["one", "two", "three"]


@pytest.fixture
def host(skill_world):
    skill_world.file("codev.json", json.dumps({"skills": {"urls": [URL]}}))
    return skill_world.host(URL)


def test_hosted_skills_are_cached_by_version(skill_world, host):
    def body():
        return skill_world.discover("codev")["one"].body

    host.publish("one", version="1", body="First")
    assert body() == "First"
    assert skill_world.path("~/.cache/codev/skills/one/SKILL.md").is_file()
    host.publish("one", version="1", body="Edited")
    assert body() == "First"
    host.files["one/guide.md"] = "Guide"
    host.publish("one", version="2", body="Second")
    del host.files["one/guide.md"]
    assert body() == "First"
    host.files["one/guide.md"] = "Guide"
    assert body() == "Second"


@pytest.mark.parametrize(
    "mishap",
    [
        lambda host: setattr(host, "reachable", False),
        lambda host: host.delist("one"),
        lambda host: host.publish("two", version=2),
        lambda host: host.publish("../escape"),
    ],
    ids=["unreachable", "delisted", "numeric-version", "climbing-name"],
)
def test_a_cached_skill_needs_a_good_index(skill_world, host, mishap):
    host.publish("one")
    assert skill_world.discover("codev") == ["one"]
    mishap(host)
    assert skill_world.discover("codev") == []


def test_the_sandbox_sees_its_mounts_and_its_image(skill_world):
    skill_world.skill(".codev/skills/ours")
    for folder in ("~/.claude/skills/host", "../.codev/skills/above", "../store/target"):
        skill_world.skill(folder)
    skill_world.symlink(".codev/skills/target", "../store/target")
    found = skill_world.launch("codev", sandbox=True).discover()
    assert found == {"ours", "docx", "xlsx", "pptx", "pdf"}
    for hidden in ("host", "above", ".codev/skills/target"):
        assert found.why(hidden).code == "outside-sandbox"


def test_project_paths_replace_the_image_skills(skill_world):
    skill_world.skill("../team/shared")
    skill_world.file("codev.json", '{"skills": {"paths": ["/mnt/team"]}}')
    assert skill_world.launch("codev", sandbox=True, mounts=["../team"]).discover() == ["shared"]


def test_a_reset_clears_the_home_and_keeps_the_mounts(skill_world):
    codev = skill_world.launch("codev", sandbox=True)
    codev.hub_install("in-home", scope="home")
    codev.hub_install("in-project")
    assert "in-home" in codev.discover()
    assert "in-home" not in skill_world.discover("codev")
    codev.reset()
    assert codev.discover() == {"in-project", "docx", "xlsx", "pptx", "pdf"}


def test_pmcp_ranks_by_description_and_serves_the_body(skill_world):
    skill_world.file("node_modules/tool/package.json", '{"name": "tool"}')
    skills = skill_world.path("node_modules/tool/skills")
    skill_world.skill(
        skills / "cache", description="The build serves a stale bundle", body="Clear it"
    )
    skill_world.skill(skills / "stale-bundle", description="zzz")
    for name in "fedcba":
        skill_world.skill(skills / name, description="A bundle")
    pmcp = skill_world.launch("pmcp")
    matches = pmcp.find("Stale bundle!")
    assert [skill.name for skill in matches] == [f"tool/{name}" for name in ("cache", *"abcd")]
    assert "tool/stale-bundle" not in matches
    assert pmcp.find("qqq") == []
    assert pmcp.call("tool/cache") == "Clear it"


def test_pmcp_searches_marketplace_keywords(skill_world):
    skill_world.skill("../market/kit/skills/one", description="zzz")
    catalog = {"plugins": [{"name": "kit", "source": "./kit", "keywords": ["deploy"]}]}
    skill_world.file("../market/.claude-plugin/marketplace.json", json.dumps(catalog))
    skill_world.file("pmcp.toml", '[catalog]\nmarketplaces = ["../market"]\n')
    assert "kit/one" in skill_world.launch("pmcp").find("deploy")
