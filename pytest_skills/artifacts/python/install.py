"""Lay a wheel down in a project's .venv with `installer`."""

import configparser
import csv
import os
import platform
import re
import sys
import sysconfig
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import installer
import tomli_w
from installer.destinations import SchemeDictionaryDestination
from installer.exceptions import InstallerError
from installer.records import InvalidRecordEntry, RecordEntry
from installer.sources import WheelContentElement, WheelFile
from installer.utils import Scheme, get_launcher_kind
from packaging.utils import canonicalize_name

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.archive import WHEEL_METADATA, confined
from pytest_skills.artifacts.archive_entries import DAMAGE, refuse
from pytest_skills.artifacts.manifests import Manifest
from pytest_skills.artifacts.model import Artifact

# installer meets a malformed entry point with an assertion or a missing match.
_INVALID_WHEEL = (
    *DAMAGE,
    *(InstallerError, InvalidRecordEntry, configparser.Error, csv.Error),
    *(KeyError, AssertionError, AttributeError),
)


def install_wheel(wheel: Artifact, project: Path) -> Path:
    pyproject = manifests.read(confined(project / "pyproject.toml", project))
    if problem := pyproject.problem("pyproject.toml"):
        raise problem
    venv = project / ".venv"
    scheme = _create_venv(venv, wheel.name)
    site_packages = Path(scheme["purelib"])
    _uninstall(wheel.name, site_packages, venv)
    destination = _Destination(scheme, str(Path(scheme["scripts"], "python")), get_launcher_kind())
    try:
        with zipfile.ZipFile(wheel.path) as zipped:
            # installer trusts the file's name, which a download may have changed.
            metadata = next(filter(WHEEL_METADATA.fullmatch, zipped.namelist()))
            zipped.filename = f"{metadata.partition('.dist-info/')[0]}-py3-none-any.whl"
            installer.install(_Wheel(zipped), destination, {"INSTALLER": b"pytest-skills\n"})
    except _INVALID_WHEEL as error:
        raise refuse(wheel.path, f"it is not a valid wheel ({error})") from error
    _add_dependency(pyproject, wheel.name)
    return site_packages


class _Wheel(WheelFile):
    def get_contents(self) -> Iterator[WheelContentElement]:
        # installer skips these with a warning, which `-W error` would make a crash.
        return (each for each in super().get_contents() if "__pycache__/" not in each[0][0])


class _Destination(SchemeDictionaryDestination):
    def write_to_fs(
        self, scheme: Scheme, path: str, stream: BinaryIO, is_executable: bool
    ) -> RecordEntry:
        # The names of entry points and of RECORD's rows have not been checked yet.
        folder = Path(self.scheme_dict[scheme])
        confined(folder / path, folder).unlink(missing_ok=True)
        return super().write_to_fs(scheme, path, stream, is_executable)


def _create_venv(venv: Path, name: str) -> dict[str, str]:
    """Make an environment with no interpreter, and return where each kind of file goes."""
    bases = dict.fromkeys(("base", "platbase", "installed_base", "installed_platbase"), str(venv))
    paths = sysconfig.get_paths("venv", vars=bases)
    scheme = {key: paths[key] for key in ("purelib", "scripts", "data")}
    # Where the two differ, a real environment links lib64 to lib.
    scheme["platlib"] = scheme["purelib"]
    scheme["headers"] = str(
        venv / "include/site" / f"python{sysconfig.get_python_version()}" / name
    )
    for folder in scheme.values():
        confined(Path(folder), venv.parent)
    os.makedirs(scheme["purelib"], exist_ok=True)
    config = confined(venv / "pyvenv.cfg", venv.parent)
    if not config.exists():
        config.write_text(
            f"home = {Path(os.path.realpath(sys.executable)).parent}\n"
            "include-system-site-packages = false\n"
            f"version = {platform.python_version()}\n",
            encoding="utf-8",
        )
    return scheme


def _uninstall(name: str, site_packages: Path, venv: Path) -> None:
    for record in list(site_packages.glob("*.dist-info/RECORD")):
        if canonicalize_name(record.parent.name.partition("-")[0]) != canonicalize_name(name):
            continue
        for row in filter(None, csv.reader(record.read_text("utf-8").splitlines())):
            path = Path(os.path.normpath(site_packages / row[0]))
            confined(path.parent, venv)
            path.unlink(missing_ok=True)
            with suppress(OSError):
                while (path := path.parent) not in (site_packages, venv):
                    path.rmdir()


def _add_dependency(pyproject: Manifest, name: str) -> None:
    dependencies = pyproject.strings("project", "dependencies")
    names = [re.split(r"[^\w.-]", each.strip())[0] for each in dependencies]
    if canonicalize_name(name) in map(canonicalize_name, names):
        return
    table = pyproject.table("project") or {"name": "consumer", "version": "0"}
    updated = {**pyproject.data, "project": {**table, "dependencies": [*dependencies, name]}}
    pyproject.path.write_text(tomli_w.dumps(updated), encoding="utf-8")
