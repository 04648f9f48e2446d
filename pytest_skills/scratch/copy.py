"""Map the paths of the user's tree to those of a copy in a scratch folder."""

from dataclasses import dataclass
from pathlib import Path

from pytest_skills.scratch.folder import Scratch


@dataclass(frozen=True)
class Copy:
    original: Path
    top: Path

    def of(self, path: Path) -> Path:
        """Where a folder of the user's tree is in the copy."""
        return self.top / path.resolve().relative_to(self.original)


def new_copy(original: Path, scratch: Scratch) -> Copy:
    """Reserve a place in the scratch folder for one more copy, which is not yet filled."""
    scratch.copies.count += 1
    number = scratch.copies.count
    holder = "tree" if number == 1 else f"tree-{number}"
    return Copy(original, scratch.folder / holder / original.name)


def replace_text(path: Path, text: str) -> None:
    """Rewrite a file of the copy, which may be a link to one outside it."""
    path.unlink()
    path.write_text(text, encoding="utf-8")
