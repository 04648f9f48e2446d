"""Checking one side of a comparison: a revision, a stored report, a folder or a package."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import posix
from pytest_skills.base.process import Children
from pytest_skills.base.records import Report
from pytest_skills.compare import repository_copy, revisions
from pytest_skills.compare.stored_report import read_report
from pytest_skills.discovery.inventory import SCRATCH_MARK
from pytest_skills.engine.plan import Plan
from pytest_skills.engine.planning import ARCHIVE_ENDINGS
from pytest_skills.engine.run import (
    Inputs,
    check_inputs,
    lone_artifact,
    run_checks,
    temporary_folders,
)
from pytest_skills.repository.hidden import HIDDEN_FOLDER
from pytest_skills.repository.repository import git_top
from pytest_skills.settings.options import CheckOptions

_Work = Callable[[], object]


class Side(NamedTuple):
    name: str
    report: Report
    # It holds only what a package ships, and says nothing of the repository around that.
    is_package: bool = False


class Sides(NamedTuple):
    """Every side is checked with the same settings: those of the working tree."""

    folders: list[Path]
    options: CheckOptions
    progress: Callable[[str], None] = lambda work: None
    also: Callable[[Plan], Report] | None = None

    def prepare(
        self, spelled: str, meanwhile: _Work = lambda: None, *, from_merge_base: bool = False
    ) -> Callable[[], Side]:
        """Return a function that checks the side, or raise SkillsError if there is no such side.

        If it is a revision, `meanwhile` is done while git checks that out, and `from_merge_base`
        replaces it with its merge base with HEAD.
        """
        if spelled.startswith(("npm:", "pypi:")):
            return partial(self._release, spelled, Inputs.of([spelled], []))
        top = Path(git_top(posix(self.folders[0])) or self.folders[0])
        places = (Path(spelled), Path(self.options.rootdir, spelled))
        path = next(filter(os.path.exists, places), None) if spelled else None
        if path and not path.is_dir():
            if spelled.endswith(ARCHIVE_ENDINGS):
                return partial(self._archive, spelled, path.absolute())
            return partial(Side, spelled, read_report(path))
        is_revision = bool(spelled) and revisions.is_revision(top, spelled)
        if path and is_revision:
            raise SkillsError(
                f'"{spelled}" is both a folder and a revision; write ./{spelled} or {spelled}~0'
            )
        if path:
            return partial(self._folder, spelled, path.resolve())
        if not is_revision and spelled.endswith((".json", *ARCHIVE_ENDINGS)):
            raise SkillsError(f"file not found: {spelled}")
        name, commit_id = revisions.resolve(top, spelled, from_merge_base=from_merge_base)
        return partial(self._revision, name, top, commit_id, meanwhile)

    def working_tree(self) -> Side:
        report = run_checks(self.folders, [], self.options, [], self.progress, self.also)
        return Side("the working tree", report)

    def _release(self, name: str, inputs: Inputs) -> Side:
        return Side(name, check_inputs(inputs, self.options, [], self.progress, self.also), True)

    def _archive(self, name: str, file: Path) -> Side:
        options = self.options.for_release(())
        return Side(name, lone_artifact(file, options, self.progress, self.also), True)

    def _folder(self, name: str, folder: Path) -> Side:
        options = self.options.moved(self.folders[0], folder)
        return Side(name, run_checks([folder], [], options, [], self.progress, self.also))

    def _revision(self, name: str, top: Path, commit_id: str, meanwhile: _Work) -> Side:
        with temporary_folders() as new_folder:
            holder = new_folder().resolve()
            (holder / SCRATCH_MARK).touch()
            copy = holder / top.name
            unfetched = _in_background(
                partial(repository_copy.export, top, commit_id, copy), meanwhile
            )
            inside = [each.relative_to(top) for each in self.folders if each.is_relative_to(top)]
            folders = [copy / each for each in inside if (copy / each).is_dir()]
            if not folders:
                return Side(name, Report())
            here = Path.cwd().resolve()
            start = copy / here.relative_to(top) if here.is_relative_to(top) else copy
            report = run_checks(
                folders,
                [],
                self.options.moved(top, copy),
                [],
                lambda work: self.progress(f"{work} at {name}"),
                self.also,
                start=start,
                before_packing=partial(repository_copy.lend_dependencies, top, copy),
            )
            shown_from = start if len(folders) > 1 else folders[0]
            for entry in report.not_checked:
                remedy = unfetched.get((shown_from / entry.path).resolve())
                if remedy and entry.kind == HIDDEN_FOLDER:
                    entry.reason = f"of a submodule whose commit in {name} was never fetched"
                    entry.remedy = remedy
            return Side(name, report)


def _in_background(export: Callable[[], dict[Path, str]], meanwhile: _Work) -> dict[Path, str]:
    children = Children()
    with ThreadPoolExecutor(1, initializer=children.own_thread) as pool:
        try:
            exported = pool.submit(export)
            meanwhile()
            return exported.result()
        finally:
            children.stop()
