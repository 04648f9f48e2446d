"""Explain why hatchling left a file out. A target's setting replaces [tool.hatch.build]'s."""

from collections.abc import Iterator

from pytest_skills.artifacts.ignore_files import deciding_index, hatchling_gitignore, rule_in
from pytest_skills.artifacts.loss import Loss, all_quoted, quoted
from pytest_skills.artifacts.manifests import Manifest
from pytest_skills.artifacts.python.layout import HATCH, HATCH_SDIST, HATCH_WHEEL
from pytest_skills.base.edits import Edit
from pytest_skills.base.patterns import IgnoreRules, covers
from pytest_skills.base.problem import Problem

_VIA_SDIST = ", and the wheel is built from the sdist"


def causes(loss: Loss, pyproject: Manifest, in_sdist: bool) -> Iterator[Problem]:
    target = HATCH_WHEEL if in_sdist else HATCH_SDIST
    remark = "" if in_sdist else _VIA_SDIST
    folder = loss.inside(loss.own_folder)

    def keys(key: str) -> tuple[str, ...]:
        return (*(target if key in pyproject.table(*target) else HATCH), key)

    def name(key: str) -> str:
        return f"[{'.'.join(keys(key)[:-1])}] {key}"

    excludes = pyproject.strings(*keys("exclude"))
    if (index := deciding_index(excludes, loss.path)) is not None:
        pattern = quoted(excludes[index])
        kind = excludes[index].removeprefix("**/")
        edits: tuple[Edit, ...] = ()
        if kind.startswith("*.") and "/" not in kind:
            # An exception here also overrules .gitignore.
            exceptions = [
                f"!/{entry}"
                for entry in loss.entries(f"/**/{kind}")
                if deciding_index([kind], entry) is not None
            ]
            fix = f"add {all_quoted(exceptions)} at the end of exclude"
            edits = pyproject.append(keys("exclude"), *exceptions)
        else:
            matches = IgnoreRules([excludes[index]]).ignores
            fix = loss.removal(excludes[index], "exclude", matches, loss.package.folder, "/")
        text = f"{name('exclude')} has {pattern}{remark}"
        yield loss.setting(pyproject, [*keys("exclude"), index], text, fix, edits)

    if not pyproject.get(*keys("ignore-vcs")):
        yield from _gitignored(loss, pyproject, in_sdist)

    # These two choose where hatchling looks; `include` filters what it finds there.
    chooser = "only-include" if pyproject.get(*keys("only-include")) else "packages"
    for key in (chooser, "include"):
        patterns = pyproject.strings(*keys(key))
        if key == "include" and pyproject.get(*keys(chooser)):
            break
        if patterns and not _selects(key, patterns, loss.path):
            text = f"{name(key)} is {quoted(patterns)}{remark}"
            fix = f"add {all_quoted(loss.entries())} to {key}"
            edits = pyproject.append(keys(key), *loss.entries())
            if key == "packages":
                edits = ()
                fix = f"move {folder} into one of those packages, under .agents/skills"
                fix += loss.leaving_private(loss.own_folder)
            yield loss.setting(pyproject, keys(key), text, fix, edits)

    if pyproject.get(*keys("only-packages")):
        text = f"{name('only-packages')} leaves out folders that have no __init__.py{remark}"
        yield loss.setting(pyproject, keys("only-packages"), text, *_as_artifacts(loss, pyproject))


def _selects(key: str, patterns: list[str], path: str) -> bool:
    if key == "include":
        return deciding_index(patterns, path) is not None
    return any(covers(pattern, path) or pattern == "." for pattern in patterns)


def _gitignored(loss: Loss, pyproject: Manifest, in_sdist: bool) -> Iterator[Problem]:
    gitignore = hatchling_gitignore(loss.package.folder)
    # Wherever the file is, hatchling starts its patterns at the project.
    if not gitignore or not (rule := rule_in(gitignore, loss.source, loss.package.folder)):
        return
    artifacts = pyproject.strings(*HATCH_WHEEL, "artifacts")
    if not in_sdist and deciding_index(artifacts, loss.path) is not None:
        yield loss.setting(
            pyproject,
            [*HATCH_WHEEL, "artifacts"],
            f"lists it in artifacts for the wheel only, but git ignores it{_VIA_SDIST}",
            *_as_artifacts(loss, pyproject),
        )
    problem = loss.ignored(rule, ", and hatchling leaves out what .gitignore matches")
    fix, edits = _as_artifacts(loss, pyproject)
    if gitignore.parent == rule.base:
        yield problem._replace(fix=f"{problem.fix}; or {fix}")
    else:
        # Git would read an exception from another folder than hatchling does.
        yield problem._replace(fix=fix, edits=edits if problem.edits else ())


def _as_artifacts(loss: Loss, pyproject: Manifest) -> tuple[str, tuple[Edit, ...]]:
    """The advice and the edits that list the skill in `artifacts`, for both targets."""
    tables = dict.fromkeys(
        target if "artifacts" in pyproject.table(*target) else HATCH
        for target in (HATCH_SDIST, HATCH_WHEEL)
    )
    lacking = [
        table
        for table in tables
        if deciding_index(pyproject.strings(*table, "artifacts"), loss.path) is None
    ] or list(tables)
    entries = loss.entries("/**")
    places = " and in ".join(f"[{'.'.join(table)}]" for table in lacking)
    edits = (
        edit for table in lacking for edit in pyproject.append((*table, "artifacts"), *entries)
    )
    return f"add {all_quoted(entries)} to artifacts in {places}", tuple(edits)
