"""What `skills add` would download for one entry of an index, or why it gets nothing."""

import hashlib
from pathlib import Path
from typing import Any, NamedTuple

from pytest_skills.base import limits
from pytest_skills.base.codes import NOT_CHECKED
from pytest_skills.base.paths import basename, join, parent
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.node_packages import read_fields
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.disk import Unreadable
from pytest_skills.discovery.file_tree import File
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.settings import dig
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.installers.web_index import site
from pytest_skills.installers.web_index.archives import unpack
from pytest_skills.installers.web_index.index import Entry

BY_HAND = "run `npx skills add` on the site's address, and see that the skill arrives"


class Download(NamedTuple):
    # By their paths in the skill's folder.
    files: dict[str, File]
    # The name in its frontmatter.
    name: str
    is_internal: bool


def download(install: Install, entry: Entry) -> Download | Problem:
    """Return the entry's files. A problem with the code NOT_CHECKED says that nobody knows."""
    path = site.served_file(install.disk, entry)
    node = install.disk.follow(path) if path else None
    try:
        digest = _digest(node) if isinstance(node, File) else None
        if problem := entry.index.problem or entry.why_invalid(digest):
            return problem
        if not (path and isinstance(node, File)):
            return _why_absent(install, entry, path)
        if not entry.index.is_legacy and digest != entry.text("digest"):
            cause = f'gives "{entry.name}" a digest that is not that of {install.show(path)}'
            cause += ", so the installer drops it without a word"
            return entry.problem("digest", cause, f'set it to "{digest}"', value=digest)
        files = _unpacked(install, entry, node) if entry.is_archive else {SKILL_FILE: node}
        return _with_header(install, entry, files | _listed_files(install, entry))
    except (Unreadable, OSError) as error:
        cause = f"leads to {install.show(str(path))}, which we cannot read: {error}"
        return entry.problem("url", cause, "make it readable, or smaller", "could-not-check")
    except Rejected as rejected:
        problem = rejected.problem
        cause = f"leads to {install.show(str(path))}, which {problem.cause}"
        return entry.problem("url", cause, problem.fix, problem.code)


def _digest(file: File) -> str:
    assert file.origin
    if Path(file.origin).stat().st_size > limits.ARCHIVE_BYTES:
        raise Unreadable(f"passes the limit of {limits.megabytes(limits.ARCHIVE_BYTES)}")
    with open(file.origin, "rb") as stream:
        return f"sha256:{hashlib.file_digest(stream, 'sha256').hexdigest()}"


def _why_absent(install: Install, entry: Entry, path: str | None) -> Problem:
    def unknown(cause: str, fix: str = BY_HAND) -> Problem:
        return entry.problem("url", cause, fix, NOT_CHECKED)

    if path is None:
        fix = "if that is this site, write the address without its host; otherwise "
        return unknown(f"leads to the host {site.host_of(entry)}", fix + BY_HAND)
    commit, folder, shown = install.commit, entry.index.site, install.show(path)
    source = commit.disk.resolve(commit.top + path[len(install.clone) :])
    if commit.why_absent(source, install.fetching):
        return unknown(f"leads to {shown}, which is in no commit, so a build may make it")
    if site.is_under_a_prefix(install.disk, folder, path):
        return unknown("leads to a path that depends on where the site is served")
    if sign := site.generator_sign(install.disk, folder, install.clone):
        return unknown(f"leads to {shown}, which a build may make (see {install.show(sign)})")
    fix = "correct the entry, or commit that file"
    return entry.problem(
        "url", f"leads to {shown}, and there is no such file", fix, "not-installed"
    )


def _unpacked(install: Install, entry: Entry, archive: File) -> dict[str, File]:
    """Give each file the origin that it has in the skill's source, if that is in the commit."""
    assert archive.origin
    source, files = site.source_file(install.disk, entry, install.clone), {}
    for name, content in unpack(Path(archive.origin)).items():
        original = install.disk.follow(f"{parent(source)}/{name}") if source else None
        files[name] = File(original.origin if isinstance(original, File) else None, content)
    return files


def _listed_files(install: Install, entry: Entry) -> dict[str, File]:
    files = {}
    for name in entry.fields["files"] if entry.index.is_legacy else ():
        folder = f"{entry.index.folder}/{entry.name}"
        path = join(folder, name)
        node = install.disk.follow(path)
        if isinstance(node, File) and name.lower() != SKILL_FILE.lower():
            files[path[len(folder) + 1 :]] = File(node.origin)
    return files


def _with_header(install: Install, entry: Entry, files: dict[str, File]) -> Download:
    """Raise Rejected unless the SKILL.md has a name and a description."""
    page = files[SKILL_FILE]
    content = install.disk.bytes_of(page).decode("utf-8-sig", "replace").encode()
    try:
        fields = _read_fields(content.decode())
    except Rejected as rejected:
        problem = rejected.problem
        what = f"has a {SKILL_FILE} that is" if entry.is_archive else "is"
        is_page = entry.is_archive or basename(page.origin or "").endswith(".md")
        fix = problem.fix if is_page else f"point the entry to the skill's {SKILL_FILE}"
        cause = f"{what} no skill to the installer: {problem.cause}"
        raise Rejected(problem.code, cause, fix) from None
    is_internal = frontmatter.typed(dig(fields, "metadata", "internal")) is True
    name = str(frontmatter.typed(fields["name"]))
    return Download(files | {SKILL_FILE: File(page.origin, content)}, name, is_internal)


def _read_fields(text: str) -> dict[str, Any]:
    """Return the frontmatter. Unlike an install from git, this one takes empty values."""
    fields = read_fields(text.removeprefix("\ufeff"))
    for key in ("name", "description"):
        value = frontmatter.typed(fields.get(key))
        if not isinstance(value, str):
            raise frontmatter.missing(key) if value is None else frontmatter.not_text(key)
    return fields
