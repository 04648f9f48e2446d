"""Write the tables in clients.md, by putting one small world after another to each simulator."""

import re
import tempfile
from pathlib import Path

from pytest_skills import SkillWorld
from pytest_skills.clients.registry import AGENTS, ALWAYS_REPORTED, built_in
from pytest_skills.discovery.result import scan_of
from pytest_skills.real.compare import can_ask

PAGE = Path(__file__).with_name("clients.md")
VALID = "---\nname: one\ndescription: Does it\n---\nDo it.\n"
WORDS = {
    "found": "yes",
    "description-misread": "garbled",
    "duplicate": "both",
    "ambiguous": "race",
    "shadowed": "loses",
}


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
    code = world.discover(client).why(f"{own}/one").code
    return "wins" if code == "found" else code


PROBES = {
    **{f"`{f}/skills`": at(f"{f}/skills/one") for f in (".agents", ".claude", ".codex", ".codev")},
    **{f"`{f}/skills`": at(f"{f}/skills/one") for f in (".opencode", ".gemini", ".github")},
    **{f"`~/{f}/skills`": at(f"~/{f}/skills/one") for f in (".agents", ".claude")},
    "Started in a subfolder": at("OWN/one", cwd="app"),
    "`.claude/skills` of `--add-dir`": at("../api/.claude/skills/one", add_dirs=["../api"]),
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
    "Unquoted `: `": saying(VALID.replace("Does it", "Use when: x")),
    "Repeated key": saying(VALID.replace("name: one", "name: one\nname: one")),
    "`argument-hint: [file]`": saying(VALID.replace("one", "one\nargument-hint: [file]")),
    "Description over 1,024": saying(VALID.replace("Does it", "x" * 1025)),
    "Project skill against a personal one": against_personal,
}


def cell(probe, client):
    with tempfile.TemporaryDirectory() as folder:
        code = probe(SkillWorld(Path(folder)), client, built_in(client.partition("@")[0]).folder)
    return "wins" if code == "wins" else WORDS.get(code, "-")


def table(columns, labels):
    clients = [built_in(name.partition("@")[0]) for name in columns]
    versions = ["-" if "@" in name else built_in(name).version or "-" for name in columns]
    rows = [
        ["", *(f"`{name}`" for name in columns)],
        ["---"] * (len(columns) + 1),
        *([["Version", *versions]] if set(versions) != {"-"} else []),
        ["Usual folder", *(f"`{client.folder}`" for client in clients)],
        *([label, *(cell(PROBES[label], each) for each in columns)] for label in labels),
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows if set(row[1:]) != {"-"})


def page():
    first = [name for name in AGENTS if name in ALWAYS_REPORTED]
    further = [name for name in AGENTS if name not in first]
    measured = [name for name in further if can_ask(built_in(name))]
    # Manuals say little of anything else.
    folders = [label for label in PROBES if label.endswith("/skills`")]
    tables = iter(
        [
            table([*first, "claude-code@guide"], PROBES),
            table(measured, PROBES),
            table([name for name in further if name not in measured], folders),
        ]
    )
    marked = r"(?s)(<!-- generated -->\n).*?(<!-- end -->)"
    return re.sub(marked, lambda found: found[1] + next(tables) + found[2], PAGE.read_text("utf-8"))


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
