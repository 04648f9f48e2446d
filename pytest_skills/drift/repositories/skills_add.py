"""Random repositories for `npx skills add`."""

import json
import posixpath
from typing import Any

from pytest_skills.drift.repository import RepositoryBuilder
from pytest_skills.drift.skill_collections import add_skills, ask_for_part

_USUAL = (
    *("skills",) * 6,
    *(".", "skills/group", "skills/a/b", "skills/a/b/c", "skills/.curated/a/b", "skills/.old"),
    *("skills/dist", "skills/a/node_modules", ".agents/skills", ".claude/skills"),
    *(".github/skills/group", ".posit/assistant/skills"),
)
_OTHER = (
    *("topic", "agent-skills", "packages/a/skills", ".gemini/skills", ".cursor/skills", "a/b/c/d"),
    *("a/b/c/d/e", "build", "tests/fixtures", "plugins/kit/skills", "plugins/kit/skills/group"),
    *("plugins/kit/extra", "plugins/kit"),
)
_WRONG: tuple[object, ...] = (None, 1, True, "", "kit", [], {}, ["./"], [1], {"source": "github"})
_AGENTS = (*(("codex",),) * 6, ("claude-code",), ("claude-code", "codex"))


def generate(repository: RepositoryBuilder) -> None:
    add_skills(repository, repository.pick((_USUAL, _OTHER, *(_USUAL + _OTHER,) * 2)), odd=0.3)
    if repository.chance(0.1):
        internal = "---\nname: inside\ndescription: Ours.\nmetadata:\n  internal: true\n---\n"
        repository.file(f"{repository.pick(_USUAL)}/inside/SKILL.md", internal)
        repository.skill_folders.append("skills/inside")
    if repository.chance(0.45):
        _manifests(repository)
    if repository.chance(0.15):
        _lock(repository)
    ask_for_part(repository)
    chances = {"--full-depth": 0.15, "--copy": 0.1, "--global": 0.12, "--all": 0.02}
    flags = [flag for flag, chance in chances.items() if repository.chance(chance)]
    repository.ask_for(agents=repository.pick(_AGENTS), flags=flags)


def _manifests(repository: RepositoryBuilder) -> None:
    repository.skill(f"plugins/kit/{repository.pick(('skills', 'extra'))}/{repository.name()}")
    if repository.chance(0.7):
        entries = [_entry(repository) for _ in range(repository.random.randint(1, 3))]
        catalog: dict[str, Any] = {"name": "shop", "plugins": _or_wrong(repository, entries)}
        if repository.chance(0.25):
            root = _or_wrong(repository, repository.pick(("./plugins", "plugins", "./")))
            catalog["metadata"] = _or_wrong(repository, {"pluginRoot": root})
        _write(repository, ".claude-plugin/marketplace.json", catalog)
    if repository.chance(0.4):
        manifest = {"name": "kit", "skills": _paths(repository, ".")}
        _write(repository, ".claude-plugin/plugin.json", manifest)


def _entry(repository: RepositoryBuilder) -> object:
    sources = (*("./plugins/kit",) * 4, "./plugins/kit/", "./kit", "plugins/kit", "./", ".", "./..")
    source = repository.pick(sources)
    entry = {"name": _or_wrong(repository, "kit"), "source": _or_wrong(repository, source)}
    if repository.chance(0.1):
        del entry["source"]
    if repository.chance(0.5):
        entry["skills"] = _paths(repository, source)
    return _or_wrong(repository, entry)


def _paths(repository: RepositoryBuilder, plugin: str) -> object:
    spellings = ("./{}", "./{}", "./{}", "./{}/", "{}", "./{}/SKILL.md", "./{}/..")
    paths = [
        repository.pick(spellings).format(posixpath.relpath(f"/r/{folder}", f"/r/{plugin}"))
        for folder in repository.some(repository.skill_folders or ["gone"], 3)
    ]
    listed = [_or_wrong(repository, path) for path in paths]
    return paths[0] if repository.chance(0.1) else _or_wrong(repository, listed)


def _lock(repository: RepositoryBuilder) -> None:
    name = repository.name()
    repository.skill(f"{repository.pick(('.agents', '.claude', '.cursor'))}/skills/{name}")
    entries = ({"source": "a/b", "sourceType": "github"},) * 3 + ({"sourceType": "local"},)
    names = [repository.pick((name, name.upper())), repository.name()]
    skills = {each: _or_wrong(repository, repository.pick(entries)) for each in names}
    version = repository.pick((1, 1, 1, 1, 2, 0, "1", None))
    lock = {"version": version, "skills": _or_wrong(repository, skills)}
    _write(repository, "skills-lock.json", lock)


def _or_wrong(repository: RepositoryBuilder, value: object) -> object:
    return repository.pick(_WRONG) if repository.chance(0.08) else value


def _write(repository: RepositoryBuilder, path: str, value: object) -> None:
    frame = repository.pick((*("%s",) * 15, "\ufeff%s", "// A note\n%s"))
    repository.file(path, frame % json.dumps(_or_wrong(repository, value), indent=1))
