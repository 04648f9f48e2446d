"""Random installed packages, for the package consumers."""

from pytest_skills.drift.sketch import Sketch

NPM_NAMES = ("widget", "gadget", "@acme/ui", "@acme/core", "Legacy.js", "left_pad")
PYTHON_NAMES = ("widget", "Acme_Core", "acme.ui")
DEPENDENCY_KINDS = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")
FOLDERS = ("skills", "skills", ".agents/skills", ".agents/skills", "dist/skills", ".claude/skills")


def install_some(sketch: Sketch, *, python: bool) -> None:
    sketch.add("git", sketch.project)
    if sketch.chance(0.7):
        sketch.cwd = sketch.project
    names = sketch.some(NPM_NAMES, 5)
    for name in names:
        _npm_package(sketch, name)
    project = _manifest(sketch, "app", [name for name in names if sketch.chance(0.8)])
    if sketch.chance(0.15):
        project["workspaces"] = ["pkg"]
        member = _manifest(sketch, "member", sketch.some(names))
        sketch.json(f"{sketch.project}/pkg/package.json", member)
    if sketch.chance(0.2):
        patterns = sketch.some(("widget", "@acme/*", "gadget#alpha", "*", "workspace:widget"))
        project["intent"] = {sketch.pick(("skills", "exclude")): patterns}
    if sketch.chance(0.1):
        project["skills"] = [f"npm:{sketch.pick(names)}"]
    if sketch.chance(0.92):
        sketch.json(f"{sketch.project}/package.json", project)
    if python and sketch.chance(0.7):
        _virtual_environment(sketch)


def _manifest(sketch: Sketch, name: str, dependencies: list[str]) -> dict[str, object]:
    kinds: dict[str, dict[str, str]] = {}
    for dependency in dependencies:
        kind = sketch.pick(("dependencies",) * 3 + DEPENDENCY_KINDS)
        kinds.setdefault(kind, {})[dependency] = "*"
    return {"name": name, "version": sketch.pick(("1.0.0", "1.2.0")), **kinds}


def _npm_package(sketch: Sketch, name: str) -> None:
    folder = f"{sketch.project}/node_modules/{name}"
    if sketch.chance(0.15):
        real = f"{sketch.project}/node_modules/.pnpm/{name.replace('/', '+')}/node_modules/{name}"
        sketch.link(folder, real)
        folder = real
    elif sketch.chance(0.1):
        folder = f"{sketch.project}/node_modules/{sketch.pick(NPM_NAMES)}/node_modules/{name}"
    needs = sketch.some(NPM_NAMES) if sketch.chance(0.4) else []
    manifest = _manifest(sketch, name if sketch.chance(0.95) else "alias", needs)
    origins: list[dict[str, object]] = [
        {"repository": "acme/x"},
        {"repository": {"url": "acme/x"}},
    ] * 3
    origins += [{}, {"intent": {}}, {"intent": {"version": 1, "repo": "acme/x", "docs": "docs/"}}]
    manifest |= sketch.pick(origins)
    if needs and sketch.chance(0.4):
        picked = {"source": f"npm:{needs[0]}", "skills": ["alpha", "beta", "deploy"]}
        manifest["skills"] = [sketch.pick((f"npm:{needs[0]}", picked))]
    if sketch.chance(0.95):
        sketch.json(f"{folder}/package.json", manifest)
    for place in sketch.some(FOLDERS, 3):
        sketch.fill(f"{folder}/{place}")
        if sketch.skill_folders and sketch.chance(0.15):
            target = sketch.pick(sketch.skill_folders)
            file = sketch.pick(("", "/SKILL.md"))
            sketch.link(f"{folder}/{place}/{sketch.name()}{file}", target + file)
    if sketch.chance(0.1):
        sketch.skill(folder)


def _virtual_environment(sketch: Sketch) -> None:
    venv = f"{sketch.project}/.venv"
    site = f"{venv}/{sketch.pick(('lib/python3.12', 'lib/python3.12', 'Lib'))}/site-packages"
    if sketch.chance(0.95):
        sketch.file(f"{venv}/pyvenv.cfg", "version = 3.12.0\n")
    names = sketch.some(PYTHON_NAMES, 3)
    for name in names:
        module = name.lower().replace(".", "_")
        first = len(sketch.skill_folders)
        for place in sketch.some((f"{module}/.agents", f"{module}/sub/.agents", ".agents", module)):
            sketch.fill(f"{site}/{place}/skills")
        recorded = [folder for folder in sketch.skill_folders[first:] if sketch.chance(0.9)]
        rows = "".join(f"{folder[len(site) + 1 :]}/SKILL.md,,\n" for folder in recorded)
        sketch.file(f"{site}/{module}-1.0.dist-info/RECORD", rows)
        sketch.file(f"{site}/{module}-1.0.dist-info/METADATA", f"Name: {name}\nVersion: 1.0\n")
    if sketch.chance(0.85):
        table = sketch.pick(
            (
                "[project]\ndependencies",
                "[project.optional-dependencies]\nx",
                "[dependency-groups]\ndev",
            )
        )
        wanted = [name.lower() + sketch.pick(("", ">=1", "[x]")) for name in sketch.some(names, 3)]
        sketch.file(f"{sketch.project}/pyproject.toml", f"{table} = {wanted}\n")
