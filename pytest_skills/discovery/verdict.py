"""Why a client does or does not see a skill."""

from dataclasses import dataclass
from typing import NamedTuple

CODES = (
    "found",
    "outside-search-path",
    "too-deep",
    "skipped-folder",
    "wrong-file-name",
    "broken-link",
    "link-not-followed",
    "too-large",
    "bad-frontmatter",
    "missing-name",
    "missing-description",
    "description-misread",
    "shadowed",
    "duplicate",
    "ambiguous",
    "disabled",
    "untrusted",
    "bad-config",
    "added-dir-not-scanned",
    "stale-scan",
    "outside-sandbox",
    "not-in-artifact",
    "file-not-in-artifact",
    "could-not-check",
    "no-such-skill",
)

MEASURED = "measured"
SOURCE = "read in source"
DOCUMENTED = "documented"
INFERRED = "inferred"


@dataclass(frozen=True)
class Verdict:
    """One client's answer about one skill. `fix` is empty when nothing needs fixing."""

    code: str
    message: str
    fix: str
    evidence: str

    def __str__(self) -> str:
        fix = f"\n  fix:   {self.fix}" if self.fix else ""
        return f"{self.code}: {self.message}{fix}\n  evidence: {self.evidence}"


class Ruling(NamedTuple):
    """A verdict as the scan records it, before it is worded for one path."""

    code: str
    cause: str
    fix: str = ""
    # None stands for the client's usual evidence.
    evidence: str | None = None
    line: int | None = None
    # The other SKILL.md in a clash of names.
    rival: str | None = None


class Rejected(Exception):
    """Raised where a client gives up on a file."""

    def __init__(self, code: str, cause: str, fix: str, line: int | None = None) -> None:
        super().__init__(code, cause, fix, line)
        self.ruling = Ruling(code, cause, fix, line=line)
