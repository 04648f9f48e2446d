"""Random worlds for library-skills, which reads Python packages too."""

from pytest_skills.drift.builder import WorldBuilder
from pytest_skills.drift.packages import install_some

PYTHON_NAMES = ("widget", "Acme_Core", "acme.ui")


def generate(world: WorldBuilder) -> None:
    install_some(world)
    if world.chance(0.7):
        _virtual_environment(world)


def _virtual_environment(world: WorldBuilder) -> None:
    venv = f"{world.project}/.venv"
    site = f"{venv}/{world.pick(('lib/python3.12', 'lib/python3.12', 'Lib'))}/site-packages"
    if world.chance(0.95):
        world.file(f"{venv}/pyvenv.cfg", "version = 3.12.0\n")
    names = world.some(PYTHON_NAMES, 3)
    for name in names:
        module = name.lower().replace(".", "_")
        first = len(world.skill_folders)
        for place in world.some((f"{module}/.agents", f"{module}/sub/.agents", ".agents", module)):
            world.fill(f"{site}/{place}/skills")
        recorded = [folder for folder in world.skill_folders[first:] if world.chance(0.9)]
        rows = "".join(f"{folder[len(site) + 1 :]}/SKILL.md,,\n" for folder in recorded)
        world.file(f"{site}/{module}-1.0.dist-info/RECORD", rows)
        world.file(f"{site}/{module}-1.0.dist-info/METADATA", f"Name: {name}\nVersion: 1.0\n")
    if world.chance(0.85):
        table = world.pick(
            (
                "[project]\ndependencies",
                "[project.optional-dependencies]\nx",
                "[dependency-groups]\ndev",
            )
        )
        wanted = [name.lower() + world.pick(("", ">=1", "[x]")) for name in world.some(names, 3)]
        world.file(f"{world.project}/pyproject.toml", f"{table} = {wanted}\n")
