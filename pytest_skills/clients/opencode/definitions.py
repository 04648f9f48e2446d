"""The Markdown files in a config folder that define an agent, a mode or a command."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from pytest_skills.base.problem import Rejected
from pytest_skills.clients.opencode.reader import read_settings
from pytest_skills.discovery.disk import Disk, TooLarge, Unreadable
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan

Kind = Literal["command", "agent", "mode"]
KINDS: tuple[Kind, ...] = ("command", "agent", "mode")


class Definition(NamedTuple):
    kind: Kind
    name: str
    values: dict[str, Any]
    source: Setting
    # The config folder, if it is a Markdown file.
    folder: str | None = None

    def at(self, *key: str | int) -> Setting:
        """In a Markdown file, on the line of the key's first part."""
        source = self.source
        if source.key:
            return source.at(*key)
        lines = (source.files.disk.text(source.file) or "").split("\n")
        found = (number for number, line in enumerate(lines, 1) if line.startswith(f"{key[0]}:"))
        return Setting(source.files, source.file, line=next(found, 1))


def read_definitions(scan: Scan, folder: str) -> Iterator[Definition]:
    """A file whose frontmatter is not YAML is passed over."""
    present = scan.disk.listing(folder)
    for kind in KINDS:
        for top in (f"{folder}/{name}" for name in (kind, f"{kind}s") if name in present):
            for file in _pages(scan.disk, top, is_deep=kind != "mode"):
                try:
                    fields = scan.disk.derive(file, read_settings)
                except TooLarge:
                    scan.caveat(file, "is too large to check")
                except (Rejected, Unreadable):
                    continue
                else:
                    name = fields.get("name", file[len(top) + 1 : -len(".md")])
                    # The body takes the place of these two.
                    values = {**fields, "prompt": "", "template": ""}
                    yield Definition(kind, str(name), values, Setting(scan, file), folder)


def _pages(disk: Disk, top: str, *, is_deep: bool) -> Iterator[str]:
    waiting, seen = [top], {disk.resolve(top)}
    while waiting:
        folder = waiting.pop()
        for name in disk.listing(folder):
            path = f"{folder}/{name}"
            if not disk.is_folder(path):
                if name.endswith(".md"):
                    yield path
            elif is_deep and disk.resolve(path) not in seen:
                seen.add(disk.resolve(path))
                waiting.append(path)
