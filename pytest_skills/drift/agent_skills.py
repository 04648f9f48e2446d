"""Random skills for an agent: repositories, folders, depth, links and name clashes."""

from pytest_skills.base.by_name import declared_in, names_in
from pytest_skills.base.paths import lineage, parent
from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.worlds import GENERATORS


def add_skills(world: WorldBuilder, favoured: tuple[str, ...], system_folder: str) -> None:
    """Mostly in the `favoured` folders, so that most of the world matters to the agent."""

    def any_folder() -> str:
        return world.pick(favoured if world.chance(0.8) else _every_folder())

    _repositories(world, any_folder())
    bases = [*lineage(world.cwd), *[world.cwd, world.project, HOME] * 3, f"{world.cwd}/below"]

    def skills_folder() -> str:
        return f"{world.pick(bases)}/{any_folder()}"

    if world.chance(0.2):
        linked = skills_folder()
        world.link(parent(linked) if world.chance(0.3) else linked, "/store")
    roots = [skills_folder() for _ in range(world.random.randint(3, 8))]
    roots += [system_folder] if world.chance(0.25) else []
    for root in [*roots, "/store", "/store/skills"]:
        world.fill(root)
    for _ in range(world.random.randint(0, 4)):
        _link(world, world.pick(roots))
    if world.chance(0.1):
        world.file(f"{world.project}/.gitignore", ".*\nalpha\n")


def _every_folder() -> list[str]:
    declared = (declared_in(GENERATORS, name, "FOLDERS") or () for name in names_in(GENERATORS))
    return sorted({"skills"}.union(*declared))


def _repositories(world: WorldBuilder, skills_folder: str) -> None:
    project = world.project
    kind = world.pick(("plain",) * 6 + ("none", "none", "above", "nested", "worktree", "broken"))
    if kind in ("plain", "nested"):
        world.add("git", project)
    if kind == "above" or (kind == "broken" and world.chance(0.5)):
        world.add("git", parent(project))
    if kind == "nested" and world.cwd != project:
        world.add("git", f"{project}/pkg")
    if kind == "broken":
        world.file(f"{project}/{world.pick(('.git', '.git/config'))}", "")
    if kind == "worktree":
        git = "/code/checkout/.git/worktrees/topic"
        world.add("git", "/code/checkout")
        world.file(f"{project}/.git", f"gitdir: {world.real(git)}\n")
        world.file(f"{git}/HEAD", "ref: refs/heads/topic\n")
        world.file(f"{git}/commondir", "../..\n")
        world.file(f"{git}/gitdir", f"{world.real(project)}/.git\n")
        world.fill(f"/code/checkout/{skills_folder}")


def _link(world: WorldBuilder, root: str) -> None:
    target = world.pick(world.skill_folders or ["/store"])
    link = f"{root}/{target.rpartition('/')[2] if world.chance(0.5) else world.name()}"
    kind = world.pick(("folder",) * 4 + ("file", "file", "group", "dangling", "loop", "itself"))
    if kind == "file":
        world.link(f"{link}/SKILL.md", f"{target}/SKILL.md")
    else:
        others = {"group": "/store", "dangling": "/nowhere", "loop": root, "itself": link}
        world.link(link, others.get(kind, target))
