"""What `npx skills add` chooses of the skills that it finds."""

from pytest_skills.base.paths import basename
from pytest_skills.base.problem import Problem
from pytest_skills.clients.skills_cli import installed_name
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.scan import RENAME_ONE
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.installers import choosing
from pytest_skills.installers.skills_add.missed import explain_missed
from pytest_skills.installers.skills_add.placing import place
from pytest_skills.installers.skills_add.search import Search


def run(install: Install) -> None:
    choosing.check_source(install)
    request = install.request
    named = () if "*" in request.skills or "--all" in request.flags else request.skills
    search = Search(install, shows_internal=bool(named))
    search.run()
    explain_missed(search)
    chosen = _choose(search, named) if named else search.offered
    place(install, _by_installed_name(install, chosen))


def _choose(search: Search, named: tuple[str, ...]) -> dict[str, str]:
    wanted = {name.lower() for name in named}
    chosen = {name: folder for name, folder in search.offered.items() if name.lower() in wanted}
    for name, folder in search.offered.items():
        if name not in chosen:
            search.install.leave_out(f"{folder}/{SKILL_FILE}", choosing.NOT_NAMED)
    found = {name.lower() for name in chosen}
    search.install.unmet += [_not_offered(search, n) for n in named if n.lower() not in found]
    return chosen


def _not_offered(search: Search, name: str) -> Problem:
    """A skill that is there and is passed over is not a slip in the command."""
    for folder, problem in search.passed_over.items():
        if basename(folder).lower() == name.lower():
            cause = f'the skill "{name}" is not offered: {problem.cause}'
            return Problem(problem.code, cause, problem.fix, mending=problem.mending)
    return choosing.no_such_skill(name, search.offered)


def _by_installed_name(install: Install, chosen: dict[str, str]) -> dict[str, str]:
    """Of two that get one folder, the later overwrites the earlier."""
    names = {folder: installed_name(name or basename(folder)) for name, folder in chosen.items()}
    kept = {name: folder for folder, name in names.items()}
    for folder, name in names.items():
        if kept[name] != folder:
            rival = f"{kept[name]}/{SKILL_FILE}"
            cause = f'{install.show(rival)} is installed as "{name}" too, and overwrites it'
            fix = f"{RENAME_ONE}; only a-z, 0-9, dots and underscores tell names apart"
            problem = Problem("shadowed", cause, fix, rival=install.source_of(rival))
            install.leave_out(f"{folder}/{SKILL_FILE}", problem)
    return kept
