"""Cursor's one kind of clash: the same path, below client folders that share a parent."""

from collections import defaultdict

from pytest_skills.base.problem import Problem
from pytest_skills.clients.cursor.folders import CONFIG_FOLDERS
from pytest_skills.discovery.races import race
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate


def winners(
    scan: Scan, contenders: list[Candidate], readable: set[Candidate], unordered: list[Candidate]
) -> list[Candidate]:
    """`unordered` has every route to the files that only the search of the repository finds."""
    _mark_races(scan, {skill.file: skill for skill in contenders}, readable, unordered)
    first: dict[tuple[str, str], Candidate] = {}
    for skill in contenders:
        winner = first.setdefault(_slot(skill), skill)
        if winner in readable and winner is not skill:
            scan.shadow(skill, winner)
        elif winner is not skill:
            cause = f"{scan.show(winner.key)} takes its place, though that one does not load"
            scan.drop(
                skill,
                Problem("shadowed", cause, "mend that one, or rename its folder", rival=winner.key),
            )
    return [skill for skill in first.values() if skill in readable]


def _slot(skill: Candidate) -> tuple[str, str]:
    """Its path, less one client folder."""
    lower = skill.path.lower()
    for top in CONFIG_FOLDERS:
        if (start := lower.find(f"/{top}/")) >= 0:
            return skill.path[:start], skill.path[start + len(top) + 2 :]
    return skill.path, ""


def _mark_races(
    scan: Scan, by_file: dict[str, Candidate], readable: set[Candidate], routes: list[Candidate]
) -> None:
    slots = defaultdict(list)
    for route in routes:
        if skill := by_file.get(route.file):
            slots[_slot(route)].append(skill)
            if skill in readable and route.folder_name != skill.name:
                names = f'"{skill.name}" or, through {scan.show(route.path)}, "{route.folder_name}"'
                cause = f"{scan.client} may call it {names}"
                scan.drop(skill, Problem("ambiguous", cause, "give the link its folder's name"))
    for rivals in slots.values():
        if len(rivals) > 1 and all(scan.disk.content(each.file) is not None for each in rivals):
            race(scan, rivals[::-1])
