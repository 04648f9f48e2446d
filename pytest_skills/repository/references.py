"""The files in a skill's folder, and whether its text gives the path of a skill inside it."""

import re

from pytest_skills.base import limits
from pytest_skills.base.paths import basename, join
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.markdown import links

_CLUTTER = frozenset({".git", "node_modules", "__pycache__", ".DS_Store", ".venv"})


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
