"""The folders that Claude Code reads, strongest first."""

from typing import Literal, NamedTuple

from pytest_skills.base.paths import lineage, parent, within
from pytest_skills.base.problem import Problem
from pytest_skills.clients.claude_code.settings import (
    Settings,
    config_folder,
    is_bare,
    is_safe_mode,
    is_set,
    main_checkout,
    repository,
    setting_sources,
)
from pytest_skills.discovery.git import is_ignored, up_to
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.verdict import DOCUMENTED

NESTED_DISCOVERY = "2.1.6"
ADD_DIR_FLAG = "2.1.32"
ADD_DIR_COMMAND = "2.1.169"
WORKTREE_COMMANDS = "2.1.90"
WORKTREE_FALLBACK = "2.1.277"

Source = Literal["managed", "user", "project", "added", "nested"]


class Root(NamedTuple):
    source: Source
    # Holds skills/ and commands/.
    config: str
    gives: tuple[str, ...] = ("skills", "commands")

    @property
    def base(self) -> str:
        return parent(self.config)

    @property
    def skills(self) -> str:
        return f"{self.config}/skills"


def roots(scan: Scan, settings: Settings) -> list[Root]:
    place = scan.place
    names = [".claude", ".agents"] if scan.client.is_guide else [".claude"]
    found = [Root("managed", f"{place.etc}/claude-code/.claude"), Root("user", config_folder(scan))]
    found += [Root("user", f"{place.home}/{name}") for name in names[1:]]
    found += [Root("project", f"{base}/{name}") for base in _project(scan) for name in names]
    found += _fallback(scan)
    found += [Root("added", f"{base}/.claude") for base in _added(scan)]
    found += [Root("nested", f"{base}/.claude", ("skills",)) for base in _nested(scan)]
    kept = []
    for root in found:
        if switch := _switched_off(scan, root.source):
            scan.bar(
                root.config, Problem("disabled", f"{switch} hides it", f"start without {switch}")
            )
        elif not (locked := settings.policy.plugins_only("skills")):
            kept.append(root)
        elif root.source == "managed":
            kept.append(root._replace(gives=("skills",)))
        else:
            scan.bar(root.skills, locked)
            scan.bar(f"{root.config}/commands", locked)
    return kept


def _switched_off(scan: Scan, source: Source) -> str | None:
    if is_safe_mode(scan):
        return "safe mode"
    if is_bare(scan) and source != "added":
        return "--bare"
    if source == "managed" and is_set(scan, "CLAUDE_CODE_DISABLE_POLICY_SKILLS"):
        return "CLAUDE_CODE_DISABLE_POLICY_SKILLS"
    needed = "user" if source == "user" else "project"
    if source != "managed" and needed not in setting_sources(scan):
        return "--setting-sources"
    return None


def _project(scan: Scan) -> list[str]:
    """Up to the first folder with any .git entry, stopping before home."""
    place, disk = scan.place, scan.disk
    upward = disk.upward(place.cwd)
    if place.home in upward:
        upward = upward[: upward.index(place.home)]
    return up_to(upward, lambda folder: disk.exists(f"{folder}/.git")) or upward


def _fallback(scan: Scan) -> list[Root]:
    """A linked worktree takes from the main checkout what its own root has no folder for."""
    top = repository(scan)
    main = main_checkout(scan, top) if top else None
    if main is None:
        return []
    boundaries = {"skills": WORKTREE_FALLBACK, "commands": WORKTREE_COMMANDS}
    gives = tuple(
        kind
        for kind, boundary in boundaries.items()
        if scan.client.since(boundary)
        and (top == scan.place.home or not scan.disk.exists(f"{top}/.claude/{kind}"))
    )
    return [Root("project", f"{main}/.claude", gives)]


def _added(scan: Scan) -> list[str]:
    place, client = scan.place, scan.client
    added: list[str] = []
    for folders, way, boundary in (
        (place.add_dirs, "--add-dir", ADD_DIR_FLAG),
        (place.later_dirs, "/add-dir", ADD_DIR_COMMAND),
    ):
        if client.since(boundary) and not client.is_guide:
            added += folders
            continue
        cause = f"{client} may read files in a folder given to {way}, but takes no skills from it"
        fix = "put the skill, or a link to it, in ~/.claude/skills"
        if not client.is_guide:
            fix += f", or upgrade to {boundary}"
        for folder in folders:
            scan.bar(f"{folder}/.claude/skills", Problem("added-dir-not-scanned", cause, fix))
    return added


def _nested(scan: Scan) -> list[str]:
    """Subfolders' skills load once a file beneath them has been read."""
    place = scan.place
    nested = []
    for file in place.files_read:
        for folder in lineage(parent(file)):
            if folder == place.cwd or not within(folder, place.cwd):
                break
            if not scan.client.since(NESTED_DISCOVERY):
                cause = f"subfolders' skills are read only from {NESTED_DISCOVERY}"
                problem = Problem("outside-search-path", cause, "upgrade", DOCUMENTED)
                scan.bar(f"{folder}/.claude/skills", problem)
            elif is_ignored(scan.disk, folder):
                cause = f"git ignores {scan.show(folder)}"
                problem = Problem(
                    "skipped-folder", cause, "start in that folder, or stop ignoring it"
                )
                scan.bar(f"{folder}/.claude/skills", problem)
            else:
                nested.append(folder)
    return list(dict.fromkeys(nested))
