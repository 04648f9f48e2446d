"""The parts of the report that a person reads."""

from pytest_skills.base.codes import UNCHECKED_CODES, Level
from pytest_skills.base.records import BudgetUse, Report
from pytest_skills.base.text import count, in_a_sentence, printable
from pytest_skills.report import changes
from pytest_skills.report.glossary import explained_once, explanations
from pytest_skills.report.grid import client_order, grids, heading_of, in_order
from pytest_skills.report.groups import Group, describe, grouped, to_tell
from pytest_skills.report.layout import legend, table
from pytest_skills.report.lines import Line, Style, paragraphs
from pytest_skills.report.unchecked import not_checked as not_checked
from pytest_skills.report.verdict import verdict
from pytest_skills.settings.values import Settings

MAX_ROWS = 20
MAX_WARNINGS = 5
_MAX_DELIVERIES = 5


def failures(report: Report, settings: Settings, *, in_full: bool) -> list[Line]:
    groups = _groups(report, "fail")
    return explained_once(paragraphs(describe(g, settings, in_full=in_full) for g in groups))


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
    return explained_once(paragraphs(parts))


def tables(report: Report, width: int | None, *, in_full: bool, graded: bool = True) -> list[Line]:
    """One for each route, then the legend."""
    shown = list(grids(report, None if in_full else MAX_ROWS, graded=graded))
    return paragraphs([*(table(each, width) for each in shown), legend(shown, width)])


def whole(report: Report, settings: Settings, width: int | None, *, in_full: bool) -> list[Line]:
    """Return all that `check` prints."""
    parts = [
        failures(report, settings, in_full=in_full),
        warnings(report, settings, in_full=in_full),
        summary(report, width, in_full=in_full),
        [verdict_line(report)],
    ]
    return explained_once(paragraphs(parts))


def summary(report: Report, width: int | None, *, in_full: bool) -> list[Line]:
    """Return what changed, what was checked and what was not; in full, with the tables."""
    looked_at = checked(report, in_full=in_full)
    unchecked = not_checked(report, in_full=in_full)
    changed = changes.section(report, in_full=in_full)
    if not in_full:
        return paragraphs([changed, [*looked_at, *unchecked]])
    shown = tables(report, width, in_full=True)
    return paragraphs([changed, looked_at, shown, _budgets(report), unchecked])


def verdict_line(report: Report, *, other_failures: int = 0) -> Line:
    is_warned = any(not finding.known for finding in report.findings)
    style: Style = "fail" if report.exit_code or other_failures else "warn" if is_warned else "ok"
    return Line(verdict(report, other_failures=other_failures), style, indent=2)


def checked(report: Report, *, in_full: bool) -> list[Line]:
    """Return a line for each route that was followed, with its skills and its clients."""
    paths: dict[str, set[str]] = {}
    files: dict[str, set[str]] = {}
    for entry in report.covered:
        paths.setdefault(entry.route, set()).add(entry.path)
        files.setdefault(entry.route, set()).update([entry.artifact] if entry.artifact else [])
    clients = _clients_by_route(report)
    texts = []
    for route in in_order(sorted(paths), report):
        names = sorted(files[route]) or _deliveries(report, route)
        if not in_full and len(names) > _MAX_DELIVERIES:
            names[_MAX_DELIVERIES:] = [f"and {len(names) - _MAX_DELIVERIES:,} more"]
        which = f" ({', '.join(names)})" if names else ""
        who = f", for {in_a_sentence(clients[route])}" if clients.get(route) else ""
        texts.append(
            f"{heading_of(route, report)}{which}: {count(len(paths[route]), 'skill')}{who}"
        )
    lines = [Line(printable(f"  {text}"), indent=4) for text in texts]
    lines += explanations(client for route in paths for client in clients.get(route, ()))
    # The file's name says as much, unless it was made in an unusual way or has another version.
    unusual = [a for a in report.artifacts if in_full or a.notes or a.version not in a.path]
    facts = [*artifacts(Report(artifacts=unusual)), *confirmed(report)]
    lines += [Line(f"  {fact.text}", indent=4) for fact in facts]
    lines += [] if in_full else _budgets_in_short(report)
    heading = "checked" if in_full else "checked (-v shows each skill)"
    return [Line(heading, "heading"), *lines] if lines else []


def _deliveries(report: Report, route: str) -> list[str]:
    """Return the names of the route's deliveries, where its heading leaves them open."""
    if route in report.kinds:
        return []
    names = {outcome.delivery for outcome in report.outcomes if outcome.route == route}
    return sorted(name for name in names if name not in heading_of(route, report))


def _clients_by_route(report: Report) -> dict[str, list[str]]:
    """Return the clients that were asked, less those that neither want nor get a skill there."""
    clients: dict[str, set[str]] = {}
    for outcome in report.outcomes:
        if outcome.code not in UNCHECKED_CODES and (outcome.is_target or outcome.reach):
            clients.setdefault(outcome.route, set()).add(outcome.client)
    return {route: sorted(names, key=client_order) for route, names in clients.items()}


def _budgets(report: Report) -> list[Line]:
    """Return each client's use of its budget, by each set of skills that is installed together."""
    lines = []
    for client, uses in _uses_by_client(report):
        for use in (each for each in uses if each.unit):
            left = use.budget - use.needed
            rest = f"{left:,} left for other skills" if left >= 0 else f"{-left:,} too many"
            model = f" with {use.model}" if use.model else ""
            where = use.via or report.headings.get(use.route, use.route)
            said = f"  {client}: {_share(use)}{model}, {rest}; {where}"
            lines.append(Line(printable(said), "warn" if left < 0 else "", indent=4))
        if not all(use.sends_descriptions for use in uses):
            said = f"  {client} sends its model no description by default, only names"
            lines.append(Line(printable(said), indent=4))
    return [Line("budget of the model's list of skills:", "heading"), *lines] if lines else []


def _budgets_in_short(report: Report) -> list[Line]:
    clauses = []
    for client, uses in _uses_by_client(report):
        facts = [f"needs {_share(uses[0])}"] if uses[0].unit else []
        if not all(use.sends_descriptions for use in uses):
            facts.insert(0, "sends its model no description by default")
        clauses.append(f"{client} {' and '.join(facts)}")
    is_over = any(use.needed > use.budget for use in report.budgets)
    said = f"  room in the model's list of skills: {'; '.join(clauses)}"
    return [Line(printable(said), "warn" if is_over else "", indent=4)] if clauses else []


def _uses_by_client(report: Report) -> list[tuple[str, list[BudgetUse]]]:
    """Return each client with its uses, the fullest first."""
    by_client: dict[str, list[BudgetUse]] = {}
    for use in sorted(report.budgets, key=lambda use: -use.needed / max(use.budget, 1)):
        by_client.setdefault(use.client, []).append(use)
    return sorted(by_client.items())


def _share(use: BudgetUse) -> str:
    return f"{use.needed:,} of {use.budget:,} {use.unit}s"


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


def _groups(report: Report, level: Level) -> list[Group]:
    return grouped(finding for finding in to_tell(report.findings) if finding.level == level)
