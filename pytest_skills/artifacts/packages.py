"""Find a repository's npm packages and Python projects, workspace members included."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pytest_skills.artifacts import globs, manifests
from pytest_skills.artifacts.python_layout import PythonLayout
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.patterns import alternatives, covers, matches, tidy


@dataclass(frozen=True)
class Package:
    """Something that can be packed. With a `problem`, little else is known about it."""

    ecosystem: Literal["npm", "python"]
    name: str
    folder: Path
    manifest: Path
    workspace: Path
    publishable: bool
    problem: CouldNotCheck | None = field(default=None, compare=False)
    import_packages: tuple[Path, ...] = field(default=(), compare=False)
    named_paths: tuple[str, ...] = field(default=(), compare=False)

    def names(self, path: Path) -> bool:
        """Whether the manifest asks for the skill folder `path`, or part of it, to ship."""
        parts = [part for part in globs.relative(path, self.folder).split("/") if part != "."]
        return any(
            _names(glob, parts) for named in self.named_paths for glob in alternatives(named)
        )

    def shown(self, path: Path) -> str:
        """`path` as messages spell it."""
        return globs.relative(path, self.workspace)

    @property
    def place(self) -> str:
        """Where to run a command for this package, in words."""
        is_root = self.folder == self.workspace
        return "in the project's folder" if is_root else f"in {self.shown(self.folder)}"


def _names(glob: str, parts: list[str]) -> bool:
    segments = glob.split("/")
    if not _is_specific(segments):
        return False
    if covers(glob, "/".join([*parts, "SKILL.md"])):
        return True
    head = segments[: len(parts)]
    return "**" not in head and _is_specific(head) and matches("/".join(head), "/".join(parts))


def _is_specific(segments: list[str]) -> bool:
    return any(not segment.startswith("*") and segment not in (".", ".*") for segment in segments)


def find_packages(root: Path) -> list[Package]:
    """The packages at `root` and the members of its workspaces, private ones included."""
    found = []
    for members, describe in ((npm_members, _npm_package), (_uv_members, _python_package)):
        workspace = _enclosing_workspace(root, members)
        found += [describe(folder, workspace) for folder in {root, *members(root)}]
    return sorted(filter(None, found), key=lambda package: (package.folder, package.ecosystem))


def repository_of(folder: Path) -> Path | None:
    """The top of the git working tree that holds `folder`."""
    return next((top for top in (folder, *folder.parents) if os.path.exists(top / ".git")), None)


def _enclosing_workspace(root: Path, members: Callable[[Path], set[Path]]) -> Path:
    top = repository_of(root) or root
    above = (folder for folder in root.parents if folder.is_relative_to(top))
    return next((folder for folder in above if root in members(folder)), root)


def npm_members(root: Path) -> set[Path]:
    manifest = manifests.read(root / "package.json")
    patterns = (
        manifests.read(root / "pnpm-workspace.yaml").strings("packages")
        or manifest.strings("workspaces")
        or manifest.strings("workspaces", "packages")
    )
    excluded = [pattern[1:] for pattern in patterns if pattern.startswith("!")]
    return _members(root, [pattern for pattern in patterns if pattern[:1] != "!"], excluded)


def _uv_members(root: Path) -> set[Path]:
    pyproject, table = manifests.read(root / "pyproject.toml"), ("tool", "uv", "workspace")
    return _members(
        root, pyproject.strings(*table, "members"), pyproject.strings(*table, "exclude")
    )


def _members(root: Path, included: list[str], excluded: list[str]) -> set[Path]:
    return {
        folder
        for pattern in included
        for folder in globs.expand(root, pattern)
        if not any(matches(glob, globs.relative(folder, root)) for glob in excluded)
    }


def _npm_package(folder: Path, workspace: Path) -> Package | None:
    manifest = manifests.read(folder / "package.json")
    pnpm = manifests.read(folder / "pnpm-workspace.yaml")
    for each in (manifest, pnpm):
        if problem := each.problem(globs.relative(each.path, workspace)):
            return Package("npm", folder.name, folder, each.path, workspace, True, problem)
    if not manifest.text:
        return None
    name = manifest.string("name")
    named = [
        *manifest.strings("files"),
        *manifest.strings("directories", "skills"),
        *manifest.strings("pi", "skills"),
        *_listed_paths(manifest.get("agentskills")),
    ]
    publishable = bool(name) and not manifest.get("private")
    return Package(
        "npm",
        name or folder.name,
        folder,
        manifest.path,
        workspace,
        publishable,
        named_paths=_positive(named),
    )


def _listed_paths(setting: Any) -> Iterator[str]:
    """Paths given bare, as `{"path": ...}` entries, or in a list under `skills`."""
    listed = setting.get("skills") if isinstance(setting, dict) else setting
    for entry in listed if isinstance(listed, list) else [listed]:
        yield from manifests.strings(entry.get("path") if isinstance(entry, dict) else entry)


def _python_package(folder: Path, workspace: Path) -> Package | None:
    layout = PythonLayout(folder)
    pyproject = layout.pyproject
    if problem := pyproject.problem(globs.relative(pyproject.path, workspace)):
        return Package("python", folder.name, folder, pyproject.path, workspace, True, problem)
    declared = any(
        pyproject.get(*table) is not None
        for table in (["project"], ["tool", "poetry"], ["build-system"])
    )
    if not declared and not layout.has_setup_script:
        return None
    return Package(
        "python",
        layout.name or folder.name,
        folder,
        pyproject.path if declared else layout.setup_py.path,
        workspace,
        _is_publishable(layout),
        import_packages=layout.import_packages(),
        named_paths=_positive(layout.named_paths()),
    )


def _is_publishable(layout: PythonLayout) -> bool:
    pyproject = layout.pyproject
    if (
        any(classifier.startswith("Private ::") for classifier in layout.classifiers())
        or pyproject.get("tool", "poetry", "package-mode") is False
        or pyproject.get("tool", "uv", "package") is False
    ):
        return False
    if layout.has_setup_script:
        return True
    return bool(layout.name) and ("build-system" in pyproject.data or bool(layout.namesakes()))


def _positive(patterns: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(tidy(each) for each in patterns if not each.startswith("!")))
