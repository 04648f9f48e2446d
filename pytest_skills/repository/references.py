"""The files in a skill's folder, and which of them its text refers to."""

import re

from pytest_skills.base import limits
from pytest_skills.base.paths import basename, join, parent
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.skill import COMMON_PAGES, SKILL_FILE
from pytest_skills.repository.markdown import links

_CLUTTER = frozenset({".git", "node_modules", "__pycache__", ".DS_Store", ".venv"})
# In prose, these names mean the reader's own files.
_EVERYONES = re.compile(
    rf"\..*|({COMMON_PAGES})\.md|(package(-lock)?|tsconfig)\.json"
    r"|pyproject\.toml|requirements\.txt|__init__\.py|[^.]*",
    re.IGNORECASE,
)
_BEFORE_A_COMMAND = re.compile(
    # Where a command starts, then any folder; or a code span that starts with a folder.
    r"(?:(?:^\s*(?:\$ )?|(?:&&|\||;|\$\() ?|\b(?:run|execute|call):? `?)\"?(?:[\w.${}<>~/-]*/)?"
    r"|`\"?(?:\.|\$\{?\w+\}?)/)\Z",
    re.IGNORECASE,
)


def companions(disk: Disk, folder: str) -> list[str]:
    """Relative paths of the skill's other files and broken links, without skills nested in it."""
    found = []
    entered = {disk.resolve(folder)}
    pending = [""]
    while pending:
        prefix = pending.pop()
        for name in disk.listing(f"{folder}/{prefix}".rstrip("/")):
            relative, path = f"{prefix}{name}", f"{folder}/{prefix}{name}"
            if name in _CLUTTER or relative == SKILL_FILE:
                continue
            if not disk.is_folder(path):
                found.append(relative)
            elif SKILL_FILE not in disk.listing(path) and disk.resolve(path) not in entered:
                entered.add(disk.resolve(path))
                pending += [f"{relative}/"] if relative.count("/") < limits.FOLDER_DEPTH else []
    return sorted(found)


def digest_of(disk: Disk, folder: str) -> str:
    """It changes with the skill's files, and not with the line ends of a checkout."""
    from hashlib import sha256

    digest = sha256()
    for name in (SKILL_FILE, *companions(disk, folder)):
        content = (disk.content(f"{folder}/{name}") or b"").replace(b"\r\n", b"\n")
        digest.update(f"{name!a} {len(content)} ".encode() + content)
    return digest.hexdigest()[:16]


def gives_path(text: str, outer: str, inner: str) -> bool:
    """Return whether the text of the skill in `outer` gives the path of the folder `inner`.

    The path may start at the skill, at a variable or at any folder above the skill. A bare word
    is no path, and neither is the path of another file in `inner`.
    """
    relative = inner[len(outer) + 1 :]
    if any(join(outer, target) in (inner, f"{inner}/{SKILL_FILE}") for _, target in links(text)):
        return True
    pattern = rf"(?<![\w.-]){re.escape(relative)}(/{re.escape(SKILL_FILE)}|/)?(?![\w/-]|\.\w)"
    for match in re.finditer(pattern, text):
        before = text[max(0, match.start() - 200) : match.start()]
        lead = re.split(r"[^\w./~${}<>-]", before)[-1]
        # A slash alone before the name makes it a command, such as /review.
        is_path = "/" in lead[1:] or "/" in match[0] or before.endswith("](")
        if is_path and _leads_to(lead.rpartition("/")[0], outer):
            return True
    return False


def _leads_to(lead: str, folder: str) -> bool:
    """Return whether the start of a path, in a skill's text, can mean that skill's `folder`."""
    if lead in ("", ".") or re.search(r"(?:[}>]|\$\w+)\Z", lead):
        return True
    return basename(lead) == basename(folder)


def referred_to(
    disk: Disk, folder: str, wanted: list[str], others: list[str]
) -> dict[str, tuple[str, int]]:
    """Each of `wanted` that SKILL.md, or a page that it leads to, names; with where it does."""
    found: dict[str, tuple[str, int]] = {}
    unseen = [*wanted, *(name for name in others if name.endswith(".md"))]
    pages = [SKILL_FILE]
    for page in pages:
        text = disk.text(f"{folder}/{page}") or ""
        linked = {join(parent(f"{folder}/{page}"), target): line for line, target in links(text)}
        for name in list(unseen):
            line = linked.get(f"{folder}/{name}") or _mention(text, basename(folder), name, others)
            if line:
                unseen.remove(name)
                found[name] = page, line
                pages += [name] if name.endswith(".md") else []
    return {name: found[name] for name in wanted if name in found}


def is_run_directly(text: str, name: str) -> bool:
    """Whether the text has the file run as a command, and not through an interpreter."""
    for found in re.finditer(rf"{re.escape(name)}(?![\w/-]|\.\w)", text):
        start = max(text.rfind("\n", 0, found.start()) + 1, found.start() - 200)
        if _BEFORE_A_COMMAND.search(text[start : found.start()]):
            return True
    return False


def _mention(text: str, slug: str, name: str, others: list[str]) -> int | None:
    """The line on which code or prose names the file, or its folder if all of that is wanted."""
    spellings = [name] if "/" in name or not _EVERYONES.fullmatch(name) else [f"./{name}"]
    if "/" in name:
        is_telling = basename(name) in text and not _EVERYONES.fullmatch(basename(name))
        if is_telling and basename(name) not in map(basename, others):
            spellings.append(basename(name))
        top = name.partition("/")[0]
        if f"]({top}/" in text and not any(other.startswith(f"{top}/") for other in others):
            spellings.append(f"]({top}/")
    # What may lead up to a path in the skill: nothing, ./, a variable, or the skill's own folder.
    lead = re.compile(rf"(?:^|[^\w/.-]|(?<![\w.])\./|[}}>]/|\$\w+/|\b{re.escape(slug)}/)\Z")
    for spelling in (each for each in spellings if each in text):
        for match in re.finditer(rf"{re.escape(spelling)}(?![\w/-]|\.\w)", text):
            before = text[max(0, match.start() - 200) : match.start()]
            if spelling.startswith("](") or lead.search(before):
                return text.count("\n", 0, match.start()) + 1
    return None
