"""Runs a command in new Linux namespaces, in which only the given folders can be written.

It is started as a script with `python -I -S`, so it imports the standard library only.
"""

import ctypes
import json
import os
import sys
from typing import Any

# From linux/sched.h, linux/mount.h and linux/fcntl.h.
CLONE_NEWNS, CLONE_NEWUSER, CLONE_NEWPID = 0x20000, 0x10000000, 0x20000000
MS_NOSUID_NODEV_NOEXEC, MS_BIND, MS_REC, MS_PRIVATE = 14, 4096, 16384, 1 << 18
SYS_MOUNT_SETATTR, MOUNT_ATTR_RDONLY, AT_FDCWD, AT_RECURSIVE = 442, 1, -100, 0x8000

libc = ctypes.CDLL(None, use_errno=True)


def checked(result: int, step: str) -> None:
    if result:
        code = ctypes.get_errno()
        raise OSError(code, f"{step}: {os.strerror(code)}")


def mount(source: str, target: str, kind: str = "", flags: int = MS_BIND | MS_REC) -> None:
    done = libc.mount(os.fsencode(source), os.fsencode(target), kind.encode(), flags, None)
    checked(done, f"mounting {target}")


def set_read_only(path: str, is_read_only: bool) -> None:
    # Only the top mount is made writable again, since one below it may be locked.
    changes = (MOUNT_ATTR_RDONLY, 0) if is_read_only else (0, MOUNT_ATTR_RDONLY)
    attributes, flags = (ctypes.c_uint64 * 4)(*changes, 0, 0), AT_RECURSIVE * is_read_only
    size = ctypes.c_size_t(ctypes.sizeof(attributes))
    done = libc.syscall(SYS_MOUNT_SETATTR, AT_FDCWD, os.fsencode(path), flags, attributes, size)
    checked(done, f"changing the access to {path}")


def unshare() -> None:
    user, group = os.geteuid(), os.getegid()
    # Root needs no user namespace, and in one would lose its rights over other users' files.
    if user == 0 and libc.unshare(CLONE_NEWNS | CLONE_NEWPID) == 0:
        return
    checked(libc.unshare(CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID), "making namespaces")
    maps = {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}
    for name, text in maps.items():
        with open(f"/proc/self/{name}", "w", encoding="ascii") as file:
            file.write(text)


def confine(plan: dict[str, Any]) -> None:
    mount("none", "/", flags=MS_REC | MS_PRIVATE)
    for target, source in plan["replaced"].items():
        mount(source, target)
    # The new /tmp hides the real one, of which the command needs only a few folders.
    for path in plan["kept_in_tmp"]:
        os.makedirs(plan["tmp"] + path[len("/tmp") :], exist_ok=True)
        mount(path, plan["tmp"] + path[len("/tmp") :])
    mount(plan["tmp"], "/tmp")
    for path in plan["writable"]:
        mount(path, path)
    set_read_only("/", True)
    for path in ["/tmp", *plan["writable"]]:
        set_read_only(path, False)
    mount("proc", "/proc", "proc", MS_NOSUID_NODEV_NOEXEC)
    if os.path.isdir("/dev/shm"):
        mount("tmpfs", "/dev/shm", "tmpfs", 0)


def run_as_first_process(plan: dict[str, Any], news: int) -> int:
    """Return the command's status. When this process ends, the kernel ends all that it left."""
    confine(plan)
    os.chdir(plan["cwd"])
    os.write(news, b"confined\n")
    command = os.spawnve(os.P_NOWAIT, plan["command"][0], plan["command"], plan["env"])
    while (ended := os.wait())[0] != command:
        pass
    others = [name for name in os.listdir("/proc") if name.isdecimal() and name != "1"]
    os.write(news, b"left running\n" if any(map(is_alive, others)) else b"")
    status = os.waitstatus_to_exitcode(ended[1])
    return status if status >= 0 else 128 - status


def is_alive(process: str) -> bool:
    try:
        with open(f"/proc/{process}/stat", "rb") as file:
            return file.read().rpartition(b")")[2].split()[0] != b"Z"
    except OSError:
        return False


def main(plan_file: str) -> int:
    with open(plan_file, encoding="utf-8") as file:
        plan = json.load(file)
    news = os.open(plan["news"], os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    try:
        unshare()
        if (first := os.fork()) == 0:
            os._exit(run_as_first_process(plan, news))
    except OSError as error:
        os.write(news, str(error.strerror).encode())
        os._exit(1)
    return os.waitstatus_to_exitcode(os.waitpid(first, 0)[1])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
