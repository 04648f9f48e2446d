"""What a real client is asked, and what it answers."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pytest_skills.base import temporary
from pytest_skills.discovery.place import Place


@dataclass(frozen=True, kw_only=True)
class Question:
    """A world, and how the client starts in it. Every path is absolute and inside `root`."""

    root: Path
    home: Path
    project: Path
    cwd: Path
    env: Mapping[str, str] = field(default_factory=dict)
    add_dirs: tuple[Path, ...] = ()
    plugin_dirs: tuple[Path, ...] = ()
    # None for the client's own default.
    model: str | None = None

    @classmethod
    def at(cls, place: Place) -> "Question":
        """For a client that is started as a simulated one was."""
        return cls(
            root=Path(place.root),
            home=Path(place.home),
            project=Path(place.project),
            cwd=Path(place.cwd),
            env=place.env,
            add_dirs=tuple(map(Path, place.add_dirs)),
            plugin_dirs=tuple(map(Path, place.plugin_dirs)),
            model=place.model,
        )

    def path(self, world_path: str) -> Path:
        """Where `~/x`, `/x` or a path relative to the project really is."""
        if world_path == "~" or world_path.startswith("~/"):
            return self.home / world_path[2:]
        if world_path.startswith("/"):
            return self.root / world_path.lstrip("/")
        return self.project / world_path


class Answer(NamedTuple):
    """One skill in a client's listing. `folder` has its links resolved, or is None if unknown."""

    name: str
    folder: Path | None
    description: str

    @property
    def key(self) -> str:
        """How a `Scan` knows the skill."""
        return f"{Path(self.folder or '').as_posix()}/SKILL.md"


class Offer(NamedTuple):
    """One skill in the list for the model, exactly as sent. A bare name has no description."""

    name: str
    description: str = ""


@contextmanager
def empty_world() -> Iterator[Question]:
    with temporary.folder() as folder:
        root = Path(folder).resolve() / "world"
        home, project = root / "home", root / "project"
        home.mkdir(parents=True)
        project.mkdir()
        yield Question(root=root, home=home, project=project, cwd=project)
