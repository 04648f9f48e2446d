"""Random worlds for library-skills, which reads Python packages too."""

from pytest_skills.drift.builder import WorldBuilder
from pytest_skills.drift.packages import MEMBER_PATTERNS, MEMBERS, install_some

PYTHON_NAMES = ("widget", "Acme_Core", "acme.ui")
DEPENDENCY_KEYS = (
    *("[project]\ndependencies", "[project.optional-dependencies]\nx", "[dependency-groups]\ndev")
    * 3,
    *("[tool.uv]\ndev-dependencies", "[build-system]\nrequires"),
)


def generate(world: WorldBuilder) -> None:
    install_some(world)
    if world.chance(0.7):
        _virtual_environment(world)


def _virtual_environment(world: WorldBuilder) -> None:
    venv = _environment_folder(world)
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
        if world.chance(0.15):
            source = f"{world.project}/src/{module}"
            world.fill(f"{source}/.agents/skills")
            editable = {"editable": world.pick((True, True, False))}
            origin = {"url": f"file://{world.real(source)}", "dir_info": editable}
            world.json(f"{site}/{module}-1.0.dist-info/direct_url.json", origin)
    workspace = ""
    if world.chance(0.3):
        patterns = [pattern for pattern in MEMBER_PATTERNS if pattern[0] != "!"]
        members = repr(world.some(patterns, 3)) if world.chance(0.9) else '"pkg"'
        excluded = world.some(patterns) if world.chance(0.4) else []
        workspace = f"[tool.uv.workspace]\nmembers = {members}\nexclude = {excluded}\n"
        for member in world.some(MEMBERS, 3):
            _pyproject(world, f"{world.project}/{member}", names)
    if world.chance(0.85):
        _pyproject(world, world.project, names, workspace)


def _environment_folder(world: WorldBuilder) -> str:
    if world.chance(0.7):
        return f"{world.project}/.venv"
    folder = world.pick((f"{world.project}/env", "/opt/env"))
    way = world.pick(("UV_PROJECT_ENVIRONMENT", "VIRTUAL_ENV", "CONDA_PREFIX", ".venv"))
    if way == ".venv":
        world.file(f"{world.project}/.venv", world.pick(("env\n", f"{world.real(folder)}\r\n")))
    else:
        world.env[way] = world.real(folder)
    return folder


def _pyproject(world: WorldBuilder, folder: str, names: list[str], more: str = "") -> None:
    wanted = [name.lower() + world.pick(("", ">=1", "[x]")) for name in world.some(names, 3)]
    text = f"{world.pick(DEPENDENCY_KEYS)} = {wanted}\n{more}"
    odd = (f"\ufeff{text}", f"{text}[", text.replace("\n", "\r\n"))
    world.file(f"{folder}/pyproject.toml", world.pick(odd) if world.chance(0.15) else text)
