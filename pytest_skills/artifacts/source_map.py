"""Follow each skill of a package's source to its copies in the installed artifact."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from pytest_skills.artifacts.installed_paths import InstalledPaths
from pytest_skills.artifacts.model import Built, Package
from pytest_skills.base.paths import basename, parent, posix
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.inventory import take_inventory
from pytest_skills.discovery.skill import SKILL_FILE


class SourceMap:
    """Where the skills on `source` are in the artifact that is installed at `installed`."""

    def __init__(
        self, package: Package, built: Built, source: Disk, disk: Disk, installed: str
    ) -> None:
        self.package = package
        self.built = built
        self.disk = disk
        self.installed = installed
        self._source = source
        self._paths = InstalledPaths(built.artifact, installed)
        self._by_name: dict[str, list[str]] = {}
        self._by_content: dict[bytes | None, list[str]] = {}
        for name in sorted(built.artifact.files):
            if basename(name).lower() == "skill.md":
                folder = parent(self._paths.locate(name))
                self._by_name.setdefault(basename(folder), []).append(folder)
                self._by_content.setdefault(_text(disk, folder), []).append(folder)

    def usual_place(self, folder: str) -> str:
        """Where the source's `folder` is installed if nothing moves it."""
        return f"{self.installed}/{self.package.usual_place(folder)}".rstrip("/")

    def copies(self, folders: Iterable[str]) -> list[str]:
        """The installed folders of the skill at `folders`, the likeliest first."""
        return list(dict.fromkeys(copy for source in folders for copy in self._copies(source)))

    def _copies(self, source: str) -> Iterator[str]:
        usual, text = self.usual_place(source), _text(self._source, source)
        if usual in self._by_name.get(basename(usual), ()):
            yield usual
        # A build may also move, rename or rewrite a skill.
        for folder in self._by_content.get(text, ()) if text else ():
            if basename(folder) == basename(source) or not self._is_anothers(folder):
                yield folder
        for folder in self._by_name.get(basename(source), ()):
            if not self._is_anothers(folder) and _text(self.disk, folder) not in self._source_texts:
                yield folder

    def _is_anothers(self, installed: str) -> bool:
        """Whether a skill of the source would be installed just there."""
        bases = [self.package.folder, *(path.parent for path in self.package.import_packages)]
        inside = f"/{self._paths.inside(installed)}".rstrip("/")
        return any(self._source.is_file(f"{posix(base)}{inside}/{SKILL_FILE}") for base in bases)

    @cached_property
    def _source_texts(self) -> set[bytes | None]:
        files = take_inventory(self._source, posix(self.package.folder)).skill_files
        return set(map(self._source.content, files))


def _text(disk: Disk, folder: str) -> bytes | None:
    return disk.content(f"{folder}/{SKILL_FILE}")
