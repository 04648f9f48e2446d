"""Random repositories of plugins for Cursor."""

import json
from typing import Any

from pytest_skills.clients.cursor.catalog import CATALOGS
from pytest_skills.clients.cursor.manifest import MANIFESTS
from pytest_skills.drift.repositories.copilot_plugin import COMMON, NAMES, SCHEMA, SKILLS, WRONG
from pytest_skills.drift.repository import RepositoryBuilder

_SKILLS: tuple[Any, ...] = (
    *SKILLS,
    *(["./"], ["./SKILL.md", "skills"], ["./skills/group", "./skills"], ["extra/one/"], []),
    *(["./skills/../extra"], "./skills/group", ["./extra/one", "./extra"]),
)
_FIELDS: dict[str, tuple[Any, ...]] = {
    **COMMON,
    "$schema": (SCHEMA.format("1.0.0"), SCHEMA.format("2")),
    "publisher": ("Acme",),
    "capabilities": (["canvas"], ["skills"]),
    "minClientVersions": ({"cursor": "2.5.0"}, {"cursor": "2.5"}),
    "variables": (
        {"type": "object", "properties": {"KEY": {"type": "string"}}},
        {"type": "object", "properties": {"KEY": {"type": "string", "pattern": "a"}}},
        {"KEY": "text"},
    ),
}
_HEADERS = ("alwaysApply: true", "disable-model-invocation: true", "name: Twin", "name: 潮")


def generate(repository: RepositoryBuilder) -> None:
    repository.skill("store/stored")
    repository.file("store/notes.md", "Shared.\n")
    folder = repository.pick((".", "plugins/kit"))
    _plugin(repository, folder)
    if repository.chance(0.6):
        repository.ask_for(is_direct=True, path=folder.removeprefix("."))
        return
    entries = [{"name": "kit", "source": f"./{folder}"}]
    if repository.chance(0.4):
        _plugin(repository, "plugins/tools")
        entries.append({"name": "Tools", "source": repository.pick(("plugins/tools", "./gone"))})
    repository.json(repository.pick(CATALOGS), {"name": "shop", "plugins": entries})


def _plugin(repository: RepositoryBuilder, folder: str) -> None:
    for file in repository.some(MANIFESTS, 3) if repository.chance(0.9) else ():
        if repository.chance(0.04):
            repository.json(f"{folder}/real.json", _manifest(repository))
            repository.link_to(f"{folder}/{file}", f"{folder}/real.json")
        text = json.dumps(_manifest(repository), indent=1)
        odd = (f"\ufeff{text}", f"{text[:-2]},\n}}", "null", "")
        repository.file(
            f"{folder}/{file}", repository.pick(odd) if repository.chance(0.05) else text
        )
    for _ in range(repository.random.randint(1, 4)):
        above = repository.pick(("skills",) * 6 + ("skills/group", "extra", "."))
        _skill(repository, f"{folder}/{above}/{repository.name()}")
    for place, chance in {"extra/one": 0.6, ".": 0.3, "skills": 0.05, "skills/.old": 0.1}.items():
        if repository.chance(chance):
            _skill(repository, f"{folder}/{place}")
    if repository.chance(0.3):
        repository.file(f"{folder}/logo.png", "Logo")
    if repository.chance(0.3):
        link = repository.pick(("skills/linked", "skills/linked", "skills", "extra"))
        target = repository.pick(("store/stored", "store", f"{folder}/extra/one"))
        repository.link_to(f"{folder}/{link}", target)


def _manifest(repository: RepositoryBuilder) -> dict[str, Any]:
    fields: dict[str, Any] = {"name": repository.pick(NAMES) if repository.chance(0.1) else "kit"}
    for key in repository.some(list(_FIELDS), 3) if repository.chance(0.7) else ():
        fields[key] = repository.pick(WRONG if repository.chance(0.08) else _FIELDS[key])
    if repository.chance(0.6):
        fields["skills"] = repository.pick(WRONG if repository.chance(0.05) else _SKILLS)
    return fields


def _skill(repository: RepositoryBuilder, folder: str) -> None:
    if repository.chance(0.15):
        text = f"---\n{repository.pick(_HEADERS)}\ndescription: Does it.\n---\nDo it.\n"
        repository.file(f"{folder}/SKILL.md", text)
    repository.skill(folder, odd=0.2)
    if repository.chance(0.3):
        repository.file(f"{folder}/scripts/run.sh", "#!/bin/sh\n", executable=True)
    if repository.chance(0.15):
        repository.link_to(f"{folder}/notes.md", "store/notes.md")
