"""Random worlds for pi."""

import posixpath
from typing import Any

from pytest_skills.base.paths import basename, lineage, parent
from pytest_skills.drift.agent_skills import add_skills
from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.settings import add_settings, move_folder

FOLDERS = (".pi/skills", ".agents/skills", ".agents/skills", ".pi/agent/skills")
CROWDED = (".pi/skills", ".agents/skills", "~/.pi/agent/skills", "~/.agents/skills")
_IGNORE_FILES = (".gitignore", ".gitignore", ".ignore", ".fdignore", ".rgignore")
_IGNORED = ("*", "*.md", "SKILL.md", "/skill.md", "s*", "*/", "!*/", "!SKILL.md", "# a", "**/v2")
_GLOBS = (
    "*",
    "s*",
    "s?*",
    "**",
    "**/s*",
    "skills/*",
    "skills/**",
    "*.md",
    "{alpha,beta}*",
    "lint/**",
)
_WRONG_TYPES: tuple[object, ...] = (None, False, 1, "kit", [1], [None], {}, {"enabled": False})
_TOOLS: tuple[object, ...] = (
    [],
    ["edit"],
    ["read"],
    ["bash", "write"],
    ["-read"],
    ["-read", "-bash"],
    ["+read"],
    None,
)


def generate(world: WorldBuilder) -> None:
    add_skills(world, FOLDERS, "/etc/pi/skills")
    user = move_folder(world, "PI_CODING_AGENT_DIR", "skills") or f"{HOME}/.pi/agent"
    project = f"{world.cwd}/.pi"
    shared = (f"{base}/.agents" for base in (world.cwd, world.project, HOME))
    for folder in world.some((user, project, *shared), 4):
        _fill(world, f"{folder}/skills")
    for folder in (user, project, f"{world.project}/.pi"):
        if world.chance(0.5):
            add_settings(world, f"{folder}/settings.json", _settings(world, folder))
    if world.chance(0.2):
        folders = world.some((*lineage(world.cwd), f"{world.cwd}/below"), 3)
        answers = (True, False, None) * 6 + ("yes",)
        trust = {world.real(folder): world.pick(answers) for folder in folders}
        add_settings(world, f"{user}/trust.json", trust)


def crowd(world: WorldBuilder) -> None:
    for folder in (f"{HOME}/.pi/agent", f"{world.project}/.pi"):
        if world.chance(0.5):
            off = [f"!{name}" for name in world.names_to_switch()]
            world.json(
                f"{folder}/settings.json", {"skills": off, "defaultTools": world.pick(_TOOLS)}
            )
    if world.chance(0.2):
        world.file(f"{world.project}/.pi/SYSTEM.md", "Be brief.\n")


def _fill(world: WorldBuilder, root: str) -> None:
    """With loose Markdown files, and ignore files at any level."""
    before = len(world.skill_folders)
    world.fill(root)
    skills = world.skill_folders[before:] or [root]
    for _ in range(world.random.randint(0, 2)):
        folder = world.pick((root, root, f"{root}/group", world.pick(skills)))
        world.skill(folder, f"{world.name()}{world.pick(('.md',) * 5 + ('.MD', '.txt'))}")
    for _ in range(world.pick((0, 0, 1, 2))):
        skill = world.pick(skills)
        folder = world.pick((root, root, root, skill, parent(skill), parent(root)))
        name, path = basename(skill), posixpath.relpath(skill, root)
        own = (name, f"/{name}", f"{name}/", name.upper(), f"!{name}", path, f"{path}/*")
        lines = world.some((*own, *own, *_IGNORED), 3)
        ending = world.pick(("\n", "\n", "\r\n"))
        world.file(f"{folder}/{world.pick(_IGNORE_FILES)}", ending.join([*lines, ""]))


def _settings(world: WorldBuilder, folder: str) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    if world.chance(0.8):
        entries = [_path(world, folder) for _ in range(world.random.randint(0, 2))]
        entries += _patterns(world, (folder, f"{world.project}/.agents", f"{HOME}/.agents"))
        settings["skills"] = entries if world.chance(0.93) else {"customDirectories": entries}
    if world.chance(0.5):
        settings["packages"] = [_package(world, folder) for _ in range(world.random.randint(1, 2))]
    if world.chance(0.12):
        settings["defaultProjectTrust"] = world.pick(("never", "never", "always", "ask"))
    if world.chance(0.1):
        settings["enableSkillCommands"] = False
    if world.chance(0.06):
        key = world.pick(("skills", "skills", "packages", "prompts", "extensions"))
        settings[key] = world.pick(_WRONG_TYPES)
    return settings


def _spelled(world: WorldBuilder, path: str, base: str) -> str:
    relative = posixpath.relpath(path, base)
    in_home = [f"~{path[len(HOME) :]}"] if path.startswith(f"{HOME}/") else []
    return world.pick((relative, relative, f"./{relative}", world.real(path), *in_home))


def _path(world: WorldBuilder, base: str) -> str:
    skill = world.pick(world.skill_folders or ["/store"])
    others = (f"{HOME}/.claude/skills", f"{world.project}/skills")
    path = world.pick((skill, parent(skill), f"{skill}/SKILL.md", "/store", "/nowhere", *others))
    if path in others:
        _fill(world, path)
    return _spelled(world, path, base)


def _patterns(
    world: WorldBuilder, bases: tuple[str, ...], among: list[str] | None = None
) -> list[str]:
    patterns = []
    for _ in range(world.random.randint(0, 3)):
        skill = world.pick(among or world.skill_folders or ["/store"])
        path = _spelled(world, world.pick((skill, skill, f"{skill}/SKILL.md")), world.pick(bases))
        glob = world.pick(_GLOBS)
        forms = (f"-{path}", f"+{path}", f"!{path}", f"!{basename(skill)}", f"-{basename(skill)}")
        patterns.append(world.pick((*forms, f"!{glob}", glob)))
    return patterns


def _package(world: WorldBuilder, base: str) -> object:
    name = world.pick(("kit", "tools"))
    npm, git = f"{base}/npm/node_modules/{name}", f"{base}/git/example.com/acme/{name}"
    source, folder = world.pick(
        (
            *[(_spelled(world, f"/srv/{name}", base), f"/srv/{name}")] * 4,
            *((f"npm:{name}{pin}", npm) for pin in ("", "", "@1.0.0", "@2.0.0", "@^1")),
            (f"git:example.com/acme/{name}@v1", git),
            (f"git:git@example.com:acme/{name}.git", git),
            (f"https://example.com/acme/{name}", git),
        )
    )
    before = len(world.skill_folders)
    if world.chance(0.9):
        _fill(world, f"{folder}/skills")
        world.fill(f"{folder}/more", 2)
        own = world.skill_folders[before:]
        paths = world.some(("./skills", "more", "skills/*", "*/*/SKILL.md", "more/**", ".", "no"))
        listed = [*paths, *_patterns(world, (folder,), own)[:1]]
        manifests: tuple[object, ...] = (
            None,
            None,
            {"skills": listed},
            {"skills": listed},
            {"skills": []},
        )
        manifest = world.pick((*manifests, {"prompts": ["a"]}, {"skills": "more"}, {"image": "a"}))
        world.json(f"{folder}/package.json", {"name": name, "version": "1.0.0", "pi": manifest})
    if world.chance(0.5):
        return source
    options: dict[str, object] = {"source": source}
    if world.chance(0.7):
        options["skills"] = _patterns(world, (folder,), world.skill_folders[before:])
    if world.chance(0.2):
        options["autoload"] = False
    return options
