"""Skills that exist only in an artifact: made by its build, or with no source at hand."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pytest_skills.artifacts.model import Artifact, Built, Package
from pytest_skills.base.paths import basename, join, parent
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.samples import why_passed_over
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.repository.skill_files import SkillFiles
from pytest_skills.routes.usable.without_source import lacking

if TYPE_CHECKING:
    from pytest_skills.routes.installed_artifact import Installed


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


def missing_files(skill: FoundSkill, installed: Installed) -> Iterator[Observation]:
    """Yield the files that the skill links to or names, and that the artifact lacks."""
    disk, files = installed.disk, SkillFiles(installed.disk, skill.folder)
    return lacking(
        files.pages,
        lambda name: any(disk.exists(join(top, name)) for top in (skill.folder, installed.folder)),
        files.folders,
        lambda name: installed.inside(f"{skill.folder}/{name}"),
        installed.file_name,
    )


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
