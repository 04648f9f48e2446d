"""What `skills_require` and `skills_ship` ask for."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pytest_skills.base.paths import basename
from pytest_skills.base.problem import Problem
from pytest_skills.base.records import Report
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.repository.hidden import HIDDEN_FOLDER
from pytest_skills.repository.misnamed import MISNAMED_FILE
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.rules.rule import Judged, Rule
from pytest_skills.settings.exemptions import FolderGlob
from pytest_skills.settings.options import CheckOptions


class Requirement(NamedTuple):
    key: str
    wanted: str
    glob: FolderGlob | None = None

    def is_met_by(self, skills: Iterable[FoundSkill]) -> bool:
        if self.glob:
            return any(self.glob.matches(skill.spellings) for skill in skills)
        return any(self.wanted in (skill.name, *map(basename, skill.folders)) for skill in skills)

    def unmet(self, given: list[str]) -> Observation:
        """`given` names the artifacts that should have had it."""
        fix = f"add it, or correct {self.key}"
        problem = Problem("no-such-skill", f"{self.key} asks for it", fix)
        return fault(
            f"no skill in {' or '.join(given)}" if given else "no skill",
            f'matches "{self.wanted}"',
            problem,
        )


def requirements(options: CheckOptions) -> list[Requirement]:
    return [
        *(Requirement("skills_require", name) for name in options.require),
        *(Requirement("skills_ship", glob.pattern, glob) for glob in options.ship),
    ]


class Unshipped(Rule):
    def faults(self, judged: Judged) -> Iterator[Observation]:
        if not judged.is_in_a_package and self.options.must_ship(judged.skill.spellings):
            fix = "move it into a package that is not private, or take it out of skills_ship"
            problem = Problem("not-in-artifact", "no publishable package holds it", fix)
            yield fault("", "is in skills_ship, but nothing ships it", problem)


def nothing_checked(report: Report) -> Observation:
    """Return the failure of a run that checked no skill, with what its `report` passed over."""
    cause = "no SKILL.md was found or selected"
    fix = "start in the project's folder, or give its path"
    misnamed = [entry.path for entry in report.not_checked if entry.kind == MISNAMED_FILE]
    if misnamed:
        cause += f", though {misnamed[0]} has a skill's frontmatter"
        fix = "to have it checked, save it as skills/NAME/SKILL.md"
    elif report.skills:
        cause = 'every skill was passed over; "not checked" says why'
    elif any(entry.kind == HIDDEN_FOLDER for entry in report.not_checked):
        cause += ", and some folders are not checked out"
        fix = f'check out the folders that "not checked" names, or {fix}'
    return fault("no skill", "was checked", Problem("no-such-skill", cause, fix))
