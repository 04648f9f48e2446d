"""Which skills Kilo loads. The last folder wins a name; within one, namesakes race."""

from pytest_skills.base.problem import Problem
from pytest_skills.clients.kilo import trust
from pytest_skills.clients.kilo.agents import KiloAgents
from pytest_skills.clients.kilo.config import Kilo
from pytest_skills.clients.kilo.folders import search
from pytest_skills.clients.kilo.reader import is_repaired, read_header
from pytest_skills.clients.opencode import listing, startup
from pytest_skills.discovery.races import last_folder_wins
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate


def discover(scan: Scan) -> None:
    app = Kilo(scan)
    plugins = startup.plugin_files(app)
    for file, reason in plugins.items():
        scan.caveat(file, reason)
    namesakes: dict[str, dict[int, list[Candidate]]] = {}
    refused: dict[Candidate, Problem] = {}
    # Its parser remembers a text that it failed on, and from then on finds nothing in it.
    repaired: dict[bytes, Candidate] = {}
    for found in search(app):
        skill = found.skill
        if not scan.read([skill], read_header):
            continue
        if problem := trust.refusal(scan, app.root, skill, found.scope):
            refused[skill] = problem
            continue
        if scan.disk.derive(skill.file, is_repaired):
            first = repaired.setdefault(scan.disk.read(skill.file), skill)
            if first is not skill:
                scan.shadow(skill, first)
                continue
        namesakes.setdefault(skill.name, {}).setdefault(found.rank, []).append(skill)
    skills = [last_folder_wins(scan, [*each.values()]) for each in namesakes.values()]
    listing.offer(app, skills, knows_every_agent=not plugins, kind=KiloAgents)
    scan.load(skills)
    # Last, since the same file may have been accepted by another way.
    for skill, problem in refused.items():
        scan.drop(skill, problem)
