"""Temporary folders that do not outlast this process, even if it is killed."""

import atexit
import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

# Its input closes however we die. It tries again because programs that are being killed at the
# same moment may still write.
_REMOVER = """
trap '' HUP INT TERM
read -r orderly
for try in 1 2 3 4 5; do
    set -- "$0"*
    [ -e "$1" ] || exit
    rm -rf -- "$@" || { chmod -R u+rwx "$@"; rm -rf -- "$@"; }
    [ -n "$orderly" ] || sleep 1
done
"""


def new_folder() -> Path:
    """The caller removes it. On POSIX, what is left goes when this process does."""
    parent = tempfile.gettempdir()
    return Path(tempfile.mkdtemp(prefix=_watched_prefix(parent), dir=parent)).resolve()


def folder() -> "tempfile.TemporaryDirectory[str]":
    """`new_folder` for a `with` block."""
    parent = tempfile.gettempdir()
    prefix = _watched_prefix(parent)
    return tempfile.TemporaryDirectory(prefix=prefix, dir=parent, ignore_cleanup_errors=True)


@cache
def _watched_prefix(parent: str) -> str:
    prefix = f"pytest-skills-{os.urandom(6).hex()}-"
    if sys.platform != "win32":
        remover = subprocess.Popen(
            ["/bin/sh", "-c", _REMOVER, os.path.join(os.path.abspath(parent), prefix)],
            cwd="/",
            env={"PATH": os.pathsep.join([os.defpath, *os.get_exec_path()])},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        atexit.register(remover.communicate, b"orderly\n")
    return prefix
