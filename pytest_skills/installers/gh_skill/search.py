"""Which skills of a repository `gh skill install` offers. It goes by their paths."""

import re
from contextlib import suppress
from typing import NamedTuple

from pytest_skills.base.paths import basename, join, lineage, within
from pytest_skills.base.problem import Location, Problem, Rejected
from pytest_skills.discovery.copying import dropped_link
from pytest_skills.discovery.disk import Unreadable
from pytest_skills.discovery.install import FROM_HOST, Install
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.discovery.verdict import SOURCE
from pytest_skills.installers import choosing
from pytest_skills.installers.gh_skill.rewriting import read_page

HOST_EVIDENCE = f"{SOURCE} for gh; an install from GitHub was not run"
_NAME = re.compile(r"(?!.*\.\.)[a-zA-Z0-9][a-zA-Z0-9._\- ]{0,63}")
_NAME_RULE = "up to 64 of a-z, 0-9, dots, hyphens and underscores, starting with a letter or digit"
_COMMAND = "`gh skill install`"


class Offer(NamedTuple):
    folder: str
    name: str
    group: str = ""
    # How its list marks a skill outside the usual layout: "root", "plugins" or "hidden-dir".
    mark: str = ""

    @property
    def file(self) -> str:
        return f"{self.folder}/{SKILL_FILE}"

    @property
    def full_name(self) -> str:
        return f"{self.group}/{self.name}" if self.group else self.name

    @property
    def label(self) -> str:
        return f"[{self.mark}] {self.full_name}" if self.mark else self.full_name


def search(install: Install) -> list[Offer]:
    """In the order of installing."""
    is_hosted = FROM_HOST in install.request.flags
    top = install.clone if is_hosted else install.disk.resolve(install.start)
    root_hides = not is_hosted and install.disk.exists(f"{top}/{SKILL_FILE}")
    offers = []
    folders = choosing.skill_folders(install)
    for folder in sorted(folders, key=lambda each: [*each.split("/"), SKILL_FILE]):
        found: Offer | Problem
        if not within(folder, top):
            found = choosing.outside_path(install)
        elif root_hides:
            found = _root_skill(install, top) if folder == top else _hidden_by_root(install, top)
        else:
            found = _offer(install, top, folder)
        if isinstance(found, Problem):
            install.leave_out(f"{folder}/{SKILL_FILE}", found)
        else:
            offers.append(found)
    return offers


def is_skill_path(name: str) -> bool:
    steps = name.removesuffix("/").split("/")
    return len(steps) > 2 or (
        len(steps) == 2 and (steps[0] in ("skills", "plugins") or steps[1] == SKILL_FILE)
    )


def at_path(install: Install, path: str) -> Offer | Problem:
    """A skill that is given by its path may lie anywhere.

    Only an install from GitHub takes a path for a name. Locally, that folder is the source.
    """
    folder = join(install.clone, path.removesuffix(f"/{SKILL_FILE}"))
    is_real = within(folder, install.clone) and install.disk.resolve(folder) == folder
    offer = Offer(folder, basename(folder))
    if not is_real or folder == install.clone or install.disk.node(offer.file) is None:
        cause = f'the repository has no skill at "{path}"'
        fix = "correct the path in the install command"
        return Problem("no-such-skill", cause, fix, HOST_EVIDENCE)
    if FROM_HOST not in install.request.flags:
        return _with_own_name(install, offer)
    return offer if _NAME.fullmatch(offer.name) else _odd_folder(offer.name)


def _offer(install: Install, top: str, folder: str) -> Offer | Problem:
    flags = install.request.flags
    if folder == top and FROM_HOST in flags:
        cause = f"from GitHub, {_COMMAND} does not find a SKILL.md at the top of a repository"
        fix = "move it and its own files to skills/NAME/"
        return Problem("outside-search-path", cause, fix, HOST_EVIDENCE)
    if install.disk.is_link(file := f"{folder}/{SKILL_FILE}"):
        return lost_link(install, file)
    steps = folder[len(top) + 1 :].split("/")
    layout = _layout(steps) if _NAME.fullmatch(steps[-1]) else None
    if layout is None:
        return _misplaced(install, top, steps)
    group, mark = layout
    if mark == "hidden-dir" and "--allow-hidden-dirs" not in flags:
        fix = "move it to skills/, or add --allow-hidden-dirs to the install command"
        return Problem("skipped-folder", f"{_COMMAND} passes over hidden folders", fix)
    offer = Offer(folder, steps[-1], group, mark)
    return offer if FROM_HOST in flags else _with_own_name(install, offer)


def _layout(steps: list[str]) -> tuple[str, str] | None:
    """The group and the mark of a skill at this path, if it is offered."""
    above = steps[:-1]
    group = None
    if above[-1:] == ["skills"] and above != ["skills", "skills"]:
        group = ""
    elif above[-2:-1] == ["skills"] and _NAME.fullmatch(above[-1]):
        group = above[-1]
    if group is None:
        return ("", "root") if not above and steps[0] not in ("skills", "plugins") else None
    if any(step.startswith(".") for step in above):
        return group, "hidden-dir"
    if above[0] == "skills" and len(above) <= 2:
        return group, ""
    if above[0] == "plugins" and above[2:] == ["skills"] and _NAME.fullmatch(above[1]):
        return above[1], "plugins"
    return None if "plugins" in steps else (group, "")


def _with_own_name(install: Install, offer: Offer) -> Offer | Problem:
    """From a local folder, the frontmatter names the skill, if it can be read."""
    name = offer.name
    with suppress(Rejected, Unreadable):
        name = install.disk.derive(offer.file, read_page).name or name
    if _NAME.fullmatch(name):
        return offer._replace(name=name)
    cause = f'{_COMMAND} does not accept the name "{name}"'
    return Problem("bad-frontmatter", cause, f"use {_NAME_RULE}", at=Location(key=("name",)))


def _root_skill(install: Install, top: str) -> Offer | Problem:
    return _with_own_name(install, Offer(top, basename(top)))


def _hidden_by_root(install: Install, top: str) -> Problem:
    root = f"{top}/{SKILL_FILE}"
    shown = install.show(root)
    cause = f"{shown} is at the top, so {_COMMAND} offers no other skill of a local folder"
    fix = f"move {shown} and its own files to skills/NAME/"
    return Problem("shadowed", cause, fix, at=Location(root, 1))


def _misplaced(install: Install, top: str, steps: list[str]) -> Problem:
    folder, usual = "/".join([top, *steps]), f"{top}/skills/{steps[-1]}"
    if usual != folder and install.disk.resolve(usual) == folder:
        link = next(filter(install.disk.is_link, lineage(usual)))
        cause = f"{install.show(link)} is a link, and {_COMMAND} enters no linked folder"
        fix = "put the real folder there, and the link where that was"
        return Problem("link-not-followed", cause, fix, at=Location(link))
    odd = [step for step in steps[-2:] if not _NAME.fullmatch(step)]
    if odd and _layout(["a" if step in odd else step for step in steps]):
        return _odd_folder(odd[0])
    cause = f"{_COMMAND} looks only at NAME/, plugins/PLUGIN/skills/NAME/, and, outside plugins/,"
    cause += " at NAME/ or GROUP/NAME/ in a skills folder"
    is_deep = "skills" in steps[:-3] and "plugins" not in steps
    fix = f"move it to a folder of its own in {install.show(f'{top}/skills')}/"
    return Problem("too-deep" if is_deep else "outside-search-path", cause, fix)


def _odd_folder(name: str) -> Problem:
    cause = f'{_COMMAND} does not accept "{name}" as the name of a folder'
    return Problem("skipped-folder", cause, f"rename it, using {_NAME_RULE}")


def lost_link(install: Install, link: str) -> Problem:
    problem = dropped_link(install, link)
    if FROM_HOST not in install.request.flags:
        return problem
    cause = f"{install.show(link)} is a link, of which {_COMMAND} brings only the path, as text"
    return problem._replace(cause=cause, evidence=HOST_EVIDENCE)
