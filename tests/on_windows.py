"""Skip a test whose files cannot be made on Windows, and say why."""

import os
import re
import shutil
import sys
import traceback
from contextlib import contextmanager
from pathlib import Path

import pytest

import pytest_skills

IS_WINDOWS = sys.platform == "win32"
_NO_PRIVILEGE = 1314
_FORBIDDEN_NAME = re.compile(r'(?is).*[<>:"|?*\\\x00-\x1f].*|.*[. ]|(con|prn|aux|nul)(\..*)?')
_PRODUCT = str(Path(pytest_skills.__file__).parent) + os.sep


def skip_unless_it_can_be_named(folder, path):
    """Skip the test if Windows cannot hold `path` below `folder`."""
    for name in str(path).split("/") if IS_WINDOWS and isinstance(path, str) else ():
        if name not in (".", ".."):
            if _FORBIDDEN_NAME.fullmatch(name):
                pytest.skip(f"Windows cannot hold the name {name!a}")
            if name and (folder / name).exists() and name not in os.listdir(folder):
                pytest.skip(f"Windows cannot hold {name!a} beside a name that differs in case")
        folder /= name


@contextmanager
def skipping_what_is_lacking():
    """Skip a test that itself makes a link or runs git, where it cannot.

    The same error from inside the product still fails the test.
    """
    try:
        yield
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
