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
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.markdown import links
from pytest_skills.repository.samples import why_passed_over
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.model import Defect, Journey
from pytest_skills.routes.package.consumers import Consumers

if TYPE_CHECKING:
    from pytest_skills.routes.package.installed import Installed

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


def follow_installed(skill: FoundSkill, installed: Installed, consumers: Consumers) -> Journey:
    journey = consumers.arrived(skill, installed, skill.folders)
    journey.defects += _dead_links(skill, installed)
    told = {defect.about for defect in journey.defects}
    journey.defects += (each for each in _dead_mentions(skill, installed) if each.about not in told)
    return journey


def _dead_mentions(skill: FoundSkill, installed: Installed) -> Iterator[Defect]:
    """With no source to say so, a path in prose or code is only likely to be the skill's own."""
    disk, text = installed.disk, installed.disk.text(skill.file) or ""
    first = {found[1]: found.start() for found in reversed([*islice(_MENTION.finditer(text), 200)])}
    for name, position in sorted(first.items()):
        if not any(disk.exists(f"{base}/{name}") for base in (skill.folder, installed.folder)):
            at = Location(line=text.count("\n", 0, position) + 1)
            fix = "if the file is the skill's own, ship it; run this beside the source to be sure"
            problem = Problem("file-not-in-artifact", "names it", fix, at=at)
            lost = installed.inside(f"{skill.folder}/{name}")
            yield Defect(lost, f"is not in {installed.file_name}", problem, lost, is_doubtful=True)


def _dead_links(skill: FoundSkill, installed: Installed) -> Iterator[Defect]:
    disk = installed.disk
    for line, target in links(disk.text(skill.file) or ""):
        path = join(skill.folder, target)
        if disk.exists(path) or disk.exists(join(installed.folder, target)):
            continue
        if any(within(path, f"{skill.folder}/{each}") for each in RESOURCE_FOLDERS):
            fix = "ship the skill's whole folder; run this beside the source to see what drops it"
            problem = Problem("file-not-in-artifact", "links to it", fix, at=Location(line=line))
            lost = installed.inside(path)
            yield Defect(lost, f"is not in {installed.file_name}", problem, about=lost)
        else:
            fix = "correct the link, or ship the file"
            problem = Problem("broken-link", "links to it", fix, at=Location(line=line))
            yield Defect(target, f"leads nowhere in {installed.file_name}", problem, about=target)


def never_made(package: Package, built: Built) -> Iterator[Defect]:
    """For a package with no skill in its source or its artifact: each one that it promises."""
    from pytest_skills.artifacts.explain import why_no_skills

    artifact = built.artifact
    file_name = artifact.path.name
    for named in package.skill_paths:
        effect = f"has no skill, though its manifest names {named}"
        if problem := why_no_skills(package, named, built):
            yield Defect(file_name, effect, problem, artifact=file_name)
        elif not any("skills/" in name for name in artifact.files):
            cause = "nothing there was packed, and we cannot tell what should have made it"
            fix = "generate it in the step that packs, or take it out of the manifest"
            problem = Problem("not-in-artifact", cause, fix)
            yield Defect(file_name, effect, problem, is_doubtful=True, artifact=file_name)
