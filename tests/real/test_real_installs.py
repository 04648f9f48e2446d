"""The real installers, against the simulated ones."""

import re
import shutil

import pytest

from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.install import InstallRequest
from pytest_skills.installers import registry
from pytest_skills.real.cache import cache_folder
from pytest_skills.real.compare import Disagreement
from pytest_skills.real.compare_install import confirm_install
from pytest_skills.real.installer import route_names

pytestmark = pytest.mark.real

CACHE = str(cache_folder())
SCENARIO = """\
- name: a
  skills: [/src/kit/skills/alder]
  install: [{via: skills-add, from: /src/kit}]
  expect:
    claude-code:{claude}
    codex:{codex}
"""
# A simulator that is wrong: it installs nothing.
WRONG = """
from pytest_skills.installers.registry import installers

installers()["skills-add"] = installers()["skills-add"]._replace(run=lambda install: None)
"""


@pytest.fixture(autouse=True)
def _same_cache(repo, monkeypatch):
    monkeypatch.setenv("PYTEST_SKILLS_CACHE", CACHE)


def scenario(claude, codex):
    return SCENARIO.replace("{claude}", claude).replace("{codex}", codex)


def plugin(repo, folder="."):
    repo.skill(f"{folder}/skills/alder")
    repo.file(f"{folder}/skills/alder/run.sh", "#!/bin/sh\n").chmod(0o755)
    for manifest in (".claude-plugin/plugin.json", "gemini-extension.json"):
        repo.file(f"{folder}/{manifest}", {"name": "kit", "version": "1.0.0"})
    catalog = {"name": "m", "owner": {"name": "us"}, "plugins": [{"name": "kit", "source": "./"}]}
    repo.file(f"{folder}/.claude-plugin/marketplace.json", catalog)


def confirm(repo, route, **request):
    client = Registry().get(registry.installer_for(route).client or "codex")
    world = repo.path.parent / "installed"
    compared = confirm_install(route, InstallRequest(**request), repo.path, [client], lambda: world)
    return [name.removeprefix("kit:") for name in compared.listed[client.name]]


@pytest.mark.parametrize("route", route_names())
def test_a_plain_repository_arrives_as_simulated(repo, route):
    plugin(repo)
    if route == "web-index":
        repo.skill(".well-known/skills/alder")
        listed = [{"name": "alder", "description": "Explains.", "files": ["SKILL.md"]}]
        repo.file(".well-known/skills/index.json", {"skills": listed})
    assert confirm(repo, route, path="skills" if route == "gemini-skills" else "") == ["alder"]


@pytest.mark.parametrize("path", ["", "sub"])
@pytest.mark.parametrize("route", ["claude-plugin", "codex-plugin", "copilot-plugin"])
def test_a_plugin_is_installed_without_its_own_catalog(repo, route, path):
    plugin(repo, path or ".")
    (repo.path / path / ".claude-plugin/marketplace.json").unlink()
    assert confirm(repo, route, is_direct=True, path=path) == ["alder"]


@pytest.mark.parametrize("route", ["skills-add", "gh-skill"])
def test_a_path_and_a_name_choose_the_skills(repo, route):
    for folder in ("skills/alder", "sub/skills/birch", "sub/skills/cedar"):
        repo.skill(folder)
    assert confirm(repo, route, path="sub", skills=("birch",)) == ["birch"]


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs git-lfs")
@pytest.mark.parametrize("route", ["skills-add", "codex-plugin"])
def test_a_file_in_lfs_arrives_as_simulated(repo, route):
    plugin(repo)
    repo.file(".gitattributes", "*.bin filter=lfs -text\n")
    repo.file("skills/alder/data.bin", "Large.")
    assert confirm(repo, route) == ["alder"]


def test_a_wrong_simulator_is_told_on_files_and_names(repo, monkeypatch):
    plugin(repo)
    wrong = registry.installer_for("skills-add")._replace(run=lambda install: None)
    monkeypatch.setitem(registry.installers(), "skills-add", wrong)
    with pytest.raises(Disagreement) as raised:
        confirm(repo, "skills-add")
    assert "only real:      .agents/skills/alder/run.sh" in str(raised.value)
    assert "only the real codex lists [alder]" in str(raised.value)


def test_recording_takes_the_real_install_whatever_the_simulator_does(repo):
    path = repo.file("a.skills.yaml", scenario(" []", " []"))
    repo.file("conftest.py", WRONG)
    assert repo.pytest("--skills-record", fresh=True).status == 0
    assert path.read_text() == scenario("\n    - alder", "\n    - alder: .agents/skills/alder")


def test_other_files_fail_scenarios_and_fixtures(repo):
    repo.file("a.skills.yaml", scenario(" [alder]", " [alder]"))
    test = "def test(skill_world):\n    skill_world.skill('/kit/skills/alder')\n"
    repo.file("test_a.py", test + "    skill_world.install('/kit', via='skills-add')\n")
    outcome = repo.pytest("--skills-real")
    assert outcome.status == 0
    assert "real installs: 3: skills-add (3)" in outcome.output
    repo.file("conftest.py", WRONG)
    output = repo.pytest("--skills-real", fresh=True).output
    assert "3 failed" in output
    assert "disagrees with the simulator on skills-add" in output


def test_two_catalogs_are_installed_in_one_world(repo):
    repo.file(
        "test_a.py",
        """
import json

def test(skill_world):
    for name in ("one", "two"):
        skill_world.skill(f"/{name}/skills/alder")
        catalog = {"name": name, "owner": {"name": "us"}}
        catalog["plugins"] = [{"name": name, "source": "./"}]
        skill_world.file(f"/{name}/.claude-plugin/marketplace.json", json.dumps(catalog))
        skill_world.install(f"/{name}", via="claude-plugin")
    found = skill_world.discover("claude-code")
    assert sorted(skill.name for skill in found) == ["one:alder", "two:alder"]
""",
    )
    assert repo.pytest("--skills-real").status == 0


def test_a_command_that_asks_for_no_skill_of_ours_goes_to_the_real_installer(repo):
    repo.git("init", "-q")
    repo.git("remote", "add", "origin", "https://github.com/acme/kit.git")
    repo.skill("skills/alder")
    repo.file("README.md", "`npx skills add acme/kit --skill birch -a codex`\n")
    outcome = repo.check("--skills-real", "--skills-client=codex")
    assert "bad-install-command" in outcome.output
    assert re.search(r"skills@\S+ \(1\)", outcome.output)
