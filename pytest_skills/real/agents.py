"""How Codex, OpenCode, Gemini CLI and Copilot CLI list their skills, offline and signed out."""

import json
import re
from pathlib import Path

from pytest_skills.real.client import RealClient
from pytest_skills.real.question import Answer

_GEMINI_ENTRY = re.compile(
    r"(?P<name>.*?) \[(?P<state>Enabled|Disabled)\](?P<built_in> \[Built-in\])?\n"
    r"  Description: (?P<description>.*?)\n"
    r"  Location: +(?P<file>[^\n]*)\n\n",
    re.DOTALL,
)


def codex(client: RealClient) -> list[Answer]:
    with client.dialogue("app-server") as server:
        caller = {"name": "pytest-skills", "version": "0"}
        server.send({"id": 1, "method": "initialize", "params": {"clientInfo": caller}})
        server.receive(id=1)
        server.send({"method": "initialized"})
        where = {"cwds": [str(client.question.cwd)]}
        server.send({"id": 2, "method": "skills/list", "params": where})
        (listing,) = server.receive(id=2)["result"]["data"]
    return [
        Answer(skill["name"], client.folder(Path(skill["path"]).parent), skill["description"])
        for skill in listing["skills"]
        if skill["scope"] != "system" and skill.get("enabled", True)
    ]


def opencode(client: RealClient) -> list[Answer]:
    switches = ("DISABLE_MODELS_FETCH", "DISABLE_AUTOUPDATE", "PURE")
    reply = client.run("debug", "skill", env={f"OPENCODE_{switch}": "1" for switch in switches})
    return [
        Answer(skill["name"], client.folder(file.parent), skill.get("description", ""))
        for skill in json.loads(reply)
        # A built-in's location is not a path.
        if (file := Path(skill["location"])).is_absolute()
    ]


def gemini(client: RealClient) -> list[Answer]:
    # Without the second it starts itself again, for a larger heap, and takes twice as long.
    switches = {"GEMINI_CLI_TRUST_WORKSPACE": "true", "GEMINI_CLI_NO_RELAUNCH": "true"}
    reply = client.run("skills", "list", env=switches)
    _, heading, entries = reply.partition("Discovered Agent Skills:\n\n")
    if not heading and "No skills discovered" in client.output:
        return []
    if not heading or _GEMINI_ENTRY.sub("", entries).strip():
        raise ValueError("not a list of skills")
    return [
        Answer(entry["name"], client.folder(Path(entry["file"]).parent), entry["description"])
        for entry in _GEMINI_ENTRY.finditer(entries)
        if entry["state"] == "Enabled" and not entry["built_in"]
    ]


def copilot(client: RealClient) -> list[Answer]:
    # Without the second it unpacks 200 MB into every new home.
    switches = {"COPILOT_OFFLINE": "true", "COPILOT_PKG_CACHE_HOME": str(client.kept)}
    return [
        Answer(skill["name"], client.folder(skill["path"]), skill.get("description", ""))
        for skill in json.loads(client.run("skill", "list", "--json", env=switches))
        if skill["source"] != "builtin" and skill["enabled"]
    ]
