"""Which skills Cline loads. The last folder wins a name, and its model is sent names alone."""

from pytest_skills.base.problem import Problem
from pytest_skills.clients.cline import agent_plugins
from pytest_skills.clients.cline.folders import search
from pytest_skills.clients.cline.reader import off_switch, read_header
from pytest_skills.clients.cline.settings import Settings
from pytest_skills.discovery.races import last_folder_wins
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate

_DISK_ORDER = "whichever the disk lists last wins"


def discover(scan: Scan) -> None:
    settings = Settings(scan)
    # By name, whatever its case, and then by folder.
    namesakes: dict[str, dict[int, list[Candidate]]] = {}
    for rank, found in enumerate(search(scan, settings)):
        for skill in scan.read(found, read_header):
            namesakes.setdefault(skill.name.lower(), {}).setdefault(rank, []).append(skill)
    skills = []
    for by_folder in namesakes.values():
        folders = [*by_folder.values()]
        # Of those that may win, report one that would be listed.
        folders[-1].sort(key=lambda skill: off_switch(skill.header) is None)
        winner = last_folder_wins(scan, folders, _DISK_ORDER)
        if switch := off_switch(winner.header):
            scan.drop(winner, Problem("disabled", f"its frontmatter has {switch}", "remove that"))
        else:
            skills.append(winner)
    skills += agent_plugins.skills(scan, settings, taken=set(namesakes))
    _offer(scan, settings, skills)
    scan.load(skills)


def _offer(scan: Scan, settings: Settings, skills: list[Candidate]) -> None:
    cause = f"{scan.client} sends its model each skill's name, and no description"
    scan.without_descriptions = Problem("disabled", cause, "let the name say when to use it")
    for skill in skills:
        skill.unoffered = settings.switched_off("disabledTools", "skills")
        if ":" in skill.name:
            skill.offered_name = skill.name.lower()
