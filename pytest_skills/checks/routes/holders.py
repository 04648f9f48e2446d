"""Which packages hold each skill, and which of them owe it to those who install them."""

from pathlib import Path
from typing import NamedTuple

from pytest_skills.artifacts.model import Package
from pytest_skills.base.paths import lineage, posix


class Holder(NamedTuple):
    package: Package
    # The skill's folder as the package has it, perhaps through a link.
    folder: str
    # Otherwise the skill merely lies inside the package.
    owes: bool
    # By the manifest or by skills_ship, and so surely meant to ship.
    names: bool


def named_skill_folders(package: Package) -> list[str]:
    return [path for path in package.named_paths if {"skills", "SKILL.md"} & set(path.split("/"))]


class Holders:
    def __init__(self, packages: list[Package]) -> None:
        self.publishable = [package for package in packages if package.publishable]
        self._by_folder: dict[str, list[Package]] = {}
        self._importers: dict[str, Package] = {}
        for package in packages:
            self._by_folder.setdefault(posix(package.folder), []).append(package)
            self._importers |= {posix(folder): package for folder in package.import_packages}
        self._reaching_out = [
            package
            for package in self.publishable
            if any(path.startswith("..") for path in package.named_paths)
        ]

    def of(self, folder: str, *, must_ship: bool, in_plugin: bool) -> list[Holder]:
        if importer := self.importer(folder):
            return [Holder(importer, folder, True, True)] if importer.publishable else []
        nearest = next((step for step in lineage(folder) if step in self._by_folder), "")
        around = [each for each in self._by_folder.get(nearest, ()) if each.publishable]
        if must_ship:
            return [Holder(package, folder, True, True) for package in around or self.publishable]
        naming = [p for p in dict.fromkeys(around + self._reaching_out) if p.names(Path(folder))]
        top = folder[len(nearest) + 1 :].partition("/")[0]
        holders = [Holder(package, folder, True, True) for package in naming]
        for package in around:
            # Clients' folders at a package's top are for its contributors.
            if package not in naming and not top.startswith("."):
                owes = (top == "skills" and not in_plugin) or package.problem is not None
                holders.append(Holder(package, folder, owes, False))
        return holders

    def importer(self, folder: str) -> Package | None:
        """The Python package whose import package holds `folder`."""
        steps = lineage(folder) if self._importers else ()
        return next((self._importers[step] for step in steps if step in self._importers), None)
