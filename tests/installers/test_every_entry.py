"""Each entry of a catalog is found and installed as users get it, with or without a skill."""

import json

import pytest

from pytest_skills.base.edits import AppendItem, SetKey
from pytest_skills.clients.registry import built_in
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.plugins import PluginSources
from pytest_skills.installers.registry import installer_for

# Each client's catalog, and its manifest below a plugin's folder.
FILES = {
    "claude-code": (".claude-plugin/marketplace.json", ".claude-plugin/plugin.json"),
    "codex": (".agents/plugins/marketplace.json", ".codex-plugin/plugin.json"),
    "copilot": (".github/plugin/marketplace.json", ".plugin/plugin.json"),
}
every_client = pytest.mark.parametrize("client", FILES)


@pytest.fixture
def shop(repo, collection):
    """Write a catalog whose entry "kit" has these fields; return its plugins and its install."""

    def make(client, **entry):
        system, catalog = built_in(client).plugins, FILES[client][0]
        entries = [{"name": "kit", "source": "./kit", **entry}]
        if not (repo.path / catalog).exists():
            repo.file(catalog, {"name": "shop", "owner": {"name": "Us"}, "plugins": entries})
        source = collection(installer_for(system.route))
        files = [path.resolve().as_posix() for path in repo.path.rglob("*.json")]
        sources = PluginSources(Disk(source.top), files, [], str)
        return system.find(sources), source.install()

    return make


@every_client
def test_an_entry_without_a_folder_is_found_and_refused(shop, client):
    (plugin,), install = shop(client)
    assert (plugin.name, plugin.catalog_name) == ("kit", "shop")
    assert install.refusals["kit"].at.key == ("plugins", 0, "source")


@every_client
def test_a_catalog_that_cannot_be_read_is_found_and_refused(repo, shop, client):
    repo.file(FILES[client][0], "{")
    (plugin,), install = shop(client)
    assert install.refusals[None].at.file == plugin.manifest


@every_client
def test_another_manifest_of_a_listed_name_is_no_plugin(repo, shop, client):
    for folder in ("kit", "."):
        repo.file(f"{folder}/{FILES[client][1]}", {"name": "kit"})
    (plugin,), _ = shop(client)
    assert plugin.folder.endswith("/kit")


@every_client
def test_the_edit_for_an_unlisted_plugin_makes_it_install(repo, shop, client):
    catalog, manifest = FILES[client]
    for name in ("kit", "more"):
        repo.file(f"{name}/{manifest}", {"name": name})
    skill = repo.skill("more/skills/tides").resolve().as_posix()
    (edit,) = shop(client)[0][1].unlisted.edits
    assert edit in {AppendItem(edit.file, ("plugins",), edit.item)}
    content = json.loads(repo.read(catalog))
    repo.file(catalog, {**content, "plugins": [*content["plugins"], edit.item]})
    plugins, install = shop(client)
    assert [plugin.unlisted for plugin in plugins] == [None, None]
    assert install.copies(skill)


@every_client
def test_only_claude_code_reports_a_listed_path_that_is_missing(repo, shop, client):
    repo.file(f"kit/{FILES[client][1]}", {"name": "kit", "skills": ["./gone"]})
    install = shop(client)[1]
    assert not install.refusals
    keys = [problem.at.key for problem in install.errors.get("kit", [])]
    assert keys == ([("skills", 0)] if client == "claude-code" else [])


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ({"agents": ["./gone.md"]}, "does not exist"),
        ({"commands": {"go": {"source": "./gone.md"}}}, "does not exist"),
        ({"skills": ["./../out"]}, "leads out"),
        ({"skills": ["./notes.md"]}, "is a file"),
        ({"workflows": "./gone", "mcpServers": "./gone.json"}, None),
    ],
)
def test_the_paths_of_a_claude_entry(repo, shop, entry, words):
    repo.file("kit/notes.md", "Notes.\n")
    errors = shop("claude-code", **entry)[1].errors.get("kit", [])
    assert [words in problem.cause for problem in errors] == ([True] if words else [])


def test_claude_code_checks_a_top_manifest_only_for_want_of_its_own(repo, shop):
    top = repo.file("kit/plugin.json", {"name": "kit", "agents": "./agents/"}).resolve().as_posix()
    repo.file("kit/agents/pilot.md", "Steer.\n")
    refusal = shop("claude-code")[1].refusals["kit"]
    assert refusal.at == (top, 3, ("agents",))
    assert refusal.edits == (SetKey(top, ("agents",), ("./agents/pilot.md",)),)
    repo.file("kit/.claude-plugin/plugin.json", {"name": "kit"})
    assert not shop("claude-code")[1].refusals


def test_claude_code_ignores_the_paths_of_a_top_manifest(repo, shop):
    repo.file("kit/plugin.json", {"name": "other", "skills": ["./gone"]})
    install = shop("claude-code")[1]
    assert (install.refusals, install.errors) == ({}, {})
