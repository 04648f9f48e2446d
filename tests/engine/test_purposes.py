"""Collections, plugins, and skills that are for nobody."""

import pytest

CATALOG = ".claude-plugin/marketplace.json"


def test_samples_and_dependencies_are_counted_and_never_failed(repo):
    others = [
        "tests/fixtures/a",
        "examples/.claude/skills/b",
        "template",
        "node_modules/x/skills/c",
    ]
    others.append("env/lib/python3.11/site-packages/x/.agents/skills/d")
    for folder in others:
        repo.skill(folder, "broken")
    repo.file("env/pyvenv.cfg")
    outcome = repo.check()
    assert outcome.status == 1
    assert "no skill was checked" in outcome.output
    assert "3 skills in a tests, fixtures, examples or template folder" in outcome.output
    repo.skill("skills/examples")
    outcome = repo.check()
    assert outcome.status == 0
    assert outcome.purposes == {
        "skills/examples": ["collection"],
        **{folder: ["other"] for folder in others},
    }


def test_a_collection_skill_fails_only_if_no_agent_loads_it_with_its_description(repo):
    repo.skill("skills/.curated/fine")
    repo.skill("colon", "name: colon\ndescription: Use when: x\n")
    repo.skill("mute", "name: mute\n")
    repo.file("bare/SKILL.md", "# Title\n")
    assert repo.check().codes("fail") == {
        ("mute", "missing-description"),
        ("bare", "bad-frontmatter"),
    }
    assert ("colon", "bad-frontmatter") in repo.check("--skills-client=copilot").codes("fail")


def test_a_repository_that_is_one_skill(repo):
    repo.file("SKILL.md", "---\nname: solo\ndescription: Does it\n---\n")
    outcome = repo.check("-v")
    assert outcome.purposes == {".": ["collection"]}
    assert "SKILL.md::solo PASSED" in outcome.output


@pytest.mark.parametrize(
    ("manifest", "client"),
    [
        (".claude-plugin/plugin.json", "claude-code"),
        (".codex-plugin/plugin.json", "codex"),
        (".github/plugin/plugin.json", "copilot"),
        ("gemini-extension.json", "gemini"),
    ],
)
def test_a_plugin_is_judged_as_installed_by_its_own_client(repo, manifest, client):
    repo.file(f"kit/{manifest}", {"name": "kit", "version": "1.0.0"})
    repo.skill("kit/skills/fine")
    repo.file(
        "kit/skills/banner/SKILL.md", "<!-- -->\n---\nname: banner\ndescription: Does it\n---\n"
    )
    outcome = repo.check()
    assert outcome.purposes["kit/skills/fine"] == ["plugin"]
    assert [(each["skill"], each["client"]) for each in outcome.findings()] == [("banner", client)]


def test_a_manifest_that_misses_a_skill(repo):
    manifest = {"name": "kit", "skills": ["./skills/main/listed"]}
    repo.file(".claude-plugin/plugin.json", manifest)
    for folder in ("main/listed", "main/missed", "deprecated/old"):
        repo.skill(f"skills/{folder}")
    outcome = repo.check()
    assert outcome.codes("fail") == {("missed", "too-deep"), ("old", "too-deep")}
    assert "too-deep:skills/deprecated\n" in outcome.output
    assert '"./skills/main/missed" to "skills" in .claude-plugin/plugin.json' in outcome.output
    manifest["skills"].append("./skills/main/missed")
    repo.file(".claude-plugin/plugin.json", manifest)
    assert repo.check("-o", "skills_ignore=too-deep:skills/deprecated").status == 0


def test_a_rejected_manifest_loses_every_skill(repo):
    repo.file(".claude-plugin/plugin.json", '{"name": "kit",}')
    repo.skill("skills/one")
    assert repo.check().codes("fail") == {("one", "bad-config")}


def test_a_marketplace_that_misses_a_skill_or_a_plugin(repo):
    entries = [
        {"name": n, "source": "./", "strict": False, "skills": [f"./skills/{n}"]} for n in "ab"
    ]
    repo.file(CATALOG, {"name": "shop", "owner": {"name": "us"}, "plugins": entries})
    for folder in ("skills/a", "skills/b", "skills/missed", "plugins/new/skills/unlisted"):
        repo.skill(folder)
    repo.file("plugins/new/.claude-plugin/plugin.json", {"name": "new"})
    outcome = repo.check()
    assert outcome.codes("fail") == {
        (name, "outside-search-path") for name in ("missed", "unlisted")
    }


@pytest.mark.parametrize(
    ("catalog", "cause"),
    [
        ('{"plugins": [],}', "marketplace.json:1 is not valid JSON"),
        (
            {
                "name": "shop",
                "owner": {"name": "us"},
                "plugins": [{"name": "kit", "source": "./plugin/kit"}],
            },
            'set it to "./plugins/kit"',
        ),
    ],
)
def test_a_catalog_that_cannot_install_its_plugin(repo, catalog, cause):
    repo.file(CATALOG, catalog)
    repo.skill("plugins/kit/skills/one")
    outcome = repo.check()
    assert outcome.codes() == {("one", "bad-config")}
    assert cause in outcome.output
