"""Finding, reading and writing `expected-skills.txt`."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from pytest_skills.base import limits
from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import lineage, posix, within
from pytest_skills.expectations.lines import LineKey, Malformed, lines_of, read_line
from pytest_skills.expectations.state import State
from pytest_skills.repository.repository import git_top

NAME = "expected-skills.txt"
FORMAT = 1
_HEADER = (
    f"# Expected skills, format {FORMAT}",
    "# Each line gives a skill, a way in which it is installed, and the clients that get it or a",
    "# finding that was accepted. The check fails if a skill stops reaching one of its clients.",
    "# After a change that you mean, run `pytest-skills accept`. Your own comments are kept.",
)
_FORMAT_LINE = re.compile(r"#\s*expected\s+skills,\s+format\s+(\d{1,9})", re.IGNORECASE)
_CONFLICT_MARKER = re.compile(r"(<{7}|\|{7}|={7}|>{7})(\s|$)")


@dataclass
class ExpectedFile:
    path: Path
    state: State = field(default_factory=State)
    numbers: dict[LineKey, int] = field(default_factory=dict)
    # The comments above each line, and the one at its end.
    above: dict[LineKey, list[str]] = field(default_factory=dict)
    beside: dict[LineKey, str] = field(default_factory=dict)
    # The comments that belong to no line.
    opening: list[str] = field(default_factory=list)
    closing: list[str] = field(default_factory=list)

    def comments_of(self, key: LineKey) -> list[str]:
        return [*self.above.get(key, ()), *filter(None, [self.beside.get(key)])]

    def text_for(self, state: State) -> str:
        """Return the file that records `state`, with the comments of the lines that stay."""
        lines = [*_HEADER, *self.opening, ""]
        for key, line in lines_of(state).items():
            lines += self.above.get(key, ())
            lines.append(f"{line}  {self.beside[key]}" if key in self.beside else line)
        return "\n".join([*lines, *self.closing]).rstrip("\n") + "\n"


def find_expected(folder: Path) -> Path | None:
    """Return the nearest file at or above `folder`, as far up as its repository goes."""
    start = posix(os.path.realpath(folder))
    here = posix(os.path.realpath(os.getcwd()))
    top = git_top(start) or (here if within(start, here) else start)
    paths = (Path(step, NAME) for step in lineage(start) if within(step, top))
    return next(filter(os.path.lexists, paths), None)


def read_expected(path: Path, *, mends_conflicts: bool = False) -> ExpectedFile:
    """Raises SkillsError. With `mends_conflicts`, both sides of a conflict are read as one."""
    expected, shown = ExpectedFile(path), posix(os.path.relpath(path))
    comments: list[str] = []
    has_format = is_in_conflict = is_in_base = False
    for number, line in enumerate(map(str.strip, _text(path, shown).split("\n")), 1):
        if marker := _CONFLICT_MARKER.match(line):
            if not mends_conflicts:
                fix = "run `pytest-skills accept`, which writes the file anew"
                raise _error(shown, number, "it has a merge conflict", fix)
            is_in_conflict, is_in_base = marker[1][0] != ">", marker[1][0] == "|"
        elif is_in_base or (has_format and " ".join(line.split()) in _HEADER):
            continue
        elif stated := _FORMAT_LINE.fullmatch(line):
            _check_format(int(stated[1]), shown, number)
            has_format = True
        elif line.startswith("#"):
            comments += [line] if not (is_in_conflict and line in comments) else []
        elif not line:
            # Comments that a blank line sets apart from the first line are about the whole file.
            if not expected.numbers:
                expected.opening, comments = [*expected.opening, *comments], []
        elif not has_format:
            fix = f'start it with "{_HEADER[0]}"'
            raise _error(shown, 1, "its first line does not state its format", fix)
        else:
            _add_line(expected, line, comments, shown, number)
            comments = []
    if not has_format and not mends_conflicts:
        raise _error(shown, 1, "it is empty", "run `pytest-skills accept`, or delete the file")
    expected.closing = comments
    return expected


def _add_line(
    expected: ExpectedFile, line: str, comments: list[str], shown: str, number: int
) -> None:
    try:
        key, comment = read_line(line, expected.state)
    except Malformed as malformed:
        fix = "correct the line, or delete it and run `pytest-skills accept`"
        raise _error(shown, number, f"the line cannot be read, since {malformed}", fix) from None
    expected.numbers.setdefault(key, number)
    # A line that both sides of a merge had may have a different comment on each.
    if comment and expected.beside.setdefault(key, comment) != comment:
        comments = [*comments, comment]
    if comments:
        above = expected.above.setdefault(key, [])
        above += [comment for comment in comments if comment not in above]


def _check_format(stated: int, shown: str, number: int) -> None:
    if stated > FORMAT:
        cause = f"it has format {stated}, and this release reads only format {FORMAT}"
        raise _error(shown, number, cause, "upgrade pytest-skills")
    if stated != FORMAT:
        raise _error(shown, number, f"there is no format {stated}", f'write "{_HEADER[0]}"')


def _text(path: Path, shown: str) -> str:
    try:
        if not path.is_file():
            raise SkillsError(f"{shown} is not a file")
        if path.stat().st_size > limits.REPORT_BYTES:
            raise SkillsError(
                f"{shown} passes the limit of {limits.megabytes(limits.REPORT_BYTES)}"
            )
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise SkillsError(f"{shown} cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise _error(shown, line, "it is not UTF-8", "save it as UTF-8") from None


def _error(shown: str, number: int, cause: str, fix: str) -> SkillsError:
    return SkillsError(f"{shown}:{number}: {cause}\n  fix:   {fix}")
