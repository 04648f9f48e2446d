"""What claude.ai and the Skills API ask of an uploaded skill, and how a README points there.

Neither can be run offline, so each rule is from their guides or from users' reports.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pytest_skills.base.paths import basename, parent
from pytest_skills.base.problem import Location, Problem, Rejected
from pytest_skills.clients.declared import read_by_spec
from pytest_skills.discovery.authored import check_size
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.discovery.verdict import DOCUMENTED
from pytest_skills.installers.commands.page import Passage

ROUTE = "upload"
REFUSED = "upload-refused"
REPORTED = "reported"
# It names the route's outcomes, and searches no folder.
SERVICE = Client("claude.ai", scan=lambda scan: None, folder="", evidence=DOCUMENTED)

MAX_BYTES = 30 * 1024 * 1024
MAX_FILES = 200
_MAX_LENGTHS = {"name": 64, "description": 1024}
_KEYS = ("name", "description", "license", "allowed-tools", "metadata", "compatibility")
_XML_TAG = re.compile(r"</?[A-Za-z_][^<>]*>")
_UNUSUAL_IN_PATH = re.compile(r"[^A-Za-z0-9._/ -]")

_PLACE = re.compile(
    r"\bclaude\.ai\b(?!/(?:code|install))|\bclaude (?:desktop|web|app)\b|\bskills api\b"
    r"|\b(?:capabilities|customize)\W{1,12}(?:skills|upload)\b"
)
_UPLOADING = re.compile(
    r"\bupload(?:s|ed|ing)?\W{1,4}(?:(?:a|the|this|each|any|your|custom|as) ){0,3}skills?\b"
    r"|(?:\bzip|\.skill\b|\bskill(?:\.md|'s folder| folder))[^\n]{0,100}?\bupload"
    r"|\bupload[^\n]{0,100}?(?:\bzip|\.skill\b|\bskill\.md|\W(?:>|\u2192)\W*skills\b)"
)
_DENIED = re.compile(r"(?:not|n't|never|no need to)\W+(?:\w+\W+){0,2}upload")
# How far from the word "upload" the place may be named, unless a heading names it.
_NEAR = 300


class Refusal(NamedTuple):
    # Its code is the one that a client would give for the same fault, or else REFUSED.
    problem: Problem
    # False if the reports leave open whether this very case is refused.
    is_certain: bool = True


def may_say_to_upload(text: str) -> bool:
    """A quick look, before the page is parsed."""
    text = text.lower()
    return "upload" in text and bool(_PLACE.search(text))


def says_to_upload(passages: list[Passage]) -> bool:
    for headings, text in _sections(passages):
        for found in _UPLOADING.finditer(text):
            near = text[max(found.start() - _NEAR, 0) : found.end() + _NEAR]
            is_denied = _DENIED.search(text, max(found.start() - 30, 0), found.end())
            if not is_denied and _PLACE.search(f"{headings} {near}"):
                return True
    return False


def _sections(passages: list[Passage]) -> Iterator[tuple[str, str]]:
    """The headings above each, and its text as one line; both in lower case."""
    headings: dict[int, str] = {}
    words: list[str] = []
    for kind, _, text, level in [*passages, Passage("heading", 0, "")]:
        if kind == "heading":
            yield " ".join(headings.values()), " ".join(words)
            headings = {at: each for at, each in headings.items() if at < level}
            headings[level], words = text.lower()[:_NEAR], []
        words += text.lower().replace("*", "").split()


def entry_files(files: Mapping[str, int]) -> list[str]:
    """Each SKILL.md, the outermost first. The guides also spell it Skill.md."""
    found = (
        name for name in files if basename(name.replace("\\", "/")).lower() == SKILL_FILE.lower()
    )
    return sorted(found, key=lambda name: (name.count("/"), name))


def of_files(files: Mapping[str, int]) -> Iterator[Refusal]:
    """`files` has the size of each file, by its path in the archive."""
    entries = entry_files(files)
    one_folder = "zip one skill's own folder"
    if not entries:
        yield _refusal(f"it has no {SKILL_FILE}", one_folder)
    elif len(entries) > 1:
        cause = f"it has {len(entries)} files named {SKILL_FILE}, and may have only one"
        fix = f"upload each skill by itself, or rename {entries[1]}"
        yield _refusal(cause, fix, REPORTED)
    elif entries[0].count("/") > 1:
        yield _refusal(f"{entries[0]} is more than one folder deep", one_folder)
    elif (folder := parent(entries[0])) and (
        stray := next((name for name in files if not name.startswith(f"{folder}/")), None)
    ):
        yield _refusal(f"{stray} lies outside the skill's folder, {folder}", one_folder)
    lighten = "leave out what the skill does not use"
    if (size := sum(files.values())) >= MAX_BYTES:
        cause = f"its files take {size >> 20} MB, and must stay under {MAX_BYTES >> 20} MB"
        yield _refusal(cause, lighten)
    if len(files) > MAX_FILES:
        cause = f"it has {len(files):,} files, and the limit is {MAX_FILES}"
        yield _refusal(cause, lighten, REPORTED)
    if odd := next(filter(None, map(_UNUSUAL_IN_PATH.search, sorted(files))), None):
        cause = f'the path {odd.string} has "{odd[0]}", which may count as an invalid character'
        fix = "keep paths to ASCII letters, digits, dots, hyphens and underscores, joined by /"
        yield _refusal(cause, fix, REPORTED)._replace(is_certain=False)


def of_entry_file(content: bytes) -> Iterator[Refusal]:
    try:
        check_size(content)
        fields = read_by_spec(content).fields
    except Rejected as rejected:
        yield Refusal(rejected.problem._replace(evidence=DOCUMENTED))
        return
    for key, cause, fix, evidence in _field_faults(fields):
        found = re.search(rb"(?m)^[\"']?%b[\"']?[ \t]*:" % re.escape(key.encode()), content)
        line = content.count(b"\n", 0, found.start()) + 1 if found else 1
        yield Refusal(Problem(REFUSED, cause, fix, evidence, Location(line=line)))


def _field_faults(fields: Mapping[str, object]) -> Iterator[tuple[str, str, str, str]]:
    texts = {key: str(fields[key]).strip() for key in _MAX_LENGTHS}
    for key, limit in _MAX_LENGTHS.items():
        if len(texts[key]) > limit:
            cause = f"the {key} has {len(texts[key]):,} characters, and the limit is {limit:,}"
            yield key, cause, "shorten it", DOCUMENTED
    if odd := re.search(r"[^a-z0-9-]", texts["name"]):
        fix = "use only lowercase letters, digits and hyphens"
        yield "name", f'the name has "{odd[0]}"', fix, DOCUMENTED
    if word := re.search(r"anthropic|claude", texts["name"].lower()):
        yield "name", f'the name has the reserved word "{word[0]}"', "rename it", DOCUMENTED
    if tag := _XML_TAG.search(texts["description"]):
        cause = f"the description has an XML tag, {tag[0][:60]}"
        yield "description", cause, "write it without the angle brackets", DOCUMENTED
    if extra := [str(key) for key in fields if key not in _KEYS]:
        fix = "take it out of the copy that is uploaded"
        yield extra[0], f"an upload may not have the key {', '.join(extra)}", fix, REPORTED


def _refusal(cause: str, fix: str, evidence: str = DOCUMENTED) -> Refusal:
    return Refusal(Problem(REFUSED, cause, fix, evidence))
