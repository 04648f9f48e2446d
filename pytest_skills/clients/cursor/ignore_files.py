"""The ignore files that ripgrep heeds for Cursor. It knows no bounds of a repository."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from pytest_skills.base.paths import basename, parent, within
from pytest_skills.base.patterns import IgnoreRules
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import read_text

# Strongest first, wherever each lies. Of one kind, the nearest is the strongest.
_KINDS = (".rgignore", ".ignore", ".gitignore", ".git/info/exclude")
_EXCLUDES_FILE = re.compile(r'^\s*excludesfile\s*=\s*"?\s*(\S+?)\s*"?\s*$', re.I | re.MULTILINE)


class _File(NamedTuple):
    rank: int
    path: str
    # Where its patterns start.
    base: str
    rules: IgnoreRules


@dataclass(frozen=True)
class IgnoreFiles:
    scan: Scan
    workspace: str
    files: tuple[_File, ...] = ()

    @classmethod
    def above(cls, scan: Scan, workspace: str) -> "IgnoreFiles":
        ignores = cls(scan, workspace)._with(len(_KINDS), _global_file(scan), workspace)
        for folder in reversed(scan.disk.upward(parent(workspace))):
            ignores = ignores.entering(folder)
        return ignores

    def entering(self, folder: str) -> "IgnoreFiles":
        ignores, names = self, self.scan.disk.listing(folder)
        for rank, kind in enumerate(_KINDS):
            if kind.partition("/")[0] in names:
                ignores = ignores._with(rank, f"{folder}/{kind}", folder)
        return ignores

    def line_for(self, folder: str) -> Setting | None:
        """The line that ignores `folder`, if one does."""
        for file in self.files:
            # A file above the workspace is shown each folder as if it lay at the top.
            is_above = not within(file.base, self.workspace)
            path = f"{self.workspace}/{basename(folder)}" if is_above else folder
            relative = f"{path[len(file.base) + 1 :]}/"
            verdict = file.rules.verdict(relative)
            if verdict is not None:
                line = (file.rules.deciding_index(relative) or 0) + 1
                return Setting(self.scan, file.path, line=line) if verdict else None
        return None

    def _with(self, rank: int, path: str, base: str) -> "IgnoreFiles":
        text = read_text(self.scan, path)
        if not text:
            return self
        file = _File(rank, path, base, IgnoreRules(re.split(r"\r?\n", text)))
        return replace(self, files=tuple(sorted((file, *self.files), key=lambda each: each.rank)))


def _global_file(scan: Scan) -> str:
    place = scan.place
    folder = place.from_env("XDG_CONFIG_HOME", f"{place.home}/.config")
    for config in (f"{place.home}/.gitconfig", f"{folder}/git/config"):
        if named := _EXCLUDES_FILE.search(read_text(scan, config) or ""):
            return place.locate(named[1], tilde=True)
    return f"{folder}/git/ignore"
