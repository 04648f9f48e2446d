"""The parts of the report that a person reads."""

from collections import Counter

from pytest_skills.base.codes import Level
from pytest_skills.base.records import A_WAY, PURPOSES, BudgetUse, NotChecked, Report
from pytest_skills.base.text import count, printable
from pytest_skills.report import changes
from pytest_skills.report.grid import grids
from pytest_skills.report.groups import Group, describe, grouped, to_tell
from pytest_skills.report.layout import legend, table
from pytest_skills.report.lines import Line, Style, paragraphs
from pytest_skills.settings.values import Settings

MAX_ROWS = 20
MAX_WARNINGS = 5
MAX_PATHS = 5


def failures(report: Report, settings: Settings, *, in_full: bool) -> list[Line]:
    groups = _groups(report, "fail")
    return paragraphs(describe(group, settings, in_full=in_full) for group in groups)


def warnings(report: Report, settings: Settings, *, in_full: bool) -> list[Line]:
    notes = [Line(printable(text), "warn", 2) for note in report.notes for text in note.split("\n")]
    groups = _groups(report, "warn")
    shown = groups if in_full else groups[:MAX_WARNINGS]
    parts = [notes]
    for group in shown:
        headline, *rest = describe(group, settings, in_full=in_full)
        parts.append([headline._replace(text=f"warning: {headline.text}"), *rest])
    if hidden := len(groups) - len(shown):
        parts.append([Line(f"{count(hidden, 'more warning')}; -v shows all", "warn")])
    for group in grouped(each for each in report.findings if each.known and in_full):
        headline, *rest = describe(group, settings, in_full=in_full)
        parts.append([Line(f"known: {headline.text}", "dim", headline.indent), *rest])
    return paragraphs(parts)


def tables(report: Report, width: int | None, *, in_full: bool, graded: bool = True) -> list[Line]:
    """One for each route, then the legend."""
    shown = list(grids(report, None if in_full else MAX_ROWS, graded=graded))
    return paragraphs([*(table(each, width) for each in shown), legend(shown, width)])


def summary(report: Report, width: int | None, *, in_full: bool) -> list[Line]:
    return paragraphs(
        [
            tables(report, width, in_full=in_full),
            budgets(report, in_full=in_full),
            changes.section(report, in_full=in_full),
            [*covered(report), *artifacts(report), *confirmed(report), totals(report)],
            not_checked(report, in_full=in_full),
        ]
    )


def covered(report: Report) -> list[Line]:
    """Each route with its number of skills, and each artifact by its file name."""
    paths: dict[str, set[str]] = {}
    files_of: dict[str, set[str]] = {}
    for each in report.covered:
        paths.setdefault(each.route, set()).add(each.path)
        files_of.setdefault(each.route, set()).update([each.artifact] if each.artifact else [])
    routes = []
    for route in sorted(paths):
        files = f"; {', '.join(sorted(files_of[route]))}" if files_of[route] else ""
        routes.append(f"{route} ({count(len(paths[route]), 'skill')}{files})")
    return [Line(printable(f"routes covered: {', '.join(routes)}"), indent=2)] if routes else []


def budgets(report: Report, *, in_full: bool) -> list[Line]:
    """Each client's use of its budget; unless in full, only by the set that needs the most."""
    largest_first = sorted(report.budgets, key=lambda use: -use.needed / max(use.budget, 1))
    by_client: dict[str, list[BudgetUse]] = {}
    for use in largest_first:
        by_client.setdefault(use.client, []).append(use)
    lines = []
    for client, uses in sorted(by_client.items()):
        for use in (each for each in (uses if in_full else uses[:1]) if each.unit):
            left = use.budget - use.needed
            rest = f"{left:,} left for other skills" if left >= 0 else f"{-left:,} too many"
            model = f" with {use.model}" if use.model else ""
            where = use.via or ("in the project" if use.route == "project" else use.route)
            said = f"{use.needed:,} of {use.budget:,} {use.unit}s{model}, {rest} ({where})"
            style: Style = "warn" if left < 0 else ""
            lines.append(Line(printable(f"  {client}: {said}"), style, indent=4))
        if not all(use.sends_descriptions for use in uses):
            said = f"  {client} sends its model no description by default, only names"
            lines.append(Line(printable(said), indent=4))
    return [Line("budget of the model's list of skills:", "heading"), *lines] if lines else []


def artifacts(report: Report) -> list[Line]:
    """What each artifact calls itself, and anything unusual in how it was made."""
    lines = []
    for each in report.artifacts:
        said = "; ".join([f"{each.path} is {each.name} {each.version}".rstrip(), *each.notes])
        lines.append(Line(printable(said), indent=2))
    return lines


def confirmed(report: Report) -> list[Line]:
    programs = ", ".join(report.confirmed_by)
    return [Line(f"confirmed by the real {programs}", indent=2)] if programs else []


def totals(report: Report) -> Line:
    checked = [skill for skill in report.skills if skill.purposes and not skill.passed_over]
    purposes = Counter(purpose for skill in checked for purpose in skill.purposes)
    kinds = ", ".join(f"{purposes[each]:,} {each}" for each in PURPOSES if purposes[each])
    failed = {(each.path, each.skill) for each in report.findings if each.fails}
    warned = {(each.path, each.skill) for each in report.findings if not each.known} - failed
    # A package, a command or a setting can fail too.
    others = (failed | warned) - {(skill.path, skill.name) for skill in checked}
    text = (
        f"{count(len(checked), 'skill')} checked{f' ({kinds})' if kinds else ''}:"
        f" {len(failed - others):,} failed, {len(warned - others):,} warned"
    )
    for word, subjects in (("failure", failed & others), ("warning", warned & others)):
        text += f"; {count(len(subjects), f'other {word}')}" if subjects else ""
    known = {(each.path, each.skill) for each in report.findings if each.known} - failed - warned
    text += f"; {len(known):,} with known findings" if known else ""
    style: Style = "fail" if failed else "warn" if warned else "heading"
    return Line(text, style, indent=2)


def not_checked(report: Report, *, in_full: bool) -> list[Line]:
    """The closing section, with its heading; nothing if all was checked."""
    alike: dict[tuple[str, str, str], list[NotChecked]] = {}
    for each in (entry for entry in report.not_checked if entry.kind != A_WAY):
        alike.setdefault((each.kind, each.reason, each.remedy), []).append(each)
    ways = (entry for entry in report.not_checked if entry.kind == A_WAY)
    sentences = [f"{way.path} was not followed, since {way.reason}; {way.remedy}" for way in ways]
    for (kind, reason, remedy), entries in alike.items():
        paths = list(dict.fromkeys(entry.path for entry in entries))
        shown = paths if in_full else paths[:MAX_PATHS]
        more = f", and {len(paths) - len(shown):,} more" if len(shown) < len(paths) else ""
        sentence = f"passed over {count(len(paths), kind)} {reason} ({', '.join(shown)}{more})"
        sentences.append(f"{sentence}; {remedy}" if remedy else sentence)
    for entry, number in report.exempted.items():
        # An entry with no code exempts whole skills.
        noun = "finding" if ":" in entry else "skill"
        sentences.append(
            f"skills_ignore exempted {count(number, noun)} by {entry}"
            if number
            else f"the skills_ignore entry {entry} matches nothing; remove or correct it"
        )
    lines = [Line(printable(f"  {sentence}"), indent=4) for sentence in sentences]
    return [Line("not checked", "heading"), *lines] if lines else []


def _groups(report: Report, level: Level) -> list[Group]:
    return grouped(finding for finding in to_tell(report.findings) if finding.level == level)
