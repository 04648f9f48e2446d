"""The skills that skills-lock.json records, and that are not installed."""

import re
from collections.abc import Iterator

from pytest_skills.base.paths import basename, parent, within
from pytest_skills.base.records import NotChecked
from pytest_skills.clients.skills_cli.lock import is_added, read_entries
from pytest_skills.discovery.observation import Observation
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.plugins import peek
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.contents import Contents
from pytest_skills.repository.hidden import hidden_in
from pytest_skills.rules.names.missing import missing

_RESTORE = "run `npx skills experimental_install`"


def uninstalled(contents: Contents, file: str) -> Iterator[Observation | NotChecked]:
    """Yield a fault for each entry of the lock file that no skill below its folder answers to."""
    repository, base = contents.repository, parent(file)
    lock, show = Setting(contents.plugins.sources, file), repository.show
    present = {
        _folder_name(name)
        for skill in contents.skills
        for folder in skill.folders
        if within(folder, base)
        for name in (skill.name, basename(folder))
    }
    entries = read_entries(lock)
    if not entries and peek(contents.plugins.sources, file).get("skills") != {}:
        reason = "that `npx skills` cannot read, and so takes to be empty"
        remedy = 'write it as plain JSON, with "version": 1 and an object in "skills"'
        yield NotChecked(show(file), reason, remedy, "lock file")
    for name, entry in entries.items():
        if not is_added(entry) or _folder_name(name) in present:
            continue
        folder, other = (f"{base}/{d}/skills/{_folder_name(name)}" for d in (".agents", ".claude"))
        files = [f"{folder}/{SKILL_FILE}", f"{other}/{SKILL_FILE}"]
        if any(map(hidden_in(repository).covers, files)):
            continue
        if any(map(repository.ignore_rule, files)):
            reason = f"that {show(file)} records, in a folder that git ignores"
            yield NotChecked(show(folder), reason, f"{_RESTORE} before the check")
            continue
        at = lock.at("skills", name).locate()
        cause = f'{show(file)}:{at.line} records "{name}", and no agent\'s folder has that skill'
        fix = f"{_RESTORE} beside that file and commit the skill, or take the entry out"
        yield missing(at, "records a skill that is not there", cause, fix, show(folder))


def _folder_name(name: str) -> str:
    """Return the name of the folder in which `npx skills` installs a skill."""
    return re.sub(r"[^a-z0-9._]+", "-", name.lower()).strip(".-")
