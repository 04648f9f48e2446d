"""Seeded worlds with many skills, for the list that a client sends its model.

A client's module in `generators` may have `crowd(world)`, which runs after the skills are
written, to add settings or set `world.model`; and `CROWDED`, to replace its folders here.
"""

import json

from pytest_skills.base.by_name import declared_in
from pytest_skills.base.errors import SkillsError
from pytest_skills.drift.builder import HOME, Draft, WorldBuilder
from pytest_skills.drift.worlds import GENERATORS

_FOLDERS = {
    "claude-code": (".claude/skills", "~/.claude/skills"),
    "codex": (".agents/skills", ".codex/skills", "~/.agents/skills", "~/.codex/skills"),
    "copilot": (
        *(".github/skills", ".agents/skills", ".claude/skills"),
        *("~/.copilot/skills", "~/.agents/skills"),
    ),
    "gemini": (".gemini/skills", ".agents/skills", "~/.gemini/skills", "~/.agents/skills"),
    "opencode": (
        *(".opencode/skills", ".claude/skills", ".agents/skills"),
        *("~/.config/opencode/skills", "~/.claude/skills"),
    ),
}
_SIZES = ((1, 10), (10, 40), (10, 40), (40, 100), (40, 100), (100, 200), (200, 400))
_LENGTHS = ((1, 60), (40, 300), (100, 900), (100, 900), (600, 1020))
_AROUND_LIMITS = (1020, 1023, 1024, 1025, 1535, 1536, 1537, 2000, 5000)
_STEMS = ("alder", "birch", "cedar", "deploy", "e2e", "pdf", "release-notes-for-the-team", "z")
_WORDS = ("Use", "when", "the", "user", "asks", "to", "review,", "deploy", "a", "spreadsheet.")
_ODD_WORDS = (
    *("<b>", "</b>", "a&b", "&amp;", '"quoted"', "it's", "`code`", "key:", "#1", "-", "a\\b"),
    *("one\ntwo", "one\n\n- two", "two  spaces", "a\tb", "café", "—", "…", "Привет"),
    *("日本語の説明", "部署", "한국어", "🚀", "✅", "👩\u200d💻"),
)


def crowded_world(client: str, seed: int, index: int) -> Draft:
    """The same arguments always give the same world."""
    folders = declared_in(GENERATORS, client, "CROWDED") or _FOLDERS.get(client)
    if folders is None:
        raise SkillsError(f"there are no crowded worlds for {client}")
    world = WorldBuilder(f"{client} crowd {seed} {index}")
    world.project = world.cwd = world.pick(("/code/project", f"{HOME}/code/app"))
    world.add("git", world.project)
    roots = [
        HOME + folder[1:] if folder.startswith("~") else f"{world.project}/{folder}"
        for folder in world.some(folders, 4)
    ]
    lengths, oddness = world.pick(_LENGTHS), world.pick((0, 0.02, 0.2))
    for number in range(world.random.randint(*world.pick(_SIZES))):
        length = world.random.randint(*lengths)
        length = world.pick(_AROUND_LIMITS) if world.chance(0.03) else length
        _add_skill(world, world.pick(roots), number, _text(world, length, oddness))
    if crowd := declared_in(GENERATORS, client, "crowd"):
        crowd(world)
    return world.draft()


def _add_skill(world: WorldBuilder, root: str, number: int, description: str) -> None:
    name = f"{world.pick(_STEMS)}-{number}"
    folder = f"{root}/{name}"
    fields: dict[str, object] = {"name": name, "description": description}
    if world.chance(0.04):
        fields["name"] = f"{world.pick(('other', 'Other', 'x'))}-{number}"
    if world.chance(0.03):
        del fields["description"]
    if world.chance(0.04):
        fields["disable-model-invocation"] = world.chance(0.85)
    if world.chance(0.02):
        fields["user-invocable"] = False
    if world.chance(0.04):
        fields["when_to_use"] = _text(world, world.random.randint(10, 200), 0.05)
    if world.chance(0.03):
        world.file(f"{folder}/agents/openai.yaml", "policy:\n  allow_implicit_invocation: false\n")
    lines = [f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items()]
    if world.file(f"{folder}/SKILL.md", f"---\n{''.join(lines)}---\nThe steps of {name}.\n"):
        world.skill_folders.append(folder)


def _text(world: WorldBuilder, length: int, oddness: float) -> str:
    text = ""
    while len(text) < length:
        text += world.pick(_ODD_WORDS if world.chance(oddness) else _WORDS) + " "
    return text[:length]
