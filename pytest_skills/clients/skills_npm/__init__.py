"""skills-npm, which links `skills/*` of the project's dependencies as `npm-PACKAGE-FOLDER`."""

from pytest_skills.base.paths import join
from pytest_skills.clients import node_packages
from pytest_skills.clients.skills_npm.cache import note_if_stale
from pytest_skills.clients.skills_npm.config import read_config
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import read_json, table
from pytest_skills.discovery.skill import Header
from pytest_skills.discovery.walk import Walk

DEPENDENCIES = ("dependencies", "devDependencies")
WORKSPACE_FILES = ("pnpm-workspace.yaml", "lerna.json")
WALK = Walk(min_depth=1, max_depth=1, follows_folder_links=False)


def discover(scan: Scan) -> None:
    root = _project_root(scan)
    config = read_config(scan, root)
    if isinstance(moved := config.values.get("cwd"), str) and moved:
        root = join(scan.place.cwd, moved)
    wanted = node_packages.dependencies(
        table(read_json(scan, f"{root}/package.json")), DEPENDENCIES
    )
    everything = "--source=node_modules" in "=".join(scan.place.flags)
    node_modules = f"{root}/node_modules"
    scan.searched.append(node_modules)
    skills, names = [], set()
    for folder in node_packages.installed(scan, node_modules):
        # The folder names the package; its manifest is not read.
        package = folder[len(node_modules) + 1 :]
        if package not in wanted and not everything:
            scan.bar(folder, node_packages.not_a_dependency(scan, package))
            continue
        prefix = package.removeprefix("@").replace("/", "-").lower()
        for skill in scan.read(scan.search(f"{folder}/skills", WALK), _read_header):
            skill.name = f"npm-{prefix}-{skill.folder_name}"
            names.add(skill.name)
            if refusal := config.refusal(package, skill.folder_name):
                scan.drop(skill, refusal)
            else:
                skills.append(skill)
        scan.bar(folder, node_packages.elsewhere_in_package(scan, "skills/*/"))
    note_if_stale(scan, root, names)
    # A later link replaces an earlier one of its name.
    scan.load(scan.first_wins(reversed(skills)))


def _project_root(scan: Scan) -> str:
    disk = scan.disk
    upward = disk.upward(scan.place.cwd)
    for folder in upward:
        declared = node_packages.is_truthy(node_packages.manifest(scan, folder).get("workspaces"))
        if declared or any(disk.exists(f"{folder}/{name}") for name in WORKSPACE_FILES):
            return folder
    return next((f for f in upward if disk.exists(f"{f}/package.json")), scan.place.cwd)


def _read_header(data: bytes) -> Header:
    return node_packages.read_name_and_description(data.decode("utf-8", "replace"))


CLIENT = Client("skills-npm", discover, "skills", ("1.2.1", "1.2.1"), ecosystems=("npm",))
