"""A place in which files are laid out before a client is started."""

from typing import Protocol

from pytest_skills.discovery.place import Place


class Stage(Protocol):
    """Held in memory for a simulated client, and written to disk for a real one.

    Paths on the stage are spelled `~/x`, `/x` or relative to its project. A source is the absolute
    path of a folder in the repository.
    """

    @property
    def place(self) -> Place:
        """How a client starts on it, with no flag."""

    def write(self, path: str, content: bytes) -> None:
        """Make a file."""

    def expose(self, source: str) -> str:
        """The absolute path at which a client on this stage can read `source`."""
