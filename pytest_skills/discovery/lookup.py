"""Finding the skill that a user means by a name, a folder or a slug."""

import re
from functools import cached_property

from pytest_skills.base.paths import basename, parent
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.disk import Kind
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE

# As clients qualify a slug: "widget/runbook", "widget#runbook", "kit:runbook".
_QUALIFIED = re.compile(r"(?P<owner>[^.~/].*)(?P<mark>[/#:])(?P<slug>[^/#:]+)")


class Lookup:
    def __init__(self, scan: Scan) -> None:
        self._scan = scan

    def keys(self, asked: str) -> list[str]:
        """One key for a folder; every match for a slug."""
        return self._by_folder(asked) or self._by_slug(asked) or self._by_qualified_slug(asked)

    def all_slugs(self) -> set[str]:
        return set().union(*self._slugs.values())

    def _by_folder(self, asked: str) -> list[str]:
        scan = self._scan
        path = scan.disk.resolve(scan.place.path(asked).removesuffix(f"/{SKILL_FILE}"))
        for key in (f"{path}/{SKILL_FILE}", path):
            if key in scan.problems or scan.loaded_at(key) or key in self._slugs:
                return [key]
        # Resolving stops at a link that leads nowhere.
        return [f"{path}/{SKILL_FILE}"] if scan.disk.is_link(path) else []

    def _by_slug(self, asked: str) -> list[str]:
        return [key for key, slugs in self._slugs.items() if asked in slugs]

    def _by_qualified_slug(self, asked: str) -> list[str]:
        qualified = _QUALIFIED.fullmatch(asked)
        if qualified is None:
            return []
        keys = self._by_slug(qualified["slug"])
        package = f"/node_modules/{qualified['owner']}/"
        # A plugin's name need not appear in its path.
        return keys if qualified["mark"] == ":" else [key for key in keys if package in key]

    @cached_property
    def _slugs(self) -> dict[str, set[str]]:
        """Every skill on the disk, seen by the client or not, with the names it may go by."""
        disk = self._scan.disk
        keys = {key for key in self._scan.problems if basename(key) != "README.md"}
        folders = list(disk.roots)
        while folders:
            folder = folders.pop()
            for name, kind in disk.entries(folder).items():
                if kind is Kind.FOLDER:
                    folders.append(f"{folder}/{name}")
                elif name.lower() == "skill.md":
                    keys.add(f"{folder}/{SKILL_FILE}")
        slugs: dict[str, set[str]] = {}
        for key in sorted(keys):
            stem = basename(parent(key) if basename(key) == SKILL_FILE else key.removesuffix(".md"))
            # A link leaves its names to its target.
            is_alias = disk.resolve(key) != key and disk.resolve(key) in keys
            slugs[key] = set() if is_alias else {stem, as_authored(disk, key).name or stem}
        return slugs
