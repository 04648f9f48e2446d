"""`--skills-only`: running in a project whose dependencies and plugins are not installed."""

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

import pytest

from pytest_skills.settings.declared_clients import conftest_hooks

NOTES = pytest.StashKey[list[str]]()
# These select or measure Python tests, of which there will be none.
_FOR_PYTHON_TESTS = ("--cov", "-k", "-m", "-W", "--pythonwarnings", "--pyargs")


def stand_alone(config: pytest.Config, parser: pytest.Parser, args: list[str]) -> None:
    """Called before pytest loads any conftest, with `addopts` already at the head of `args`."""
    options = config.known_args_namespace
    if not options.noconftest:
        _load_root_conftest(config)
    options.noconftest = True

    added = len(args) - len(config.invocation_params.args)
    from_ini = added - len(shlex.split(os.environ.get("PYTEST_ADDOPTS", "")))
    args[:from_ini] = _usable(args[:from_ini], parser)
    reparsed = parser.parse_known_args(args)
    for name in ("cov_source", "pythonwarnings"):
        if hasattr(options, name):
            setattr(options, name, getattr(reparsed, name))

    # The project's filters may name modules that are absent, and its ini keys absent plugins.
    config.getini("filterwarnings").clear()
    for key in getattr(config, "_inicfg", None) or vars(config).get("inicfg", ()):
        if key.lower().startswith("skills_"):
            continue  # Ours, which the checks read and refuse themselves.
        try:
            config.getini(key)
        except (ValueError, TypeError) as error:
            if "unknown configuration value" in str(error):
                parser.addini(key, "for a plugin that is not installed")


def _usable(addopts: list[str], parser: pytest.Parser) -> list[str]:
    """The options that this pytest knows and that bear on the checks, each with its values."""
    groups: list[list[str]] = []
    for word in (each for bundle in addopts for each in _unbundled(bundle, parser)):
        if re.match(r"--?[A-Za-z]", word):
            groups.append([word])
        elif groups and word != "--":
            groups[-1].append(word)
    kept = []
    for group in groups:
        if group[0].startswith(_FOR_PYTHON_TESTS):
            continue
        parsed, unknown = parser.parse_known_and_unknown_args(group)
        if not unknown:
            kept += group[: len(group) - len(parsed.file_or_dir)]
        elif group[0].startswith("--skills"):
            kept += group  # A misspelt option of ours, for pytest to refuse.
    return kept


def _unbundled(word: str, parser: pytest.Parser) -> Iterator[str]:
    """`-vk` as `-v` and `-k`; but `-rsx` as it is, since `-r` takes the rest as its value."""
    while re.match(r"-[A-Za-z]{2}", word) and _is_flag(word[:2], parser):
        yield word[:2]
        word = f"-{word[2:]}"
    yield word


def _is_flag(option: str, parser: pytest.Parser) -> bool:
    try:
        return not parser.parse_known_and_unknown_args([option])[1]
    except pytest.UsageError:  # It needs a value.
        return False


def _load_root_conftest(config: pytest.Config) -> None:
    """Only for its clients: its other hooks are about tests that will not run."""
    found, config.stash[NOTES] = conftest_hooks(config.rootpath)
    if found:
        hooks = ModuleType("skills-root-conftest")
        vars(hooks).update(found)
        config.pluginmanager.register(hooks)


class ScenariosOnly:
    """Narrows pytest's own collection to the scenario files that it would have reached."""

    def __init__(self, scenario_files: list[Path]) -> None:
        self.files = scenario_files

    def narrow(self, config: pytest.Config) -> None:
        start = config.invocation_params.dir
        named = [arg for arg in config.args if (start / arg.split("::")[0]).resolve() in self.files]
        folders = [(start / arg).resolve() for arg in config.args if (start / arg).is_dir()]
        reached = [
            file
            for file in self.files
            if any(
                file.is_relative_to(top) and not _is_ignored(config, file, top) for top in folders
            )
        ]
        config.args = [*named, *map(str, reached)]

    @pytest.hookimpl(tryfirst=True)
    def pytest_collect_directory(self, path: Path, parent: pytest.Collector) -> pytest.Dir:
        # A Package would import its __init__.py.
        return pytest.Dir.from_parent(parent, path=path)


def _is_ignored(config: pytest.Config, file: Path, top: Path) -> bool:
    steps = (step for step in (file, *file.parents) if step != top and step.is_relative_to(top))
    return any(config.hook.pytest_ignore_collect(collection_path=s, config=config) for s in steps)
