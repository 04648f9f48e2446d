"""The programs that a package provides, and how a command calls one of them."""

import configparser
import json
import posixpath
import re
import zipfile
from contextlib import suppress
from typing import Any

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.ecosystem import Ecosystem
from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.base import limits

_STARTS = r"(?P<start>(?:^|[;&|(])\s*(?:\w+=\S*\s+)*)"
# These would fetch the published package, where we want the one that was just packed.
_RUNNER = (
    r"(?:(?:npx|pnpx|bunx|bun x|(?:pnpm|yarn) (?:dlx|exec)|npm (?:exec|x)|uvx|uv (?:tool )?run"
    r"|pipx run|poetry run)\s+(?:(?:--from|--package|--spec|-p)[= ]\S+\s+|-\S+\s+)*)?"
)
_ENDS = r"(?:(?:@|==)\S+)?(?=\s|$|[;&|)])"
_SCRIPT = re.compile(r"""([\w.-]+)["']?\s*=\s*["']?[\w.]+:[\w.]+""")


def as_installed(command: str, source: Package | Artifact) -> str | None:
    """Return the command as it calls the package once that is installed, or None if it doesn't."""
    programs = _programs(source)
    calls = {name: name for name in programs}
    # A runner also takes the package's own name for its only program, or for its namesake.
    usual = next((name for name in programs if name == source.name.rpartition("/")[2]), None)
    if only := usual or (programs[0] if len(programs) == 1 else None):
        calls.setdefault(source.name, only)
    for module in _modules(source):
        calls |= {
            f"{python} -m {module}": f"python -m {module}" for python in ("python", "python3")
        }
    if not calls:
        return None
    names = "|".join(map(re.escape, sorted(calls, key=len, reverse=True)))
    pattern = re.compile(rf"{_STARTS}{_RUNNER}(?P<name>{names}){_ENDS}")
    rewritten, calls_made = pattern.subn(lambda call: call["start"] + calls[call["name"]], command)
    return rewritten if calls_made else None


def missing_program(artifact: Artifact, name: str) -> str | None:
    """Return the file that an npm artifact gives for that program, if it lacks the file."""
    if artifact.ecosystem is not Ecosystem.NPM or name not in _programs(artifact):
        return None
    listed = package_json_of(artifact)["bin"]
    file = posixpath.normpath(str(listed if isinstance(listed, str) else listed[name]))
    return None if file in artifact.files else file


def _programs(source: Package | Artifact) -> list[str]:
    match source.ecosystem:
        case Ecosystem.NPM:
            listed = package_json_of(source).get("bin")
            if isinstance(listed, str):
                return [source.name.rpartition("/")[2]]
            return list(listed) if isinstance(listed, dict) else []
        case Ecosystem.PYTHON:
            return _declared_scripts(source) if isinstance(source, Package) else _scripts_in(source)


def _modules(source: Package | Artifact) -> list[str]:
    """Return the Python modules that `python -m` can run."""
    if isinstance(source, Package):
        return [folder.name for folder in source.import_packages]
    mains = (name for name in source.files if name.endswith("/__main__.py"))
    return [name.split("/")[-2] for name in mains if source.ecosystem is Ecosystem.PYTHON]


def package_json_of(source: Package | Artifact) -> dict[str, Any]:
    if isinstance(source, Package):
        return dict(manifests.read(source.manifest).data)
    with suppress(ValueError):
        manifest = json.loads(file_in(source, "package.json") or b"{}")
        return manifest if isinstance(manifest, dict) else {}
    return {}


def _declared_scripts(package: Package) -> list[str]:
    pyproject = manifests.read(package.folder / "pyproject.toml")
    names = [*pyproject.table("project", "scripts"), *pyproject.table("tool", "poetry", "scripts")]
    for file in ("setup.py", "setup.cfg"):
        names += _SCRIPT.findall(manifests.read(package.folder / file).text)
    return list(dict.fromkeys(names))


def _scripts_in(artifact: Artifact) -> list[str]:
    if artifact.kind == "sdist":
        texts = (file_in(artifact, name) for name in ("pyproject.toml", "setup.py", "setup.cfg"))
        return _SCRIPT.findall(b"\n".join(texts).decode("utf-8", "replace"))
    names = [name.rpartition("/")[2] for name in artifact.files if ".data/scripts/" in name]
    listing = next((n for n in artifact.files if n.endswith(".dist-info/entry_points.txt")), None)
    parser = configparser.ConfigParser(delimiters="=", interpolation=None)
    parser.optionxform = str  # type: ignore[assignment,method-assign]
    with suppress(configparser.Error, KeyError):
        parser.read_string(file_in(artifact, listing or "").decode("utf-8", "replace"))
        names += parser["console_scripts"]
    return names


def file_in(artifact: Artifact, name: str) -> bytes:
    if name not in artifact.files:
        return b""
    if artifact.kind == "wheel":
        with zipfile.ZipFile(artifact.path) as wheel, wheel.open(name) as member:
            return member.read(limits.FILE_BYTES)
    from pytest_skills.artifacts.archive import contents

    for path, entry in contents(artifact):
        if path == name and entry.target is None:
            with entry.open() as file:
                return file.read(limits.FILE_BYTES)
    return b""
