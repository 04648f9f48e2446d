"""Files that a wheel installs in the environment's prefix, as each backend is asked for them."""

from collections.abc import Iterator
from typing import NamedTuple

from pytest_skills.artifacts.manifests import Manifest, strings

_FOLDER_SETTINGS = (
    ("tool", "flit", "external-data", "directory"),
    ("tool", "uv", "build-backend", "data", "data"),
    ("tool", "uv", "build-backend", "data", "purelib"),
    ("tool", "uv", "build-backend", "data", "platlib"),
    ("tool", "maturin", "data"),
)


class SharedData(NamedTuple):
    """A glob or a folder of the source, and the setting that lists it."""

    pattern: str
    manifest: Manifest
    key: tuple[str, ...]


def in_pyproject(pyproject: Manifest, backend: str, name: str) -> Iterator[SharedData]:
    """Yield what pyproject.toml lists, except for hatchling, whose tables are read together."""
    for key in _FOLDER_SETTINGS:
        yield from (SharedData(folder, pyproject, key) for folder in pyproject.strings(*key))
    if backend == "maturin" and not pyproject.get("tool", "maturin", "data"):
        module = pyproject.string("tool", "maturin", "module-name") or name
        yield SharedData(f"{module.replace('-', '_')}.data", pyproject, ("tool", "maturin"))
    key = ("tool", "pdm", "build", "wheel-data")
    for scheme in pyproject.table(*key):
        for entry in pyproject.array(*key, scheme):
            paths = strings(entry.get("path") if isinstance(entry, dict) else entry)
            yield from (SharedData(path, pyproject, key) for path in paths)
    key = ("tool", "setuptools", "data-files")
    for globs in pyproject.table(*key).values():
        yield from (SharedData(glob, pyproject, key) for glob in strings(globs))


def in_setup_files(setup_cfg: Manifest, setup_py: Manifest) -> Iterator[SharedData]:
    """Yield what setuptools' own files list."""
    for listed in setup_cfg.table("options.data_files").values():
        for glob in str(listed).replace(",", " ").split():
            yield SharedData(glob, setup_cfg, ("options.data_files",))
    entries = setup_py.get("data_files")
    for entry in entries if isinstance(entries, list | tuple) else ():
        files = entry[-1] if entry and isinstance(entry, list | tuple) else entry
        for path in strings(list(files) if isinstance(files, tuple) else files):
            yield SharedData(path, setup_py, ("data_files",))
