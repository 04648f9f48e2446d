"""Which skills OpenCode loads. Files load concurrently, so a clash of names is a race."""

from pytest_skills.clients.opencode import listing, startup
from pytest_skills.clients.opencode.config import App
from pytest_skills.clients.opencode.folders import search
from pytest_skills.clients.opencode.loops import refuse_endless
from pytest_skills.clients.opencode.reader import read_header
from pytest_skills.discovery.races import race
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate

GLOBAL_CONFIG_FILES = ("config.json", "opencode.json", "opencode.jsonc")


def discover(scan: Scan) -> None:
    app = App(scan, "opencode", GLOBAL_CONFIG_FILES)
    startup.refuse_invalid(app)
    plugins = startup.plugin_files(app)
    for file, reason in plugins.items():
        scan.caveat(file, reason)
    found: list[Candidate] = []
    for folder in search(app):
        refuse_endless(scan, folder)
        found += folder.skills
    contenders: dict[str, list[Candidate]] = {}
    for skill in scan.read(found, read_header):
        contenders.setdefault(skill.name, []).append(skill)
    # The last one scanned usually wins.
    skills = [race(scan, rivals) for rivals in contenders.values()]
    listing.offer(app, skills, knows_every_agent=not plugins)
    scan.load(skills)
