"""The errors that reach users, who see their text and no traceback."""

from collections.abc import Iterable

from pytest_skills.base.problem import Location, Problem


class SkillsError(Exception):
    """Bad input or a missing tool. The message names the cause and, where known, the fix."""


class CouldNotCheck(SkillsError):
    """A tool failed or a limit was met, so nothing is known about the skills behind it."""

    def __init__(self, message: str, fix: str, at: Location | None = None) -> None:
        super().__init__(message, fix)
        self.message = message
        self.fix = fix
        self.problem = Problem("could-not-check", message, fix, at=at or Location())

    def __str__(self) -> str:
        return f"could-not-check: {self.message}\n  fix:   {self.fix}"


def unknown(kind: str, word: str, valid: Iterable[str]) -> str:
    """Refuse `word`, offering the nearest valid spelling."""
    from difflib import get_close_matches

    choices = sorted(valid)
    nearest = get_close_matches(word.lower(), choices, n=1, cutoff=0.5)
    advice = f'did you mean "{nearest[0]}"?' if nearest else f"choose from {', '.join(choices)}"
    return f'unknown {kind} "{word}"; {advice}'
