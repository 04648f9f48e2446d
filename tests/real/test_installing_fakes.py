"""Installing, with a shell script in the place of Claude Code's installer or of gh."""

import json
import os
import sys

import pytest

from pytest_skills.base import limits
from pytest_skills.base.errors import SkillsError
from pytest_skills.cli import main
from pytest_skills.discovery.install import InstallRequest
from pytest_skills.real import cache, isolation
from pytest_skills.real.arrivals import arrivals_on_disk, differences
from pytest_skills.real.ask import ClientFailed, NeedsNamespaces
from pytest_skills.real.install import install_really
from pytest_skills.real.installer import real_installer
from pytest_skills.world.world import World

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the fakes are shell scripts")

CLONE = """\
[ "$2" != list ] || { echo "${LISTED:-[]}"; exit; }
[ "$2" != marketplace ] || git clone -q --recurse-submodules "$4" "$HOME/clone"
"""
CATALOG = "/src/kit/.claude-plugin/marketplace.json"


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_SKILLS_CACHE", str(tmp_path / "cache"))
    if reason := isolation.namespaces_missing():
        pytest.skip(f"needs Linux namespaces, but {reason}")


@pytest.fixture
def world(tmp_path):
    world = World(tmp_path / "one")
    world.skill("/src/kit/skills/alder")
    return world


@pytest.fixture
def install(world):
    def with_script(text, **request):
        folder = cache.cache_folder() / "clients/claude-code/1.0.0"
        script(folder / "node_modules/@anthropic-ai/claude-code-fake/claude", text)
        (folder / cache.COMPLETE).touch()
        source = world.resolve("/src/kit")
        return install_really(
            "claude-plugin", "1.0.0", InstallRequest(**request), source, world.place
        )

    return with_script


def test_the_installer_gets_the_commit_and_what_it_writes_stays(world, install):
    world.file("/src/kit/.gitignore", "ignored\n")
    world.file("/src/kit/ignored")
    world.file("/src/kit/run.sh", executable=True)
    world.symlink("/src/kit/link", "/src/kit/run.sh")
    own = world.file("~/.gitconfig", "# Mine.\n")
    install(CLONE)
    clone = world.home / "clone"
    assert sorted(os.listdir(clone)) == [".git", ".gitignore", "link", "run.sh", "skills"]
    assert os.readlink(clone / "link") == "run.sh"
    assert os.access(clone / "run.sh", os.X_OK)
    assert sorted(os.listdir(world.home)) == [".gitconfig", "clone"]
    assert own.read_text() == "# Mine.\n"
    assert not world.path("/src/kit/.git").exists()


@pytest.mark.parametrize("url", ["../part.git", "https://127.0.0.1/other/part"])
def test_a_submodule_is_served_too(world, install, url):
    world.git_init("/src/kit")
    world.git_init("/src/kit/part")
    world.file("/src/kit/part/inner.md", "Inner.")
    world.file("/src/kit/.gitmodules", f'[submodule "part"]\npath = part\nurl = {url}\n')
    install(CLONE)
    assert (world.home / "clone/part/inner.md").read_text() == "Inner."


def test_there_is_no_network_but_loopback_and_no_variable_of_ours(world, install, monkeypatch):
    monkeypatch.setenv("OUR_SECRET", "1")
    (ran, _) = install(CLONE + 'echo "[$OUR_SECRET]"; grep : /proc/net/dev').runs
    assert ran.output.splitlines()[0] == "[]"
    assert "lo:" in ran.output
    assert "eth" not in ran.output


def test_every_local_plugin_is_tried_though_one_is_refused(world, install):
    sources = {"a": "./a", "b; touch hacked": 3, "far": {"source": "github", "repo": "o/r"}}
    plugins = [{"name": name, "source": source} for name, source in sources.items()]
    world.file(CATALOG, json.dumps({"name": "m", "plugins": plugins}))
    done = install(CLONE + '[ "$4" != a@m ] || { echo Invalid manifest; exit 1; }')
    tried = [(ran.step.arguments[-1], ran.status) for ran in done.runs[1:-1]]
    assert tried == [("a@m", 1), ("b; touch hacked@m", 0)]
    assert done.last_words()[-1] == "  | Invalid manifest"
    assert not (world.project / "hacked").exists()


def test_a_list_of_plugins_that_cannot_be_read_is_an_error(install):
    with pytest.raises(ClientFailed, match="list of plugins that cannot be read"):
        install("LISTED=nonsense\n" + CLONE, plugins=("a",), marketplace="m")


def test_a_refused_catalog_ends_the_install(install):
    done = install(CLONE + "exit 1", plugins=("a",), marketplace="m")
    assert [ran.status for ran in done.runs] == [1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("exit 0", "never fetched the repository"),
        ("echo Invalid manifest; exit 1", "never fetched the repository"),
        (CLONE + "kill -9 $$", "not over the repository"),
        (CLONE + "echo error: unknown option --x; exit 1", "not over the repository"),
    ],
)
def test_a_fault_is_an_error_and_not_an_empty_install(world, install, text, message):
    with pytest.raises(ClientFailed, match=message):
        install(text)
    assert not (world.home / ".gitconfig").exists()


def test_an_installer_that_hangs_is_ended(install, monkeypatch):
    monkeypatch.setattr(limits, "INSTALL_STEP_SECONDS", 0.2)
    with pytest.raises(ClientFailed, match="did not install in"):
        install("sleep 60")


def test_nothing_is_installed_without_a_private_network(world, install, monkeypatch):
    monkeypatch.setattr(isolation, "_unshare", lambda: "they are turned off")
    with pytest.raises(NeedsNamespaces, match="to keep it offline"):
        install('touch "$HOME/ran"')
    assert os.listdir(world.home) == []


def test_kinds_run_bits_and_bytes_count_but_versions_and_records_do_not(tmp_path):
    def arrived(version, **files):
        world = World(tmp_path / version)
        plugin = f"~/.claude/plugins/cache/m/kit/{version}"
        for name in ("same", ".git/HEAD", ".in_use/1"):
            world.file(f"{plugin}/{name}", "" if name == "same" else version)
        world.symlink(f"{plugin}/near", f"{plugin}/same")
        for name, content in files.items():
            if content is None:
                world.symlink(f"{plugin}/{name}", "/gone")
            else:
                world.file(f"{plugin}/{name}", content, executable=content == "#!")
        return arrivals_on_disk(real_installer("claude-plugin"), world.place)

    found = differences(arrived("1", a="x", b="#!", c=None, d=""), arrived("2", a="y", b="", c=""))
    assert [line.replace("~/.claude/plugins/cache/m/kit/VERSION/", "") for line in found] == [
        "a: real has b'x', simulated has b'y'",
        "b: real is an executable file, simulated is a file",
        "c: real is a link to nothing, simulated is a file",
        "only real:      d",
    ]


def test_gh_is_taken_from_a_given_path_and_never_from_path(world, tmp_path, monkeypatch, capsys):
    gh = script(tmp_path / "bin/gh", "echo gh version 2.99.1 today")
    monkeypatch.setenv("PATH", f"{gh.parent}{os.pathsep}{os.environ['PATH']}")
    with pytest.raises(SkillsError, match="clients install gh --from=PATH"):
        install_really("gh-skill", None, InstallRequest(), world.resolve("/src/kit"), world.place)
    with pytest.raises(SkillsError, match="clients install gh --from=PATH"):
        cache.install("gh", "latest", print)
    assert main(["clients", "install", "gh"]) != 0
    assert main(["clients", "install", "gh", f"--from={script(tmp_path / 'x', 'echo hi')}"]) != 0
    assert "does not seem to be gh" in capsys.readouterr().err
    assert main(["clients", "install", "gh-skill", f"--from={gh}"]) == 0
    assert cache.installed_versions("gh") == ["2.99.1"]


def test_a_route_or_the_name_skills_stands_for_its_program(monkeypatch):
    asked = []
    monkeypatch.setattr(cache, "install", lambda name, version, _: asked.append((name, version)))
    assert (
        main(["clients", "install", "skills@1.7.4", "skills-add@1.7.4", "codex-plugin@latest"]) == 0
    )
    assert asked == [("skills-cli", "1.7.4"), ("codex", "latest")]
