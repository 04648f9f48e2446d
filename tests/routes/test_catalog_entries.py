"""A catalog's entries are judged as users get them, whether or not they hold a skill."""

import json

import pytest

CATALOG, MANIFEST = ".claude-plugin/marketplace.json", ".claude-plugin/plugin.json"
NPM = {"source": "npm", "package": "widget"}


def write_catalog(repo, *entries, file=CATALOG):
    repo.file(file, {"name": "shop", "owner": {"name": "Us"}, "plugins": list(entries)})


def entry(name, **fields):
    return {"name": name, "source": f"./{name}", **fields}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"source": "./gone"}, "./gone"),
        ({"agents": ["./pilot.md"]}, "./pilot.md"),
        ({"agents": "./agents/"}, ".md file"),
    ],
)
def test_a_broken_entry_fails_though_it_holds_no_skill(repo, cli, fields, words):
    repo.skill("kit/skills/tides")
    repo.file("bare/README.md", "Nothing here.\n")
    write_catalog(repo, entry("kit"), entry("bare"))
    assert cli("check")[0] == 0
    write_catalog(repo, entry("kit"), entry("bare", **fields))
    status, output = cli("check")
    assert status == 1
    assert words in output


def test_a_missing_path_fails_beside_a_skill_that_loads(repo, cli):
    repo.skill("kit/skills/tides")
    write_catalog(repo, entry("kit", skills=["./skills/tides", "./skills/gone"]))
    status, output = cli("check")
    assert status == 1
    assert "./skills/gone" in output


def test_fix_mends_the_top_manifest_that_claude_code_refuses(repo, cli):
    repo.skill("kit/skills/tides")
    repo.file("kit/agents/pilot.md", "Steer.\n")
    repo.file("kit/plugin.json", {"name": "kit", "agents": "./agents/"})
    write_catalog(repo, entry("kit"))
    assert cli("check")[0] == 1
    cli("fix", "--apply")
    assert json.loads(repo.read("kit/plugin.json"))["agents"] == ["./agents/pilot.md"]
    assert cli("check")[0] == 0


def test_a_sound_manifest_of_the_same_name_does_not_excuse_the_entry(repo, cli):
    repo.skill("skills/tides")
    repo.link("kit/skills", "skills")
    for folder in (".", "kit"):
        repo.file(f"{folder}/.codex-plugin/plugin.json", {"name": "kit"})
    write_catalog(repo, entry("kit"), file=".agents/plugins/marketplace.json")
    status, output = cli("check")
    assert status == 1
    assert "kit/skills is a link" in output


def test_a_bare_manifest_is_listed_until_a_client_is_named(repo, cli):
    repo.skill("more/tides")
    repo.file("plugin.json", {"name": "kit", "skills": ["./other"]})
    status, output = cli("check")
    assert status == 0
    assert "plugin.json" in output
    assert cli("check", "--client=copilot")[0] == 1


def test_an_entry_from_elsewhere_is_listed(repo, cli):
    repo.skill("kit/skills/tides")
    write_catalog(repo, entry("kit"), entry("far", source=NPM))
    status, output = cli("check")
    assert status == 0
    assert '"far"' in output


@pytest.mark.parametrize(
    ("files", "manifest", "status"),
    [
        ([".claude-plugin", "skills"], {}, 0),
        ([".claude-plugin"], {}, 1),
        ([".claude-plugin", "skills"], {"agents": "./agents/"}, 1),
    ],
)
def test_an_entry_from_our_npm_package_gets_its_tarball(repo, cli, files, manifest, status):
    repo.skill("skills/tides")
    repo.npm(files=files)
    repo.file(MANIFEST, {"name": "kit", **manifest})
    write_catalog(repo, entry("kit", source=NPM))
    assert cli("check")[0] == status


def test_only_fix_all_adds_the_entry_that_a_catalog_lacks(repo, cli):
    for name in ("kit", "more"):
        repo.skill(f"{name}/skills/{name}-tides")
        repo.file(f"{name}/{MANIFEST}", {"name": name})
    write_catalog(repo, entry("kit"))
    cli("fix", "--apply")
    assert cli("check")[0] == 1
    cli("fix", "--apply", "--all")
    assert json.loads(repo.read(CATALOG))["plugins"] == [entry("kit"), entry("more")]
    assert cli("check")[0] == 0


def test_an_entry_that_codex_is_not_to_offer_is_no_fault(repo, cli):
    repo.skill("kit/skills/tides")
    for name in ("kit", "old"):
        repo.file(f"{name}/.codex-plugin/plugin.json", {"name": name})
    retired = entry("old", policy={"installation": "NOT_AVAILABLE"})
    write_catalog(repo, entry("kit"), retired, file=".agents/plugins/marketplace.json")
    assert cli("check")[0] == 0
