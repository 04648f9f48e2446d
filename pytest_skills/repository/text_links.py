"""Recognise a link that git checked out as a text file, as it does by default on Windows."""

import os
import shlex
from collections.abc import Iterable

from pytest_skills.base.paths import join, lineage, parent, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.checkout import WITH_GIT
from pytest_skills.repository.repository import Repository

_LONGEST_TARGET = 4096


def link_as_text(
    repository: Repository, skill_folder: str, places: Iterable[str]
) -> Problem | None:
    """Return the problem of a text file that, as a link, would put the skill at one of `places`."""
    disk = repository.disk
    for place in places:
        # A file on the way to it is the nearest step that exists.
        file = next(filter(disk.exists, lineage(place)), "")
        if (
            not (within(file, repository.top) and disk.is_file(file))
            or os.path.getsize(file) > _LONGEST_TARGET
        ):
            continue
        target = disk.text(file) or ""
        if not (target and target.isprintable()):
            continue
        if join(parent(file), target + place[len(file) :]) == skill_folder:
            shown = repository.show(file)
            cause = f"{shown} is a link to {target} that git checked out as a text file"
            fix = (
                "run `git config core.symlinks true`, delete the file, and run "
                f"`git checkout -- {shlex.quote(shown)}` (Windows needs Developer Mode for this); "
                "or replace the file with a copy of the folder that it names"
            )
            return Problem("link-not-followed", cause, fix, WITH_GIT, Location(file))
    return None
