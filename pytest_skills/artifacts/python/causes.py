"""Explain why a Python backend left a file out. Two backends have modules of their own."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from pytest_skills.artifacts.find import repository_of
from pytest_skills.artifacts.ignore_files import deciding_index, git_rule
from pytest_skills.artifacts.loss import Loss, all_quoted, left_out, quoted
from pytest_skills.artifacts.model import Artifact
from pytest_skills.artifacts.python import hatchling_causes, setuptools_causes
from pytest_skills.artifacts.python.layout import HATCH_WHEEL, PythonLayout
from pytest_skills.artifacts.python.shared_data import SharedData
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
    shared = [each for each in layout.shared_data() if _names(each.pattern, loss)]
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
        folder = all_quoted(loss.entries())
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
            "move it into the import package, under .agents/skills"
            + loss.leaving_private(loss.own_folder),
        )
    home = (layout.namesakes() or package.import_packages)[0]
    folder = loss.own_folder
    below = _usual_home(loss, folder)
    # An ignore rule that names the old place would not hide a file in the new one.
    leaving = loss.leaving_private(folder)
    fix = f"move {package.shown(folder)} to {package.shown(home)}/{below}{leaving}"
    target = home / below
    can_move = not (os.path.lexists(target) or loss.skill == package.folder or leaving)
    edits: tuple[Edit, ...] = (Move(posix(folder), posix(target)),) if can_move else ()
    if layout.backend == "hatchling":
        table, file = (*HATCH_WHEEL, "force-include"), posix(layout.pyproject.path)
        places = {loss.inside(p): f"{home.name}/{_usual_home(loss, p)}" for p in loss.parts}
        mapping = ", ".join(f"{quoted(part)} = {quoted(place)}" for part, place in places.items())
        fix = f"add {mapping} to [{'.'.join(table)}], or {fix}"
        edits = tuple(SetKey(file, (*table, part), place) for part, place in places.items())
    elif layout.backend == "setuptools":
        pattern = f"{below}/**/*" if loss.private_in(home / ".agents") else ".agents/**/*"
        fix += f", and {setuptools_causes.add_package_data(layout, home.name, [pattern])}"
    text = f"it is outside {package.shown(home)}, and a wheel holds only import packages"
    return left_out(text, fix)._replace(edits=edits)


def _usual_home(loss: Loss, part: Path) -> str:
    """Where, in an import package, consumers would find this part of the skills folder."""
    name = part.relative_to(loss.skills_folder.parent).as_posix()
    if loss.skill == loss.package.folder:
        # A skill at the project's top has no folder of its own yet.
        own = as_authored(Disk(posix(loss.skill)), posix(loss.skill / SKILL_FILE)).name
        return f".agents/skills/{own or loss.package.name}/{name}"
    return f".agents/{name}" if loss.skills_folder.name == "skills" else f".agents/skills/{name}"


def _excluded(loss: Loss, layout: PythonLayout) -> Iterator[Problem]:
    for *table, key in _EXCLUDE_LISTS.get(layout.backend, []):
        for index, pattern in enumerate(layout.pyproject.array(*table, key)):
            if isinstance(pattern, str) and _excludes(layout.backend, pattern, loss.path):
                text = f"[{'.'.join(table)}] {key} has {quoted(pattern)}"
                excludes = partial(_excludes, layout.backend, pattern)
                fix = loss.removal(pattern, key, excludes, loss.package.folder)
                yield loss.setting(layout.pyproject, [*table, key, index], text, fix)


def _excludes(backend: str, pattern: str, path: str) -> bool:
    if backend == "uv_build" and not pattern.startswith("/"):
        return covers(f"**/{pattern}", path)
    if backend in ("maturin", "scikit_build_core"):
        return deciding_index([pattern], path) is not None
    return covers(pattern, path)


def _included_in_sdist_only(loss: Loss, layout: PythonLayout) -> Iterator[Problem]:
    for index, entry in enumerate(layout.pyproject.array("tool", "poetry", "include")):
        table = entry if isinstance(entry, dict) else {"path": entry}
        path = str(table.get("path"))
        if covers(path, loss.path) and "wheel" not in str(table.get("format")):
            key = ("tool", "poetry", "include", index)
            fix = f"write {_poetry_include(path)}"
            entry = {"path": path, "format": _FORMATS}
            edits: tuple[Edit, ...] = (SetKey(posix(layout.pyproject.path), key, entry),)
            private = loss.private_in(loss.package.folder / path.split("/")[0].partition("*")[0])
            if any(covers(path, loss.inside(file)) for file in private):
                entries = ({"path": each, "format": _FORMATS} for each in loss.entries("/**/*"))
                fix, edits = _add_includes(loss), layout.pyproject.append(key[:-1], *entries)
            text = (
                f"[tool.poetry] includes {quoted(path)} in the sdist only, "
                "and `poetry build` does not make the wheel from the sdist"
            )
            yield loss.setting(layout.pyproject, key, text, fix, edits)


def _ignored_by_git(loss: Loss, backend: str) -> Iterator[Problem]:
    top = repository_of(loss.package.folder) or loss.package.folder
    if rule := git_rule(top, loss.source):
        problem = loss.ignored(rule, f", and {backend} leaves out what git ignores")
        if backend == "poetry":
            problem = problem._replace(fix=f"{problem.fix}; or {_add_includes(loss)}")
        yield problem


def _add_includes(loss: Loss) -> str:
    entries = ", ".join(map(_poetry_include, loss.entries("/**/*")))
    return f"add {entries} to include in [tool.poetry]"


def _poetry_include(path: str) -> str:
    return f"{{ path = {quoted(path)}, format = {quoted(_FORMATS)} }}"
