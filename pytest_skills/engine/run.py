"""Running every check without pytest."""

import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pytest_skills.artifacts.model import Package
from pytest_skills.base import temporary
from pytest_skills.base.errors import CouldNotCheck, SkillsError
from pytest_skills.base.paths import posix
from pytest_skills.base.records import Report, combined
from pytest_skills.clients.registry import Registry
from pytest_skills.engine.plan import Plan, needs_of, no_skill_checked
from pytest_skills.engine.planning import make_plan
from pytest_skills.engine.recording import unchecked
from pytest_skills.repository.repository import repositories_at
from pytest_skills.routes.packing import describe_work
from pytest_skills.settings.declared_clients import load_declared
from pytest_skills.settings.files import read_settings
from pytest_skills.settings.options import CheckOptions, NewFolder

if TYPE_CHECKING:
    from pytest_skills.artifacts.published import Release

StrPath = str | os.PathLike[str]


class Inputs(NamedTuple):
    """What a run is asked to check."""

    # Never empty, since settings are read there.
    folders: list[Path]
    artifacts: list[Path]
    releases: list["Release"]
    is_only_releases: bool

    @classmethod
    def of(cls, what: Sequence[StrPath], artifacts: list[Path]) -> "Inputs":
        named = [w for w in what if isinstance(w, str) and w.startswith(("npm:", "pypi:"))]
        paths = [Path(each) for each in what if each not in named]
        releases = []
        if named:
            from pytest_skills.artifacts.published import Release

            releases = list(dict.fromkeys(map(Release.parse, named)))
        return cls(*split_paths(paths, artifacts), releases, bool(named) and not paths + artifacts)


def check_inputs(
    inputs: Inputs,
    options: CheckOptions,
    notes: list[str],
    progress: Callable[[str], None] = lambda work: None,
    real_check: Callable[[Plan], Report] | None = None,
    require: tuple[str, ...] = (),
) -> Report:
    """A release owes only the skills in `require`, and nothing that the project's settings ask."""
    parts = [Report(notes=notes)]
    if not inputs.is_only_releases:
        parts.append(
            run_checks(inputs.folders, inputs.artifacts, options, [], progress, real_check)
        )
    for release in inputs.releases:
        parts.append(_check_release(release, options.for_release(require), progress, real_check))
    return combined(parts)


def _check_release(
    release: "Release",
    options: CheckOptions,
    progress: Callable[[str], None],
    real_check: Callable[[Plan], Report] | None,
) -> Report:
    from pytest_skills.artifacts.published import download

    progress(f"downloading {release}")
    with temporary_folders() as new_folder:
        try:
            file = download(release, Path.cwd(), new_folder())
        except CouldNotCheck as error:
            return unchecked(str(release), error.problem, options)
        report = lone_artifact(file, options, progress, real_check)
    # The project's exemptions were not written for it, so none is stale for matching nothing.
    report.exempted = {entry: count for entry, count in report.exempted.items() if count}
    return report


def lone_artifact(
    file: Path,
    options: CheckOptions,
    progress: Callable[[str], None],
    real_check: Callable[[Plan], Report] | None,
) -> Report:
    """With no repository beside it."""
    with temporary_folders() as new_folder:
        empty = new_folder()
        # The temporary folder may lie in a repository, which must not be read with it.
        (empty / ".git").mkdir()
        return run_checks([empty], [file], options, [], progress, real_check)


def split_paths(paths: list[Path], artifacts: list[Path]) -> tuple[list[Path], list[Path]]:
    """The folders to check, and the archives."""
    for path in [*paths, *artifacts]:
        if not os.path.exists(path):
            raise SkillsError(f"file or directory not found: {path}")
    folders = [path.resolve() for path in paths if path.is_dir()]
    files = [path.absolute() for path in [*(p for p in paths if not p.is_dir()), *artifacts]]
    return list(dict.fromkeys(folders)) or [Path().resolve()], list(dict.fromkeys(files))


def read_options(
    folders: list[Path], overrides: dict[str, object]
) -> tuple[CheckOptions, list[str]]:
    """The project's settings and clients, under the options that are not None; and any notes."""
    settings, rootdir = read_settings(Path(os.path.commonpath(folders)))
    given = {name: value for name, value in overrides.items() if value is not None}
    declared, notes = load_declared(rootdir)
    settings = settings.overridden(given)
    return CheckOptions(settings, Registry(declared), posix(rootdir.resolve())), notes


def run_checks(
    folders: list[Path],
    artifacts: list[Path],
    options: CheckOptions,
    notes: list[str],
    progress: Callable[[str], None] = lambda work: None,
    real_check: Callable[[Plan], Report] | None = None,
    *,
    start: Path = Path(),
    before_packing: Callable[[list[Package]], None] = lambda packages: None,
) -> Report:
    """`real_check` is one more check, made while the run's artifacts still exist."""
    repositories = repositories_at(folders, options, start)
    with temporary_folders() as new_folder:
        with closing(make_plan(repositories, artifacts, options, new_folder, new_folder)) as plan:
            needs = needs_of(plan.checks)
            for need in needs:
                progress(describe_work(need))
            before_packing([need for need in needs if isinstance(need, Package)])
            plan.packing.build(needs)
            parts = [each.run() for each in plan.checks]
            parts += [real_check(plan)] if real_check else []
        report = combined([Report(notes=notes), plan.untested, *parts])
    if report.exit_code == 0 and all(skill.passed_over for skill in report.skills):
        report = combined([report, no_skill_checked(report, options)])
    return report


@contextmanager
def temporary_folders() -> Iterator[NewFolder]:
    """Makes folders on demand, all of which go when the block ends."""
    with ExitStack() as stack:

        @cache
        def top() -> str:
            return stack.enter_context(temporary.folder())

        yield lambda: Path(tempfile.mkdtemp(dir=top()))
