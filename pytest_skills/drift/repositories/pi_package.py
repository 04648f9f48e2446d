"""Repositories for `pi install`."""

import json
from typing import Any

from pytest_skills.clients.pi.installer import LOCAL
from pytest_skills.drift.repositories.gemini_skills import fill
from pytest_skills.drift.repository import RepositoryBuilder

_PATHS = (
    *("./skills", "./skills", "skills", "skills/", "./extra", ".", "./", "./SKILL.md", "missing"),
    *("../skills", "../../skills", "skills/*", "./skills/**", "skills/*/SKILL.md", "**/SKILL.md"),
    *("{skills,extra}/*", ".claude/skills", " ./skills", "Skills", "README.md", "!skills/*"),
)
_NOT_LISTS: tuple[Any, ...] = ("./skills", None, True, {}, {"path": "skills"}, ["./skills", 3])
_COMPANIONS = (
    ("prompts/plan.md", "Plan.\n"),
    ("skills/README.md", "The skills.\n"),
    ("skills/loose.md", "---\nname: loose\ndescription: A loose file\n---\n"),
    ("skills/.ignore", "*a*\n"),
    (".npmignore", "skills\n"),
    ("extensions/noop.js", "export default function () {}\n"),
)


def generate(repository: RepositoryBuilder) -> None:
    repository.file("README.md", "A kit.\n")
    root = repository.pick(("skills",) * 6 + ("extra", ".", ".claude/skills"))
    if root == ".claude/skills" and repository.chance(0.6):
        repository.link_to("skills", root)
    fill(repository, root)
    if repository.chance(0.3):
        fill(repository, repository.pick(("extra", "skills/group")))
    for path, content in repository.some(_COMPANIONS, 3):
        repository.file(path, content)
    if repository.chance(0.9):
        repository.file("package.json", _manifest(repository))
    if repository.chance(0.2):
        repository.ask_for(flags=[LOCAL])


def _manifest(repository: RepositoryBuilder) -> str:
    fields: dict[str, Any] = {"name": "kit", "version": "1.0.0", "keywords": ["pi-package"]}
    if repository.chance(0.8):
        fields["pi"] = repository.pick(_NOT_LISTS) if repository.chance(0.06) else _key(repository)
    text = json.dumps(fields, indent=1)
    spoiled = (f"\ufeff{text}", f"{text[:-1]},}}")
    return repository.pick(spoiled) if repository.chance(0.05) else text


def _key(repository: RepositoryBuilder) -> dict[str, Any]:
    key: dict[str, Any] = {}
    for kind in repository.some(("extensions", "prompts", "themes", "image"), 2):
        key[kind] = repository.pick(([], [f"./{kind}"], f"./{kind}"))
    if repository.chance(0.8):
        paths = [repository.pick(_PATHS) for _ in range(repository.pick((0, 1, 1, 1, 2, 3)))]
        for folder in repository.some(repository.skill_folders, 2):
            sign = repository.pick(("", "./", "!", "-", "+"))
            paths.append(sign + folder + repository.pick(("", "", "/SKILL.md")))
        key["skills"] = repository.pick(_NOT_LISTS) if repository.chance(0.1) else paths
    return key
