"""What a delivery must tell of its copy of a skill, so that one rule can judge them all."""

from abc import ABC, abstractmethod

from pytest_skills.base.problem import Problem
from pytest_skills.repository.outside_files import OutsideFile


class InstalledCopy(ABC):
    """Every `name` is a path relative to the skill's folder."""

    # The code for a file that it lacks.
    code = "file-not-installed"
    # They complete the sentences "the file ..." and "the file cannot be run ...".
    lacks = ""
    once_there = ""

    @abstractmethod
    def has(self, name: str) -> bool:
        """Return whether the file has arrived."""

    @abstractmethod
    def why_missing(self, name: str, needed: list[str]) -> Problem:
        """Return why the file has not arrived. A fix should also bring those that are `needed`."""

    def text(self, name: str) -> str | None:
        """Return the text of a page that the delivery may have rewritten, or else None."""
        return None

    def always_drops(self, name: str) -> bool:
        """Return whether no file of this name ever arrives this way."""
        return False

    def why_without_content(self, name: str) -> Problem | None:
        """Return why a Git LFS pointer or the text of a link has arrived in its place, if so."""
        return None

    def why_crlf(self, name: str) -> Problem | None:
        """Return why the script has arrived with Windows line ends, if it has."""
        return None

    def why_not_executable(self, name: str) -> Problem | None:
        """Return why the file has arrived without the run bit, if it has."""
        return None

    def had_run_bit(self, name: str) -> bool:
        """Return whether the author's own file has the run bit."""
        return False

    def why_out_of_reach(self, file: OutsideFile) -> Problem | None:
        """Return why the path to a file outside the skill does not hold, if it does not."""
        return None
