"""Why the search of `skills add` never came to a skill, and how to make it."""

from functools import cached_property

from pytest_skills.base.edits import SetKey
from pytest_skills.base.paths import lineage, parent, within
from pytest_skills.base.problem import Location, Problem, Rejected
from pytest_skills.clients.skills_cli import installed_name
from pytest_skills.discovery.copying import followed
from pytest_skills.discovery.settings import read_json
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.installers import choosing
from pytest_skills.installers.skills_add.manifests import CATALOG
from pytest_skills.installers.skills_add.search import (
    FULL_DEPTH,
    SKIPPED,
    USUAL_DEPTH,
    USUAL_FOLDERS,
    Search,
    in_agent_folder,
)

_COMMAND = "`npx skills add`"
_OR_FLAG = ", or add --full-depth to the install command"


def explain_missed(search: Search) -> None:
    disk = search.install.disk
    # A skill that was read through a link is known by its real path too.
    read = {disk.resolve(folder): folder for folder in sorted(search.read)}
    explainer = _Explainer(search, set(read))
    for folder in choosing.skill_folders(search.install):
        if folder not in read:
            search.pass_over(folder, explainer.why(folder))


class _Explainer:
    def __init__(self, search: Search, read: set[str]) -> None:
        self._search = search
        self._install = install = search.install
        self._read = read
        self._start = install.disk.resolve(install.start)
        self._skills = install.show(f"{install.start}/skills")

    def why(self, folder: str) -> Problem:
        install = self._install
        if isinstance(broken := followed(install, f"{folder}/{SKILL_FILE}"), Problem):
            return broken
        if not within(folder, self._start):
            return choosing.outside_path(install)
        steps = folder[len(self._start) + 1 :].split("/")
        skipped = next((step for step in steps if step in SKIPPED), None)
        flag = "" if skipped or len(steps) > FULL_DEPTH else _OR_FLAG
        problem = self._why_unsearched(folder, steps, skipped, flag)
        if flag and not problem.edits and problem.code != "bad-config":
            return problem._replace(in_command=("", "--full-depth"))
        return problem

    def _why_unsearched(
        self, folder: str, steps: list[str], skipped: str | None, flag: str
    ) -> Problem:
        """`flag` ends the advice if --full-depth would reach the skill."""
        install = self._install
        move = f"move it to a folder of its own in {self._skills}/{flag}"
        if self._search.stopped_at_root:
            return self._hidden_by_root(flag)
        above = [step for step in lineage(folder) if within(parent(step), self._start)]
        if link := next(filter(None, map(self._search.links.get, above)), None):
            cause = f"{install.show(link)} is a link, and {_COMMAND} enters no linked folder"
            fix = f"put the real folder there, and the link where that was{flag}"
            return Problem("link-not-followed", cause, fix, at=Location(link))
        if outer := next((step for step in above if step in self._read), None):
            cause = f"it lies inside the skill {install.show(outer)}, where {_COMMAND} stops"
            return Problem("too-deep", cause, move)
        usual = next((each for each in USUAL_FOLDERS if within(folder, self._at(each))), None)
        if skipped and (usual or self._search.searched_in_full):
            return Problem("skipped-folder", f'{_COMMAND} enters no "{skipped}" folder', move)
        if usual and not self._search.searched_in_full:
            top = install.show(self._at(usual))
            cause = f"{_COMMAND} looks only {USUAL_DEPTH} folders deep in {top}"
            return Problem("too-deep", cause, move)
        if self._search.searched_in_full:
            return Problem("too-deep", f"{_COMMAND} looks at most {FULL_DEPTH} folders deep", move)
        return self._outside_usual_folders(steps, move, is_in_reach=bool(flag))

    def _at(self, folder: str) -> str:
        return f"{self._start}/{folder}"

    def _hidden_by_root(self, flag: str) -> Problem:
        (name,) = self._search.offered
        root = self._at(SKILL_FILE)
        shown = self._install.show(root)
        cause = f"{shown} is a skill at the top, so {_COMMAND} offers no other"
        fix = f"move {shown} and its own files to {self._skills}/{installed_name(name)}/{flag}"
        return Problem("shadowed", cause, fix, at=Location(root, 1))

    def _outside_usual_folders(self, steps: list[str], move: str, *, is_in_reach: bool) -> Problem:
        install = self._install
        is_in_plugin = steps[-2:-1] == ["skills"] and not steps[0].startswith(".")
        if is_in_plugin and self._broken_catalog:
            return self._broken_catalog
        first = f"{next(iter(self._search.offered.values()))}/{SKILL_FILE}"
        cause = f"{_COMMAND} looks beyond its usual folders only if they hold no skill,"
        cause += f" and {install.show(parent(first))} is one"
        if is_in_reach and self._marks and not steps[0].startswith("."):
            fix = "if the skills in agents' folders are for contributors, give each"
            fix += f' "internal: true" under "metadata:"; otherwise {move}'
            return Problem("outside-search-path", cause, fix, None, Location(first, 1), self._marks)
        if is_in_plugin:
            catalog = install.show(self._at(CATALOG))
            move = f'list its plugin in {catalog} with a "source" that starts with ./, or {move}'
        return Problem("outside-search-path", cause, move)

    @cached_property
    def _marks(self) -> tuple[SetKey, ...]:
        """The edits that hide all that is offered, if all of that is in agents' own folders."""
        folders = self._search.offered.values()
        # Naming a skill in the command brings the internal ones back.
        if self._install.request.skills or not all(
            in_agent_folder(folder, self._install.start)
            and self._install.disk.resolve(file := f"{folder}/{SKILL_FILE}") == file
            for folder in folders
        ):
            return ()
        key = ("metadata", "internal")
        return tuple(SetKey(f"{folder}/{SKILL_FILE}", key, True) for folder in folders)

    @cached_property
    def _broken_catalog(self) -> Problem | None:
        try:
            read_json(self._install, self._at(CATALOG))
        except Rejected as rejected:
            return rejected.problem
        return None
