"""Which skills Copilot loads. The kind of folder outranks its nearness."""

from pytest_skills.base.problem import Problem
from pytest_skills.clients.copilot import listing, plugins, reader
from pytest_skills.clients.copilot.reader import read_commands, read_skills
from pytest_skills.clients.copilot.settings import Settings
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.git import up_to, up_to_repository
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate

PROJECT_FOLDERS = (".github/skills", ".agents/skills", ".claude/skills")


def discover(scan: Scan) -> None:
    place, disk = scan.place, scan.disk
    upward = disk.upward(place.cwd)
    in_git = up_to_repository(disk, upward)
    walk = in_git or up_to(upward, lambda folder: folder == place.home) or upward
    settings = Settings(scan, in_git[-1] if in_git else None)

    # Of every skill that is reached, strongest first.
    sources: dict[Candidate, str] = {}

    def search(source: str, root: str) -> list[Candidate]:
        if root == f"{place.home}/.claude/skills" or settings.ignores(root):
            return []
        return add(source, read_skills(scan, reader.search(scan, place.locate(root))))

    def add(source: str, skills: list[Candidate]) -> list[Candidate]:
        sources.update(dict.fromkeys(skills, source))
        return skills

    levels = {base: "project" if base == walk[0] else "inherited" for base in walk}
    # A session stops at any .git, where `copilot skill list` passes one that is no repository.
    in_reach = up_to(walk, lambda base: disk.exists(f"{base}/.git")) or walk
    for folder in PROJECT_FOLDERS:
        for base, level in levels.items():
            found = search(level, f"{base}/{folder}")
            if base not in in_reach:
                _out_of_reach(scan, found, in_reach[-1])
    for path in settings.shared_skill_folders():
        search("project", path)
    for base in place.add_dirs:
        for skill in search("project", f"{base}/.github/skills"):
            skill.unlisted = plugins.BY_FLAG
    installed, given = plugins.installed(scan, settings), plugins.given(scan)
    add("plugin", list(plugins.search(scan, given)))
    search("personal-copilot", f"{settings.home}/skills")
    if not place.env.get("COPILOT_HOME"):
        search("personal-agents", f"{place.home}/.agents/skills")
    owners = plugins.search(scan, installed)
    add("plugin", list(owners))
    for path in settings.own_skill_folders():
        search("custom", path)

    skills = set(sources)
    for base, level in levels.items():
        if base != place.home:
            found = add(level, read_commands(scan, f"{base}/.claude/commands"))
            if base not in in_reach:
                _out_of_reach(scan, found, in_reach[-1])
    add("plugin", plugins.commands(scan, installed))
    add("plugin", plugins.commands(scan, given))
    settings.account_for_unheeded()
    if lock := settings.plugins_only():
        for skill, source in sources.items():
            skill.unoffered = skill.unoffered if source == "plugin" else lock

    winners = _settle_names(scan, scan.once_each(sources), owners)
    for skill in filter(winners.__contains__, sources):
        _load(scan, skill, winners[skill], settings)
    taken = {
        *settings.disabled_skills,
        *(skill.name for skill in winners if skill.unoffered is None),
    }
    taken.update(skill.name for skill in winners if skill.is_manual_only)
    listing.offer(scan, sources, sources.keys() - skills, taken)


def _load(scan: Scan, skill: Candidate, own_name: str, settings: Settings) -> None:
    disabled = settings.disabled_skills
    if listed := disabled.keys() & {skill.name, own_name}:
        setting = disabled[min(listed)]
        cause = f'disabledSkills in {setting} lists "{min(listed)}"'
        if setting.file != settings.user.file.file:
            cause += " (a run of `copilot -p` ignores a repository's list, and still offers it)"
        scan.drop(skill, setting.problem("disabled", cause, "take it off that list"))
        return
    if frontmatter.typed(skill.header.fields.get("disable-model-invocation")):
        cause = "disable-model-invocation: true keeps it from the model"
        skill.unoffered = Problem("disabled", cause, "remove that line")
        skill.is_manual_only = True
    scan.load([skill])


def _out_of_reach(scan: Scan, skills: list[Candidate], last: str) -> None:
    marker = scan.show(f"{last}/.git")
    cause = f"`copilot skill list` shows it, but a session looks no higher than {marker}"
    for skill in skills:
        skill.unoffered = Problem(
            "outside-search-path", cause, f"remove {marker}, which is no repository"
        )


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
