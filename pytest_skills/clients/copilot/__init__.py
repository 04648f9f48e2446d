"""GitHub Copilot CLI. The kind of folder outranks its nearness."""

from os.path import isabs
from typing import Any

from pytest_skills.base.paths import within
from pytest_skills.base.problem import Problem
from pytest_skills.clients.copilot import plugins, reader
from pytest_skills.clients.copilot.installer import INSTALLER
from pytest_skills.clients.copilot.plugin_system import PLUGINS
from pytest_skills.clients.copilot.reader import read_commands, read_skills
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.git import up_to, up_to_repository
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import is_strings, json_object, strings
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.verdict import DOCUMENTED

PROJECT_FOLDERS = (".github/skills", ".agents/skills", ".claude/skills")
LISTS = ("disabledSkills", "skillDirectories", "ignoredSkillsLocations")


def discover(scan: Scan) -> None:
    place, disk = scan.place, scan.disk
    home = place.from_env("COPILOT_HOME", f"{place.home}/.copilot")
    file = Setting(scan, f"{home}/settings.json")
    settings = _if_valid(json_object(scan, file.file, comments=True, bom=True))
    state = json_object(scan, f"{home}/config.json", comments=True)
    upward = disk.upward(place.cwd)
    in_git = up_to_repository(disk, upward)
    walk = in_git or up_to(upward, lambda folder: folder == place.home) or upward

    project = [f"{base}/{folder}" for folder in PROJECT_FOLDERS for base in walk]
    user = [f"{home}/skills"]
    if not place.env.get("COPILOT_HOME"):
        user.append(f"{place.home}/.agents/skills")
    custom = place.env.get("COPILOT_SKILLS_DIRS", "").split(",")
    custom += strings(settings.get("skillDirectories"))

    def search(roots: list[str]) -> list[Candidate]:
        found = [
            skill
            for root in roots
            if not _is_ignored(scan, root, file, settings)
            for skill in reader.search(scan, place.locate(root))
        ]
        return read_skills(scan, found)

    installed, given = plugins.installed(scan, home, state, settings), plugins.given(scan)
    owners = plugins.search(scan, installed)
    in_session = search([f"{base}/.github/skills" for base in place.add_dirs])
    in_session += [*plugins.search(scan, given), *plugins.commands(scan, given)]
    for skill in in_session:
        skill.evidence = DOCUMENTED
        cause = "folders given by a flag reach a session, but not `copilot skill list`"
        skill.unlisted = Problem("disabled", cause, "install it instead", DOCUMENTED)
    command_folders = [f"{base}/.claude/commands" for base in walk if base != place.home]
    skills = [
        *search([*project, *user]),
        *owners,
        *search([path.strip() for path in custom if path.strip()]),
        *(command for folder in command_folders for command in read_commands(scan, folder)),
        *plugins.commands(scan, installed),
        *in_session,
    ]
    disabled = _disabled(scan, file, settings, state, in_git[-1] if in_git else None)
    for skill, own_name in _settle_names(scan, scan.once_each(skills), owners).items():
        if listed := disabled.keys() & {skill.name, own_name}:
            setting = disabled[min(listed)]
            cause = f'disabledSkills in {setting} lists "{min(listed)}"'
            scan.drop(skill, setting.problem("disabled", cause, "take it off that list"))
            continue
        if frontmatter.typed(skill.header.fields.get("disable-model-invocation")):
            cause = "disable-model-invocation: true keeps it from the model"
            skill.unoffered = Problem("disabled", cause, "remove that line", DOCUMENTED)
        scan.load([skill])


def _settle_names(
    scan: Scan, skills: list[Candidate], owners: dict[Candidate, str]
) -> dict[Candidate, str]:
    """The first wins, but plugins that clash all stay, prefixed. Gives each one's own name."""
    holders: dict[str, list[Candidate]] = {}
    for skill in skills:
        rivals = holders.setdefault(skill.name, [])
        if rivals and not (skill in owners and rivals[0] in owners):
            scan.shadow(skill, rivals[0])
        else:
            rivals.append(skill)
    for name, rivals in holders.items():
        for skill in rivals if len(rivals) > 1 else []:
            skill.name = f"{owners[skill]}:{name}"
    return {skill: name for name, rivals in holders.items() for skill in rivals}


def _if_valid(settings: dict[str, Any]) -> dict[str, Any]:
    """One list of the wrong type, and the whole file is ignored."""
    return settings if all(is_strings(settings.get(key, [])) for key in LISTS) else {}


def _is_ignored(scan: Scan, root: str, file: Setting, settings: dict[str, Any]) -> bool:
    if root == f"{scan.place.home}/.claude/skills":
        return True
    for index, location in enumerate(strings(settings.get("ignoredSkillsLocations"))):
        # Compared as written, so a relative path on either side matches nothing.
        comparable = isabs(root) and (isabs(location) or location[:1] == "~")
        if comparable and within(scan.place.locate(root), scan.place.locate(location, tilde=True)):
            cause = f'ignoredSkillsLocations in {file} lists "{location}"'
            setting = file.at("ignoredSkillsLocations", index)
            scan.bar(root, setting.problem("disabled", cause, "take it off that list"))
            return True
    return False


def _disabled(
    scan: Scan,
    file: Setting,
    settings: dict[str, Any],
    state: dict[str, Any],
    repository: str | None,
) -> dict[str, Setting]:
    """A repository's own lists, in strict JSON, count if the working directory is trusted."""
    layers = [(file, settings)]
    trusted = map(scan.place.locate, strings(state.get("trustedFolders")))
    if repository and any(within(scan.place.cwd, folder) for folder in trusted):
        for name in ("settings.json", "settings.local.json"):
            path = f"{repository}/.github/copilot/{name}"
            layers.append((Setting(scan, path), _if_valid(json_object(scan, path))))
    return {
        name: source.at("disabledSkills", index)
        for source, layer in layers
        for index, name in enumerate(strings(layer.get("disabledSkills")))
    }


CLIENT = Client(
    "copilot",
    discover,
    ".github/skills",
    ("1.0.102", "1.0.102"),
    owns=(".github",),
    shares=(".github",),
    variables=("COPILOT_HOME",),
    plugins=PLUGINS,
    installers=(INSTALLER,),
)
