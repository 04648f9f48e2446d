"""Let the packages of a repository take turns in one copy, which is restored between them."""

import atexit
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import LifoQueue

from pytest_skills.discovery.inventory import SCRATCH_MARK
from pytest_skills.scratch.copier import Copier, Record
from pytest_skills.scratch.folder import Scratch, remove_tree, scratch_folder
from pytest_skills.scratch.selection import Dependencies, Selection


@dataclass
class _Spare:
    """Where a copy lies between two packages."""

    place: Path | None = None
    record: Record = field(default_factory=dict)


_spares: dict[tuple[Path, Dependencies, Path], LifoQueue[_Spare]] = {}
_threads_with_a_turn: set[int] = set()


def fill(selection: Selection, top: Path, scratch: Scratch, keep: bool) -> None:
    """Make `top` a true copy. With `keep`, the next package starts from it."""
    record = None
    # A build within a build would wait for itself.
    if keep and threading.get_ident() not in _threads_with_a_turn:
        record = scratch.copies.closing.enter_context(_turn(selection, top, scratch))
    Copier(selection, record).folder(str(selection.original), str(top))


@contextmanager
def _turn(selection: Selection, top: Path, scratch: Scratch) -> Iterator[Record]:
    fresh: LifoQueue[_Spare] = LifoQueue()
    # A copy without node_modules is cheap enough to have twice.
    for _ in range(1 if selection.dependencies == "all" else 2):
        fresh.put(_Spare())
    key = (selection.original, selection.dependencies, scratch.folder.parent)
    spares, start = _spares.setdefault(key, fresh), time.monotonic()
    spare = spares.get()
    scratch.copies.seconds_waited += time.monotonic() - start
    _threads_with_a_turn.add(threading.get_ident())
    try:
        top.parent.mkdir(exist_ok=True)
        if spare.place:
            with suppress(OSError):
                spare.place.rename(top)
        yield spare.record
    finally:
        _threads_with_a_turn.discard(threading.get_ident())
        # If it cannot be moved, the next package gets a new copy.
        with suppress(OSError):
            spare.place = spare.place or _new_place()
            top.rename(spare.place)
        spares.put(spare)


def _new_place() -> Path:
    folder = scratch_folder()
    atexit.register(remove_tree, folder)
    (folder / SCRATCH_MARK).touch()
    return folder / "tree"
