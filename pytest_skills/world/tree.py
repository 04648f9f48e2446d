"""Writing skills, files and links below one root."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import posix, within
from pytest_skills.discovery.frontmatter import Bare
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.world.windows_names import why_windows_refuses

StrPath = str | os.PathLike[str]
DEFAULT_BODY = "Follow these instructions."


class NotOnThisSystem(SkillsError):
    """The world needs a link or a file name that Windows does not allow here."""


class Tree:
    def __init__(self, place: Place) -> None:
        self.place = place

    def path(self, path: StrPath) -> Path:
        """The real path for `~/x`, `/x` or a path relative to the project."""
        __tracebackhide__ = True
        return Path(confine(self.place, os.fspath(path)))

    def file(self, path: StrPath, content: str | bytes = "", *, executable: bool = False) -> Path:
        """Write exactly `content`, but for `{{home}}`, `{{project}}` and `{{root}}` in text."""
        __tracebackhide__ = True
        data = self.fill(content).encode() if isinstance(content, str) else content
        with self._writing(path) as target:
            target.write_bytes(data)
            if executable:
                target.chmod(0o755)
        return target

    def copy_file(self, path: StrPath, source: str, *, executable: bool = False) -> None:
        """Write the bytes of the real file at `source`."""
        __tracebackhide__ = True
        if not os.access(source, os.R_OK):
            raise SkillsError(f'"{source}" cannot be read')
        with self._writing(path) as target:
            shutil.copyfile(source, target)
            target.chmod(0o755 if executable else 0o644)

    def symlink(self, link: StrPath, target: StrPath) -> Path:
        """Make a relative link. `target` need not exist."""
        __tracebackhide__ = True
        goal = self.path(target)
        with self._writing(link) as path:
            relative = os.path.relpath(goal, os.path.realpath(path.parent))
            try:
                path.symlink_to(relative, target_is_directory=not goal.is_file())
            except OSError as error:
                if sys.platform == "win32" and error.winerror == 1314:
                    raise NotOnThisSystem("making links needs Developer Mode") from None
                raise
        return path

    def skill(
        self,
        folder: StrPath,
        frontmatter: Mapping[str, Any] | None = None,
        body: str = DEFAULT_BODY,
    ) -> Path:
        """Write a valid skill named after its folder. A value of None leaves its key out."""
        __tracebackhide__ = True
        path = self.path(folder)
        spelled = folder if isinstance(folder, str) else self.place.show(posix(path))
        defaults = {"name": path.name, "description": f"Skill in {spelled}"}
        self.file(path / SKILL_FILE, skill_text({**defaults, **(frontmatter or {})}, body))
        return path

    def folder(self, folder: StrPath) -> Path:
        """Make `folder` if it is missing."""
        __tracebackhide__ = True
        with self._writing(folder) as path:
            path.mkdir(exist_ok=True)
        return path

    def fill(self, text: str) -> str:
        """`text` with the real paths for `{{home}}`, `{{project}}` and `{{root}}`."""
        for name in ("home", "project", "root"):
            text = text.replace("{{" + name + "}}", getattr(self.place, name))
        return text

    @contextmanager
    def _writing(self, spelled: StrPath) -> Iterator[Path]:
        __tracebackhide__ = True
        path = self.path(spelled)
        root = self.place.root
        if reason := why_windows_refuses(Path(root), posix(path)[len(root) :]):
            raise NotOnThisSystem(reason)
        if not within(posix(os.path.realpath(path)), root):
            raise SkillsError(f'"{spelled}" leaves the world through a link')
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            yield path
        except OSError as error:
            shown = self.place.show(posix(path))
            raise SkillsError(f'"{shown}" cannot be written: {error.strerror}') from None


def confine(place: Place, spelled: str) -> str:
    __tracebackhide__ = True
    if "\0" in spelled or spelled.count("/") > 150:
        raise SkillsError(f"{spelled[:100]!r} is not a usable path")
    path = place.path(spelled)
    if not within(path, place.root):
        raise SkillsError(f'"{spelled}" leaves the world')
    return path


class _Dumper(yaml.SafeDumper):
    def represent_bare(self, value: Bare) -> yaml.ScalarNode:
        """As it was spelled, so that `1.10` and `no` reach the client unchanged."""
        tag = self.resolve(yaml.ScalarNode, value, (True, False))  # type: ignore[no-untyped-call]
        return self.represent_scalar(tag, str(value))


_Dumper.add_representer(Bare, _Dumper.represent_bare)


def skill_text(frontmatter: Mapping[str, Any], body: str = DEFAULT_BODY) -> str:
    fields = {key: value for key, value in frontmatter.items() if value is not None}
    block = yaml.dump(fields, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=2**30)
    return f"---\n{block if fields else ''}---\n{body}\n"
