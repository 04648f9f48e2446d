"""Explain why hatchling left a file out. A target's setting replaces [tool.hatch.build]'s."""

from collections.abc import Iterator

from pytest_skills.artifacts.ignore_files import deciding_index, hatchling_gitignore, rule_in
from pytest_skills.artifacts.loss import Loss, quoted
from pytest_skills.artifacts.manifests import Manifest
from pytest_skills.artifacts.python.layout import HATCH, HATCH_SDIST, HATCH_WHEEL
from pytest_skills.base.edits import Edit
from pytest_skills.base.patterns import covers
from pytest_skills.base.problem import Problem

_VIA_SDIST = ", and the wheel is built from the sdist"


def causes(loss: Loss, pyproject: Manifest, in_sdist: bool) -> Iterator[Problem]:
    target = HATCH_WHEEL if in_sdist else HATCH_SDIST
    remark = "" if in_sdist else _VIA_SDIST
    folder = loss.inside(loss.skills_folder)

    def keys(key: str) -> tuple[str, ...]:
        return (*(target if key in pyproject.table(*target) else HATCH), key)

    def name(key: str) -> str:
        return f"[{'.'.join(keys(key)[:-1])}] {key}"

    excludes = pyproject.strings(*keys("exclude"))
    if (index := deciding_index(excludes, loss.path)) is not None:
        pattern = quoted(excludes[index])
        fix = f"remove {pattern} from exclude, or narrow it"
        edits: tuple[Edit, ...] = ()
        kind = excludes[index].removeprefix("**/")
        if kind.startswith("*.") and "/" not in kind:
            exception = f"!/{folder}/**/{kind}"
            fix = f"add {quoted(exception)} to exclude; or {fix}"
            edits = pyproject.append(keys("exclude"), exception)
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
            fix = f"add {quoted(folder)} to {key}"
            edits = pyproject.append(keys(key), folder)
            if key == "packages":
                edits = ()
                fix = f"move {folder} into one of those packages, under .agents/skills"
            yield loss.setting(pyproject, keys(key), text, fix, edits)

    if pyproject.get(*keys("only-packages")):
        text = f"{name('only-packages')} leaves out folders that have no __init__.py{remark}"
        edits = _artifacts_edit(pyproject, folder)
        yield loss.setting(pyproject, keys("only-packages"), text, _add_artifacts(folder), edits)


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
            "move artifacts to [tool.hatch.build]",
        )
    folder = loss.inside(loss.skills_folder)
    fix = f"delete that line, or {_add_artifacts(folder)}"
    edits = loss.deletion(rule) or _artifacts_edit(pyproject, folder)
    yield loss.ignored(rule, ", and hatchling leaves out what .gitignore matches", fix, edits)


def _artifacts_edit(pyproject: Manifest, folder: str) -> tuple[Edit, ...]:
    if any("artifacts" in pyproject.table(*target) for target in (HATCH_SDIST, HATCH_WHEEL)):
        return ()  # The target's own list would hide it.
    return pyproject.append((*HATCH, "artifacts"), f"{folder}/**")


def _add_artifacts(folder: str) -> str:
    return f"add {quoted(f'{folder}/**')} to artifacts in [tool.hatch.build]"
