"""Cursor's plugins, and the Agent Plugins manifest as a sign."""

import json

import pytest

from pytest_skills import check

MANIFEST = ".cursor-plugin/plugin.json"
CATALOG = ".cursor-plugin/marketplace.json"
PORTABLE = {"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "name": "kit"}


def levels(repo):
    return sorted((found.level, found.code) for found in check(repo.path).findings)


def routes(repo, **options):
    return {outcome.route for outcome in check(repo.path, **options).outcomes}


def catalog(repo, **entry):
    repo.file(CATALOG, {"name": "shop", "plugins": [{"name": "kit", "source": "./kit", **entry}]})
    repo.file(f"kit/{MANIFEST}", {"name": "kit"})


@pytest.mark.parametrize("skills", ["./extra", ["extra"], ["./extra/one/"], ["extra/one/SKILL.md"]])
def test_a_listed_skill_arrives(repo, skills):
    repo.file(MANIFEST, {"name": "kit", "skills": skills})
    repo.skill("extra/one")
    assert (levels(repo), routes(repo)) == ([], {"cursor-plugin"})


@pytest.mark.parametrize(
    ("fields", "folder", "code"),
    [
        ({}, "skills/group/one", "outside-search-path"),
        ({"skills": "./skills/one"}, "skills/one", "outside-search-path"),
        ({"skills": "./extra"}, "skills/one", "outside-search-path"),
        ({"skills": "./extra", "author": "Acme"}, "extra/one", "bad-config"),
        ({"skills": "./extra", "repository": {"url": "https://a.test"}}, "extra/one", "bad-config"),
    ],
)
def test_a_lost_skill_fails_and_is_mended(repo, cli, fields, folder, code):
    repo.file(MANIFEST, {"name": "kit", **fields})
    repo.skill(folder)
    assert levels(repo) == [("fail", code)]
    cli("fix", "--apply", "--all")
    assert levels(repo) == []


def test_the_wrong_field_is_located(repo):
    repo.file(MANIFEST, json.dumps({"name": "kit", "skills": "./extra", "author": "A"}, indent=1))
    repo.skill("extra/one")
    (finding,) = check(repo.path).findings
    assert (finding.file, finding.line) == (MANIFEST, 4)


def test_an_ignored_manifest_leaves_the_usual_folder(repo):
    repo.file(MANIFEST, {"name": "kit", "author": "Acme"})
    repo.skill("skills/one")
    assert levels(repo) == []


@pytest.mark.parametrize(("fields", "count"), [({}, 1), ({"description": "Tools."}, 0)])
def test_a_bare_manifest_yields_to_claudes(repo, fields, count):
    repo.file(MANIFEST, {"name": "kit", **fields})
    repo.file(".claude-plugin/plugin.json", {"name": "kit", "skills": []})
    repo.skill("skills/one")
    assert levels(repo) == [("fail", "outside-search-path")] * count


def test_a_path_out_of_the_plugin_fails(repo):
    repo.file(f"kit/{MANIFEST}", {"name": "kit", "skills": "../skills"})
    repo.skill("skills/one")
    assert levels(repo) == [("fail", "bad-config")]


@pytest.mark.parametrize("link", ["skills", "skills/one", "skills/one/SKILL.md"])
def test_a_link_out_of_the_plugin_is_uncertain(repo, link):
    catalog(repo)
    repo.skill("skills/one")
    repo.link(f"kit/{link}", link)
    (finding,) = check(repo.path).findings
    assert (finding.level, finding.code) == ("warn", "link-not-followed")
    assert "uncertain" in finding.evidence


def test_a_linked_file_out_of_the_plugin_only_warns(repo):
    catalog(repo)
    repo.file("kit/skills/one/SKILL.md", "---\nname: one\ndescription: Does it\n---\n[A](a.md)\n")
    repo.file("a.md", "Notes.")
    repo.link("kit/skills/one/a.md", "a.md")
    assert [level for level, _ in levels(repo)] == ["warn"]


@pytest.mark.parametrize(
    ("entry", "folder"), [({"source": "./gone"}, "skills"), ({"skills": ["./extra"]}, "extra")]
)
def test_what_only_the_marketplace_decides_warns(repo, entry, folder):
    catalog(repo, **entry)
    repo.skill(f"kit/{folder}/one")
    assert {level for level, _ in levels(repo)} == {"warn"}


@pytest.mark.parametrize(
    ("fields", "body", "failures"),
    [
        ({}, "Do it.", []),
        ({"skills": "./skills/one"}, "Do it.", [("fail", "outside-search-path")]),
        ({}, "Read [the notes](../../../notes.md).", [("fail", "file-not-installed")]),
    ],
)
def test_a_plugin_that_the_catalog_lacks_has_its_other_faults_told(repo, fields, body, failures):
    catalog(repo)
    repo.file(f"other/{MANIFEST}", {"name": "other", **fields})
    repo.file("notes.md", "Notes.")
    repo.skill("other/skills/one", body=body)
    assert levels(repo) == [*failures, ("warn", "outside-search-path")]


def test_a_broken_catalog_warns(repo):
    catalog(repo)
    repo.file(CATALOG, "{")
    repo.skill("kit/skills/one")
    assert levels(repo) == [("warn", "bad-config")]


def test_an_agent_plugin_is_a_sign_for_the_readers_in_use(repo):
    repo.file("plugin.json", PORTABLE)
    repo.skill("skills/one")
    assert routes(repo) == {"codex-plugin", "copilot-plugin"}
    assert routes(repo, clients=["cursor"]) == {"cursor-plugin"}
    repo.file(".cursor/rules/a.mdc", "Be brief.")
    assert routes(repo) == {"codex-plugin", "copilot-plugin", "cursor-plugin"}
    assert check(repo.path).not_checked == []


@pytest.mark.parametrize(
    ("clients", "said"), [(["codex", "qwen"], "for qwen"), (["claude-code"], "no client in use")]
)
def test_an_agent_plugin_that_is_not_followed_is_listed(repo, clients, said):
    repo.file("plugin.json", PORTABLE)
    repo.skill("skills/one")
    (listed,) = check(repo.path, clients=clients).not_checked
    assert listed.path == "plugin.json"
    assert said in listed.reason
