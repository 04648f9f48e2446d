"""The folders that Cline reads, weakest first."""

from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.cline.code_plugins import skills_folders
from pytest_skills.clients.cline.settings import Settings
from pytest_skills.discovery.collation import alphabetical
from pytest_skills.discovery.disk import Kind
from pytest_skills.discovery.git import up_to_repository
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import OverLimit, read_json
from pytest_skills.discovery.skill import SKILL_FILE, Candidate
from pytest_skills.discovery.walk import Walk

IN_PROJECT = (".clinerules", ".cline", ".claude", ".agents")
WALK = Walk(max_depth=1)


def search(scan: Scan, settings: Settings) -> list[list[Candidate]]:
    place, disk = scan.place, scan.disk
    upward = up_to_repository(disk, disk.upward(place.cwd)) or [place.cwd]
    workspace = upward[-1]
    plugins = (f"{workspace}/.cline/plugins", f"{settings.folder}/plugins")
    folders = [
        *(f"{workspace}/{name}/skills" for name in IN_PROJECT),
        f"{settings.folder}/skills",
        f"{place.home}/.agents/skills",
        *skills_folders(scan, settings, [*plugins, f"{place.home}/Documents/Cline/Plugins"]),
    ]
    # A managed folder is read again even if it is among those.
    folders = [*dict.fromkeys(folders), *_managed(scan, f"{workspace}/.cline")]
    found = [_search(scan, folder) for folder in folders]
    for base in upward[:-1]:
        for name in IN_PROJECT:
            cause = f"in a repository, {scan.client} reads skills folders only at its root"
            fix = f"move it to {scan.show(f'{workspace}/{name}/skills')}, or add a link there"
            scan.bar(f"{base}/{name}/skills", Problem("outside-search-path", cause, fix))
    return found


def _search(scan: Scan, folder: str) -> list[Candidate]:
    found = scan.search(folder, WALK)
    own = f"{folder}/{SKILL_FILE}"
    if found and found[0].path == own and scan.disk.is_link(own):
        cause = f"it is a link directly in {scan.show(folder)}, which {scan.client} ignores"
        scan.drop(found.pop(0), Problem("link-not-followed", cause, "give it a folder of its own"))
    return found


def _managed(scan: Scan, top: str) -> list[str]:
    """What an organization has put in the project: a folder with a `managed.json`."""
    names = (name for name, kind in scan.disk.listing(top).items() if kind is Kind.FOLDER)
    folders = (f"{top}/{name}" for name in sorted(names, key=alphabetical))
    return [f"{folder}/skills" for folder in folders if _is_managed(scan, folder)]


def _is_managed(scan: Scan, folder: str) -> bool:
    try:
        return isinstance(read_json(scan, f"{folder}/managed.json"), dict | list)
    except OverLimit:
        raise
    except Rejected:
        return False
