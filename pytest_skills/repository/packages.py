"""Finding a repository's packages wherever they lie, and those that we cannot pack."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pytest_skills.artifacts.find import MANIFESTS, find_packages, packages_in
from pytest_skills.artifacts.model import Package
from pytest_skills.base.paths import basename, lineage, parent, posix, within
from pytest_skills.base.records import NotChecked
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.samples import why_passed_over
from pytest_skills.repository.skill import FoundSkill

# The ending of a manifest that no packer of ours reads, what it makes, and text that it needs.
_OTHER_ECOSYSTEMS = (
    ("Cargo.toml", "crate", "[package]"),
    ("go.mod", "Go module", ""),
    (".gemspec", "gem", ""),
    ("composer.json", "Composer package", '"name"'),
    ("jsr.json", "JSR package", ""),
    ("pom.xml", "Maven package", ""),
    (".nuspec", "NuGet package", ""),
)


def packages_of(repository: Repository, skills: list[FoundSkill]) -> list[Package]:
    """The root's packages, its workspaces' members, and any other that holds or names a skill."""
    declared = [
        package
        for package in find_packages(Path(repository.root))
        if not why_passed_over(repository.relative(posix(package.folder)))
    ]
    found = {(each.ecosystem, each.folder): each for each in declared}
    skill_folders = {skill.folder for skill in skills}
    for folder in _other_folders(repository, skills):
        for package in packages_in(Path(folder)):
            if (package.ecosystem, package.folder) in found:
                continue
            is_above = within(repository.root, folder)
            if is_above or _is_product(package, list(found.values()), skill_folders):
                found[package.ecosystem, package.folder] = package
    shown_from = Path(repository.shown_from)
    in_order = sorted(found.values(), key=lambda package: (package.folder, package.ecosystem))
    return [replace(package, shown_from=shown_from) for package in in_order]


def _other_folders(repository: Repository, skills: list[FoundSkill]) -> list[str]:
    """Outermost first: each with a manifest above a skill, or one that speaks of skills."""
    disk = repository.disk
    meant = (folder for skill in skills if not skill.passed_over for folder in skill.folders)
    above = {step for folder in meant for step in lineage(folder)}
    outer = [f"{folder}/{name}" for folder in disk.upward(repository.root) for name in MANIFESTS]
    inner = [
        file
        for file in repository.inventory.noted
        if basename(file) in MANIFESTS
        and (parent(file) in above or _speaks_of_skills(repository, file))
        # A package in a hidden folder is some tool's own.
        and "/." not in file[len(repository.root) :]
        and not repository.ignored_by_git(file)
    ]
    return sorted({parent(file) for file in [*filter(disk.is_file, outer), *inner]})


def _speaks_of_skills(repository: Repository, manifest: str) -> bool:
    has_the_word = b"skill" in (repository.disk.content(manifest) or b"").lower()
    return has_the_word and not why_passed_over(repository.relative(manifest))


def _is_product(package: Package, others: list[Package], skill_folders: set[str]) -> bool:
    """Whether a package that no workspace lists is more than a part of something else."""
    is_built_copy = any(
        (other.ecosystem, other.name) == (package.ecosystem, package.name)
        and package.folder.is_relative_to(other.folder)
        for other in others
    )
    # A skill's own manifest lists what its scripts need.
    is_a_skills_own = not skill_folders.isdisjoint(lineage(posix(package.folder)))
    if is_built_copy or (is_a_skills_own and not package.skill_paths):
        return False
    return not package.problem and (package.ecosystem != "npm" or bool(package.version))


def not_packed(
    repository: Repository, skills: list[FoundSkill], packages: list[Package]
) -> Iterator[NotChecked]:
    """Each package that has a skill in its folder, and is private or of another ecosystem."""
    by_folder: dict[str, list[Package]] = {}
    for package in packages:
        by_folder.setdefault(posix(package.folder), []).append(package)
    nearest: set[str] = set()
    above: set[str] = set()
    for skill in skills:
        bases = {at.base for at in skill.in_client_folders if at.folder == skill.folder}
        # A client's folder at a package's top is for its contributors.
        steps = list(lineage(skill.folder))
        above.update(step for step in steps if step not in bases)
        nearest.update([step for step in steps if step in by_folder][:1])
    above = {folder for folder in above if within(folder, repository.top)}
    for folder in sorted(nearest & above):
        if any(package.publishable for package in by_folder[folder]):
            continue
        for package in by_folder[folder]:
            remedy = "if another package ships its skills, name them in skills_ship"
            path = repository.show(posix(package.manifest))
            yield NotChecked(path, "that is private, or an application", remedy, "package")
    for folder in sorted(above):
        yield from _of_other_ecosystems(repository, folder)


def _of_other_ecosystems(repository: Repository, folder: str) -> Iterator[NotChecked]:
    endings = tuple(ending for ending, _, _ in _OTHER_ECOSYSTEMS)
    for name in (each for each in repository.disk.listing(folder) if each.endswith(endings)):
        file = f"{folder}/{name}"
        _, kind, sign = next(each for each in _OTHER_ECOSYSTEMS if name.endswith(each[0]))
        if sign in (repository.disk.text(file) or ""):
            remedy = "look for its skills in its own packer's list of files"
            yield NotChecked(repository.show(file), "that we cannot pack", remedy, kind)
