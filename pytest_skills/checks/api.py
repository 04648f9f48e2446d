"""One whole check, for the command and for `pytest_skills.check`."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from pytest_skills.base.errors import SkillsError
from pytest_skills.checks.plan import Plan
from pytest_skills.checks.report import Report
from pytest_skills.checks.request import Request
from pytest_skills.checks.run import StrPath, Targets, check_targets, read_request


def check(
    path: StrPath = ".",
    *,
    clients: Sequence[str] | None = None,
    artifacts: Sequence[StrPath] = (),
    ship: Sequence[str] | None = None,
    require: Sequence[str] | None = None,
    ignore: Sequence[str] | None = None,
    routes: Sequence[str] | None = None,
    strict: bool | None = None,
    windows: bool | None = None,
    build: str | None = None,
    model: str | None = None,
    since: str | None = None,
) -> Report:
    """Check a folder, an archive, or "npm:NAME" or "pypi:NAME", as `pytest-skills check` does.

    Each argument that is given replaces the project's setting of that name. Raises SkillsError
    for a wrong setting; a lost skill is a finding in the report.
    """
    lists = {"clients": clients, "ship": ship, "require": require, "ignore": ignore}
    lists["routes"] = routes
    for name, value in {**lists, "artifacts": artifacts}.items():
        if isinstance(value, str):
            raise SkillsError(f'{name} is a list, such as ["{value}"]')
    given = {name: tuple(value) for name, value in lists.items() if value is not None}
    targets = Targets.of([path], list(map(Path, artifacts)))
    others = {"strict": strict, "windows": windows, "build": build, "model": model, "since": since}
    request, notes = read_request(targets.folders, {**given, **others})
    return check_change(targets, request, notes, require=given.get("require", ()))


def check_change(
    targets: Targets,
    request: Request,
    notes: list[str],
    progress: Callable[[str], None] = lambda work: None,
    also: Callable[[Plan], Report] | None = None,
    require: tuple[str, ...] = (),
) -> Report:
    """The targets, judged against the setting `since` if there is one."""
    if not request.since:
        return check_targets(targets, request, notes, progress, also, require)
    from pytest_skills.checks.sides import Side, Sides
    from pytest_skills.checks.since import judged_since

    check_new = cache(partial(check_targets, targets, request, notes, progress, also, require))
    old = Sides(targets.folders, request, progress).prepare(request.since, meanwhile=check_new)()
    is_package = bool(targets.artifacts) or targets.is_only_releases
    return judged_since(old, Side("", check_new(), is_package), request)
