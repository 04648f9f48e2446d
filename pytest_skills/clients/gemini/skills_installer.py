"""`gemini skills install`, which copies the skills at the top of one folder and breaks links."""

import shlex

from pytest_skills.base.paths import basename, join, parent, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.clients.gemini import SKILLS_COMMAND
from pytest_skills.clients.gemini.reader import WALK, read_header, search
from pytest_skills.clients.gemini.settings import home_of
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.copying import copy_of
from pytest_skills.discovery.file_tree import Folder, Node, Symlink, walk
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE, Candidate

# It searches with the client's own code.
_SEARCHER = Client(f"`{SKILLS_COMMAND}`", lambda scan: None, "")
_LONGEST_FILE_NAME = 255


def run(install: Install) -> None:
    request = install.request
    start = join(install.clone, request.path.lstrip("/"))
    if "--scope=project" in request.flags:
        fix = "change it to `--scope workspace`"
        cause = f'`{SKILLS_COMMAND}` has no scope "project"'
        _give_up(install, Problem("not-installed", cause, fix, in_command=("project", "workspace")))
        return
    if not (within(start, install.clone) and install.disk.is_folder(start)):
        cause = f'the repository has no folder "{request.path}"'
        _give_up(install, _nothing_found(install, cause))
        return
    place = install.place._replace(show_source=lambda path: install.show(path))
    scan = Scan(_SEARCHER, place, install.disk)
    found = search(scan, start)
    skills = scan.read(found, read_header)
    if skills:
        _copy_all(install, scan, skills)
    else:
        cause = f"`{SKILLS_COMMAND}` finds no valid skill {_reach(install)}"
        install.refuse(_nothing_found(install, cause))
    for key, problem in scan.problems.items():
        install.leave_out(key, problem)
    reached = {skill.key for skill in found}
    for file in _skill_files(install):
        if file not in reached:
            install.leave_out(file, _out_of_reach(install, start, file, bool(skills)))


def _give_up(install: Install, problem: Problem) -> None:
    install.unmet.append(problem)
    install.refuse(problem)


def _copy_all(install: Install, scan: Scan, skills: list[Candidate]) -> None:
    """From the weakest on, each replacing any earlier one of its name."""
    is_local = "--scope=workspace" in install.request.flags
    store = f"{install.place.project if is_local else home_of(install.place)}/.gemini/skills"
    placed: dict[str, Candidate] = {}
    for skill in reversed(skills):
        if not _can_name_a_folder(skill.name):
            cause = f"the name in {install.show(skill.key)} cannot be that of a folder,"
            cause += f" which stops `{SKILLS_COMMAND}`"
            fix = 'give that skill a short "name" of letters, digits and hyphens'
            at = Location(skill.file, _name_line(install, skill), ("name",))
            install.refuse(Problem("not-installed", cause, fix, at=at))
            return
        path = parent(skill.path)
        folder = f"{install.disk.resolve(parent(path))}/{basename(path)}"
        copy = _copy(install, folder)
        install.put(f"{store}/{skill.name}", copy)
        link = folder if isinstance(copy, Symlink) else skill.key
        if install.disk.is_link(link):
            install.leave_out(skill.file, _broken_by_install(install, link))
        if skill.name in placed:
            scan.shadow(placed[skill.name], skill)
        placed[skill.name] = skill


def _can_name_a_folder(name: str) -> bool:
    size = len(name.encode(errors="replace"))
    return name not in ("", ".", "..") and "\0" not in name and size <= _LONGEST_FILE_NAME


def _name_line(install: Install, skill: Candidate) -> int | None:
    lines = enumerate((install.disk.text(skill.file) or "").split("\n"), 1)
    return next((number for number, line in lines if line.startswith("name")), None)


def _copy(install: Install, folder: str) -> Node:
    def with_absolute_link(path: str, node: Node) -> Node:
        if not isinstance(node, Symlink):
            return node
        install.leave_out(path, _broken_by_install(install, path))
        return node._replace(target=install.disk.link_target(path))

    node = install.disk.node(folder)
    if isinstance(node, Symlink):
        return with_absolute_link(folder, node)
    return copy_of(install, folder, with_absolute_link)


def _broken_by_install(install: Install, link: str) -> Problem:
    cause = (
        f"{install.show(link)} is a link, which `{SKILLS_COMMAND}` points into a temporary clone"
    )
    fix = "replace the link with a copy of what it leads to"
    return Problem("broken-link", f"{cause} that it then deletes", fix, at=Location(link))


def _skill_files(install: Install) -> list[str]:
    tree = install.disk.node(install.clone) or Folder()
    return sorted(path for path, _ in walk(tree, install.clone) if basename(path) == SKILL_FILE)


def _reach(install: Install) -> str:
    path = install.request.path
    return f"in {f'the folder {path}' if path else 'the top folder'} or directly below it"


def _out_of_reach(install: Install, start: str, file: str, finds_others: bool) -> Problem:
    folder = parent(file)
    if parent(folder) == start:
        problem = Problem(
            "skipped-folder", f"`{SKILLS_COMMAND}` skips the folder {install.show(folder)}"
        )
    else:
        code = "too-deep" if within(folder, start) else "outside-search-path"
        problem = Problem(code, f"`{SKILLS_COMMAND}` looks only {_reach(install)}")
    return _with_path(problem, install, file, finds_others)


def _nothing_found(install: Install, cause: str) -> Problem:
    files = _skill_files(install)
    usual = [file for file in files if within(file, f"{install.clone}/skills")]
    problem = Problem("not-installed", cause, f"add a folder with a {SKILL_FILE}")
    return _with_path(problem, install, (usual or files)[0], False) if files else problem


def _with_path(problem: Problem, install: Install, file: str, finds_others: bool) -> Problem:
    """Its fix is the command that reaches `file` and its neighbours."""
    folder, given = parent(file), install.request.path
    name = basename(folder)
    is_skipped = name.startswith(".") or name in WALK.skips
    path = shlex.quote((folder if is_skipped else parent(folder))[len(install.clone) + 1 :] or ".")
    option = f"`--path {path}`"
    if finds_others:
        return problem._replace(fix=f"give the command a second time, and add {option} to that one")
    if given:
        fix = f"give {option} in the command instead"
        return problem._replace(fix=fix, in_command=(given, path))
    return problem._replace(fix=f"add {option} to the command", in_command=("", f"--path {path}"))
