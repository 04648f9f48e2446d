"""What installers of single skills say when the command asks for less, or for something else."""

import re
from collections.abc import Iterable, Iterator

from pytest_skills.base.edits import Move
from pytest_skills.base.paths import basename, lineage, parent
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.discovery.file_tree import Folder
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.skill import SKILL_FILE

NOT_NAMED = Problem(
    "not-installed", "the install command names other skills", "name this one in it too"
)


def check_source(install: Install) -> None:
    """Raises Rejected if the checkout lacks the folder that the command names, or any skill.

    Where skills are there and none is offered, each has its own cause, which says more.
    """
    if not install.disk.is_folder(install.start):
        problem = no_such_folder(install)
        install.unmet.append(problem)
        raise Rejected(problem.code, problem.cause, problem.fix)
    if not install.once(_has_a_skill):
        cause = f"a clone of the repository holds no {SKILL_FILE}"
        raise Rejected("not-installed", cause, "commit each skill in skills/NAME/")


def _has_a_skill(install: Install) -> bool:
    return any(skill_folders(install))


def no_such_folder(install: Install) -> Problem:
    """Return the problem of the command's path, which is mended if its folder plainly moved."""
    path = install.request.path
    cause = f'the repository has no folder "{path}"'
    problem = Problem("not-installed", cause, "correct the path in the install command")
    skills = (folder[len(install.clone) :] for folder in skill_folders(install))
    # A copy in an agent's own folder is not the one that is published.
    published = (folder for folder in skills if "/." not in folder)
    namesakes = {
        step for folder in published for step in lineage(folder) if basename(step) == basename(path)
    }
    if len(namesakes) != 1 or basename(path) == "skills":
        return problem
    (moved,) = namesakes
    if not re.fullmatch(r"[\w./-]+", moved):
        return problem  # It would need quoting in a shell.
    return problem._replace(fix=f"write the path {moved[1:]}", in_command=(f"/{path}", moved))


def no_such_skill(name: str, offered: Iterable[str]) -> Problem:
    from difflib import get_close_matches

    known = sorted(offered)
    nearest = get_close_matches(name, known, n=1, cutoff=0.3)
    advice = f'; did you mean "{nearest[0]}"?' if nearest else ""
    cause = f'the repository offers no skill "{name}"{advice}'
    is_plain = len(known) == 1 or len(get_close_matches(name, known, cutoff=0.8)) == 1
    meant = (name, nearest[0]) if nearest and is_plain else None
    fix = "correct the name in the install command"
    return Problem("no-such-skill", cause, fix, in_command=meant)


def outside_path(install: Install) -> Problem:
    cause = f"the install command searches only {install.show(install.start)}"
    return Problem("outside-search-path", cause, "move it there, or give it a command of its own")


def skill_folders(install: Install) -> Iterator[str]:
    """Each folder of the checkout with a SKILL.md. One that is spelled otherwise is left out."""
    top = install.disk.follow(install.clone)
    waiting = [(install.clone, top)] if isinstance(top, Folder) else []
    while waiting:
        path, folder = waiting.pop()
        for name, child in folder.children.items():
            if isinstance(child, Folder):
                waiting.append((f"{path}/{name}", child))
            elif name == SKILL_FILE:
                yield path
            elif name.lower() == "skill.md" and SKILL_FILE not in folder.children:
                install.leave_out(f"{path}/{name}", _misspelled(install, f"{path}/{name}"))


def _misspelled(install: Install, file: str) -> Problem:
    cause = f"`{install.installer.command}` looks only for {SKILL_FILE}, in those capitals"
    move = Move(file, f"{parent(file)}/{SKILL_FILE}")
    return Problem("wrong-file-name", cause, f"rename it to {SKILL_FILE}", edits=(move,))
