"""The agents that are known from manuals or source, and install commands that name new agents."""

import json
from pathlib import Path

import pytest

from pytest_skills.clients.registry import AGENTS

# A project folder and a personal one, and what becomes of the project's skill in a clash.
MANUALS = {
    "vscode": (".github/skills", "~/.claude/skills", "found"),
    "windsurf": (".windsurf/skills", "~/.codeium/windsurf/skills", "ambiguous"),
    "amp": (".agents/skills", "~/.config/agents/skills", "shadowed"),
    "kiro": (".kiro/skills", "~/.kiro/skills", "found"),
    "junie": (".junie/skills", "~/.junie/skills", "found"),
    "antigravity": (".agent/skills", "~/.gemini/config/skills", "ambiguous"),
    "goose": (".goose/skills", "~/.config/goose/skills", "found"),
}
READ_IN_SOURCE = ("vscode", "goose")
NO_DESCRIPTION = "---\nname: one\n---\n# One\n\nDoes it\nwell.\n\nMore.\n"
NO_NAME = "---\ndescription: Does it\n---\nDo it.\n"


@pytest.mark.parametrize("client", MANUALS)
def test_folders_and_clashes(skill_world, client):
    project, personal, clash = MANUALS[client]
    for folder in (f"{project}/a", f"{personal}/b", f"{project}/c", f"{personal}/c", "skills/d"):
        skill_world.skill(folder)
    found = skill_world.discover(client)
    assert found == ["a", "b", "c"]
    assert found.why(f"{project}/c").code == clash
    known = "read in source at commit" if client in READ_IN_SOURCE else "documented in the manual"
    for name in "ad":
        assert found.why(name).evidence.startswith(known)
        assert found.why(name).evidence.endswith("which was not run")


def test_only_vscode_and_antigravity_do_without_a_name(skill_world):
    for folder in (".agents", ".kiro"):
        skill_world.file(f"{folder}/skills/one/SKILL.md", NO_NAME)
    loading = [client for client in MANUALS if "one" in skill_world.discover(client)]
    assert loading == ["vscode", "antigravity"]


def test_amp_walks_up_and_five_folders_down(skill_world):
    skill_world.skill(".claude/skills/a/b/c/d/five")
    skill_world.skill("app/.agents/skills/a/b/c/d/e/six")
    found = skill_world.discover("amp", cwd="app")
    assert (found.names, found.why("six").code) == (["five"], "too-deep")
    skill_world.file(".amp/settings.json", '{"amp.skills.disableClaudeCodeSkills": true}')
    assert skill_world.discover("amp").why("five").evidence.startswith("uncertain")


def test_vscode_reads_the_open_folder_unless_its_settings_say_more(skill_world):
    skill_world.skill(".github/skills/above")
    skill_world.skill("app/tools/added")
    assert skill_world.discover("vscode", cwd="app") == []
    settings = {
        "chat.useCustomizationsInParentRepositories": True,
        "chat.agentSkillsLocations": {"tools": True},
    }
    skill_world.file("app/.vscode/settings.json", json.dumps(settings))
    assert skill_world.discover("vscode", cwd="app") == ["above", "added"]


def test_vscode_names_and_switches(skill_world):
    skill_world.skill(".github/skills/Big")
    skill_world.skill(".github/skills/folder", name="other")
    skill_world.skill(".github/skills/manual", **{"disable-model-invocation": True})
    skill_world.skill(".github/skills/quiet", **{"user-invocable": False})
    found = skill_world.discover("vscode")
    assert found.listed == ["Big", "folder", "manual"]
    assert found.offered == ["Big", "folder", "quiet"]


def test_vscode_settings_switch_a_folder_or_all_skills_off(skill_world):
    skill_world.skill(".github/skills/one")
    skill_world.skill(".claude/skills/two")
    settings = {"chat.agentSkillsLocations": {".claude/skills": False}}
    skill_world.file(".vscode/settings.json", json.dumps(settings))
    assert skill_world.discover("vscode") == ["one"]
    skill_world.file(".vscode/settings.json", '{"chat.useAgentSkills": false}')
    found = skill_world.discover("vscode")
    assert (found.names, found.why("one").code) == ([], "disabled")


@pytest.mark.parametrize("text", [NO_DESCRIPTION, "Do it.\n"])
def test_vscode_keeps_a_skill_without_a_description_from_its_model(repo, cli, text):
    repo.file(".github/skills/one/SKILL.md", text)
    status, output = cli("check", "--client=vscode")[:2]
    assert (status, "is never shown to vscode's model" in output) == (1, True)


@pytest.mark.parametrize(
    ("lines", "vscode", "goose"),
    [
        ("---\nname: one\ndescription: Use when: x\n---", "found", "bad-frontmatter"),
        ("---\nname: one\nname: two\ndescription: D\n---", "found", "bad-frontmatter"),
        ("---\nname: one\ndescription: D\nx: 1\nx: 2\n---", "found", "found"),
        ("---\nname: a/b\ndescription: D\n---", "found", "bad-frontmatter"),
        ("---\nname: one\ndescription: D\nmetadata: x\n---", "found", "bad-frontmatter"),
        ("---\nname: one\ndescription: D", "found", "bad-frontmatter"),
        ("---\r\nname: one\r\ndescription: D\r\n---\r", "found", "found"),
        ("\n---\nname: one\ndescription: D\n---", "description-misread", "found"),
        ("---\nname: one\ndescription: Up --- down\n---", "found", "description-misread"),
        ('---\nname: one\ndescription: "Up --- down"\n---', "found", "bad-frontmatter"),
    ],
)
def test_frontmatter_as_the_source_reads_it(skill_world, lines, vscode, goose):
    folder = ".agents/skills/one"
    skill_world.file(f"{folder}/SKILL.md", f"{lines}\nDo it.\n".encode())
    codes = [skill_world.discover(client).why(folder).code for client in READ_IN_SOURCE]
    assert codes == [vscode, goose]


def test_goose_searches_all_but_version_control_folders(skill_world):
    for folder in ("a/b/c/d/e/f/deep", ".hidden", "outer", "outer/inner", ".hg/old"):
        skill_world.skill(f".agents/skills/{folder}", name=folder.split("/")[-1].lstrip("."))
    skill_world.file(".goose/skills/one/SKILL.md", NO_DESCRIPTION)
    found = skill_world.discover("goose")
    assert found == ["deep", "hidden", "inner", "one", "outer"]
    assert found.why("old").code == "skipped-folder"


def test_goose_has_a_winner_between_folders_and_none_within_one(skill_world):
    for folder in ("~/.claude/skills/a", "~/.config/agents/skills/a"):
        skill_world.skill(folder)
    for group in ("x", "y"):
        skill_world.skill(f".agents/skills/{group}/b", description=f"Does {group}")
    found = skill_world.discover("goose")
    assert found.why("~/.config/agents/skills/a").code == "shadowed"
    assert found.why(".agents/skills/x/b").code == "ambiguous"


def test_junie_takes_a_missing_description_from_the_body(skill_world):
    skill_world.file(".junie/skills/one/SKILL.md", NO_DESCRIPTION)
    skill_world.file(".junie/skills/two/SKILL.md", "---\nname: two\n---\n# Two\n")
    found = skill_world.discover("junie")
    assert found["one"].description == "Does it well."
    assert found.why("two").code == "missing-description"


def test_windsurf_reads_its_old_system_folder_only_without_the_new_one(skill_world):
    skill_world.skill("/etc/windsurf/skills/old")
    assert skill_world.discover("windsurf") == ["old"]
    skill_world.skill("/etc/devin/skills/new")
    assert skill_world.discover("windsurf") == ["new"]


@pytest.mark.parametrize("below", ["", "/skills", "/skills/one", "/skills/one/SKILL.md"])
def test_a_skill_that_reaches_kiro_by_a_link_is_in_doubt(skill_world, below):
    skill_world.skill(".agents/skills/one")
    skill_world.symlink(f".kiro{below}", f".agents{below}")
    verdict = skill_world.discover("kiro").why("one")
    assert verdict.code == "found"
    doubt = "uncertain, since .kiro/skills leads to the skill one only by a link"
    assert verdict.evidence.startswith(doubt)


def test_a_link_to_a_skill_in_kiros_own_folder_raises_no_doubt(skill_world):
    skill_world.skill(".kiro/skills/one")
    skill_world.symlink(".kiro/skills/alias", ".kiro/skills/one")
    assert skill_world.discover("kiro").why("one").evidence.startswith("documented")


def test_a_check_tells_of_the_doubt_and_passes(repo, cli):
    repo.skill(".agents/skills/one")
    repo.link(".kiro/skills/one", ".agents/skills/one")
    status, output = cli("check", "--client=kiro")[:2]
    assert status == 0
    assert "uncertain (.kiro/skills); put a copy in the place of each link" in output


def test_the_fix_for_kiro_is_a_copy(repo, cli):
    repo.skill(".agents/skills/one")
    assert cli("fix", "--apply", "--client=kiro,codex,claude-code")[0] == 0
    assert Path(".claude/skills").is_symlink()
    copy = Path(".kiro/skills/one/SKILL.md")
    assert copy.resolve(strict=True) == Path.cwd().resolve() / copy
    status, output = cli("check", "--client=kiro")[:2]
    assert (status, "only by a link" in output) == (0, False)


def test_only_a_folder_that_is_named_after_one_puts_it_in_use(repo):
    repo.skill(".agents/skills/one")
    repo.skill(".github/skills/two")
    repo.file(".vscode/settings.json", "{}")
    assert not [client for client in MANUALS if client in repo.check().output]
    repo.file(".kiro/skills/three/SKILL.md", NO_NAME)
    assert repo.check().codes("fail") == {("three", "missing-name")}


def check_command(repo, command):
    repo.skill("skills/one")
    repo.file("package.json", '{"private": true, "repository": "acme/kit"}')
    repo.file("README.md", f"```sh\n{command}\n```\n")
    return repo.check()


@pytest.mark.parametrize(
    "command", ["npx skills add acme/kit -a", "gh skill install acme/kit one --agent"]
)
def test_an_install_for_any_agent_arrives(repo, command):
    spellings = {"kiro": "kiro-cli", "qwen": "qwen-code"}
    later = [agent for agent in AGENTS[AGENTS.index("copilot") + 1 : -1] if agent != "vscode"]
    agents = [agent for agent in later if agent != "windsurf" or "npx" in command]
    for scope in ("", " -g" if "npx" in command else " --scope user"):
        # It serves Antigravity from ~/.agents/skills, which that does not read.
        served = [agent for agent in agents if (agent, scope) != ("antigravity", " -g")]
        lines = (f"{command} {spellings.get(agent, agent)}{scope}" for agent in served)
        outcome = check_command(repo, "\n".join(lines))
        assert outcome.findings() == []
        assert "do not simulate" not in outcome.output


def test_our_name_for_an_agent_is_not_the_installers(repo):
    outcome = check_command(repo, "npx skills add acme/kit -a kiro")
    assert outcome.status == 1
    assert 'write "kiro-cli" in its place' in outcome.output
