"""A skill as an installer leaves it, which took it from git."""

import posixpath

from pytest_skills.base.paths import basename, join, lineage, parent, within
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.file_tree import File
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.outside_files import OutsideFile, beyond_the_skill
from pytest_skills.repository.repository import Repository
from pytest_skills.routes.usable.in_clone import InClone


class FromInstaller(InClone):
    def __init__(
        self, repository: Repository, folder: str, install: Install, installed: str, via: str
    ) -> None:
        """The skill in the repository's `folder` has its copy in the folder `installed`."""
        super().__init__(repository, folder)
        self._install, self._installed = install, installed
        self._command = f"`{install.installer.command}`"
        self.lacks, self.once_there = f"is not installed {via}", f"once installed {via}"

    def has(self, name: str) -> bool:
        return self._file(name) is not None

    def why_missing(self, name: str, needed: list[str]) -> Problem:
        install, path, real = self._install, f"{self.folder}/{name}", self.source(name)
        problem = install.commit.why_absent(real, install.fetching) or install.recorded([path])
        if problem and problem.code != "outside-search-path":
            return install.cited(problem)
        cause, fix = f"{self._command} leaves it out", install.installer.to_bring_a_file
        if real != f"{self.repository.disk.resolve(self.folder)}/{name}":
            cause = f"it is reached through a link, which {self._command} loses"
            fix = "keep a real file in the skill's folder"
        return install.cited(Problem(self.code, cause, fix))

    def always_drops(self, name: str) -> bool:
        return not self._install.installer.always_drops.isdisjoint(name.split("/"))

    def why_without_content(self, name: str) -> Problem | None:
        file = self._file(name)
        if file and file.altered in ("pointer", "link-text"):
            return self._install.cited(self._install.commit.why_altered(file))
        return super().why_without_content(name)

    def why_crlf(self, name: str) -> Problem | None:
        file = self._file(name)
        # A download has the committed bytes, whatever git's attributes say.
        if file and self._install.installer.uses_git and self._install.disk.gains_crlf(file):
            return self._install.cited(self._install.commit.why_altered(file))
        return self._commit.why_committed_crlf(self.source(name))

    def why_not_executable(self, name: str) -> Problem | None:
        if (file := self._file(name)) is None or file.executable:
            return None
        if not self.had_run_bit(name):
            return super().why_not_executable(name)
        fix = "have the skill run it through its interpreter, such as bash or python"
        problem = Problem("not-executable", f"{self._command} clears the run bit", fix)
        return self._install.cited(problem)

    def had_run_bit(self, name: str) -> bool:
        return self._commit.may_run(self.source(name))

    def why_out_of_reach(self, file: OutsideFile) -> Problem | None:
        install = self._install
        if file.has_arrived(install.disk, self._installed):
            return None
        real = self.repository.disk.resolve(file.source)
        problem = install.commit.why_absent(real, install.fetching)
        return install.cited(problem or self._why_elsewhere(file))

    def _why_elsewhere(self, file: OutsideFile) -> Problem:
        install, folder, disk = self._install, self.folder, self.repository.disk
        problem = beyond_the_skill(f"{folder}/{file.page}", file.line)
        relative = posixpath.relpath(file.source, folder)
        if install.disk.exists(join(self._installed, relative)):
            cause = f"it is installed, but not at {file.path}"
            return problem._replace(cause=cause, fix=f"refer to it as {relative}")
        holders = (step for step in lineage(file.source) if not within(folder, step))
        other = next((step for step in holders if disk.is_file(f"{step}/{SKILL_FILE}")), None)
        copies = install.copies(disk.resolve(f"{other}/{SKILL_FILE}")) if other else []
        if other and copies:
            there = posixpath.relpath(parent(copies[0]), self._installed)
            cause = f"it is in the skill {basename(other)}, which is installed at {there}"
            fix = "name that skill instead of its path, or refer to the file by its web address"
            return problem._replace(cause=cause, fix=fix)
        if other and install.request.skills:
            named = ", ".join(install.request.skills)
            cause = f"it is in the skill {basename(other)}, and the command installs only {named}"
            fix = f"name {basename(other)} in that command too, or refer to it by its web address"
            return problem._replace(cause=cause, fix=fix)
        return problem._replace(outside=(folder, file.source))

    def _file(self, name: str) -> File | None:
        node = self._install.disk.follow(f"{self._installed}/{name}")
        return node if isinstance(node, File) else None
