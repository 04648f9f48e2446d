"""The ways of installing that a README gives as shell lines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from pytest_skills.base.paths import basename, parent
from pytest_skills.base.problem import Location
from pytest_skills.clients.registry import AGENTS, built_in
from pytest_skills.discovery.checkout import Fetching
from pytest_skills.discovery.memory_disk import MemoryDisk
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.installers.commands.address import parse_address
from pytest_skills.repository.readme import identity_of, pages_with
from pytest_skills.repository.repository import Repository

if TYPE_CHECKING:
    from pytest_skills.installers.shell_lines.programs import Machine
    from pytest_skills.installers.shell_lines.recipes import Recipe

_MAYBE_LINES = re.compile(
    r"(?i)\b(?:(?:git|repo) clone|cp|mv|ln|curl|wget|rsync|unzip|xcopy|robocopy|mklink"
    r"|Copy-Item|New-Item|submodule add)\s"
)
_ADDRESS = re.compile(r"(?:https://|git@)[^\s\"'`)]{1,200}")
_CLONE = re.compile(r"\bgit clone [^\n&;#<]{0,99}(?:https://|git@)[^\n&;#]{1,200}")
_AGENTS_SKILLS = re.compile(r"\.[\w-]+/skills\b")
_RECIPES: WeakKeyDictionary[Repository, list[tuple[str, Recipe]]] = WeakKeyDictionary()


def recipes_of(repository: Repository) -> list[tuple[str, Recipe]]:
    """Return each way that the pages give, with the absolute path of its page."""
    if repository not in _RECIPES:
        _RECIPES[repository] = _read(repository)
    return _RECIPES[repository]


def unidentified_clones(repository: Repository) -> Iterator[tuple[str, Location]]:
    """Yield each `git clone` beside an agent's skills folder that may be of this repository."""
    if identity_of(repository).addresses:
        return
    for page, passages in pages_with(repository, _CLONE).items():
        for passage in (passage for passage in passages if _AGENTS_SKILLS.search(passage.text)):
            for found in _CLONE.finditer(passage.text):
                line = passage.line + passage.text.count("\n", 0, found.start())
                yield found[0].strip(), Location(page, line)


def is_renamed_on_install(repository: Repository, file: str) -> bool:
    """Return whether the README's shell lines install the file as an agent's SKILL.md."""
    for _, recipe in recipes_of(repository):
        if not recipe.obstacle:
            from pytest_skills.installers.shell_lines.recipes import skill_files

            machine = new_machine(repository)
            recipe.run(machine)
            for path, node in skill_files(machine, recipe.destination.folder):
                if node.origin == file and basename(path) == SKILL_FILE:
                    return True
    return False


def new_machine(repository: Repository) -> Machine:
    """Return an empty home and project, on which the repository can be cloned."""
    from pytest_skills.installers.shell_lines.programs import Machine

    commit = repository.commit
    return Machine(MemoryDisk("/\x02shell", commit.disk), commit.tree(Fetching()))


def _read(repository: Repository) -> list[tuple[str, Recipe]]:
    pages = pages_with(repository, _MAYBE_LINES)
    if not pages:
        return []
    from pytest_skills.installers.shell_lines.reading import Source
    from pytest_skills.installers.shell_lines.recipes import recipes_in

    top, identity = repository.top, identity_of(repository)
    if not repository.commit.tree(Fetching()).children:
        return []
    folders = (parent(file) for file in repository.inventory.skill_files)
    skills = tuple(folder[len(top) + 1 :] for folder in folders)
    texts = (passage.text for passages in pages.values() for passage in passages)
    addresses = (parse_address(found) for text in texts for found in _ADDRESS.findall(text))
    own = {basename(a.repository) for a in addresses if a and identity.is_named_by(a)}
    names = frozenset(own or map(basename, identity.addresses)) or frozenset(
        [basename(top).lower()]
    )
    source = Source(identity, names, skills, lambda: new_machine(repository))
    owners = {folder: name for name in AGENTS for folder in built_in(name).owns}
    return [
        (page, recipe)
        for page, passages in pages.items()
        for recipe in recipes_in(passages, source, owners, parent(page)[len(top) + 1 :])
    ]
