"""What the documented rules for an upload make of a .zip or .skill."""

from collections.abc import Iterator

from pytest_skills.artifacts.skill_archive import SkillArchive
from pytest_skills.base.paths import basename, join, lineage, parent
from pytest_skills.discovery.authored import read_authored
from pytest_skills.discovery.observation import Observation
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.installers import upload
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.stages import MemoryStage
from pytest_skills.routes.usable.without_source import lacking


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
    """Yield each file that the archive's SKILL.md links to or names, and that the archive lacks."""
    file, content = archive.entry or ("", b"")
    held = {step for name in archive.files for step in lineage(f"/top/{name}".replace("\\", "/"))}
    folder = parent(f"/top/{file}".replace("\\", "/"))
    return lacking(
        {SKILL_FILE: content.decode("utf-8", "replace")},
        lambda name: join(folder, name) in held,
        {basename(parent(path)) for path in held if parent(parent(path)) == folder},
        str,
        archive.path.name,
    )
