"""Scratch copies of a repository: as it stands, or as it was at a revision."""

import os
import shlex
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from pytest_skills.artifacts.model import Package
from pytest_skills.artifacts.unused_files import unused_by_all
from pytest_skills.base import git
from pytest_skills.base.errors import SkillsError
from pytest_skills.scratch import git_copy
from pytest_skills.scratch.copier import Copier
from pytest_skills.scratch.selection import Dependencies, Selection, ignored


def copy_as_it_stands(top: Path, holder: Path, packages: list[Package]) -> Path:
    """With what git ignores, unless it is large and none of `packages` can need it."""
    selection = Selection(top, top, _dependencies(packages), frozenset({str(holder)}))
    unused = unused_by_all(selection, packages)
    selection = Selection(top, top, selection.dependencies, selection.left_out | unused)
    copy = holder / top.name
    try:
        Copier(selection).folder(str(top), str(copy))
    except OSError as error:
        raise SkillsError(f"the repository could not be copied: {error}") from None
    return copy


def export(top: Path, commit_id: str, copy: Path) -> dict[Path, str]:
    """Check a commit out in `copy`, with an index of its own and the repository's objects.

    Return the folder of each submodule whose commit is not at hand, with the way to get it.
    """
    try:
        if not _check_out(top / ".git", commit_id, copy):
            if _is_partial(copy):
                raise SkillsError(
                    f"this partial clone does not have the files of {commit_id[:12]}\n"
                    f"  fix:   to make git fetch them, run: git {_fetch_files(commit_id)}"
                )
            raise SkillsError(
                f"git could not check out {commit_id[:12]} in a scratch folder\n"
                "  fix:   free some disk space, or look for damage with git fsck"
            )
        return dict(_export_submodules(top, top / ".git", copy))
    except OSError as error:
        raise SkillsError(f"{commit_id[:12]} could not be exported: {error}") from None


def lend_dependencies(top: Path, copy: Path, packages: list[Package]) -> None:
    """An old revision is built with the node_modules that are installed now."""
    if _dependencies(packages) == "none":
        return
    copier = Copier(Selection(top, top, "all", frozenset()))
    for source in (each for each in ignored(top) if each.name == "node_modules"):
        target = copy / source.relative_to(top)
        if target.parent.is_dir() and target.resolve() == target:
            copier.dependencies(str(source), str(target))


def _check_out(dot_git: Path, commit_id: str, copy: Path) -> bool:
    git_copy.copy_repository(dot_git, copy / ".git")
    (copy / ".git/index").unlink(missing_ok=True)
    _copy_sparse_rules(dot_git, copy)
    detach = ("update-ref", "--no-deref", "HEAD", commit_id)
    check_out = ("read-tree", "--reset", "-u", "--no-recurse-submodules", "HEAD")
    return git.succeeds(str(copy), *detach) and git.succeeds(str(copy), *check_out)


def _copy_sparse_rules(dot_git: Path, copy: Path) -> None:
    """Make the copy leave out what the working tree does, so that neither seems to have more."""
    rules = git_copy.own_folder(dot_git) / "info/sparse-checkout"
    if not rules.is_file():
        return
    (copy / ".git/info").mkdir(exist_ok=True)
    shutil.copyfile(rules, copy / ".git/info/sparse-checkout")
    # Git keeps these for each working tree, in a file that the copy does not have.
    for key in ("core.sparseCheckout", "core.sparseCheckoutCone"):
        value = git.output(str(rules.parent), "config", "--type=bool", key).strip()
        git.succeeds(str(copy), "config", "--file=.git/config", key, value or "false")


def _export_submodules(top: Path, dot_git: Path, copy: Path) -> Iterator[tuple[Path, str]]:
    """Check out each submodule of `copy` at its recorded commit, and yield those that fail."""
    if not os.path.exists(copy / ".gitmodules"):
        return
    for path, name, commit_id in _submodules(copy):
        now, folder = top / path, copy / path
        # What either side leaves out is not compared.
        if not folder.is_dir() or (now.is_dir() and not os.listdir(now)):
            continue
        # Git keeps the objects of a submodule that was since moved or removed.
        kept = git_copy.own_folder(dot_git) / "modules" / name
        sources = (each for each in (now / ".git", kept) if os.path.exists(each))
        remedy = "check out that revision once, and run: git submodule update --init --recursive"
        for source in sources:
            if _check_out(source, commit_id, folder):
                yield from _export_submodules(now, source, folder)
                break
            if source != kept:
                has_commit = git.succeeds(str(folder), "cat-file", "-e", commit_id)
                fetch = _fetch_files(commit_id) if has_commit else f"fetch origin {commit_id}"
                remedy = f"run: git -C {shlex.quote(os.path.relpath(now))} {fetch}"
            shutil.rmtree(folder)
            folder.mkdir()
        else:
            yield folder, remedy


def _submodules(copy: Path) -> Iterator[tuple[str, str, str]]:
    """Yield the path, the name and the commit of each submodule in the index."""
    asked = ("config", "-z", "--file=.gitmodules", "--get-regexp", r"^submodule\..*\.path$")
    settings = (line.partition("\n") for line in git.output(str(copy), *asked).split("\0"))
    names = {
        path: key.removeprefix("submodule.").removesuffix(".path") for key, _, path in settings
    }
    for line in git.paths(str(copy), "--stage"):
        if line.startswith("160000 "):
            path = line.partition("\t")[2]
            name = names.get(path, path)
            leaves_git_folder = bool(Path(name).anchor) or ".." in Path(name).parts
            yield path, path if leaves_git_folder else name, line.split()[1]


def _is_partial(top: Path) -> bool:
    keys = r"^(remote\..*\.promisor|extensions\.partialclone)$"
    return git.succeeds(str(top), "config", "--get-regexp", keys)


def _fetch_files(commit_id: str) -> str:
    """Return the git command that makes a partial clone fetch the files that HEAD lacks."""
    return f"diff --shortstat --no-renames {commit_id} HEAD"


def _dependencies(packages: Iterable[Package]) -> Dependencies:
    return "all" if any(each.ecosystem == "npm" for each in packages) else "none"
