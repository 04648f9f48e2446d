"""Files that a change took out of a skill's folder, although the skill still needs them."""

import posixpath

from pytest_skills.base.problem import Location, Problem
from pytest_skills.base.records import Report, SkillRecord
from pytest_skills.compare.sides import Side
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.observation import fault
from pytest_skills.engine.grade import grade
from pytest_skills.repository.skill import Subject
from pytest_skills.repository.skill_files import SkillFiles
from pytest_skills.settings.options import CheckOptions


class DeletedFiles:
    def __init__(self, old: Side, options: CheckOptions) -> None:
        self._old, self._options = old.name, options
        self._by_path = {skill.path: skill for skill in old.report.skills}
        self._by_name = {skill.name: skill for skill in old.report.skills}

    def add_to(self, report: Report) -> None:
        """Add a failure for each such file, in place of any warning that it is missing."""
        for skill in report.skills:
            before = self._by_path.get(skill.path) or self._by_name.get(skill.name)
            if before and skill.real_folder and (gone := set(before.files) - set(skill.files)):
                self._add(report, skill, sorted(gone))

    def _add(self, report: Report, skill: SkillRecord, gone: list[str]) -> None:
        files = SkillFiles(Disk(skill.real_folder), skill.real_folder)
        # A bare name may now mean the same file in another place of the skill.
        kept = {posixpath.basename(name) for name in files.names}
        for name, use in files.uses([name for name in gone if name not in files.names]).items():
            if use.how == "refers to its folder" or use.is_in_passing:
                continue
            if (
                posixpath.basename(name) in kept
                and use.how != "imports it"
                and name not in files.text(use.file)
            ):
                continue
            lost, page = (posixpath.normpath(f"{skill.path}/{end}") for end in (name, use.file))
            told = [f for f in report.findings if f.about == lost and f.path == skill.path]
            if any(finding.known or finding.level == "fail" for finding in told):
                continue
            cause = f"{page}:{use.line} {use.how}, and it was there in {self._old}"
            at = Location(f"{skill.real_folder}/{use.file}", use.line)
            problem = Problem("names-missing-file", cause, "restore it, or correct the path", at=at)
            seen = fault(lost, "is gone, and the skill still needs it", problem, lost, is_loss=True)
            subject = Subject(name=skill.name, path=skill.path, shown=lost, spellings=[skill.path])
            graded = grade(subject, self._options, str, faults=[seen])
            for finding in graded.findings:
                finding.file = page
            report.findings = [f for f in report.findings if f not in told] + graded.findings
