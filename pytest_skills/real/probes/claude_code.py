"""Read Claude Code's command menu, which holds no paths, and the list that it sends its model."""

import functools
import json
import os
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from pytest_skills.base.paths import parent
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.real.client import RealClient, real_client
from pytest_skills.real.mock_model import ADDRESS, KEY
from pytest_skills.real.model_requests import PROMPT, first_turn
from pytest_skills.real.probe import Probe
from pytest_skills.real.programs import Program
from pytest_skills.real.question import Answer, Offer, Question, empty_world

PROGRAM = Program(
    "npm",
    "@anthropic-ai/claude-code",
    "claude",
    native="@anthropic-ai/claude-code-*/claude",
    etc="claude-code",
    seeks_above=(".claude",),
)

_SDK_MODE = ("-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose")
# A listing must not start the world's MCP servers or hooks.
_INERT = ("--strict-mcp-config", "--settings", '{"disableAllHooks": true}')
OFFLINE = {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1"}
WITH_MOCK_MODEL = {**OFFLINE, "ANTHROPIC_BASE_URL": ADDRESS, "ANTHROPIC_API_KEY": KEY}

# The menu says where an entry is from: a plugin before the description, any other source after.
_SOURCE_AFTER = re.compile(r" \((project|user|managed|policy|plugin\b[^()]*)(, [^()]*)?\)\Z")
_PLUGIN_BEFORE = re.compile(r"\A\([^()]*\) ")
_PLACEHOLDERS = ("Skill", "Custom command", "Plugin skill", "Plugin command")
_DESCRIBED = re.compile(r"""^description: ["']?(Skill in .*?)["']?$""", re.MULTILINE)
_SCOPE = re.compile(r" \((scoped to|from) .* — .*\)\Z")
_MODEL_LIST = re.compile(r"for use with the Skill tool:\n\n- (.+(?:\n(?!</?system).+)*)")


def _menu(client: RealClient) -> list[Answer]:
    # The menu also holds the scripts in a `workflows` folder, which are not skills.
    commands = [command for command in _commands(client) if command.get("source") != "workflow"]
    if any("builtin" in command for command in commands):
        custom = [command for command in commands if not command.get("builtin")]
    else:
        built_in = _built_in(client.version)
        custom = [command for command in commands if not _is_among(built_in, command)]
    descriptions = [_as_written(command["description"]) for command in custom]
    copied = _repeated_descriptions(client.question.root)
    return [
        Answer(
            command["name"],
            None if description in copied else _described_folder(description, client.question),
            description,
        )
        for command, description in zip(custom, descriptions, strict=True)
    ]


def _flags(question: Question) -> list[str]:
    flags = [f"--add-dir={folder}" for folder in question.add_dirs]
    flags += [f"--plugin-dir={folder}" for folder in question.plugin_dirs]
    return [*_INERT, *flags, *([f"--model={question.model}"] if question.model else [])]


def _commands(client: RealClient) -> list[dict[str, Any]]:
    with client.dialogue(*_SDK_MODE, *_flags(client.question), env=OFFLINE) as claude:
        request = {"subtype": "initialize"}
        claude.send({"type": "control_request", "request_id": "1", "request": request})
        commands = claude.receive(type="control_response")["response"]["response"]["commands"]
    return [{**command, "name": _shown(command["name"])} for command in commands]


def _shown(label: object) -> str:
    """The oldest releases pass on a `name:` of any type, which the menu then prints."""
    if isinstance(label, list):
        return ",".join(map(_shown, label))
    if isinstance(label, dict):
        return "[object Object]"
    return label if isinstance(label, str) else json.dumps(label)


@functools.cache
def _built_in(version: str) -> dict[str, str]:
    """Older releases do not mark their own commands, so ask what an empty project has."""
    with empty_world() as question, real_client("claude-code", version, question) as client:
        return {command["name"]: command["description"] for command in _commands(client)}


def _is_among(built_in: dict[str, str], command: dict[str, Any]) -> bool:
    if command["name"] not in built_in:
        return False
    # A few built-in descriptions vary, but they do not name a source as a skill's does.
    description: str = command["description"]
    sourced = _SOURCE_AFTER.search(description) or _PLUGIN_BEFORE.match(description)
    return description == built_in[command["name"]] or not sourced


def _as_written(description: str) -> str:
    bare, found = _SOURCE_AFTER.subn("", description)
    bare = _SCOPE.sub("", bare) if found else _PLUGIN_BEFORE.sub("", description)
    return "" if bare in _PLACEHOLDERS else bare.replace("&lt;", "<").replace("&gt;", ">")


def _repeated_descriptions(root: Path) -> set[str]:
    """An installed copy is described as its source is, which then tells no folder."""
    files = (Path(folder, SKILL_FILE) for folder, _, names in os.walk(root) if SKILL_FILE in names)
    readable = (file for file in files if file.is_file() and os.access(file, os.R_OK))
    texts = (file.read_text("utf-8", "replace") for file in readable if not file.is_symlink())
    counts = Counter(found[1] for text in texts if (found := _DESCRIBED.search(text)))
    return {description for description, count in counts.items() if count > 1}


def _described_folder(description: str, question: Question) -> Path | None:
    if not description.startswith("Skill in "):
        return None
    folder = os.path.realpath(question.path(description.removeprefix("Skill in ")))
    in_world = Path(folder).is_relative_to(question.root)
    return Path(folder) if in_world and os.path.isdir(folder) else None


def _without_linked_folder(answer: Answer, scan: Scan) -> Answer:
    """The description names where a linked SKILL.md leads, not where it was found."""
    for skill in scan.loaded:
        is_linked = parent(skill.file) != skill.folder
        if is_linked and skill.name == answer.name and Path(skill.file).parent == answer.folder:
            return answer._replace(folder=None)
    return answer


def offers_in(turn: str, client: RealClient) -> list[Offer]:
    """From every list in the text of a turn: skills that wake later come in a further one."""
    built_in = _built_in_offers(client.version, client.question.model)
    return [offer for each in _model_lists(turn) for offer in _not_built_in(each, built_in, client)]


def _not_built_in(entries: list[Offer], built_in: list[Offer], client: RealClient) -> list[Offer]:
    """Built-ins come late and in one order, and a skill may have the name of one."""
    names = [offer.name for offer in built_in]
    found: list[int] = []
    for index, (name, text) in reversed(list(enumerate(entries))):
        place = names.index(name) if name in names else None
        if place is not None and built_in[place].description.startswith(text.rstrip("…")[:20]):
            found.append(index)
            del names[place:]
    # Without its text, the first of them could as well be the last of the user's own.
    first = entries[found[-1]] if found else None
    if first and not first.description and any(own.name == first.name for own in _menu(client)):
        found.pop()
    return [entry for index, entry in enumerate(entries) if index not in found]


def _model_lists(turn: str) -> list[list[Offer]]:
    """A built-in's description may have several lines."""
    return [
        [Offer(*entry.split(": ", 1)) for entry in lines.split("\n- ")]
        for lines in _MODEL_LIST.findall(turn)
    ]


def _first_turn(client: RealClient) -> str:
    return first_turn(client, "-p", PROMPT, *_flags(client.question), env=WITH_MOCK_MODEL)


@functools.cache
def _built_in_offers(version: str, model: str | None) -> list[Offer]:
    with empty_world() as empty:
        question = replace(empty, model=model, env={"SLASH_COMMAND_TOOL_CHAR_BUDGET": "100000"})
        with real_client("claude-code", version, question) as client:
            return [offer for each in _model_lists(_first_turn(client)) for offer in each]


def _offers(client: RealClient) -> list[Offer]:
    return offers_in(_first_turn(client), client)


PROBE = Probe(_menu, shows_folders=False, to_record=_without_linked_folder, ask_model=_offers)
