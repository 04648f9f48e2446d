"""`check --real` does what a user does with a catalog, and raises no false alarm over a plugin."""

import pytest

from pytest_skills.base import limits
from pytest_skills.real.cache import cache_folder

pytestmark = pytest.mark.real

CACHE = str(cache_folder())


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
