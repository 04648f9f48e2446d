"""A skill that a client loaded, and a file on its way to being one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pytest_skills.base.paths import basename, parent
from pytest_skills.base.problem import Problem

SKILL_FILE = "SKILL.md"
# The Markdown files that any project may have, agents' instructions included, as a regex.
COMMON_PAGES = "readme|changelog|agents|claude|skill"
_FRONTMATTER = re.compile(r"\A---[ \t]*\n(?:.*?\n)??---[ \t]*(?:\n|\Z)", re.DOTALL)


@dataclass(frozen=True)
class Skill:
    """`name` and `description` are the client's reading; `folder` has its links resolved."""

    name: str
    description: str
    folder: Path
    _file: str = field(repr=False, compare=False)

    @property
    def body(self) -> str:
        """The instructions after the frontmatter, read from disk now."""
        return body_of(Path(self._file).read_text("utf-8-sig", "replace"))


def body_of(text: str) -> str:
    return _FRONTMATTER.sub("", text).strip()


class Header(NamedTuple):
    """What a client's reader makes of a file."""

    name: str | None
    description: str | None
    fields: Mapping[str, Any]
    # Why the description may not be the one that the author wrote.
    trouble: Problem | None = None


@dataclass(slots=True, eq=False)
class Candidate:
    """A file that a scan reached."""

    # As reached, with its folder resolved, and wholly resolved.
    path: str
    key: str
    file: str
    evidence: str | None = None
    name: str = ""
    header: Header = Header(None, None, {})  # noqa: RUF009 - immutable
    # Why it is loaded and yet missing from the client's listing, or from the model's.
    unlisted: Problem | None = None
    unoffered: Problem | None = None
    # What the model's list says, where that is not `name` and the header's description.
    offered_name: str | None = None
    offered_description: str | None = None
    # Why the model, though it is offered the skill, does not get its description whole.
    undescribed: Problem | None = None
    # Its author keeps it from the model, so that only a user can start it.
    is_manual_only: bool = False
    # Why the model's call is refused, though the skill is in its list.
    refused: Problem | None = None
    # The plugins that bring it, by the names under which a user would remove them.
    plugins: tuple[str, ...] = ()
    # Searched beside the description, by a client that searches.
    keywords: tuple[str, ...] = ()

    @property
    def folder(self) -> str:
        return parent(self.key)

    @property
    def folder_name(self) -> str:
        """The name of the folder, or of the link, that it was reached in."""
        return basename(parent(self.path))
