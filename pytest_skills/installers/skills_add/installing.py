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
    chosen = _choose(install, named) if named else _search(install, shows_internal=False).offered
    place(install, _by_installed_name(install, chosen))


def _search(install: Install, *, shows_internal: bool) -> Search:
    search = Search(install, shows_internal=shows_internal)
    search.run()
    explain_missed(search)
    return search


def _choose(install: Install, named: tuple[str, ...]) -> dict[str, str]:
    """Return the folder of each skill that is named, by its name and in the order of installing."""
    by_name = install.once(_offers_by_name)
    if not all(name.lower() in by_name for name in named):
        return _choose_and_explain(install, named)
    install.explain_later(lambda: _choose_and_explain(install, named))
    offers = sorted(offer for name in named for offer in by_name[name.lower()])
    return {name: install.clone + folder for _, name, folder in offers}


def _offers_by_name(install: Install) -> dict[str, list[tuple[int, str, str]]]:
    """Return each offer's position, name and folder in the clone, by its name in lower case."""
    search = Search(install, shows_internal=True)
    search.run()
    by_name: dict[str, list[tuple[int, str, str]]] = {}
    for position, (name, folder) in enumerate(search.offered.items()):
        offer = position, name, folder.removeprefix(install.clone)
        by_name.setdefault(name.lower(), []).append(offer)
    return by_name


def _choose_and_explain(install: Install, named: tuple[str, ...]) -> dict[str, str]:
    search = _search(install, shows_internal=True)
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
