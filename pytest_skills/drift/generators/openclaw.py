"""Random worlds for OpenClaw."""

import json
from typing import Any

from pytest_skills.drift.agent_skills import add_skills
from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.settings import move_folder, set_variable

FOLDERS = (".agents/skills", "skills", ".openclaw/skills")
_NEEDS: tuple[object, ...] = (
    *({"os": systems} for systems in (["darwin"], ["darwin", "linux"], "win32, linux")),
    *({"requires": {"bins": names}} for names in (["sh"], ["sh", "nothing"], "nothing", [])),
    *({"requires": {"anyBins": names}} for names in (["nothing", "node"], ["nothing"])),
    *({"requires": {"config": [path]}} for path in ("browser.enabled", "skills.load.watch")),
    *[{"requires": {"env": ["SHOP_TOKEN"]}, "primaryEnv": "SHOP_TOKEN"}] * 3,
    {"requires": {"env": ["SHOP_BASE_URL"]}},
    {"requires": {"bins": ["nothing"]}, "always": True},
    {"os": ["darwin"], "always": True},
    {"skillKey": "alpha"},
)
_FIELDS = (
    *("summary: Use when: asked", "read_when: a: b\nsummary: c: d", 'summary: "a" b'),
    *("metadata: {openclaw: {os: [darwin]}}", "metadata: {openclaw: {os: ['darwin',],},}"),
    *("metadata:\n  openclaw:\n    os: [darwin]", 'metadata: {"openclaw":\n  {"os": "darwin"}}'),
    *("metadata: |\n  {clawdbot: {os: 'darwin'}} // Why.", "user-invocable: off"),
)
_ENTRIES: tuple[object, ...] = (
    *[{"enabled": False}] * 3,
    *({"apiKey": "a"}, {"env": {"SHOP_TOKEN": "a"}}, {}),
)
_WRONG: tuple[dict[str, Any], ...] = (
    *({"skill": {}}, {"skills": []}, {"skills": {"disabled": ["alpha"]}}, {"gateway": 1}),
    *({"skills": {"entries": {"a": entry}}} for entry in (False, {"enabled": "no"}, {"on": 1})),
    {"skills": {"load": {"extraDirs": "team"}}},
    {"skills": {"limits": {"maxCandidatesPerRoot": 0}}},
)


def generate(world: WorldBuilder) -> None:
    add_skills(world, FOLDERS, "/etc/openclaw/skills")
    state = move_folder(world, "OPENCLAW_STATE_DIR", "skills")
    home = move_folder(world, "OPENCLAW_HOME", ".openclaw/skills") or HOME
    state = state or f"{home}/.openclaw"
    roots = f"{world.cwd}/skills", f"{world.cwd}/.agents/skills", f"{state}/skills"
    for root in world.some(roots):
        world.fill(root + world.pick(("", "", "", "/skills", "/skills/skills", "/group")))
        _links(world, root)
    for _ in range(world.random.randint(0, 4)):
        _skill_with_needs(world, f"{world.pick(roots)}/{world.name()}")
    if world.chance(0.6):
        _config(world, state, home)
    set_variable(world, 0.15, "SHOP_TOKEN", "1", "1", " ")
    if world.chance(0.2):
        world.file(f"{world.pick((world.cwd, state))}/.env", "SHOP_TOKEN=1\nSHOP_BASE_URL=a\n")


def _links(world: WorldBuilder, root: str) -> None:
    """Of kinds that stay in the folder."""
    hidden = f"{root}/.store/{world.name()}"
    if world.chance(0.2):
        world.skill(hidden)
        world.link(f"{root}/{world.name()}", hidden)
    if world.chance(0.1):
        folder = f"{root}/{world.name()}"
        world.skill(f"{folder}/docs", "README.md")
        world.link(f"{folder}/SKILL.md", f"{folder}/docs/README.md")


def _skill_with_needs(world: WorldBuilder, folder: str) -> None:
    metadata = {world.pick(("openclaw",) * 4 + ("clawdbot", "other")): world.pick(_NEEDS)}
    gap = world.pick((" ", "\n  "))
    extra = world.pick(_FIELDS) if world.chance(0.3) else f"metadata:{gap}{json.dumps(metadata)}"
    world.file(f"{folder}/SKILL.md", f"---\ndescription: In {world.spell(folder)}\n{extra}\n---\n")
    if world.chance(0.1):
        world.json(f"{folder}/.openclaw/source-origin.json", {"slug": world.name()})


def _config(world: WorldBuilder, state: str, home: str) -> None:
    skills: dict[str, Any] = {
        "entries": {name: world.pick(_ENTRIES) for name in world.names_to_switch()},
        "load": {"watch": world.chance(0.5)},
    }
    if world.chance(0.4):
        spellings = {
            "~/team": f"{home}/team",
            "${HOME}/kit": f"{HOME}/kit",
            " tools ": f"{world.cwd}/tools",
            world.real("/store"): "/store",
        }
        skills["load"]["extraDirs"] = chosen = world.some(list(spellings))
        for spelled in chosen:
            world.fill(spellings[spelled] + world.pick(("", "", "/skills")))
    if world.chance(0.3):
        targets = world.some(("/store", world.project, HOME))
        skills["load"]["allowSymlinkTargets"] = list(map(world.real, targets))
    if world.chance(0.15):
        limits = (("maxCandidatesPerRoot", 2), ("maxSkillsLoadedPerSource", 2))
        skills["limits"] = dict([world.pick((*limits, ("maxSkillFileBytes", 90)))])
    values: dict[str, Any] = {"skills": skills}
    if world.chance(0.1):
        values["agents"] = {"defaults": {"skills": world.names_to_switch()}}
    if world.chance(0.1):
        values["env"] = {"vars": {"SHOP_TOKEN": "a"}}
    text = json.dumps(values | world.pick(_WRONG) if world.chance(0.06) else values)
    loose = text.replace('"skills":', "skills:").replace('"enabled"', "'enabled'")
    odd = (f"// A comment.\n{loose}", f"\ufeff{text}", f"{loose[:-1]},}}", loose, text[:-1])
    file = f"{state}/{world.pick(('openclaw.json',) * 9 + ('clawdbot.json',))}"
    if world.chance(0.06):
        file = f"{HOME}/profile/claw.json"
        world.env["OPENCLAW_CONFIG_PATH"] = world.real(file)
        world.fill(f"{HOME}/profile/skills")
    world.file(file, world.pick(odd) if world.chance(0.25) else text)
