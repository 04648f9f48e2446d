"""Open an npm tarball, a wheel or an sdist, refusing what is unsafe to unpack."""

import os
import posixpath
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.archive_entries import Entry, is_zip, refuse, tar_entries, zip_entries
from pytest_skills.artifacts.ecosystem import Ecosystem
from pytest_skills.artifacts.model import Artifact
from pytest_skills.base import limits
from pytest_skills.base.errors import CouldNotCheck

_TAR_METADATA = re.compile(r"[^/]+/(package\.json|PKG-INFO)")
WHEEL_METADATA = re.compile(r"[^/]+\.dist-info/METADATA")
_WHEEL_LIBRARY = re.compile(r"^[^/]+\.data/(purelib|platlib)/")

NPM_NAME = re.compile(r"(@[\w~'!()*-][\w.~'!()*-]*/)?[\w~'!()*-][\w.~'!()*-]*")
_PYTHON_NAME = re.compile(r"[A-Za-z0-9][\w.-]*")


def open_artifact(path: Path, *, trusted: bool = False) -> Artifact:
    """Read `path` to its end and tell its kind by its content."""
    if not os.path.isfile(path):
        raise CouldNotCheck(f"{path} is not a file", "name a built .tgz, .whl or sdist")
    try:
        artifact = _open_wheel(path) if is_zip(path) else _open_tarball(path, trusted)
    except OSError as error:
        raise CouldNotCheck(f"{path} cannot be read: {error}", "check the file") from error
    # The name becomes a folder when it is installed.
    if not _valid_names(artifact.ecosystem).fullmatch(artifact.name):
        raise CouldNotCheck(
            f"{path.name} is refused: {artifact.name[:200]!r} is not a valid package name",
            "correct the name in its manifest and pack it again",
        )
    return artifact


def _valid_names(ecosystem: Ecosystem) -> re.Pattern[str]:
    match ecosystem:
        case Ecosystem.NPM:
            return NPM_NAME
        case Ecosystem.PYTHON:
            return _PYTHON_NAME


def _open_wheel(path: Path) -> Artifact:
    names, metadata = _read_entries(path, zip_entries(path), WHEEL_METADATA)
    if len(metadata) != 1:
        raise _not_a_package(path, "one .dist-info/METADATA")
    files = frozenset(_WHEEL_LIBRARY.sub("", name) for name in names)
    return Artifact(path, "wheel", *_name_and_version(*metadata.values()), files)


def _open_tarball(path: Path, trusted: bool) -> Artifact:
    names, metadata = _read_entries(path, tar_entries(path, trusted=trusted), _TAR_METADATA)
    inside = [name.partition("/")[2] for name in names if "/" in name]
    found = {posixpath.basename(name): content for name, content in metadata.items()}
    # A repository that is both kinds of package puts both files in both tarballs.
    if "PKG-INFO" in found and "package/package.json" not in metadata:
        name, version = _name_and_version(found["PKG-INFO"])
        return Artifact(path, "sdist", name, version, frozenset(inside), trusted)
    if "package.json" not in found:
        raise _not_a_package(path, "package.json or PKG-INFO in its top folder")
    manifest = manifests.parse(Path("package.json"), found["package.json"])
    if manifest.error:
        raise refuse(path, f"its package.json is not a JSON object ({manifest.error})")
    name, version = (str(manifest.data.get(key, "")) for key in ("name", "version"))
    return Artifact(path, "npm", name, version, frozenset(map(npm_name, inside)), trusted)


def _read_entries(
    path: Path, entries: Iterable[Entry], wanted: re.Pattern[str]
) -> tuple[list[str], dict[str, bytes]]:
    """The names of the regular files, and the content of the wanted ones."""
    names, contents = [], {}
    for entry in entries:
        if entry.target is not None:
            continue
        names.append(entry.name)
        if wanted.fullmatch(entry.name):
            if entry.size > limits.FILE_BYTES:
                limit = limits.megabytes(limits.FILE_BYTES)
                raise refuse(path, f"its entry {entry.name!r} passes the limit of {limit}")
            with entry.open() as file:
                contents[entry.name] = file.read()
            if len(contents) > 2:
                raise refuse(path, f"its entry {entry.name!r} belongs to a second package")
    return names, contents


def _name_and_version(metadata: bytes) -> tuple[str, str]:
    from email.parser import HeaderParser

    headers = HeaderParser().parsestr(metadata.decode("utf-8", "replace"))
    return headers.get("Name", "").strip(), headers.get("Version", "").strip()


def _not_a_package(path: Path, missing: str) -> CouldNotCheck:
    return CouldNotCheck(
        f"{path.name} is not an npm tarball, a wheel or an sdist: it lacks {missing}",
        "name a file that `npm pack` or `python -m build` wrote",
    )


def npm_name(name: str) -> str:
    """npm installs each .gitignore as .npmignore."""
    return re.sub(r"(^|/)\.gitignore$", r"\1.npmignore", name)


def contents(tarball: Artifact) -> Iterator[tuple[str, Entry]]:
    """Each entry with its path below the top folder. The file is checked again on the way."""
    for entry in tar_entries(tarball.path, trusted=tarball.trusted):
        if name := entry.name.partition("/")[2]:
            yield name, entry


def skill_texts(artifact: Artifact) -> Iterator[tuple[str, bytes]]:
    """Yield the path and the content of each SKILL.md."""
    is_wheel = artifact.kind == "wheel"
    entries = ((e.name, e) for e in zip_entries(artifact.path)) if is_wheel else contents(artifact)
    for name, entry in entries:
        if name.rpartition("/")[2] == "SKILL.md" and entry.target is None:
            with entry.open() as file:
                yield name, file.read(limits.FILE_BYTES)


def write_entry(entry: Entry, folder: Path, name: str) -> None:
    target = folder / name
    # On Windows, a drive letter anywhere in the name would replace the folder.
    if not target.is_relative_to(folder):
        raise OSError(f"the entry {entry.name!r} leaves the package")
    target.parent.mkdir(parents=True, exist_ok=True)
    mode = entry.mode & 0o777 | 0o666
    with (
        entry.open() as source,
        open(target, "wb", opener=lambda path, flags: os.open(path, flags, mode)) as file,
    ):
        shutil.copyfileobj(source, file)


def confined(path: Path, project: Path) -> Path:
    """Return `path`, unless writing there would land outside `project`."""
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(project)):
        raise CouldNotCheck(
            f"{str(path)!r} leads out of the project, so nothing is installed there",
            "remove the link or the path that leads out",
        )
    return path
