"""The Agent Skills spec's own rules, which only a strict run enforces.

They follow the text at https://agentskills.io/specification.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any
from unicodedata import normalize

from pytest_skills.base.paths import basename, parent
from pytest_skills.base.problem import Location, Problem, Rejected
from pytest_skills.clients.declared import read_by_spec
from pytest_skills.discovery.frontmatter import typed
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.rules.rule import Judged, Rule

KEYS = ("name", "description", "license", "compatibility", "metadata", "allowed-tools")
MAX_LENGTHS = {"name": 64, "description": 1024, "compatibility": 500}


def violations(
    content: bytes, folder_name: str, keys_in_use: Collection[str] = ()
) -> Iterator[Problem]:
    """Each way in which a SKILL.md departs from the spec, but for having `keys_in_use`."""
    try:
        header = read_by_spec(content)
    except Rejected as rejected:
        yield rejected.problem._replace(code="spec-violation")
        return
    for key, cause, fix in (
        *_name_faults(str(header.name), folder_name),
        *_field_faults(header.fields, keys_in_use),
        *_metadata_faults(header.fields.get("metadata", {})),
    ):
        yield Problem("spec-violation", cause, fix, at=Location(line=_line_of(key, content)))


def _name_faults(name: str, folder_name: str) -> Iterator[tuple[str, str, str]]:
    if name != name.lower() or not re.fullmatch(r"[^\W_]+(-[^\W_]+)*", name):
        fix = "use lowercase letters and digits, joined by single hyphens"
        yield "name", f'the name is "{name}"', fix
    # macOS may spell an accented folder name with other code points than the file does.
    if normalize("NFC", name) != normalize("NFC", folder_name):
        cause = f'the name "{name}" is not its folder\'s, "{folder_name}"'
        yield "name", cause, "rename one after the other"


def _field_faults(
    fields: Mapping[str, Any], keys_in_use: Collection[str]
) -> Iterator[tuple[str, str, str]]:
    for key in ("license", "compatibility", "allowed-tools"):
        if isinstance(fields.get(key), list | dict):
            yield key, f'"{key}" is not text', "write it as one line of text"
    if "compatibility" in fields and _is_empty(fields["compatibility"]):
        yield "compatibility", '"compatibility" is empty', "say what the skill needs, or remove it"
    for key, limit in MAX_LENGTHS.items():
        if isinstance(text := fields.get(key), str) and (length := len(text.strip())) > limit:
            cause = f"the {key} has {length:,} characters, and the limit is {limit:,}"
            yield key, cause, "shorten it"
    if extra := [key for key in fields if key not in KEYS and key not in keys_in_use]:
        is_text = not any(isinstance(fields[key], list | dict) for key in extra)
        fix = f'move it under "metadata:"{"" if is_text else " as one line of text"}, or remove it'
        yield extra[0], f"the spec has no key {', '.join(extra)}", fix


def _metadata_faults(metadata: Any) -> Iterator[tuple[str, str, str]]:
    """A bare number or boolean counts as text, as it does for the spec's reference validator."""
    if isinstance(metadata, dict):
        if nested := [key for key, value in metadata.items() if isinstance(value, list | dict)]:
            cause = f'in "metadata", the value of {", ".join(nested)} is not text'
            yield "metadata", cause, "give each key one line of text"
    else:
        yield "metadata", '"metadata" is not a mapping', "put indented key: value lines under it"


def _is_empty(value: Any) -> bool:
    return typed(value) is None or (isinstance(value, str) and not value.strip())


def _line_of(key: str, content: bytes) -> int:
    text = content.decode("utf-8-sig", "replace")
    found = re.search(rf"^[\"']?{re.escape(key)}[\"']?[ \t]*:", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else 1


class Spec(Rule):
    needs_source = False

    def faults(self, judged: Judged) -> Iterator[Observation]:
        skill = judged.skill
        content = skill.disk.content(skill.file) if self.options.strict else None
        if content is None:
            return
        # A key that a client in use reads is no fault, since the skill would change without it.
        keys = {key for client in judged.clients for key in client.frontmatter_keys}
        for problem in violations(content, basename(parent(skill.file)), keys):
            yield fault("", "breaks the Agent Skills spec", problem)
