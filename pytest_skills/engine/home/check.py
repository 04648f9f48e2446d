"""Check a person's own set-up, as the agents see it when they are started in one folder."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pytest_skills.base.codes import Level
from pytest_skills.base.paths import basename, within
from pytest_skills.base.problem import Problem
from pytest_skills.base.records import BudgetUse, Finding, NotChecked, Report, SkillRecord
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.listing import OVER_BUDGET
from pytest_skills.discovery.observation import Observation
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE, Candidate
from pytest_skills.engine.home.agents import agents_at_home, own_folders
from pytest_skills.engine.home.answers import (
    answer_at_home,
    files_met,
    name_of,
    path_of,
    sent_answer,
)
from pytest_skills.engine.home.room import Removal, rank_removals
from pytest_skills.repository.repository import git_top
from pytest_skills.routes.viewpoint import scan_from
from pytest_skills.settings.options import CheckOptions, Viewpoint

ROUTE = "home"
_NO_LOSS = ("disabled", "shadowed", "duplicate", "ambiguous", OVER_BUDGET)


@dataclass
class AgentSummary:
    """What one agent sends its model. The lists hold the agent's own names for the skills."""

    client: str
    # False if we know only what it loads, which `described` then holds.
    knows_model_list: bool
    described: list[str] = field(default_factory=list)
    cut_short: list[str] = field(default_factory=list)
    name_only: list[str] = field(default_factory=list)
    manual_only: list[str] = field(default_factory=list)
    not_sent: list[str] = field(default_factory=list)
    # Why it sends no description at all, with the fix; empty if it sends them.
    without_descriptions: str = ""
    removals: list[Removal] = field(default_factory=list)


@dataclass
class HomeReport:
    report: Report
    agents: list[AgentSummary]


def check_home(viewpoint: Viewpoint, options: CheckOptions) -> HomeReport:
    """Return what each agent in use is sent, and what is amiss. Nothing is written."""
    disk = Disk(git_top(viewpoint.start) or viewpoint.start)
    scans = [
        scan_from(viewpoint, disk, agent, viewpoint.start, options.model)
        for agent in agents_at_home(viewpoint, options.clients)
    ]
    met = {scan: files_met(scan) for scan in scans}
    report = Report()
    for file, finder in {file: scan for scan in scans for file in met[scan]}.items():
        codes = {str(scan.client): answer_at_home(scan, [file]).code for scan in scans}
        shown = finder.show(path_of(file))
        report.skills.append(SkillRecord(name_of(finder, file), shown, ["other"], codes))
    report.skills.sort(key=lambda skill: skill.path)
    for scan in scans:
        own = own_folders(scan.client, viewpoint)
        for answer in _amiss(scan, met[scan]):
            is_served = any(other.loaded_at(answer.key) for other in scans if other is not scan)
            is_meant = not is_served or any(within(answer.key, folder) for folder in own)
            is_loss = is_meant and answer.code not in _NO_LOSS
            report.findings.append(_finding(scan, answer, "fail" if is_loss else "warn"))
        report.findings += _beyond_skills(scan)
        _record_list(report, scan)
    for finding in report.findings if options.strict else ():
        if finding.level == "warn" and finding.code != "disabled":
            finding.level, finding.is_strict_only = "fail", True
    return HomeReport(report, list(map(_summary, scans)))


def _amiss(scan: Scan, files: list[str]) -> Iterator[Observation]:
    duplicated: set[str] = set()
    for file in files:
        answer = answer_at_home(scan, [file])
        loaded = answer.loaded
        # The first of several namesakes is named in the findings of the others.
        if loaded and answer.code == "duplicate" and loaded.name not in duplicated:
            duplicated.add(loaded.name)
        elif answer.problem:
            yield answer
        # A skill may both clash with another and find no room.
        if answer.step != "shown" and (sent := sent_answer(answer)):
            yield sent
        elif loaded and not answer.problem and not loaded.is_manual_only:
            problem = loaded.unoffered or loaded.undescribed
            # A switch in the skill's own file is its author's, and has no place in a settings file.
            if problem and problem.code == "disabled" and problem.at.file:
                how = "is not offered to" if loaded.unoffered else "has no description for"
                yield answer._replace(problem=problem, effect=f"{how} {scan.client}'s model")


def _finding(scan: Scan, answer: Observation, level: Level) -> Finding:
    problem, key, loaded = answer.problem, answer.key, answer.loaded
    assert problem
    effect = answer.effect
    if problem.rival and answer.is_fine:
        twice = f"is listed by {scan.client} beside an identical copy"
        effect = twice if loaded else f"is passed over by {scan.client} for an identical copy"
        problem = problem._replace(fix="remove one of the two, or make it a link to the other")
    name = loaded.name if loaded else name_of(scan, key)
    return _about(scan, level, name, key, effect, problem)


def _about(
    scan: Scan, level: Level, name: str, file: str, effect: str, problem: Problem
) -> Finding:
    shown, blamed = scan.show(path_of(file)), problem.at.file or file
    return Finding(
        *(level, problem.code, name, shown, shown, effect, problem.cause, problem.fix),
        route=ROUTE,
        client=str(scan.client),
        file=scan.show(blamed),
        line=problem.at.line,
        real_file=blamed,
        evidence=scan.cite(problem.evidence),
    )


def _beyond_skills(scan: Scan) -> Iterator[Finding]:
    """Yield why the agent does not start, and the dead links that stand for no single skill."""
    if problem := scan.barred.get(scan.place.root):
        file = problem.at.file or scan.place.home
        yield _about(scan, "fail", "", file, f"keeps {scan.client} from starting", problem)
    for link, problem in scan.barred.items():
        is_told = link in scan.problems or f"{link}/{SKILL_FILE}" in scan.problems
        if problem.code == "broken-link" and not is_told:
            is_searched = any(within(scan.disk.resolve(folder), link) for folder in scan.searched)
            level: Level = "fail" if is_searched else "warn"
            problem = problem._replace(fix="correct the link, or remove it")
            yield _about(scan, level, basename(link), link, "is a dead link", problem)


def _record_list(report: Report, scan: Scan) -> None:
    """Add the agent's use of its budget, and whatever leaves its answers in doubt."""
    client, sends = str(scan.client), scan.without_descriptions is None
    if budget := scan.budget:
        numbers = budget.needed, budget.size, budget.built_in, budget.unit
        report.budgets.append(BudgetUse(ROUTE, client, "", *numbers, budget.model, sends))
    for file, reason in scan.caveats.items():
        why = f"a setting that {reason}, so the answers for {client} are uncertain"
        report.not_checked.append(NotChecked(scan.show(file), why, kind="file"))


def _summary(scan: Scan) -> AgentSummary:
    summary = AgentSummary(str(scan.client), scan.client.knows_model_list)
    for skill in scan.loaded:
        _list_for(summary, scan, skill).append(skill.offered_name or skill.name)
    if problem := scan.without_descriptions:
        summary.without_descriptions = f"{problem.cause}; to change that, {problem.fix}"
    summary.removals = rank_removals(scan)
    return summary


def _list_for(summary: AgentSummary, scan: Scan, skill: Candidate) -> list[str]:
    if skill.unoffered:
        return summary.manual_only if skill.is_manual_only else summary.not_sent
    if scan.without_descriptions or skill.offered_description == "":
        return summary.name_only
    return summary.cut_short if skill.undescribed else summary.described
