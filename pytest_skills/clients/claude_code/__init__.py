"""Claude Code: its folders and names. A skill's identity is its folder's name."""

import re

from pytest_skills.clients.claude_code import commands, folders, plugins, visibility
from pytest_skills.clients.claude_code.reader import read_skills
from pytest_skills.clients.claude_code.settings import read_settings
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import basename, within
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.verdict import Ruling
from pytest_skills.discovery.walk import Walk

SYNCED_RESERVED = "2.1.227"
ONE_SKILL_PER_NAME = "2.1.228"
ADDED_CLASHES_PREFIXED = "2.1.309"
ODD_LABELS_IGNORED = "2.1.337"

WALK = Walk(min_depth=1, max_depth=1)
UNBEATABLE_BUILT_IN = "claude-api"


def discover(scan: Scan) -> None:
    settings = read_settings(scan)
    roots = folders.roots(scan)
    origins: dict[Candidate, folders.Root] = {}
    for root in roots:
        for skill in read_skills(scan, _unreserved(scan, scan.search(root.skills, WALK))):
            skill.name = skill.folder_name
            origins[skill] = root
    command_files = [command for root in roots for command in commands.search(scan, root)]
    skills = _settle_names(scan, scan.once_each([*origins, *command_files]), origins)
    skills = visibility.apply_overrides(scan, skills, settings)
    visibility.apply_paths(scan, skills)
    from_plugins = plugins.search(scan, settings, roots)
    _apply_labels(scan, [skill for skill in skills if skill in origins], skills)
    visibility.apply_views(scan, [*skills, *from_plugins], settings)
    scan.load([*skills, *from_plugins])


def _unreserved(scan: Scan, found: list[Candidate]) -> list[Candidate]:
    reserved = {"anthropic-skills", *(["synced"] if scan.client.since(SYNCED_RESERVED) else [])}
    kept = []
    for skill in found:
        name = skill.folder_name
        if name in reserved or "<" in name or ">" in name:
            cause = f'{scan.client} does not load a folder called "{name}"'
            scan.drop(skill, Ruling("skipped-folder", cause, "rename the folder"))
        elif name == UNBEATABLE_BUILT_IN:
            cause = f'the built-in skill "{name}" wins'
            scan.drop(skill, Ruling("shadowed", cause, "rename the folder"))
        else:
            kept.append(skill)
    return kept


def _settle_names(
    scan: Scan, skills: list[Candidate], origins: dict[Candidate, folders.Root]
) -> list[Candidate]:
    """The first root wins a name. A loser from an added or nested folder gets a prefix."""
    client = scan.client
    winners: dict[str, Candidate] = {}
    kept = []
    for skill in skills:
        winner = winners.setdefault(skill.name, skill)
        root = origins.get(skill)
        source = root.source if root and winner is not skill else None
        if root and (
            source == "nested" or (source == "added" and client.since(ADDED_CLASHES_PREFIXED))
        ):
            skill.name = f"{_prefix(scan, root.base)}:{skill.name}"
        elif winner is not skill and client.since(ONE_SKILL_PER_NAME):
            scan.shadow(skill, winner)
            continue
        kept.append(skill)
    return kept


def _prefix(scan: Scan, folder: str) -> str:
    """The path from the working directory, or the shortest ending no other added folder has."""
    place = scan.place
    if within(folder, place.cwd):
        return folder[len(place.cwd) + 1 :] or basename(folder)
    others = {*place.add_dirs, *place.later_dirs} - {folder}
    steps = folder.split("/")
    endings = ("/".join(steps[-count:]) for count in range(1, len(steps) + 1))
    return next(end for end in endings if not any(other.endswith(f"/{end}") for other in others))


def _apply_labels(scan: Scan, skills: list[Candidate], everything: list[Candidate]) -> None:
    """The frontmatter's name replaces the folder's in the menu, where it is usable."""
    careful = scan.client.since(ODD_LABELS_IGNORED)
    taken = {skill.name for skill in everything}
    for skill in skills:
        label = skill.header.name
        prefixed = skill.name != skill.folder_name
        if (
            label
            and not prefixed
            and not (careful and (label in taken or re.search(r"[\s<>]", label)))
        ):
            skill.name = label
            taken.add(label)
        if careful and re.search(r"\s", skill.name):
            cause = "its name has a space, so it reaches the model but not the menu"
            skill.unlisted = Ruling("disabled", cause, "give it a name: without spaces")


CLIENT = Client("claude-code", discover, ".claude/skills", ("2.1.31", "2.1.358"), has_guide=True)
