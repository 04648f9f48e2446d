"""Compare a tarball with the skills that its manifest names."""

from collections.abc import Iterable
from itertools import takewhile

from pytest_skills.artifacts.model import Package
from pytest_skills.base.paths import basename
from pytest_skills.base.patterns import alternatives, covers, is_literal
from pytest_skills.discovery.skill import SKILL_FILE


def unkept_promises(package: Package, files: Iterable[str]) -> list[str]:
    """Each skills folder or SKILL.md that the manifest names, and of which no skill was packed."""
    packed = [name for name in files if basename(name) == SKILL_FILE]
    promised = (_promise(glob) for named in package.named_paths for glob in alternatives(named))
    return [
        promise
        for promise in dict.fromkeys(promised)
        if promise and not any(covers(promise, name) for name in packed)
    ]


def holds_any(promise: str, files: Iterable[str]) -> bool:
    return any(covers(promise, name) for name in files)


def _promise(glob: str) -> str | None:
    """Where a glob says that a SKILL.md is. No build brings in what lies outside the package."""
    parts = glob.split("/")
    if parts[0] == "..":
        return None
    if parts[-1] == SKILL_FILE:
        return None if "**" in parts and "skills" not in parts else glob
    if "skills" not in parts:
        return None
    end = parts.index("skills") + 1
    # Past the skill's own folder, the glob picks among its files.
    own = takewhile(lambda part: is_literal(part) and "." not in part, parts[end : end + 1])
    return "/".join([*parts[:end], *own])
