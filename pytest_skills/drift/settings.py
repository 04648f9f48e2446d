"""Random settings files and environment switches for each agent."""

import json

from pytest_skills.base.paths import parent
from pytest_skills.drift.sketch import HOME, Sketch


def command_files(sketch: Sketch) -> None:
    for _ in range(sketch.pick((0, 0, 1, 3))):
        base = sketch.pick((sketch.project, sketch.cwd, HOME, "/code/other"))
        folder = f"{base}/.claude/commands{sketch.pick(('', '', '', '/git', '/git/hub'))}"
        if sketch.chance(0.4):
            sketch.file(f"{folder}/{sketch.name()}.md", f"Run {sketch.spell(folder)}\n")
        elif sketch.chance(0.7):
            sketch.skill(folder, f"{sketch.name()}.md")
        else:
            sketch.skill(f"{folder}/{sketch.name()}")


def claude_code(sketch: Sketch) -> None:
    if sketch.chance(0.35):
        places = ("/code/other", "/srv/other", "/code/other/lib", f"{sketch.cwd}/below", HOME)
        for folder in sketch.some([*places, sketch.project], 3):
            sketch.add("add_dirs", folder)
            sketch.fill(f"{folder}/.claude/skills")
    config = _moved_folder(sketch, "CLAUDE_CONFIG_DIR", "skills") or f"{HOME}/.claude"
    files = [f"{config}/settings.json", "/etc/claude-code/managed-settings.json"]
    files += [
        f"{base}/.claude/{name}"
        for base in (sketch.project, sketch.cwd)
        for name in ("settings.json", "settings.local.json")
    ]
    states = ("off", "off", "on", "name-only", "user-invocable-only")
    for file in sketch.some(files, 3) if sketch.chance(0.3) else []:
        overrides = {name: sketch.pick(states) for name in sketch.names_to_switch()}
        _write_json(sketch, file, {"skillOverrides": overrides})
    _switch(sketch, 0.03, "CLAUDE_CODE_SAFE_MODE", "1", "0", "true")


def codex(sketch: Sketch) -> None:
    home = _moved_folder(sketch, "CODEX_HOME", "skills") or f"{HOME}/.codex"
    for file in (f"{home}/config.toml", "/etc/codex/config.toml"):
        if sketch.chance(0.25 if file.startswith(home) else 0.1):
            sketch.file(file, _codex_config(sketch))
    policies = ("products: [chatgpt]", "products: [codex]", "products: [other]", "products: []")
    for folder in sketch.skill_folders:
        if sketch.chance(0.05):
            policy = sketch.pick((*policies, "allow_implicit_invocation: false", "products: ["))
            sketch.file(f"{folder}/agents/openai.yaml", f"policy:\n  {policy}\n")


def _codex_config(sketch: Sketch) -> str:
    lines = []
    if sketch.chance(0.4):
        sketch.file(f"{sketch.pick((parent(sketch.project), sketch.cwd))}/.root", "")
        lines.append(f"project_root_markers = {sketch.pick(([], ['.root'], ['.git', '.root']))}")
    for name in sketch.names_to_switch():
        path = sketch.real(sketch.pick(sketch.skill_folders)) + sketch.pick(
            ("/SKILL.md",) * 3 + ("",)
        )
        selectors = [f"name = {json.dumps(name)}", f"path = {json.dumps(path)}"]
        lines += ["[[skills.config]]", *sketch.some(selectors, sketch.pick((1, 1, 2)))]
        lines += (
            [] if sketch.chance(0.01) else [f"enabled = {sketch.pick(('false', 'false', 'true'))}"]
        )
    return "\n".join(lines) + "\n"


def opencode(sketch: Sketch) -> None:
    moved = _moved_folder(sketch, "XDG_CONFIG_HOME", "opencode/skills") or f"{HOME}/.config"
    custom = _moved_folder(sketch, "OPENCODE_CONFIG_DIR", "skill") or f"{HOME}/.opencode"
    folders = [f"{moved}/opencode", custom, "/etc/opencode", parent(sketch.project)]
    folders += [
        f"{base}{own}" for base in (sketch.project, sketch.cwd) for own in ("", "/.opencode")
    ]
    paths = {
        "extra": f"{sketch.cwd}/extra",
        "~/extra": f"{HOME}/extra",
        "{env:HOME}/more": f"{HOME}/more",
    }
    paths |= {sketch.real("/store"): "/store", "./lib/*": f"{sketch.cwd}/lib/a"}
    for folder in sketch.some(folders, 3) if sketch.chance(0.4) else []:
        listed = sketch.some(list(paths))
        for path in listed:
            sketch.fill(paths[path], 2)
        config = {"skills": sketch.pick(({"paths": listed},) * 8 + (listed, {}))}
        if sketch.chance(0.1):
            sketch.env["OPENCODE_CONFIG_CONTENT"] = json.dumps(config)
        else:
            _write_json(sketch, f"{folder}/opencode.{sketch.pick(('json', 'jsonc'))}", config)
    for switch in ("EXTERNAL_SKILLS", "CLAUDE_CODE_SKILLS", "CLAUDE_CODE", "PROJECT_CONFIG"):
        _switch(sketch, 0.05, f"OPENCODE_DISABLE_{switch}", "1", "true", "yes", "0", "off", "TRUE")


def gemini(sketch: Sketch) -> None:
    home = _moved_folder(sketch, "GEMINI_CLI_HOME", ".gemini/skills") or HOME
    files = [f"{base}/.gemini/settings.json" for base in (home, sketch.cwd, sketch.project)]
    files += ["/etc/gemini-cli/settings.json", "/etc/gemini-cli/system-defaults.json"]
    for file in sketch.some(files, 3) if sketch.chance(0.35) else []:
        skills: dict[str, object] = {"disabled": sketch.names_to_switch()}
        skills |= {"enabled": sketch.chance(0.5)} if sketch.chance(0.15) else {}
        trust = {"security": {"folderTrust": {"enabled": False}}} if sketch.chance(0.2) else {}
        _write_json(sketch, file, {"skills": skills, **trust})
    _switch(sketch, 0.25, "GEMINI_CLI_TRUST_WORKSPACE", "", "", "", "false", "1")
    _switch(sketch, 0.02, "GEMINI_RESTRICTED_MODE", "true", "false")
    if sketch.chance(0.3):
        folders = sketch.some(
            (sketch.cwd, sketch.project, parent(sketch.project), f"{sketch.cwd}/x"), 3
        )
        levels = ("TRUST_FOLDER", "TRUST_PARENT", "DO_NOT_TRUST")
        rules = {sketch.real(folder): sketch.pick(levels) for folder in folders}
        sketch.json(f"{home}/.gemini/trustedFolders.json", rules)


def copilot(sketch: Sketch) -> None:
    home = _moved_folder(sketch, "COPILOT_HOME", "skills") or f"{HOME}/.copilot"
    if sketch.chance(0.15):
        sketch.fill("/srv/skills")
        folders = sketch.some(("/srv/skills", "/store"))
        sketch.env["COPILOT_SKILLS_DIRS"] = ",".join(map(sketch.real, folders))
    if sketch.chance(0.3):
        sketch.fill(f"{sketch.cwd}/extra")
        ignored = (
            "~/.agents",
            "~/.copilot/skills",
            ".github",
            sketch.real(f"{sketch.project}/.claude"),
        )
        choices = {
            "disabledSkills": sketch.names_to_switch(),
            "skillDirectories": sketch.some(("extra", "~/.claude/skills", sketch.real("/store"))),
            "ignoredSkillsLocations": sketch.some(
                (*ignored, sketch.real(sketch.pick(sketch.skill_folders)))
            ),
        }
        _write_json(sketch, f"{home}/settings.json", dict(sketch.some(list(choices.items()), 3)))
    if sketch.chance(0.15):
        file = sketch.pick(("settings.json", "settings.local.json"))
        base = sketch.pick((sketch.project, sketch.cwd))
        _write_json(
            sketch, f"{base}/.github/copilot/{file}", {"disabledSkills": sketch.names_to_switch()}
        )
        trusted = sketch.some((sketch.project, sketch.cwd, parent(sketch.project), "/store"))
        sketch.json(f"{home}/config.json", {"trustedFolders": list(map(sketch.real, trusted))})


def _moved_folder(sketch: Sketch, variable: str, skills: str) -> str | None:
    if not sketch.chance(0.08):
        return None
    folder = f"{HOME}/{variable.lower()}"
    sketch.env[variable] = sketch.real(folder)
    sketch.file(f"{folder}/.keep", "")
    sketch.fill(f"{folder}/{skills}")
    return folder


def _switch(sketch: Sketch, probability: float, variable: str, *values: str) -> None:
    if sketch.chance(probability):
        sketch.env[variable] = sketch.pick(values)


def _write_json(sketch: Sketch, path: str, value: object) -> None:
    """At times with a comment, a byte-order mark, a trailing comma or the end cut off."""
    text = json.dumps(value)
    odd = (f"// A comment.\n{text}", f"\ufeff{text}", f"{text[:-1]},}}", text[:-1])
    sketch.file(path, (sketch.pick(odd) if sketch.chance(0.12) else text) + "\n")
