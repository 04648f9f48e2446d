"""Ask Codex's app server for its skills, and Codex for the prompt that it would send."""

import json
import re
from pathlib import Path

from pytest_skills.real.client import RealClient
from pytest_skills.real.model_requests import texts_in
from pytest_skills.real.probe import Probe
from pytest_skills.real.programs import Program
from pytest_skills.real.question import Answer, Offer

PROGRAM = Program(
    "npm",
    "@openai/codex",
    "codex",
    etc="codex",
    seeks_above=(".codex", ".claude-plugin", ".codex-plugin", ".cursor-plugin"),
)

_ROOT = re.compile(r"^- `(r\d+)` = `(.*)`$", re.MULTILINE)
_ENTRY = re.compile(r"- (?P<name>.*?)(?:: (?P<about>.*?) |:? ?)\(file: (?P<file>.*)\)")
# With features.compress_skill_paths, where a skill's folder has its name.
_SHORT_ENTRY = re.compile(r"- (?P<name>(?:(?!: ).)*?) \[(?P<file>r\d+)](?:: (?P<about>.*))?")


def _listing(client: RealClient) -> list[Answer]:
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


def _offers(client: RealClient) -> list[Offer]:
    model = client.question.model
    chosen = ["-c", f"model={json.dumps(model)}"] if model else []
    texts = texts_in(json.loads(client.run(*chosen, "debug", "prompt-input")))
    text = next((each for each in texts if each.startswith("<skills_instructions>")), "")
    roots = dict(_ROOT.findall(text))

    def is_built_in(file: str) -> bool:
        first, _, rest = file.partition("/")
        return "/skills/.system/" in f"{roots.get(first, first)}/{rest}"

    entries = (_SHORT_ENTRY.fullmatch(line) or _ENTRY.fullmatch(line) for line in text.split("\n"))
    return [
        Offer(entry["name"], entry["about"] or "")
        for entry in entries
        if entry and not is_built_in(entry["file"])
    ]


PROBE = Probe(_listing, ask_model=_offers)
