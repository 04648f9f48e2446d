"""Explain what an artifact lacks. The packer has decided already; this finds the line to blame."""

import os
from collections.abc import Iterable
from pathlib import Path

from pytest_skills.artifacts.ecosystem import Ecosystem
from pytest_skills.artifacts.ignore_files import folders_between
from pytest_skills.artifacts.loss import Loss, left_out, left_out_by
from pytest_skills.artifacts.model import Built, Package
from pytest_skills.artifacts.npm import causes as npm_causes
from pytest_skills.artifacts.python import causes as python_causes
from pytest_skills.base.problem import Problem
from pytest_skills.scratch.selection import GENERATED_SIGNS, has_text_name


def why_missing(
    package: Package, source: Path, built: Built, *, alone: bool = False, needed: Iterable[str] = ()
) -> Problem:
    """Why `source`, spelled as in the package, is not in the artifact. See Loss for the rest."""
    loss = Loss(package, source, alone, frozenset(map(Path, needed)))
    if cause := _unpackable(loss):
        return cause
    match package.ecosystem:
        case Ecosystem.NPM:
            return npm_causes.why_missing(loss)
        case Ecosystem.PYTHON:
            return python_causes.why_missing(loss, built.sdist)


def why_no_skills(package: Package, named: str, built: Built | None = None) -> Problem | None:
    """Why the folder `named` in the manifest was never made, if anything shows why."""
    if package.ecosystem is not Ecosystem.NPM:
        return None
    return npm_causes.why_never_made(package, named, built)


def why_not_executable(package: Package, source: Path) -> Problem:
    """Why the script `source` is in the artifact without its run bit."""
    cause = npm_causes.why_not_executable(Loss(package, source))
    cause = cause or left_out(
        "the packer cleared the run bit, and we cannot tell why",
        "have the skill run the script through its interpreter",
    )
    return cause._replace(code="not-executable")


def _unpackable(loss: Loss) -> Problem | None:
    """What keeps a file out of the copy that is packed."""
    source, package = loss.source, loss.package
    if not has_text_name(loss.path):
        text, fix = "has a name that is not UTF-8, which no archive can hold", "rename it"
    elif os.path.islink(source) and not os.path.exists(source):
        text, fix = "is a link that leads nowhere", "replace the link with the real file"
    elif os.path.exists(source) and not (os.path.isfile(source) or os.path.isdir(source)):
        text, fix = "is not a regular file", "replace it with one"
    elif os.path.exists(source) and not os.access(source, os.R_OK):
        text, fix = "cannot be read", "give it read permission"
    else:
        return _in_generated_folder(loss)
    return left_out_by(package, source, None, text, fix)


def _in_generated_folder(loss: Loss) -> Problem | None:
    for folder in list(folders_between(loss.package.folder, loss.source))[:-1]:
        for sign in sorted(GENERATED_SIGNS):
            if os.path.lexists(folder / sign):
                text = "marks its folder as an environment or a cache, which we don't pack"
                fix = "move the skill out of that folder"
                return left_out_by(loss.package, folder / sign, None, text, fix)
    return None
