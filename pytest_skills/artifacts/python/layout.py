"""Where a Python project keeps its code and what it asks to ship, in each backend's terms."""

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.folders import matching, relative, subfolders
from pytest_skills.artifacts.manifests import strings
from pytest_skills.artifacts.python.shared_data import SharedData, in_pyproject, in_setup_files
from pytest_skills.base.patterns import covers, tidy

HATCH = ("tool", "hatch", "build")
HATCH_WHEEL = (*HATCH, "targets", "wheel")
HATCH_SDIST = (*HATCH, "targets", "sdist")

_NOT_CODE = {
    *("test", "tests", "testing", "doc", "docs", "example", "examples", "benchmarks", "skills"),
    *("scripts", "tools", "build", "dist", "venv", "env", "__pycache__"),
}


class PythonLayout:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.pyproject = manifests.read(folder / "pyproject.toml")
        self.setup_cfg = manifests.read(folder / "setup.cfg")
        self.setup_py = manifests.read(folder / "setup.py")

    @property
    def has_setup_script(self) -> bool:
        """Applications have scripts called setup.py too, which we must never run."""
        imports = r"^\s*(from|import)\s.*\b(setuptools|distutils|skbuild|setup)\b"
        return self.setup_py.line_matching(imports) is not None

    @property
    def backend(self) -> str:
        """The backend's top-level module."""
        declared = self.pyproject.string("build-system", "build-backend")
        return re.split(r"[.:]", declared)[0] or "setuptools"

    @property
    def name(self) -> str:
        return (
            self.pyproject.string("project", "name")
            or self.pyproject.string("tool", "poetry", "name")
            or self.pyproject.string("tool", "flit", "metadata", "module")
            or self.setup_cfg.string("metadata", "name")
            or self.setup_py.string("name")
        )

    def shared_data(self) -> Iterator[SharedData]:
        """Yield the files that a wheel installs in the environment's prefix."""
        yield from in_pyproject(self.pyproject, self.backend, self.name)
        yield from in_setup_files(self.setup_cfg, self.setup_py)

    def classifiers(self) -> list[str]:
        return [
            *self.pyproject.strings("project", "classifiers"),
            *self.pyproject.strings("tool", "poetry", "classifiers"),
            *self.setup_py.strings("classifiers"),
            *_cfg_list(self.setup_cfg.string("metadata", "classifiers")),
        ]

    def import_packages(self) -> tuple[Path, ...]:
        """Top-level ones: for `acme.widget`, the folder `acme`."""
        found = [path for path in self._configured() if os.path.isdir(path) and path != self.folder]
        if not found and self.backend != "setuptools":
            found = self.namesakes()
        if not found:
            found = self.namesakes() + self._discovered()
        return tuple(sorted(set(found)))

    def namesakes(self) -> list[Path]:
        """The import packages that carry the project's name."""
        words = re.split(r"[-_.]+", self.name.lower())
        return [
            folder
            for root in self._roots()
            for folder in subfolders(root)
            for count in range(1, len(words) + 1)
            if folder.name.lower() == "_".join(words[:count])
            and _holds_code(folder / "_".join(words[count:]))
        ]

    def named_paths(self) -> Iterator[str]:
        pyproject = self.pyproject
        for table in (HATCH, HATCH_WHEEL):
            for key in ("include", "only-include", "artifacts"):
                yield from pyproject.strings(*table, key)
            for key in ("force-include", "shared-data"):
                yield from pyproject.table(*table, key)
        for tool in ("poetry", "maturin"):
            for entry in pyproject.array("tool", tool, "include"):
                if isinstance(entry, str):
                    yield entry
                elif isinstance(entry, dict) and not _is_sdist_only(entry):
                    yield from strings(entry.get("path"))
        yield from pyproject.strings("tool", "pdm", "build", "includes")
        yield from (shared.pattern for shared in self.shared_data())
        for module, patterns in self.package_data().items():
            for folder in self.module_folders(module):
                yield from (f"{relative(folder, self.folder)}/{each}" for each in patterns)

    def package_data(self, setting: str = "package-data") -> dict[str, list[str]]:
        """A setuptools table of modules and their globs, from whichever file has it."""
        argument = setting.replace("-", "_")
        in_cfg = self.setup_cfg.table(f"options.{argument}")
        table = (
            self.pyproject.table("tool", "setuptools", setting)
            or self.setup_py.table(argument)
            or {module: _cfg_list(value) for module, value in in_cfg.items()}
        )
        return {str(module): strings(patterns) for module, patterns in table.items()}

    def module_folders(self, module: str) -> list[Path]:
        packages = self.import_packages()
        if module in ("", "*"):
            return list(packages)
        top, *rest = module.split(".")
        renamed = [self.folder / path for path in strings(self._package_dir().get(top))]
        named = [folder for folder in packages if folder.name == top]
        return [folder.joinpath(*rest) for folder in renamed or named]

    def _configured(self) -> Iterator[Path]:
        pyproject = self.pyproject
        for pattern in (
            *(pyproject.strings(*HATCH_WHEEL, "packages") or pyproject.strings(*HATCH, "packages")),
            *pyproject.strings("tool", "scikit-build", "wheel", "packages"),
        ):
            yield from matching(self.folder, pattern)
        for entry in pyproject.array("tool", "poetry", "packages"):
            if isinstance(entry, dict) and not _is_sdist_only(entry):
                top = tidy(str(entry.get("include"))).split("/")[0]
                yield from matching(self.folder / str(entry.get("from", "")), top)
        for pattern in (
            *pyproject.strings(*HATCH_WHEEL, "only-include"),
            *pyproject.strings(*HATCH_WHEEL, "include"),
            *pyproject.strings("tool", "pdm", "build", "includes"),
        ):
            yield from (path for path in self._discovered() if self._leads_into(pattern, path))
        for module in (
            *pyproject.strings("tool", "flit", "module", "name"),
            *pyproject.strings("tool", "uv", "build-backend", "module-name"),
            *pyproject.strings("tool", "maturin", "module-name"),
            *pyproject.strings("tool", "maturin", "python-packages"),
            *pyproject.strings("tool", "setuptools", "packages"),
            *self.setup_py.strings("packages"),
            *_cfg_list(self.setup_cfg.string("options", "packages")),
        ):
            yield from (root / module.split(".")[0] for root in self._roots())
        for module, path in self._package_dir().items():
            if module and isinstance(path, str):
                yield self.folder / tidy(path)

    def _leads_into(self, pattern: str, package: Path) -> bool:
        inside = relative(package, self.folder)
        return covers(pattern, inside) or tidy(pattern).startswith(f"{inside}/")

    def _discovered(self) -> list[Path]:
        find = ("tool", "setuptools", "packages", "find")
        include = [glob.split(".")[0] for glob in self.pyproject.strings(*find, "include")]
        exclude = self.pyproject.strings(*find, "exclude")
        for root in self._roots():
            # Only a folder set apart for code, or a list of names, tells a namespace from data.
            namespaces = root != self.folder or bool(include)
            found = [
                folder
                for folder in subfolders(root)
                if folder.name.isidentifier()
                and (folder.name in include or folder.name not in _NOT_CODE)
                and any(fnmatchcase(folder.name, glob) for glob in include or ["*"])
                and not any(fnmatchcase(folder.name, glob) for glob in exclude)
                and (
                    os.path.isfile(folder / "__init__.py")
                    or (namespaces and _leads_to_code(folder))
                )
            ]
            if found:
                return found
        return []

    def _roots(self) -> list[Path]:
        """The folders that may hold import packages."""
        configured = [
            *self.pyproject.strings("tool", "setuptools", "packages", "find", "where"),
            *self.pyproject.strings("tool", "uv", "build-backend", "module-root"),
            *self.pyproject.strings("tool", "pdm", "build", "package-dir"),
            *self.pyproject.strings("tool", "maturin", "python-source"),
            *self.pyproject.strings(*HATCH_WHEEL, "sources"),
            *strings(self._package_dir().get("")),
        ]
        return [self.folder / tidy(root) for root in configured or ["src", "."]]

    def _package_dir(self) -> dict[str, Any]:
        in_cfg = _cfg_list(self.setup_cfg.string("options", "package_dir"))
        pairs = (entry.partition("=") for entry in in_cfg)
        return (
            self.pyproject.table("tool", "setuptools", "package-dir")
            or self.setup_py.table("package_dir")
            or {module.strip(): path.strip() for module, _, path in pairs}
        )


def _is_sdist_only(entry: dict[str, Any]) -> bool:
    return strings(entry.get("format")) == ["sdist"]


def _cfg_list(value: str) -> list[str]:
    return [entry.strip() for entry in re.split(r"[\n,]", value) if entry.strip()]


def _holds_code(folder: Path) -> bool:
    try:
        names = os.listdir(folder)
    except OSError:
        return False
    if "SKILL.md" in names and "__init__.py" not in names:
        return False
    return any(name.endswith((".py", ".pyi")) for name in names)


def _leads_to_code(folder: Path, depth: int = 3) -> bool:
    if _holds_code(folder):
        return True
    return depth > 0 and any(_leads_to_code(child, depth - 1) for child in subfolders(folder))
