"""Random repositories for `claude plugin install`."""

import json
import posixpath
from typing import Any

from pytest_skills.drift.repositories.claude_fields import (
    CATALOG_FIELDS,
    ENTRY_FIELDS,
    HOOKS,
    MANIFEST_FIELDS,
    ODD_MARKETPLACES,
    ODD_VALUES,
)
from pytest_skills.drift.repository import RepositoryBuilder

_PLUGINS = ("kit", "tools", "pack.v2")
_PLACES = (*("skills",) * 8, "extra", "extra", "skills/group", "skill", ".claude/skills", ".")
_ODD_PATHS = (
    *("./", ".", "./skills", "./skills/", "./extra", "./extra/", "./gone", "./skills/group"),
    *("./skills/../extra", "./../shared", "extra", "./SKILL.md", "./.claude/skills", "./skills/*"),
)


def generate(repository: RepositoryBuilder) -> None:
    repository.file("shared/guide.md", "Read me.\n")
    repository.skill("shared/common")
    names = repository.some(_PLUGINS, 3)
    folders = [repository.pick((".", f"plugins/{n}", f"plugins/{n}", n)) for n in names]
    entries: list[Any] = [_plugin(repository, *each) for each in zip(names, folders, strict=True)]
    catalog: dict[str, Any] = {"name": "shop", "owner": {"name": "Example"}, "plugins": entries}
    if repository.chance(0.15):
        root = repository.pick(("./plugins", "plugins", "./plugins/", ".", "./", "../x"))
        catalog["metadata"] = {"pluginRoot": root}
        entries[0]["source"] = repository.pick((names[0], names[0], f"./{names[0]}", folders[0]))
    if repository.chance(0.08):
        remote = {"name": "far", "source": {"source": "github", "repo": "example/far"}}
        other = {"name": names[0], "source": "./shared"}
        entries.insert(repository.pick((0, 9)), repository.pick((remote, other, {}, "kit")))
    if repository.chance(0.2):
        repository.file("bare/README.md", "It has no skill.\n")
        listed = {repository.pick(("skills", "agents", "tags")): ["./gone"]}
        entries.append({"name": "bare", "source": repository.pick(("./bare", "./gone")), **listed})
    if repository.chance(0.08):
        catalog["name"] = repository.pick(ODD_MARKETPLACES)
    _vary(repository, catalog, CATALOG_FIELDS, 0.1)
    _write(repository, ".claude-plugin/marketplace.json", catalog)
    if repository.chance(0.12):
        path = "" if folders[0] == "." else folders[0]
        repository.ask_for(is_direct=True, path=path, plugins=(names[0],))
    elif repository.chance(0.12):
        repository.ask_for(plugins=(repository.pick((*names, *names, "gone")),))


def _plugin(repository: RepositoryBuilder, name: str, folder: str) -> dict[str, Any]:
    """Write the plugin, and give its entry."""
    skills = [f"{repository.pick(_PLACES)}/{repository.name()}" for _ in range(3)]
    if repository.chance(0.08):
        repository.link_to(f"{folder}/skills", "shared")
    if repository.chance(0.15):
        # With no name, it would be called after the commit's hash.
        repository.skill(folder, repository.name())
        skills = skills if repository.chance(0.5) else []
    for skill in skills:
        _skill(repository, posixpath.normpath(f"{folder}/{skill}"))
    if repository.chance(0.25):
        for file in ("commands/go.md", "commands/git/push.md", "more/run.md"):
            repository.file(f"{folder}/{file}", "Do it.\n")
    if repository.chance(0.15):
        hooks = {"hooks": repository.pick(HOOKS)}
        content = _damaged(repository, hooks) if repository.chance(0.5) else hooks
        repository.json(
            f"{folder}/hooks/{repository.pick(('hooks', 'hooks', 'more'))}.json", content
        )
    source: Any = "./" if folder == "." else f"./{folder}"
    if repository.chance(0.12):
        local = {"source": "local", "path": source}
        odd = (folder, f"{source}/", f"./x/../{folder}", "./gone", f"./../{folder}", local, "./.")
        source = repository.pick(odd)
    entry: dict[str, Any] = {"name": name, "source": source}
    manifest: dict[str, Any] = {"name": name, "version": "1.0.0"}
    for fields in (entry, manifest):
        if repository.chance(0.3):
            paths = [*(f"./{each}" for each in skills * 4), *_ODD_PATHS]
            listed = repository.some(paths, 3)
            fields["skills"] = repository.pick((listed, listed, listed, listed[0], []))
    if repository.chance(0.15):
        entry["strict"] = False
    _vary(repository, entry, ENTRY_FIELDS, 0.2)
    _vary(repository, manifest, MANIFEST_FIELDS, 0.3)
    if repository.chance(0.55):
        _write(repository, f"{folder}/.claude-plugin/plugin.json", manifest)
    if repository.chance(0.4):
        _manifest_at_top(repository, name, folder)
    if repository.chance(0.15):
        other = repository.pick((".", "copy"))
        _write(repository, f"{other}/.claude-plugin/plugin.json", {"name": name, "version": "9"})
    return entry


def _manifest_at_top(repository: RepositoryBuilder, name: str, folder: str) -> None:
    """Write the plugin.json that other clients read, and that Claude Code's installer checks."""
    manifest: dict[str, Any] = {"name": repository.pick((name, name, "other")), "version": "2.0.0"}
    if repository.chance(0.5):
        repository.file(f"{folder}/agents/pilot.md", "Steer.\n")
        manifest["agents"] = repository.pick(("./agents/", ["./agents/pilot.md"], ["./gone.md"]))
    if repository.chance(0.5):
        manifest["skills"] = repository.pick(_ODD_PATHS)
    _vary(repository, manifest, MANIFEST_FIELDS, 0.2)
    _write(repository, f"{folder}/plugin.json", manifest)


def _skill(repository: RepositoryBuilder, folder: str) -> None:
    if repository.chance(0.1):
        others = ("shared/common", "gone", *repository.skill_folders)
        repository.link_to(folder, repository.pick(others))
        return
    if repository.chance(0.05):
        repository.link_to(f"{folder}/SKILL.md", "shared/common/SKILL.md")
    repository.skill(folder, repository.name() if repository.chance(0.2) else None, odd=0.15)
    repository.file(f"{folder}/run.sh", "#!/bin/sh\n", executable=repository.chance(0.5))
    if repository.chance(0.3):
        targets = (f"{folder}/run.sh", f"{folder}/gone", "shared", "shared/guide.md", "gone", ".")
        repository.link_to(f"{folder}/linked", repository.pick((*targets, folder, "plugins")))
    if repository.chance(0.1):
        names = (".env", "node_modules/a/b.js", "metadata.json", "__pycache__/a.pyc", "dist/a")
        repository.file(f"{folder}/{repository.pick(names)}", "x\n")
    if repository.chance(0.04):
        repository.file(f"{folder}/.git/HEAD", "ref: refs/heads/main\n")
        repository.file(".gitmodules", f'[submodule "a"]\npath = {folder}\nurl = ../a.git\n')
    elif repository.chance(0.03):
        repository.file(f"{folder}/.gitattributes", "*.bin filter=lfs diff=lfs merge=lfs -text\n")
        repository.file(f"{folder}/data.bin", "data\n")


def _vary(
    repository: RepositoryBuilder, fields: dict[str, Any], samples: dict[str, list[Any]], odd: float
) -> None:
    """Add some fields in right shapes; `odd` is the chance of one more that may be wrong."""
    for key in repository.some(list(samples), 4)[1:]:
        fields.setdefault(key, repository.pick(samples[key]))
    if repository.chance(odd):
        key = repository.pick(list(samples))
        fields[key] = _damaged(repository, repository.pick(samples[key]))
    if repository.chance(odd / 10):
        del fields[repository.pick(list(fields))]


def _damaged(repository: RepositoryBuilder, value: Any) -> Any:
    """A copy with one change, at any depth."""
    if isinstance(value, list) and value and repository.chance(0.8):
        return [_damaged(repository, value[0]), *value[1:]]
    if isinstance(value, dict) and value and repository.chance(0.85):
        key = repository.pick(list(value))
        rest = {other: inner for other, inner in value.items() if other != key}
        if repository.chance(0.25):
            return repository.pick((rest, {**value, "note": "x"}, {**rest, "odd-key": value[key]}))
        return {**rest, key: _damaged(repository, value[key])}
    if isinstance(value, str) and repository.chance(0.4):
        return repository.pick((value.removeprefix("./"), f"{value} x", f"a:{value}", f"{value}/"))
    return repository.pick((*ODD_VALUES, [value]))


def _write(repository: RepositoryBuilder, path: str, value: object) -> None:
    text = json.dumps(value, indent=1)
    odd = (f"\ufeff{text}", text.replace("\n", "\r\n"), f"{text[:-1]},}}", f"// A note\n{text}")
    repository.file(path, repository.pick(odd) if repository.chance(0.05) else text)
