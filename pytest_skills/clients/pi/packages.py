"""The skills of the packages that pi's settings list: folders, and what it has installed."""

import re
from typing import Any, NamedTuple

from pytest_skills.base.paths import join
from pytest_skills.base.patterns import expand_braces, matching_folders
from pytest_skills.clients.pi.patterns import (
    Entry,
    Found,
    applies,
    entries_in,
    is_switch,
    left_out_by,
    switched,
)
from pytest_skills.clients.pi.search import collect
from pytest_skills.clients.pi.settings import RESOURCES, Scope, is_harmless_text, refuse
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import is_strings, items, json_object, table
from pytest_skills.discovery.skill import Candidate

_NPM = re.compile(r"npm:\s*(?P<name>@?[^@]+?)(?:@(?P<version>.+?))?\s*")
_GIT = re.compile(
    r"(?=git:|https?:|ssh:)(?:git:(?!//))?\s*(?:\w+://)?(?:[^@/]+@)?(?P<host>[^/:]+)(?::\d+)?[:/]"
    r"(?P<path>[^/@#]+/[^@#]+?)(?:\.git)?(?:[@#].*)?"
)
_EXACT_VERSION = re.compile(r"\d+\.\d+\.\d+[\w.+-]*")


class _Package(NamedTuple):
    # The same for each way of naming it.
    identity: str
    # None if it would have to be fetched.
    folder: str | None
    # None if its entry is the source alone.
    options: dict[str, Any] | None
    at: Setting

    @property
    def only_amends(self) -> bool:
        return table(self.options).get("autoload") is False


def skills(scan: Scan, scopes: list[Scope], *, is_trusted: bool) -> list[Found]:
    """A project's entry replaces the user's for that package, unless it only amends it."""
    own = {each.identity: each for each in _listed(scan, scopes[0])} if is_trusted else {}
    users: dict[str, _Package] = {}
    for package in _listed(scan, scopes[-1]):
        users.setdefault(package.identity, package)
    for identity in [each for each in own if each in users]:
        if own[identity].only_amends:
            own[identity] = own[identity]._replace(folder=users[identity].folder)
        else:
            del users[identity]
    found = []
    for package in (*own.values(), *users.values()):
        if package.folder is None:
            scan.caveat(package.at.file, "lists a package that pi would first have to fetch")
        elif scan.disk.is_folder(package.folder):
            found += _skills_of(scan, package, package.folder)
    return found


def _listed(scan: Scan, scope: Scope) -> list[_Package]:
    setting, given = scope.file.at("packages"), scope.values.get("packages")
    shape = 'a list of sources, each in quotes or as {"source": ...}'
    if not isinstance(given, list | None) and not is_harmless_text(given):
        refuse(setting, shape)
    packages = []
    for index, entry in enumerate(items(given)):
        options = entry if isinstance(entry, dict) else None
        source = entry if options is None else options.get("source")
        if not isinstance(source, str):
            refuse(setting.at(index), shape)
        packages.append(_Package(*_locate(scan, scope, source), options, setting.at(index)))
    return packages


def _locate(scan: Scan, scope: Scope, source: str) -> tuple[str, str | None]:
    if npm := _NPM.fullmatch(source):
        folder = join(scope.folder, f"npm/node_modules/{npm['name']}")
        version = json_object(scan, f"{folder}/package.json", bom=True).get("version")
        pin = _EXACT_VERSION.fullmatch(npm["version"] or "")
        return f"npm:{npm['name']}", folder if version and (not pin or pin[0] == version) else None
    if git := _GIT.fullmatch(source):
        path = f"git/{git['host']}/{git['path']}"
        folder = join(scope.folder, path)
        return path, folder if scan.disk.exists(folder) else None
    return scope.locate(source), scope.locate(source)


def _skills_of(scan: Scan, package: _Package, folder: str) -> list[Found]:
    file = Setting(scan, f"{folder}/package.json", ("pi",))
    given = table(json_object(scan, file.file, bom=True).get("pi"))
    manifest = {key: given[key] for key in RESOURCES if is_strings(given.get(key))}
    if package.options is None and package.identity == folder and not manifest:
        _refuse_empty(scan, package, folder)
    options = table(package.options)
    is_filtered = package.only_amends or "skills" in options
    if package.options is None:
        is_declared = bool(manifest)
    else:
        is_declared = bool(manifest.get("skills")) if is_filtered else "skills" in manifest
    if is_declared:
        skills = _declared(
            scan, folder, entries_in(scan, manifest.get("skills"), file.at("skills"))
        )
        cause = f'"pi" in {file} does not list it under "skills"'
        scan.bar(f"{folder}/skills", file.problem("outside-search-path", cause, "list it there"))
    else:
        skills = collect(scan, [f"{folder}/skills"])
    if not is_filtered:
        return [Found(skill) for skill in skills]
    at = package.at.at("skills")
    patterns = entries_in(scan, options.get("skills"), at)
    if package.only_amends:
        return _amended(skills, patterns, folder)
    if patterns:
        return switched(skills, patterns, folder)
    cause = f'the empty "skills" in {at} switches off all the skills of its package'
    return [Found(skill, at.problem("disabled", cause, "remove that list")) for skill in skills]


def _refuse_empty(scan: Scan, package: _Package, folder: str) -> None:
    """A folder with nothing of a package's is taken for an extension, which must then load."""
    names = scan.disk.listing(folder)
    fields = json_object(scan, f"{folder}/package.json", bom=True)
    has_code = any(name.startswith("index.") for name in names) or {"main", "exports"} & {*fields}
    if not has_code and names.keys().isdisjoint(RESOURCES):
        shown = scan.show(folder)
        cause = f"{package.at} lists {shown} as a package, which it is not, so pi does not start"
        raise package.at.rejection(cause, 'move that path from "packages" to "skills"')


def _declared(scan: Scan, folder: str, entries: list[Entry]) -> list[Candidate]:
    disk = scan.disk

    def children(path: str) -> list[str]:
        return [f"{path}/{name}" for name in disk.listing(path)]

    paths = []
    for text in (entry.text for entry in entries if not is_switch(entry.text)):
        if "*" in text or "?" in text:
            globs = expand_braces(text)
            found = (
                matching_folders(folder, g, children, disk.exists, disk.is_link) for g in globs
            )
            matched = {path for each in found for path in each}
            paths += sorted(path for path in matched if "/." not in path[len(folder) :])
        else:
            paths.append(scan.place.locate(text, folder))
    kept = []
    switches = [entry for entry in entries if is_switch(entry.text)]
    for skill, off in switched(collect(scan, paths), switches, folder):
        if off:
            scan.drop(skill, off)
        else:
            kept.append(skill)
    return kept


def _amended(skills: list[Candidate], patterns: list[Entry], folder: str) -> list[Found]:
    """Only the skills that a pattern names. The last to name one decides."""
    found = {}
    for entry in patterns:
        for skill in (each for each in skills if applies(entry, each, folder)):
            found[skill] = left_out_by(entry) if entry.text.startswith(("-", "!")) else None
    return [Found(*each) for each in found.items()]
