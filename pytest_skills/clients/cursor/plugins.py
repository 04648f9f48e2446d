"""The skills of the plugins in ~/.cursor/plugins/local."""

import re
from collections.abc import Iterator

from pytest_skills.base.paths import basename, join, parent, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.clients.cursor.manifest import Manifest, declared_skills, is_safe, read_manifests
from pytest_skills.clients.cursor.reader import read_in_plugin, why_a_rule
from pytest_skills.discovery.scan import RENAME_ONE, Scan
from pytest_skills.discovery.settings import read_text, strings
from pytest_skills.discovery.skill import SKILL_FILE, Candidate

LOCAL_PLUGINS = ".cursor/plugins/local"

_FRONTMATTER = re.compile(r"---\s*\n(.*?)\n---", re.DOTALL)
_NAME_LINE = re.compile(r"^name:\s*(.+)$", re.MULTILINE)


def search(scan: Scan) -> list[Candidate]:
    """Return the skills that load. Each goes by its folder's name, as any other does."""
    disk, local = scan.disk, f"{scan.place.home}/{LOCAL_PLUGINS}"
    plugins: dict[str, str] = {}
    for name in sorted(disk.entries(local)) if disk.is_folder(local) else ():
        folder = f"{local}/{name}"
        if name.startswith(".") or not disk.is_folder(folder):
            continue
        if within(disk.resolve(folder), disk.resolve(local)):
            plugins.setdefault(disk.resolve(folder), folder)
        else:
            cause = f"{scan.show(folder)} is a link, and Cursor takes no plugin from elsewhere"
            scan.bar(folder, Problem("link-not-followed", cause, "replace the link with a copy"))
    return [skill for folder in plugins.values() for skill in _skills(scan, folder)]


def unsafe_paths(manifest: Manifest, folder: str) -> Iterator[tuple[str, Problem]]:
    """Yield where each listed path that Cursor does not follow leads, with the problem."""
    listed = manifest.fields.get("skills")
    for path in (path for path in strings(listed) if not is_safe(path)):
        cause = f'Cursor ignores the path "{path}" in {manifest.file}, as it has .. or is absolute'
        fix = "give a path inside the plugin, starting with ./"
        at = manifest.file.at("skills").item(listed, path)
        yield join(folder, path), at.problem("bad-config", cause, fix)


def _skills(scan: Scan, folder: str) -> list[Candidate]:
    manifests = read_manifests(scan, folder)
    declaring = declared_skills(manifests)
    listed = declaring.fields["skills"] if declaring else None
    found = [scan.candidate(path) for path in _files(scan, folder, listed)]
    readable = read_in_plugin(scan, found)
    named = {_own_file(folder, path) for path in listed} if isinstance(listed, list) else set()
    kept = []
    for skill in _first_of_each_name(scan, folder, found, named):
        if problem := why_a_rule(skill):
            scan.drop(skill, problem)
        elif skill in readable:
            kept.append(skill)
    _bar_the_rest(scan, folder, manifests)
    return kept


def _files(scan: Scan, folder: str, listed: str | list[str] | None) -> Iterator[str]:
    """Yield each SKILL.md that Cursor reads. Only a list can name a skill's own folder."""
    if listed is None:
        if _is_there(scan, folder, f"{folder}/{SKILL_FILE}"):
            yield f"{folder}/{SKILL_FILE}"
        yield from _children(scan, folder, f"{folder}/skills")
    for path in filter(is_safe, strings(listed)):
        own = _own_file(folder, path)
        if isinstance(listed, list) and _is_there(scan, folder, own):
            yield own
        else:
            yield from _children(scan, folder, join(folder, path))


def _own_file(folder: str, path: str) -> str:
    """Return the SKILL.md that a listed path names, if it names one skill."""
    place = join(folder, path)
    return place if path.endswith(SKILL_FILE) else f"{place}/{SKILL_FILE}"


def _children(scan: Scan, folder: str, place: str) -> Iterator[str]:
    for name in sorted(scan.disk.entries(place)) if scan.disk.is_folder(place) else ():
        if _is_there(scan, folder, file := f"{place}/{name}/{SKILL_FILE}"):
            yield file


def _is_there(scan: Scan, folder: str, file: str) -> bool:
    disk = scan.disk
    if not disk.is_file(file):
        return False
    if not within(disk.resolve(file), disk.resolve(folder)):
        cause = f"{scan.show(file)} leads out of the plugin, where Cursor follows no link"
        problem = Problem("link-not-followed", cause, "replace the link with the real files")
        scan.rule(scan.candidate(file).key, problem)
        return False
    return True


def _first_of_each_name(
    scan: Scan, folder: str, skills: list[Candidate], named: set[str]
) -> list[Candidate]:
    """Keep one skill of each frontmatter name. One that cannot be read still takes its name."""
    first: dict[str, Candidate] = {}
    for skill in skills:
        is_root = parent(skill.path) == folder
        given = _given_name(scan, skill) or ("" if is_root else skill.folder_name)
        name = re.sub(r"[^a-z0-9.-]", "", re.sub(r"\s+", "-", given.strip().lower()))
        if not name and not (given and skill.path in named):
            cause = "Cursor skips a plugin's skill unless its name has a Latin letter or a digit"
            fix = 'give it a "name" such as my-skill'
            scan.drop(skill, Problem("bad-frontmatter", cause, fix, at=Location(line=1)))
        elif (winner := first.setdefault(name, skill)).file == skill.file:
            scan.same_as(skill.key, winner.key)
        else:
            cause = f'{scan.show(winner.key)} has the name "{name}" too, and wins'
            scan.drop(skill, Problem("shadowed", cause, RENAME_ONE, rival=winner.key))
    return list(first.values())


def _given_name(scan: Scan, skill: Candidate) -> str:
    """Return the name as Cursor's first, lenient reading of the file has it."""
    block = _FRONTMATTER.match(read_text(scan, skill.file) or "")
    if block and skill.name:
        name = skill.header.fields.get("name")
        return name if isinstance(name, str) else ""
    line = _NAME_LINE.search(block[1]) if block else None
    return line[1] if line else ""


def _bar_the_rest(scan: Scan, folder: str, manifests: list[Manifest]) -> None:
    """Say why any other skill in the plugin's folder is not read."""
    declaring = declared_skills(manifests)
    for manifest in manifests:
        listed = manifest.fields.get("skills")
        places = [(join(folder, path), manifest.flaw) for path in strings(listed) if manifest.flaw]
        # What a manifest that cannot be parsed lists is unknown.
        places += [(folder, manifest.flaw)] if manifest.flaw and not manifest.fields else []
        for place, problem in (*places, *unsafe_paths(manifest, folder)):
            if within(place, folder):
                scan.bar(parent(place) if basename(place) == SKILL_FILE else place, problem)
    if declaring is None:
        cause = f"Cursor reads only the folders directly in {scan.show(f'{folder}/skills')}"
        scan.bar(folder, Problem("outside-search-path", cause, "move its folder in there"))
        return
    setting, listed = declaring.file.at("skills"), declaring.fields["skills"]
    cause = f'"skills" in {setting} replaces the usual places, and does not lead to it'
    if isinstance(listed, str):
        cause = f'Cursor reads only the folders directly in "{listed}", the "skills" of {setting}'
    scan.bar(folder, setting.problem("outside-search-path", cause, 'list its folder in "skills"'))
