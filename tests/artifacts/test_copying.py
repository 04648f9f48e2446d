"""The scratch copy is cheap, keeps the user's tree as it is, and goes with the run."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from artifact_trees import (
    Link,
    package_json,
    packed,
    posix_only,
    repository,
    skill,
    snapshot,
    write,
)

from pytest_skills.artifacts.find import find_packages
from pytest_skills.artifacts.pack import pack
from pytest_skills.artifacts.package_copy import copy_repository_of
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.scratch.folder import open_scratch

WORKSPACE = {"package.json": package_json(name="root", private=True, workspaces=["libs/*"])}


@pytest.fixture
def source(tmp_path):
    return tmp_path / "a, b"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture(scope="module")
def can_overlay(tmp_path_factory):
    """Asks the system's own tools, so that a fault of ours fails the tests and skips none."""
    folder = write(tmp_path_factory.mktemp("overlay"), {f"{name}/file": "" for name in "luwm"})
    mount = "mount -t overlay -o lowerdir=l,upperdir=u,workdir=w,userxattr overlay m"
    if not shutil.which("unshare") or not shutil.which("nsenter"):
        return False
    return not subprocess.run(["unshare", "-rm", *mount.split()], cwd=folder).returncode


@pytest.fixture(params=["overlay", "copy"])
def mode(request, monkeypatch, can_overlay):
    if request.param == "overlay" and not can_overlay:
        pytest.skip("this system allows no overlay in a user namespace")
    monkeypatch.setenv("PYTEST_SKILLS_OVERLAY", "1" if request.param == "overlay" else "0")
    return request.param


overlay_only = pytest.mark.parametrize("mode", ["overlay"], indirect=True)
copy_only = pytest.mark.parametrize("mode", ["copy"], indirect=True)


def scripted(code, folder=".", **fields):
    return {
        f"{folder}/package.json": package_json(**fields, scripts={"prepack": "node prepack.js"}),
        f"{folder}/prepack.js": f"const fs = require('fs');\n{code}",
    }


def add_large(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.truncate(17 * 2**20)


def members(source):
    return [package for package in find_packages(source) if package.name != "root"]


def test_ignored_data_is_copied_only_if_it_may_be_packed(source, out, mode):
    tree = scripted("", files=["dist", "skills", "!data"]) | skill("skills/runbook")
    repository(source, tree | {".gitignore": "data\ndist\nsmall\n*.bin\n"})
    kept = {"dist/index.js", "skills/runbook/model.bin"}
    for name in (*kept, "data/train"):
        add_large(source / name)
    [package] = find_packages(write(source, {"small/notes": ""}))
    with open_scratch("widget") as scratch:
        top = copy_repository_of(package, scratch, "all", out).top
        assert all((top / name).is_file() for name in (*kept, "small/notes"))
        stored = {name for _, _, files in os.walk(scratch.folder) for name in files}
    assert "train" not in stored
    assert ("model.bin" in stored) is (mode == "copy")


@copy_only
def test_a_failure_names_the_data_that_was_left_out(source, out, mode):
    repository(source, scripted("fs.statSync('data/train')") | {".gitignore": "data\n"})
    add_large(source / "data/train")
    with pytest.raises(CouldNotCheck, match="if that needs data, which is large"):
        packed(source, out)


def test_members_never_meet_what_another_script_did(source, out, mode):
    code = """
        const kept = ['../../shared/a', '../../shared/b', '../../node_modules/dep/index.js']
        if (kept.some(path => fs.readFileSync(path, 'utf8') != 'old')) throw 'changed'
        fs.writeFileSync('../../made', '', {flag: 'wx'})
        require('child_process').execSync('git tag packed')
        fs.writeFileSync(kept[2], 'new')
        fs.rmSync('../../shared', {recursive: true})
        fs.symlinkSync('libs', '../../shared', 'junction')
    """
    tree = dict.fromkeys(["shared/a", "shared/b", "node_modules/dep/index.js"], "old")
    for name in "abc":
        tree |= scripted(code, f"libs/{name}", name=name)
    before = snapshot(repository(source, WORKSPACE | tree))
    with ThreadPoolExecutor() as pool:
        built = list(pool.map(lambda package: pack(package, out), members(source)))
    assert [each.artifact.name for each in built] == ["a", "b", "c"]
    assert snapshot(source) == before


@copy_only
def test_the_next_member_gets_only_changed_files_anew(source, out, mode, monkeypatch):
    tree = scripted("", "libs/a", name="a") | scripted("", "libs/b", name="b")
    first, second = members(repository(source, WORKSPACE | tree | {"notes": "old"}))
    with open_scratch("a") as scratch:
        copy_repository_of(first, scratch, "all", out)
    write(source, {"notes": "new"})
    copied, copyfile = [], shutil.copyfile
    monkeypatch.setattr(shutil, "copyfile", lambda *paths: copied.append(copyfile(*paths)))
    with open_scratch("b") as scratch:
        top = copy_repository_of(second, scratch, "all", out).top
        assert copied == [str(top / "notes")]
        assert (top / "notes").read_text() == "new"


def test_a_dependency_cannot_write_to_the_original(source, out, mode):
    tool = "for (const path of [__filename, require.resolve('b')]) require('fs').rmSync(path)"
    tree = {
        **scripted("require('tool')", "libs/a", name="a"),
        "libs/b/index.js": "",
        "node_modules/b": Link("../libs/b"),
        "node_modules/tool/index.js": tool,
        **{f"node_modules/tool/{number}.js": "" for number in range(600)},
    }
    before = snapshot(repository(source, WORKSPACE | tree))
    packed(source / "libs/a", out)
    assert snapshot(source) == before


@overlay_only
def test_an_absolute_path_does_not_reach_the_original(tmp_path, out, mode):
    source = tmp_path / "a:b,c"
    code = "fs.writeFileSync(process.env.ORIGINAL + '/made', '');"
    code += "fs.writeFileSync('user-' + process.getuid(), '')"
    before = snapshot(write(source, scripted(code)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ORIGINAL", str(source))
        assert f"user-{os.getuid()}" in packed(source, out).artifact.files
    assert snapshot(source) == before


@overlay_only
def test_a_script_may_rename_a_folder(source, out, mode):
    write(source, scripted("fs.renameSync('drafts', 'skills')") | skill("drafts/runbook"))
    assert "skills/runbook/SKILL.md" in packed(source, out).artifact.files


@posix_only
def test_leftovers_are_out_of_sight(source, out, mode):
    hidden = {"env/pyvenv.cfg": "", "node_modules/.cache/old": "", ".git/hooks/pre-commit": ""}
    [package] = find_packages(write(repository(source, scripted("")), hidden))
    os.mkfifo(source / "pipe")
    with open_scratch("widget") as scratch:
        top = copy_repository_of(package, scratch, "all", out).top
        assert (top / "prepack.js").is_file()
        assert not [name for name in (*hidden, "pipe") if (top / name).exists()]


def test_the_temporary_folder_may_lie_in_the_repository(source, out, mode, monkeypatch):
    write(source, scripted("fs.writeFileSync('made', '')") | {"temp/kept": ""})
    monkeypatch.setattr(tempfile, "tempdir", str(source / "temp"))
    files = packed(source, out).artifact.files
    assert files == {"package.json", "prepack.js", "made", "temp/kept"}


@posix_only
@pytest.mark.parametrize(
    ("command", "name"),
    [("pytest --skills-only --basetemp=../base", "SIGTERM"), ("pytest_skills check", "SIGKILL")],
)
def test_a_killed_run_leaves_nothing(tmp_path, source, mode, command, name):
    code = "fs.writeFileSync(process.env.STARTED, ''); setInterval(() => {}, 1000)"
    write(source, scripted(code, files=["skills"]) | skill("skills/runbook"))
    temp, started = tmp_path / "temp", tmp_path / "started"
    temp.mkdir()
    env = {**os.environ, "TMPDIR": str(temp), "STARTED": str(started)}
    with subprocess.Popen([sys.executable, "-m", *command.split()], cwd=source, env=env) as run:
        wait_until(lambda: started.exists() or run.poll() is not None)
        had_copy = any(temp.glob("pytest-skills-*/tree"))
        run.send_signal(getattr(signal, name))
    assert had_copy
    wait_until(lambda: not any(temp.glob("pytest-*")))


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)
