"""Give a copied working tree a repository of its own that borrows the original's objects."""

import os
import shutil
from pathlib import Path

_SHARED = ("config", "packed-refs", "refs", "reftable", "shallow", "info")
_PER_WORKTREE = ("HEAD", "index", "sharedindex.*")
# The git that runs us as a hook holds these. In a copy, nothing would ever release them.
_LOCK = "*.lock"

# Later values win. Copied files keep only their size and time, so git may compare no more.
_OVERRIDES = """
[core]
\tbare = false
\tworktree = ..
\tfsmonitor = false
\tcheckStat = minimal
\ttrustctime = false
[gc]
\tauto = 0
"""


def copy_repository(dot_git: Path, copy: Path) -> None:
    """`dot_git` is a folder, or the file that a worktree or submodule has in its place."""
    _, shared = _folders(dot_git)
    (copy / "objects" / "info").mkdir(parents=True)
    for source in parts(dot_git):
        if source.is_dir():
            shutil.copytree(
                source,
                copy / source.name,
                ignore=shutil.ignore_patterns(_LOCK),
                ignore_dangling_symlinks=True,
            )
        else:
            shutil.copy2(source, copy / source.name)
    objects = os.fsencode((shared / "objects").resolve())
    (copy / "objects" / "info" / "alternates").write_bytes(objects + b"\n")
    write_config(shared, copy)


def parts(dot_git: Path) -> list[Path]:
    """The files and folders from which the copy is made."""
    own, shared = _folders(dot_git)
    return [
        path
        for folder, patterns in ((shared, _SHARED), (own, _PER_WORKTREE))
        for pattern in patterns
        for path in folder.glob(pattern)
    ]


def locks(repository: Path) -> list[Path]:
    """The lock files in a `.git` folder, which a copy must not have."""
    below = (path for name in ("refs", "reftable") for path in (repository / name).rglob(_LOCK))
    return [*repository.glob(_LOCK), *below]


def write_config(repository: Path, copy: Path) -> None:
    config = repository / "config"
    settings = config.read_bytes() if config.exists() else b""
    (copy / "config").unlink(missing_ok=True)
    (copy / "config").write_bytes(settings + _OVERRIDES.encode())


def own_folder(dot_git: Path) -> Path:
    """Return the folder in which git keeps what belongs to that working tree alone."""
    return _folders(dot_git)[0]


def _folders(dot_git: Path) -> tuple[Path, Path]:
    """The working tree's own, and the one that it shares with other working trees."""
    own = _pointed_to(dot_git, "gitdir:") or dot_git
    return own, _pointed_to(own / "commondir") or own


def _pointed_to(pointer: Path, prefix: str = "") -> Path | None:
    if not pointer.is_file():
        return None
    return pointer.parent / os.fsdecode(pointer.read_bytes()).removeprefix(prefix).strip()
