"""Random collections of skills, for the installers that take skills one by one."""

import posixpath
from collections.abc import Sequence

from pytest_skills.drift.repository import RepositoryBuilder

_COMPANIONS = (
    *("references/a.md", "README.md", ".env", "_x.md", "metadata.json", "assets/metadata.json"),
    *("metadata.json/a", "__pycache__/a.pyc", "__pypackages__/a.py", "lib/__pycache__", "A.md"),
    *("node_modules/a/index.js", "dist/a.js", "build/a.js", "a b/é.txt", "Metadata.json"),
)


def add_skills(repository: RepositoryBuilder, places: Sequence[str], *, odd: float) -> None:
    """Put skills in some of `places`, each of which is a folder to hold them."""
    for _ in range(repository.random.randint(1, 6)):
        folder = posixpath.normpath(f"{repository.pick(places)}/{repository.name()}")
        if repository.chance(0.03):
            repository.file(f"{folder}/skill.md", "---\nname: low\ndescription: Low.\n---\n")
        elif repository.chance(0.1):
            _linked_skill(repository, folder)
        elif repository.skill(
            folder, repository.name() if repository.chance(0.15) else None, odd=odd
        ):
            _companions(repository, folder, odd)
    if repository.chance(0.1):
        repository.skill(".", odd=0.4)


def ask_for_part(repository: RepositoryBuilder) -> None:
    """At times, ask for only some skills or one folder."""
    folders = [folder for folder in repository.skill_folders if folder != "."]
    if folders and repository.chance(0.15):
        names = [posixpath.basename(folder) for folder in folders]
        repository.ask_for(skills=tuple(repository.some([*names, names[0].upper(), "gone"])))
    plain = [folder for folder in folders if folder.isascii() and not {*" <:"} & {*folder}]
    if plain and repository.chance(0.12):
        steps = repository.pick(plain).split("/")
        repository.ask_for(path="/".join(steps[: repository.random.randint(1, len(steps))]))


def _linked_skill(repository: RepositoryBuilder, folder: str) -> None:
    name = posixpath.basename(folder)
    real = f"{repository.pick(('shared', 'lib/deep', '.store'))}/{name}"
    repository.skill(real)
    above = posixpath.dirname(folder)
    if above and repository.chance(0.3):
        repository.link_to(above, posixpath.dirname(real))
    elif repository.chance(0.5):
        repository.link_to(folder, real)
    else:
        repository.link_to(f"{folder}/SKILL.md", f"{real}/SKILL.md")


def _companions(repository: RepositoryBuilder, folder: str, odd: float) -> None:
    for name in repository.some(_COMPANIONS, 3) if repository.chance(0.6) else ():
        repository.file(f"{folder}/{name}", f"{name}\n")
    if repository.chance(0.3):
        repository.file(f"{folder}/scripts/run.sh", "#!/bin/sh\n", executable=True)
    if repository.chance(0.25):
        for name in ("table.md", "metadata.json", "__pycache__/a.pyc", "run.sh"):
            repository.file(f"common/{name}", f"{name}\n", executable=name == "run.sh")
        repository.link("common/again.md", "table.md")
        target = repository.pick(("common", "common/table.md", "common/run.sh", "nowhere"))
        name = repository.pick(("linked", "linked", "docs/linked", "__pycache__", "metadata.json"))
        repository.link_to(f"{folder}/{name}", target)
    if repository.chance(0.12):
        inner = repository.pick(("", "examples/", "skills/", "A/"))
        repository.skill(f"{folder}/{inner}{repository.name()}", odd=odd)
    if repository.chance(0.03):
        repository.file(f"{folder}/.gitignore", "references/\n")
    if repository.chance(0.02):
        repository.file(f"{folder}/.git/HEAD", "ref: refs/heads/main\n")
