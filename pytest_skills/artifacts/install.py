"""Install an artifact in a project as npm or pip would: offline, alone, running nothing."""

import json
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.archive import Artifact, confined, contents, npm_name, write_entry
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.patterns import tidy


def install(artifact: Artifact, project: Path) -> Path:
    """Return the package's folder in node_modules, or the site-packages of `project/.venv`."""
    try:
        project.mkdir(parents=True, exist_ok=True)
        if artifact.kind == "npm":
            return _install_tarball(artifact, project)

        from pytest_skills.artifacts.install_wheel import install_wheel

        if artifact.kind == "wheel":
            return install_wheel(artifact, project)

        from pytest_skills.artifacts.pack import wheel_from_sdist

        with tempfile.TemporaryDirectory(prefix=".wheel-", dir=project) as out:
            return install_wheel(wheel_from_sdist(artifact, Path(out)), project)
    except OSError as error:
        raise CouldNotCheck(
            f"{artifact.path.name} cannot be installed: {error}",
            "check that the disk has room, and that the archive's paths are valid and distinct",
        ) from error


def _install_tarball(artifact: Artifact, project: Path) -> Path:
    folder = project / "node_modules" / artifact.name
    confined(folder.parent, project)
    manifest = manifests.read(confined(project / "package.json", project))
    if problem := manifest.problem("package.json"):
        raise problem
    if folder.is_symlink():
        folder.unlink()
    elif folder.exists():
        shutil.rmtree(confined(folder, project))
    try:
        _unpack(artifact, confined(folder, project))
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    _link_commands(folder, confined(project / "node_modules" / ".bin", project))

    dependencies = {**manifest.table("dependencies"), artifact.name: f"^{artifact.version}"}
    updated = {**manifest.data, "dependencies": dependencies}
    manifest.path.write_text(json.dumps(updated, indent=2) + "\n", encoding="utf-8")
    return folder


def _unpack(artifact: Artifact, folder: Path) -> None:
    written = set()
    for name, entry in contents(artifact):
        installed = npm_name(name)
        yields_to_npmignore = installed != name and installed in written
        if entry.target is None and not yields_to_npmignore:
            write_entry(entry, folder, installed)
            written.add(installed)


def _link_commands(folder: Path, bin_folder: Path) -> None:
    """npm makes each `bin` file executable, whatever the tarball says."""
    manifest = manifests.read(folder / "package.json")
    commands = manifest.table("bin") or {folder.name: manifest.string("bin")}
    for command, path in commands.items():
        script = Path(os.path.normpath(folder / tidy(str(path))))
        if not (script.is_relative_to(folder) and os.path.isfile(script)):
            continue
        mode = script.stat().st_mode
        script.chmod(mode | (mode & 0o444) >> 2)
        link = bin_folder / Path(command).name
        # Links need a permission on Windows, and no client looks for skills here.
        with suppress(OSError, ValueError):
            bin_folder.mkdir(exist_ok=True)
            link.unlink(missing_ok=True)
            link.symlink_to(os.path.relpath(script, bin_folder))
