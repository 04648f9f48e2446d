"""Whether a skill that an installer brought is whole: its files are there, and can be used."""

import posixpath
from collections.abc import Iterator

from pytest_skills.base.paths import basename, join, lineage, parent, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.file_tree import File
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.outside_files import (
    ONLY_NAMED,
    OutsideFile,
    beyond_the_skill,
    outside_files,
)
from pytest_skills.repository.references import companions, is_run_directly, referred_to
from pytest_skills.repository.repository import Repository
from pytest_skills.routes.copied_in import copied_in

_SHELL_ENDINGS = (".sh", ".bash", ".zsh")
_SHELLS = (b"/sh", b"bash", b"zsh", b" sh")


class InstalledFiles:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._disk = repository.disk
        self._known: dict[str, tuple[list[str], list[OutsideFile]]] = {}

    def lost(
        self, install: Install, folder: str, installed: str, via: str
    ) -> Iterator[Observation]:
        """For the skill in the repository's `folder`, whose copy is in `installed`."""
        names, outside = self._files_of(folder)
        if not (names or outside):
            return
        suspect = [name for name in names if self._may_differ(install, folder, installed, name)]
        sound = sorted(set(names) - set(suspect))
        referred = referred_to(self._disk, folder, suspect, sound) if suspect else {}
        for name, (page, line) in referred.items():
            source, at = f"{folder}/{name}", Location(f"{folder}/{page}", line)
            node = install.disk.follow(f"{installed}/{name}")
            if not isinstance(node, File):
                yield self._fault(
                    install, via, source, "is not installed", self._why(install, source), at
                )
            elif problem := self._why_unusable(install, node, name, at):
                yield self._fault(
                    install, via, source, "cannot be used once installed", problem, at
                )
        for each in outside:
            if not each.has_arrived(install.disk, installed):
                at = Location(f"{folder}/{each.page}", each.line)
                problem = install.commit.why_absent(
                    self._disk.resolve(each.source), install.fetching
                )
                problem = problem or self._why_out_of_reach(install, folder, installed, each)
                lost = self._fault(
                    install, via, each.source, "is out of reach once installed", problem, at
                )
                yield lost if each.is_link else lost.suspected(ONLY_NAMED)

    def _why_out_of_reach(
        self, install: Install, folder: str, installed: str, file: OutsideFile
    ) -> Problem:
        problem = beyond_the_skill(f"{folder}/{file.page}", file.line)
        relative = posixpath.relpath(file.source, folder)
        if install.disk.exists(join(installed, relative)):
            cause = f"it is installed, but not at {file.path}"
            return problem._replace(cause=cause, fix=f"refer to it as {relative}")
        holders = (step for step in lineage(file.source) if not within(folder, step))
        other = next((s for s in holders if self._disk.is_file(f"{s}/{SKILL_FILE}")), None)
        copies = install.copies(self._disk.resolve(f"{other}/{SKILL_FILE}")) if other else []
        if other and copies:
            there = posixpath.relpath(parent(copies[0]), installed)
            cause = f"it is in the skill {basename(other)}, which is installed at {there}"
            fix = "name that skill instead of its path, or refer to the file by its web address"
            return problem._replace(cause=cause, fix=fix)
        if other and install.request.skills:
            named = ", ".join(install.request.skills)
            cause = f"it is in the skill {basename(other)}, and the command installs only {named}"
            fix = f"name {basename(other)} in that command too, or refer to it by its web address"
            return problem._replace(cause=cause, fix=fix)
        return copied_in(problem, self._repository, folder, file)

    def _files_of(self, folder: str) -> tuple[list[str], list[OutsideFile]]:
        if folder not in self._known:
            disk = self._disk
            names = [name for name in companions(disk, folder) if disk.is_file(f"{folder}/{name}")]
            self._known[folder] = names, outside_files(self._repository, folder, names)
        return self._known[folder]

    def _may_differ(self, install: Install, folder: str, installed: str, name: str) -> bool:
        node = install.disk.follow(f"{installed}/{name}")
        if not isinstance(node, File):
            return True
        if node.altered == "crlf":
            return self._is_script(f"{folder}/{name}")
        return bool(node.altered) or self._lost_run_bit(install, node)

    def _why(self, install: Install, source: str) -> Problem:
        real = self._disk.resolve(source)
        problem = install.commit.why_absent(real, install.fetching) or install.recorded([source])
        if problem and problem.code != "outside-search-path":
            return problem
        cause = f"`{install.installer.command}` leaves it out"
        if real != source:
            cause = f"it is reached through a link, which `{install.installer.command}` loses"
        return Problem("file-not-installed", cause, "keep a real file in the skill's folder")

    def _why_unusable(
        self, install: Install, node: File, name: str, at: Location
    ) -> Problem | None:
        assert node.origin
        is_direct = is_run_directly(self._disk.text(str(at.file)) or "", name)
        if node.altered == "crlf":
            first_line = (self._disk.content(node.origin) or b"")[:200].partition(b"\n")[0]
            is_shell = name.endswith(_SHELL_ENDINGS) or any(each in first_line for each in _SHELLS)
            breaks = (is_shell or is_direct) and install.disk.gains_crlf(node)
            return install.commit.why_altered(node) if breaks else None
        if node.altered:
            return install.commit.why_altered(node)
        cause = f"`{install.installer.command}` clears the run bit, and the skill runs it directly"
        fix = "have the skill run it through its interpreter, such as bash or python"
        return Problem("not-executable", cause, fix, at=at) if is_direct else None

    def _lost_run_bit(self, install: Install, node: File) -> bool:
        return not node.executable and bool(node.origin and install.commit.may_run(node.origin))

    def _is_script(self, path: str) -> bool:
        return path.endswith(_SHELL_ENDINGS) or (self._disk.content(path) or b"").startswith(b"#!")

    def _fault(
        self, install: Install, via: str, source: str, effect: str, problem: Problem, at: Location
    ) -> Observation:
        show = self._repository.show
        effect += f" {via}, and {show(str(at.file))}:{at.line} refers to it"
        if problem.code not in ("line-ends", "not-executable"):
            problem = problem._replace(code="file-not-installed")
        return fault(show(source), effect, install.cited(problem), show(source), is_loss=True)
