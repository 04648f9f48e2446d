"""A file that did not ship, and the causes that every packer shares."""

import json
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from pytest_skills.artifacts.folders import relative
from pytest_skills.artifacts.ignore_files import (
    Rule,
    escaped,
    exceptions,
    folders_between,
    rule_in,
)
from pytest_skills.artifacts.manifests import Manifest
from pytest_skills.artifacts.model import Package
from pytest_skills.artifacts.private_files import (
    ignored_in,
    largest_without,
    own_files_in,
    with_folders,
)
from pytest_skills.base.edits import AppendLine, Edit, Key
from pytest_skills.base.paths import posix
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.verdict import MEASURED

_QUOTED_LENGTH = 120
_MOST_NAMED = 12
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


def all_quoted(values: Iterable[str]) -> str:
    """Each value in quotes, with none left off, since the reader is to copy them."""
    return ", ".join(map(quoted, values))


def add_lines(lines: list[str], place: str = "at its end") -> str:
    """The advice to add `lines`. A line that is repeated can cancel an earlier exception."""
    if len(lines) == 1:
        return f"add the line {quoted(lines[0])} {place}"
    return f"add the lines {all_quoted(lines)} {place}, in this order and none of them twice"


@dataclass(frozen=True)
class Loss:
    """The file `source` of a package, which its artifact lacks."""

    package: Package
    source: Path
    # A skill beside its own is kept back on purpose, so a fix must not name the folder of both.
    alone: bool = False
    # The files that the skill refers to. They may ship with it even if git ignores them.
    needed: frozenset[Path] = frozenset()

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

    def private_in(self, folder: Path) -> set[Path]:
        """The files in `folder` that git ignores and the skill does not need."""
        return ignored_in(folder) - self.needed - {self.source}

    @cached_property
    def _avoided(self) -> set[Path]:
        return with_folders(self.private_in(self.skills_folder))

    def is_open(self, path: Path) -> bool:
        """Whether `path` is among the skills, and can ship whole without a private file."""
        return path.is_relative_to(self.skills_folder) and path not in self._avoided

    @cached_property
    def own_folder(self) -> Path:
        """The skills folder if it can ship whole, else the folder of this skill alone."""
        is_below = self.skill.is_relative_to(self.skills_folder)
        return self.skill if is_below and self._avoided else self.skills_folder

    @cached_property
    def parts(self) -> list[Path]:
        """The files and folders to name so that the skill ships, and no private file does."""
        return list(largest_without(self.own_folder, self._avoided)) or [self.source]

    def entries(self, for_folders: str = "") -> list[str]:
        """`parts` as globs from the package's folder. A folder's ends with `for_folders`."""
        return [
            escaped(self.inside(part)) + (for_folders if os.path.isdir(part) else "")
            for part in self.parts
        ]

    def leaving_private(self, folder: Path) -> str:
        """The clause that keeps private files out of a copy or a move of `folder`, if needed."""
        names = sorted(map(self.package.shown, self.private_in(folder)))
        if len(names) > _MOST_NAMED:
            return f", leaving out the {len(names)} files that git ignores there"
        return f", leaving out what git ignores there ({', '.join(names)})" if names else ""

    def removal(
        self,
        pattern: str,
        setting: str,
        excludes: Callable[[str], bool],
        start: Path,
        sign: str = "",
    ) -> str:
        """The advice to lift an exclusion from the skill only.

        `excludes` tells whether it matches a path from `start`. Entries begin with `sign`.
        """
        wanted = with_folders([self.source, *self.parts])
        kept: dict[str, None] = {}
        for name in filter(excludes, own_files_in(start)):
            file = start / name
            if file == self.source or any(map(file.is_relative_to, self.parts)):
                continue
            way = [*reversed(list(folders_between(start, file))), file]
            steps = (relative(step, start) for step in way if step not in wanted)
            step = next(filter(excludes, steps), name)
            kept[sign + escaped(step) + ("" if step == name else "/**")] = None
        if not kept:
            return f"remove {quoted(pattern)} from {setting}"
        if len(kept) > _MOST_NAMED:
            return (
                f"narrow {quoted(pattern)} in {setting} until it does not match {self.path}, "
                f"and still matches the {len(kept)} other files and folders that it keeps out"
            )
        return f"replace {quoted(pattern)} with {all_quoted(kept)} in {setting}"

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
        return left_out_by(self.package, link, None, text, fix + self.leaving_private(link))

    def ignored(self, rule: Rule, remark: str, own: Path | None = None) -> Problem:
        """Blame an ignore rule. It may hide other files, so it stays and gets an exception.

        The exception goes in the rule's file, or in `own`, which is read after that one.
        """
        files = [self.source]
        if self.source.name == "SKILL.md":
            inside = (file for part in self.parts for file in (part, *sorted(part.rglob("*"))))
            files += [
                file
                for file in inside
                if file.is_relative_to(self.skill)
                and file.is_relative_to(rule.base)
                and os.path.isfile(file)
                and rule_in(rule.file, file, rule.base) == rule
            ]
        lines = exceptions(replace(rule, base=own.parent), files, self.is_open) if own else []
        if own and lines:
            target, fix = own, add_lines(lines, f"at the end of {self.package.shown(own)}")
        else:
            lines = exceptions(rule, files, self.is_open)
            if not self.package.folder.is_relative_to(rule.base):
                # Below the package's top, Yarn 4 misreads a leading slash. An inner one anchors.
                lines = [re.sub(r"^(!?)/(?=[^!#].*/.)", r"\1", line) for line in lines]
            target, fix = rule.file, add_lines(lines)
        edits = tuple(AppendLine(posix(target), line) for line in lines)
        if self.is_singled_out_by(rule.pattern) or not os.path.isfile(target):
            edits = ()
        text = f"ignores {quoted(rule.pattern)}{remark}"
        return left_out_by(self.package, rule.file, rule.line, text, fix, edits)

    def unknown(self, tool: str, command: str) -> Problem:
        return left_out(
            f"{tool} left it out, and we cannot tell why: no setting that we know excludes it",
            f"run `{command}` {self.package.place}, and look for a script or hook that drops it",
        )
