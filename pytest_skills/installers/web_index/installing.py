"""Install from a site's index. The folder that the request names is served as the site's root.

Why an entry is not installed is recorded in `Install.errors`, under the entry's label.
"""

from pytest_skills.base.codes import NOT_CHECKED
from pytest_skills.base.paths import parent
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.discovery.file_tree import Folder
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.memory_disk import MemoryDisk
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.installers import choosing
from pytest_skills.installers.skills_add.placing import place_copies
from pytest_skills.installers.web_index import INDEX_FILES
from pytest_skills.installers.web_index.download import Download, download
from pytest_skills.installers.web_index.index import Entry, Index, read_indexes
from pytest_skills.installers.web_index.site import source_file


def run(install: Install) -> None:
    indexes = read_indexes(install.disk, install.start, install.show)
    if not indexes:
        cause = f"a commit of {install.show(install.start)} has no {' or '.join(INDEX_FILES)}"
        raise Rejected("not-installed", cause, "install from the folder that holds .well-known")
    results = {entry: _offer(install, entry) for index in indexes for entry in index.entries}
    offered = {entry: got for entry, got in results.items() if isinstance(got, Download)}
    used = next((entry.index for entry in offered), None)
    # Of two entries with one name, the later overwrites the earlier.
    kept = {
        e.name: e for e, got in offered.items() if e.index is used and _is_named(install, e, got)
    }
    for entry, result in results.items():
        if isinstance(result, Problem):
            _record(install, entry, result)
        elif kept.get(entry.name) is entry:
            _explain_other_files(install, entry)
        else:
            _record(install, entry, _why_passed_over(entry, used, kept.get(entry.name)))
    for index in indexes:
        install.leave_out(index.folder, index.problem or _unlisted(index))
    if not offered and indexes[0].problem:
        install.refuse(indexes[0].problem)
    place_copies(install, {name: _folder(install, offered[entry]) for name, entry in kept.items()})


def _offer(install: Install, entry: Entry) -> Download | Problem:
    result, named = download(install, entry), install.request.skills
    shows_internal = install.place.env.get("INSTALL_INTERNAL_SKILLS") in ("1", "true")
    shows_internal = shows_internal or bool(named and "*" not in named)
    if isinstance(result, Download) and result.is_internal and not shows_internal:
        cause = f'lists "{entry.name}", whose metadata marks it as internal'
        return entry.problem("name", cause, "remove that mark, unless it is meant", "disabled")
    return result


def _is_named(install: Install, entry: Entry, got: Download) -> bool:
    named = {name.lower() for name in install.request.skills}
    return not named or not named.isdisjoint(("*", entry.name, got.name.lower()))


def _why_passed_over(entry: Entry, used: Index | None, namesake: Entry | None) -> Problem:
    if used and entry.index is not used:
        cause = f'lists "{entry.name}", but the installer stops at {used.shown}'
        return entry.problem("name", cause, f"list it in {used.shown} too", "not-installed")
    if namesake:
        cause = f'lists "{entry.name}", and {namesake.label} overwrites it'
        return entry.problem("name", cause, "give each entry a name of its own", "shadowed")
    return choosing.NOT_NAMED


def _record(install: Install, entry: Entry, problem: Problem) -> None:
    install.report_error(problem, entry.label)
    if source := source_file(install.disk, entry, install.clone):
        # A scenario can expect only the codes of verdicts.
        code = "could-not-check" if problem.code == NOT_CHECKED else problem.code
        install.leave_out(source, problem._replace(code=code))


def _explain_other_files(install: Install, entry: Entry) -> None:
    """Record why a file in the skill's source folder would be missing from its copy."""
    key, cause = (
        "type",
        f'gives "{entry.name}" the type "skill-md", which brings {SKILL_FILE} alone',
    )
    fix = "publish the skill as an archive, or refer to the file by its web address"
    if entry.index.is_legacy:
        key, cause = "files", f'does not list it among the files of "{entry.name}"'
        fix = "add it to that list"
    elif entry.is_archive:
        key, cause = "url", "leads to an archive that lacks it"
        fix = "pack the skill's whole folder again, and update the digest"
    source = source_file(install.disk, entry, install.clone)
    for name in install.disk.listing(parent(source)) if source else ():
        path = f"{parent(str(source))}/{name}"
        if name != SKILL_FILE and not install.disk.exists(f"{path}/{SKILL_FILE}"):
            install.leave_out(path, entry.problem(key, cause, fix, "file-not-installed"))


def _unlisted(index: Index) -> Problem:
    fix = "add an entry for it, or move it out of that folder"
    return index.problem_at(("skills",), "has no entry for it", fix, "outside-search-path")


def _folder(install: Install, got: Download) -> Folder:
    disk = MemoryDisk("/copy", install.commit.disk)
    for name, file in got.files.items():
        disk.put(f"/copy/{name}", file)
    folder = disk.node("/copy")
    assert isinstance(folder, Folder)
    return folder
