"""A file that did not ship, and the causes that every packer shares."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pytest_skills.artifacts.folders import relative
from pytest_skills.artifacts.ignore_files import Rule, deciding_index, folders_between
from pytest_skills.artifacts.manifests import Manifest
from pytest_skills.artifacts.model import Package

_QUOTED_LENGTH = 120


@dataclass(frozen=True)
class Cause:
    """Why something is not in an artifact. `line` counts from 1."""

    text: str
    fix: str
    file: Path | None = None
    line: int | None = None


def cause_at(package: Package, file: Path, line: int | None, text: str, fix: str) -> Cause:
    place = package.shown(file) + (f":{line}" if line else "")
    return Cause(f"{place} {text}", fix, file, line)


def quoted(value: object) -> str:
    """`value` as JSON and TOML both write it, with a long list cut short."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, list) and len(text) > _QUOTED_LENGTH:
        return f"{text[:_QUOTED_LENGTH].rpartition(', ')[0] or '['}, ...]"
    return text


@dataclass(frozen=True)
class Loss:
    package: Package
    source: Path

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
        for folder in folders_between(self.package.workspace, self.skill):
            if self.package.folder.is_relative_to(folder):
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

    def setting(self, manifest: Manifest, keys: Iterable[str | int], text: str, fix: str) -> Cause:
        return cause_at(self.package, manifest.path, manifest.line(*keys), text, fix)

    def linked(self, link: Path, habit: str, fix: str) -> Cause:
        text = f"is a link to {os.readlink(link)}, and {habit}"
        return cause_at(self.package, link, None, text, fix)

    def ignored(self, rule: Rule, remark: str, otherwise: str) -> Cause:
        """Blame an ignore rule. If it caught the file by accident, the fix is to anchor it."""
        anchored = "/" + rule.pattern.removeprefix("**/").lstrip("/")
        path = relative(self.source, rule.base)
        fix = otherwise
        is_inside_skills = rule.base.is_relative_to(self.skills_folder)
        if deciding_index([anchored], path) is None and not is_inside_skills:
            fix = f"anchor the pattern: write {quoted(anchored)}"
            if self.skills_folder.name in rule.pattern:
                fix = f"{otherwise}; or {fix}"
        text = f"ignores {quoted(rule.pattern)}{remark}"
        return cause_at(self.package, rule.file, rule.line, text, fix)

    def unknown(self, tool: str, command: str) -> Cause:
        return Cause(
            f"{tool} left it out, and we cannot tell why: no setting that we know excludes it",
            f"run `{command}` {self.package.place}, and look for a script or hook that drops it",
        )
