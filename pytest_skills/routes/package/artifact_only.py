"""Skills that exist only in an artifact: made by its build, or with no source at hand."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from pytest_skills.artifacts.model import Artifact, Built, Package
from pytest_skills.base.paths import basename, join, parent, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.markdown import links
from pytest_skills.repository.outside_files import ONLY_NAMED
from pytest_skills.repository.samples import why_passed_over
from pytest_skills.repository.skill import FoundSkill

if TYPE_CHECKING:
    from pytest_skills.routes.installed_artifact import Installed

# The spec's folders for a skill's own files; a link elsewhere may be only an illustration.
RESOURCE_FOLDERS = ("references", "scripts", "assets")
_MENTION = re.compile(
    rf"(?:(?<![\w/.-])(?:\./)?|\}}/)((?:{'|'.join(RESOURCE_FOLDERS)})/[\w/.-]{{0,200}}\w\.\w{{1,8}})\b"
)


def skills_in(artifact: Artifact) -> dict[str, str | None]:
    """The folder of each skill in it, and why it is passed over, if it is."""
    folders = sorted(parent(name) for name in artifact.files if basename(name) == SKILL_FILE)
    return {folder: why_passed_over(folder) for folder in folders}


def installed_skill(installed: Installed, inside: str) -> FoundSkill:
    """The skill in the folder `inside` of the package."""
    folder = installed.locate(inside)
    file = f"{folder}/{SKILL_FILE}"
    return FoundSkill(
        name=as_authored(installed.disk, file).name or basename(folder),
        path=inside or ".",
        shown=installed.inside(file),
        spellings=[inside or "."],
        disk=installed.disk,
        file=file,
        keys=[file],
        folders=[folder],
    )


def missing_files(skill: FoundSkill, installed: Installed) -> list[Observation]:
    """Return the files that the skill links to or names, and that the artifact lacks."""
    linked = list(_dead_links(skill, installed))
    told = {link.about for link in linked}
    return [
        *linked,
        *(named for named in _dead_mentions(skill, installed) if named.about not in told),
    ]


def _dead_mentions(skill: FoundSkill, installed: Installed) -> Iterator[Observation]:
    """With no source to say so, a path in prose or code is only likely to be the skill's own."""
    disk, text = installed.disk, installed.disk.text(skill.file) or ""
    first = {found[1]: found.start() for found in reversed([*islice(_MENTION.finditer(text), 200)])}
    for name, position in sorted(first.items()):
        if not any(disk.exists(f"{base}/{name}") for base in (skill.folder, installed.folder)):
            at = Location(line=text.count("\n", 0, position) + 1)
            fix = "if the file is the skill's own, ship it; run this beside the source to be sure"
            problem = Problem("file-not-in-artifact", "names it", fix, at=at)
            lost = installed.inside(f"{skill.folder}/{name}")
            missing = fault(lost, f"is not in {installed.file_name}", problem, lost, is_loss=True)
            yield missing.suspected(ONLY_NAMED)


def _dead_links(skill: FoundSkill, installed: Installed) -> Iterator[Observation]:
    disk = installed.disk
    for line, target in links(disk.text(skill.file) or ""):
        path = join(skill.folder, target)
        if disk.exists(path) or disk.exists(join(installed.folder, target)):
            continue
        if any(within(path, f"{skill.folder}/{each}") for each in RESOURCE_FOLDERS):
            fix = "ship the skill's whole folder; run this beside the source to see what drops it"
            problem = Problem("file-not-in-artifact", "links to it", fix, at=Location(line=line))
            lost = installed.inside(path)
            yield fault(lost, f"is not in {installed.file_name}", problem, lost, is_loss=True)
        else:
            fix = "correct the link, or ship the file"
            problem = Problem("broken-link", "links to it", fix, at=Location(line=line))
            yield fault(target, f"leads nowhere in {installed.file_name}", problem, about=target)


def never_made(package: Package, built: Built) -> Iterator[Observation]:
    """For a package with no skill in its source or its artifact: each one that it promises."""
    from pytest_skills.artifacts.explain import why_no_skills

    artifact = built.artifact
    file_name = artifact.path.name
    for named in package.skill_paths:
        effect = f"has no skill, though its manifest names {named}"
        if problem := why_no_skills(package, named, built):
            yield fault(file_name, effect, problem)
        elif not any("skills/" in name for name in artifact.files):
            cause = "nothing there was packed, and we cannot tell what should have made it"
            fix = "generate it in the step that packs, or take it out of the manifest"
            problem = Problem("not-in-artifact", cause, fix)
            yield fault(file_name, effect, problem).suspected("it may be made elsewhere")
