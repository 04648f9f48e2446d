"""Lay an npm tarball down in a project's node_modules."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.archive import confined, contents, npm_name, write_entry
from pytest_skills.artifacts.model import Artifact
from pytest_skills.base.patterns import tidy


def install_tarball(artifact: Artifact, project: Path) -> Path:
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
