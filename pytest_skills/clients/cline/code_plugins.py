"""Cline's plugins in JavaScript. A package that declares one brings its `skills` folder."""

from collections.abc import Iterator

from pytest_skills.base.paths import basename, join, parent
from pytest_skills.clients.cline.settings import Settings
from pytest_skills.discovery.collation import alphabetical
from pytest_skills.discovery.disk import Kind
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import dig, items, json_object, strings

_CODE = (".js", ".ts")


def skills_folders(scan: Scan, settings: Settings, roots: list[str]) -> Iterator[str]:
    for root in roots:
        for module in sorted(_modules(scan, root), key=alphabetical):
            package = _package_of(scan, module)
            if package is None:
                continue
            if problem := settings.switched_off("disabledPlugins", module):
                scan.bar(f"{package}/skills", problem)
            else:
                yield f"{package}/skills"


def _modules(scan: Scan, root: str) -> Iterator[str]:
    """It follows no link here, and leaves a folder with a `plugin.json` to another loader."""
    disk = scan.disk
    waiting = [root]
    while waiting:
        folder = waiting.pop()
        if disk.is_file(f"{folder}/plugin.json"):
            continue
        declared = _declared(scan, folder, with_bare_paths=False) if folder != root else []
        if present := [each for each in declared if each.endswith(_CODE) and disk.is_file(each)]:
            yield from present
            continue
        for name, kind in disk.listing(folder).items():
            if name.startswith(".") or name == "node_modules":
                continue
            if kind is Kind.FOLDER:
                waiting.append(f"{folder}/{name}")
            elif kind is Kind.FILE and name.endswith(_CODE):
                yield f"{folder}/{name}"


def _package_of(scan: Scan, module: str) -> str | None:
    """The nearest package must declare it. An installed one lies in `package`, in a wrapper."""
    for folder in scan.disk.upward(parent(module)):
        if basename(folder) == "package" and module in _declared(scan, parent(folder)):
            return folder
        if scan.disk.exists(f"{folder}/package.json"):
            return folder if module in _declared(scan, folder) else None
    return None


def _declared(scan: Scan, folder: str, *, with_bare_paths: bool = True) -> list[str]:
    paths = []
    for entry in items(dig(json_object(scan, f"{folder}/package.json"), "cline", "plugins")):
        if not isinstance(entry, str):
            paths += strings(items(dig(entry, "paths")))
        elif with_bare_paths:
            paths.append(entry)
    return [join(folder, path) for path in paths]
