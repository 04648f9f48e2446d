"""Why a client does or does not see a skill."""

from dataclasses import dataclass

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
    "over-budget",
    "not-installed",
    "file-not-installed",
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
