"""Whether a skill's commands find the skill's own files from where an install puts it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from pytest_skills.base.edits import Edit, ReplaceText
from pytest_skills.base.paths import join, parent
from pytest_skills.base.problem import Location, Problem
from pytest_skills.clients.registry import AGENTS, built_in
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.path_variables import PathVariable
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.skill import SKILL_FILE, Candidate
from pytest_skills.repository.own_paths import OwnPath, is_absolute, own_paths
from pytest_skills.repository.repository import Repository

CODE = "path-does-not-hold"
# How many lines may lie between two spellings of a command that are offered as alternatives.
_NEARBY = 15


class Arrival(NamedTuple):
    """Where a client finds a skill after an install."""

    client: Client
    disk: Disk
    place: Place
    folder: str
    # None for a skill in a package, which a consumer may link or copy to any agent's folder.
    loaded: Candidate | None


def arrivals(answers: Iterable[Observation]) -> list[Arrival]:
    """Return an arrival for each client that loads the skill."""
    return [
        Arrival(answer.scan.client, answer.scan.disk, answer.scan.place, parent(answer.key), loaded)
        for answer in answers
        if answer.scan and (loaded := answer.loaded)
    ]


def in_package(
    answers: Iterable[Observation], disk: Disk, place: Place, folder: str
) -> list[Arrival]:
    """Return an arrival for each client that loads the skill in an installed package's `folder`."""
    return [Arrival(found.client, disk, place, folder, None) for found in arrivals(answers)]


class CommandPaths:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._known: dict[str, list[OwnPath]] = {}

    def that_fail(self, folder: str, arrived: Sequence[Arrival], via: str) -> Iterator[Observation]:
        """Yield a fault for each form of path that fails, for the skill whose source is `folder`.

        `via` completes "once it is ...".
        """
        repository = self._repository
        if arrived and folder not in self._known:
            self._known[folder] = own_paths(repository.disk, repository.top, folder, _variables())
        paths = self._known.get(folder, [])
        forms: dict[str, dict[OwnPath, dict[str, str]]] = {}
        by_line: dict[tuple[str, int], list[OwnPath]] = {}
        for path in paths:
            by_line.setdefault((path.page, path.use.line), []).append(path)
        for arrival in arrived:
            present = [
                path for path in paths if arrival.disk.exists(join(arrival.folder, path.name))
            ]
            causes = {path: _why_it_fails(path, arrival) for path in present}
            for path, cause in causes.items():
                others = [o for o in _alternatives(path, by_line) if o in causes] if cause else []
                if cause and all(causes[other] for other in others):
                    # Alternatives that all fail are told together, under the first of them.
                    first = min([*others, path], key=lambda other: (other.use.line, other.prefix))
                    form = forms.setdefault(first.prefix.removeprefix("./") or ".", {})
                    form.setdefault(path, {})[str(arrival.client)] = cause
        for prefix, failing in forms.items():
            yield self._fault(folder, f"{prefix}/", failing, via)

    def _fault(
        self, folder: str, form: str, failing: dict[OwnPath, dict[str, str]], via: str
    ) -> Observation:
        first, causes = next(iter(failing.items()))
        file, line = f"{folder}/{first.page}", first.use.line
        cause = f"{self._repository.show(file)}:{line} uses {first.use.path}"
        if more := len({(path.page, path.use.line) for path in failing}) - 1:
            cause += f" ({more} more {'line has' if more == 1 else 'lines have'} such a path)"
        cause += f", but {_in_words(causes)}"
        edits = self._edits(folder, list(failing))
        evidence = _variables()[first.start][1].evidence if first.start in _variables() else None
        problem = Problem(CODE, cause, _fix(first), evidence, Location(file, line), edits)
        effect = f"has a command whose path does not hold for {', '.join(causes)} once it is {via}"
        return fault("", effect, problem, form)

    def _edits(self, folder: str, paths: list[OwnPath]) -> tuple[Edit, ...]:
        """Return the edits that make the paths relative, if nothing else can depend on them."""
        text = self._repository.disk.text(f"{folder}/{SKILL_FILE}") or ""
        # A rule of `allowed-tools` may have to match the command as it is written.
        is_in_frontmatter = paths[0].prefix in text.partition("\n---")[0]
        has_alternatives = len({path.prefix.removeprefix("./") for path in paths}) > 1
        if is_in_frontmatter or has_alternatives or not all(map(_is_plain, paths)):
            return ()
        edits = (
            ReplaceText(f"{folder}/{path.page}", path.use.line, path.use.path, _relative(path))
            for path in paths
        )
        return tuple(dict.fromkeys(edits))


@cache
def _variables() -> dict[str, tuple[str, PathVariable]]:
    """Return each variable that a client replaces with a path, with the name of that client."""
    return {
        variable.name: (name, variable)
        for name in AGENTS
        for variable in built_in(name).path_variables
    }


def _why_it_fails(path: OwnPath, arrival: Arrival) -> str | None:
    place, disk, client = arrival.place, arrival.disk, arrival.client
    if path.is_placeholder:
        return None
    if path.start in _variables():
        return _why_variable_fails(path, arrival)
    is_relative = not (path.start or is_absolute(path.middle))
    if is_relative and path.use.follows_cd:
        return None
    target = f"{path.middle or '.'}/{path.name}"
    is_run_by_client = path.use.is_inline and client.runs_inline_commands
    is_run_by_client = is_run_by_client and path.page == SKILL_FILE
    if is_relative:
        bases = [place.cwd, place.project, *([] if is_run_by_client else [arrival.folder])]
    else:
        # An absolute path holds only for the one person whose own set-up is being checked.
        bases = [place.home] if path.start or place.is_real_home else []
    if any(disk.exists(join(base, target)) for base in bases):
        return None
    if is_run_by_client and not path.middle:
        return f"{client} runs a !`command` in the project's folder, and not in the skill's"
    if is_absolute(path.middle):
        return "that is a place on one machine, and the install does not put the skill there"
    # A consumer may put a package's skill in an agent's hidden folder, but not in a checkout.
    if arrival.loaded is None and path.middle.removeprefix("./").startswith("."):
        return None
    return f"the skill's folder is then {_shown(arrival, arrival.folder)}"


def _why_variable_fails(path: OwnPath, arrival: Arrival) -> str | None:
    owner, variable = _variables()[path.start]
    root = arrival.folder if variable.means == "skill" else arrival.place.project
    if arrival.client.ecosystems:
        return None
    if variable not in arrival.client.path_variables:
        cause = f"only {owner} replaces {variable}"
    elif not path.prefix.startswith(str(variable)):
        cause = f"{owner} replaces only {variable}, with the braces"
    elif path.page != SKILL_FILE:
        cause = f"{owner} replaces {variable} only in {SKILL_FILE}"
    else:
        cause = ""
    if not cause and variable.plugin_folder:
        root = (arrival.loaded and variable.plugin_folder(arrival.disk, arrival.loaded)) or ""
        cause = "" if root else f"{owner} replaces {variable} only in a plugin's skill"
    if cause:
        return None if path.is_explained else f"{cause}, and a shell reads it as empty"
    is_unknown = arrival.loaded is None and variable.means == "project"
    if is_unknown or arrival.disk.exists(join(root, f"{path.middle or '.'}/{path.name}")):
        return None
    if variable.means == "project":
        return f"the skill's folder is then {_shown(arrival, arrival.folder)}"
    inside = f"{arrival.folder}/{path.name}".removeprefix(root).rstrip("/")
    return f"{variable} is the {variable.means}'s folder, so the file is at {variable}{inside}"


def _alternatives(
    path: OwnPath, by_line: dict[tuple[str, int], list[OwnPath]]
) -> Iterator[OwnPath]:
    """Yield the paths of the same command, where it is spelled nearby for other installs."""
    for line in range(path.use.line - _NEARBY, path.use.line + _NEARBY + 1):
        for other in by_line.get((path.page, line), ()):
            is_alike = line == path.use.line or other.use.arguments == path.use.arguments
            if is_alike and other.name == path.name and other.prefix != path.prefix:
                yield other


def _in_words(causes: dict[str, str]) -> str:
    """Return the clients' causes as one clause."""
    clients: dict[str, list[str]] = {}
    for client, cause in causes.items():
        clients.setdefault(cause, []).append(client)
    if len(clients) == 1:
        return next(iter(clients))
    return "; ".join(f"for {' and '.join(names)}, {cause}" for cause, names in clients.items())


def _is_plain(path: OwnPath) -> bool:
    """Return whether a relative path can stand in its place, with no loss for any client."""
    is_for_the_model = not (path.use.is_inline or path.use.follows_cd)
    is_used_at_once = path.use.program not in ("cd", "=")
    is_alone = not any(path.prefix in argument for argument in path.use.arguments)
    return is_for_the_model and is_used_at_once and is_alone and path.start not in _variables()


def _relative(path: OwnPath) -> str:
    is_bare_program = not path.use.program and "/" not in path.name
    return f"./{path.name}" if is_bare_program else path.name


def _fix(path: OwnPath) -> str:
    if path.use.is_inline:
        own = next(variable for _, variable in _variables().values() if variable.means == "skill")
        if not path.prefix.startswith(str(own)):
            return f"write {own}/{path.name}, since no model reads a !`command` before it is run"
    if not path.name:
        return "write <skill-dir>, and say that it is the folder that holds this SKILL.md"
    return f"write {_relative(path)}, and say that the path is relative to the skill's folder"


def _shown(arrival: Arrival, path: str) -> str:
    return arrival.place._replace(show_source=None).show(path)
