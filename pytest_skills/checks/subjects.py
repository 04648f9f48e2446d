"""A repository's skills, each counted once however many copies and links it has."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from pytest_skills.checks.repository import Repository
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk, Unreadable, basename, lineage, parent, within
from pytest_skills.discovery.intent import Intent, read_intent
from pytest_skills.discovery.skill import SKILL_FILE

if TYPE_CHECKING:
    from pytest_skills.checks.claims import Claim
    from pytest_skills.checks.plugins import Plugin

OWNERS = {
    ".claude": "claude-code",
    ".agents": "codex",
    ".codex": "codex",
    ".codev": "codev",
    ".opencode": "opencode",
    ".gemini": "gemini",
    ".github": "copilot",
}
_SAMPLES = re.compile(
    r"[_.]*((test|e2e)[-_]?)?(tests?|data(?<=testdata)|fixtures?|examples?|samples?|templates?)_*",
    re.IGNORECASE,
)
_DEPENDENCIES = frozenset({"node_modules", "site-packages", "vendor", "third_party", "third-party"})
_BUILD_OUTPUT = re.compile(r"(^|/)(build/(lib|bdist)[^/]*|\.pdm-build|\.venv|\.claude/worktrees)/")

IN_SAMPLES = "in a tests, fixtures, examples or template folder"
IN_DEPENDENCY = "in a dependency or virtual environment"
GENERATED = "in build output that git ignores"


class Home(NamedTuple):
    """A skill's place under a client's folder: `base`/`client_folder`/skills/`slug`."""

    base: str
    client_folder: str
    slug: str
    route: str
    owner: str


@dataclass(eq=False)
class Subject:
    name: str
    # The file that holds its text; it may be misnamed, or missing behind a broken link.
    file: str
    # Where a scan would rule on it, for each copy.
    keys: list[str]
    # Every folder that it is, or is reached as.
    routes: list[str]
    passed_over: str | None = None
    homes: list[Home] = field(default_factory=list)
    plugins: list[Plugin] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)

    @property
    def folder(self) -> str:
        return parent(self.keys[0])

    @property
    def purposes(self) -> list[str]:
        if self.passed_over:
            return ["other"]
        shipped = any(claim.owed for claim in self.claims)
        signs = {"project": self.homes, "plugin": self.plugins, "shipped": shipped}
        return [purpose for purpose, sign in signs.items() if sign] or ["collection"]


def intent_of(disk: Disk, file: str) -> Intent:
    try:
        return disk.derive(file, read_intent)
    except Unreadable:
        return Intent()


def content_of(disk: Disk, file: str) -> bytes | None:
    try:
        return disk.read(file)
    except Unreadable:
        return None


def why_other(relative: str) -> str | None:
    """Only the folders above any skills folder tell: `skills/testing` is a real skill."""
    steps = relative.split("/")
    above = steps[: steps.index("skills")] if "skills" in steps else steps
    if _DEPENDENCIES.intersection(above) or "node_modules" in steps:
        return IN_DEPENDENCY
    if any(map(_SAMPLES.fullmatch, above)):
        return IN_SAMPLES
    return GENERATED if _BUILD_OUTPUT.search(relative) else None


def is_sample_of(outer: str, folder: str) -> bool:
    """Whether `folder` is material that the skill at `outer` keeps, and not a skill in use."""
    steps = folder[len(outer) + 1 :].split("/")
    return any(_SAMPLES.fullmatch(step) or step == "assets" for step in steps)


def find_subjects(repository: Repository, clients: list[Client]) -> list[Subject]:
    disk, inventory = repository.disk, repository.inventory
    owners = {**{client.folder.split("/")[0]: client.name for client in clients}, **OWNERS}
    owners = {folder: name for folder, name in owners.items() if folder.startswith(".")}
    by_file: dict[str, Subject] = {}
    # Real files first, so that a link joins its target.
    for file in sorted(inventory.skill_files, key=disk.is_link):
        routes = inventory.routes(parent(file))
        if basename(file) != SKILL_FILE and not _is_misnamed_skill(disk, file, routes):
            continue
        real = disk.resolve(file)
        subject = by_file.setdefault(real, _subject(disk, file))
        subject.keys.append(f"{parent(file)}/{SKILL_FILE}")
        subject.routes += routes
    subjects = list(by_file.values())
    folders = {subject.folder for subject in subjects}
    for subject in subjects:
        _sort_out(repository, subject, folders, owners)
    subjects = _join_mirrors(disk, subjects)
    subjects += _behind_links(repository, folders, owners)
    for file in dict.fromkeys(inventory.in_dependencies):
        subjects.append(
            Subject(basename(parent(file)), file, [file], [parent(file)], IN_DEPENDENCY)
        )
    return sorted(subjects, key=lambda subject: subject.keys[0])


def _subject(disk: Disk, file: str) -> Subject:
    return Subject(intent_of(disk, file).name or basename(parent(file)), file, [], [])


def _is_misnamed_skill(disk: Disk, file: str, routes: list[str]) -> bool:
    """A `skill.md` elsewhere is most likely a page of documentation."""
    in_skills_folder = any(basename(parent(route)) == "skills" for route in routes)
    return in_skills_folder and intent_of(disk, file).description is not None


def _sort_out(
    repository: Repository, subject: Subject, folders: set[str], owners: Mapping[str, str]
) -> None:
    reasons = {route: why_other(repository.relative(route)) for route in subject.routes}
    subject.routes = [
        route for route, reason in reasons.items() if reason is None
    ] or subject.routes
    outer = next((step for step in lineage(parent(subject.folder)) if step in folders), None)
    if all(reasons.values()):
        subject.passed_over = reasons[subject.folder]
    elif (
        outer
        and outer != repository.root
        and basename(outer) != "skills"
        and is_sample_of(outer, subject.folder)
    ):
        subject.passed_over = IN_SAMPLES
    else:
        homes = (_home(repository, route, owners) for route in subject.routes)
        subject.homes = [home for home in homes if home]


def _home(repository: Repository, route: str, owners: Mapping[str, str]) -> Home | None:
    steps = repository.relative(route).split("/")
    for index, step in enumerate(steps):
        below = steps[index + 1 :]
        # A near miss, such as .claude/Skills/x or .claude/x, is meant for that client too.
        in_skills = bool(below) and below[0].lower() in ("skills", "skill")
        if step in owners and (in_skills or (len(below) == 1 and step != ".github")):
            base = "/".join([repository.root, *steps[:index]])
            return Home(base, step, "/".join(below[in_skills:]), route, owners[step])
    return None


def _join_mirrors(disk: Disk, subjects: list[Subject]) -> list[Subject]:
    """Byte-identical copies in several clients' folders are one skill."""
    first: dict[tuple[str, str, bytes], Subject] = {}
    joined = []
    for subject in subjects:
        content = content_of(disk, subject.file) if subject.homes else None
        places = [(home.base, basename(home.route), content) for home in subject.homes if content]
        twin = next((first[place] for place in places if place in first), None)
        if twin and not {h.client_folder for h in twin.homes} >= {
            h.client_folder for h in subject.homes
        }:
            twin.keys += subject.keys
            twin.routes += subject.routes
            twin.homes += subject.homes
        else:
            joined.append(subject)
            first |= dict.fromkeys(places, subject)
    return joined


def _behind_links(
    repository: Repository, folders: set[str], owners: Mapping[str, str]
) -> list[Subject]:
    """Links in clients' folders that lead out of the folder under test, or nowhere."""
    disk, inventory = repository.disk, repository.inventory
    outward = [
        (link, target)
        for target, links in inventory.links.items()
        for link in links
        if not within(target, repository.root)
    ]
    places = [(link, link) for link in inventory.broken_links if not re.search(r"\.\w+$", link)]
    for link, target in outward:
        children = [
            (f"{link}/{basename(each)}", disk.resolve(each)) for each in disk.subfolders(target)
        ]
        places += [
            pair for pair in [(link, target), *children] if disk.exists(f"{pair[1]}/{SKILL_FILE}")
        ]
    subjects = []
    for link, folder in places:
        routes = [
            route for route in inventory.routes(link) if not why_other(repository.relative(route))
        ]
        homes = [home for route in routes if (home := _home(repository, route, owners))]
        homes = [home for home in homes if home.route.split("/")[-2:].count("skills")]
        if not homes or folders.intersection(disk.upward(link)):
            continue
        subject = _subject(disk, f"{folder}/{SKILL_FILE}")
        subject.keys, subject.routes, subject.homes = [subject.file], routes, homes
        if link == folder and _awaits_install(repository, link):
            subject.passed_over = IN_DEPENDENCY
        subjects.append(subject)
    return subjects


def _awaits_install(repository: Repository, link: str) -> bool:
    """A fresh clone has no dependencies and no submodules, and someone's own links are theirs."""
    target = repository.disk.link_target(link)
    return (
        bool(_DEPENDENCIES.intersection(target.split("/")))
        or any(
            within(target, folder) and not repository.disk.listing(folder)
            for folder in repository.submodules
        )
        or repository.ignored_by_git(link) is not None
    )
