"""Which skill gets each name in Claude Code. Its identity is its folder; `name:` is a label."""

import re
from collections import Counter
from typing import NamedTuple

from pytest_skills.base.paths import basename, parent, within
from pytest_skills.base.problem import Problem
from pytest_skills.clients.claude_code.trust import above_trust
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate

SYNCED_RESERVED = "2.1.227"
ONE_SKILL_PER_NAME = "2.1.228"
ACCOUNT_NAMES_RESERVED = "2.1.282"
UNFIT_LABELS_IGNORED = "2.1.299"
ODD_FOLDERS_SKIPPED = "2.1.299"
ADDED_CLASHES_PREFIXED = "2.1.309"
ODD_LABELS_IGNORED = "2.1.337"
LABELS_DEFENDED = "2.1.337"
BUILT_INS_RESERVED = "2.1.337"
# Seen in this version; earlier ones were not tried.
OUTSIDE_NAMES_REFUSED = "2.1.358"

# Only a user's or a managed skill may replace these.
RESERVED_BUILT_INS = ("claude-api", "workflow-authoring")
# These are defended as a plugin's names are.
_PLUGIN_COMMANDS = ("plugin", "reload-plugins")
# A folder of such a name replaces the built-in; a label is ignored.
BUILT_INS = frozenset(
    """
    __remote-workflow agents auto-mode-setup autocompact batch claude-api clear code-review color
    compact config context dataviz debug deep-research doctor effort fast fewer-permission-prompts
    focus goal heapdump init insights keybindings-help list-agents loop mcp model output-style
    plugin-authoring recap reload-plugins reload-skills rename run run-skill-generator
    security-review simplify team-onboarding update-config usage verify workflow-authoring
    workflow-launch-exec
    """.split()  # noqa: SIM905 - a list would take a line for each
)

_UNFIT_LABEL = re.compile(r"[<>\x00-\x1f\u200b-\u200f]|&[lg]t;|  |^ | $")
_UNUSABLE = re.compile(r"[<>\x00-\x1f]|  |(^|:) | (:|$)|^:|:$")


class Origin(NamedTuple):
    # As in `Root`, or "plugin".
    source: str
    base: str = ""
    is_command: bool = False


Origins = dict[Candidate, Origin]


class Settled(NamedTuple):
    kept: list[Candidate]
    # Those that may have a label, strongest first: the kept, and the losers of a name.
    claimants: list[Candidate]


def usable(scan: Scan, skills: list[Candidate], *, are_folders: bool = False) -> list[Candidate]:
    """Those whose names it accepts at all."""
    client = scan.client
    kept = []
    for skill in skills:
        synced = are_folders and skill.name.lower().rstrip(". ") == "synced"
        accounts = next(filter(_is_accounts, (skill.name, _label(skill))), None)
        if (
            (synced and client.since(SYNCED_RESERVED))
            or (accounts and client.since(ACCOUNT_NAMES_RESERVED))
            or (_UNUSABLE.search(skill.name) and client.since(ODD_FOLDERS_SKIPPED))
        ):
            cause = f'{client} does not load a skill called "{accounts or skill.name}"'
            scan.drop(skill, Problem("skipped-folder", cause, "rename it"))
        else:
            kept.append(skill)
    return kept


def settle(
    scan: Scan, skills: list[Candidate], origins: Origins, waiting: set[Candidate]
) -> Settled:
    """The first root wins a name. A loser from an added or nested folder gets a prefix.

    A skill that is waiting for a file to be read comes last, so it takes no other's name.
    """
    client = scan.client
    latecomers = [skill for skill in skills if skill in waiting]
    skills = [skill for skill in skills if skill not in waiting]
    contested = _contested(scan, skills, origins)
    winners: dict[str, Candidate] = {}
    kept, scoped, shadowed = [], [], []
    for skill in skills:
        origin = origins[skill]
        loses = skill.name in winners and not origin.is_command
        claimed = contested & spellings(skill)
        if _is_aside(scan, origin) and (loses or claimed):
            scoped.append(skill)
            continue
        if claimed and skill.name not in winners and _yields(scan, skill, origin, min(claimed)):
            continue
        winner = winners.setdefault(skill.name, skill)
        if winner is skill or not client.since(ONE_SKILL_PER_NAME):
            kept.append(skill)
        else:
            scan.shadow(skill, winner)
            shadowed.append(skill)
    kept += _with_prefixes(scan, scoped, origins, winners)
    for skill in latecomers:
        if (winner := winners.setdefault(skill.name, skill)) is skill:
            kept.append(skill)
        else:
            scan.shadow(skill, winner)
    kept = [skill for skill in kept if not _loses_to_built_in(scan, skill, origins[skill])]
    claiming = {*kept, *shadowed}
    return Settled(kept, [skill for skill in (*skills, *latecomers) if skill in claiming])


def apply_labels(
    scan: Scan, skills: list[Candidate], names: set[str], claimants: list[Candidate]
) -> None:
    """A label stands for the name in the menu, if typing it would run this very skill.

    It goes to the first of `claimants` that has it, even one that is shadowed or switched off.
    """
    careful = scan.client.since(ODD_LABELS_IGNORED)
    taken = {*BUILT_INS, *names}
    loaded = set(skills)
    for skill in claimants:
        label = _label(skill)
        if skill not in loaded:
            taken.add(label)
            continue
        unfit = _UNFIT_LABEL.search(label) and scan.client.since(UNFIT_LABELS_IGNORED)
        if not unfit and not (careful and (label in taken or re.search(r"\s", label))):
            skill.name = label
            taken.add(label)
        if careful and skill.unlisted is None and re.search(r"\s", skill.name):
            cause = "its name has a space, so it reaches the model but not the menu"
            skill.unlisted = Problem("disabled", cause, "give it a name: without spaces")


def _label(skill: Candidate) -> str:
    return skill.header.name or skill.name


def spellings(skill: Candidate) -> set[str]:
    return {skill.name.lower(), _label(skill).lower()}


def is_above_trust(scan: Scan, origin: Origin) -> bool:
    is_above = origin.source == "project" and origin.base != scan.place.cwd
    return is_above and origin.base in above_trust(scan)


def _yields(scan: Scan, skill: Candidate, origin: Origin, claimed: str) -> bool:
    """A skill from above the trusted folder gets no prefix, and so is lost."""
    if not scan.client.since(OUTSIDE_NAMES_REFUSED) or not is_above_trust(scan, origin):
        return False
    cause = (
        f'it lies above the trusted folder, and "{claimed}" is the name of another skill or command'
    )
    scan.drop(skill, Problem("shadowed", cause, "rename it"))
    return True


def _is_accounts(name: str) -> bool:
    """Whether it is kept for the skills synced from an account."""
    return name.lower().partition(":")[0] == "anthropic-skills"


def _is_aside(scan: Scan, origin: Origin) -> bool:
    """Whether it is from a folder beside or below the working directory."""
    if origin.source == "added" and scan.client.since(ADDED_CLASHES_PREFIXED):
        return not within(scan.place.cwd, origin.base)
    return origin.source == "nested"


def _contested(scan: Scan, skills: list[Candidate], origins: Origins) -> set[str]:
    """What a less trusted skill may not be called: plugins' names, and others' labels."""
    if not scan.client.since(LABELS_DEFENDED):
        return set()
    claims = Counter(spelling for skill in skills for spelling in spellings(skill))
    contested = set(_PLUGIN_COMMANDS if scan.client.since(OUTSIDE_NAMES_REFUSED) else ())
    for skill in skills:
        label = _label(skill)
        if origins[skill].source == "plugin":
            contested |= spellings(skill)
        elif (
            label != skill.name
            and claims[label.lower()] > 1
            and not _is_aside(scan, origins[skill])
            and not is_above_trust(scan, origins[skill])
        ):
            contested.add(label.lower())
    return contested


def _with_prefixes(
    scan: Scan, skills: list[Candidate], origins: Origins, winners: dict[str, Candidate]
) -> list[Candidate]:
    names = {skill: f"{_prefix(scan, origins[skill].base)}:{skill.name}" for skill in skills}
    claims = Counter(names.values())
    kept = []
    for skill, name in names.items():
        if claims[name] > 1 or name in winners or name.count(":") > 1:
            cause = f'its name is taken, and it cannot be "{name}" either'
            scan.drop(skill, Problem("shadowed", cause, "rename its folder"))
        else:
            skill.name, skill.header = name, skill.header._replace(name=None)
            kept.append(skill)
    return kept


def _prefix(scan: Scan, folder: str) -> str:
    """The path from the working directory; else its name, with its parent's if that is shared."""
    place = scan.place
    if within(folder, place.cwd):
        return folder[len(place.cwd) + 1 :]
    others = {*place.add_dirs, *place.later_dirs} - {folder}
    shared = basename(folder) in map(basename, others)
    return f"{basename(parent(folder))}/{basename(folder)}" if shared else basename(folder)


def _loses_to_built_in(scan: Scan, skill: Candidate, origin: Origin) -> bool:
    reserved = spellings(skill).intersection(RESERVED_BUILT_INS)
    if not reserved or origin.source in ("managed", "user", "plugin"):
        return False
    if not scan.client.since(BUILT_INS_RESERVED):
        return False
    cause = f'the built-in skill "{min(reserved)}" wins over any in a project'
    scan.drop(skill, Problem("shadowed", cause, "rename it"))
    return True
