"""The globs of `skills_ship` and `skills_ignore`."""

import re
from collections.abc import Iterable, Sequence

from pytest_skills.base.codes import CODES
from pytest_skills.base.errors import SkillsError, unknown
from pytest_skills.base.patterns import IgnoreRules


class FolderGlob:
    """A gitignore-style pattern for skill folders, relative to the project."""

    def __init__(self, pattern: str, key: str) -> None:
        self.pattern = pattern
        self._rules = IgnoreRules([re.sub(r"^\.(/|$)", "/", pattern)])
        if self._rules.invalid or pattern.startswith(("!", "#")):
            raise SkillsError(f'{key} has "{pattern}", which is not a valid glob')

    def matches(self, spellings: Iterable[str]) -> bool:
        files = (f"{folder}/SKILL.md".removeprefix("./") for folder in spellings)
        return any(map(self._rules.ignores, files))


class Exemptions:
    def __init__(self, entries: Iterable[str]) -> None:
        self._parsed = {entry: _parse(entry) for entry in entries}
        self.entries = list(self._parsed)

    def matching(self, spellings: Sequence[str], code: str | None = None) -> list[str]:
        """The entries that exempt `code` for these folders; with no code, the whole skill."""
        return [
            entry
            for entry, (only, glob) in self._parsed.items()
            if only in (None, code) and glob.matches(spellings)
        ]


def _parse(entry: str) -> tuple[str | None, FolderGlob]:
    coded = re.fullmatch(r"([A-Za-z_-]*)\s*:\s*(.*)", entry)
    if coded is None:
        return None, FolderGlob(entry, "skills_ignore")
    code, glob = coded.groups()
    if not (code and glob):
        raise SkillsError(
            f'skills_ignore has "{entry}"; write CODE:GLOB, with no space beside the colon'
        )
    if code not in CODES:
        raise SkillsError(f"skills_ignore has an {unknown('code', code, CODES)}")
    return code, FolderGlob(glob, "skills_ignore")
