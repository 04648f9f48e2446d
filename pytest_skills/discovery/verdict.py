"""Why a client does or does not see a skill."""

from dataclasses import dataclass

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
