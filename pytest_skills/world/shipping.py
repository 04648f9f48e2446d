"""Following each skill of a package's source into its installed artifact."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path

from pytest_skills.artifacts.archive import Artifact, open_artifact
from pytest_skills.artifacts.causes import why_missing
from pytest_skills.artifacts.install import install
from pytest_skills.artifacts.pack import Built
from pytest_skills.artifacts.packages import Package
from pytest_skills.discovery.disk import Disk, Unreadable, basename, parent, posix, within
from pytest_skills.discovery.inventory import take_inventory
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.discovery.verdict import MEASURED, Ruling


@dataclass(frozen=True, kw_only=True)
class Packed(Artifact):
    """An artifact that knows its source, and so what it left out."""

    package: Package = field(repr=False)
    built: Built = field(repr=False)

    @classmethod
    def of(cls, artifact: Artifact, package: Package, built: Built) -> "Packed":
        values = {each.name: getattr(artifact, each.name) for each in fields(Artifact)}
        return cls(**values, package=package, built=built)


class Shipment:
    """A package's artifact, installed at `installed`."""

    def __init__(
        self, package: Package, built: Built, source: Disk, disk: Disk, installed: str
    ) -> None:
        self.package = package
        self.built = built
        self.disk = disk
        self.installed = installed
        self._source = source
        files = (name for name in built.artifact.files if basename(name).lower() == "skill.md")
        self.folders = sorted({parent(f"{installed}/{name}") for name in files})
        self._by_name: dict[str, list[str]] = {}
        self._by_content: dict[bytes | None, list[str]] = {}
        for folder in self.folders:
            self._by_name.setdefault(basename(folder), []).append(folder)
            self._by_content.setdefault(_content(disk, folder), []).append(folder)

    def usual_place(self, folder: str) -> str:
        """Where the source's `folder` is installed if nothing moves it."""
        imported = (posix(path) for path in self.package.import_packages)
        holder = next((path for path in imported if within(folder, path)), None)
        base = parent(holder) if holder else posix(self.package.folder)
        return self.installed + (
            folder[len(base) :] if within(folder, base) else f"/{basename(folder)}"
        )

    def copies(self, routes: Iterable[str]) -> list[str]:
        """The installed folders of the skill at `routes`, the likeliest first."""
        copies: list[str] = []
        for route in routes:
            namesakes = self._by_name.get(basename(route), [])
            usual = self.usual_place(route)
            content = _content(self._source, route)
            copies += (
                [usual] if usual in namesakes or (usual == self.installed in self.folders) else []
            )
            # A build may move, rename or rewrite a skill; but a file with a source is that one's.
            for folder in [*namesakes, *(self._by_content.get(content, []) if content else [])]:
                same = folder in namesakes and _content(self.disk, folder) == content
                if same or not self._has_source(folder):
                    copies.append(folder)
        return list(dict.fromkeys(copies))

    def _has_source(self, installed: str) -> bool:
        bases = [self.package.folder, *(path.parent for path in self.package.import_packages)]
        inside = installed[len(self.installed) :]
        return any(self._source.is_file(f"{posix(base)}{inside}/{SKILL_FILE}") for base in bases)


def _content(disk: Disk, folder: str) -> bytes | None:
    try:
        return disk.read(f"{folder}/{SKILL_FILE}")
    except Unreadable:
        return None


def install_and_account(
    given: str | os.PathLike[str], project: Path
) -> tuple[str, Path, dict[str, Ruling]]:
    """The package's name, where it went, and a ruling for each skill that it left behind."""
    __tracebackhide__ = True
    artifact = given if isinstance(given, Artifact) else open_artifact(Path(given).absolute())
    packed = artifact if isinstance(artifact, Packed) else None
    folder = install(packed.built.artifact if packed else artifact, project)
    left_out = _left_out(packed, posix(folder)) if packed else {}
    return f"{artifact.kind == 'npm'}:{artifact.name}", folder, left_out


def _left_out(packed: Packed, installed: str) -> dict[str, Ruling]:
    package, built = packed.package, packed.built
    source = Disk(posix(package.workspace))
    shipment = Shipment(package, built, source, Disk(installed), installed)
    inventory = take_inventory(source, posix(package.folder))
    rulings = {}
    for file in inventory.skill_files:
        routes = inventory.routes(parent(file))
        if not shipment.copies(routes):
            cause = why_missing(package, Path(routes[-1], SKILL_FILE), built)
            text = f"it is not in {built.artifact.path.name}: {cause.text}"
            key = f"{shipment.usual_place(routes[-1])}/{SKILL_FILE}"
            rulings[key] = Ruling("not-in-artifact", text, cause.fix, MEASURED)
    return rulings
