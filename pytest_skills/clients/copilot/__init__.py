"""GitHub Copilot CLI. The kind of folder outranks its nearness."""

from typing import Any

from pytest_skills.clients.copilot import plugins
from pytest_skills.clients.copilot.reader import WALK, read_commands, read_skills
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import within
from pytest_skills.discovery.git import is_repository, up_to
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import json_object, strings
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.verdict import DOCUMENTED, Ruling

PROJECT_FOLDERS = (".github/skills", ".agents/skills", ".claude/skills")


def discover(scan: Scan) -> None:
    place, disk = scan.place, scan.disk
    home = place.from_env("COPILOT_HOME", f"{place.home}/.copilot")
    settings = json_object(scan, f"{home}/settings.json", comments=True)
    state = json_object(scan, f"{home}/config.json", comments=True)
    upward = disk.upward(place.cwd)
    in_git = up_to(upward, lambda folder: is_repository(disk, folder))
    walk = in_git or up_to(upward, lambda folder: folder == place.home) or upward

    project = [f"{base}/{folder}" for folder in PROJECT_FOLDERS for base in walk]
    user = [f"{home}/skills"]
    if not place.env.get("COPILOT_HOME"):
        user.append(f"{place.home}/.agents/skills")
    custom = place.env.get("COPILOT_SKILLS_DIRS", "").split(",")
    custom += strings(settings.get("skillDirectories"))

    def search(roots: list[str]) -> list[Candidate]:
        readable = [root for root in roots if not _is_ignored(scan, root, settings)]
        return read_skills(scan, [skill for root in readable for skill in scan.search(root, WALK)])

    in_session = [
        *search([f"{base}/.github/skills" for base in place.add_dirs]),
        *plugins.search(scan, plugins.given(scan)),
    ]
    for skill in in_session:
        skill.evidence = DOCUMENTED
        cause = "folders given by a flag reach a session, but not `copilot skill list`"
        skill.unlisted = Ruling("disabled", cause, "install it instead", DOCUMENTED)
    skills = [
        *search([root for root in project if root != f"{place.home}/.claude/skills"]),
        *search(user),
        *(
            c
            for base in walk
            if base != place.home
            for c in read_commands(scan, f"{base}/.claude/commands")
        ),
        *plugins.search(scan, plugins.installed(scan, state, settings)),
        *search([place.locate(path.strip()) for path in custom if path.strip()]),
        *in_session,
    ]
    disabled = _disabled(scan, settings, state, in_git[-1] if in_git else place.cwd)
    for skill in scan.first_wins(scan.once_each(skills)):
        if skill.name in disabled:
            cause = f'disabledSkills in settings.json lists "{skill.name}"'
            scan.drop(skill, Ruling("disabled", cause, "take it off that list"))
            continue
        if frontmatter.typed(skill.header.fields.get("disable-model-invocation")):
            cause = "disable-model-invocation: true keeps it from the model"
            skill.unoffered = Ruling("disabled", cause, "remove that line", DOCUMENTED)
        scan.load([skill])


def _is_ignored(scan: Scan, root: str, settings: dict[str, Any]) -> bool:
    if root == f"{scan.place.home}/.claude/skills":
        return True
    for location in strings(settings.get("ignoredSkillsLocations")):
        is_relative = scan.place.locate(location, "/a") != scan.place.locate(location, "/b")
        if (location[:1] == "~" or not is_relative) and within(
            root, scan.place.locate(location, tilde=True)
        ):
            cause = f'ignoredSkillsLocations in settings.json lists "{location}"'
            scan.bar(root, Ruling("disabled", cause, "take it off that list"))
            return True
    return False


def _disabled(
    scan: Scan, settings: dict[str, Any], state: dict[str, Any], project: str
) -> set[str]:
    layers = [settings]
    trusted = map(scan.place.locate, strings(state.get("trustedFolders")))
    if any(within(project, folder) for folder in trusted):
        for name in ("settings.json", "settings.local.json"):
            layers.append(json_object(scan, f"{project}/.github/copilot/{name}", comments=True))
    return {name for layer in layers for name in strings(layer.get("disabledSkills"))}


CLIENT = Client("copilot", discover, ".github/skills", ("1.0.102", "1.0.102"))
