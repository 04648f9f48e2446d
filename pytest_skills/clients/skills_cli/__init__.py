"""`skills experimental_sync`, which links dependencies' skills into `.agents/skills`."""

import re
from collections.abc import Iterator

from pytest_skills.base.paths import parent
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients import node_packages
from pytest_skills.clients.skills_cli import lock
from pytest_skills.clients.skills_cli.referrals import referrals
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import RENAME_ONE, Scan
from pytest_skills.discovery.settings import OverLimit, dig, read_json
from pytest_skills.discovery.skill import SKILL_FILE, Candidate, Header
from pytest_skills.discovery.walk import Walk

FOLDERS = ("skills", "dist/skills")
WALK = Walk(min_depth=1, max_depth=1)


def discover(scan: Scan) -> None:
    scan.searched.append(f"{scan.place.cwd}/node_modules")
    # How many referrals away from the project each skill is; the nearest wins its name.
    distances: dict[str, tuple[int, Candidate]] = {}
    for distance, skill in _reachable(scan):
        distances.setdefault(skill.key, (distance, skill))
    by_name: dict[str, list[tuple[int, Candidate]]] = {}
    for entry in sorted(distances.values(), key=lambda entry: entry[0]):
        by_name.setdefault(entry[1].name, []).append(entry)
    lock_file = Setting(scan, f"{scan.place.cwd}/skills-lock.json")
    entries = lock.read_entries(lock_file)
    keys = {installed_name(key): key for key in entries}
    for name, namesakes in by_name.items():
        locked = entries[keys[name]] if name in keys else None
        if lock.is_added(locked):
            cause = f'{lock_file} keeps the name "{name}" for a skill from `skills add`'
            fix = "remove that entry and the skill that it added, or rename this skill"
            problem = lock_file.at("skills", keys[name]).problem("shadowed", cause, fix)
            for _, skill in namesakes:
                scan.drop(skill, problem)
        else:
            _settle(scan, namesakes, was_synced=lock.is_from_sync(locked))
    node_modules = f"{scan.place.cwd}/node_modules"
    for folder in node_packages.installed(scan, node_modules):
        scan.bar(folder, node_packages.not_a_dependency(scan, folder[len(node_modules) + 1 :]))


def _reachable(scan: Scan) -> Iterator[tuple[int, Candidate]]:
    cwd = scan.place.cwd
    project = node_packages.manifest(scan, cwd)
    listing = node_packages.setting(scan, cwd, "skills")
    names = node_packages.dependencies(project, node_packages.EVERY_DEPENDENCY)
    direct = list(filter(None, (node_packages.resolve(scan, name, cwd) for name in names)))
    for folder in direct:
        yield from ((0, skill) for skill in _package_skills(scan, folder))
    referrers = [(0, cwd), *((1, folder) for folder in direct)]
    visited = set()
    for distance, folder in referrers:
        if (real := scan.disk.resolve(folder)) in visited:
            continue
        visited.add(real)
        for package, picked in referrals(scan, real, is_project=distance == 0):
            target = node_packages.resolve(scan, package, real)
            if target is None and folder == cwd:
                cause = f'"skills" in {listing} refers to {package}, which is not installed'
                raise listing.rejection(cause, "remove that entry, or install the package")
            if target is None:
                continue
            referrers.append((distance + 1, target))
            for skill in _package_skills(scan, target):
                if not picked or skill.folder_name in picked or skill.name in picked:
                    yield distance, skill


def _has_manifest(scan: Scan, folder: str) -> bool:
    """Even an empty one will do."""
    try:
        return node_packages.is_truthy(read_json(scan, f"{folder}/package.json"))
    except OverLimit:
        raise
    except Rejected:
        return False


def _package_skills(scan: Scan, folder: str) -> list[Candidate]:
    if not _has_manifest(scan, folder):
        scan.bar(folder, node_packages.unreadable_manifest(scan, folder))
        return []
    rooted = f"{folder}/{SKILL_FILE}"
    if scan.disk.is_file(rooted) and (skills := _read(scan, [scan.candidate(rooted)])):
        cause = f"{scan.show(rooted)} hides the other skills of its package"
        scan.bar(folder, Problem("shadowed", cause, "move that one into skills/ too"))
        return skills
    scan.bar(folder, node_packages.elsewhere_in_package(scan, "skills/*/ and dist/skills/*/"))
    return _read(scan, [s for name in FOLDERS for s in scan.search(f"{folder}/{name}", WALK)])


def _read(scan: Scan, found: list[Candidate]) -> list[Candidate]:
    shows_internal = scan.place.env.get("INSTALL_INTERNAL_SKILLS") in ("1", "true")
    kept = []
    for skill in scan.read(found, read_header):
        internal = frontmatter.typed(dig(skill.header.fields, "metadata", "internal")) is True
        if internal and not shows_internal:
            scan.drop(skill, Problem("disabled", "metadata.internal is true", "remove that line"))
            continue
        skill.name = installed_name(skill.name)
        kept.append(skill)
    return kept


def installed_name(name: str) -> str:
    return re.sub(r"[^a-z0-9._]+", "-", name.lower()).strip(".-")[:255] or "unnamed-skill"


def read_header(data: bytes) -> Header:
    return node_packages.read_name_and_description(data.decode("utf-8-sig", "replace"))


def _settle(scan: Scan, namesakes: list[tuple[int, Candidate]], *, was_synced: bool) -> None:
    nearest = [skill for distance, skill in namesakes if distance == namesakes[0][0]]
    for _, skill in namesakes[len(nearest) :]:
        scan.shadow(skill, nearest[0])
    link = f"{scan.place.cwd}/.agents/skills/{nearest[0].name}"
    if len(nearest) == 1 and not _is_foreign(scan, link, was_synced):
        (skill,) = nearest
        skill.name = installed_name((skill.header.name or "").strip() or skill.folder_name)
        scan.load([skill])
        return
    for skill in nearest:
        rival = next((other.key for other in nearest if other is not skill), f"{link}/{SKILL_FILE}")
        cause = f'{scan.show(parent(rival))} has the name "{skill.name}" too, so it is not linked'
        scan.drop(skill, Problem("shadowed", cause, RENAME_ONE, rival=rival))


def _is_foreign(scan: Scan, link: str, was_synced: bool) -> bool:
    """Whether something that a sync did not make is in the link's place."""
    disk = scan.disk
    if disk.is_link(link):
        return "/node_modules/" not in disk.link_target(link)
    return disk.exists(link) and not was_synced


CLIENT = Client("skills-cli", discover, "skills", ("1.7.4", "1.7.4"), ecosystems=("npm",))
