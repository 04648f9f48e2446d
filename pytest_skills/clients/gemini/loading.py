"""Which skills Gemini CLI loads. It never walks up, and reads a project only if that is trusted."""

from pytest_skills.clients.gemini.extensions import active_extensions
from pytest_skills.clients.gemini.fatal_settings import check_included_folders, refuse
from pytest_skills.clients.gemini.listing import offer
from pytest_skills.clients.gemini.reader import read_header, search
from pytest_skills.clients.gemini.settings import read_settings
from pytest_skills.clients.gemini.values import Values
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan

FOLDERS = (".agents/skills", ".gemini/skills")


def discover(scan: Scan) -> None:
    settings, home, distrust = read_settings(scan)
    check_included_folders(scan, settings)
    roots = [f"{scan.place.cwd}/{folder}" for folder in FOLDERS]
    if distrust:
        for root in roots:
            scan.bar(root, distrust)
        roots = []
    extensions = active_extensions(scan, home, settings)
    if not settings.is_on("skills.enabled", default=True):
        setting = settings.origin("skills.enabled")
        cause = f"skills.enabled is false in {setting}"
        raise setting.rejection(cause, "remove that setting", code="disabled")
    roots += [f"{home}/{folder}" for folder in FOLDERS]
    found = [skill for root in roots for skill in search(scan, root)]
    bundled = {skill: top for top in extensions for skill in search(scan, f"{top}/skills")}
    disabled = _disabled(settings)
    for skill in scan.first_wins(scan.read([*found, *bundled], read_header)):
        if item := disabled.get(skill.name.lower()):
            cause = f'skills.disabled in {item} lists "{skill.name}"'
            scan.drop(skill, item.problem("disabled", cause, "take it off that list"))
        else:
            scan.load([skill])
    offer(scan, settings.env, home, bundled)


def _disabled(settings: Values) -> dict[str, Setting]:
    """Every file's list counts. Names are in lower case."""
    disabled = {}
    for name, at in settings.joined("skills.disabled"):
        if not isinstance(name, str):
            refuse(at, "holds something that is not text", "list only names there, in quotes")
        disabled[name.lower()] = at
    return disabled
