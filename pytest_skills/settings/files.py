"""Reads a project's settings from pytest's files and from package.json, without pytest."""

import json
import mmap
import os
import re
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pytest_skills.base import limits
from pytest_skills.base.errors import SkillsError, unknown
from pytest_skills.base.paths import posix
from pytest_skills.settings.values import SETTINGS, Settings

PREFIX = "skills_"
PACKAGE_KEY = "pytest-skills"

# In pytest's order. The first four are pytest's file even when they are empty.
_OWN_FILES = ("pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini")
_PYTEST_FILES = (*_OWN_FILES, "pyproject.toml", "tox.ini", "setup.cfg")
_BOOLEANS = {
    **dict.fromkeys(("y", "yes", "t", "true", "on", "1"), True),
    **dict.fromkeys(("n", "no", "f", "false", "off", "0"), False),
}


def read_settings(start: Path) -> tuple[Settings, Path]:
    """The settings that apply in the folder `start`, and pytest's rootdir for it."""
    start = Path(os.path.abspath(start))
    folders = (start, *start.parents)
    pyproject = None
    for path in (folder / name for folder in folders for name in _PYTEST_FILES):
        if os.path.isfile(path):
            section = _pytest_section(_File(path, start))
            if section is not None:
                return with_package_json(section, path, start), path.parent
            pyproject = pyproject or (path if path.name == "pyproject.toml" else None)
    with_setup = (folder for folder in folders if os.path.isfile(folder / "setup.py"))
    rootdir = pyproject.parent if pyproject else next(with_setup, start)
    return with_package_json({}, pyproject, start), rootdir


def with_package_json(given: Mapping[str, object], ini_file: Path | None, start: Path) -> Settings:
    """The `skills_` keys among `given`, over those of the root package.json."""
    start = Path(os.path.abspath(start))
    ini = _File(ini_file, start) if ini_file else None
    ours = {key: value for key, value in given.items() if key.lower().startswith(PREFIX)}
    from_pytest = _validated(ours, PREFIX, ini)
    manifests = [_File(path, start) for path in _package_files(start)]
    from_package: dict[str, Any] = {}
    # A project with a package.json and no file of pytest's needs no new file for its settings.
    holder = ini or next(iter(manifests), None)
    build_folder = ""
    for manifest in manifests:
        if (section := _package_section(manifest)) is not None:
            from_package = _validated(section, "", manifest)
            build_folder = posix(manifest.path.parent) if "build" in from_package else ""
            # An exemption added to pytest's file would hide those that are here.
            has_exemptions = "ignore" in from_package.keys() - from_pytest.keys()
            holder = manifest if has_exemptions or not (ini and from_pytest) else ini
            break
    if "build" in from_pytest:
        build_folder = posix(ini.path.parent) if ini else ""
    return Settings(
        **from_package | from_pytest,
        build_folder=build_folder,
        file=holder.shown if holder else "pytest.ini",
    )


class _File(NamedTuple):
    path: Path
    start: Path

    @property
    def shown(self) -> str:
        return posix(os.path.relpath(self.path, self.start))

    def error(self, line: int, message: str) -> SkillsError:
        return SkillsError(f"{self.shown}:{line}: {message}")

    def text(self) -> str:
        try:
            with self.path.open("rb") as file:
                content = file.read(limits.FILE_BYTES + 1)
            if len(content) > limits.FILE_BYTES:
                limit = limits.megabytes(limits.FILE_BYTES)
                raise self.error(1, f"the file is larger than the limit of {limit}")
            return content.decode("utf-8-sig")
        except OSError as error:
            raise self.error(1, f"the file cannot be read: {error.strerror}") from None
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise self.error(line, "the file is not UTF-8; save it as UTF-8") from None

    def line_of(self, key: str) -> int | None:
        text = self.text()
        ours = re.search(rf'"{PACKAGE_KEY}"\s*:', text) if self.path.suffix == ".json" else None
        as_key = re.compile(rf"(?<![\w-]){re.escape(key)}[\"']?\s*[=:]")
        for found in as_key.finditer(text, ours.start() if ours else 0):
            before = text[: found.start()].split("\n")
            if not before[-1].lstrip().startswith(("#", ";")):
                return len(before)
        return None


def _validated(given: Mapping[str, object], prefix: str, file: _File | None) -> dict[str, Any]:
    """Each value by its field's name, and in its field's type."""
    values = {}
    for key, value in given.items():
        name = key.removeprefix(prefix)
        try:
            if name not in SETTINGS:
                raise ValueError(unknown("setting", key, [prefix + known for known in SETTINGS]))
            if SETTINGS[name].about.is_lines and isinstance(value, str):
                value = value.splitlines()
            values[name] = _converted(key, value, SETTINGS[name].kind)
        except ValueError as error:
            line = file and file.line_of(key)
            # A key that is not in the file came from -o.
            raise file.error(line, str(error)) if file and line else SkillsError(error) from None
    return values


def _converted(key: str, value: object, kind: type) -> object:
    if kind is bool:
        value = _BOOLEANS.get(value.strip().lower()) if isinstance(value, str) else value
        if isinstance(value, bool):
            return value
        raise ValueError(f"{key} must be true or false")
    if kind is tuple:
        try:
            value = shlex.split(value) if isinstance(value, str) else value
        except ValueError as error:
            raise ValueError(f"{key} cannot be split into words: {str(error).lower()}") from None
        if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
            return tuple(value)
        raise ValueError(f"{key} must be a list of strings")
    if isinstance(value, str):
        return value
    raise ValueError(f"{key} must be a string")


def _pytest_section(file: _File) -> Mapping[str, object] | None:
    """pytest's keys in a file; None if pytest would go on to the next file."""
    section = _toml_section(file) if file.path.suffix == ".toml" else _ini_section(file)
    return {} if section is None and file.path.name in _OWN_FILES else section


def _ini_section(file: _File) -> Mapping[str, object] | None:
    import iniconfig

    try:
        sections = iniconfig.IniConfig(file.shown, file.text()).sections
    except iniconfig.ParseError as error:
        raise file.error(error.lineno + 1, error.msg) from None
    if file.path.name != "setup.cfg":
        return sections.get("pytest")
    if "pytest" in sections and "tool:pytest" not in sections:
        raise file.error(1, "pytest reads [tool:pytest] here; rename the section [pytest]")
    return sections.get("tool:pytest")


def _toml_section(file: _File) -> Mapping[str, object] | None:
    import tomllib

    def table(parent: Mapping[str, Any], key: str) -> dict[str, Any]:
        if isinstance(found := parent.get(key, {}), dict):
            return found
        raise file.error(file.line_of(key) or 1, f"{key} must be a table")

    text = file.text()
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise file.error(1, "the file is nested too deeply") from None
    except ValueError as error:
        at = re.search(r"\(at line (\d+)", str(error))
        line = int(at[1]) if at else text.rstrip().count("\n") + 1
        raise file.error(line, f"the file is not valid TOML: {error}") from None
    if file.path.name != "pyproject.toml":
        for key in (key for key in document if key.lower().startswith(PREFIX)):
            raise file.error(file.line_of(key) or 1, f"{key} must be under [pytest]")
        return table(document, "pytest")
    native = table(table(document, "tool"), "pytest")
    if "ini_options" not in native:
        return native or None
    as_ini = table(native, "ini_options")
    del native["ini_options"]
    if native and as_ini:
        line = file.line_of(next(iter(native))) or 1
        raise file.error(line, "use [tool.pytest] or [tool.pytest.ini_options], not both")
    return native or {
        key: value if isinstance(value, list) else str(value) for key, value in as_ini.items()
    }


def _package_files(start: Path) -> Iterator[Path]:
    """Each package.json from `start` up to the top of its git repository."""
    for folder in (start, *start.parents):
        if os.path.isfile(folder / "package.json"):
            yield folder / "package.json"
        if os.path.exists(folder / ".git"):
            return


def _package_section(file: _File) -> Mapping[str, object] | None:
    """Our key's value. The faults of a manifest that lacks it are for the package's check."""
    if not _mentions_us(file.path):
        return None
    try:
        manifest = json.loads(file.text())
    except json.JSONDecodeError as error:
        raise file.error(error.lineno, f"the file is not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise file.error(1, "the file is nested too deeply, or has too long a number") from None
    if not isinstance(manifest, dict) or PACKAGE_KEY not in manifest:
        return None
    if isinstance(section := manifest[PACKAGE_KEY], dict):
        return section
    message = f'"{PACKAGE_KEY}" must be an object, such as {{"require": ["runbook"]}}'
    raise file.error(file.line_of(PACKAGE_KEY) or 1, message)


def _mentions_us(path: Path) -> bool:
    try:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            return data.find(f'"{PACKAGE_KEY}"'.encode()) >= 0
    except (OSError, ValueError):  # An empty file cannot be mapped.
        return False
