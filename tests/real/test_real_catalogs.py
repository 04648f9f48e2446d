"""`check --real` does what a user does with a catalog, and raises no false alarm over a plugin."""

import pytest

from pytest_skills.base import limits
from pytest_skills.base.problem import Problem
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.install import InstallRequest
from pytest_skills.installers import registry
from pytest_skills.real.cache import cache_folder
from pytest_skills.real.compare import Disagreement
from pytest_skills.real.compare_install import confirm_install

pytestmark = pytest.mark.real

CACHE = str(cache_folder())
ROUTES = ["claude-plugin", "codex-plugin", "copilot-plugin"]
INVENTED = Problem("bad-config", "it is invented")


@pytest.fixture(autouse=True)
def _same_cache(repo, monkeypatch):
    monkeypatch.setenv("PYTEST_SKILLS_CACHE", CACHE)


def catalog(repo, *entries, name="shop"):
    """Write a catalog with a sound plugin "kit", and these further entries."""
    repo.skill("kit/skills/alder")
    repo.file("kit/.claude-plugin/plugin.json", {"name": "kit"})
    plugins = [{"name": "kit", "source": "./kit"}, *entries]
    content = {"name": name, "owner": {"name": "us"}, "plugins": plugins}
    repo.file(".claude-plugin/marketplace.json", content)


def confirm(repo, route, **request):
    client = Registry().get(registry.installer_for(route).client)
    world = repo.path.parent / "installed"
    return confirm_install(route, InstallRequest(**request), repo.path, [client], lambda: world)


def falsify(monkeypatch, route, change):
    """Make the route's simulator wrong, by a change to each install after it has run."""
    installer = registry.installer_for(route)

    def run(install):
        installer.run(install)
        change(install)

    monkeypatch.setitem(registry.installers(), route, installer._replace(run=run))


@pytest.mark.parametrize("route", ROUTES)
def test_a_missed_refusal_and_an_invented_one_are_told_though_the_files_agree(
    repo, monkeypatch, route
):
    def swap(install):
        install.refusals = {"kit": INVENTED}

    catalog(repo, {"name": "gone", "source": "./gone"})
    falsify(monkeypatch, route, swap)
    with pytest.raises(Disagreement) as raised:
        confirm(repo, route)
    assert 'only the real program refuses the plugin "gone"' in str(raised.value)
    assert 'only the simulator refuses the plugin "kit"' in str(raised.value)


@pytest.mark.parametrize("route", ROUTES)
def test_foreseen_refusals_agree_and_a_plugin_from_elsewhere_is_not_tried(repo, route):
    far = {"name": "far", "source": {"source": "url", "url": "https://127.0.0.1/o/far.git"}}
    catalog(repo, {"name": "gone", "source": "./gone"}, far)
    runs = confirm(repo, route, plugins=("kit", "gone", "typo", "far")).real.runs
    refused = {ran.step.plugin: bool(ran.status) for ran in runs if ran.step.plugin}
    assert refused == {"kit": False, "gone": True, "typo": True}


def test_a_missed_path_and_an_invented_error_are_told(repo, monkeypatch):
    def swap(install):
        install.errors = {"kit": [INVENTED]}

    repo.skill("dev/tides")
    skills = ["./dev/tides", "./dev/prose"]
    catalog(repo, {"name": "dev", "source": "./", "strict": False, "skills": skills})
    falsify(monkeypatch, "claude-plugin", swap)
    with pytest.raises(Disagreement) as raised:
        confirm(repo, "claude-plugin")
    assert 'real program says of the plugin "dev": Path not found: ./dev/prose' in str(raised.value)
    assert 'only the simulator says of the plugin "kit": it is invented' in str(raised.value)


def test_a_foreseen_path_a_disabled_plugin_and_a_second_entry_are_no_disagreement(repo):
    entry = {"source": "./", "strict": False, "skills": ["./gone"]}
    disabled = {**entry, "name": "off", "defaultEnabled": False}
    catalog(repo, {**entry, "name": "dev"}, disabled, {"name": "kit", "source": "./kit"})
    compared = confirm(repo, "claude-plugin", wants_causes=False)
    assert set(compared.simulated.errors) == {"dev", "off", "kit"}
    assert compared.real.plugins["dev"].path_errors == ["Path not found: ./gone (skills)"]


def test_an_error_counts_only_for_the_plugin_whose_folder_it_names(repo):
    repo.file("twin/.claude-plugin/plugin.json", {"name": "kit", "skills": "./gone"})
    catalog(repo, {"name": "twin", "source": "./twin"})
    plugins = confirm(repo, "claude-plugin").real.plugins
    assert [name for name, listed in plugins.items() if listed.path_errors] == ["twin"]


def test_an_error_in_a_hook_is_passed_on_as_a_note(repo, cli):
    catalog(repo)
    repo.file("kit/hooks/hooks.json", "{x")
    _, output = cli("check", "--real")
    assert "did not confirm" not in output
    assert 'says of the plugin "kit": Hook load failed' in output


def test_the_marketplace_that_copilot_has_built_in_is_said_not_to_be_tried(repo, cli):
    catalog(repo, name="awesome-copilot")
    repo.git("init", "-q")
    repo.git("remote", "add", "origin", "https://github.com/github/awesome-copilot.git")
    status, output = cli("check", "--real", "--client=copilot")
    assert status == 0, output
    assert 'the real copilot did not install from "awesome-copilot"' in output


def test_a_workflow_is_not_taken_for_a_skill(repo, cli):
    catalog(repo)
    script = "export const meta = {name: 'sweep', description: 'Sweeps.'}\nreturn 1\n"
    repo.file("kit/workflows/sweep.js", script)
    status, output = cli("check", "--real")
    assert status == 0, output
    assert "confirmed by the real claude-code" in output


@pytest.mark.parametrize(("owner", "expected"), [("anthropics", 0), ("acme", 1)])
def test_a_reserved_name_is_accepted_only_from_its_owner(repo, cli, owner, expected):
    catalog(repo, name="anthropic-agent-skills")
    repo.git("init", "-q")
    repo.git("remote", "add", "origin", f"https://github.com/{owner}/skills.git")
    status, output = cli("check", "--real")
    assert status == expected, output
    assert "confirmed by the real claude-code" in output


def test_the_mcp_server_of_an_extension_is_not_waited_for(repo, cli, monkeypatch):
    monkeypatch.setattr(limits, "ASK_SECONDS", 40)
    repo.skill("skills/alder")
    silent = {"command": "sh", "args": ["-c", "cat >/dev/null"]}
    manifest = {"name": "kit", "version": "1.0.0", "mcpServers": {"silent": silent}}
    repo.file("gemini-extension.json", manifest)
    status, output = cli("check", "--real")
    assert status == 0, output
    assert "confirmed by the real gemini" in output
