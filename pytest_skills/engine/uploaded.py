"""Checking a .zip or .skill that is given as the artifact."""

from pytest_skills.artifacts.skill_archive import SkillArchive
from pytest_skills.base.paths import basename
from pytest_skills.base.records import Report, SkillRecord
from pytest_skills.discovery.observation import fault
from pytest_skills.engine.grade import grade
from pytest_skills.engine.recording import record_outcomes
from pytest_skills.engine.result import DeliveryResult
from pytest_skills.expectations.table import Expectation
from pytest_skills.routes.archive import dead_links, refusals_of, skill_in
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Basis, Claim
from pytest_skills.routes.upload import Upload, observed
from pytest_skills.rules import spec


def check_archive(archive: SkillArchive, context: Context) -> Report:
    options = context.options
    skill, file_name = skill_in(archive), archive.path.name
    refusals, defects = refusals_of(archive), list(dead_links(archive))
    if archive.entry:
        content = archive.entry[1]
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
