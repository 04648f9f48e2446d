"""What `gh skill install` writes of a skill, and where it does for each agent."""

from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.disk import Unreadable
from pytest_skills.discovery.file_tree import File, Folder, Symlink, walk
from pytest_skills.discovery.install import FROM_HOST, Install
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.installers.gh_skill.rewriting import read_page
from pytest_skills.installers.gh_skill.search import HOST_EVIDENCE, Offer, lost_link
from pytest_skills.installers.registry import USUAL_AGENTS

_SHARED = ".agents/skills"
# By our name: its spelling of the agent, and its folders in the project and in the home.
_AGENTS = {
    "agents": ("universal", _SHARED, _SHARED),
    "amp": ("amp", _SHARED, ".config/agents/skills"),
    "antigravity": ("antigravity", _SHARED, ".gemini/antigravity/skills"),
    "claude-code": ("claude-code", ".claude/skills", ".claude/skills"),
    "cline": ("cline", _SHARED, _SHARED),
    "codex": ("codex", _SHARED, _SHARED),
    "copilot": ("github-copilot", _SHARED, ".copilot/skills"),
    "cursor": ("cursor", _SHARED, ".cursor/skills"),
    "gemini": ("gemini-cli", _SHARED, ".gemini/skills"),
    "goose": ("goose", ".goose/skills", ".config/goose/skills"),
    "junie": ("junie", ".junie/skills", ".junie/skills"),
    "kilo": ("kilo", ".kilocode/skills", ".kilocode/skills"),
    "kiro": ("kiro-cli", ".kiro/skills", ".kiro/skills"),
    "openclaw": ("openclaw", "skills", ".openclaw/skills"),
    "opencode": ("opencode", _SHARED, ".config/opencode/skills"),
    "pi": ("pi", ".pi/skills", ".pi/agent/skills"),
    "qwen": ("qwen-code", ".qwen/skills", ".qwen/skills"),
}
AGENT_NAMES = {spelling: ours for ours, (spelling, _, _) in _AGENTS.items()}


def known_agents() -> set[str]:
    return set(AGENT_NAMES.values())


def place(install: Install, skills: list[Offer]) -> None:
    copies: dict[str, Folder] = {}
    for skill in skills:
        copies[skill.name] = Folder(origin=install.source_of(skill.folder))
        try:
            _fill(install, skill, skill.folder, copies[skill.name])
        except _Unparsed as unparsed:
            if FROM_HOST not in install.request.flags:
                install.refuse(unparsed.told(install, "there, and installs no later skill"))
                break
            problem = unparsed.told(install, "copying this skill there")
            install.leave_out(skill.folder, problem._replace(evidence=HOST_EVIDENCE))
    agents = install.request.agents or USUAL_AGENTS
    for folder in dict.fromkeys(_folder_of(install, agent) for agent in agents):
        taken = [each for each in skills if install.disk.exists(f"{folder}/{each.full_name}")]
        if taken:
            cause = f"{install.place.show(f'{folder}/{taken[0].full_name}')} exists already,"
            cause += " so `gh skill install` installs nothing there"
            install.refuse(Problem("not-installed", cause, "remove it, or add --force"))
            continue
        for name, copy in copies.items():
            _put(install, f"{folder}/{name}", copy)


class _Unparsed(Exception):
    def __init__(self, file: str, problem: Problem) -> None:
        self.file = file
        self.problem = problem

    def told(self, install: Install, how: str) -> Problem:
        """The problem as it is for the skills and files that are lost along with this one."""
        cause = f"`gh skill install` cannot read {install.show(self.file)} and stops {how}:"
        at = self.problem.at._replace(file=self.file)
        return self.problem._replace(cause=f"{cause} {self.problem.cause}", at=at)


def _folder_of(install: Install, agent: str) -> str:
    place = install.place
    _, in_project, in_home = _AGENTS.get(agent, _AGENTS["agents"])
    if "--scope=user" not in install.request.flags:
        return f"{place.project}/{in_project}"
    if agent == "claude-code":
        return place.from_env("CLAUDE_CONFIG_DIR", f"{place.home}/.claude") + "/skills"
    return f"{place.home}/{in_home}"


def _put(install: Install, path: str, copy: Folder) -> None:
    """It clears nothing, and for a skill in a group it does not see that the folder is taken."""
    if not install.disk.exists(path):
        install.put(path, copy)
        return
    for file, node in walk(copy, path):
        if isinstance(node, File):
            install.put(file, node)


def _fill(install: Install, skill: Offer, path: str, copy: Folder) -> None:
    """In order of name, so that what comes before an unreadable SKILL.md stays."""
    folder = install.disk.node(path)
    assert isinstance(folder, Folder)
    for name, node in sorted(folder.children.items()):
        inner = f"{path}/{name}"
        if isinstance(node, Symlink):
            install.leave_out(inner, lost_link(install, inner))
        elif isinstance(node, Folder):
            copy.children[name] = below = Folder(origin=node.origin)
            _fill(install, skill, inner, below)
            if not below.children:
                del copy.children[name]
        elif name == SKILL_FILE:
            copy.children[name] = File(node.origin, _rewritten(install, skill, inner))
        else:
            copy.children[name] = node._replace(executable=False) if node.executable else node


def _rewritten(install: Install, skill: Offer, file: str) -> bytes:
    try:
        page = install.disk.derive(file, read_page)
    except Rejected as rejected:
        install.leave_out(file, rejected.problem, replace=True)
        raise _Unparsed(file, rejected.problem) from None
    except Unreadable as error:
        problem = Problem("could-not-check", f"the file {error}", "make it small and readable")
        raise _Unparsed(file, problem) from None
    if page.buries_frontmatter:
        cause = "the file starts with a byte-order mark, so `gh skill install` writes a second"
        cause += " frontmatter above the first, with no name or description"
        install.leave_out(file, frontmatter.has_mark(cause).problem)
    if FROM_HOST in install.request.flags:
        return page.rewritten({"github-path": skill.folder[len(install.clone) + 1 :]})
    return page.rewritten({"local-path": skill.folder})
