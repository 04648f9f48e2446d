"""What tests may write, in a world or in a package's source."""

from pathlib import Path
from typing import Any

from pytest_skills.world.tree import DEFAULT_BODY, StrPath, Tree


class Writer:
    """The public face of a `Tree`."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def path(self, path: StrPath) -> Path:
        """The real path for `~/x`, `/x` or a path relative to the project."""
        __tracebackhide__ = True
        return self._tree.path(path)

    def skill(self, folder: StrPath, /, *, body: str = DEFAULT_BODY, **frontmatter: Any) -> Path:
        """Write a valid skill named after its folder. A value of None leaves its key out."""
        __tracebackhide__ = True
        return self._tree.skill(folder, frontmatter, body)

    def file(self, path: StrPath, content: str | bytes = "", *, executable: bool = False) -> Path:
        """Write exactly `content`, but for `{{home}}`, `{{project}}` and `{{root}}` in text."""
        __tracebackhide__ = True
        return self._tree.file(path, content, executable=executable)

    def symlink(self, link: StrPath, target: StrPath) -> Path:
        """Make a relative link. `target` need not exist."""
        __tracebackhide__ = True
        return self._tree.symlink(link, target)
