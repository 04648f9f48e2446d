"""The signs that users get this repository's skills with `pi install`."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pytest_skills.artifacts.model import Package
from pytest_skills.base.paths import join, posix, within
from pytest_skills.base.problem import Location
from pytest_skills.clients.pi.manifest import fields_of
from pytest_skills.discovery.settings import items
from pytest_skills.installers.commands import shell
from pytest_skills.installers.commands.address import parse_address
from pytest_skills.repository.contents import Contents
from pytest_skills.repository.readme import identity_of, pages_with
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.unfollowed import Unfollowed

# A pattern that starts with plain letters is found several times sooner than one with \b.
_COMMAND = re.compile(r"pi(?<!\wpi)[ \t]+install\b")
_IN_MANIFEST = re.compile(r'"pi(?:-package)?"')
_NPM = re.compile(r"npm:\s*(@?[^@]+)(?:@.*)?")
_GIT = re.compile(r"git:(?!//)|(?=(?:https?|ssh|git)://)")


class PiPackages(NamedTuple):
    # Each package with a sign, and whether users get its tarball.
    packages: dict[Package, bool]
    # The folders that users get as they are committed.
    committed: list[str]
    unfollowed: list[Unfollowed]


_FOUND: WeakKeyDictionary[Repository, PiPackages] = WeakKeyDictionary()


def pi_packages(contents: Contents) -> PiPackages:
    """Return what the README's commands install, and the other packages that are marked for pi."""
    if contents.repository not in _FOUND:
        _FOUND[contents.repository] = _find(contents)
    return _FOUND[contents.repository]


def _find(contents: Contents) -> PiPackages:
    repository, found = contents.repository, PiPackages({}, [], [])
    cloned = False
    for source, text, at in _commands(repository):
        if npm := _NPM.fullmatch(source):
            if package := contents.npm_packages.get(npm[1]):
                found.packages[package] = True
        elif prefix := _GIT.match(source):
            cloned |= _follow_address(repository, source[prefix.end() :], text, at, found)
        elif _is_marked(repository, folder := join(repository.top, source)):
            found.committed.append(folder)
        elif (address := parse_address(source)) and identity_of(repository).is_named_by(address):
            reason = "pi takes an address without git: or https:// before it for a local path"
            found.unfollowed.append(Unfollowed(text, at, reason, f"write git:{address.repository}"))
    for package in contents.packages:
        folder = posix(package.folder)
        if package.ecosystem != "npm" or package in found.packages:
            continue
        if _is_marked(repository, folder):
            # A package that the README has users clone may never have been published.
            is_top = folder == repository.top
            found.packages[package] = package.publishable and not (cloned and is_top)
            found.committed.extend([folder] if is_top and not package.publishable else [])
    return found._replace(committed=list(dict.fromkeys(found.committed)))


def _follow_address(
    repository: Repository, spelled: str, text: str, at: Location, found: PiPackages
) -> bool:
    """Record a command that clones this repository, and return whether it is one."""
    address, identity = parse_address(spelled), identity_of(repository)
    if not (address and identity.is_named_by(address)):
        return False
    ref = address.ref or address.suffix
    if address.path or address.page:
        reason = "it names a part of the repository, and pi clones only a whole one"
        found.unfollowed.append(Unfollowed(text, at, reason, "run the command by hand"))
    elif identity.is_default_branch(ref):
        found.committed.append(repository.top)
    else:
        reason = f"it installs {ref}, and only the files at hand are checked"
        found.unfollowed.append(Unfollowed(text, at, reason, f"check out {ref} to check it"))
        found.committed.append(repository.top)
    return True


def is_marked(package_json: str | None) -> bool:
    """Return whether the text of a package.json has a `pi` key, or the keyword for pi."""
    fields = fields_of(package_json) if _IN_MANIFEST.search(package_json or "") else {}
    return isinstance(fields.get("pi"), dict) or "pi-package" in items(fields.get("keywords"))


def _is_marked(repository: Repository, folder: str) -> bool:
    is_inside = within(folder, repository.top)
    return is_inside and is_marked(repository.disk.text(f"{folder}/package.json"))


def _commands(repository: Repository) -> Iterator[tuple[str, str, Location]]:
    """Yield the source, the text and the place of each `pi install` in the README's code."""
    for file, passages in pages_with(repository, _COMMAND).items():
        code = (p for p in passages if p.kind in ("block", "span") and _COMMAND.search(p.text))
        lines = (
            line for passage in code for line in shell.logical_lines(passage.text, passage.line)
        )
        for number, text, _ in lines:
            for command in shell.commands(text, number):
                words = [word for word in command.words if not word.startswith("-")]
                if words[:2] == ["pi", "install"] and words[2:]:
                    yield words[2], command.text, Location(file, command.line)
