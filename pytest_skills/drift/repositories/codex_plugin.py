"""Random Codex marketplaces, with every field of each catalog and manifest."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from pytest_skills.clients.codex.catalog import CATALOGS
from pytest_skills.clients.codex.manifest import MANIFEST_FOLDERS, PORTABLE_SCHEMA
from pytest_skills.drift.repository import RepositoryBuilder

# Each field with values that it may well have. Any field can also get one of `_SHAPES`.
Fields = Mapping[str, Sequence[Any]]

_SHAPES: Sequence[Any] = (None, 1, 1.5, True, "", " ", "text", [], ["a"], [1], {}, {"a": "b"})
_URL = "https://example.com"
_SKILLS: Sequence[Any] = (
    *("./skills", "./skills/", "./skills/", "./extra", "skills", "./", ".", "./.", "./gone"),
    *("../skills", "./extra/../skills", ".//extra", "././extra", "./.hidden", "./skills/alpha"),
    *(["./skills", "./extra/"], ["./extra", "skills"], ["./extra", 1], ["./skills"] * 2),
    *(["./skills/alpha/SKILL.md"], ["./skills/alpha", "./skills"], "./skills/*"),
)
_INTERFACE: Fields = {
    **dict.fromkeys(("displayName", "shortDescription", "longDescription"), ("Kit",)),
    **dict.fromkeys(("developerName", "category", "brandColor"), ("Example", "#10A37F")),
    **dict.fromkeys(("websiteUrl", "websiteURL", "privacyPolicyURL", "privacyPolicyUrl"), (_URL,)),
    **dict.fromkeys(("termsOfServiceURL", "termsOfServiceUrl", "supportURL"), (_URL,)),
    **dict.fromkeys(("composerIcon", "logo", "logoDark"), ("./logo.png", "logo.png")),
    "capabilities": (["Read", "Write"],),
    "screenshots": (["./a.png"], []),
    "defaultPrompt": ("Do it", ["Do it"] * 4, "x" * 200),
}
_ABOUT: Fields = {
    "version": ("1.0.0",) * 8 + ("0.2.0-rc.1+7", " 2 ", "v1", "1.0 beta", "..", "local", "1/2"),
    "description": ("A kit.",),
    "author": ({"name": "Example"}, {"name": "E", "url": _URL}, {"name": "E", "x": "y"}, "E"),
    **dict.fromkeys(("homepage", "repository"), (_URL,)),
    "license": ("MIT",),
    "keywords": (["a", "b"],),
}
_COMPONENTS: Fields = {
    "skills": _SKILLS,
    "commands": ("./commands", "./prompts/", ["./commands/go.md"], "commands"),
    "mcpServers": ("./.mcp.json", {}),
    "apps": ("./.app.json",),
    "hooks": ("./hooks.json", {"hooks": {}}),
    "agents": ("./agents",),
    "extensions": ({"com.openai": {"onboardingSkill": "./skills/alpha/SKILL.md"}},),
}
_POLICY: Fields = {
    "installation": ("AVAILABLE",) * 4 + ("INSTALLED_BY_DEFAULT", "NOT_AVAILABLE", "available"),
    "authentication": ("ON_INSTALL",) * 4 + ("ON_USE", "ON_USE", "NONE"),
    "products": (["CODEX"], ["codex", "atlas"], ["codex"], ["CHATGPT"], [], ["Codex"]),
}
_ENTRY: Fields = {
    "category": ("Productivity",),
    "strict": (True, False),
    "displayName": ("Kit",),
    "tags": (["a"],),
}
_CATALOG: Fields = {
    "interface": ({"displayName": "Shop"}, {"displayName": "Shop"}, {"displayName": 1}),
    "owner": ({"name": "Example"},),
    "metadata": ({"pluginRoot": "./plugins"},),
    "version": ("1.0.0",),
}
_COMMANDS = (
    *("---\ndescription: Go.\n---\nGo on.\n", '---\r\ndescription: Say "a\\b"\r\n---\r\nGo.\r\n'),
    *("---\ndescription: 12\n---\n", "Go on.\n", "---\ndescription: a: b\n---\nGo.\n"),
    *(f"---\ndescription: Go.\n---\n{body}\n" for body in ("$ARGUMENTS", "$1", "!`ls`", "a @b")),
    *(f"---\ndescription: Go.\n---\n{body}\n" for body in ("{{a}}", "a@b $x", "x" * 3900)),
    "---\ndescription: |\n  Two\n  lines\n---\nSee agents.md, not my_agents.md.\n",
)


def generate(repository: RepositoryBuilder) -> None:
    names = repository.some(("kit", "tools", "notes"), 3)
    if repository.chance(0.1):
        names.append(repository.pick(("Big_Kit", "a.b", "my kit", "a..b", "café", "kit", "a--b")))
    entries = []
    for name in names:
        folder = repository.pick((f"plugins/{name}",) * 7 + (name, "plugins/other", ".", "."))
        _plugin(repository, name, folder)
        entries.append(_entry(repository, name, folder))
    if repository.chance(0.25):
        # Another plugin of a listed name, which users of the catalog do not get.
        _plugin(repository, names[0], repository.pick((".", "copy")))
    if repository.chance(0.2):
        _write(repository, "empty/.codex-plugin/plugin.json", {"name": "empty", "skills": "./gone"})
        entries.append(_entry(repository, "empty", repository.pick(("empty", "gone"))))
    if repository.chance(0.03):
        entries.append(repository.pick(({"name": "bare"}, {"source": "./"}, "kit", None)))
    shop = _rarely(repository, "shop", ("My_Shop", "kit", "a.b", "a b", "openai-curated", "", 1))
    fields = {"name": shop, **_some(repository, _CATALOG, 0.15), "plugins": entries}
    _write(repository, repository.pick((CATALOGS[0],) * 5 + (CATALOGS[2], *CATALOGS)), fields)
    if repository.chance(0.15):
        other = {"name": "second", "plugins": entries[:1]}
        _write(repository, repository.pick(CATALOGS), other)
    if repository.chance(0.05):
        repository.ask_for(plugins=tuple(names[:1]))
    elif repository.chance(0.05):
        repository.ask_for(is_direct=True, path="" if folder == "." else folder)


def _entry(repository: RepositoryBuilder, name: str, folder: str) -> Any:
    if repository.chance(0.04):
        repository.link_to(f"linked/{name}", folder)
        folder = f"linked/{name}"
    right = "./" if folder == "." else f"./{folder}"
    odd = (folder, f"{right}/", f"./{right}", f"{right}/.", f"../../{folder}", "./gone", "")
    path = _rarely(repository, right, odd, 0.08)
    below = {} if folder == "." else {"path": path}
    others: Sequence[Any] = (
        *({"source": kind, "url": "./", **below} for kind in ("url", "url", "git-subdir")),
        {"source": "url", "url": path},
        {"source": "url", "url": "./", "ref": "main", **below},
        *({"path": path}, {"type": "local", "path": path}, {"source": "local"}, None, [path]),
        {"source": "github", "repo": "example/kit"},
    )
    source = repository.pick((path, {"source": "local", "path": path}))
    entry = {"name": name, "source": _rarely(repository, source, others, 0.12)}
    if repository.chance(0.3):
        entry["policy"] = _rarely(repository, _some(repository, _POLICY, 0.5), _SHAPES)
    if repository.chance(0.6):
        entry |= _some(repository, {**_ENTRY, **_ABOUT, **_COMPONENTS}, 0.12)
        entry |= _interface(repository, 0.1)
    return entry


def _plugin(repository: RepositoryBuilder, name: str, folder: str) -> None:
    kinds = (".codex-plugin",) * 5 + (*MANIFEST_FOLDERS, ".claude-plugin", ".", ".", None, None)
    for kind in repository.some(kinds, repository.pick((1, 1, 2))):
        if kind is None:
            continue
        fields = _portable(repository, name) if kind == "." else _manifest(repository, name)
        path = f"{folder}/{kind}/plugin.json"
        if repository.chance(0.04) and repository.link_to(path, f"shared/{name}.json"):
            path = f"shared/{name}.json"
        _write(repository, path, fields)
    if repository.chance(0.04):
        repository.link_to(f"{folder}/skills", "shared/skills")
        repository.skill("shared/skills/common")
    for _ in range(repository.pick((1, 2, 3, 4))):
        top = repository.pick(("skills",) * 8 + ("extra", "extra", ".hidden", ".agents/skills"))
        depth = repository.pick((1,) * 10 + (0, 2, 2, 6, 7))
        _skill(repository, "/".join([folder, top, *(repository.name() for _ in range(depth))]))
    if repository.chance(0.4):
        _skill(repository, repository.pick((f"{folder}/skills/alpha",) * 3 + (folder,)))
    for _ in range(repository.pick((0, 0, 0, 1, 3))):
        command = repository.pick(("go", "go", "Go On", "a/b", "a-b", "README", "c" * 50))
        top = repository.pick(("commands", "commands", "prompts"))
        repository.file(f"{folder}/{top}/{command}.md", repository.pick(_COMMANDS))


def _skill(repository: RepositoryBuilder, folder: str) -> None:
    if repository.chance(0.1):
        target, tail = f"shared/{repository.name()}", repository.pick(("", "/SKILL.md"))
        repository.skill(target)
        repository.link_to(folder + tail, target + tail)
    repository.skill(folder, odd=0.15)
    if repository.chance(0.3):
        file = repository.pick(("scripts/run.sh", ".env", "metadata.json", "node_modules/a/b.js"))
        repository.file(f"{folder}/{file}", "text\n", executable=repository.chance(0.5))
    if repository.chance(0.1):
        repository.link(f"{folder}/notes.md", repository.pick(("SKILL.md", "gone", "..")))
    if repository.chance(0.05):
        policy = repository.pick(("products: [atlas]", "allow_implicit_invocation: false"))
        repository.file(f"{folder}/agents/openai.yaml", f"policy:\n  {policy}\n")


def _manifest(repository: RepositoryBuilder, name: str) -> dict[str, Any]:
    fields = _name(repository, name) | _some(repository, {**_ABOUT, **_COMPONENTS}, 0.2)
    if repository.chance(0.25):
        fields["skills"] = repository.pick(_SKILLS)
    return fields | _interface(repository, 0.3)


def _portable(repository: RepositoryBuilder, name: str) -> dict[str, Any]:
    others = (PORTABLE_SCHEMA.replace("1.0.0", "1.1.0"), _URL, None)
    fields = {"$schema": _rarely(repository, PORTABLE_SCHEMA, others, 0.15)}
    fields |= _name(repository, name) | _some(repository, {**_ABOUT, "skills": _SKILLS}, 0.25)
    if repository.chance(0.25):
        own = {"com.openai": _rarely(repository, _manifest(repository, name), _SHAPES, 0.2)}
        fields["extensions"] = _rarely(repository, own, _SHAPES, 0.2)
    return fields


def _name(repository: RepositoryBuilder, name: str) -> dict[str, Any]:
    others = ("other", name.title(), f" {name}", "", None, 1)
    return {} if repository.chance(0.05) else {"name": _rarely(repository, name, others)}


def _interface(repository: RepositoryBuilder, chance: float) -> dict[str, Any]:
    fields = _rarely(repository, _some(repository, _INTERFACE, 0.2), _SHAPES, 0.1)
    return {"interface": fields} if repository.chance(chance) else {}


def _some(repository: RepositoryBuilder, fields: Fields, chance: float) -> dict[str, Any]:
    keys = [key for key in fields if repository.chance(chance)]
    return {key: _rarely(repository, repository.pick(fields[key]), _SHAPES, 0.05) for key in keys}


def _rarely(
    repository: RepositoryBuilder, usual: Any, others: Sequence[Any], chance: float = 0.03
) -> Any:
    return repository.pick(others) if repository.chance(chance) else usual


def _write(repository: RepositoryBuilder, path: str, fields: dict[str, Any]) -> None:
    text = json.dumps(fields, indent=1)
    extras = ('"name": "kit"', '"x": 1, "x": 2', '"x": NaN', '"x": "\\ud800"', "// why\n")
    spoiled = (
        *(f"\ufeff{text}", text.replace("\n", "\r\n"), f"{text[:-1]},}}", "", "[]"),
        *(f"{text[:-1]}, {extra}}}" for extra in extras),
    )
    repository.file(path, _rarely(repository, text, spoiled))
