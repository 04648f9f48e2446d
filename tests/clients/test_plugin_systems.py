"""Each client finds its plugins in a repository, installs them, and mends their lists of skills."""

import json
from pathlib import Path

import pytest

from pytest_skills.base.edits import AppendItem, SetKey
from pytest_skills.base.paths import parent
from pytest_skills.clients.registry import built_in
from pytest_skills.discovery.checkout import Commit
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.install import Install, InstallRequest
from pytest_skills.discovery.inventory import take_inventory
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.plugins import PluginSources
from pytest_skills.discovery.scan import Scan
from pytest_skills.installers.registry import installer_for

CLAUDE, CATALOG = ".claude-plugin/plugin.json", ".claude-plugin/marketplace.json"
CODEX, COPILOT = ".codex-plugin/plugin.json", ".plugin/plugin.json"


def sources_of(client, place):
    disk = Disk(place.root)
    inventory = take_inventory(disk, place.project, client.plugins.file_names)
    return PluginSources(
        disk, inventory.noted, list(map(parent, inventory.skill_files)), place.show
    )


def install(client, place):
    sources = sources_of(client, place)
    (plugin,) = client.plugins.find(sources)
    request = InstallRequest(is_direct=plugin.marketplace is None)
    commit = Commit(sources.disk, place.project, place.show)
    empty = Place("/empty", "/empty/home", "/empty/project", "/empty/project")
    done = Install.run(installer_for(client.plugins.route), request, commit, empty)
    return plugin, sources, Scan.run(client, empty, done.disk), done


def names(scan):
    return {skill.name.removeprefix("kit:") for skill in scan.loaded}


def explain(client, place, skill):
    plugin, sources, scan, done = install(client, place)
    (copy,) = done.copies(f"{place.path(skill)}/SKILL.md")
    problem = scan.problem(copy)
    return client.plugins.explain_unlisted(plugin, place.path(skill), problem, sources)


def apply(edit):
    content = holder = json.loads(Path(edit.file).read_text())
    for step in edit.key[:-1]:
        holder = holder[step]
    if isinstance(edit, SetKey):
        holder[edit.key[-1]] = edit.value
    else:
        holder.setdefault(edit.key[-1], []).append(edit.item)
    Path(edit.file).write_text(json.dumps(content))


def catalog(**entry):
    return {"owner": {"name": "us"}, "plugins": [{"name": "kit", "source": "./", **entry}]}


@pytest.mark.parametrize(
    ("name", "file", "fields"),
    [
        ("claude-code", CLAUDE, {}),
        ("claude-code", CLAUDE, {"skills": "./skills"}),
        ("claude-code", CATALOG, catalog()),
        ("claude-code", CATALOG, catalog(skills=["./skills/kept"])),
        ("codex", CODEX, {}),
        ("codex", CODEX, {"skills": "./skills"}),
        ("codex", CODEX, {"skills": ["ignored"]}),
        ("copilot", COPILOT, {}),
        ("copilot", COPILOT, {"skills": "skills"}),
        ("copilot", COPILOT, {"skills": {"paths": []}}),
    ],
)
def test_the_edits_add_the_skills_and_lose_none(skill_world, place, name, file, fields):
    client, unlisted = built_in(name), ["more/a", "more/b"]
    for skill in ["skills/kept", *unlisted]:
        skill_world.skill(skill)
    skill_world.file(file, json.dumps({"name": "kit", **fields}))
    assert names(install(client, place)[2]) == {"kept"}
    for edit in dict.fromkeys(e for skill in unlisted for e in explain(client, place, skill).edits):
        apply(edit)
    assert names(install(client, place)[2]) == {"kept", "a", "b"}


def test_grouped_skills_share_one_cause_at_the_manifest(skill_world, place):
    skill_world.file(CLAUDE, '{\n"name": "kit",\n"skills": []\n}')
    for skill in ("skills/read/a", "skills/write/b"):
        skill_world.skill(skill)
    client = built_in("claude-code")
    a, b = explain(client, place, "skills/read/a"), explain(client, place, "skills/write/b")
    assert a.cause == b.cause
    assert a.at == b.at == (place.path(CLAUDE), 3, ("skills",))
    assert a.fix == f'add "./skills/read/a" to "skills" in {CLAUDE}'
    assert a.edits == (AppendItem(place.path(CLAUDE), ("skills",), "./skills/read/a"),)


def test_an_extension_cannot_list_skills(skill_world, place):
    skill_world.file("gemini-extension.json", '{"name": "kit", "version": "1"}')
    for skill in ("skills/kept", "more/a"):
        skill_world.skill(skill)
    assert names(install(built_in("gemini"), place)[2]) == {"kept"}
    problem = explain(built_in("gemini"), place, "more/a")
    assert (problem.fix, problem.edits) == ("move its folder into skills", ())


def test_a_catalog_that_misses_its_plugins(skill_world, place):
    skill_world.file(CATALOG, '{"plugins": [\n{"name": "kit", "source": "./kit"}]}')
    skill_world.skill("plugins/kit/skills/a")
    skill_world.file(f"plugins/other/{CLAUDE}", '{"name": "other"}')
    client = built_in("claude-code")
    kit, other = client.plugins.find(sources_of(client, place))
    key = ("plugins", 0, "source")
    assert kit.refusal.at == (place.path(CATALOG), 2, key)
    assert kit.refusal.edits == (SetKey(place.path(CATALOG), key, "./plugins/kit"),)
    assert other.unlisted.cause == f"{CATALOG} has no entry for plugins/other"
