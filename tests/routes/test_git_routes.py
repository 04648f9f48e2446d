"""Which routes from git apply, what they owe, and whether a skill arrives whole."""

import json

import pytest

from pytest_skills import SkillsError, check

ADD = "npx skills add acme/kit"
INTERNAL = "name: one\ndescription: Does it\nmetadata:\n  internal: true\n"
CATALOG = {"name": "shop", "owner": {"name": "us"}, "plugins": [{"name": "kit", "source": "./kit"}]}


@pytest.fixture
def kit(repo):
    repo.git("init", "-q")
    repo.git("remote", "add", "origin", "https://github.com/acme/kit.git")
    return repo


def readme(repo, *commands):
    repo.file("README.md", "```sh\n{}\n```\n".format("\n".join(commands)))


def levels(repo, **options):
    return sorted(
        (each.skill, each.level, each.code) for each in check(repo.path, **options).findings
    )


def routes(repo, **options):
    return {(each.skill, each.route, each.client) for each in check(repo.path, **options).outcomes}


def test_a_command_owes_all_but_contributors_samples_and_internal_skills(kit):
    readme(kit, f"{ADD} -a codex")
    kit.skill("skills/fine")
    kit.skill("deep/er/lost")
    kit.skill("deep/er/one", INTERNAL)
    kit.skill(".gemini/skills/ours")
    kit.skill("examples/a/b/sample")
    assert levels(kit) == [("lost", "fail", "outside-search-path")]
    assert {each for each in routes(kit) if each[1] == "skills-add"} == {
        ("fine", "skills-add", "codex"),
        ("lost", "skills-add", "codex"),
    }


@pytest.mark.parametrize("command", [f"{ADD} --skill fine", f"{ADD}/skills"])
def test_a_command_that_names_skills_or_a_path_owes_only_those(kit, command):
    readme(kit, command)
    kit.skill("skills/fine")
    kit.skill("deep/er/other")
    assert levels(kit) == [("other", "warn", "outside-search-path")]


def test_each_of_several_commands_is_judged(kit):
    readme(kit, f"{ADD} -a claude-code", f"{ADD} -a codex")
    kit.file("skills/one/SKILL.md", "\ufeff---\nname: one\ndescription: Does it\n---\n")
    report = check(kit.path)
    assert {each.client: each.code for each in report.outcomes} == {
        "claude-code": "found",
        "codex": "bad-frontmatter",
    }
    assert len(report.skills[0].clients) == 7


def test_an_identical_copy_that_is_installed_will_do(kit):
    readme(kit, ADD)
    kit.skill("skills/one")
    kit.skill("plugins/a/skills/one")
    assert levels(kit) == []


def test_an_ignored_skill_or_file_is_in_no_commit(kit):
    readme(kit, ADD)
    kit.file(".gitignore", "/skills/two\nscripts/\n")
    kit.skill("skills/one", body="Run `bash scripts/a.sh`.")
    kit.file("skills/one/scripts/a.sh")
    kit.skill("skills/two")
    assert levels(kit) == [("one", "fail", "file-not-installed"), ("two", "fail", "git-ignored")]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("[a](../../shared/a.md)", ["fail"]),
        ("Read `../../shared/a.md`.", ["fail"]),
        ("Read shared/a.md.", ["warn"]),
        ("See [more](more.md).", ["fail"]),
        ("[b](../two/SKILL.md), `Makefile`, package.json, `.github/ci.yml`, src/absent.py", []),
        ("Run skills/one/more.md, or see https://example.com/shared/a.md", ["fail"]),
    ],
)
def test_files_outside_the_skill(kit, body, expected):
    readme(kit, ADD)
    kit.skill("skills/one", body=body)
    kit.skill("skills/two")
    kit.file("skills/one/more.md", "[a](../../shared/a.md)")
    for name in ("shared/a.md", "Makefile", ".github/ci.yml"):
        kit.file(name)
    assert [level for _, level, _ in levels(kit)] == expected


@pytest.mark.parametrize(("path", "expected"), [("../../a.md", []), ("../../../a.md", ["fail"])])
def test_a_plugin_brings_its_own_folder_and_no_more(kit, path, expected):
    kit.file(".claude-plugin/marketplace.json", CATALOG)
    body = f"[a]({path}), `${{CLAUDE_PLUGIN_ROOT}}/bin/tool.sh`"
    kit.skill("kit/skills/one", body=body)
    for name in ("a.md", "kit/a.md", "kit/bin/tool.sh"):
        kit.file(name)
    assert [level for _, level, _ in levels(kit)] == expected


def test_a_link_out_of_a_packed_skill(kit):
    kit.npm(files=["skills"])
    kit.skill("skills/one", body="[a](../../docs/a.md) [b](../../README.md)")
    kit.file("docs/a.md")
    kit.file("README.md", "Kit.")
    (finding,) = check(kit.path).findings
    assert (finding.level, finding.about, finding.file) == ("fail", "docs/a.md", "package.json")


@pytest.mark.parametrize(
    ("body", "fails"),
    [
        ("Run `scripts/a.sh`.", True),
        ("```sh\n${SKILL_DIR}/scripts/a.sh --all\n```", True),
        ("Run `sh ./scripts/a.sh`.", False),
        ("The logic is in [a](scripts/a.sh), and `scripts/a.sh` is short.", False),
    ],
)
def test_a_run_bit_matters_only_to_a_script_that_is_run_directly(kit, body, fails):
    kit.skill("skills/one", body=body)
    kit.file("skills/one/scripts/a.sh", "#!/bin/sh\n").chmod(0o755)
    assert check(kit.path, routes=["gh-skill"]).exit_code == fails


def test_another_clients_manifest_counts_only_when_asked_for(kit):
    kit.file(".claude-plugin/marketplace.json", CATALOG)
    kit.file("kit/.claude-plugin/plugin.json", {"name": "kit"})
    kit.skill("kit/skills/one")
    own = {("one", "claude-plugin", "claude-code")}
    assert routes(kit) == own
    assert routes(kit, clients=["codex"]) == own | {("one", "codex-plugin", "codex")}
    readme(kit, "copilot plugin marketplace add acme/kit", "copilot plugin install kit@shop")
    assert routes(kit) == own | {("one", "copilot-plugin", "copilot")}


@pytest.mark.parametrize("identity", ["kat@shop", "kit@store"])
def test_a_command_with_a_wrong_name_fails_at_its_line(kit, identity):
    kit.file(".claude-plugin/marketplace.json", CATALOG)
    kit.skill("kit/skills/one")
    readme(kit, "/plugin marketplace add acme/kit", f"/plugin install {identity}")
    (finding,) = check(kit.path).findings
    assert (finding.code, finding.file, finding.line) == ("bad-install-command", "README.md", 3)


def test_a_plugin_of_other_things_needs_no_skill(kit):
    kit.file(".claude-plugin/marketplace.json", CATALOG)
    kit.file("kit/commands/go.md", "Go.")
    kit.skill("kit/.claude/skills/ours")
    readme(kit, "/plugin marketplace add acme/kit", "/plugin install kit@shop")
    assert levels(kit) == []


def test_an_unknown_clients_manifest_is_not_checked(kit):
    kit.file(".acme-plugin/plugin.json", {"name": "kit"})
    kit.skill("skills/one")
    assert [each.path for each in check(kit.path).not_checked] == [".acme-plugin/plugin.json"]


def test_on_windows_a_linked_file_is_text(kit):
    kit.skill("store/one")
    kit.link(".claude/skills/one/SKILL.md", "store/one/SKILL.md")
    assert levels(kit, clients=["claude-code"]) == []
    assert levels(kit, clients=["claude-code"], windows=True) == [
        ("one", "fail", "link-not-followed")
    ]


def test_a_wrong_route_is_refused(kit):
    with pytest.raises(SkillsError, match='did you mean "skills-add"'):
        check(kit.path, routes=["skill-add"])


@pytest.mark.parametrize("verb", ["claude plugin install", "codex plugin add"])
def test_a_plugin_from_another_repository_is_not_checked(kit, verb):
    theirs = {"name": "far", "source": {"source": "url", "url": "https://example.com/far.git"}}
    catalog = CATALOG | {"plugins": [*CATALOG["plugins"], theirs]}
    kit.file(".claude-plugin/marketplace.json", catalog)
    kit.skill("kit/skills/one")
    readme(kit, f"{verb.split()[0]} plugin marketplace add acme/kit", f"{verb} far@shop")
    report = check(kit.path)
    assert not report.findings
    assert [each.path for each in report.not_checked] == ["far"]


@pytest.mark.parametrize("verb", ["claude plugin install", "codex plugin add"])
def test_a_catalog_may_fetch_its_own_repository_by_address(kit, verb):
    ours = {"name": "kit", "source": {"source": "url", "url": "https://github.com/acme/kit.git"}}
    kit.file(".claude-plugin/marketplace.json", CATALOG | {"plugins": [ours]})
    kit.file(".claude-plugin/plugin.json", {"name": "kit"})
    kit.skill("skills/one")
    readme(kit, f"{verb.split()[0]} plugin marketplace add acme/kit", f"{verb} kit@shop")
    report = check(kit.path)
    assert not report.findings
    assert [each.path for each in report.not_checked] == ["kit"]


@pytest.mark.parametrize(
    ("owner", "name", "exit_code"),
    [
        ("github", "awesome-copilot", 0),
        ("acme", "awesome-copilot", 1),
        ("acme", "copilot-plugins", 0),
    ],
)
def test_a_built_in_marketplace_may_have_its_own_name(kit, owner, name, exit_code):
    kit.git("remote", "set-url", "origin", f"https://github.com/{owner}/{name}.git")
    kit.file(".github/plugin/marketplace.json", CATALOG | {"name": name})
    kit.skill("kit/skills/one")
    assert check(kit.path).exit_code == exit_code


def test_a_bare_name_after_a_dot_is_the_users_own(kit):
    readme(kit, ADD)
    kit.skill("skills/one", body="```js\nimport data from './data.json'\n```\nLink to ./LICENSE.")
    kit.file("data.json")
    kit.file("LICENSE")
    assert levels(kit) == []


def test_a_link_to_a_skill_that_the_command_leaves_out(kit):
    readme(kit, f"{ADD} --skill one")
    kit.skill("skills/one", body="See [two](../two/SKILL.md).")
    kit.skill("skills/two")
    (finding,) = check(kit.path).findings
    assert finding.fix.startswith("name two in that command too")
    readme(kit, f"{ADD} --skill one two")
    assert levels(kit) == []


def test_a_link_to_a_skill_that_is_installed_in_another_place(kit):
    readme(kit, ADD)
    kit.skill("skills/a/one", body="See [two](../../b/two/SKILL.md).")
    kit.skill("skills/b/two")
    (finding,) = check(kit.path).findings
    assert finding.cause == "it is in the skill two, which is installed at ../two"


@pytest.mark.parametrize("folder", [".github/skill-template/blank", "docs/template-skill"])
def test_a_command_owes_no_template_for_new_skills(kit, folder):
    readme(kit, ADD)
    kit.skill("skills/one")
    kit.skill(folder)
    report = check(kit.path)
    assert not report.findings
    assert len(report.not_checked) == 1


def test_an_ending_in_capitals_is_a_lost_skill_in_any_folder(kit):
    readme(kit, ADD)
    kit.skill("one")
    kit.file("two/SKILL.MD", "---\nname: two\ndescription: Does it\n---\n")
    kit.file("site/pages/skill.md", "---\nname: page\ndescription: Tells of it\n---\n")
    assert [each[:2] for each in levels(kit)] == [("two", "fail")]


def test_a_file_of_the_plugin_that_is_named_from_the_repositorys_top(kit):
    kit.file(".claude-plugin/marketplace.json", CATALOG)
    kit.file("kit/a.md")
    kit.skill("kit/skills/one", body="Read `kit/a.md`.")
    (finding,) = check(kit.path).findings
    assert finding.fix == "refer to it as ../../a.md"
    kit.skill("kit/skills/one", body="Read `../../a.md`.")
    assert levels(kit) == []


@pytest.mark.parametrize("name", ["example-plugin", "tools"])
def test_a_plugin_that_the_catalog_lacks_is_left_out_whatever_its_name(kit, name):
    kit.file(".claude-plugin/marketplace.json", CATALOG)
    kit.skill("kit/skills/one")
    kit.file("other/.claude-plugin/plugin.json", {"name": name})
    kit.skill("other/skills/two")
    [finding] = check(kit.path).findings
    assert (finding.skill, finding.level, finding.left_out) == ("two", "fail", True)
    assert finding.exemption == "outside-search-path:other"


def test_a_root_skill_is_named_as_what_hides_the_rest(kit):
    readme(kit, f"{ADD} -a claude-code")
    kit.file("SKILL.md", "---\nname: overview\ndescription: Does it\n---\n")
    kit.skill("skills/one")
    (finding,) = check(kit.path).findings
    assert (finding.level, finding.skill, finding.code) == ("fail", "one", "shadowed")


@pytest.mark.parametrize("client", ["claude", "codex", "copilot"])
@pytest.mark.parametrize("source", ["acme/kit/kit", "https://github.com/acme/kit/tree/main"])
def test_a_marketplace_is_no_folder_or_web_page(kit, client, source):
    verb = "add" if client == "codex" else "install"
    readme(kit, f"{client} plugin marketplace add {source}", f"{client} plugin {verb} kit@shop")
    kit.file(".claude-plugin/marketplace.json", json.dumps(CATALOG))
    kit.file("kit/.claude-plugin/plugin.json", '{"name": "kit"}')
    kit.skill("kit/skills/one")
    (finding,) = check(kit.path).findings
    assert (finding.level, finding.code, finding.line) == ("fail", "bad-install-command", 2)
    assert finding.fix.startswith("give the source as https://github.com/acme/kit")


@pytest.mark.parametrize(
    ("plugin", "fixes"),
    [
        ("shop@kit", ["in README.md:3, write `/plugin install kit@shop`"]),
        ("kit@typo", ["in README.md:3, write `/plugin install kit@shop`"]),
        ("new-skill@shop", []),
        ("test-plugin@shop", []),
    ],
)
def test_the_names_in_a_plugin_command(kit, plugin, fixes):
    readme(kit, "/plugin marketplace add acme/kit", f"/plugin install {plugin}")
    kit.file(".claude-plugin/marketplace.json", json.dumps(CATALOG))
    kit.skill("kit/skills/one")
    assert [each.fix for each in check(kit.path).findings] == fixes


def catalog_of(**entry):
    return {**CATALOG, "plugins": [{"name": "kit", **entry}]}


@pytest.mark.parametrize(("listed", "is_package"), [("a", True), ("a", False), ("abc", True)])
def test_a_plugin_that_picks_a_few_skills_leaves_the_others_out(kit, listed, is_package):
    picked = [f"./skills/{name}" for name in listed]
    kit.file(".claude-plugin/marketplace.json", catalog_of(source="./", skills=picked))
    if is_package:
        kit.file("package.json", {"name": "kit", "version": "1.0.0", "files": ["skills"]})
    for name in "abcd":
        kit.skill(f"skills/{name}")
    findings = [each for each in check(kit.path).findings if each.route == "claude-plugin"]
    assert [each.skill for each in findings] == [name for name in "abcd" if name not in listed]
    assert {(f.level, f.fixable, f.left_out) for f in findings} == {("fail", True, True)}


def test_a_skill_outside_the_plugin_does_not_excuse_the_ones_that_it_names(kit):
    kit.file(".claude-plugin/marketplace.json", catalog_of(source="./skills"))
    kit.file("SKILL.md", "---\nname: overview\ndescription: Does it\n---\nSee `skills/one`.\n")
    kit.skill("skills/one")
    assert ("one", "fail", "outside-search-path") in levels(kit)


@pytest.mark.parametrize("client", ["claude", "codex", "copilot"])
def test_a_marketplace_of_plugins_from_elsewhere_can_be_added(kit, client):
    readme(kit, f"{client} plugin marketplace add acme/kit")
    source = {"source": "url", "url": "https://github.com/acme/hooks.git"}
    kit.file(".claude-plugin/marketplace.json", catalog_of(source=source))
    kit.file(".claude-plugin/plugin.json", {"name": "own"})
    kit.skill("skills/one")
    assert "bad-install-command" not in [each.code for each in check(kit.path).findings]
    readme(kit, f"{client} plugin marketplace add acme/kit", f"{client} plugin install kit@shop")
    assert "kit" in [each.path for each in check(kit.path).not_checked]
