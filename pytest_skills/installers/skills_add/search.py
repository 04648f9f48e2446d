"""Which skills of a checkout `skills add` offers."""

import re
from typing import Any

from pytest_skills.base.paths import basename, within
from pytest_skills.base.problem import Location, Problem, Rejected
from pytest_skills.clients.skills_cli import read_header
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.disk import Kind, Unreadable
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import RENAME_ONE
from pytest_skills.discovery.settings import dig, json_object, table
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.installers.skills_add.manifests import plugin_folders

AGENT_FOLDERS = tuple(
    f".{agent}/skills"
    for agent in (
        *("agents", "claude", "cline", "codebuddy", "codex", "commandcode", "continue", "factory"),
        *("github", "goose", "grok", "iflow", "junie", "kilo", "kilocode", "kimchi", "kiro"),
        *("minimax", "mux", "neovate", "opencode", "openhands", "pi", "posit/assistant", "qoder"),
        *("roo", "trae", "windsurf", "zcode", "zencoder"),
    )
)
USUAL_FOLDERS = (
    *("skills", "skills/.curated", "skills/.experimental", "skills/.system"),
    *AGENT_FOLDERS,
)
SKIPPED = frozenset({"node_modules", ".git", "dist", "build", "__pycache__"})
USUAL_DEPTH = 3
FULL_DEPTH = 5
_ESCAPES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b[ -~]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Search:
    """Folders are spelled as they were reached, which may be through a link."""

    def __init__(self, install: Install, *, shows_internal: bool) -> None:
        self.install = install
        # Each name to its folder, in the order of installing.
        self.offered: dict[str, str] = {}
        self.passed_over: dict[str, Problem] = {}
        # Those whose SKILL.md was opened.
        self.read: set[str] = set()
        # Where each link that was met, and not followed, leads.
        self.links: dict[str, str] = {}
        self.stopped_at_root = False
        self.searched_in_full = False
        setting = install.place.env.get("INSTALL_INTERNAL_SKILLS")
        self._shows_internal = shows_internal or setting in ("1", "true")
        self._lock = Setting(install, f"{install.clone}/skills-lock.json", ("skills",))
        self._locked = _locked_names(json_object(install, self._lock.file))

    def run(self) -> None:
        start = self.install.start
        is_full = "--full-depth" in self.install.request.flags
        self._try(start)
        if self.offered and not is_full:
            self.stopped_at_root = True
            return
        self._walk(start, 1)
        for folder in USUAL_FOLDERS:
            self._walk(f"{start}/{folder}", USUAL_DEPTH)
        for folder in dict.fromkeys(plugin_folders(self.install)):
            self._walk(folder, 1)
        if is_full or not self.offered:
            self.searched_in_full = True
            self._walk_in_full(start, FULL_DEPTH)

    def pass_over(self, folder: str, problem: Problem) -> None:
        self.passed_over[folder] = problem
        self.install.leave_out(f"{folder}/{SKILL_FILE}", problem)

    def _walk(self, folder: str, depth: int) -> None:
        disk = self.install.disk
        for name, kind in disk.listing(folder).items():
            child = f"{folder}/{name}"
            if kind is Kind.LINK and disk.is_folder(child):
                self.links.setdefault(disk.resolve(child), child)
            elif kind is Kind.FOLDER and not self._try(child) and depth > 1 and name not in SKIPPED:
                self._walk(child, depth - 1)

    def _walk_in_full(self, folder: str, depth: int) -> None:
        self._try(folder)
        for name, kind in self.install.disk.listing(folder).items() if depth else ():
            if kind is Kind.FOLDER and name not in SKIPPED:
                self._walk_in_full(f"{folder}/{name}", depth - 1)

    def _try(self, folder: str) -> bool:
        """Offer the skill in `folder`, if it can be. True if there is a SKILL.md at all."""
        if not self.install.disk.is_file(f"{folder}/{SKILL_FILE}"):
            return False
        if folder not in self.read:
            self.read.add(folder)
            if problem := self._offer(folder):
                self.pass_over(folder, problem)
        return True

    def _offer(self, folder: str) -> Problem | None:
        install = self.install
        try:
            header = install.disk.derive(f"{folder}/{SKILL_FILE}", read_header)
        except Rejected as rejected:
            return rejected.problem
        except Unreadable as error:
            return Problem("could-not-check", f"the file {error}", "make it small and readable")
        internal = frontmatter.typed(dig(header.fields, "metadata", "internal")) is True
        if internal and not self._shows_internal:
            cause = "metadata.internal is true, so it is offered only to those who name it"
            at = Location(key=("metadata", "internal"))
            return Problem("disabled", cause, "remove that line", at=at)
        name = re.sub(r"\n+", " ", _ESCAPES.sub("", header.name or "")).strip()
        if name in self.offered:
            rival = f"{self.offered[name]}/{SKILL_FILE}"
            cause = f'{install.show(rival)} has the name "{name}" too, and wins'
            source = install.source_of(install.disk.resolve(rival))
            return Problem("shadowed", cause, RENAME_ONE, rival=source)
        if entry := self._lock_entry(folder, name):
            cause = f"{self._lock} lists it, so it is taken for a copy of someone else's skill"
            return self._lock.at(entry).problem("disabled", cause, "remove its entry")
        self.offered[name] = folder
        return None

    def _lock_entry(self, folder: str, name: str) -> str | None:
        if not self._locked:
            return None
        entry = self._locked.get(_as_locked(name)) or self._locked.get(_as_locked(basename(folder)))
        return entry if entry and in_agent_folder(folder, self.install.clone) else None


def in_agent_folder(folder: str, top: str) -> bool:
    return any(within(folder, f"{top}/{each}") for each in AGENT_FOLDERS)


def _locked_names(lock: dict[str, Any]) -> dict[str, str]:
    """Any fault in the lock file makes it count as empty."""
    version, entries = lock.get("version"), table(lock.get("skills"))
    is_sound = type(version) in (int, float) and not any(map(_is_faulty, entries.values()))
    return {_as_locked(name): name for name in entries} if is_sound and lock["version"] >= 1 else {}


def _is_faulty(entry: Any) -> bool:
    is_local = dig(entry, "sourceType") == "local"
    return entry is None or (is_local and not isinstance(entry.get("source"), str))


def _as_locked(name: str) -> str:
    return re.sub(r"[\s_]+", "-", name.lower())
