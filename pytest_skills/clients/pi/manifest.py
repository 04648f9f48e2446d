"""What the `pi` key of a package.json lists, and how to make it list a skill."""

import json
import posixpath
from functools import cached_property
from typing import Any

from pytest_skills.base.edits import AppendItem, Edit, SetKey
from pytest_skills.base.paths import join, within
from pytest_skills.base.patterns import covers
from pytest_skills.base.problem import Problem
from pytest_skills.clients.pi.patterns import is_switch
from pytest_skills.clients.pi.settings import RESOURCES
from pytest_skills.discovery.origins import Files, Setting
from pytest_skills.discovery.settings import is_strings, items, table
from pytest_skills.discovery.skill import SKILL_FILE

UNLISTED = "outside-search-path"
_RUN_ON_INSTALL = ("preinstall", "install", "postinstall", "prepare")


def fields_of(package_json: str | None) -> dict[str, Any]:
    try:
        return table(json.loads((package_json or "").removeprefix("\ufeff")))
    except (ValueError, RecursionError):
        return {}


class Manifest:
    """The package.json of `folder`. One that is absent or broken lists nothing."""

    def __init__(self, files: Files, folder: str) -> None:
        self.folder, self._disk, self._show = folder, files.disk, files.show
        self.at = Setting(files, f"{folder}/package.json", ("pi",))

    @cached_property
    def fields(self) -> dict[str, Any]:
        return fields_of(self._disk.text(self.at.file))

    def names(self, skill_folder: str) -> bool:
        """Return whether `skills` names this skill, or a folder above it."""
        file = posixpath.relpath(f"{skill_folder}/{SKILL_FILE}", self.folder)
        paths = map(posixpath.normpath, self._paths.values())
        return within(skill_folder, self.folder) and any(p == "." or covers(p, file) for p in paths)

    def script_that_may_add_skills(self) -> str | None:
        """Return a script that npm runs in a clone, if `skills` names something that is absent."""
        scripts = (name for name in _RUN_ON_INSTALL if name in table(self.fields.get("scripts")))
        has_gap = any(within(self._locate(index), self.folder) for index in self._dead_ends())
        return next(scripts, None) if has_gap else None

    def why_unlisted(self, skill_folder: str) -> Problem | None:
        """Return what keeps pi from looking at a skill, or None if it is not the manifest."""
        given, at = self._pi.get("skills"), self.at.at("skills")
        if given is not None and not is_strings(given):
            cause = f'"skills" under "pi" in {at} is not a list of paths, so pi ignores it'
            paths = [*self._paths.values()] or [self._entry_for(skill_folder)]
            return self._problem(at, cause, f"make it {json.dumps(paths)}", self._lists(paths))
        kinds = [key for key in RESOURCES if is_strings(self._pi.get(key))]
        is_usual = within(skill_folder, f"{self.folder}/skills")
        if self.names(skill_folder) or (is_usual and not kinds):
            return None
        entry = self._entry_for(skill_folder)
        for index in self._dead_ends():
            is_inside = within(self._locate(index), self.folder)
            fault = "does not exist" if is_inside else "leads out of the package"
            cause = f'"{self._paths[index]}" under "pi" in {at} {fault}'
            edit = AppendItem(at.file, at.key, entry) if is_inside else None
            fix = f'add "{entry}" to "skills"' if is_inside else f'write "{entry}" in its place'
            edits = (edit or SetKey(at.file, (*at.key, index), entry),)
            return self._problem(at.at(index), cause, fix, edits)
        if not kinds:
            cause = f'pi reads only skills/, since {at} lists nothing under "pi"'
        elif "skills" in kinds:
            cause = f'"pi" in {at} does not list it under "skills"'
        else:
            cause = f'"pi" in {at} lists {kinds[0]} and no skills, so pi looks for no skill'
        fix = f'add "{entry}" to "skills" under "pi"'
        if kinds:
            return self._problem(at, cause, fix, (AppendItem(at.file, at.key, entry),))
        usual = ["./skills"] if self._disk.is_folder(f"{self.folder}/skills") else []
        fix += ", and list there each of the package's other folders for pi"
        return self._problem(at, cause, fix, self._lists([*usual, entry]))

    @property
    def _pi(self) -> dict[str, Any]:
        return table(self.fields.get("pi"))

    @cached_property
    def _paths(self) -> dict[int, str]:
        """Return the paths that `skills` gives or was meant to give, by their places in it."""
        given = self._pi.get("skills")
        entries = enumerate([given] if isinstance(given, str) else items(given))
        return {i: text for i, text in entries if isinstance(text, str) and not is_switch(text)}

    def _locate(self, index: int) -> str:
        return join(self.folder, self._paths[index])

    def _dead_ends(self) -> list[int]:
        """Return the places of the paths that lead out of the package, or to nothing."""
        plain = {i: self._locate(i) for i, text in self._paths.items() if not {*"*?"} & {*text}}
        return [
            i for i, p in plain.items() if not (within(p, self.folder) and self._disk.exists(p))
        ]

    def _entry_for(self, skill_folder: str) -> str:
        """Return the path to list. Beside paths that work, it brings this skill alone."""
        has_others = len(self._paths) > len(self._dead_ends())
        if within(skill_folder, f"{self.folder}/skills") and not has_others:
            return "./skills"
        return f".{skill_folder[len(self.folder) :] or f'/{SKILL_FILE}'}"

    def _lists(self, skills: list[str]) -> tuple[Edit, ...]:
        """Return the edits that set `skills`. A first list must name the usual folders too."""
        lists = {"skills": skills}
        if not any(is_strings(self._pi.get(key)) for key in RESOURCES):
            usual = (key for key in RESOURCES if self._disk.is_folder(f"{self.folder}/{key}"))
            lists = {key: [f"./{key}"] for key in usual} | lists
        return tuple(SetKey(self.at.file, ("pi", key), paths) for key, paths in lists.items())

    def _problem(self, at: Setting, cause: str, fix: str, edits: tuple[Edit, ...]) -> Problem:
        if not self.fields:
            cause = f"pi reads only skills/, since there is no {at} that lists other folders"
            return Problem(UNLISTED, cause, f"move it into {self._show(f'{self.folder}/skills')}/")
        can_edit = isinstance(self.fields.get("pi", {}), dict)
        return at.problem(UNLISTED, cause, fix)._replace(edits=edits if can_edit else ())
