"""Checking a .zip or .skill that is given as the artifact."""

from collections.abc import Iterator

from pytest_skills.artifacts.skill_archive import SkillArchive
from pytest_skills.base.paths import basename, join, lineage, parent, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.base.records import Report, SkillRecord
from pytest_skills.discovery.authored import read_authored
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.engine.grade import grade
from pytest_skills.engine.recording import record_outcomes
from pytest_skills.engine.result import DeliveryResult
from pytest_skills.expectations.table import Expectation
from pytest_skills.installers import upload
from pytest_skills.repository.markdown import links
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Basis, Claim
from pytest_skills.routes.package.artifact_only import RESOURCE_FOLDERS
from pytest_skills.routes.stages import MemoryStage
from pytest_skills.routes.upload import Upload, observed
from pytest_skills.rules import spec


def skill_in(archive: SkillArchive) -> FoundSkill:
    """The archive itself stands for a skill that it lacks."""
    file, content = archive.entry or ("", b"")
    folder = parent(file.replace("\\", "/"))
    name = read_authored(content).name or basename(folder) or archive.path.stem
    shown = f"{archive.path.name}/{file}".rstrip("/")
    path = folder or "."
    return FoundSkill(
        name=name,
        path=path,
        shown=shown,
        spellings=[path],
        # Its files are read from the archive, and lie on no disk.
        disk=MemoryStage().disk,
        file=file,
        keys=[file],
        folders=[path],
    )


def check_archive(archive: SkillArchive, context: Context) -> Report:
    options = context.options
    skill, file_name = skill_in(archive), archive.path.name
    refusals = list(upload.of_files(archive.files))
    defects: list[Observation] = []
    if archive.entry:
        content = archive.entry[1]
        refusals += upload.of_entry_file(content)
        defects += _dead_links(archive, *archive.entry)
        folder_name = skill.name if skill.path == "." else basename(skill.path)
        for problem in spec.violations(content, folder_name) if options.strict else ():
            defects.append(fault(skill.shown, "breaks the Agent Skills spec", problem))
    delivery = Upload(context)
    delivery.artifact = file_name
    claim = Claim(delivery, skill, skill.path, Basis.DEMANDED)
    seen = [*observed(refusals), *defects]
    results = [DeliveryResult.of(Expectation(claim, delivery.audience(claim)), seen, ())]
    report = grade(skill, options, str, results)
    report.skills.append(SkillRecord(skill.name, skill.path, ["shipped"], artifact=file_name))
    record_outcomes(report, skill, results)
    return report


def _dead_links(archive: SkillArchive, file: str, content: bytes) -> Iterator[Observation]:
    held = {step for name in archive.files for step in lineage(f"/top/{name}".replace("\\", "/"))}
    folder = parent(f"/top/{file}".replace("\\", "/"))
    for line, target in links(content.decode("utf-8", "replace")):
        if (path := join(folder, target)) not in held:
            fix = "put the file in the skill's folder, and zip that whole"
            problem = Problem("file-not-in-artifact", "links to it", fix, at=Location(line=line))
            is_own = any(within(path, f"{folder}/{each}") for each in RESOURCE_FOLDERS)
            effect = f"is not in {archive.path.name}"
            lost = fault(target, effect, problem, target, is_loss=True)
            yield lost if is_own else lost.suspected("the link may be only an illustration")
