"""Seeded random worlds: folders, depth, links, name clashes, odd frontmatter and settings."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from pytest_skills.base.paths import lineage, parent
from pytest_skills.drift import packages, plugins, settings
from pytest_skills.drift.sketch import HOME, Draft, Sketch

EVERY_FOLDER = (
    *(".agents/skills", ".claude/skills", ".codex/skills", ".gemini/skills", ".github/skills"),
    *(
        ".opencode/skills",
        ".opencode/skill",
        ".copilot/skills",
        ".config/opencode/skills",
        "skills",
    ),
)


class Tastes(NamedTuple):
    """What to favour in an agent's worlds, so that most of each world matters to it."""

    folders: tuple[str, ...]
    system_folder: str
    extras: tuple[Callable[[Sketch], None], ...]


AGENTS: Mapping[str, Tastes] = {
    "claude-code": Tastes(
        (".claude/skills",),
        "/etc/claude-code/.claude/skills",
        (settings.claude_code, settings.command_files, plugins.claude_code),
    ),
    "codex": Tastes(
        (".agents/skills", ".codex/skills"), "/etc/codex/skills", (settings.codex, plugins.codex)
    ),
    "opencode": Tastes(
        (".agents/skills", ".claude/skills", ".opencode/skills", ".config/opencode/skills"),
        "/etc/opencode/skills",
        (settings.opencode,),
    ),
    "gemini": Tastes(
        (".agents/skills", ".gemini/skills"),
        "/etc/gemini-cli/skills",
        (settings.gemini, plugins.gemini),
    ),
    "copilot": Tastes(
        (".github/skills", ".agents/skills", ".claude/skills", ".copilot/skills"),
        "/etc/copilot/skills",
        (settings.copilot, settings.command_files, plugins.copilot),
    ),
}


def random_world(client: str, seed: int, index: int) -> Draft:
    """The same arguments always give the same world."""
    sketch = Sketch(f"{client} {seed} {index}")
    if client in AGENTS:
        _for_agent(sketch, AGENTS[client])
    else:
        packages.install_some(sketch, python=client == "library-skills")
    return sketch.draft()


def _for_agent(sketch: Sketch, tastes: Tastes) -> None:
    _repositories(sketch)
    bases = [*lineage(sketch.cwd), *[sketch.cwd, sketch.project, HOME] * 3, f"{sketch.cwd}/below"]

    def skills_folder() -> str:
        folders = tastes.folders if sketch.chance(0.8) else EVERY_FOLDER
        return f"{sketch.pick(bases)}/{sketch.pick(folders)}"

    if sketch.chance(0.2):
        linked = skills_folder()
        sketch.link(parent(linked) if sketch.chance(0.3) else linked, "/store")
    roots = [skills_folder() for _ in range(sketch.random.randint(3, 8))]
    roots += [tastes.system_folder] if sketch.chance(0.25) else []
    for root in [*roots, "/store", "/store/skills"]:
        sketch.fill(root)
    for _ in range(sketch.random.randint(0, 4)):
        _link(sketch, sketch.pick(roots))
    if sketch.chance(0.1):
        sketch.file(f"{sketch.project}/.gitignore", ".*\nalpha\n")
    for add_extra in tastes.extras:
        add_extra(sketch)


def _repositories(sketch: Sketch) -> None:
    project = sketch.project
    kind = sketch.pick(("plain",) * 6 + ("none", "none", "above", "nested", "worktree", "broken"))
    if kind in ("plain", "nested"):
        sketch.add("git", project)
    if kind == "above" or (kind == "broken" and sketch.chance(0.5)):
        sketch.add("git", parent(project))
    if kind == "nested" and sketch.cwd != project:
        sketch.add("git", f"{project}/pkg")
    if kind == "broken":
        sketch.file(f"{project}/{sketch.pick(('.git', '.git/config'))}", "")
    if kind == "worktree":
        git = "/code/checkout/.git/worktrees/topic"
        sketch.add("git", "/code/checkout")
        sketch.file(f"{project}/.git", f"gitdir: {sketch.real(git)}\n")
        sketch.file(f"{git}/HEAD", "ref: refs/heads/topic\n")
        sketch.file(f"{git}/commondir", "../..\n")
        sketch.file(f"{git}/gitdir", f"{sketch.real(project)}/.git\n")
        sketch.fill(f"/code/checkout/{sketch.pick(EVERY_FOLDER[:3])}")


def _link(sketch: Sketch, root: str) -> None:
    target = sketch.pick(sketch.skill_folders or ["/store"])
    link = f"{root}/{target.rpartition('/')[2] if sketch.chance(0.5) else sketch.name()}"
    kind = sketch.pick(("folder",) * 4 + ("file", "file", "group", "dangling", "loop", "itself"))
    if kind == "file":
        sketch.link(f"{link}/SKILL.md", f"{target}/SKILL.md")
    else:
        others = {"group": "/store", "dangling": "/nowhere", "loop": root, "itself": link}
        sketch.link(link, others.get(kind, target))
