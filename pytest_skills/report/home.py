"""The text and the JSON of `check --home`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from pytest_skills.base.records import BudgetUse, Finding
from pytest_skills.base.text import count, printable
from pytest_skills.engine.home.check import AgentSummary, HomeReport
from pytest_skills.engine.home.room import Removal
from pytest_skills.report.as_json import json_report
from pytest_skills.report.lines import Line, Style, paragraphs

# How many skills of one cause, causes of one kind, and removals are shown without -v.
_MOST_NAMES, _MOST_CAUSES, _MOST_REMOVALS = 12, 5, 5
_UNREAD = (
    "Not checked: an administrator's settings outside the home, and what an agent downloads"
    " when it starts."
)


def home_text(home: HomeReport, *, in_full: bool) -> list[Line]:
    """Return a section for each agent, what was not checked, and the verdict."""
    report = home.report
    sections = [list(_section(home, agent, in_full)) for agent in home.agents]
    doubts = [
        _line(f"Not checked: {entry.path} is {entry.reason}.") for entry in report.not_checked
    ]
    style: Style = "fail" if report.exit_code else "warn" if report.findings else "ok"
    ending = [*doubts, _line(_UNREAD, style="dim"), _line(verdict(home), style=style)]
    return paragraphs([*sections, ending])


def home_json(home: HomeReport) -> dict[str, Any]:
    """Return the JSON report, with the verdict and what each agent is sent under `home`."""
    agents = [asdict(agent) for agent in home.agents]
    return {**json_report(home.report), "home": {"verdict": verdict(home), "agents": agents}}


def verdict(home: HomeReport) -> str:
    """Return the one sentence that says whether the set-up passed, and how much is amiss."""
    report = home.report
    asked = ", ".join(agent.client for agent in home.agents)
    paths = {skill.path for skill in report.skills}
    if not report.findings:
        found = f"nothing is amiss with {count(len(paths), 'skill')}" if paths else "no skill found"
        return f"Passed: {found} for {asked}."
    affected = len(paths & {finding.path for finding in report.findings})
    causes = count(len({(finding.code, finding.cause) for finding in report.findings}), "cause")
    start = "Failed" if report.exit_code else "Passed with warnings"
    return (
        f"{start}: {affected:,} of {count(len(paths), 'skill')} {'is' if affected == 1 else 'are'}"
        f" affected, by {causes}, for {asked}."
    )


def _section(home: HomeReport, agent: AgentSummary, in_full: bool) -> Iterator[Line]:
    yield _line(_sent(agent), style="heading")
    if agent.without_descriptions:
        yield _line(f"{agent.without_descriptions}.", 2)
    budget = next((use for use in home.report.budgets if use.client == agent.client), None)
    if budget:
        yield _line(_budget(budget), 2, "warn" if budget.needed > budget.budget else "")
    findings = [finding for finding in home.report.findings if finding.client == agent.client]
    yield from _findings(findings, in_full)
    if budget and agent.removals and (in_full or budget.needed > budget.budget):
        yield _line("What to remove, by the room that each would free on its own:", 2)
        shown = agent.removals if in_full else agent.removals[:_MOST_REMOVALS]
        yield from (_line(_removal(removal, budget), 4) for removal in shown)
        if more := len(agent.removals) - len(shown):
            yield _line(f"and {more:,} more, which -v shows", 4, "dim")


def _sent(agent: AgentSummary) -> str:
    counts = {
        "with a whole description": len(agent.described),
        "with a part of the description": len(agent.cut_short),
        "by name only": len(agent.name_only),
    }
    manual, unsent = len(agent.manual_only), len(agent.not_sent)
    total = sum(counts.values()) + manual + unsent
    loads = f"{agent.client} loads {count(total, 'skill')}"
    if not total:
        return f"{loads}."
    if not agent.knows_model_list:
        return f"{loads}. What it sends its model was not checked."
    parts = ", ".join(f"{number:,} {how}" for how, number in counts.items() if number)
    kept = f" It keeps back {count(manual, 'manual-only skill')}." if manual else ""
    left = f" It leaves out {count(unsent, 'skill')}." if unsent else ""
    return f"{loads}, and sends its model {parts or 'none'}.{kept}{left}"


def _budget(use: BudgetUse) -> str:
    model = f" with {use.model}" if use.model else ""
    # Each entry is counted with a line break, which the last one does not have.
    built_in = min(use.built_in, use.needed)
    own = f", and its built-in skills take {built_in:,} of them" if built_in else ""
    return (
        f"Its list needs {use.needed:,} {use.unit}s{own}. That is"
        f" {use.needed / max(use.budget, 1):.0%} of its budget of {use.budget:,}{model}."
    )


def _findings(findings: list[Finding], in_full: bool) -> Iterator[Line]:
    """Yield each cause once, failures first."""
    kinds: dict[tuple[str, str, str], dict[tuple[str, str, str], list[Finding]]] = {}
    for finding in sorted(findings, key=lambda finding: finding.level):
        causes = kinds.setdefault((finding.level, finding.code, finding.effect), defaultdict(list))
        place = f"{finding.file}:{finding.line}" if finding.line else ""
        causes[place, finding.cause, finding.fix].append(finding)
    for (_, code, _), causes in kinds.items():
        shown = list(causes.items())[: None if in_full else _MOST_CAUSES]
        for (place, _, _), group in shown:
            yield from _cause(group, place, in_full)
        if more := len(causes) - len(shown):
            yield _line(f"and {more:,} more of the kind {code}, which -v shows", 2, "dim")


def _cause(group: list[Finding], place: str, in_full: bool) -> Iterator[Line]:
    first = group[0]
    subject = first.subject if len(group) == 1 else f"each of {len(group):,} skills"
    label = "FAIL" if first.fails else "warn"
    yield _line(f"{label} {first.code}: {subject} {first.effect}", 2, first.level)
    yield _field("cause", first.cause)
    if place:
        yield _field("at", place)
    yield _field("fix", first.fix)
    if len(group) > 1:
        names = [finding.skill for finding in group][: None if in_full else _MOST_NAMES]
        more = len(group) - len(names)
        yield _field("skills", ", ".join(names) + (f" and {more:,} more (-v)" if more else ""))


def _removal(removal: Removal, budget: BudgetUse) -> str:
    skills = count(removal.skills, "skill")
    what = f"the {removal.kind} {removal.name} ({skills})"
    if removal.kind == "folder":
        what = f"{skills} of no known collection in {removal.name}"
    room = f"{count(removal.frees, budget.unit)}: {what}"
    if budget.needed <= budget.budget:
        return room
    left = removal.still_over_budget
    return f"{room}; then {f'{left:,} would still lack room' if left else 'the rest would fit'}"


def _line(words: str, depth: int = 0, style: Style = "") -> Line:
    return Line(printable(" " * depth + words), style, depth + 2)


def _field(label: str, words: str) -> Line:
    return Line(printable(f"    {label + ':':8}{words}"), indent=12)
