"""Random worlds for Cursor."""

from pytest_skills.base.paths import basename, lineage, parent
from pytest_skills.drift.agent_skills import add_skills
from pytest_skills.drift.builder import HOME, WorldBuilder

FOLDERS = (".cursor/skills", ".claude/skills", ".codex/skills", ".grok/skills", ".agents/skills")
_NEAR_MISSES = (
    *(".cursor/rules", ".cursor/skills-cursor", ".cursor/skill", ".cursor/commands"),
    *(".Cursor/skills", ".agents/Skills", ".cursor/x/.claude/skills", ".claude/worktrees/a"),
)
_PACKAGES = (
    *("pkg", "pkg/api", "apps/web", "apps/web/ui", "docs", "vendor/lib", ".tools", ".cache/a"),
    *("dist", "Build", "out/a", "apps/target", "tmp", "logs", "venv", ".venv", "node_modules/a"),
    ".claude/worktrees/a",
)
_FOLDER_NAMES = (
    *("build", "dist", "Dist", "logs", "out", "temp", "__pycache__", ".system", "skill-creator"),
    *("imagegen", "openai-docs", "group/skill-installer", "a/b/c/d/e/f/g/h/i/ten"),
    "a/b/c/d/e/f/g/h/i/j/eleven",
)
_FIELDS = (
    *(f"alwaysApply: {value}" for value in ("true", "true", "True", "false", '"true"', "yes")),
    *(f"disable-model-invocation: {value}" for value in ("true", "true", "false", '"true"')),
    *(
        f"metadata:\n  surfaces: {value}"
        for value in ("[ide]", "[ide, sdk]", "cli", "ide, sdk", "[]", '" , "', "[SDK]", "[1]", "1")
    ),
    *("surfaces: [ide]", "paths: src/**", 'globs: ["*.ts"]', "environments: [cloud]"),
    *("disabled-environments: local", "user-invocable: false", "metadata:\n  scopedTo: [a]"),
)
_IGNORE_FILES = (*(".gitignore",) * 4, ".ignore", ".rgignore", ".cursorignore")
_PATTERNS = (
    *(".cursor", ".cursor/", "/.cursor/", ".claude/", ".agents", ".*", "*", "skills/", "*.md"),
    *("SKILL.md", "**/.cursor/skills", ".cursor/*", "pkg", "/pkg/", "pkg/*", "pkg/api", "api"),
    *("apps/**", "apps/*/.claude", "/web", "vendor/", "docs", "PKG", "alpha", "# pkg", "code/"),
    *("!.cursor", "!.agents/", "!pkg", "!apps/", "!*/", "project/pkg", "**/app/apps"),
)


def generate(world: WorldBuilder) -> None:
    add_skills(world, FOLDERS, "/etc/cursor/skills")
    packages = [f"{world.project}/{name}" for name in world.some(_PACKAGES, 4)]
    bases = [*packages, *packages, world.project, world.project, world.cwd, HOME]
    roots = []
    for _ in range(world.random.randint(2, 6)):
        folder = world.pick(_NEAR_MISSES if world.chance(0.2) else FOLDERS)
        roots.append(f"{world.pick(bases)}/{folder}")
        _fill(world, roots[-1])
    for _ in range(world.random.randint(0, 3)):
        _copy(world)
    for _ in range(world.random.randint(0, 3)):
        _link(world, world.pick(roots), world.pick(bases))
    if world.chance(0.15):
        world.file(f"{world.pick(packages)}/.git/HEAD", "ref: refs/heads/main\n")
    _ignore_files(world, [*packages, *map(parent, roots), *roots])


def _fill(world: WorldBuilder, root: str) -> None:
    world.fill(root, 3)
    if world.chance(0.5):
        world.skill(f"{root}/{world.pick(_FOLDER_NAMES)}")
    if world.chance(0.6):
        _switched(world, f"{root}/{world.name()}")


def _switched(world: WorldBuilder, folder: str) -> None:
    about = f'description: "Skill in {world.spell(folder)}"\n' if world.chance(0.75) else ""
    if world.file(f"{folder}/SKILL.md", f"---\n{about}{world.pick(_FIELDS)}\n---\nDo it.\n"):
        world.skill_folders.append(folder)


def _copy(world: WorldBuilder) -> None:
    """Another skill at the same path below another client's folder."""
    folder = world.pick(world.skill_folders or [HOME])
    if known := next((each for each in FOLDERS if f"/{each}/" in folder), None):
        other = folder.replace(known, world.pick(FOLDERS))
        if world.chance(0.3):
            _switched(world, other)
        else:
            world.skill(other)


def _link(world: WorldBuilder, root: str, base: str) -> None:
    skill = world.pick(world.skill_folders or [HOME])
    kind = world.pick(("skill", "skill", "skills", "client", "package", "up", "file"))
    if kind == "skill":
        world.link(f"{root}/{basename(skill) if world.chance(0.6) else world.name()}", skill)
    elif kind == "skills":
        world.link(f"{base}/{world.pick(FOLDERS)}", root)
    elif kind == "client":
        world.link(f"{base}/{parent(world.pick(FOLDERS))}", parent(root))
    elif kind == "package":
        world.link(f"{world.project}/{world.pick(('linked', 'a-link'))}", parent(parent(root)))
    elif kind == "up":
        world.link(f"{base}/up", world.pick((base, world.project)))
    else:
        file = f"{base}/text{world.pick(('.md', '.MD', '.mdc', '.markdown', '.txt', ''))}"
        if world.file(file, f'---\ndescription: "In {world.spell(file)}"\n---\n'):
            world.link(f"{root}/{world.name()}/SKILL.md", file)


def _ignore_files(world: WorldBuilder, folders: list[str]) -> None:
    project = world.project
    places = [*folders, *lineage(project), *[project] * 8, f"{project}/apps"]
    files = [f"{world.pick(places)}/{world.pick(_IGNORE_FILES)}" for _ in range(8)]
    files += [f"{HOME}/.config/git/ignore", f"{HOME}/ignored"]
    files += [f"{project}/.git/info/exclude"]
    for file in world.some(files, 4) if world.chance(0.7) else []:
        world.file(file, world.pick(("\n", "\n", "\r\n")).join([*world.some(_PATTERNS, 4), ""]))
        if file == f"{HOME}/ignored":
            world.file(f"{HOME}/.gitconfig", "[core]\n\texcludesFile = ~/ignored\n")
