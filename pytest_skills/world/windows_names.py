"""Find a name in a path that Windows cannot hold."""

import os
import re
import sys
from pathlib import Path

_FORBIDDEN = re.compile(r'(?is).*[<>:"|?*\x00-\x1f].*|.*[. ]|(con|prn|aux|nul)(\..*)?')


def why_windows_refuses(folder: Path, path: str) -> str | None:
    """Return why `path` cannot be made below `folder` on Windows. Elsewhere, return None."""
    if sys.platform != "win32":
        return None
    for name in path.split("/"):
        if name not in ("", ".", ".."):
            if _FORBIDDEN.fullmatch(name):
                return f"Windows cannot hold the name {name!a}"
            if (folder / name).exists() and name not in os.listdir(folder):
                return f"Windows cannot hold {name!a} beside a name that differs only in case"
        folder /= name
    return None
