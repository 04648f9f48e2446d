"""Which skills Claude Code loads. It lists skills, then command files, then what plugins give."""

from pytest_skills.clients.claude_code import (
    commands,
    denials,
    doubts,
    folders,
    installs,
    listing,
    names,
    plugins,
    visibility,
)
from pytest_skills.clients.claude_code.names import Origin, Origins
from pytest_skills.clients.claude_code.reader import read_skills
from pytest_skills.clients.claude_code.settings import Settings, started
from pytest_skills.discovery.collation import alphabetical
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import Layers
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.walk import Walk

WALK = Walk(min_depth=1, max_depth=1)


def discover(scan: Scan) -> None:
    with started(scan) as settings:
        _load(scan, settings)


def _load(scan: Scan, settings: Settings) -> None:
    settings.policy.check_start(bool(installs.given(scan)))
    doubts.note(scan, settings)
    roots = folders.roots(scan, settings)
    origins = {**_skills(scan, roots, settings), **_commands(scan, roots)}
    own = scan.once_each(origins)
    own = visibility.apply_refused_names(scan, own, origins)
    identities = {skill: skill.name for skill in own}
    waiting = visibility.apply_paths(scan, own)
    from_plugins = _unless_personal(scan, plugins.search(scan, settings, roots), origins)
    origins |= dict.fromkeys(from_plugins, Origin("plugin"))
    skills, claimants = names.settle(scan, [*own, *from_plugins], origins, set(waiting))
    # A skill that is switched off still keeps its name from being another's label.
    names_in_use = {skill.name for skill in skills if skill not in waiting}
    skills = visibility.apply_overrides(scan, skills, settings, identities)
    unlabelled = {skill: skill.name for skill in skills}
    names.apply_labels(scan, skills, names_in_use, claimants)
    visibility.apply_views(scan, skills, settings, origins)
    denials.apply(settings, unlabelled)
    listing.apply(scan, settings, origins, identities, unlabelled)
    scan.load(skills)


def _skills(scan: Scan, roots: list[folders.Root], settings: Layers) -> Origins:
    origins = {}
    for root in roots:
        found = scan.search(root.skills, WALK) if "skills" in root.gives else []
        skills = []
        for skill in read_skills(scan, found):
            skill.name = skill.folder_name
            if off := installs.switched_off(scan, skill.folder, settings):
                scan.drop(skill, off)
            else:
                skills.append(skill)
        skills.sort(key=lambda skill: alphabetical(skill.name))
        for skill in names.usable(scan, skills, are_folders=True):
            origins[skill] = Origin(root.source, root.base)
    return origins


def _unless_personal(scan: Scan, found: list[Candidate], origins: Origins) -> list[Candidate]:
    """A file that is the user's own skill is not a plugin's as well."""
    personal = [skill for skill, origin in origins.items() if origin.source == "user"]
    return [skill for skill in scan.once_each([*personal, *found]) if skill not in origins]


def _commands(scan: Scan, roots: list[folders.Root]) -> Origins:
    origins = {
        command: Origin(root.source, root.base, is_command=True)
        for root in roots
        for command in names.usable(scan, commands.search(scan, root))
    }
    return dict(sorted(origins.items(), key=lambda entry: alphabetical(entry[0].name)))
