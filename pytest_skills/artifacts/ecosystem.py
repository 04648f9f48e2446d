"""The package ecosystems that we can pack and install."""

from enum import StrEnum


class Ecosystem(StrEnum):
    """An ecosystem. Match on every member, so that mypy finds the code that a new one needs."""

    NPM = "npm"
    PYTHON = "python"

    @property
    def manifests(self) -> tuple[str, ...]:
        """Return the names of the files that may declare a package, with the usual one first."""
        match self:
            case Ecosystem.NPM:
                return ("package.json",)
            case Ecosystem.PYTHON:
                return ("pyproject.toml", "setup.py")
