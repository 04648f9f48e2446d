"""The one rule for a skill's other files: they must arrive, and its scripts must be able to run."""

import posixpath
from collections.abc import Iterator
from functools import cached_property

from pytest_skills.base.paths import basename, posix
from pytest_skills.base.problem import Location, Problem
from pytest_skills.base.text import count
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.repository.absent_files import RESOURCE_FOLDERS
from pytest_skills.repository.contents import Contents
from pytest_skills.repository.imports import is_shell_script, may_be_script
from pytest_skills.repository.outside_files import OutsideFile, outside_files
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.repository.skill_files import SkillFiles, Use
from pytest_skills.routes.usable.installed_copy import InstalledCopy

# These only instruct git or a packer, so no user misses them.
_FOR_TOOLS = frozenset({".gitkeep", ".keep", ".gitignore", ".gitattributes", ".npmignore"})
_UNNAMED = "nothing in the skill names it"
_MAY_BE_THE_READERS = "the path may mean a file of the project in which the skill is used"


class SourceFiles:
    """The files of a skill as its author has them, against which each installed copy is judged."""

    def __init__(
        self,
        repository: Repository,
        files: SkillFiles,
        shown: str = "",
        *,
        is_a_package: bool = False,
    ) -> None:
        """`shown` spells the folder of a skill that is not in the repository."""
        self._repository, self.files, self._shown = repository, files, shown
        self._folder = files.folder
        # At the top of a repository or a package, the project's own files lie beside the skill's.
        self._is_at_a_top = is_a_package or files.folder == repository.top

    def faults(self, copy: InstalledCopy) -> Iterator[Observation]:
        """Yield each file that the copy lacks, cannot use or cannot reach."""
        missing = {name for name in self.files.names if not copy.has(name)}
        if missing:
            yield from self._missing(copy, sorted(missing))
        for name in self.files.names:
            if name not in missing:
                yield from self._unusable(copy, name)
        for file in self._outside:
            if problem := copy.why_out_of_reach(file):
                effect = f"is out of reach {copy.once_there}"
                problem = problem._replace(code=copy.code)
                lost = self._loss(file.source, effect, problem, Use(file.page, file.line))
                yield (
                    lost if file.is_certain or file.is_link else lost.suspected(_MAY_BE_THE_READERS)
                )

    def needed(self) -> list[str]:
        """Return the real path of each file that the skill needs."""
        return [f"{self._folder}/{name}" for name in self._needed(self.files.names)]

    def _needed(self, names: list[str]) -> dict[str, Use]:
        """Return the uses of these files, leaving out ignored files that the skill only makes."""
        return {
            name: use
            for name, use in self.files.uses(names).items()
            if not (basename(name) in _FOR_TOOLS and use.how == "refers to its folder")
            if not (self._ignored(name) and (use.is_in_passing or self._is_stray(name, use)))
        }

    def _is_stray(self, name: str, use: Use) -> bool:
        """Return whether an ignored file merely lies in a named folder that git does not ignore."""
        return (
            use.how == "refers to its folder" and name.partition("/")[0] in self._committed_folders
        )

    def _missing(self, copy: InstalledCopy, missing: list[str]) -> Iterator[Observation]:
        uses = {
            name: use
            for name, use in self._needed(missing).items()
            if not (use.how == "refers to its folder" and self._is_never_sent(copy, name))
        }
        # An agent's own variant of a page may do without a file that the source names.
        unused = {name for name, use in uses.items() if self._is_written_out(copy, name, use)}
        uses = {name: use for name, use in uses.items() if name not in unused}
        missing = [name for name in missing if name not in unused]
        for name, use in uses.items():
            problem = copy.why_missing(name, list(uses))._replace(code=copy.code)
            yield self._loss(f"{self._folder}/{name}", copy.lacks, problem, use)
        others: dict[str, list[str]] = {}
        for name in missing:
            is_never_sent = self._ignored(name) or self._is_never_sent(copy, name)
            if not (name in uses or is_never_sent or basename(name) in _FOR_TOOLS):
                others.setdefault(name.partition("/")[0], []).append(name)
        for top, names in others.items():
            problem = copy.why_missing(names[0], names)._replace(code=copy.code)
            more = f", like {count(len(names) - 1, 'other file')} in {top}/" if names[1:] else ""
            subject, about = (self._show(f"{self._folder}/{name}") for name in (names[0], top))
            yield fault(subject, copy.lacks + more, problem, about).suspected(_UNNAMED)

    def _is_never_sent(self, copy: InstalledCopy, name: str) -> bool:
        is_the_projects = self._is_at_a_top and name.partition("/")[0] not in RESOURCE_FOLDERS
        return is_the_projects or copy.always_drops(name)

    def _is_written_out(self, copy: InstalledCopy, name: str, use: Use) -> bool:
        word = name.partition("/")[0] + "/" if use.how == "refers to its folder" else basename(name)
        installed = copy.text(use.file)
        return bool(installed) and word in self.files.text(use.file) and word not in str(installed)

    def _unusable(self, copy: InstalledCopy, name: str) -> Iterator[Observation]:
        path = f"{self._folder}/{name}"
        if (problem := copy.why_without_content(name)) and (
            use := self.files.uses([name]).get(name)
        ):
            effect = f"lacks its content {copy.once_there}"
            yield self._loss(path, effect, problem._replace(code=copy.code), use)
        if not (may_be_script(name) or name.endswith((".rb", ".pl"))):
            return
        effect = f"cannot be run {copy.once_there}"
        if problem := copy.why_crlf(name):
            # A shell fails on CRLF however it is given the script, and other interpreters do not.
            is_shell = is_shell_script(name, self.files.text(name))
            use = self.files.uses([name]).get(name) if is_shell else self._run(name, loosely=True)
            if use:
                yield self._loss(path, effect, problem, use)
        problem = copy.why_not_executable(name)
        if problem and (use := self._run(name, loosely=copy.had_run_bit(name))):
            at = problem.at if problem.at.file or self._shown else self._location(use)
            yield self._loss(path, effect, problem._replace(at=at), use, "runs it directly")

    def _run(self, name: str, *, loosely: bool) -> Use | None:
        """Return where the skill runs the script by itself, unless it first makes it executable."""
        runs, mentions = [], list(self.files.mentions(name))
        # Where the skill spells out the command, "run it" elsewhere means that command.
        loosely = loosely and not any(mention.has_interpreter for _, mention in mentions)
        for page, mention in mentions:
            if mention.may_be_a_command if loosely else mention.is_a_command:
                runs += [] if mention.is_in_passing else [Use(page, mention.line)]
        is_prepared = runs and any("chmod +x" in text for text in self.files.pages.values())
        return None if is_prepared or not runs else runs[0]

    def _loss(
        self, path: str, effect: str, problem: Problem, use: Use, how: str = ""
    ) -> Observation:
        place = f"{self._show(f'{self._folder}/{use.file}')}:{use.line}"
        effect = f"{effect}, and {place} {how or use.how}"
        return fault(self._show(path), effect, problem, self._show(path), is_loss=True)

    def _location(self, use: Use) -> Location:
        return Location(f"{self._folder}/{use.file}", use.line)

    def _ignored(self, name: str) -> bool:
        """Return whether git ignores the file, and not the skill as a whole."""
        ignored = self._repository.ignored_by_git
        if self._shown or ignored(self._real):
            return False
        return bool(ignored(f"{self._real}/{name}"))

    def _show(self, path: str) -> str:
        if self._shown:
            return posixpath.normpath(self._shown + path[len(self._folder) :])
        return self._repository.show(path)

    @cached_property
    def _committed_folders(self) -> set[str]:
        """Return each of the skill's top folders that has a file which git does not ignore."""
        inner = (name for name in self.files.names if "/" in name)
        return {name.partition("/")[0] for name in inner if not self._ignored(name)}

    @cached_property
    def _real(self) -> str:
        return self.files.disk.resolve(self._folder)

    @cached_property
    def _outside(self) -> list[OutsideFile]:
        return [] if self._shown else outside_files(self._repository, self.files)


class Sources:
    """The files of each skill in a repository, which all of its deliveries share."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._by_folder: dict[str, SourceFiles] = {}
        self._package_folders = {posix(package.folder) for package in contents.packages}

    def of(self, folder: str) -> SourceFiles:
        if folder not in self._by_folder:
            files = self._contents.files_in(folder)
            self._by_folder[folder] = SourceFiles(
                self._contents.repository, files, is_a_package=folder in self._package_folders
            )
        return self._by_folder[folder]

    def of_skill(self, skill: FoundSkill) -> SourceFiles:
        """Return the files of a skill, which may have no source but an artifact."""
        repository = self._contents.repository
        if skill.disk is repository.disk:
            return self.of(skill.folder)
        return SourceFiles(repository, SkillFiles(skill.disk, skill.folder), skill.path)
