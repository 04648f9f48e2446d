"""Which packages hold each skill, and which of them owe it to those who install them."""

from pathlib import Path
from typing import NamedTuple

from pytest_skills.artifacts.model import Package
from pytest_skills.base.paths import basename, lineage, posix, within
from pytest_skills.base.patterns import alternatives, covers
from pytest_skills.discovery.skill import SKILL_FILE


class Holder(NamedTuple):
    package: Package
    # The skill's folder as the package has it, perhaps through a link.
    folder: str
    # Otherwise the skill merely lies inside the package.
    owes: bool
    # By the manifest or by skills_ship, and so surely meant to ship.
    names: bool
    # The skill lies elsewhere, and only a build could bring it in.
    may_copy: bool = False
    # It picks its skills by name or prefix, and not this one.
    passes_over: bool = False


class Holders:
    def __init__(self, packages: list[Package], root: str, skill_folders: list[str]) -> None:
        """`root` is the folder under test; a package above it holds only what it owes."""
        self.publishable = [package for package in packages if package.publishable]
        self._root = root
        self._skill_folders = skill_folders
        self._by_folder: dict[str, list[Package]] = {}
        self._importers: dict[str, Package] = {}
        self._picks: dict[Package, bool] = {}
        for package in packages:
            self._by_folder.setdefault(posix(package.folder), []).append(package)
            self._importers |= {posix(folder): package for folder in package.import_packages}
        self._reaching_out = [
            package
            for package in self.publishable
            if any(path.startswith("..") for path in package.named_paths)
        ]
        promising = [each for each in self.publishable if each.skill_paths]
        above_skills = {step for f in skill_folders for step in lineage(f)} if promising else set()
        # They promise skills and have none, so their builds must fetch them from elsewhere.
        self.copiers = [each for each in promising if posix(each.folder) not in above_skills]

    def of(self, folder: str, *, must_ship: bool, from_git: bool) -> list[Holder]:
        importer = self.importer(folder)
        if importer and importer.publishable:
            return [Holder(importer, folder, True, True)]
        steps = [step for step in lineage(folder) if step in self._by_folder]
        above = [each for step in steps for each in self._by_folder[step] if each.publishable]
        around = [each for each in above if posix(each.folder) == steps[0]]
        naming = [p for p in dict.fromkeys(above + self._reaching_out) if p.names(Path(folder))]
        if must_ship:
            others = [each for each in self.publishable if each not in around]
            owing = [Holder(each, folder, True, True) for each in naming or around]
            return (
                owing if naming else owing + [Holder(p, folder, True, True, True) for p in others]
            )
        holders = []
        for package in naming:
            drops = self._drops(package, folder)
            holders.append(Holder(package, folder, True, not drops, passes_over=drops))
        for package in around if not importer else ():
            top = folder[len(steps[0]) + 1 :].partition("/")[0]
            # Clients' folders at a package's top are for its contributors.
            if package in naming or top.startswith("."):
                continue
            owes = (top == "skills" and not from_git) or package.problem is not None
            if owes or not self.is_above(package):
                passes_over = owes and self._picks_by_name(package)
                holders.append(Holder(package, folder, owes, False, passes_over=passes_over))
        return holders

    def importer(self, folder: str) -> Package | None:
        """The Python package whose import package holds `folder`."""
        steps = lineage(folder) if self._importers else ()
        return next((self._importers[step] for step in steps if step in self._importers), None)

    def is_above(self, package: Package) -> bool:
        return not within(posix(package.folder), self._root)

    def _inside(self, package: Package) -> list[str]:
        """The SKILL.md of each skill in the package, as its manifest would spell it."""
        top = posix(package.folder)
        folders = (each for each in self._skill_folders if within(each, top))
        return [f"{each}/{SKILL_FILE}"[len(top) + 1 :] for each in folders]

    def _picks_by_name(self, package: Package) -> bool:
        """Whether it lists skills by name or prefix. An entry that finds none may be a slip."""
        if package not in self._picks:
            globs = (glob for path in package.skill_paths for glob in alternatives(path))
            picks = [g for g in globs if g.startswith("skills/") and g.split("/")[1].strip("*")]
            folders = [
                "/".join(glob.split("/")[:2]) for glob in picks if "." not in glob.split("/")[1]
            ]
            files = self._inside(package)
            finds = [any(covers(folder, file) for file in files) for folder in folders]
            self._picks[package] = (bool(finds) and all(finds)) or self._mirrors_some(package)
        return self._picks[package]

    def _mirrors_some(self, package: Package) -> bool:
        """Whether its import packages keep their own copy of any skill of its skills folder."""
        folders, top = self._skill_folders, f"{posix(package.folder)}/skills"
        kept = {basename(each) for each in folders if self.importer(each) == package}
        outside = (each for each in folders if within(each, top) and not self.importer(each))
        return any(basename(each) in kept for each in outside)

    def _drops(self, package: Package, folder: str) -> bool:
        """Whether a negation singles the skill out by its name or prefix."""
        file = f"{folder}/{SKILL_FILE}"[len(posix(package.folder)) + 1 :]
        return any(
            covers(glob, file) and not covers(glob, file.replace(f"/{Path(folder).name}/", "/\1/"))
            for glob in package.negated_paths
        )
