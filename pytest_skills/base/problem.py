"""Why a skill, or a part of it, does not arrive; where that is decided; and what mends it."""

from typing import Literal, NamedTuple

from pytest_skills.base.edits import Edit, Key

# How a SKILL.md can be rewritten so that its reader takes it, with its words left as they are.
Mending = Literal["quote-values", "resave"]


class Location(NamedTuple):
    """The responsible place. `file` is absolute; None stands for the skill's own SKILL.md."""

    file: str | None = None
    line: int | None = None
    key: Key = ()


class Problem(NamedTuple):
    code: str
    cause: str
    fix: str = ""
    # None stands for the client's usual evidence.
    evidence: str | None = None
    at: Location = Location()
    # The fix as changes to files, where it takes no judgement.
    edits: tuple[Edit, ...] = ()
    # The other SKILL.md in a clash of names.
    rival: str | None = None
    # The fix as a change to the install command: words and what replaces them, or "" and an option.
    in_command: tuple[str, str] | None = None
    # The fix as a rewriting of the SKILL.md, for a reader that sees its bytes and not its path.
    mending: Mending | None = None
    # A skill's folder, and the file outside it that the fix is to bring in.
    outside: tuple[str, str] | None = None

    @property
    def own_line(self) -> int | None:
        """The responsible line, if it is in the skill's own SKILL.md."""
        return None if self.at.file else self.at.line


class Rejected(Exception):
    """Raised where a program gives up on a file."""

    def __init__(
        self,
        code: str,
        cause: str,
        fix: str,
        line: int | None = None,
        *,
        file: str | None = None,
        key: Key = (),
        edits: tuple[Edit, ...] = (),
        mending: Mending | None = None,
    ) -> None:
        super().__init__(code, cause, fix, line)
        at = Location(file, line, key)
        self.problem = Problem(code, cause, fix, at=at, edits=edits, mending=mending)
