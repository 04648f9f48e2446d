"""Repositories for `gemini skills install`."""

from pytest_skills.drift.repository import RepositoryBuilder

_FILES = (
    *("README.md", "references/guide.md", ".hidden", "metadata.json", "_draft.md", "dist/a.js"),
    *("node_modules/dep/index.js", "__pycache__/a.pyc", "notes with spaces.md", ".env"),
)
_UNFIT_NAMES = (".", "..", ".dotted", "n" * 256, "a/b", "SKILL.md")


def generate(repository: RepositoryBuilder) -> None:
    root = repository.pick((".", ".", ".", "skills", "skills", ".gemini/skills", "a/b"))
    fill(repository, root)
    if repository.chance(0.2):
        fill(repository, repository.pick(("skills", "examples")))
    if repository.chance(0.12):
        repository.skill(f"{root}/{repository.name()}", repository.pick(_UNFIT_NAMES))
    if repository.chance(0.15):
        repository.link_to("linked", root)
        repository.ask_for(path=repository.pick(("linked", *repository.skill_folders)))
    elif root != "." and repository.chance(0.9):
        repository.ask_for(path=repository.pick((root, root, root, f"./{root}/", "missing")))
    if repository.chance(0.3):
        repository.ask_for(flags=[repository.pick(("--scope=workspace", "--scope=user"))])


def fill(repository: RepositoryBuilder, root: str) -> None:
    """Skills in and below `root`, with their files and links."""
    for _ in range(repository.pick((2, 3, 4, 6))):
        folder = f"{root}/{repository.name()}"
        form = repository.pick(("plain",) * 10 + ("deep", "link", "file link", "lower", "module"))
        stored = f"store/deep/{repository.name()}"
        if form == "lower":
            repository.file(f"{folder}/skill.md", "---\nname: lower\ndescription: Lower\n---\n")
        elif form in ("link", "file link"):
            repository.skill(stored)
            file = "" if form == "link" else "/SKILL.md"
            repository.link_to(folder + file, repository.pick(repository.skill_folders) + file)
        else:
            folder += f"/{repository.name()}" if form == "deep" else ""
            name = repository.name() if repository.chance(0.3) else None
            if repository.skill(folder, name, odd=0.35):
                _furnish(repository, folder)
                if form == "module":
                    repository.file(f"{folder}/.git/HEAD", "ref: refs/heads/main\n")
    if repository.chance(0.15):
        repository.skill(root, repository.name(), odd=0.2)


def _furnish(repository: RepositoryBuilder, folder: str) -> None:
    for file in repository.some(_FILES, 3):
        repository.file(f"{folder}/{file}", f"{file}\n")
    if repository.chance(0.3):
        repository.file(f"{folder}/scripts/run.sh", "#!/bin/sh\n", executable=True)
    if repository.chance(0.3):
        repository.file("shared/guide.md", "Shared.\n")
        targets = ("shared", "shared/guide.md", f"{folder}/SKILL.md", folder, "nowhere", ".")
        repository.link_to(f"{folder}/linked", repository.pick(targets))
    if repository.chance(0.1):
        repository.file(".gitignore", "dist\n.env\n")
    if repository.chance(0.1):
        repository.file(".gitattributes", "README.md export-ignore\n")
