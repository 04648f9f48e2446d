"""Write the table in clients.md by putting one small world after another before each simulator."""

import re
import tempfile
from pathlib import Path

from pytest_skills import SkillWorld
from pytest_skills.clients.registry import AGENTS, built_in

PAGE = Path(__file__).with_name("clients.md")
COLUMNS = (*AGENTS, "claude-code@guide")
VALID = "---\nname: one\ndescription: Does it\n---\n"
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


def against(rival):
    def probe(world, client, own):
        world.skill(f"{own}/one")
        homes = {"opencode": ".config/opencode", "codev": ".config/codev", "copilot": ".copilot"}
        world.skill(rival.format(home=homes.get(client, own.partition("/")[0])))
        code = world.discover(client).why(f"{own}/one").code
        return "wins" if code == "found" else code

    return probe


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
    "No `name`": saying("---\ndescription: Does it\n---\n"),
    "No `description`": saying("---\nname: one\n---\n"),
    "Unquoted `: `": saying(VALID.replace("Does it", "Use when: x")),
    "Repeated key": saying(VALID.replace("name: one", "name: one\nname: one")),
    "`argument-hint: [file]`": saying(VALID.replace("one", "one\nargument-hint: [file]")),
    "Description over 1,024": saying(VALID.replace("Does it", "x" * 1025)),
    "Project skill against a personal one": against("~/{home}/skills/one"),
}


def cell(probe, client):
    with tempfile.TemporaryDirectory() as folder:
        code = probe(SkillWorld(Path(folder)), client, built_in(client.partition("@")[0]).folder)
    return "wins" if code == "wins" else WORDS.get(code, "-")


def page():
    clients = [built_in(name) for name in AGENTS]
    rows = [
        ["", *(f"`{client}`" for client in COLUMNS)],
        ["---"] * (len(COLUMNS) + 1),
        ["Version", *(client.version or "-" for client in clients), "-"],
        *([label, *(cell(probe, each) for each in COLUMNS)] for label, probe in PROBES.items()),
    ]
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    return re.sub(
        r"(?s)(<!-- generated -->\n).*?(<!-- end -->)", rf"\g<1>{table}\2", PAGE.read_text("utf-8")
    )


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
