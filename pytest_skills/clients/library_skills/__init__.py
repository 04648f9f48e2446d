"""library-skills, which links `.agents/skills` of installed Python and npm packages."""

from pytest_skills.base.problem import Problem
from pytest_skills.clients import node_packages
from pytest_skills.clients.library_skills import distributions
from pytest_skills.clients.library_skills.project import normalized, read_project
from pytest_skills.clients.library_skills.reader import read_skills
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import RENAME_ONE, Scan
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.walk import Walk

NPM_WALK = Walk(min_depth=1, max_depth=1)


def discover(scan: Scan) -> None:
    project = read_project(scan)
    wanted = None if "--all" in scan.place.flags else project.dependencies
    # A folder belongs to the first package that reaches it.
    owned: dict[str, tuple[str, Candidate]] = {}
    for package, skill in [*distributions.search(scan, project), *_search_npm(scan)]:
        owned.setdefault(skill.key, (package, skill))
    found = []
    for package, skill in owned.values():
        if wanted is None or normalized(package) in wanted:
            found.append(skill)
        else:
            scan.drop(skill, node_packages.not_a_dependency(scan, package))
    by_name: dict[str, list[Candidate]] = {}
    for skill in read_skills(scan, found):
        by_name.setdefault(skill.name, []).append(skill)
    for namesakes in by_name.values():
        _load_unless_contested(scan, namesakes)


def _search_npm(scan: Scan) -> list[tuple[str, Candidate]]:
    candidates = (f"{folder}/node_modules" for folder in scan.disk.upward(scan.place.cwd))
    node_modules = next(filter(scan.disk.is_folder, candidates), None)
    found = []
    for folder in node_packages.installed(scan, node_modules) if node_modules else []:
        name = node_packages.manifest(scan, folder).get("name")
        if isinstance(name, str) and name:
            found += [(name, skill) for skill in scan.search(f"{folder}/.agents/skills", NPM_WALK)]
            scan.bar(folder, node_packages.elsewhere_in_package(scan, ".agents/skills/*/"))
        else:
            scan.bar(folder, node_packages.unreadable_manifest(scan, folder))
    return found


def _load_unless_contested(scan: Scan, namesakes: list[Candidate]) -> None:
    if len(namesakes) == 1:
        scan.load(namesakes)
        return
    for skill in namesakes:
        rival = next(other.key for other in namesakes if other is not skill)
        cause = f'{scan.show(rival)} has the name "{skill.name}" too, so neither is installed'
        scan.drop(skill, Problem("shadowed", cause, RENAME_ONE, rival=rival))


CLIENT = Client(
    "library-skills",
    discover,
    ".agents/skills",
    ("0.0.19", "0.0.19"),
    ecosystems=("npm", "python"),
    default_for=(("python", r"(^|/)\.agents/skills/"),),
)
