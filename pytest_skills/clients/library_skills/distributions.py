"""The skills of installed Python distributions, which library-skills takes from RECORD."""

import csv
import re
from collections.abc import Iterator

from pytest_skills.base.paths import basename, join, parent, within
from pytest_skills.base.problem import Problem
from pytest_skills.clients.library_skills.project import Project
from pytest_skills.clients.library_skills.reader import read_skills
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import OverLimit, dig, json_object, read_text
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.walk import Walk

_RECORDED_SKILL = re.compile(r"(?:^|/)\.agents/skills/.+/SKILL\.md$")
_NAME_HEADER = re.compile(r"^Name:[ \t]*(\S+)", re.MULTILINE | re.IGNORECASE)


def search(scan: Scan, project: Project) -> Iterator[tuple[str, Candidate]]:
    """Each skill, with the name of its distribution."""
    environment = _environment(scan, project)
    site = _site_packages(scan, environment) if environment else None
    if environment is None or site is None:
        return
    scan.searched.append(site)
    cause = f"{scan.client} reads only what a RECORD lists under an .agents/skills/ folder"
    fix = "ship it in .agents/skills/ inside the import package"
    scan.bar(site, Problem("outside-search-path", cause, fix))
    # A wheel's shared data is installed there.
    fix = "install it in .agents/skills/, as shared data or inside the import package"
    scan.bar(environment, Problem("outside-search-path", cause, fix))
    for info in (f"{site}/{name}" for name in scan.disk.listing(site)):
        if not info.endswith(".dist-info"):
            continue
        try:
            if name := _NAME_HEADER.search(read_text(scan, f"{info}/METADATA") or ""):
                skills = _recorded(scan, info)
                # The source is searched unless the RECORD gave a valid skill.
                if (editable := _editable(scan, info)) and not read_skills(scan, skills):
                    skills = editable
                yield from ((name[1], skill) for skill in skills)
        except OverLimit as unread:
            # Any skill that no other distribution accounts for may be this one's.
            scan.bar(site, unread.problem, replace=True)


def _environment(scan: Scan, project: Project) -> str | None:
    place, disk = scan.place, scan.disk

    def is_venv(folder: str) -> bool:
        return disk.is_file(f"{folder}/pyvenv.cfg")

    def dot_venv(folder: str) -> str:
        redirect = (disk.text(f"{folder}/.venv") or "").partition("\n")[0].strip()
        return place.locate(redirect or ".venv", folder)

    chosen = place.env.get("UV_PROJECT_ENVIRONMENT")
    choices = [place.locate(chosen, project.root)] if chosen else []
    choices += map(dot_venv, [project.root] if project.is_uv_workspace else disk.upward(place.cwd))
    found = next(filter(is_venv, choices), None)
    if found or project.is_uv_workspace:
        return found
    active = place.from_env("VIRTUAL_ENV", "")
    if is_venv(active) and within(disk.resolve(active), project.root):
        return active
    return place.from_env("CONDA_PREFIX", "") or None


def _site_packages(scan: Scan, environment: str) -> str | None:
    folders = [f"{environment}/Lib"]
    for lib in ("lib", "lib64"):
        versions = reversed(scan.disk.subfolders(f"{environment}/{lib}"))
        folders += [folder for folder in versions if basename(folder).startswith("python")]
    return next(filter(scan.disk.is_folder, (f"{f}/site-packages" for f in folders)), None)


def _recorded(scan: Scan, info: str) -> list[Candidate]:
    lines = (read_text(scan, f"{info}/RECORD") or "").splitlines()
    rows = csv.reader(line[:10_000] for line in lines if "SKILL.md" in line)
    files = [join(parent(info), row[0]) for row in rows if _RECORDED_SKILL.search(row[0])]
    return [scan.candidate(scan.disk.resolve(file)) for file in files if scan.disk.exists(file)]


def _editable(scan: Scan, info: str) -> list[Candidate]:
    """An editable install is searched at its source, packaged or not."""
    origin = json_object(scan, f"{info}/direct_url.json")
    url = str(origin.get("url"))
    if dig(origin, "dir_info", "editable") is not True or not url.startswith("file:"):
        return []
    from urllib.parse import urlparse
    from urllib.request import url2pathname

    source = scan.place.locate(url2pathname(urlparse(url).path))
    return [
        skill
        for skill in scan.search(source, Walk(follows_folder_links=False))
        if parent(skill.folder).endswith("/.agents/skills") and not within(skill.key, parent(info))
    ]
