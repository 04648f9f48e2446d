"""The folders that Kilo reads, weakest first, and how far it trusts each."""

from typing import NamedTuple

from pytest_skills.base.paths import join, parent
from pytest_skills.base.problem import Problem
from pytest_skills.clients.kilo.config import OWN_FOLDERS, Kilo
from pytest_skills.clients.opencode.folders import EXTERNAL_WALK, OWN_WALK, Folder
from pytest_skills.clients.opencode.loops import refuse_endless
from pytest_skills.discovery.settings import dig, strings
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.walk import Walk


class Found(NamedTuple):
    skill: Candidate
    # The number of the search that reached it. Each gives its files in no fixed order.
    rank: int
    # The folder that its file must lie in; None if it may lie anywhere.
    scope: str | None


def search(app: Kilo) -> list[Found]:
    scan, place = app.scan, app.scan.place
    found: dict[str, Found] = {}

    def add(folders: list[str], walk: Walk, scope: str | None) -> None:
        rank = len(scan.searched)
        for folder in folders:
            skills = scan.search(folder, walk)
            refuse_endless(scan, Folder("own", folder, walk, skills))
            for skill in skills:
                # A path that is reached again keeps its turn, and takes the later trust.
                first = found.setdefault(skill.path, Found(skill, rank, scope))
                found[skill.path] = first._replace(scope=scope)

    main = app.in_main_checkout()
    in_project = app.walk[: app.walk.index(app.root) + 1]
    switches = {
        ".claude": app.first_switch_on("EXTERNAL_SKILLS", "CLAUDE_CODE_SKILLS", "CLAUDE_CODE"),
        ".agents": app.first_switch_on("EXTERNAL_SKILLS"),
    }
    scopes = [(place.home, None), *((b, b) for b in main), *((b, app.root) for b in in_project)]
    for base, scope in scopes:
        for name, switch in switches.items():
            if switch:
                scan.bar(f"{base}/{name}/skills", _switched_off(switch))
            else:
                add([f"{base}/{name}/skills"], EXTERNAL_WALK, scope)

    for folder in app.folders:
        scope = parent(folder) if parent(folder) in main else app.root
        scope = None if app.is_trusted_folder(folder) else scope
        add([f"{folder}/skills", f"{folder}/skill"], OWN_WALK, scope)
    for base in () if app.reads_project else app.walk:
        for name in OWN_FOLDERS:
            scan.bar(f"{base}/{name}", _switched_off("KILO_DISABLE_PROJECT_CONFIG"))

    for path in strings(app.config.get("skills", "paths")):
        folder = _locate(app, path)
        is_whole_path = path.startswith(("/", "~/")) and folder == place.locate(path, tilde=True)
        add([folder], OWN_WALK, None if is_whole_path and _is_trusted(app, path) else app.root)
    for path, problem in app.lost_paths.items():
        scan.bar(_locate(app, path), problem)

    for url in strings(app.config.get("skills", "urls")):
        downloaded = place.download(url, app.cache) if scan.disk.holds(app.cache) else []
        scan.disk.forget()
        for folder in downloaded:
            add([folder], OWN_WALK, folder)
    return list(found.values())


def _locate(app: Kilo, path: str) -> str:
    """An absolute path that is no folder is tried from the start folder."""
    place = app.scan.place
    folder = place.locate(path, tilde=path != "~")
    if path.startswith("/") and not app.scan.disk.is_folder(folder):
        return join(place.cwd, path.lstrip("/"))
    return folder


def _is_trusted(app: Kilo, path: str) -> bool:
    return any(
        source.file in app.trusted_files and path in strings(dig(layer, "skills", "paths"))
        for source, layer in app.config.each
    )


def _switched_off(variable: str) -> Problem:
    return Problem("disabled", f"{variable} is set", f"unset {variable}")
