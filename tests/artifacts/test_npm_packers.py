"""Which program packs an npm package."""

import shutil

import pytest
from artifact_trees import package_json, packed, posix_only, skill, write

from pytest_skills.artifacts.find import find_packages
from pytest_skills.artifacts.npm.packers import declared_packer
from pytest_skills.base.errors import CouldNotCheck

SHIPPED = "skills/runbook/SKILL.md"
BRACES = ["{dist,skills}"]


def engines(entries):
    return {"devEngines": {"packageManager": entries}}


@pytest.fixture
def pack(tmp_path):
    def pack(tree=(), **fields):
        tree = {"package.json": package_json(**fields), **skill("skills/runbook"), **dict(tree)}
        return packed(write(tmp_path / "source", tree), tmp_path / "out")

    return pack


@pytest.fixture
def only_on_path(tmp_path, monkeypatch):
    def keep(*names):
        (folder := tmp_path / "bin").mkdir()
        for name in ("node", "sh", "git", *names):
            (folder / name).symlink_to(shutil.which(name))
        monkeypatch.setenv("PATH", str(folder))

    return keep


@pytest.mark.parametrize(
    ("fields", "lock", "name"),
    [
        ({}, "bun.lockb", "bun"),
        ({"packageManager": "bun@1.5.0"}, "yarn.lock", "bun"),
        (engines([{"name": "yarn"}, {"name": "pnpm"}]), "pnpm-lock.yaml", "pnpm"),
        (engines([None, {"name": 1}, {"name": "other"}]), "yarn.lock", "yarn"),
    ],
)
def test_declared_packer(tmp_path, fields, lock, name):
    [package] = find_packages(write(tmp_path, {"package.json": package_json(**fields), lock: ""}))
    assert declared_packer(package).name == name


@posix_only
@pytest.mark.parametrize("fields", [{}, engines({"name": "bun", "onFail": "warn"})])
def test_npm_stands_in_for_a_bun_that_is_not_required(pack, only_on_path, fields):
    only_on_path("npm")
    built = pack({"bun.lock": "{}"}, **fields)
    assert SHIPPED in built.artifact.files
    assert built.notes[0].startswith("widget was packed with npm: ")


@posix_only
@pytest.mark.parametrize(
    "fields", [{"packageManager": "bun@1.5.0"}, engines({"name": "bun"}), {"files": BRACES}]
)
def test_a_required_bun_is_asked_for(pack, only_on_path, fields):
    only_on_path("npm")
    with pytest.raises(CouldNotCheck, match="install Bun"):
        pack({"bun.lock": "{}"}, **fields)


def test_npm_refuses_a_node_that_dev_engines_rules_out(pack):
    with pytest.raises(CouldNotCheck, match="use Node >=999, as the project asks"):
        pack(devEngines={"runtime": {"name": "node", "version": ">=999"}})


@pytest.mark.packers
@pytest.mark.parametrize("fields", [{}, {"packageManager": "bun@1.5.0"}, engines({"name": "bun"})])
def test_bun_expands_braces(pack, use_packer, fields):
    use_packer("bun@1")
    built = pack({"bun.lock": "{}"}, files=BRACES, **fields)
    assert SHIPPED in built.artifact.files
    assert built.notes == ()


@pytest.mark.packers
def test_bun_runs_scripts_whatever_the_user_prefers(pack, use_packer, tmp_path, monkeypatch):
    fields = use_packer("bun@1")
    monkeypatch.setenv("HOME", str(write(tmp_path / "home", {".npmrc": "ignore-scripts=true\n"})))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    assert "made" in pack(scripts={"prepack": "echo > made"}, **fields).artifact.files


@posix_only
@pytest.mark.packers
@pytest.mark.parametrize("pin", ["pnpm@10.33.1", "yarn@1.22.22"])
def test_scripts_can_call_a_packer_that_corepack_brings(
    pack, use_packer, only_on_path, tmp_path, monkeypatch, pin
):
    use_packer("corepack")
    only_on_path("corepack")
    monkeypatch.setenv("COREPACK_HOME", str(tmp_path / "corepack"))
    scripts = {"prepack": f"{pin.partition('@')[0]} run build", "build": "echo > made"}
    built = pack(packageManager=pin, scripts=scripts)
    assert "made" in built.artifact.files
    assert built.notes == ()


@pytest.mark.packers
@pytest.mark.parametrize("major", [10, 12])
def test_the_same_major_serves_for_a_pin_that_cannot_be_had(
    pack, use_packer, major, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    found = use_packer(f"pnpm@{major}")["packageManager"].partition("@")[2]
    scripts = {"prepack": "pnpm run build", "build": "echo > made"}
    built = pack(packageManager=f"pnpm@{major}.999.0", scripts=scripts)
    assert "made" in built.artifact.files
    assert built.notes == (
        f"widget was packed with pnpm {found}, not with the {major}.999.0 that it pins",
    )
    with pytest.raises(CouldNotCheck, match="calls for pnpm 9, which could not be started"):
        pack(packageManager="pnpm@9.999.0")
