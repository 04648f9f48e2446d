"""Which commit a revision stands for in a comparison, or how to fetch it."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

from pytest_skills.base import git, limits
from pytest_skills.base.errors import SkillsError

_FULL_HASH = re.compile(r"[0-9a-fA-F]{40}|[0-9a-fA-F]{64}")
_WHOLE_HISTORY = "  or:    in GitHub Actions, give actions/checkout fetch-depth: 0"


class Revision(NamedTuple):
    name: str
    commit_id: str


def is_revision(top: Path, spelled: str) -> bool:
    """Return whether the repository has a commit of that name."""
    return _find_commit(top, spelled) is not None


def resolve(top: Path, spelled: str, *, from_merge_base: bool) -> Revision:
    """Return the commit to compare with, or raise SkillsError with the way to get it.

    As in git, `A...B` is the merge base of A and B, and an end that is left out is HEAD.
    """
    first, dots, second = spelled.partition("...")
    if not dots or "/" in (first[-1:], second[:1]):
        commit_id = _require(top, spelled, needs_history=from_merge_base)
        if not from_merge_base:
            return Revision(spelled, commit_id)
        first, second = spelled, ""
    else:
        first = first or "HEAD"
        commit_id = _require(top, first, needs_history=True)
    if second in ("", "HEAD"):
        # During a merge, the working tree already holds the other branch's changes.
        heads = ["HEAD", *filter(None, [_find_commit(top, "MERGE_HEAD")])]
        name = f"the merge base with {first}"
    else:
        heads = [_require(top, second, needs_history=True)]
        name = f"the merge base of {first} and {second}"
    base = git.output(str(top), "merge-base", commit_id, *heads).strip()
    if not base and _is_shallow(top) and not _FULL_HASH.fullmatch(first):
        raise SkillsError(
            f'this shallow clone has too little history to find where "{first}" and '
            f"{second or 'HEAD'} diverged\n"
            f"  fix:   run: git fetch --unshallow origin\n{_WHOLE_HISTORY}\n"
            f"  or:    to compare with that very commit, give its full hash, {commit_id}"
        )
    return Revision(first, commit_id) if base in ("", commit_id) else Revision(name, base)


def _require(top: Path, revision: str, *, needs_history: bool) -> str:
    if commit_id := _find_commit(top, revision):
        return commit_id
    said = f'"{revision}" is not a revision, a file or a folder'
    if not git.succeeds(str(top), "rev-parse", "--git-dir"):
        raise SkillsError(f"{said}, and {top} is no git repository")
    if not revision or ".." in revision:
        raise SkillsError(said)
    branch = revision.removeprefix("origin/")
    is_name = not set(branch) & set("~^@:")
    is_hash = bool(_FULL_HASH.fullmatch(branch))
    target = branch if branch == revision else f"refs/remotes/origin/{branch}"
    wanted = f"origin {shlex.quote(branch if is_hash else f'{branch}:{target}')}"
    if not _is_shallow(top):
        fix = f"\n  fix:   if it is not fetched yet, run: git fetch {wanted}"
        raise SkillsError(said + fix if is_name else said)
    depth = "--unshallow" if needs_history and not is_hash else "--depth=1"
    fetch = f"git fetch {depth} {wanted}" if is_name else "git fetch --unshallow"
    raise SkillsError(
        f'this shallow clone does not have "{revision}"\n  fix:   run: {fetch}\n{_WHOLE_HISTORY}'
    )


def _find_commit(top: Path, revision: str) -> str | None:
    """Return the commit's hash or None, and raise SkillsError for what cannot name a commit."""
    if len(revision) > limits.REVISION_LENGTH:
        raise SkillsError(f"the revision passes the limit of {limits.REVISION_LENGTH} characters")
    if revision.startswith("-") or not revision.isprintable():
        raise SkillsError(f'"{revision}" is not a revision, a file or a folder')
    asked = ("rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")
    found = git.output(str(top), *asked).strip()
    return found if found.isalnum() else None


def _is_shallow(top: Path) -> bool:
    return git.output(str(top), "rev-parse", "--is-shallow-repository").strip() == "true"
