"""Random plugins and extensions, installed the way each agent expects."""

from pytest_skills.base.paths import parent
from pytest_skills.drift.sketch import HOME, Sketch

NAMES = ("kit", "tools")
SKILLS_PATHS = ("./extra", "./extra/", ["./extra", "./skills"], ["./extra/one"], "extra", "./", ())


def claude_code(sketch: Sketch) -> None:
    for name in _some_names(sketch, 0.25):
        folder = sketch.pick((f"/srv/{name}", f"/srv/{name}-src", f"{HOME}/.claude/skills/{name}"))
        _plugin(sketch, folder, name, ".claude-plugin/plugin.json")
        if folder.startswith("/srv"):
            sketch.add("plugin_dirs", folder)
    names = _some_names(sketch, 0.2)
    if not names:
        return
    store, in_place = f"{HOME}/.claude/plugins", sketch.chance(0.5)
    market = "/srv/market" if in_place else f"{store}/marketplaces/market"
    source = {"source": "github", "repo": "acme/market"}
    if in_place:
        source = {"source": "directory", "path": sketch.real(market)}
    known = {"source": source, "installLocation": sketch.real(market), "lastUpdated": "2026-01-01"}
    sketch.json(f"{store}/known_marketplaces.json", {"market": known})
    _catalog(sketch, f"{market}/.claude-plugin/marketplace.json", names)
    records = {}
    for name in names:
        folder = f"{market}/{name}" if in_place else f"{store}/cache/market/{name}/1.0.0"
        _plugin(sketch, folder, name, ".claude-plugin/plugin.json")
        record = {"scope": "user", "installPath": sketch.real(folder), "version": "1.0.0"}
        records[f"{name}@market"] = [record]
    if not in_place:
        sketch.json(f"{store}/installed_plugins.json", {"version": 2, "plugins": records})
    base = sketch.pick((HOME, HOME, sketch.cwd))
    enabled = {identity: sketch.chance(0.85) for identity in records}
    sketch.json(f"{base}/.claude/settings.json", {"enabledPlugins": enabled})


def codex(sketch: Sketch) -> None:
    manifests = [f".{kind}-plugin/plugin.json" for kind in ("codex", "claude", "cursor")]
    for name in _some_names(sketch, 0.15):
        skill = sketch.pick(sketch.skill_folders)
        folder = sketch.pick(
            (sketch.project, parent(sketch.project), "/store", skill, parent(skill))
        )
        _manifest(sketch, f"{folder}/{sketch.pick(manifests)}", name)
    config = ""
    for name in _some_names(sketch, 0.2):
        config += f'[plugins."{name}@market"]\n' + sketch.pick(
            ("", "enabled = true\n", "enabled = false\n")
        )
        for version in sketch.some(("local", "1.9.0", "1.10.0", "2.0.0-rc.1", "abc123")):
            folder = f"{HOME}/.codex/plugins/cache/market/{name}/{version}"
            _plugin(sketch, folder, name, sketch.pick(manifests))
    if config:
        config += "[features]\nplugins = false\n" if sketch.chance(0.1) else ""
        sketch.file(f"{HOME}/.codex/config.toml", config)


def gemini(sketch: Sketch) -> None:
    store = f"{HOME}/.gemini/extensions"
    for name in _some_names(sketch, 0.25):
        folder = f"{store}/{name}"
        if sketch.chance(0.2):
            install = {"type": "link", "source": sketch.real(f"/srv/{name}")}
            sketch.json(f"{folder}/.gemini-extension-install.json", install)
            folder = f"/srv/{name}"
        _plugin(sketch, folder, name, "gemini-extension.json")
        if sketch.chance(0.25):
            places = sketch.some((sketch.project, sketch.cwd, HOME))
            rules = [
                sketch.pick(("!", "!", "")) + sketch.real(p) + sketch.pick(("/*", "/"))
                for p in places
            ]
            sketch.json(f"{store}/extension-enablement.json", {name: {"overrides": rules}})


def copilot(sketch: Sketch) -> None:
    manifests = ("plugin.json", ".claude-plugin/plugin.json", ".github/plugin/plugin.json")
    names = _some_names(sketch, 0.25)
    if names and sketch.chance(0.3):
        _catalog(sketch, "/srv/market/.claude-plugin/marketplace.json", names)
        for name in names:
            _plugin(sketch, f"/srv/market/{name}", name, sketch.pick(manifests))
        market = {"source": {"source": "directory", "path": sketch.real("/srv/market")}}
        enabled = {f"{name}@market": sketch.chance(0.85) for name in names}
        settings = {"extraKnownMarketplaces": {"market": market}, "enabledPlugins": enabled}
        sketch.json(f"{HOME}/.copilot/settings.json", settings)
    elif names:
        installed = []
        for name in names:
            folder = f"{HOME}/.copilot/installed-plugins/market/{name}"
            _plugin(sketch, folder, name, sketch.pick(manifests))
            entry = {"name": name, "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z"}
            installed.append(
                {**entry, "cache_path": sketch.real(folder), "enabled": sketch.chance(0.85)}
            )
        sketch.json(f"{HOME}/.copilot/config.json", {"installedPlugins": installed})


def _some_names(sketch: Sketch, probability: float) -> list[str]:
    return sketch.some(NAMES) if sketch.chance(probability) else []


def _plugin(sketch: Sketch, folder: str, name: str, manifest: str) -> None:
    if sketch.chance(0.85):
        _manifest(sketch, f"{folder}/{manifest}", name)
    if sketch.chance(0.85):
        sketch.fill(f"{folder}/skills")
    if sketch.chance(0.4):
        sketch.skill(f"{folder}/extra/one")
    if sketch.chance(0.2):
        sketch.skill(folder)
    if sketch.chance(0.2):
        sketch.file(f"{folder}/commands/{sketch.name()}.md", f"Run {name}\n")
    sketch.file(f"{folder}/README.md", "")


def _manifest(sketch: Sketch, path: str, name: str) -> None:
    fields: dict[str, object] = {"name": sketch.pick((name,) * 9 + ("other",)), "version": "1.0.0"}
    if sketch.chance(0.3):
        fields["skills"] = sketch.pick(SKILLS_PATHS)
    if sketch.chance(0.1):
        del fields[sketch.pick(("name", "version"))]
    if sketch.chance(0.05):
        sketch.file(path, "{")
    else:
        sketch.json(path, fields)


def _catalog(sketch: Sketch, path: str, names: list[str]) -> None:
    entries = [{"name": name, "source": f"./{name}"} for name in names]
    sketch.json(path, {"name": "market", "owner": {"name": "Acme"}, "plugins": entries})
