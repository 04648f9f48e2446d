"""Which skills Qwen Code loads. It never walks up, and reads a project, trusted or not."""

from pytest_skills.base.problem import Problem
from pytest_skills.clients.qwen.extensions import extension_skills
from pytest_skills.clients.qwen.listing import offer
from pytest_skills.clients.qwen.reader import read_header, search
from pytest_skills.clients.qwen.settings import Settings
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate

_FOLDERS = (".qwen/skills", ".agents/skills")


def discover(scan: Scan) -> None:
    settings = Settings(scan)
    levels = {
        skill: level
        for level, roots in _roots(scan, settings).items()
        for root in roots
        for skill in scan.read(_search(scan, settings, level, root), read_header)
    }
    switches = extension_skills(scan, settings)
    levels |= dict.fromkeys(switches, "extension")
    for skill in scan.first_wins(levels):
        if problem := settings.disabling(skill.name) or switches.get(skill):
            scan.drop(skill, problem)
        else:
            scan.load([skill])
    for folder, problem in settings.untrusted_directories():
        scan.bar(folder, problem)
    offer(scan, settings, levels)


def _roots(scan: Scan, settings: Settings) -> dict[str, list[str]]:
    """By level, strongest first."""
    home, cwd = scan.place.home, scan.place.cwd
    project = [f"{cwd}/{folder}" for folder in _FOLDERS]
    user = [f"{settings.folder}/skills", f"{home}/.agents/skills", *settings.directories()]
    if cwd == home:
        if project[0] not in user:
            cause = "started in the home, qwen has no project, and QWEN_HOME moves its own folder"
            fix = f"move it into {scan.show(user[0])}"
            scan.bar(project[0], Problem("outside-search-path", cause, fix))
        project = []
    return {"project": project, "user": list(dict.fromkeys(user))}


def _search(scan: Scan, settings: Settings, level: str, root: str) -> list[Candidate]:
    found = search(scan, root)
    if problem := settings.skipping(level):
        for skill in found:
            scan.drop(skill, problem)
        return []
    return found
