"""Claude Code. It lists skills, then command files, then what plugins give."""

from typing import Any

from pytest_skills.clients.claude_code import (
    commands,
    folders,
    installs,
    names,
    plugins,
    visibility,
)
from pytest_skills.clients.claude_code.names import Origin, Origins
from pytest_skills.clients.claude_code.reader import read_skills
from pytest_skills.clients.claude_code.settings import read_settings
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.collation import alphabetical
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.walk import Walk

WALK = Walk(min_depth=1, max_depth=1)


def discover(scan: Scan) -> None:
    settings = read_settings(scan)
    roots = folders.roots(scan)
    origins = {**_skills(scan, roots, settings), **_commands(scan, roots)}
    own = scan.once_each(origins)
    # Until a matching file is read, such a skill takes no name from another.
    waiting = visibility.apply_paths(scan, own)
    # A file that is a user's own skill is not a plugin's as well.
    personal = [skill for skill, origin in origins.items() if origin.source == "user"]
    from_plugins = scan.once_each([*personal, *plugins.search(scan, settings, roots)])
    from_plugins = [skill for skill in from_plugins if skill not in origins]
    origins |= dict.fromkeys(from_plugins, Origin("plugin"))
    active = [skill for skill in [*own, *from_plugins] if skill not in waiting]
    identities = {skill: skill.name for skill in own}
    skills = names.settle(scan, active, origins)
    # A skill that is switched off still keeps its name from being another's label.
    names_in_use = {skill.name for skill in skills}
    skills = visibility.apply_overrides(scan, [*skills, *waiting], settings, identities)
    names.apply_labels(scan, [skill for skill in skills if skill not in waiting], names_in_use)
    visibility.apply_views(scan, skills, settings)
    scan.load(skills)


def _skills(scan: Scan, roots: list[folders.Root], settings: dict[str, Any]) -> Origins:
    origins = {}
    for root in roots:
        skills = []
        for skill in read_skills(
            scan, scan.search(root.skills, WALK) if "skills" in root.gives else []
        ):
            skill.name = skill.folder_name
            if off := installs.switched_off(scan, skill.folder, settings):
                scan.drop(skill, off)
            else:
                skills.append(skill)
        skills.sort(key=lambda skill: alphabetical(skill.name))
        for skill in names.usable(scan, skills, are_folders=True):
            origins[skill] = Origin(root.source, root.base)
    return origins


def _commands(scan: Scan, roots: list[folders.Root]) -> Origins:
    origins = {
        command: Origin(root.source, root.base, is_command=True)
        for root in roots
        for command in names.usable(scan, commands.search(scan, root))
    }
    return dict(sorted(origins.items(), key=lambda entry: alphabetical(entry[0].name)))


CLIENT = Client("claude-code", discover, ".claude/skills", ("2.1.31", "2.1.358"), has_guide=True)
