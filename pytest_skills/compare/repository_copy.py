"""Scratch copies of a repository: as it stands, or as it was at a revision."""

import os
import shlex
from collections.abc import Iterable
from pathlib import Path

from pytest_skills.artifacts.model import Package
from pytest_skills.artifacts.unused_files import unused_by_all
from pytest_skills.base import commit, git, limits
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


def find_commit(top: Path, revision: str) -> str | None:
    """Raises SkillsError for what cannot name one."""
    if len(revision) > limits.REVISION_LENGTH:
        raise SkillsError(f"the revision passes the limit of {limits.REVISION_LENGTH} characters")
    if revision.startswith("-") or not revision.isprintable():
        raise SkillsError(f'"{revision}" is not a revision, a file or a folder')
    asked = ("rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")
    found = git.output(str(top), *asked).strip()
    return found if found.isalnum() else None


def no_such_revision(top: Path, revision: str) -> SkillsError:
    said = f'"{revision}" is not a revision, a file or a folder'
    is_shallow = git.output(str(top), "rev-parse", "--is-shallow-repository").strip()
    if not is_shallow:
        return SkillsError(f"{said}, and {top} is no git repository")
    branch = revision.removeprefix("origin/")
    is_name = not set(branch) & set("~^@:")
    ref = f"{branch}:refs/remotes/origin/{branch}" if branch != revision else f"{branch}:{branch}"
    is_hash = len(branch) >= 40 and branch.isalnum()
    fetch = f"git fetch origin {shlex.quote(branch if is_hash else ref)}"
    if is_shallow != "true":
        return SkillsError(
            f"{said}\n  fix:   if it is not fetched yet, run: {fetch}" if is_name else said
        )
    fetch = fetch.replace("fetch", "fetch --depth=1", 1) if is_name else "git fetch --unshallow"
    return SkillsError(
        f'this shallow clone does not have "{revision}"\n'
        f"  fix:   run: {fetch}\n"
        "  or:    in GitHub Actions, give actions/checkout fetch-depth: 0"
    )


def export(top: Path, commit_id: str, holder: Path) -> Path:
    """A checkout with an index of its own, which borrows only the repository's objects."""
    copy = holder / top.name
    try:
        git_copy.copy_repository(top / ".git", copy / ".git")
        (copy / ".git/index").unlink(missing_ok=True)
        detach = ("update-ref", "--no-deref", "HEAD", commit_id)
        check_out = ("read-tree", "--reset", "-u", "--no-recurse-submodules", "HEAD")
        if not (git.succeeds(str(copy), *detach) and git.succeeds(str(copy), *check_out)):
            raise SkillsError(
                f"git could not check out {commit_id[:12]} in a scratch folder\n"
                "  fix:   free some disk space; or, in a partial clone, fetch that commit's files"
            )
        _lend_submodules(top, copy)
    except OSError as error:
        raise SkillsError(f"{commit_id[:12]} could not be exported: {error}") from None
    return copy


def lend_dependencies(top: Path, copy: Path, packages: list[Package]) -> None:
    """An old revision is built with the node_modules that are installed now."""
    if _dependencies(packages) == "none":
        return
    copier = Copier(Selection(top, top, "all", frozenset()))
    for source in (each for each in ignored(top) if each.name == "node_modules"):
        target = copy / source.relative_to(top)
        if target.parent.is_dir() and target.resolve() == target:
            copier.dependencies(str(source), str(target))


def _lend_submodules(top: Path, copy: Path) -> None:
    """As they are checked out now, since another commit of theirs may never have been fetched."""
    if not os.path.exists(copy / ".gitmodules"):
        return
    copier = Copier(Selection(top, top, "none", frozenset()))
    for entry in commit.entries(str(copy)):
        if entry.kind == "submodule" and os.path.exists(top / entry.path / ".git"):
            copier.folder(str(top / entry.path), str(copy / entry.path))


def _dependencies(packages: Iterable[Package]) -> Dependencies:
    return "all" if any(each.ecosystem == "npm" for each in packages) else "none"
