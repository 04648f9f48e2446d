"""Installing, with a small script in the place of npm."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from pytest_skills.base.errors import SkillsError
from pytest_skills.real import cache

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the fake npm is a shell script")


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """Puts a script first on PATH, and returns the file in which its calls are logged."""
    monkeypatch.setenv("PYTEST_SKILLS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)

    def write(script=""):
        (tmp_path / "npm").write_text(f'#!/bin/sh\necho "$@" >> "{tmp_path}/calls"\n{script}\n')
        (tmp_path / "npm").chmod(0o755)
        return tmp_path / "calls"

    return write


def install(name, version):
    return cache.install(name, version, lambda message: None)


def test_installs_the_makers_package_once_and_without_scripts(npm):
    calls = npm()
    said = []
    assert cache.install("codex", "0.94.0", said.append) == "0.94.0"
    cache.install("codex", "0.94.0", said.append)
    (call,) = calls.read_text().splitlines()
    assert {"@openai/codex@0.94.0", "--ignore-scripts"} <= set(call.split())
    assert said[0] == "downloading @openai/codex 0.94.0"
    assert said[-1] == "codex@0.94.0 is already installed"


def test_a_node_that_is_too_old_is_told_before_any_download(npm, tmp_path):
    calls = npm()
    (tmp_path / "node").write_text("""#!/bin/sh\necho '["node", "20.1.0"]'""")
    (tmp_path / "node").chmod(0o755)
    with pytest.raises(SkillsError, match=r"needs Node\.js 22\.20, but .* is 20\.1\.0"):
        install("skills-cli", "1.7.4")
    assert not calls.exists()


@pytest.mark.parametrize("package", ["opencode-ai", "opencode-linux-x64"])
def test_an_older_release_from_npm_is_refused(npm, package):
    folder = f"node_modules/{package}"
    npm(
        f"mkdir -p {folder}/bin; touch {folder}/bin/opencode\n"
        f"""echo '{{"version": "1.0.0"}}' > {folder}/package.json"""
    )
    with pytest.raises(SkillsError, match=f"npm gave {package} 1.0.0 in place of 1.2.0"):
        install("opencode", "1.2.0")
    assert cache.installed_versions("opencode") == []


def test_versions_are_listed_in_numeric_order(npm):
    npm()
    for version in ("0.120.0", "0.94.0"):
        install("codex", version)
    assert cache.installed_versions("codex") == ["0.94.0", "0.120.0"]
    assert cache.installed_versions("gemini") == []


def test_latest_is_the_registrys(npm):
    npm('[ "$1" != view ] || echo 9.8.7')
    assert install("gemini", "latest") == "9.8.7"
    assert cache.installed_versions("gemini") == ["9.8.7"]


@pytest.mark.parametrize("version", ["../1.2.3", "^1.2.3", "1.2.3/x", "--help", "", "next"])
def test_only_exact_versions_reach_npm(npm, version):
    calls = npm()
    with pytest.raises(SkillsError, match="is not a version of codex"):
        install("codex", version)
    assert not calls.exists()


def test_unknown_client_gets_the_nearest_name(npm):
    with pytest.raises(SkillsError, match='did you mean "codex"'):
        install("codx", "1.0.0")


def test_failure_shows_npms_words_and_leaves_nothing(npm):
    npm("touch half; echo No matching version >&2; exit 1")
    with pytest.raises(SkillsError, match="No matching version"):
        install("codex", "1.0.0")
    assert not list(cache.cache_folder().rglob("half"))
    assert cache.installed_versions("codex") == []


def test_missing_npm_is_explained(npm, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SkillsError, match="npm is not on PATH"):
        install("codex", "1.0.0")


def test_unusable_cache_is_explained(npm, tmp_path):
    npm()
    (tmp_path / "cache").touch()
    with pytest.raises(SkillsError, match="set PYTEST_SKILLS_CACHE"):
        install("codex", "1.0.0")


def test_two_installs_at_once_download_once(npm):
    calls = npm("sleep 0.2")
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(install, ["codex"] * 2, ["1.0.0"] * 2)) == ["1.0.0"] * 2
    assert len(calls.read_text().splitlines()) == 1


def test_killed_install_does_not_count_and_is_redone(npm):
    npm("touch half; sleep 60")
    code = "from pytest_skills.real.cache import install; install('codex', '1.0.0', len)"
    half = cache.cache_folder() / "clients/codex/1.0.0/half"
    with subprocess.Popen([sys.executable, "-c", code]) as installer:
        while not half.exists() and installer.poll() is None:
            time.sleep(0.01)
        installer.send_signal(signal.SIGKILL)
    assert half.exists()
    assert cache.installed_versions("codex") == []
    npm()
    install("codex", "1.0.0")
    assert cache.installed_versions("codex") == ["1.0.0"]
    assert not half.exists()
