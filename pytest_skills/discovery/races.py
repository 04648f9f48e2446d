"""Clashes of names whose winner cannot be foreseen."""

from pytest_skills.base.problem import Problem
from pytest_skills.discovery.scan import RENAME_ONE, Scan
from pytest_skills.discovery.skill import Candidate


def race(scan: Scan, rivals: list[Candidate], outcome: str = "either may win") -> Candidate:
    """Keep the last, and mark each as `ambiguous` unless the others are copies of it."""
    likelier = rivals[-1]
    for skill in rivals:
        content = scan.disk.read(skill.file)
        rival = next((r for r in reversed(rivals) if scan.disk.read(r.file) != content), None)
        if rival:
            cause = f'{scan.show(rival.key)} is also named "{skill.name}", and {outcome}'
            scan.drop(skill, Problem("ambiguous", cause, RENAME_ONE, rival=rival.key))
        elif skill is not likelier:
            scan.shadow(skill, likelier)
    return likelier


def last_folder_wins(
    scan: Scan, folders: list[list[Candidate]], outcome: str = "either may win"
) -> Candidate:
    """Of namesakes, listed folder by folder. Those in the last folder race."""
    winner = race(scan, folders[-1], outcome)
    for folder in folders[:-1]:
        for skill in folder:
            scan.shadow(skill, winner)
    return winner
