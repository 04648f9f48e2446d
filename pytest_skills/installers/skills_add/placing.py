"""What `skills add` copies of a skill, and where it puts the copy for each agent."""

import posixpath

from pytest_skills.base.edits import Move
from pytest_skills.base.paths import basename, parent
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.copying import copy_of, followed
from pytest_skills.discovery.file_tree import Folder, Node, Symlink
from pytest_skills.discovery.install import Install
from pytest_skills.installers.registry import USUAL_AGENTS

# Its spellings of agents, to ours.
AGENT_NAMES = {
    "amp": "amp",
    "antigravity": "antigravity",
    "claude-code": "claude-code",
    "cline": "cline",
    "codex": "codex",
    "cursor": "cursor",
    "gemini-cli": "gemini",
    "github-copilot": "copilot",
    "goose": "goose",
    "junie": "junie",
    "kilo": "kilo",
    "kiro-cli": "kiro",
    "openclaw": "openclaw",
    "opencode": "opencode",
    "pi": "pi",
    "qwen-code": "qwen",
    "universal": "agents",
    "windsurf": "windsurf",
}
_SHARED = ".agents/skills"
# In the project and in the home, for the agents that it does not serve from the shared folder.
_OWN_FOLDERS = {
    "claude-code": (".claude/skills", ".claude/skills"),
    "goose": (".goose/skills", ".config/goose/skills"),
    "junie": (".junie/skills", ".junie/skills"),
    "kiro": (".kiro/skills", ".kiro/skills"),
    "openclaw": ("skills", ".openclaw/skills"),
    "qwen": (".qwen/skills", ".qwen/skills"),
    "windsurf": (".windsurf/skills", ".codeium/windsurf/skills"),
}
_DROPPED_FOLDERS = frozenset({".git", "__pycache__", "__pypackages__"})


def known_agents() -> set[str]:
    return set(AGENT_NAMES.values())


def place(install: Install, skills: dict[str, str]) -> None:
    """`skills` has each folder of the checkout under the name that its copy gets."""
    resolve = install.disk.resolve
    place_copies(install, {name: _copy(install, resolve(path)) for name, path in skills.items()})


def place_copies(install: Install, copies: dict[str, Folder]) -> None:
    """Put each copy, under its name, where the request's agents get their skills."""
    flags, disk = install.request.flags, install.disk
    base = install.place.home if "--global" in flags else install.place.project
    shared, folders = f"{base}/{_SHARED}", _agent_folders(install, base)
    links = "--copy" not in flags and len(folders) > 1
    for folder in [shared] if links else folders:
        for name, copy in copies.items():
            install.put(f"{folder}/{name}", copy)
    for folder in folders if links else ():
        if disk.resolve(folder) == disk.resolve(shared):
            continue
        # It resolves every link on the way but the last, so from there the path may be wrong.
        back = posixpath.relpath(shared, f"{disk.resolve(parent(folder))}/{basename(folder)}")
        for name in copies:
            install.put(f"{folder}/{name}", Symlink(f"{back}/{name}"))


def _agent_folders(install: Install, base: str) -> list[str]:
    request, place = install.request, install.place
    is_global = "--global" in request.flags
    agents = request.agents or USUAL_AGENTS
    if "--all" in request.flags:
        # In a project, it then starts a folder for no agent but Claude Code.
        present = [
            agent
            for agent, (folder, _) in _OWN_FOLDERS.items()
            if is_global or install.disk.exists(f"{base}/{folder.partition('/')[0]}")
        ]
        agents = (*USUAL_AGENTS, *present)
    folders = {
        agent: f"{base}/{_OWN_FOLDERS.get(agent, (_SHARED, _SHARED))[is_global]}"
        for agent in agents
    }
    if is_global and "claude-code" in folders:
        folders["claude-code"] = place.from_env("CLAUDE_CONFIG_DIR", f"{base}/.claude") + "/skills"
    if is_global and "goose" in folders:
        folders["goose"] = place.from_env("XDG_CONFIG_HOME", f"{base}/.config") + "/goose/skills"
    return list(dict.fromkeys(folders.values()))


def _copy(install: Install, path: str) -> Folder:
    """Names are dropped only outside linked folders, which `copy_of` cannot tell."""
    folder = install.disk.node(path)
    assert isinstance(folder, Folder)
    children: dict[str, Node] = {}
    for name, node in folder.children.items():
        inner = f"{path}/{name}"
        made: Node | Problem = node
        if name == "metadata.json" or (name in _DROPPED_FOLDERS and isinstance(node, Folder)):
            cause = f"`npx skills add` copies nothing that is called {name}"
            fix = "give it another name, also where the skill refers to it"
            renamed = f"{path}/skill-{name}"
            can_rename = name == "metadata.json" and not install.disk.exists(renamed)
            edits = (Move(inner, renamed),) if can_rename else ()
            fix = fix.replace("another name", f"the name skill-{name}") if edits else fix
            made = Problem("file-not-installed", cause, fix, at=Location(inner), edits=edits)
        elif isinstance(node, Folder):
            made = _copy(install, inner)
        elif isinstance(node, Symlink) and isinstance(made := followed(install, inner), Folder):
            made = _copy_linked(install, inner)
        if isinstance(made, Problem):
            install.leave_out(inner, made)
        else:
            children[name] = made
    return folder if children == folder.children else Folder(children, folder.origin)


def _copy_linked(install: Install, link: str) -> Folder:
    def real(path: str, node: Node) -> Node | Problem:
        return followed(install, path) if isinstance(node, Symlink) else node

    return copy_of(install, install.disk.resolve(link), real)
