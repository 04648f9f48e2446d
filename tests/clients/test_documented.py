"""The agents that are known from their manuals alone, and install commands that name new agents."""

import json

import pytest

from pytest_skills.clients.registry import AGENTS

# A project folder and a personal one, and what becomes of the project's skill in a clash.
MANUALS = {
    "vscode": (".github/skills", "~/.claude/skills", "ambiguous"),
    "windsurf": (".windsurf/skills", "~/.codeium/windsurf/skills", "ambiguous"),
    "amp": (".agents/skills", "~/.config/agents/skills", "shadowed"),
    "kiro": (".kiro/skills", "~/.kiro/skills", "found"),
    "junie": (".junie/skills", "~/.junie/skills", "found"),
    "antigravity": (".agent/skills", "~/.gemini/config/skills", "ambiguous"),
    "goose": (".goose/skills", "~/.config/goose/skills", "found"),
}
NO_NAME = "---\ndescription: Does it\n---\nDo it.\n"


@pytest.mark.parametrize("client", MANUALS)
def test_folders_and_clashes(skill_world, client):
    project, personal, clash = MANUALS[client]
    for folder in (f"{project}/a", f"{personal}/b", f"{project}/c", f"{personal}/c", "skills/d"):
        skill_world.skill(folder)
    found = skill_world.discover(client)
    assert found == ["a", "b", "c"]
    assert found.why(f"{project}/c").code == clash
    assert all(found.why(name).evidence.startswith("documented in the manual") for name in "ad")


def test_only_antigravity_does_without_a_name(skill_world):
    for folder in (".agents", ".kiro"):
        skill_world.file(f"{folder}/skills/one/SKILL.md", NO_NAME)
    assert [client for client in MANUALS if "one" in skill_world.discover(client)] == [
        "antigravity"
    ]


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
    assert (found.listed, found.offered) == (["manual"], ["quiet"])
    assert found.why("other").fix == 'rename the folder "other"'
    assert found.why("Big").code == "bad-frontmatter"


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
