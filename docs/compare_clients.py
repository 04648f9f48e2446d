"""Write the tables in clients.md, by putting one small world after another to each simulator."""

import re
import tempfile
from pathlib import Path

from pytest_skills import SkillWorld
from pytest_skills.clients.registry import AGENTS, built_in
from pytest_skills.discovery.result import scan_of
from pytest_skills.real.compare import can_ask

PAGE = Path(__file__).with_name("clients.md")
VALID = "---\nname: one\ndescription: Does it\n---\nDo it.\n"
CLASHES = {"found": "project", "shadowed": "personal", "duplicate": "both", "ambiguous": "either"}
SHARED_FOLDERS = (
    *(".agents/skills", ".claude/skills", ".codex/skills"),
    *("~/.agents/skills", "~/.claude/skills"),
)


def at(folder, text=VALID, file="SKILL.md", **start):
    """OWN stands for the client's own project folder."""

    def probe(world, client, own):
        world.file(f"{folder.replace('OWN', own)}/{file}", text)
        return world.discover(client, **start).why(folder.replace("OWN", own)).code

    return probe


def saying(text):
    return at("OWN/one", text)


def linked(link, target):
    def probe(world, client, own):
        world.file("store/one/SKILL.md", VALID)
        world.symlink(f"{own}/{link}", target)
        return world.discover(client).why("store/one").code

    return probe


def against_personal(world, client, own):
    """The rival lies in a folder of the home that the client reads, its own if it has one."""
    world.skill(f"{own}/one")
    scan = scan_of(world.discover(client))
    homes = [each for each in map(scan.show, scan.searched) if each.startswith("~/")]
    shared = ("~/.agents/skills", "~/.claude/skills")
    home = min(homes, key=lambda each: (each != f"~/{own}", each in shared), default=f"~/{own}")
    world.skill(f"{home}/one")
    return world.discover(client).why(f"{own}/one").code


CASES = {
    "The agent starts in a subfolder": at("OWN/one", cwd="app"),
    "Two folders deep": at("OWN/group/one"),
    "Seven folders deep": at("OWN/a/b/c/d/e/f/one"),
    "Hidden folder": at("OWN/.one"),
    "Linked folder": linked("one", "store/one"),
    "Linked `SKILL.md`": linked("one/SKILL.md", "store/one/SKILL.md"),
    "Byte-order mark": saying("\ufeff" + VALID),
    "UTF-16": saying(VALID.encode("utf-16")),
    "Blank first line": saying("\n" + VALID),
    "No `name`": saying(VALID.replace("name: one\n", "")),
    "No `description`": saying(VALID.replace("description: Does it\n", "")),
    "No body": saying(VALID.removesuffix("Do it.\n")),
    "Unquoted colon": saying(VALID.replace("Does it", "Use when: x")),
    "Repeated key": saying(VALID.replace("name: one", "name: one\nname: one")),
    "`argument-hint: [file]`": saying(VALID.replace("one", "one\nargument-hint: [file]")),
    "Description over 1,024 characters": saying(VALID.replace("Does it", "x" * 1025)),
}


def code(probe, name):
    with tempfile.TemporaryDirectory() as folder:
        return probe(SkillWorld(Path(folder)), name, built_in(name).folder)


def spelled(names):
    return ", ".join(f"`{name}`" for name in names)


def folders(name):
    read = [folder for folder in SHARED_FOLDERS if code(at(f"{folder}/one"), name) == "found"]
    return spelled(dict.fromkeys([built_in(name).folder, *read]))


def outcome(probe, names):
    """Say which agents lose the skill, or which keep it if those are fewer."""
    losing = [name for name in names if code(probe, name) != "found"]
    keeping = [name for name in names if name not in losing]
    if not losing or not keeping:
        return "All" if losing else "None"
    return spelled(losing) if len(losing) <= len(keeping) else f"All but {spelled(keeping)}"


def table(header, rows):
    lines = [f"| {' | '.join(row)} |\n" for row in (header, *rows)]
    return "".join([lines[0], f"{'|---' * len(header)}|\n", *lines[1:]])


def page():
    measured = [name for name in AGENTS if can_ask(built_in(name))]
    agents = [
        [f"`{name}` {built_in(name).version}", folders(name), CLASHES[code(against_personal, name)]]
        for name in measured
    ]
    tables = iter(
        [
            table(["Agent", "Reads", "Keeps"], agents),
            table(
                ["Case", "Agents that lose the skill or its description"],
                [[case, outcome(probe, measured)] for case, probe in CASES.items()],
            ),
            table(
                ["Agent", "Reads"],
                [[f"`{name}`", folders(name)] for name in AGENTS if name not in measured],
            ),
        ]
    )
    marked = r"(?s)(<!-- generated -->\n).*?(<!-- end -->)"
    return re.sub(marked, lambda found: found[1] + next(tables) + found[2], PAGE.read_text("utf-8"))


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
