"""Which skills CoDev loads. Nothing here is measured: what is not documented is inferred."""

from pytest_skills.base.paths import parent
from pytest_skills.clients.opencode import listing
from pytest_skills.clients.opencode.config import App
from pytest_skills.clients.opencode.folders import Folder, search
from pytest_skills.clients.opencode.reader import read_header
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.verdict import DOCUMENTED, INFERRED

GLOBAL_CONFIG_FILES = ("codev.json", "codev.jsonc")
# The lowest rank wins a name, however near or far.
RANKS = {".claude": 1, ".agents": 2, "own": 3, "paths": 4, "urls": 5}


def discover(scan: Scan) -> None:
    app = App(scan, "codev", GLOBAL_CONFIG_FILES)
    ranks: dict[Candidate, int] = {}
    for folder in search(app):
        for skill in folder.skills:
            skill.evidence = DOCUMENTED if _is_documented(app, folder) else INFERRED
            ranks[skill] = RANKS[folder.origin]
    # Which path wins a tie is not stated; we take the first.
    in_order = sorted(ranks, key=lambda skill: (ranks[skill], skill.path))
    winners: dict[str, Candidate] = {}
    for skill in scan.read(in_order, read_header):
        winner = winners.setdefault(skill.name, skill)
        stated = ranks[skill] != ranks[winner] and skill.evidence == winner.evidence == DOCUMENTED
        if winner is not skill:
            scan.shadow(skill, winner, DOCUMENTED if stated else INFERRED)
    skills = list(winners.values())
    listing.offer(app, skills, knows_every_agent=False)
    scan.load(skills)


def _is_documented(app: App, folder: Folder) -> bool:
    if folder.origin != "own":
        return True
    home = app.scan.place.home
    stated = {f"{home}/.config/codev", *(f"{base}/.codev" for base in app.walk if base != home)}
    return folder.path.endswith("/skills") and parent(folder.path) in stated
