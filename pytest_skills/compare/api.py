"""One whole check, for the command and for `pytest_skills.check`."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.records import Report
from pytest_skills.compare.baselines import Baselines
from pytest_skills.engine.plan import Plan
from pytest_skills.engine.run import Inputs, StrPath, check_inputs, read_options
from pytest_skills.settings.options import CheckOptions
from pytest_skills.settings.values import SETTINGS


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
    install: Sequence[str] | None = None,
    build: str | None = None,
    model: str | None = None,
    since: str | None = None,
) -> Report:
    """Check a folder, an archive, or "npm:NAME" or "pypi:NAME", as `pytest-skills check` does.

    Each argument that is given replaces the project's setting of that name. Raises SkillsError
    for a wrong setting; a lost skill is a finding in the report.
    """
    keywords = dict(locals())
    given = {name: keywords[name] for name in SETTINGS if keywords[name] is not None}
    lists = [name for name in given if SETTINGS[name].kind is tuple]
    for name in (*lists, "artifacts"):
        if isinstance(keywords[name], str):
            raise SkillsError(f'{name} is a list, such as ["{keywords[name]}"]')
    given |= {name: tuple(given[name]) for name in lists}
    inputs = Inputs.of([path], list(map(Path, artifacts)))
    options, notes = read_options(inputs.folders, given)
    return check_change(inputs, options, notes, require=given.get("require", ()))


def check_change(
    inputs: Inputs,
    options: CheckOptions,
    notes: list[str],
    progress: Callable[[str], None] = lambda work: None,
    also: Callable[[Plan], Report] | None = None,
    require: tuple[str, ...] = (),
) -> Report:
    """Return the report on the inputs, held to the expected skills and to the side `since`."""
    baselines = Baselines(
        inputs.folders,
        options,
        has_artifacts=bool(inputs.artifacts),
        is_release=inputs.is_only_releases,
    )
    check_new = cache(partial(check_inputs, inputs, options, notes, progress, also, require))
    baselines.prepare_since(progress, meanwhile=check_new)
    baselines.since()
    return baselines.judged(check_new())
