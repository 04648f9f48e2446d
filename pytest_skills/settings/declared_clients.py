"""Reads the clients that a project's root conftest.py declares, without pytest's help."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from typing import Any

from pytest_skills.base.errors import SkillsError
from pytest_skills.discovery.client import Client

_HOOK = "pytest_skills_clients"


def load_declared(rootdir: Path) -> tuple[list[Client], list[str]]:
    """The clients that the hook returns, and notes on what could not be read."""
    hooks, notes = conftest_hooks(rootdir) if _may_declare(rootdir / "conftest.py") else ({}, [])
    return list(hooks[_HOOK]()) if _HOOK in hooks else [], notes


def conftest_hooks(rootdir: Path) -> tuple[dict[str, Any], list[str]]:
    """Our hooks in the root conftest.py, by name, and notes on what could not be read."""
    path = rootdir / "conftest.py"
    if not path.is_file():
        return {}, []
    try:
        with _as_project_code(rootdir):
            names = _run_as_module(path)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # pytest.importorskip and sys.exit raise no Exception.
        return {}, [f"conftest.py could not be imported ({type(error).__name__}: {error})"]
    hooks = {name: value for name, value in names.items() if name.startswith("pytest_skills_")}
    if _HOOK in hooks:
        hook = hooks[_HOOK]
        hooks[_HOOK] = lambda: _call_hook(hook, rootdir)
    return hooks, []


def _run_as_module(conftest: Path) -> dict[str, Any]:
    """With a spec, which runpy leaves out, and without which Python 3.15 warns in tracebacks."""
    loader = SourceFileLoader("conftest", str(conftest))
    spec = spec_from_loader(loader.name, loader)
    assert spec
    module, earlier = module_from_spec(spec), sys.modules.get(loader.name)
    # A dataclass looks its module up there.
    sys.modules[loader.name] = module
    try:
        loader.exec_module(module)
    finally:
        sys.modules.pop(loader.name, None)
        if earlier:
            sys.modules[loader.name] = earlier
    return vars(module)


def _may_declare(conftest: Path) -> bool:
    try:
        source = conftest.read_bytes() if conftest.is_file() else b""
    except OSError:
        return True  # Importing it gives the reason.
    return b"pytest_skills" in source or b"import *" in source


def _call_hook(hook: Callable[[], Iterable[Client] | None], rootdir: Path) -> list[Client]:
    try:
        with _as_project_code(rootdir):
            return list(hook() or ())
    except (Exception, SystemExit) as error:
        from traceback import extract_tb

        path = str(rootdir / "conftest.py")
        lines = [step.lineno for step in extract_tb(error.__traceback__) if step.filename == path]
        where = f"conftest.py:{lines[-1]}" if lines else "conftest.py"
        kind = "" if isinstance(error, SkillsError) else f"{type(error).__name__}: "
        raise SkillsError(f"{where}: {_HOOK} failed: {kind}{error}") from None


@contextmanager
def _as_project_code(rootdir: Path) -> Iterator[None]:
    """Let code import its neighbours, write no bytecode, and print only to standard error."""
    search_path, wrote_no_bytecode = list(sys.path), sys.dont_write_bytecode
    sys.path.insert(0, str(rootdir))
    sys.dont_write_bytecode = True
    sys.stdout.flush()
    # The descriptor too, which the code's child processes inherit.
    stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(stdout, 1)
        os.close(stdout)
        sys.path[:], sys.dont_write_bytecode = search_path, wrote_no_bytecode
