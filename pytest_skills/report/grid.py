"""Skills by clients, one grid for each route: what a table holds, before it is laid out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pytest_skills.base.codes import CODES, UNCHECKED_CODES
from pytest_skills.base.records import Outcome, Report
from pytest_skills.base.text import count, printable
from pytest_skills.clients.registry import AGENTS, CONSUMERS

FAILED, WARNED, KNOWN, UNSURE, ABSENT, OK = _STATUSES = ("FAIL", "warn", "known", "?", "-", "ok")

_UNFOLLOWED = "not followed to any agent"

# A skill's path and name.
_Skill = tuple[str, str]


class Row(NamedTuple):
    label: str
    status: str
    # One for each client; empty where the route does not lead to it.
    codes: tuple[str, ...]
    via: str = ""


class Grid(NamedTuple):
    heading: str
    clients: list[str]
    rows: list[Row]


def in_words(code: str) -> str:
    return CODES[code].label if code in CODES else code.replace("-", " ")


def grids(report: Report, limit: int | None, *, graded: bool = True) -> Iterator[Grid]:
    """Skills that fare alike share a row past `limit` rows, with trouble first.

    They also do in a grid where all is well and every skill was named in an earlier one.
    """
    routes = _outcomes_by_route(report)
    names = Counter(name for _, name in {skill for each in routes.values() for skill in each})
    levels = _levels(report, routes)
    named: set[str] = set()
    # What could be checked of a skill whose build failed does not make it "ok".
    unproved = {(o.path, o.skill) for o in report.outcomes if o.code == "could-not-check"}
    for route in in_order(routes, report):
        skills, kind = routes[route], report.kinds.get(route)
        if kind == "as if copied":
            # That such a skill would load if copied must not stand beside its failed build.
            troubled = {(path, name) for on, path, name in levels if on == route}
            skills = {s: skills[s] for s in skills if s not in unproved or s in troubled}
        if not skills:
            continue
        clients = sorted({o.client for each in skills.values() for o in each}, key=client_order)
        # Elsewhere the heading already says how the skill gets there.
        needs_via = kind in ("in place", "plugins")
        rows = []
        for (path, name), outcomes in skills.items():
            found = levels.get((route, path, name), set())
            # Of two outcomes with one client, the one that is not a success is shown.
            cells = {o.client: o.code for o in sorted(outcomes, key=lambda o: o.code != "found")}
            vias = dict.fromkeys(o.via for o in outcomes if o.via and needs_via)
            rows.append(
                Row(
                    printable(name if name and names[name] == 1 else path),
                    _status(found, outcomes, (path, name) in unproved) if graded else "",
                    tuple(cells.get(client, "") for client in clients),
                    printable("; ".join(vias)),
                )
            )
        heading = heading_of(route, report)
        if rows[0].via and all(row.via == rows[0].via for row in rows):
            heading, rows = f"{heading}, {rows[0].via}", [row._replace(via="") for row in rows]
        is_repeat = all(row.status == OK and row.label in named for row in rows)
        named.update(row.label for row in rows)
        if limit is not None and (is_repeat or len(rows) > limit):
            # Where a client must be started decides the outcome; which plugin it is does not.
            plain = rows if kind == "in place" else [row._replace(via="") for row in rows]
            rows = _shortened(plain, limit)
        rows.sort(key=lambda row: row.via)
        yield Grid(heading, [printable(client or "result") for client in clients], rows)


def in_order(routes: Iterable[str], report: Report) -> list[str]:
    """Return the routes with what is read in place first, and what is only assumed last."""
    places = {"in place": 0, "as if copied": 2}
    return sorted(
        routes, key=lambda route: places.get(report.kinds.get(route, ""), 1) if route else 2
    )


def heading_of(route: str, report: Report) -> str:
    return report.headings.get(route, _UNFOLLOWED)


def _outcomes_by_route(report: Report) -> dict[str, dict[_Skill, list[Outcome]]]:
    routes: dict[str, dict[_Skill, list[Outcome]]] = {}
    for each in report.outcomes:
        routes.setdefault(each.route, {}).setdefault((each.path, each.skill), []).append(each)
    followed = {skill for skills in routes.values() for skill in skills}
    for skill in report.skills:
        if not skill.passed_over and (skill.path, skill.name) not in followed:
            routes.setdefault("", {})[skill.path, skill.name] = []
    return routes


def _levels(
    report: Report, routes: dict[str, dict[_Skill, list[Outcome]]]
) -> dict[tuple[str, str, str], set[str]]:
    """By route, path and name. A finding of none of a skill's routes counts for them all."""
    levels: dict[tuple[str, str, str], set[str]] = {}
    for finding in report.findings:
        skill = finding.path, finding.skill
        own = [finding.route] if finding.route and skill in routes.get(finding.route, ()) else []
        for route in own or routes:
            levels.setdefault((route, *skill), set()).add(KNOWN if finding.known else finding.level)
    return levels


def _status(levels: set[str], outcomes: list[Outcome], is_unproved: bool) -> str:
    if levels:
        return FAILED if "fail" in levels else WARNED if "warn" in levels else KNOWN
    if is_unproved or not outcomes or any(outcome.code in UNCHECKED_CODES for outcome in outcomes):
        return UNSURE
    return OK if any(outcome.code in ("found", "duplicate") for outcome in outcomes) else ABSENT


def client_order(client: str) -> tuple[bool, int, str]:
    name = (client or "").partition("@")[0]
    known = (*AGENTS, *CONSUMERS)
    return name in CONSUMERS, known.index(name) if name in known else len(known), client


def _shortened(rows: list[Row], limit: int) -> list[Row]:
    alike: dict[Row, list[Row]] = {}
    for row in sorted(rows, key=lambda row: _STATUSES.index(row.status or OK)):
        alike.setdefault(row._replace(label=""), []).append(row)
    merged: list[Row] = []
    shown = 0
    for shared, group in alike.items():
        if len(merged) >= limit:
            label = f"({count(len(rows) - shown, 'more skill')}; -v shows all)"
            # Its `via` keeps it under the last row's heading.
            return [*merged, Row(label, "", ("",) * len(shared.codes), max(r.via for r in merged))]
        merged += group if len(group) <= 3 else [shared._replace(label=f"({len(group):,} skills)")]
        shown += len(group)
    return merged
