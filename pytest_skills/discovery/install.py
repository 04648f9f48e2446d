"""One run of a simulated installer. Like a scan, it records why as it leaves things out."""

from __future__ import annotations

import json
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from pytest_skills.base.edits import relocated
from pytest_skills.base.paths import basename, lineage, within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.discovery.checkout import Commit, Fetching
from pytest_skills.discovery.file_tree import File, Folder, Node, walk
from pytest_skills.discovery.memory_disk import MemoryDisk
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.discovery.verdict import MEASURED

T = TypeVar("T")
# A flag of a request, for an installer that does not use git: take the files from the host.
FROM_HOST = "from-host"


class Written(NamedTuple):
    """The words that a README gives an installer, after the program's name."""

    subcommands: tuple[str, ...]
    # Each plain argument, and each option with its values.
    parts: tuple[tuple[str, ...], ...]
    # The word that names the repository, if there is one.
    source: str | None = None

    @property
    def words(self) -> list[str]:
        return [*self.subcommands, *(word for part in self.parts for word in part)]

    @property
    def plain(self) -> list[str]:
        return [part[0] for part in self.parts if not part[0].startswith("-")]

    @property
    def adds_catalog(self) -> bool:
        return any(word.startswith("market") for word in self.subcommands)


class InstallRequest(NamedTuple):
    """What a user asks of an installer. By default: all that the repository offers."""

    # Our names for the agents to install for.
    agents: tuple[str, ...] = ()
    # Only these, by the names that the installer knows them by.
    skills: tuple[str, ...] = ()
    plugins: tuple[str, ...] = ()
    # The name that the user takes the catalog to have.
    marketplace: str | None = None
    # A folder of the repository: the one to search, or that of the catalog or the plugin.
    path: str = ""
    # The plugin in `path` is installed by itself, or from someone else's catalog.
    is_direct: bool = False
    # The installer's own switches that change what arrives, in their long form.
    flags: frozenset[str] = frozenset()
    # False if nobody will ask why a file did not arrive.
    wants_causes: bool = True
    # False if only the named plugins' own faults matter, and not the plugins that come with them.
    wants_dependencies: bool = True
    # The README's own commands, in order, which only the real installer is given.
    written: tuple[Written, ...] = ()


class Installer(NamedTuple):
    route: str
    # As messages name it: "npx skills add".
    command: str
    run: Callable[[Install], None]
    # The program and release that it was checked against: "skills 1.7.4".
    verified: str
    # The one client that it installs for; None if the request's `agents` say.
    client: str | None = None
    fetching: Fetching = Fetching()
    # False if it downloads the files, so that git's settings do not touch them.
    uses_git: bool = True
    # Returns our names for the agents whose folders it knows, if it serves several.
    agents: Callable[[], Container[str]] | None = None
    # The names of files and folders that it copies from no skill.
    always_drops: frozenset[str] = frozenset()
    # The advice for a file that it leaves out for no other known reason.
    to_bring_a_file: str = "keep a real file in the skill's folder"


@dataclass
class Install:
    """Paths are those of `disk`, where the checkout lies at `clone` while the installer runs."""

    installer: Installer
    request: InstallRequest
    commit: Commit
    fetching: Fetching
    disk: MemoryDisk
    # With the home and the project to install in.
    place: Place
    # Why it gave up: on everything, under None, or on the plugin of that name.
    refusals: dict[str | None, Problem] = field(default_factory=dict)
    # By plugin: what the client reports as wrong with one that it did install.
    errors: dict[str, list[Problem]] = field(default_factory=dict)
    # The plugins that a catalog fetches from another repository, which we never do.
    elsewhere: set[str] = field(default_factory=set)
    # What the request names and the repository does not offer, which the command is at fault for.
    unmet: list[Problem] = field(default_factory=list)
    # The paths that it wrote or removed, in order.
    changed: list[str] = field(default_factory=list)
    _left_out: dict[str, Problem] = field(default_factory=dict)
    # The calls of `leave_out` that are not made yet, in order.
    _unexplained: list[Callable[[], object]] = field(default_factory=list)

    @classmethod
    def run(
        cls,
        installer: Installer,
        request: InstallRequest,
        commit: Commit,
        place: Place,
        *,
        existing: Folder | None = None,
        on_windows: bool = False,
    ) -> Install:
        """`existing` is what lies at `place.root` before."""
        fetching = installer.fetching._replace(on_windows=on_windows and installer.uses_git)
        disk = MemoryDisk(place.root, commit.disk, existing)
        install = cls(installer, request, commit, fetching, disk, place)
        for folder in (place.home, place.project):
            if not disk.exists(folder):
                disk.put(folder, Folder())
        disk.put(install.clone, commit.tree(fetching))
        try:
            installer.run(install)
        except Rejected as rejected:
            install.refuse(rejected.problem)
        disk.put(install.clone, None)
        return install

    # What installers call.

    @property
    def clone(self) -> str:
        return f"{self.place.root}/.clone/repository"

    @property
    def start(self) -> str:
        """The folder of the checkout that the request names."""
        return f"{self.clone}/{self.request.path}".rstrip("/")

    def show(self, path: str) -> str:
        """A path of the repository, or a copy of one, is spelled as its author knows it."""
        source = self.source_of(path)
        return self.commit.show(source) if source else self.place.show(path)

    def put(self, path: str, node: Node | None) -> None:
        """Replace what is at `path`, or with None remove it. Folders above it are made."""
        self.changed.append(self.disk.put(path, node))

    def write(self, path: str, content: str | dict[str, Any]) -> None:
        """Write one of the installer's own records: text, or a table as JSON."""
        text = content if isinstance(content, str) else json.dumps(content, indent=2) + "\n"
        self.put(path, File(content=text.encode()))

    def leave_out(self, path: str, problem: Problem, *, replace: bool = False) -> None:
        """Say why a file of the checkout, or anything in a folder of it, is not installed.

        Where several apply, the one nearest to the file is told.
        """
        if self._unexplained:
            self.explain_later(lambda: self.leave_out(path, problem, replace=replace))
            return
        source = self.source_of(path) or path
        if replace or source not in self._left_out:
            self._left_out[source] = self.at_source(problem)

    def explain_later(self, explain: Callable[[], object]) -> None:
        """Put off a function that only calls `leave_out`, until someone asks what was left out.

        An install of one skill or plugin leaves out all the others, and is seldom asked why.
        """
        self._unexplained.append(explain)

    def once(self, search: Callable[[Install], T]) -> T:
        """Return what `search` finds, which all commands share that differ only in what they name.

        Each has its clone in another place, so a path in the result must be relative to the clone.
        """
        request, searches = self.request, self.commit.searches
        env = frozenset(self.place.env.items())
        key = search, self.fetching, request.path, request.flags, env
        if key not in searches:
            searches[key] = search(self)
        found: T = searches[key]
        return found

    def wrong_marketplace(self, file: object, name: str, plugins: Container[str] = ()) -> Problem:
        """Record that the command takes the catalog in `file` to have another name."""
        asked = self.request.marketplace
        cause = f'{file} calls the marketplace "{name}", not "{asked}"'
        old, new = f"@{asked}", f"@{name}"
        if self.request.plugins == (name,) and asked in plugins:
            old, new = f"{name}@{asked}", f"{asked}@{name}"
        fix = f"write {new} in the command"
        self.unmet.append(Problem("not-installed", cause, fix, in_command=(old, new)))
        return self.unmet[-1]

    def refuse(self, problem: Problem, plugin: str | None = None) -> None:
        """Record that the installer gave up. Raising Rejected does the same, for everything."""
        self.refusals.setdefault(plugin, self.at_source(problem))

    def report_error(self, problem: Problem, plugin: str) -> None:
        """Record an error that the client reports for a plugin that it has installed."""
        self.errors.setdefault(plugin, []).append(self.at_source(problem))

    # What is asked afterwards. A source is a real path in the user's repository.

    def copies(self, source: str) -> list[str]:
        """Where the SKILL.md `source` was installed."""
        return self._skill_files.get(source, [])

    @property
    def brought(self) -> Iterable[str]:
        """Return each SKILL.md that has a copy."""
        return self._skill_files.keys()

    @property
    def has_brought_a_skill(self) -> bool:
        return bool(self._skill_files)

    def why_missing(self, sources: list[str], plugin: str | None = None) -> Problem:
        """For a file that has no copy, by each of its paths: the real one, then through links."""
        problem = self.commit.why_absent(sources[0], self.fetching)
        nearest = self.recorded(sources)
        refusal = self.refusals.get(plugin) or self.refusals.get(None)
        # That nothing was found where it looks does not say why it gave up.
        if refusal and (nearest is None or nearest.code == "outside-search-path"):
            nearest = refusal
        cause = f"`{self.installer.command}` does not take it"
        problem = problem or nearest or Problem("outside-search-path", cause, "move it to skills/")
        return self.cited(problem)

    def recorded(self, sources: list[str]) -> Problem | None:
        """What was left out nearest to a file, on the way to it by any of its paths."""
        self._explain()
        recorded = [
            (len(source) - len(step), self._left_out[step])
            for source in sources
            for step in lineage(source)
            if step in self._left_out
        ]
        nearest = min(recorded, key=lambda each: each[0])[1] if recorded else None
        return self._as_text(sources) or nearest

    def cited(self, problem: Problem) -> Problem:
        evidence = problem.evidence or f"{MEASURED} for {self.installer.verified}"
        return problem._replace(evidence=evidence)

    def source_of(self, path: str) -> str | None:
        if within(path, self.clone):
            return self.commit.top + path[len(self.clone) :]
        return self.disk.origin(path) if within(path, self.disk.root) else None

    def at_source(self, problem: Problem) -> Problem:
        """`problem`, with its place and edits moved from a copy to the user's own files."""
        at = problem.at
        if at.file and within(at.file, self.disk.root) and not within(at.file, self.commit.top):
            source = self.source_of(at.file)
            at = at._replace(file=source) if source else at._replace(file=None, line=None)
        edits = [relocated(edit, self._in_repository) for edit in problem.edits]
        kept = tuple(edit for edit in edits if edit)
        rival = problem.rival
        if rival and within(rival, self.clone):
            rival = self.source_of(rival)
        return problem._replace(at=at, edits=kept if len(kept) == len(edits) else (), rival=rival)

    def _explain(self) -> None:
        waiting, self._unexplained = self._unexplained, []
        if not waiting:
            return
        before = self.disk.node(self.clone)
        self.disk.put(self.clone, before or self.commit.tree(self.fetching))
        for explain in waiting:
            explain()
        self.disk.put(self.clone, before)

    def _in_repository(self, path: str) -> str | None:
        return path if within(path, self.commit.top) else self.source_of(path)

    def _as_text(self, sources: list[str]) -> Problem | None:
        """On Windows: the problem of a link on the way to the file."""
        steps = (step for source in sources for step in lineage(source))
        links = (s for s in steps if self.fetching.on_windows and self.commit.disk.is_link(s))
        link = next(links, None)
        return self.commit.why_altered(File(link, altered="link-text")) if link else None

    @cached_property
    def _skill_files(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for top in dict.fromkeys(self.changed):
            for path, node in walk(each, top) if (each := self.disk.node(top)) else ():
                is_skill = isinstance(node, File) and basename(path).lower() == SKILL_FILE.lower()
                if is_skill and node.origin and path not in found.get(node.origin, ()):
                    found.setdefault(node.origin, []).append(path)
        return found
