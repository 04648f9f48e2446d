"""The paths by which a code host knows the files that findings point to."""

import os
from pathlib import Path

from pytest_skills.base import git
from pytest_skills.base.records import Finding


class Checkout:
    """The repository that CI checked out, which may lie below its workspace."""

    def __init__(self) -> None:
        self._given = os.environ.get("GITHUB_WORKSPACE")
        self._workspace = Path(self._given or ".").resolve()
        self._tops: dict[Path, Path] = {}

    def path_of(self, finding: Finding) -> str | None:
        """Return the path of the finding's file from the top, or None if it lies elsewhere."""
        if not finding.real_file:
            return None
        file = Path(finding.real_file)
        nearest = next((folder for folder in file.parents if os.path.exists(folder / ".git")), None)
        top = self._top_above(nearest) if nearest else self._workspace
        return in_unicode(file.relative_to(top).as_posix()) if file.is_relative_to(top) else None

    def _top_above(self, repository: Path) -> Path:
        """Return the repository itself or, for a submodule, the outermost one that holds it."""
        if repository not in self._tops:
            is_the_checkout = self._given and repository == self._workspace
            asked = ("rev-parse", "--show-superproject-working-tree")
            outer = "" if is_the_checkout else git.output(str(repository), *asked).rstrip("\n")
            self._tops[repository] = self._top_above(Path(outer)) if outer else repository
        return self._tops[repository]


def in_unicode(text: str) -> str:
    """Return the text with each name that the locale could not decode read as UTF-8."""
    try:
        return os.fsencode(text).decode("utf-8")
    except UnicodeError:
        return text
