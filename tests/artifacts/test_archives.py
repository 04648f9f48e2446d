"""Opening and installing archives that a stranger made."""

import gzip
import io
import os
import pickle
import random
import stat
import tarfile
import zipfile
from contextlib import suppress

import pytest
from artifact_trees import Link, package_json, write

from pytest_skills.artifacts.archive import open_artifact
from pytest_skills.artifacts.install import install
from pytest_skills.base import limits
from pytest_skills.base.errors import CouldNotCheck

METADATA = "Metadata-Version: 2.1\nName: widget\nVersion: 1.0.0\n"


def member(name, **attributes):
    info = tarfile.TarInfo(name)
    for key, value in attributes.items():
        setattr(info, key, value)
    return info


def tarball(path, *members, files=None):
    with tarfile.open(path, "w:gz") as tar:
        for name, text in (files or {"package/package.json": package_json()}).items():
            tar.addfile(member(name, size=len(text)), io.BytesIO(text.encode()))
        for info in members:
            tar.addfile(info)
    return path


def wheel(path, files):
    described = {
        "widget-1.0.0.dist-info/METADATA": METADATA,
        "widget-1.0.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
        "widget-1.0.0.dist-info/RECORD": "",
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, text in (described | files).items():
            zipped.writestr(name, text)
    return path


def test_kind_is_told_by_content(tmp_path):
    both = {"package.json": package_json(), "PKG-INFO": METADATA}
    npm = tarball(tmp_path / "a", files={f"package/{name}": both[name] for name in both})
    sdist = tarball(tmp_path / "b", files={f"widget-1.0.0/{name}": both[name] for name in both})
    opened = [open_artifact(path) for path in (npm, sdist, wheel(tmp_path / "c", {}))]
    assert [artifact.kind for artifact in opened] == ["npm", "sdist", "wheel"]
    assert {(artifact.name, artifact.version) for artifact in opened} == {("widget", "1.0.0")}
    assert opened[0].files == set(both)
    assert os.fspath(opened[0]) == str(npm)


@pytest.mark.parametrize(
    ("info", "reason"),
    [
        (member("package/../../x"), "climbs out"),
        (member("package/..\\..\\x"), "climbs out"),
        (member("/x"), "absolute path"),
        (member("package/C:/x"), "absolute path"),
        (member("package/x", type=tarfile.SYMTYPE, linkname=".."), "is a link"),
        (member("package/x", type=tarfile.LNKTYPE, linkname="package/package.json"), "is a link"),
        (member("package/x", type=tarfile.CHRTYPE), "is a device"),
        (member("package/x", type=tarfile.FIFOTYPE), "is a device"),
    ],
)
def test_unsafe_tar_entry_is_refused_by_name(tmp_path, info, reason):
    with pytest.raises(CouldNotCheck, match=reason) as refusal:
        open_artifact(tarball(tmp_path / "widget.tgz", info))
    assert repr(info.name) in refusal.value.message


@pytest.mark.parametrize(
    ("name", "kind", "reason"),
    [
        ("../x", stat.S_IFREG, "climbs out"),
        ("/x", stat.S_IFREG, "has an absolute path"),
        ("x", stat.S_IFLNK, "is a link"),
        ("x", stat.S_IFBLK, "is a device"),
    ],
)
def test_unsafe_zip_entry_is_refused_by_name(tmp_path, name, kind, reason):
    info = zipfile.ZipInfo(name)
    info.external_attr = kind << 16
    with pytest.raises(CouldNotCheck, match=f"'{name}' {reason}"):
        open_artifact(wheel(tmp_path / "widget.whl", {info: ""}))


def test_our_own_tarball_drops_links_and_stray_entries(tmp_path):
    link = member("package/link", type=tarfile.SYMTYPE, linkname="..")
    path = tarball(tmp_path / "widget.tgz", link, member("package/../../stray"))
    artifact = pickle.loads(pickle.dumps(open_artifact(path, trusted=True)))
    assert artifact.files == {"package.json"}
    assert os.listdir(install(artifact, tmp_path / "project")) == ["package.json"]
    assert not list(tmp_path.rglob("stray"))


@pytest.mark.parametrize("kept", [0, 0.3, 0.6, 0.98])
def test_truncated_files_are_refused(tmp_path, kept):
    for path in (tarball(tmp_path / "widget.tgz"), wheel(tmp_path / "widget.whl", {})):
        path.write_bytes(path.read_bytes()[: int(path.stat().st_size * kept)])
        with pytest.raises(CouldNotCheck, match="truncated or corrupt"):
            open_artifact(path)


def test_tar_cut_between_entries_is_refused(tmp_path):
    path = tarball(tmp_path / "widget.tgz", member("package/second"))
    path.write_bytes(gzip.compress(gzip.decompress(path.read_bytes())[:1024]))
    with pytest.raises(CouldNotCheck, match="truncated or corrupt"):
        open_artifact(path)


def test_random_damage_is_refused_or_harmless(tmp_path):
    chance = random.Random(0)
    tar = gzip.decompress(tarball(tmp_path / "a", member("package/é" * 20)).read_bytes())[:4096]
    zipped = wheel(tmp_path / "b", {"widget/a.py": "a = 1\n" * 20}).read_bytes()
    path = tmp_path / "damaged"
    for attempt in range(200):
        content = bytearray(tar if attempt % 2 else zipped)
        content[chance.randrange(len(content))] = chance.randrange(256)
        path.write_bytes(content)
        with suppress(CouldNotCheck):
            install(open_artifact(path), tmp_path / "project")
    assert sorted(os.listdir(tmp_path)) == ["a", "b", "damaged", "project"]


def test_size_is_refused_from_the_header_alone(tmp_path):
    path = tmp_path / "widget.tgz"
    path.write_bytes(gzip.compress(member("package/big", size=limits.ARCHIVE_BYTES + 1).tobuf()))
    with pytest.raises(
        CouldNotCheck, match="limit of 2048 MiB unpacked at its entry 'package/big'"
    ):
        open_artifact(path)


def test_entry_count_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_ENTRIES", 2)
    many = tarball(tmp_path / "widget.tgz", member("package/a"), member("package/b"))
    for path in (many, wheel(tmp_path / "widget.whl", {})):
        with pytest.raises(CouldNotCheck, match="limit of 2 entries"):
            open_artifact(path)


def test_oversized_header_is_refused(tmp_path):
    bloated = member("package/a", pax_headers={"comment": "x" * limits.MIB})
    with pytest.raises(CouldNotCheck, match="headers or padding pass the limit"):
        open_artifact(tarball(tmp_path / "widget.tgz", bloated))


@pytest.mark.parametrize("name", ["../../x", "/x", "@scope/..", "a/b", "..", "C:\\x", ""])
def test_package_name_cannot_be_a_path(tmp_path, name):
    path = tarball(tmp_path / "x.tgz", files={"package/package.json": package_json(name=name)})
    with pytest.raises(CouldNotCheck, match="not a valid package name"):
        open_artifact(path)


def test_entry_point_cannot_leave_the_project(tmp_path):
    scripts = {"widget-1.0.0.dist-info/entry_points.txt": "[console_scripts]\n../../../x = a:b\n"}
    with pytest.raises(CouldNotCheck, match="leads out of the project"):
        install(open_artifact(wheel(tmp_path / "widget.whl", scripts)), tmp_path / "project")
    assert not (tmp_path / "x").exists()


def test_nothing_is_installed_through_a_link_out_of_the_project(tmp_path):
    links = {f"project/{name}": Link("../outside") for name in ("node_modules", ".venv")}
    write(tmp_path, {"outside/kept": "", **links})
    for path in (tarball(tmp_path / "widget.tgz"), wheel(tmp_path / "widget.whl", {})):
        with pytest.raises(CouldNotCheck, match="leads out of the project"):
            install(open_artifact(path), tmp_path / "project")
    assert os.listdir(tmp_path / "outside") == ["kept"]


def test_reinstalling_replaces(tmp_path):
    project = tmp_path / "project"
    for version in ("old", "new"):
        name = f"skills/{version}/SKILL.md"
        npm = tarball(tmp_path / "widget.tgz", member(f"package/{name}"))
        folder = install(open_artifact(npm), project)
        site = install(open_artifact(wheel(tmp_path / "w.whl", {f"widget/{name}": ""})), project)
    assert os.listdir(folder / "skills") == os.listdir(site / "widget/skills") == ["new"]
    assert (project / "pyproject.toml").read_text().count('"widget"') == 1
