"""The skills that Codex makes of a plugin's commands when it installs the plugin."""

import re
from collections.abc import Iterator
from typing import Any

from pytest_skills.base.paths import basename, join
from pytest_skills.base.problem import Rejected
from pytest_skills.clients.codex.manifest import listed_paths
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.disk import Unreadable
from pytest_skills.discovery.file_tree import File, Folder, Node, walk
from pytest_skills.discovery.memory_disk import MemoryDisk
from pytest_skills.discovery.skill import SKILL_FILE

COMMAND_SKILLS = ".codex-plugin/migrated-command-skills"
MAX_NAME = 64
MAX_BYTES = 4000

_PARTS = re.compile(r"---\r?\n(.*?)\r?\n---(.*)", re.DOTALL)
_NEEDS_EXPANDING = re.compile(r"\$ARGUMENTS|\$[0-9]|! ?`|(?<!\S)@\S")
_AGENTS_FILE = re.compile(r"\bagents\.md\b", re.ASCII | re.IGNORECASE)
_SKILL = """---
name: "{name}"
description: "{description}"
---

# {name}

Use this skill when the user asks to run the migrated source command `{command}`.

## Command Template

{body}
"""


def command_skills(disk: MemoryDisk, plugin: str, manifest: dict[str, Any]) -> Folder | None:
    """For the installed copy at `plugin`. Commands that would share a name are all left out."""
    is_default = manifest.get("commands") is None
    paths = ["commands"] if is_default else listed_paths(manifest, "commands")
    made: dict[str, dict[str, bytes]] = {}
    for file, command in (each for path in paths for each in _commands(disk, join(plugin, path))):
        name = "-".join(re.findall("[A-Za-z0-9]+", f"source-command-{command}")).lower()
        try:
            skill = _as_skill(disk.read(file).decode(), name, command)
        except UnicodeDecodeError:
            return None
        except Unreadable:
            continue
        if skill and len(name) <= MAX_NAME and basename(file) != "README.md":
            made.setdefault(name, {})[file] = skill
    skills: dict[str, Node] = {
        name: Folder({SKILL_FILE: File(content=skill)})
        for name, by_file in made.items()
        for skill in by_file.values()
        if len(by_file) == 1 and len(skill) <= MAX_BYTES
    }
    return Folder(skills) if skills else None


def _commands(disk: MemoryDisk, top: str) -> Iterator[tuple[str, str]]:
    """Each command's file and name."""
    for path, node in walk(found, top) if (found := disk.node(top)) else ():
        if isinstance(node, File) and basename(path)[1:].endswith(".md"):
            yield path, (path[len(top) + 1 :] or basename(path))[:-3].replace("/", "-")


def _as_skill(text: str, name: str, command: str) -> bytes | None:
    parts = _PARTS.match(text)
    if parts is None:
        return None
    try:
        document = frontmatter.parse_strictly(parts[1].replace("\r\n", "\n") + "\n")
        description = document.fields.get("description")
    except Rejected:
        return None
    body = parts[2].strip() or "No command template body was found."
    if not isinstance(description, str) or frontmatter.typed(description) is None:
        return None
    if not description.strip() or _NEEDS_EXPANDING.search(body) or ("{{" in body and "}}" in body):
        return None
    quoted = description.strip().replace("\\", "\\\\").replace('"', '\\"')
    quoted, body = (_AGENTS_FILE.sub("AGENTS.md", each) for each in (quoted, body))
    skill = _SKILL.format(name=name, description=quoted, command=command, body=body)
    return skill.encode(errors="replace")
