"""Explain why setuptools left a file out: it ships nothing but Python code unless told to."""

import os
import re
import shlex
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.find import repository_of
from pytest_skills.artifacts.folders import relative
from pytest_skills.artifacts.ignore_files import escaped, git_rule
from pytest_skills.artifacts.loss import Loss, add_lines, all_quoted, left_out, left_out_by, quoted
from pytest_skills.artifacts.manifests import Manifest
from pytest_skills.artifacts.python.layout import PythonLayout
from pytest_skills.base import git
from pytest_skills.base.edits import AppendLine, Edit, SetKey
from pytest_skills.base.paths import posix
from pytest_skills.base.patterns import matches
from pytest_skills.base.problem import Problem

_SETUPTOOLS = ("tool", "setuptools")


def causes(loss: Loss, layout: PythonLayout, home: Path) -> Iterator[Problem]:
    """`home` is the import package that holds the file."""
    wanted = _patterns_for(loss, home)
    fix = add_package_data(layout, home.name, wanted)
    add = layout.pyproject.append((*_SETUPTOOLS, "package-data", home.name), *wanted)

    def blame(
        setting: str, text: str, fix: str, module: str = "", edits: tuple[Edit, ...] = ()
    ) -> Problem:
        """`edits` are for pyproject.toml, and are dropped if the setting is elsewhere."""
        manifest = _settings_file(layout, setting)
        if manifest is layout.pyproject:
            keys = filter(None, (*_SETUPTOOLS, setting, module))
            return loss.setting(manifest, keys, text, fix, edits)
        line = manifest.line_matching(rf"\b{setting.replace('-', '[-_]')}\b")
        return left_out_by(loss.package, manifest.path, line, text, fix)

    for module, pattern, folder in _patterns(layout, "exclude-package-data", loss):
        if fnmatchcase(relative(loss.source, folder), pattern):
            text = f"excludes the package data {quoted(pattern)}"
            excludes = partial(fnmatchcase, pat=pattern)
            removal = loss.removal(pattern, "the excluded package data", excludes, folder)
            yield blame("exclude-package-data", text, removal, module)

    listed = list(_patterns(layout, "package-data", loss))
    if any(_takes(pattern, folder, loss.source) for _, pattern, folder in listed):
        yield from _pruned(loss)
        return
    for module, pattern, folder in listed:
        if matches(pattern, relative(loss.source, folder)):
            text = f"has the package data {quoted(pattern)}, but wildcards skip names with a dot"
            yield blame("package-data", f"{text} in front", fix, module, add)

    included, pruned = _manifest_in_lines(loss)
    if included and not pruned:
        if _includes_manifest_data(layout):
            return
        setting, on = "include-package-data", "include-package-data = true in [tool.setuptools]"
        if _settings_file(layout, setting) is not layout.pyproject:
            on = "include_package_data to True"
        text = "leaves include-package-data off, so MANIFEST.in reaches only the sdist"
        turn_on = SetKey(posix(layout.pyproject.path), (*_SETUPTOOLS, setting), True)
        if loss.private_in(home):
            yield blame(setting, text, fix, edits=add)
        yield blame(setting, text, f"set {on}", edits=(turn_on,))
    yield from _pruned(loss)
    yield from _untracked(loss, layout)

    for module in dict.fromkeys(module for module, _, _ in listed):
        patterns = quoted(layout.package_data()[module])
        text = f"has the package data {patterns}, which does not match it"
        yield blame("package-data", text, fix, module, add)
    text = "names no package data for it, and setuptools ships only Python files by itself"
    yield blame("package-data", text + _stale_remark(home), fix, edits=add)


def add_package_data(layout: PythonLayout, module: str, patterns: list[str]) -> str:
    manifest = _settings_file(layout, "package-data")
    if manifest is layout.setup_py:
        return f"add {quoted(module)}: [{all_quoted(patterns)}] to package_data in setup.py"
    if manifest is layout.setup_cfg:
        return f"add {module} = {', '.join(patterns)} to [options.package_data] in setup.cfg"
    if module in layout.package_data():
        return f"add {all_quoted(patterns)} to {module} in [tool.setuptools.package-data]"
    return f"add {module} = [{all_quoted(patterns)}] to [tool.setuptools.package-data]"


def _patterns_for(loss: Loss, home: Path) -> list[str]:
    """The package data that takes the lost file, and no private one."""
    path = relative(loss.source, home)
    is_wide = not loss.alone and matches(".agents/**/*", path, dots=False)
    if is_wide and not loss.private_in(home / ".agents"):
        return [".agents/**/*"]
    patterns = [
        escaped(relative(part, home)) + ("/**/*" if os.path.isdir(part) else "")
        for part in loss.parts
        if part.is_relative_to(home)
    ]
    is_taken = any(matches(pattern, path, dots=False) for pattern in patterns)
    return patterns if is_taken else [escaped(path)]


def _settings_file(layout: PythonLayout, setting: str) -> Manifest:
    """The file that has `setting`, else the one that describes the project."""
    if layout.pyproject.get(*_SETUPTOOLS, setting) is not None:
        return layout.pyproject
    for manifest in (layout.setup_py, layout.setup_cfg):
        if manifest.line_matching(rf"\b{setting.replace('-', '_')}\b"):
            return manifest
    if "project" in layout.pyproject.data:
        return layout.pyproject
    return layout.setup_cfg if "options" in layout.setup_cfg.data else layout.setup_py


def _patterns(layout: PythonLayout, setting: str, loss: Loss) -> Iterator[tuple[str, str, Path]]:
    """Each pattern of a module that holds the file, with that module's folder."""
    for module, patterns in layout.package_data(setting).items():
        for folder in layout.module_folders(module):
            if folder in loss.source.parents:
                yield from ((module, pattern, folder) for pattern in patterns)


def _takes(pattern: str, folder: Path, source: Path) -> bool:
    return matches(pattern, relative(source, folder), dots=False)


def _includes_manifest_data(layout: PythonLayout) -> bool:
    """On by default only for a project described in pyproject.toml."""
    for value in (
        layout.pyproject.get(*_SETUPTOOLS, "include-package-data"),
        layout.setup_py.get("include_package_data"),
        layout.setup_cfg.get("options", "include_package_data"),
    ):
        if value is not None:
            return str(value).lower() in ("true", "1", "yes")
    return "project" in layout.pyproject.data


def _manifest_in_lines(loss: Loss) -> tuple[int | None, int | None]:
    """The last line of MANIFEST.in that adds the file, and a later one that removes it."""
    included = pruned = None
    lines = manifests.read(loss.package.folder / "MANIFEST.in").text.splitlines()
    for number, line in enumerate(lines, 1):
        command, *words = line.partition("#")[0].split() or [""]
        if command in ("graft", "prune"):
            words = [f"{word}/**" for word in words]
        elif command.startswith("recursive-"):
            words = [f"{words[0]}/**/{word}" for word in words[1:]]
        elif command.startswith("global-"):
            words = [f"**/{word}" for word in words]
        if not any(matches(word, loss.path) for word in words):
            continue
        if command == "graft" or command.endswith("include"):
            included, pruned = number, None
        else:
            pruned = number
    return included, pruned


def _pruned(loss: Loss) -> Iterator[Problem]:
    if line := _manifest_in_lines(loss)[1]:
        manifest = manifests.read(loss.package.folder / "MANIFEST.in")
        rule = quoted(manifest.text.splitlines()[line - 1].strip())
        text = f"has {rule}, and the wheel is built from the sdist"
        # Other rules, such as one for compiled files, must go on applying to the folder.
        lines = [
            # MANIFEST.in has no way to quote a space.
            f"{'graft' if os.path.isdir(part) else 'include'} "
            + escaped(loss.inside(part)).replace(" ", "?")
            for part in ([loss.source] if "*" in rule else loss.parts)
        ]
        edits = tuple(AppendLine(posix(manifest.path), added) for added in lines)
        if loss.is_singled_out_by(rule.strip('"').split()[-1]):
            edits = ()
        yield left_out_by(loss.package, manifest.path, line, text, add_lines(lines), edits)


def _untracked(loss: Loss, layout: PythonLayout) -> Iterator[Problem]:
    """Yield the cause for a file that setuptools-scm would ship if git tracked it."""
    requirements = layout.pyproject.strings("build-system", "requires")
    uses_scm = any(re.match(r"setuptools[-_.]scm(?![\w.-])", name, re.I) for name in requirements)
    top = repository_of(loss.package.folder)
    if not (uses_scm and top and _includes_manifest_data(layout)):
        return
    if loss.source.name not in git.paths(str(loss.source.parent), "--others"):
        return
    habit = "setuptools-scm ships only the files that git tracks"
    if rule := git_rule(top, loss.source):
        problem = loss.ignored(rule, f", and {habit}")
        yield problem._replace(fix=f"{problem.fix}; then add it with `git add`", edits=())
    else:
        path = loss.package.shown(loss.skill if loss.source.name == "SKILL.md" else loss.source)
        yield left_out(f"git does not track it, and {habit}", f"run `git add {shlex.quote(path)}`")


def _stale_remark(home: Path) -> str:
    stale = next(home.parent.glob("*.egg-info"), None)
    return f" (the old {stale.name} can hide this in your own builds)" if stale else ""
