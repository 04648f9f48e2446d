"""A script that mounts overlays in a mount namespace of its own, and keeps it until input ends.

Usage: mount_overlay.py ORIGINAL SCRATCH NAME. It prints one line when the mounts are there.
"""

import ctypes
import os
import sys

_NEW_MOUNTS, _NEW_USER = 0x20000, 0x10000000
_BIND, _RECURSIVE, _PRIVATE = 0x1000, 0x4000, 0x40000


def _call(function: str, *arguments: object) -> None:
    if getattr(ctypes.CDLL(None, use_errno=True), function)(*arguments):
        sys.exit(f"{function}: {os.strerror(ctypes.get_errno())}")


def _mount(source: str, target: str, flags: int, options: str = "") -> None:
    paths = os.fsencode(source), os.fsencode(target)
    _call("mount", *paths, b"overlay", ctypes.c_ulong(flags), options.encode())


def _unshare(user: int, group: int) -> None:
    """Users keep their own id, so that no script takes itself for root."""
    _call("unshare", _NEW_MOUNTS | (_NEW_USER if user else 0))
    if user:
        maps = {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}
        for name, text in maps.items():
            os.write(os.open(f"/proc/self/{name}", os.O_WRONLY), text.encode())
    _mount("none", "/", _RECURSIVE | _PRIVATE)


def _overlay(lower: str, layer: str, target: str) -> None:
    folders = {"lowerdir": lower, "upperdir": f"{layer}/upper", "workdir": f"{layer}/work"}
    # By descriptor, since commas and colons in a path would be read as separators.
    options = [f"{key}=/proc/self/fd/{os.open(path, os.O_RDONLY)}" for key, path in folders.items()]
    # Without `volatile`, unmounting waits for the whole disk to be flushed.
    _mount("overlay", target, 0, ",".join([*options, "userxattr", "volatile"]))


if __name__ == "__main__" and sys.platform == "linux":
    original, scratch, name = sys.argv[1:]
    _unshare(os.geteuid(), os.getegid())
    _mount(f"{scratch}/overlay/tree", f"{scratch}/tree", _BIND)
    _overlay(original, f"{scratch}/overlay/copy", f"{scratch}/tree/{name}")
    _overlay(original, f"{scratch}/overlay/original", original)
    print("mounted", flush=True)
    sys.stdin.read()
