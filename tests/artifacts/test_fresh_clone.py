"""A script that fails in a clone without node_modules is run again with the dependencies."""

import json

import pytest
from artifact_trees import Script, package_json, packed, run, skill, snapshot, write

from pytest_skills import check
from pytest_skills.base.errors import CouldNotCheck

SHIPPED = "skills/runbook/SKILL.md"
MAKER = {
    "maker/package.json": json.dumps(
        {"name": "maker", "version": "1.0.0", "bin": "make.js", "scripts": {"install": "exit 1"}}
    ),
    "maker/make.js": Script(
        "#!/usr/bin/env node\nrequire('fs').cpSync('templates', 'skills', {recursive: true})\n"
    ),
    **skill("templates/runbook"),
}


def clone(tmp_path, fields=(), **scripts):
    needs = {"devDependencies": {"maker": "file:./maker"}, **dict(fields)}
    manifest = package_json(files=["skills"], scripts=scripts, **needs)
    return write(tmp_path / "source", {"package.json": manifest, **MAKER})


def lock(source):
    run("npm", "install", "--package-lock-only", "--ignore-scripts", "--offline", cwd=source)


@pytest.mark.parametrize(("script", "overlay"), [("prepack", "1"), ("prepublishOnly", "0")])
def test_the_locked_dependencies_are_installed_in_the_copy(tmp_path, monkeypatch, script, overlay):
    source = clone(tmp_path, **{script: "maker"})
    lock(source)
    before = snapshot(source)
    monkeypatch.setenv("PYTEST_SKILLS_OVERLAY", overlay)
    monkeypatch.setenv("NODE_ENV", "production")
    built = packed(source, tmp_path / "out")
    assert SHIPPED in built.artifact.files
    assert not built.unfinished
    assert "`npm ci --ignore-scripts` had installed" in built.notes[0]
    assert snapshot(source) == before


@pytest.mark.packers
@pytest.mark.parametrize("packer", ["npm", "pnpm@12", "yarn@1", "yarn@4", "bun@1"])
def test_an_install_without_a_lock_file_is_noted(tmp_path, use_packer, packer):
    built = packed(clone(tmp_path, use_packer(packer), prepack="maker"), tmp_path / "out")
    assert SHIPPED in built.artifact.files
    assert "lock file" in built.notes[-1]


@pytest.mark.packers
@pytest.mark.parametrize("packer", ["pnpm@10", "yarn@1", "yarn@4", "bun@1"])
def test_each_packer_installs_from_its_lock_file(tmp_path, use_packer, monkeypatch, packer):
    source = clone(tmp_path, use_packer(packer), prepack="maker")
    monkeypatch.setenv("YARN_ENABLE_IMMUTABLE_INSTALLS", "0")
    option = "--mode=skip-build" if packer == "yarn@4" else "--ignore-scripts"
    run(packer.partition("@")[0], "install", option, cwd=source)
    write(source, dict.fromkeys(["node_modules", ".pnp.cjs", ".yarn"]))
    built = packed(source, tmp_path / "out")
    assert SHIPPED in built.artifact.files
    assert built.notes[-1].endswith("in the scratch copy")


def test_a_lock_file_that_is_out_of_date_is_noted(tmp_path):
    lock(write(tmp_path / "source", {"package.json": package_json()}))
    built = packed(clone(tmp_path, prepack="maker"), tmp_path / "out")
    assert SHIPPED in built.artifact.files
    assert "package-lock.json is out of date" in built.notes[0]


def test_skills_build_gets_the_dependencies(tmp_path):
    source = clone(tmp_path)
    lock(source)
    write(source, {"pytest.ini": "[pytest]\nskills_build = maker\n"})
    assert "`npm ci --ignore-scripts` had installed" in check(source).artifacts[0].notes[0]
    assert not (source / "node_modules").exists()


@pytest.mark.parametrize("start", ["", "npm install --offline --ignore-scripts && "])
def test_an_install_that_succeeded_is_not_advised(tmp_path, start):
    source = clone(tmp_path, prepack=f"{start}node -e \"require('maker')\"")
    with pytest.raises(CouldNotCheck) as failure:
        packed(source, tmp_path / "out")
    assert failure.value.fix.startswith("make `npm pack` succeed")
    assert ("had installed" in failure.value.message) == (not start)


def test_a_failed_install_is_quoted(tmp_path):
    source = write(clone(tmp_path, prepack="maker"), {"package-lock.json": "{"})
    with pytest.raises(CouldNotCheck, match="`npm ci --ignore-scripts` failed") as failure:
        packed(source, tmp_path / "out")
    assert failure.value.fix.startswith("make `npm ci --ignore-scripts` succeed")


def test_a_failed_install_does_not_fail_a_package_that_has_its_skills(tmp_path):
    tree = {"package-lock.json": "{", **skill("skills/runbook")}
    built = packed(write(clone(tmp_path, prepublishOnly="maker"), tree), tmp_path / "out")
    assert SHIPPED in built.artifact.files
    assert built.unfinished.script == "prepublishOnly"
    assert "could not be installed" in built.notes[0]
