"""Explain why a Python backend left a file out. Two backends have modules of their own."""

import os
from collections.abc import Iterator
from dataclasses import replace

from pytest_skills.artifacts.find import repository_of
from pytest_skills.artifacts.ignore_files import deciding_index, git_rule
from pytest_skills.artifacts.loss import Loss, left_out, quoted
from pytest_skills.artifacts.model import Artifact
from pytest_skills.artifacts.python import hatchling_causes, setuptools_causes
from pytest_skills.artifacts.python.layout import HATCH_WHEEL, PythonLayout
from pytest_skills.artifacts.python.shared_data import SharedData, shared_data
from pytest_skills.base.edits import Edit, Move, SetKey
from pytest_skills.base.paths import posix
from pytest_skills.base.patterns import covers, tidy
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.skill import SKILL_FILE

_EXCLUDE_LISTS: dict[str, list[tuple[str, ...]]] = {
    "poetry": [("tool", "poetry", "exclude")],
    "pdm": [("tool", "pdm", "build", "excludes")],
    "flit_core": [("tool", "flit", "sdist", "exclude")],
    "maturin": [("tool", "maturin", "exclude")],
    "uv_build": [
        ("tool", "uv", "build-backend", "source-exclude"),
        ("tool", "uv", "build-backend", "wheel-exclude"),
    ],
    "scikit_build_core": [
        ("tool", "scikit-build", "sdist", "exclude"),
        ("tool", "scikit-build", "wheel", "exclude"),
    ],
}
_FORMATS = ["sdist", "wheel"]
_FOLLOW_GIT = ("poetry", "maturin", "scikit_build_core")


def why_missing(loss: Loss, sdist: Artifact | None) -> Problem:
    layout = PythonLayout(loss.package.folder)
    in_sdist = sdist is None or loss.path in sdist.files
    return next(_causes(loss, layout, in_sdist), loss.unknown(layout.backend, "python -m build"))


def _causes(loss: Loss, layout: PythonLayout, in_sdist: bool) -> Iterator[Problem]:
    """The likeliest first."""
    package, backend = loss.package, layout.backend
    home = next((path for path in package.import_packages if path in loss.source.parents), None)
    shared = [each for each in shared_data(layout) if _names(each.pattern, loss)]
    if home is None and shared:
        yield from _not_shared(loss, shared, backend, in_sdist)
    elif home is None and not (backend == "hatchling" and package.names(loss.skill)):
        yield _outside_import_packages(loss, layout)
    if loss.link and _drops_link(backend, is_folder=os.path.isdir(loss.link), in_sdist=in_sdist):
        habit = f"{backend} does not carry it through the sdist into the wheel"
        yield loss.linked(loss.link, habit, "replace the link with the real files")
    if backend == "hatchling":
        yield from hatchling_causes.causes(loss, layout.pyproject, in_sdist)
    if backend == "setuptools" and home:
        yield from setuptools_causes.causes(loss, layout, home)
    yield from _excluded(loss, layout)
    if backend == "poetry":
        yield from _included_in_sdist_only(loss, layout)
    if backend in _FOLLOW_GIT:
        yield from _ignored_by_git(loss, backend)


def _names(pattern: str, loss: Loss) -> bool:
    """Whether it asks for this skill, or for one beside it."""
    pattern = tidy(pattern)
    is_beside = pattern.startswith(f"{loss.inside(loss.skills_folder)}/")
    return is_beside or replace(loss.package, named_paths=(pattern,)).names(loss.skill)


def _not_shared(
    loss: Loss, shared: list[SharedData], backend: str, in_sdist: bool
) -> Iterator[Problem]:
    taking = [each for each in shared if covers(tidy(each.pattern), loss.path)]
    _, manifest, key = (taking or shared)[0]
    if not taking:
        patterns = quoted([each.pattern for each in shared])
        fix = f"add {quoted(loss.path)} to {key[-1]}"
        if backend == "setuptools":
            fix += ", under the folder that it is to be installed in"
        yield loss.setting(manifest, key, f"{key[-1]} has {patterns}, which does not match it", fix)
    elif backend == "pdm" and not in_sdist:
        text = "wheel-data has it, but the sdist does not, and the wheel is built from the sdist"
        folder = quoted(loss.inside(loss.skills_folder))
        yield loss.setting(manifest, key, text, f"add {folder} to [tool.pdm.build] source-includes")


def _drops_link(backend: str, is_folder: bool, in_sdist: bool) -> bool:
    if backend == "setuptools":
        return False
    if backend == "hatchling":
        return is_folder and not in_sdist
    return is_folder or backend != "uv_build"


def _outside_import_packages(loss: Loss, layout: PythonLayout) -> Problem:
    package = loss.package
    if not package.import_packages:
        return left_out(
            "a wheel holds only import packages, and we found none around it",
            "move it into the import package, under .agents/skills",
        )
    home = (layout.namesakes() or package.import_packages)[0]
    folder = loss.skills_folder
    below = _usual_home(loss)
    fix = f"move {package.shown(folder)} to {package.shown(home)}/{below}"
    target = home / below
    is_free = not os.path.lexists(target) and loss.skill != package.folder
    edits: tuple[Edit, ...] = (Move(posix(folder), posix(target)),) if is_free else ()
    if layout.backend == "hatchling":
        mapping = f"{quoted(loss.inside(folder))} = {quoted(f'{home.name}/{below}')}"
        fix = f"add {mapping} to [{'.'.join(HATCH_WHEEL)}.force-include], or {fix}"
        key = (*HATCH_WHEEL, "force-include", loss.inside(folder))
        edits = (SetKey(posix(layout.pyproject.path), key, f"{home.name}/{below}"),)
    elif layout.backend == "setuptools":
        fix += f", and {setuptools_causes.add_package_data(layout, home.name, '.agents/**/*')}"
    text = f"it is outside {package.shown(home)}, and a wheel holds only import packages"
    return left_out(text, fix)._replace(edits=edits)


def _usual_home(loss: Loss) -> str:
    """Where, in an import package, consumers would find what is in `loss.skills_folder`."""
    name = loss.skills_folder.name
    if loss.skill == loss.package.folder:
        # A skill at the project's top has no folder of its own yet.
        own = as_authored(Disk(posix(loss.skill)), posix(loss.skill / SKILL_FILE)).name
        return f".agents/skills/{own or loss.package.name}/{name}"
    return ".agents/skills" if name == "skills" else f".agents/skills/{name}"


def _excluded(loss: Loss, layout: PythonLayout) -> Iterator[Problem]:
    for *table, key in _EXCLUDE_LISTS.get(layout.backend, []):
        for index, pattern in enumerate(layout.pyproject.array(*table, key)):
            if isinstance(pattern, str) and _excludes(pattern, loss, layout.backend):
                text = f"[{'.'.join(table)}] {key} has {quoted(pattern)}"
                fix = f"remove {quoted(pattern)} from {key}, or narrow it"
                yield loss.setting(layout.pyproject, [*table, key, index], text, fix)


def _excludes(pattern: str, loss: Loss, backend: str) -> bool:
    if backend == "uv_build" and not pattern.startswith("/"):
        return covers(f"**/{pattern}", loss.path)
    if backend in ("maturin", "scikit_build_core"):
        return deciding_index([pattern], loss.path) is not None
    return covers(pattern, loss.path)


def _included_in_sdist_only(loss: Loss, layout: PythonLayout) -> Iterator[Problem]:
    for index, entry in enumerate(layout.pyproject.array("tool", "poetry", "include")):
        table = entry if isinstance(entry, dict) else {"path": entry}
        path = str(table.get("path"))
        if covers(path, loss.path) and "wheel" not in str(table.get("format")):
            key = ("tool", "poetry", "include", index)
            yield loss.setting(
                layout.pyproject,
                key,
                f"[tool.poetry] includes {quoted(path)} in the sdist only, "
                "and `poetry build` does not make the wheel from the sdist",
                f"write {_poetry_include(path)}",
                (SetKey(posix(layout.pyproject.path), key, {"path": path, "format": _FORMATS}),),
            )


def _ignored_by_git(loss: Loss, backend: str) -> Iterator[Problem]:
    top = repository_of(loss.package.folder) or loss.package.folder
    if rule := git_rule(top, loss.source):
        fix = "delete that line"
        if backend == "poetry":
            entry = _poetry_include(f"{loss.inside(loss.skills_folder)}/**/*")
            fix += f", or add {entry} to include in [tool.poetry]"
        yield loss.ignored(
            rule, f", and {backend} leaves out what git ignores", fix, loss.deletion(rule)
        )


def _poetry_include(path: str) -> str:
    return f"{{ path = {quoted(path)}, format = {quoted(_FORMATS)} }}"
