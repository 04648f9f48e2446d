"""Random repositories for `copilot plugin install`."""

import json
import posixpath
from typing import Any

from pytest_skills.clients.copilot.catalog import CATALOGS
from pytest_skills.clients.copilot.manifest import MANIFESTS
from pytest_skills.drift.repository import RepositoryBuilder

Fields = dict[str, Any]

SCHEMA = "https://agent-plugins.org/schemas/{}/plugin.schema.json"
WRONG: tuple[Any, ...] = (None, 3, True, "", "two words", [], ["x"], [1], {}, {"name": "x"})
NAMES = ("Kit", "my_kit", "my kit", "a.b", "a--b", "@acme/kit", "k" * 65, "awesome-copilot")
ADDRESSES = ("https://example.com/kit", "git+https://example.com/kit.git") * 2 + ("example.com",)
EMAILS = ("a@example.com", "a+b@example.com", "", "a@localhost")
PEOPLE = (
    *({"name": "Acme", "email": email} for email in EMAILS),
    *({"name": "Acme", "url": address} for address in ADDRESSES),
    *({"name": "Acme", "team": "Tools"}, "Acme"),
)
SKILLS = (
    *("./skills", "./skills/", "./extra", "extra/", ".", "./", "./gone", "./extra/one", "../store"),
    *(["./skills", "./extra"], ["./extra/one", "./gone"], ["./extra/one/SKILL.md"], ["/extra"]),
    *({"paths": ["./extra"]}, {"paths": ["./extra"], "exclusive": True}, {"paths": "./extra"}),
)
COMMON: dict[str, tuple[Any, ...]] = {
    "version": ("1.0.0", "next"),
    "description": ("Tools.",),
    "author": PEOPLE,
    "homepage": ADDRESSES,
    "repository": (*ADDRESSES, {"type": "git", "url": ADDRESSES[0]}),
    "license": ("MIT",),
    "keywords": (["tools"],),
    "category": ("tools",),
    "tags": (["tools"],),
    "commands": ("./commands", "./prompts", ["./prompts/ask.md"], {"paths": ["./prompts"]}),
    "agents": ("./agents", ["./agents/helper.md"]),
    "rules": ("./rules",),
    "extensions": ("./extensions", {"paths": []}),
    "outputStyles": ("./styles",),
    "hooks": ("./hooks.json", {}),
    "mcpServers": ("./.mcp.json", {}),
    "lspServers": ("./lsp.json", {}),
    "postInstallMessage": ("Thanks.",),
    "logo": ("logo.png",),
    "strict": (True, False),
    "displayName": ("Kit",),
}
ELSEWHERE = (
    {"source": "github", "repo": "acme/other", "ref": "main"},
    {"source": "github", "repo": "other"},
    {"source": "url", "url": "https://example.com/other.git", "sha": "a" * 40},
    {"source": "url", "url": "https://example.com/other.git", "sha": "abc123"},
    {"source": "git-subdir", "url": "acme/other", "path": "kit"},
    {"source": "npm", "package": "other"},
)


def generate(repository: RepositoryBuilder) -> None:
    repository.skill("store/stored")
    repository.file("store/notes.md", "Shared.\n")
    if repository.chance(0.3):
        folder = repository.pick((".", ".", "plugins/kit"))
        repository.ask_for(is_direct=True, path=folder.removeprefix("."))
        _plugin(repository, folder, "kit", has_manifest=repository.chance(0.95))
        return
    folders = {"kit": repository.pick((".", "plugins/kit", "plugins/kit"))}
    if repository.chance(0.2):
        folders["tools"] = "plugins/tools"
    for name, folder in folders.items():
        _plugin(repository, folder, name, has_manifest=repository.chance(0.8))
    for file in repository.some(CATALOGS, 2 if repository.chance(0.15) else 1):
        _write(repository, file, _catalog(repository, folders), slips=0.02)
    if repository.chance(0.08):
        repository.ask_for(plugins=(repository.pick(("kit", "tools", "Kit")),))


def _catalog(repository: RepositoryBuilder, folders: dict[str, str]) -> Fields:
    has_root = "." not in folders.values() and repository.chance(0.15)
    entries = []
    for name, folder in folders.items():
        path = posixpath.basename(folder) if has_root else folder
        source: object = repository.pick((f"./{path}", f"./{path}/", path))
        if repository.chance(0.05):
            local = {"source": "local", "path": source}
            source = repository.pick(("./gone", f"../{path}", f"/{path}", local, *WRONG))
        entry = {"name": _name(repository, name, 0.04), "source": source}
        entry |= _fields(repository, COMMON, 3, wrong=0.04)
        entries.append(entry | _fields(repository, {"skills": SKILLS}, repository.chance(0.2)))
    if repository.chance(0.08):
        name = repository.pick(("other", "other", "kit"))
        entries.append({"name": name, "source": repository.pick(ELSEWHERE)})
    metadata = _fields(repository, {"description": ("Shop.",), "version": ("1",)}, 2, wrong=0.02)
    catalog = {
        "name": _name(repository, "shop", 0.03),
        "owner": repository.pick(PEOPLE) if repository.chance(0.2) else {"name": "Acme"},
        "metadata": metadata | ({"pluginRoot": "./plugins"} if has_root else {}),
        "plugins": entries,
    }
    if repository.chance(0.03):
        catalog[repository.pick(list(catalog))] = repository.pick(WRONG)
    if repository.chance(0.02):
        del catalog[repository.pick(list(catalog))]
    return catalog


def _plugin(repository: RepositoryBuilder, folder: str, name: str, *, has_manifest: bool) -> None:
    for file in repository.some(MANIFESTS, 2 if repository.chance(0.25) else 1) * has_manifest:
        manifest = {"name": _name(repository, name, 0.15)} if repository.chance(0.95) else {}
        manifest |= _fields(repository, COMMON, 4, wrong=0.1)
        manifest |= _fields(repository, {"skills": SKILLS}, repository.chance(0.6), wrong=0.15)
        if repository.chance(0.2):
            manifest["$schema"] = SCHEMA.format(repository.pick(("1.0.0", "1.1.0") * 4 + ("2",)))
        _write(repository, f"{folder}/{file}", manifest, slips=0.06)
    if repository.chance(0.85):
        for _ in range(repository.random.randint(1, 3)):
            above = repository.pick(("skills",) * 6 + ("skills/group", "skills/.old"))
            _skill(repository, f"{folder}/{above}/{repository.name()}")
    for place, chance in {"extra/one": 0.6, ".": 0.2, "skills": 0.02}.items():
        if repository.chance(chance):
            _skill(repository, f"{folder}/{place}")
    for command in ("commands/go.md", "prompts/ask.md", "com.github.copilot/commands/own.md"):
        if repository.chance(0.25):
            repository.file(f"{folder}/{command}", "Do it.\n")
    if repository.chance(0.15):
        link = repository.pick(("skills/linked", "skills/linked", "skills", "extra"))
        repository.link_to(f"{folder}/{link}", repository.pick(("store/stored", "store")))
    if repository.chance(0.05):
        repository.file(f"{folder}/skills/module/.git/HEAD", "ref: refs/heads/main\n")
        repository.skill(f"{folder}/skills/module")
    if repository.chance(0.02):
        repository.file(f"{folder}/skills", "../store")


def _skill(repository: RepositoryBuilder, folder: str) -> None:
    repository.skill(folder, odd=0.15)
    if repository.chance(0.4):
        repository.file(f"{folder}/scripts/run.sh", "#!/bin/sh\n", executable=True)
        if repository.chance(0.3):
            repository.link(f"{folder}/start.sh", "scripts/run.sh")
    if repository.chance(0.3):
        names = (".env.example", "node_modules/a/index.js", "__pycache__/a.pyc", "metadata.json")
        repository.file(f"{folder}/{repository.pick(names)}", "{}\n")
    if repository.chance(0.15):
        repository.link_to(f"{folder}/shared", repository.pick(("store/notes.md", "store")))
    if repository.chance(0.02):
        repository.link(f"{folder}/odd", repository.pick(("gone", ".", "odd")))
    if repository.chance(0.06):
        repository.skill(f"{folder}/{repository.name()}")


def _name(repository: RepositoryBuilder, usual: str, odd: float) -> object:
    return repository.pick((*NAMES, 3)) if repository.chance(odd) else usual


def _fields(
    repository: RepositoryBuilder, choices: dict[str, tuple[Any, ...]], most: int, wrong: float = 0
) -> Fields:
    keys = repository.some(list(choices), most) if most and repository.chance(0.8) else []
    return {k: repository.pick(WRONG if repository.chance(wrong) else choices[k]) for k in keys}


def _write(repository: RepositoryBuilder, path: str, fields: Fields, *, slips: float) -> None:
    text = json.dumps(fields, indent=1)
    if repository.chance(slips):
        odd = (f"\ufeff{text}", f"{text[:-2]},\n}}", f"// Note\n{text}", f"[{text}]", "null", "")
        text = repository.pick((*odd, text.replace("\n", "\r\n")))
    repository.file(path, text)
