"""What the documented rules for an upload make of a .zip or .skill."""

from collections.abc import Iterator

from pytest_skills.artifacts.skill_archive import SkillArchive
from pytest_skills.base.paths import basename, join, lineage, parent, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.authored import read_authored
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.installers import upload
from pytest_skills.repository.markdown import links
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.package.artifact_only import RESOURCE_FOLDERS
from pytest_skills.routes.stages import MemoryStage


def skill_in(archive: SkillArchive) -> FoundSkill:
    """Return the archive's skill. The archive itself stands for a skill that it lacks."""
    file, content = archive.entry or ("", b"")
    folder = parent(file.replace("\\", "/"))
    name = read_authored(content).name or basename(folder) or archive.path.stem
    # Only its SKILL.md is unpacked, to a disk in memory.
    stage, unpacked = MemoryStage(), f"{basename(folder) or 'skill'}/{SKILL_FILE}"
    stage.write(unpacked, content)
    key = stage.place.path(unpacked)
    return FoundSkill(
        name=name,
        path=folder or ".",
        shown=f"{archive.path.name}/{file}".rstrip("/"),
        spellings=[folder or "."],
        disk=stage.disk,
        file=key,
        keys=[key],
        folders=[parent(key)],
    )


def refusals_of(archive: SkillArchive) -> list[upload.Refusal]:
    of_entry = upload.of_entry_file(archive.entry[1]) if archive.entry else ()
    return [*upload.of_files(archive.files), *of_entry]


def dead_links(archive: SkillArchive) -> Iterator[Observation]:
    """Yield each file that the archive's SKILL.md links to, and that the archive lacks."""
    file, content = archive.entry or ("", b"")
    held = {step for name in archive.files for step in lineage(f"/top/{name}".replace("\\", "/"))}
    folder = parent(f"/top/{file}".replace("\\", "/"))
    for line, target in links(content.decode("utf-8", "replace")):
        if (path := join(folder, target)) not in held:
            fix = "put the file in the skill's folder, and zip that whole"
            problem = Problem("file-not-in-artifact", "links to it", fix, at=Location(line=line))
            is_own = any(within(path, f"{folder}/{own}") for own in RESOURCE_FOLDERS)
            lost = fault(target, f"is not in {archive.path.name}", problem, target, is_loss=True)
            yield lost if is_own else lost.suspected("the link may be only an illustration")
