"""A file that did not ship, and the causes that every packer shares."""

import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from pytest_skills.artifacts.folders import relative
from pytest_skills.artifacts.ignore_files import (
    Rule,
    deciding_index,
    folders_between,
    ignores_folder,
)
from pytest_skills.artifacts.manifests import Manifest
from pytest_skills.artifacts.model import Package
from pytest_skills.base.edits import DeleteLine, Edit, Key, ReplaceText
from pytest_skills.base.paths import posix
from pytest_skills.base.patterns import is_literal
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.verdict import MEASURED

_QUOTED_LENGTH = 120
# A rule that is just one of these was written for another folder than a skill of that name.
_COMMON_FOLDERS = ("build", "coverage", "dist", "docs", "examples", "lib", "scripts", "src", "test")


def left_out(cause: str, fix: str) -> Problem:
    """A loss that no one file is responsible for."""
    return Problem("not-in-artifact", cause, fix, MEASURED)


def left_out_by(
    package: Package,
    file: Path,
    line: int | None,
    text: str,
    fix: str,
    edits: tuple[Edit, ...] = (),
    key: Key = (),
) -> Problem:
    """A loss that `file` is responsible for. `text` goes on from the file's name."""
    place = package.shown(file) + (f":{line}" if line else "")
    at = Location(posix(file), line, key)
    return left_out(f"{place} {text}", fix)._replace(at=at, edits=edits)


def left_out_by_setting(
    package: Package,
    manifest: Manifest,
    keys: Iterable[str | int],
    text: str,
    fix: str,
    edits: tuple[Edit, ...] = (),
) -> Problem:
    key = tuple(keys)
    return left_out_by(package, manifest.path, manifest.line(*key), text, fix, edits, key)


def quoted(value: object) -> str:
    """`value` as JSON and TOML both write it, with a long list cut short."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, list) and len(text) > _QUOTED_LENGTH:
        return f"{text[:_QUOTED_LENGTH].rpartition(', ')[0] or '['}, ...]"
    return text


@dataclass(frozen=True)
class Loss:
    """The file `source` of a package, which its artifact lacks."""

    package: Package
    source: Path
    # A skill beside its own is kept back on purpose, so a fix must not name the folder of both.
    alone: bool = False

    @cached_property
    def path(self) -> str:
        """The file, from the package's folder."""
        return self.inside(self.source)

    @cached_property
    def skill(self) -> Path:
        folders = folders_between(self.package.workspace, self.source)
        holding = (folder for folder in folders if os.path.lexists(folder / "SKILL.md"))
        return next(holding, self.source.parent)

    @cached_property
    def skills_folder(self) -> Path:
        """The folder to name in a fix, so that the next skill ships too."""
        is_in_a_skill = self.skill != self.package.folder and (self.skill / "SKILL.md").exists()
        if self.alone and not is_in_a_skill:
            return self.source
        for folder in folders_between(self.package.workspace, self.skill):
            if self.alone or self.package.folder.is_relative_to(folder):
                break
            if folder.name == "skills":
                return folder
        if self.skill != self.package.folder:
            return self.skill
        return self.package.folder / self.path.split("/")[0]

    @cached_property
    def link(self) -> Path | None:
        """The outermost link on the way from the package to the file."""
        way = [self.source, *folders_between(self.package.folder, self.source)][:-1]
        return next(filter(os.path.islink, reversed(way)), None)

    def inside(self, path: Path) -> str:
        return relative(path, self.package.folder)

    def is_singled_out_by(self, pattern: str) -> bool:
        """Whether a rule that excludes the skill has its name or prefix, and so means it."""
        steps = re.sub(r"(/(\*+|SKILL\.md|))*$", "", pattern).split("/")
        if len(steps) == 1 and steps[0] in _COMMON_FOLDERS:
            return False
        return len(steps[-1].strip("*")) > 1 and fnmatchcase(self.skill.name, steps[-1])

    def setting(
        self,
        manifest: Manifest,
        keys: Iterable[str | int],
        text: str,
        fix: str,
        edits: tuple[Edit, ...] = (),
    ) -> Problem:
        return left_out_by_setting(self.package, manifest, keys, text, fix, edits)

    def linked(self, link: Path, habit: str, fix: str) -> Problem:
        text = f"is a link to {os.readlink(link)}, and {habit}"
        return left_out_by(self.package, link, None, text, fix)

    def ignored(
        self, rule: Rule, remark: str, otherwise: str, edits: tuple[Edit, ...] = ()
    ) -> Problem:
        """Blame an ignore rule. If it caught the file by accident, the fix is to anchor it."""
        anchored = "/" + rule.pattern.removeprefix("**/").lstrip("/")
        path = relative(self.source, rule.base)
        fix = otherwise
        is_inside_skills = rule.base.is_relative_to(self.skills_folder)
        if deciding_index([anchored], path) is None and not is_inside_skills:
            fix = f"anchor the pattern: write {quoted(anchored)}"
            if self.skills_folder.name in rule.pattern:
                fix = f"{otherwise}; or {fix}"
            else:
                edits = (ReplaceText(posix(rule.file), rule.line, rule.pattern, anchored),)
        text = f"ignores {quoted(rule.pattern)}{remark}"
        edits = () if self.is_singled_out_by(rule.pattern) else edits
        return left_out_by(self.package, rule.file, rule.line, text, fix, edits)

    def deletion(self, rule: Rule) -> tuple[Edit, ...]:
        """Delete the rule, unless it also hides other files, which may be private."""
        folder = self.skills_folder
        if self.alone and not rule.base.is_relative_to(folder):
            return ()
        hidden = [
            above
            for above in folders_between(rule.base, folder)
            if above != rule.base and ignores_folder(rule, above)
        ]
        if not (rule.base.is_relative_to(folder) or folder.name in rule.pattern.split("/")):
            is_whole = is_literal(rule.pattern) and ignores_folder(rule, folder)
            if not is_whole or any(len(list(above.glob("*"))) > 1 for above in hidden):
                return ()
        return (DeleteLine(posix(rule.file), rule.line),)

    def unknown(self, tool: str, command: str) -> Problem:
        return left_out(
            f"{tool} left it out, and we cannot tell why: no setting that we know excludes it",
            f"run `{command}` {self.package.place}, and look for a script or hook that drops it",
        )
