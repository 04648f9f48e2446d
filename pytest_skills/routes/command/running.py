"""Running one install command in a new world, and asking the agents about what it left."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from pytest_skills.artifacts.model import Artifact, Built
from pytest_skills.artifacts.programs import missing_program
from pytest_skills.base.paths import basename, parent, posix, within
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.command.appeared import Appeared, snapshot
from pytest_skills.routes.context import Context
from pytest_skills.scratch.output import excerpt, missing_tool
from pytest_skills.world.world import World

_NO_NETWORK = re.compile(
    r"ENOTFOUND|EAI_AGAIN|ENETUNREACH|[Nn]etwork is unreachable|Could(?: not|n't) resolve host"
    r"|Temporary failure in name resolution|Name or service not known|dial tcp: lookup|dns error"
    r"|\d{3} response downloading"
)
_QUESTION = re.compile(r"(?i)[\[(]y(?:es)?/no?[\])]|\b(?:no|not a) (?:tty|terminal)\b|EOFError")


class CommandRun:
    def __init__(
        self, context: Context, command: str, built: Built | None, siblings: Sequence[Artifact]
    ) -> None:
        """Run it where `built` is installed, or else in a fresh clone. Raises SkillsError."""
        self._context, self.built = context, built
        repository = context.repository
        world = self._world = World(context.new_folder())
        cwd = "."
        # The folder that the artifact's own paths start from.
        self.installed = ""
        if built:
            self.installed = posix(
                world.install(built.artifact, dependencies=True, scripts=False, siblings=siblings)
            )
        else:
            world.copy_project(Path(repository.commit.top))
            folder = posix(context.options.build_folder.resolve())
            folder = folder if within(folder, repository.commit.top) else repository.root
            cwd = repository.path_in_commit(folder) or "."
        start = world.resolve(cwd)
        place = world.place._replace(project=start, cwd=start, model=context.options.model)
        before = snapshot(place)
        # What an install script of the package writes counts too.
        failed_script = world.run_install_scripts()
        self.result = failed_script or world.run(command, cwd)
        self._what_ran = (
            "an install script of the package or of a dependency" if failed_script else "it"
        )
        self.appeared = Appeared(place, before)
        # The skills that a clone has in its own agents' folders are no work of the command's.
        if not any(within(path, start) for path in self.appeared.paths):
            empty = posix(world.folder("/code/other"))
            place = place._replace(project=empty, cwd=empty)
        self._place = place
        self._scans: dict[str, Scan] = {}

    def scan(self, agent: Client) -> Scan:
        if str(agent) not in self._scans:
            self._scans[str(agent)] = Scan.run(agent, self._place, self.appeared.disk)
        return self._scans[str(agent)]

    @cached_property
    def failure(self) -> Problem | None:
        """Return why the command did not succeed, with its last lines."""
        result, root = self.result, self._world.place.root
        if result.status == 0 and not result.stopped:
            return None
        # The world's random folder would make each run's report differ.
        shown = result.output.replace(self._world.place.home, "~")
        lines = excerpt(shown.replace(f"{self._world.place.project}/", "").replace(root, ""))
        if result.stopped:
            return Problem(
                "could-not-check", f"{self._what_ran} {result.stopped[0]}{lines}", result.stopped[1]
            )
        tool = missing_tool(result.output)
        if self.built and tool and (file := missing_program(self.built.artifact, tool)):
            cause = f"{self.built.artifact.path.name} lacks {file}, which is its program {tool}"
            if self.built.unfinished:
                fix = "make the package's scripts succeed, since one of them may build that file"
                return Problem("could-not-check", cause, fix)
            fix = 'have the package\'s scripts or skills_build make that file, or correct "bin"'
            return Problem("bad-install-command", cause, fix)
        if _NO_NETWORK.search(lines):
            cause = f"{self._what_ran} exits with {result.status}"
            cause += f" after it could not reach a host{lines}"
            fix = "run this where that host can be reached, or correct the address"
            return Problem("could-not-check", cause, fix)
        if result.status == 127 and tool and "/" not in tool:
            cause = f"{tool} is not on PATH, and no package of the repository provides it{lines}"
            return Problem("could-not-check", cause, f"install {tool}, or correct the command")
        where = "an empty project with the package installed" if self.built else "a fresh clone"
        cause = (
            f"{self._what_ran} exits with {result.status}, and {self.appeared.in_words()}{lines}"
        )
        fix = f"make it work in {where}, with an empty home and no one to answer questions"
        if _QUESTION.search(lines):
            fix = "no one answers its questions, so add the option that does, such as --yes"
        return Problem("bad-install-command", cause, fix)

    def paths_named(self) -> list[str]:
        """Return the paths in the installed package that the command's output gives."""
        inside = rf"{re.escape(self.installed)}/([^\s'\"`,:()]+)"
        return re.findall(inside, self.result.output) if self.installed else []

    def copies(self, skill: FoundSkill) -> list[str]:
        """Return the SKILL.md of each installed copy of a source's skill."""
        by_text, by_name, by_folder = self._index
        text = skill.disk.content(skill.file)
        return (
            by_text.get(text)
            or by_name.get(skill.name)
            or by_folder.get(basename(skill.folder), [])
        )

    def is_namesake_installed_instead(self, skill: FoundSkill) -> bool:
        """Return whether each copy under its name has the text of another skill of that name."""
        namesakes = (other for other in self._context.contents.skills if other.name == skill.name)
        texts = (other.disk.content(other.file) for other in namesakes)
        copied = {self.appeared.disk.content(key) for key in self.copies(skill)}
        return bool(copied) and skill.disk.content(skill.file) not in copied and copied <= {*texts}

    def flat_copy(self, skill: FoundSkill) -> str | None:
        """Return the file that has the skill's text, under a name that no agent looks for."""
        disk = self.appeared.disk
        names = (skill.name, basename(skill.folder))
        files = self.appeared.flat_files
        return next(
            (f for f in files if (as_authored(disk, f).name or basename(f)[:-3]) in names), None
        )

    @cached_property
    def _index(
        self,
    ) -> tuple[dict[bytes | None, list[str]], dict[str, list[str]], dict[str, list[str]]]:
        """Return the installed skills by text, by name and, if that is new, by folder."""
        disk, names = self.appeared.disk, {skill.name for skill in self._context.contents.skills}
        by_text: dict[bytes | None, list[str]] = {}
        by_name: dict[str, list[str]] = {}
        by_folder: dict[str, list[str]] = {}
        for key in self.appeared.skill_files:
            name = as_authored(disk, key).name or basename(parent(key))
            by_name.setdefault(name, []).append(key)
            # A command may give each agent its own text, so every copy of that name counts.
            by_text[disk.content(key)] = by_name[name]
            if name not in names:
                by_folder.setdefault(basename(parent(key)), []).append(key)
        return by_text, by_name, by_folder
