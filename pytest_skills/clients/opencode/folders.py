"""The folders that OpenCode and its forks read, in scan order."""

from typing import Literal, NamedTuple

from pytest_skills.base.problem import Problem
from pytest_skills.clients.opencode.config import App
from pytest_skills.discovery.settings import strings
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.walk import Walk

EXTERNAL_WALK = Walk()
OWN_WALK = Walk(enters_hidden=False)

Origin = Literal[".claude", ".agents", "own", "paths", "urls"]


class Folder(NamedTuple):
    origin: Origin
    path: str
    walk: Walk
    skills: list[Candidate]


def search(app: App) -> list[Folder]:
    scan, place = app.scan, app.scan.place
    folders: dict[str, Folder] = {}

    def add(origin: Origin, path: str, walk: Walk, switch: str | None = None) -> None:
        if switch:
            scan.bar(path, Problem("disabled", f"{switch} is set", f"unset {switch}"))
        elif path not in folders:
            folders[path] = Folder(origin, path, walk, scan.search(path, walk))

    no_external = app.first_switch_on("EXTERNAL_SKILLS")
    no_claude = app.first_switch_on("EXTERNAL_SKILLS", "CLAUDE_CODE_SKILLS", "CLAUDE_CODE")
    for base in [place.home, *app.walk]:
        add(".claude", f"{base}/.claude/skills", EXTERNAL_WALK, no_claude)
        add(".agents", f"{base}/.agents/skills", EXTERNAL_WALK, no_external)

    no_project = None if app.reads_project else f"{app.prefix}_DISABLE_PROJECT_CONFIG"
    own = [(app.global_folder, None), *((f"{base}/.{app.name}", no_project) for base in app.walk)]
    for folder, switch in [*own, (f"{place.home}/.{app.name}", None), (app.custom_folder, None)]:
        for name in ("skills", "skill") if folder else ():
            add("own", f"{folder}/{name}", OWN_WALK, switch)

    for path in strings(app.config.get("skills", "paths")):
        add("paths", place.locate(path, tilde=path != "~"), OWN_WALK)
    for url in strings(app.config.get("skills", "urls")):
        downloaded = place.download(url, app.cache) if scan.disk.holds(app.cache) else []
        scan.disk.forget()
        for path in downloaded:
            add("urls", path, OWN_WALK)
    cause = "a downloaded skill loads only while a reachable host in skills.urls lists it"
    scan.bar(app.cache, Problem("outside-search-path", cause, "check that host's index.json"))
    return list(folders.values())
