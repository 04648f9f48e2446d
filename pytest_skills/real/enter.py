"""Runs inside new Linux namespaces: builds an empty root folder, enters it, starts the client.

It is started as a script with `python -I -S`, so it imports the standard library only.
"""

import ctypes
import json
import os
import socket
import struct
import sys

# From linux/mount.h, linux/sockios.h and linux/if.h.
MS_RDONLY, MS_REMOUNT, MS_BIND, MS_REC = 1, 32, 4096, 16384
NOSUID_NODEV_NOEXEC = 2 | 4 | 8
SIOCSIFFLAGS, IFF_UP = 0x8914, 1


def mount(source: str, target: str, kind: str, flags: int) -> None:
    libc = ctypes.CDLL(None, use_errno=True)
    if libc.mount(os.fsencode(source), os.fsencode(target), kind.encode(), flags, None):
        code = ctypes.get_errno()
        raise OSError(code, f"cannot mount {source}: {os.strerror(code)}")


def bind(source: str, target: str) -> None:
    if os.path.isdir(source):
        os.makedirs(target, exist_ok=True)
    elif not os.path.exists(target):
        os.makedirs(os.path.dirname(target), exist_ok=True)
        os.close(os.open(target, os.O_CREAT))
    mount(source, target, "", MS_BIND | MS_REC)


def bind_read_only(source: str, target: str) -> None:
    bind(source, target)
    # The kernel refuses a remount that would lift a restriction.
    kept = os.statvfs(target).f_flag & NOSUID_NODEV_NOEXEC
    mount(source, target, "", MS_BIND | MS_REMOUNT | MS_RDONLY | kept)


def start_loopback() -> None:
    import fcntl

    with socket.socket() as handle:
        fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))


def start_model(model: dict[str, str]) -> int:
    """It listens before the client starts, and exits once it has what was wanted."""
    import runpy

    script = runpy.run_path(os.path.join(os.path.dirname(__file__), "mock_model.py"))
    with script["MockModel"](model["log"], model["calls"]) as server:
        if (child := os.fork()) == 0:
            server.serve_forever()
    return child


def main(plan_file: str) -> int:
    with open(plan_file, encoding="utf-8") as file:
        plan = json.load(file)
    top = plan["top"]
    mount("tmpfs", top, "tmpfs", 0)
    # Gemini CLI ignores a system file if others can write to any folder above it.
    os.chmod(top, 0o755)
    os.umask(0o022)
    for folder in ("/etc", "/proc", "/tmp"):
        os.mkdir(top + folder)
    mount("proc", top + "/proc", "proc", NOSUID_NODEV_NOEXEC)
    bind("/dev", top + "/dev")
    for path in plan["read_only"]:
        bind_read_only(path, top + path)
    for target, source in plan["writable"].items():
        bind(source, top + target)
    for link, target in plan["links"].items():
        if not os.path.lexists(top + link):
            os.symlink(target, top + link)
    if not os.path.lexists(top + "/etc/passwd"):
        # Gemini CLI asks for the user's name, and without one drops some extensions.
        with open(top + "/etc/passwd", "w", encoding="utf-8") as file:
            file.write(f"user:x:0:0::{plan['env'].get('HOME', '/')}:/bin/sh\n")
    start_loopback()
    model = start_model(plan["model"]) if plan["model"] else None
    os.chroot(top)
    os.chdir(plan["cwd"])
    # A child, because process 1 ignores signals. When we exit, the kernel ends all the rest.
    client = os.spawnve(os.P_NOWAIT, plan["command"][0], plan["command"], plan["env"])
    while True:
        ended, status = os.wait()
        if ended in (client, model):
            return os.waitstatus_to_exitcode(status)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
