"""The files of a repository and of its submodules: those that git takes, and those it ignores."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pytest_skills.base import commit, git, limits, process


def committed_files(top: Path) -> set[str]:
    """What `git add -A` would leave tracked, by path from `top`."""
    files = set()
    for entry in commit.entries(str(top)):
        if entry.kind == "submodule":
            files |= {f"{entry.path}/{inner}" for inner in committed_files(top / entry.path)}
        else:
            files.add(entry.path)
    if personal := _personal_ignore_file(top):
        files -= set(git.paths(str(top), "--others", "--ignored", f"--exclude-from={personal}"))
    return files


def ignored_files(top: Path) -> set[str]:
    return set(_files_below(top)) - committed_files(top)


def _files_below(top: Path) -> Iterator[str]:
    for folder, folders, files in os.walk(top):
        folders[:] = [name for name in folders if name != ".git"]
        links = [name for name in folders if os.path.islink(os.path.join(folder, name))]
        prefix = f"{Path(folder).relative_to(top).as_posix()}/".removeprefix("./")
        yield from (prefix + name for name in (*files, *links) if name != ".git")


def _personal_ignore_file(top: Path) -> Path | None:
    """A check leaves the user's git set-up out, but what it hides is private all the same."""
    named = ""
    with suppress(OSError):
        command = ["git", "config", "--type=path", "--get", "core.excludesFile"]
        named = process.run(command, cwd=top, seconds=limits.GIT_SECONDS).stdout.strip()
    settings = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
    file = top / named if named else Path(settings, "git", "ignore")
    return file if os.path.isfile(file) else None
