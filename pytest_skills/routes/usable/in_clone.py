"""A skill as someone has it who clones the repository."""

import shlex

from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.checkout import WITH_GIT
from pytest_skills.repository.outside_files import OutsideFile
from pytest_skills.repository.repository import Repository
from pytest_skills.routes.usable.installed_copy import InstalledCopy
from pytest_skills.rules.git import why_ignored


class InClone(InstalledCopy):
    lacks, once_there = "is not in a fresh clone", "in a fresh clone"

    def __init__(self, repository: Repository, folder: str) -> None:
        self.repository, self.folder = repository, folder
        self._commit = repository.commit

    def has(self, name: str) -> bool:
        return not (self._ignored(self.source(name)) or self._absolute_link(name))

    def why_missing(self, name: str, needed: list[str]) -> Problem:
        if link := self._absolute_link(name):
            return self._commit.why_only_here(link)
        return self._why_ignored(self.source(name))

    def why_without_content(self, name: str) -> Problem | None:
        return self._commit.why_a_stray_pointer(self.source(name))

    def why_crlf(self, name: str) -> Problem | None:
        return self._commit.why_crlf(self.source(name))

    def why_not_executable(self, name: str) -> Problem | None:
        source = self.source(name)
        if self._commit.may_run(source) or self._ignored(source):
            return None
        shown = shlex.quote(self.repository.show(source))
        fix = f"run: chmod +x {shown} && git add --chmod=+x {shown}"
        return Problem("not-executable", "the file has no run bit", fix, WITH_GIT, Location(source))

    def why_out_of_reach(self, file: OutsideFile) -> Problem | None:
        source = self.repository.disk.resolve(file.source)
        return self._why_ignored(source) if self._ignored(source) else None

    def source(self, name: str) -> str:
        return self.repository.disk.resolve(f"{self.folder}/{name}")

    def _ignored(self, source: str) -> str | None:
        return self.repository.ignored_by_git(source)

    def _why_ignored(self, source: str) -> Problem:
        problem = why_ignored(self.repository, self._ignored(source) or source)
        shown = shlex.quote(self.repository.show(source))
        fix = f"if it is not private, run: git add --force {shown}"
        return problem._replace(cause=f"git ignores it: {problem.cause}", fix=fix)

    def _absolute_link(self, name: str) -> str | None:
        return self._commit.absolute_link(f"{self.folder}/{name}", below=self.folder)
