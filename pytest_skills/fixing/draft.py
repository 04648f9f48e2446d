"""A scratch copy in which edits are made, and can be taken back."""

import os
from collections.abc import Iterator
from pathlib import Path

from pytest_skills.base import commit, limits
from pytest_skills.base.edits import Copy, Edit, Link, Move
from pytest_skills.editing.content import edited
from pytest_skills.editing.errors import CannotEdit
from pytest_skills.fixing.entries import (
    Entry,
    File,
    Replacement,
    Symlink,
    is_there,
    read_entry,
    remove_empty_folders,
    write_entry,
)


class Draft:
    def __init__(self, top: Path) -> None:
        self.top = top
        self._made: list[Replacement] = []
        # For the index in `_made` of each file that was moved or copied, where it came from.
        self._sources: dict[int, Path] = {}
        self._committed: set[Path] | None = None
        entries = commit.entries(str(top))
        self._submodules = {Path(entry.path) for entry in entries if entry.kind == "submodule"}

    def mark(self) -> int:
        """For `undo`."""
        return len(self._made)

    def undo(self, mark: int) -> None:
        while len(self._made) > mark:
            last = self._made.pop()
            self._sources.pop(len(self._made), None)
            self._write(last.path, last.before)
        self._committed = None

    def replacements(self) -> list[Replacement]:
        """All that differs from the repository, by path."""
        before = {each.path: each.before for each in reversed(self._made)}
        after = {each.path: each.after for each in self._made}
        paths = sorted(path for path in before if before[path] != after[path])
        return [Replacement(path, before[path], after[path]) for path in paths]

    def origins(self) -> dict[str, str]:
        """For each file that was moved or copied, its path in the repository."""
        origins: dict[str, str] = {}
        for index, source in self._sources.items():
            path = source.as_posix()
            origins[self._made[index].path.as_posix()] = origins.get(path, path)
        return origins

    def make(self, edit: Edit) -> None:
        """Raises CannotEdit, perhaps with a part of it made."""
        try:
            if isinstance(edit, Link):
                self._link(edit)
            elif isinstance(edit, Move):
                self._move(self._place(edit.source), self._vacant(edit.target))
            elif isinstance(edit, Copy):
                self._copy(edit)
            else:
                path = self._place(os.path.realpath(edit.file))
                old = read_entry(self.top, path)
                old = old if isinstance(old, File) else None
                content = edited(old.content if old else None, edit)
                self._put(path, File(content, old.mode) if old else File(content))
        except OSError as error:
            raise CannotEdit(str(error).replace(f"{self.top}{os.sep}", "")) from None

    def _link(self, edit: Link) -> None:
        link, target = self._place(edit.link), self.top / self._place(edit.target)
        real = self.top / link
        if real.is_symlink() and real.resolve() == target:
            # The scratch copy spells an absolute link as a relative one, which hides the change.
            self._write(link, Symlink(str(target), target.is_dir()))
        else:
            self._vacant(edit.link)
        self._put(link, Symlink(os.path.relpath(target, real.parent), target.is_dir()))

    def _move(self, source: Path, target: Path) -> None:
        real = self.top / source
        inside = [real] if real.is_symlink() or real.is_file() else sorted(_below(real))
        if not inside or any(each.name == ".git" for each in inside):
            raise CannotEdit(f"{source.as_posix()} is empty, or is a repository of its own")
        for each in inside:
            path = each.relative_to(self.top)
            entry = read_entry(self.top, path)
            self._put(path, None)
            self._put(target / each.relative_to(real), entry, path)

    def _copy(self, edit: Copy) -> None:
        """Of what a commit would hold, since what git ignores may be private."""
        if self._committed is None:
            self._committed = {Path(entry.path) for entry in commit.entries(str(self.top))}
        committed = self._committed | {each.path for each in self._made}
        source = self.top / self._place(os.path.realpath(edit.source))
        files = {
            each.relative_to(source): (read_entry(self.top, real), real)
            for each in _through_links(source, ())
            if (real := self._place(os.path.realpath(each))) in committed
        }
        target = self._place(edit.target)
        if not (self.top / target).is_symlink():
            self._vacant(edit.target)
        self._put(target, None)
        for path, (entry, real) in files.items():
            self._put(target / path, entry, real)

    def _place(self, path: str) -> Path:
        """With each link before its last step resolved."""
        real = Path(path).parent.resolve() / Path(path).name
        if not real.is_relative_to(self.top) or ".git" in real.relative_to(self.top).parts:
            raise CannotEdit(f"{real.name} is not among the repository's own files")
        return real.relative_to(self.top)

    def _vacant(self, path: str) -> Path:
        place = self._place(path)
        if is_there(self.top / place):
            raise CannotEdit(f"{place.as_posix()} is taken")
        return place

    def _put(self, path: Path, entry: Entry, source: Path | None = None) -> None:
        for folder in path.parents[:-1]:
            if folder in self._submodules or os.path.lexists(self.top / folder / ".git"):
                raise CannotEdit(f"{folder.as_posix()} is a repository of its own")
        self._made.append(Replacement(path, read_entry(self.top, path), entry))
        if source:
            self._sources[len(self._made) - 1] = source
        self._write(path, entry)

    def _write(self, path: Path, entry: Entry) -> None:
        real = self.top / path
        if os.path.lexists(real):
            real.unlink()
        if entry is None:
            remove_empty_folders(self.top, path)
        else:
            real.parent.mkdir(parents=True, exist_ok=True)
            write_entry(real, entry)


def _below(folder: Path) -> Iterator[Path]:
    for each in folder.iterdir():
        is_folder = each.is_dir() and not each.is_symlink() and each.name != ".git"
        yield from _below(each) if is_folder else [each]


def _through_links(path: Path, above: tuple[Path, ...]) -> Iterator[Path]:
    if path.is_file():
        yield path
    elif path.is_dir() and path.resolve() not in above and len(above) < limits.FOLDER_DEPTH:
        for each in path.iterdir():
            yield from _through_links(each, (*above, path.resolve()))
