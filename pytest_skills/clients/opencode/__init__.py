"""OpenCode. Files load concurrently, so a clash of names is a race."""

from pytest_skills.clients.opencode import listing, startup
from pytest_skills.clients.opencode.config import App
from pytest_skills.clients.opencode.folders import search
from pytest_skills.clients.opencode.loops import refuse_endless
from pytest_skills.clients.opencode.reader import read_header
from pytest_skills.discovery.client import Client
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


CLIENT = Client(
    "opencode",
    discover,
    ".opencode/skills",
    ("1.19.5", "1.19.5"),
    owns=(".opencode",),
    knows_model_list=True,
    settings_files=("opencode.json", "opencode.jsonc"),
    variables=("XDG_CONFIG_HOME", "OPENCODE_CONFIG_DIR"),
    body_limit=listing.BODY_LIMIT,
    how_to_guard=listing.HOW_TO_GUARD,
    guard=listing.guard,
)
