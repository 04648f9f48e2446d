"""The work of a check grows no faster than the repository. Calls are counted, since times vary."""

import cProfile
import json

import pytest

from pytest_skills import check

CATALOGS = {
    ".claude-plugin/marketplace.json": ".claude-plugin/plugin.json",
    ".agents/plugins/marketplace.json": ".codex-plugin/plugin.json",
    ".github/plugin/marketplace.json": ".github/plugin/plugin.json",
    ".cursor-plugin/marketplace.json": ".cursor-plugin/plugin.json",
}


def calls_to_check(skills):
    with cProfile.Profile() as profile:
        report = check()
    assert (len(report.skills), report.exit_code) == (skills, 0)
    return sum(entry.callcount for entry in profile.getstats())


def assert_linear(grow_to):
    """Assert that the third ten skills cost about as much as the second ten did."""
    grow_to(10)
    check()  # The first run also imports modules.
    small = calls_to_check(10)
    grow_to(20)
    medium = calls_to_check(20)
    grow_to(30)
    assert calls_to_check(30) - medium < 1.1 * (medium - small)


@pytest.mark.parametrize(
    "command", ["npx skills add acme/kit --skill {}", "gh skill install acme/kit {}"]
)
def test_a_command_for_each_skill(repo, command):
    def grow_to(count):
        names = [f"s{number}" for number in range(count)]
        for name in names[-10:]:
            repo.skill(f"skills/{name}")
        repo.file("README.md", "".join(f"```sh\n{command.format(name)}\n```\n" for name in names))
        repo.commit()

    assert_linear(grow_to)


@pytest.mark.parametrize(("catalog", "manifest"), CATALOGS.items())
def test_a_plugin_for_each_skill(repo, catalog, manifest):
    def grow_to(count):
        names = [f"p{number}" for number in range(count)]
        for name in names[-10:]:
            repo.skill(f"{name}/skills/{name}")
            repo.file(f"{name}/{manifest}", {"name": name})
        entries = [{"name": name, "source": f"./{name}"} for name in names]
        repo.file(catalog, {"name": "shop", "owner": {"name": "Acme"}, "plugins": entries})

    assert_linear(grow_to)


def test_the_quickly_written_json_is_indented_as_usual(repo, cli):
    repo.skill("skills/one")
    repo.file("skills/two},\u00e9{/SKILL.md", "no frontmatter")
    _, printed = cli("check", "--json")
    assert printed == json.dumps(json.loads(printed), indent=2) + "\n"
    assert len(json.loads(printed)["outcomes"]) > 1
