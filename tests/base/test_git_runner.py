import subprocess

import pytest

from pytest_skills.base import git


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "file").write_text("one\n")
    for command in (["init", "-q"], ["add", "file"]):
        subprocess.run(["git", *command], cwd=tmp_path, check=True)
    return tmp_path


def test_failure_and_absence_give_nothing(folder, monkeypatch):
    assert git.output(str(folder), "rev-parse", "no-such-branch") == ""
    assert git.paths(str(folder / "absent")) == []
    assert git.paths(str(folder)) == ["file"]
    monkeypatch.setenv("PATH", "")
    assert git.paths(str(folder)) == []


def test_the_users_set_up_is_not_read(folder, tmp_path_factory, monkeypatch):
    config = tmp_path_factory.mktemp("config")
    (config / "git").mkdir()
    (config / "git" / "ignore").write_text("notes\n")
    (folder / "notes").touch()
    monkeypatch.setenv("XDG_CONFIG_HOME", str(config))
    monkeypatch.setenv("GIT_DIR", str(config))
    assert git.paths(str(folder), "--others", "--exclude-standard") == ["notes"]


@pytest.mark.parametrize(
    "key", ["core.fsmonitor", "filter.x.clean", "diff.x.textconv", "diff.external"]
)
def test_no_program_of_the_repository_runs(folder, key):
    subprocess.run(["git", "config", key, "touch ran; cat"], cwd=folder, check=True)
    (folder / ".gitattributes").write_text("* filter=x diff=x\n")
    (folder / "file").write_text("two\n")
    assert git.paths(str(folder), "--modified") == ["file"]
    assert "+two" in git.output(str(folder), "diff")
    assert not (folder / "ran").exists()
