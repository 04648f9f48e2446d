"""The folders in which a user has accepted Claude Code's trust dialog."""

from pytest_skills.base.problem import Problem
from pytest_skills.discovery.git import up_to
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import OverLimit, dig, json_object

_ACCEPTED = "hasTrustDialogAccepted"


def distrust(scan: Scan, what: str) -> Problem | None:
    """Trust reaches down from the repository's root, but not from above it."""
    try:
        if _trusted(scan, _up_to_repository(scan) or [scan.place.cwd]):
            return None
    except OverLimit as unread:
        return unread.problem
    trust = Setting(scan, _file(scan), ("projects", scan.place.cwd, _ACCEPTED))
    cause = f"{what} only once {trust} records trust in it"
    fix = f"accept the trust dialog, which writes to {trust}"
    return Problem("untrusted", cause, fix, at=trust.locate())


def above_trust(scan: Scan) -> list[str]:
    """The folders above the outermost trusted one. There are none if nothing is trusted."""
    folders = _up_to_repository(scan) or scan.disk.upward(scan.place.cwd)
    try:
        trusted = _trusted(scan, folders)
    except OverLimit:
        scan.caveat(_file(scan), "is too large for us to read which folders are trusted")
        return []
    return folders[folders.index(trusted[-1]) + 1 :] if trusted else []


def _file(scan: Scan) -> str:
    return f"{scan.place.from_env('CLAUDE_CONFIG_DIR', scan.place.home)}/.claude.json"


def _up_to_repository(scan: Scan) -> list[str] | None:
    disk = scan.disk
    return up_to(disk.upward(scan.place.cwd), lambda folder: disk.exists(f"{folder}/.git"))


def _trusted(scan: Scan, folders: list[str]) -> list[str]:
    state = json_object(scan, _file(scan))
    return [folder for folder in folders if dig(state, "projects", folder, _ACCEPTED)]
