"""A skill's copy in the package that was packed from its source."""

import re
from pathlib import Path

from pytest_skills.artifacts.archive import npm_name
from pytest_skills.artifacts.explain import why_missing, why_not_executable
from pytest_skills.artifacts.source_map import SourceMap
from pytest_skills.base.paths import basename, posix, within
from pytest_skills.base.problem import Problem
from pytest_skills.repository.outside_files import OutsideFile, beyond_the_skill
from pytest_skills.repository.repository import Repository
from pytest_skills.routes.usable.on_disk import OnDisk

_NEVER_PACKED = {
    "npm": re.compile(r"\.npmrc|package-lock\.json|npm-debug\.log|\._.*|.*\.orig|\..*\.swp"),
    "python": re.compile(r".*\.py[cod]"),
}


class InPackage(OnDisk):
    code = "file-not-in-artifact"

    def __init__(
        self, repository: Repository, folder: str, source_map: SourceMap, copy: str, alone: bool
    ) -> None:
        """`copy` is the installed folder of the skill in `folder`. `alone` is as for a Loss."""
        super().__init__(source_map.disk, copy, folder)
        self._repository, self._alone = repository, alone
        self._package, self._built = source_map.package, source_map.built
        artifact = self._built.artifact.path.name
        self.lacks, self.once_there = f"is not in {artifact}", f"in {artifact}"

    def path(self, name: str) -> str:
        return super().path(npm_name(name) if self._package.ecosystem == "npm" else name)

    def why_missing(self, name: str, needed: list[str]) -> Problem:
        file, others = Path(self.source, name), [f"{self.source}/{other}" for other in needed]
        return why_missing(self._package, file, self._built, alone=self._alone, needed=others)

    def always_drops(self, name: str) -> bool:
        return bool(_NEVER_PACKED[self._package.ecosystem].fullmatch(basename(name)))

    def why_not_executable(self, name: str) -> Problem | None:
        problem = super().why_not_executable(name)
        if problem and self.had_run_bit(name):
            return why_not_executable(self._package, Path(self.source, name))
        return problem

    def why_out_of_reach(self, file: OutsideFile) -> Problem | None:
        package = self._package
        if file.has_arrived(self.disk, self.installed):
            return None
        is_packed = package.usual_place(file.source) in self._built.artifact.files
        is_inside = within(file.source, posix(package.folder))
        if is_inside and package.ecosystem == "npm" and not is_packed:
            return why_missing(package, Path(file.source), self._built, alone=True)
        problem = beyond_the_skill(f"{self.source}/{file.page}", file.line)
        return problem._replace(outside=(self.source, file.source))
