"""Skip a test whose files cannot be made on Windows, and say why."""

import os
import shutil
import sys
import traceback
from contextlib import contextmanager
from pathlib import Path

import pytest

import pytest_skills
from pytest_skills.base.links import may_make_links
from pytest_skills.world.tree import NotOnThisSystem
from pytest_skills.world.windows_names import why_windows_refuses

IS_WINDOWS = sys.platform == "win32"
_NO_PRIVILEGE = 1314
_PRODUCT = str(Path(pytest_skills.__file__).parent) + os.sep
# Recorded scenarios, each by a part of its id.
_WITHOUT_A_DRIVE = ("an extension can be disabled for a path[", "enablement patterns[")
_ASKING_GIT = ("a submodule is fetched only if .gitmodules has its address",)

# For a test that makes no link itself, and expects `check` or `fix` to choose one.
expects_links = pytest.mark.skipif(not may_make_links(), reason="this account may not make links")
# For a test that runs no git itself, and expects `check` to ask git.
expects_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def skip_if_recorded_for_linux(test_id):
    """Skip a recorded scenario that needs Linux's paths, or git where there is none."""
    if IS_WINDOWS and any(name in test_id for name in _WITHOUT_A_DRIVE):
        pytest.skip("its patterns are written for paths without a drive")
    if any(name in test_id for name in _ASKING_GIT) and not shutil.which("git"):
        pytest.skip("git is not installed")


def skip_unless_it_can_be_named(folder, path):
    """Skip the test if Windows cannot hold `path` below `folder`."""
    if reason := why_windows_refuses(folder, str(path)):
        pytest.skip(reason)


@contextmanager
def skipping_what_is_lacking():
    """Skip a test that itself makes a link or runs git, where it cannot.

    The same error from inside the product still fails the test.
    """
    try:
        yield
    except NotOnThisSystem as reason:
        pytest.skip(str(reason))
    except OSError as error:
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        if not IS_WINDOWS or any(f.f_code.co_filename.startswith(_PRODUCT) for f in frames):
            raise
        if error.winerror == _NO_PRIVILEGE:
            pytest.skip("this account may not make links")
        runs_git = str(frames[-1].f_locals.get("args")).startswith("git ")
        if runs_git and not shutil.which("git"):
            pytest.skip("git is not installed")
        raise
