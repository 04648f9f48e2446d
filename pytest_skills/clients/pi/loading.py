"""Which skills pi loads. The first of a name wins, and a project counts only if trusted."""

from pytest_skills.base.paths import parent
from pytest_skills.base.problem import Problem
from pytest_skills.clients.pi import packages
from pytest_skills.clients.pi.listing import offer
from pytest_skills.clients.pi.patterns import Entry, Found, is_pattern, is_switch, switched
from pytest_skills.clients.pi.reader import read_header
from pytest_skills.clients.pi.search import collect, search
from pytest_skills.clients.pi.settings import Scope, distrust, home_of, read_scope
from pytest_skills.discovery.git import up_to
from pytest_skills.discovery.scan import Scan


def discover(scan: Scan) -> None:
    place = scan.place
    user = read_scope(scan, home_of(place))
    upward = scan.disk.upward(place.cwd)
    way_up = up_to(upward, lambda folder: scan.disk.exists(f"{folder}/.git")) or upward
    shared = [f"{folder}/.agents" for folder in way_up if folder != place.home]
    folders = [(user, [f"{place.home}/.agents"])]
    if problem := distrust(scan, user):
        _bar_project(scan, [f"{place.cwd}/.pi", *shared], problem)
    else:
        folders.insert(0, (read_scope(scan, f"{place.cwd}/.pi"), shared))
    scopes = [scope for scope, _ in folders]
    bundled = packages.skills(scan, scopes, is_trusted=not problem)
    listed = [_listed(scan, scope) for scope in scopes]
    unasked = [_unasked(scan, *each) for each in folders]
    # A path belongs to the first source that names it, in another order than that of rank.
    owners: dict[str, Found] = {}
    for source in (bundled, *listed, *unasked):
        for found in source:
            owners.setdefault(found.skill.path, found)
    by_rank = [source for pair in zip(listed, unasked, strict=True) for source in pair] + [bundled]
    ranked = {f.skill: f.off for source in by_rank for f in source if owners[f.skill.path] is f}
    enabled = []
    for skill in scan.once_each(ranked):
        if off := ranked[skill]:
            scan.drop(skill, off)
        else:
            enabled.append(skill)
    scan.load(scan.first_wins(scan.read(enabled, read_header)))
    offer(scan, scopes)


def _bar_project(scan: Scan, folders: list[str], problem: Problem) -> None:
    for folder in folders:
        # A skill there may be a link.
        for each in (f"{folder}/skills", *scan.disk.subfolders(f"{folder}/skills")):
            scan.bar(each, problem)


def _listed(scan: Scan, scope: Scope) -> list[Found]:
    """The files and folders that `skills` names, less what its patterns leave out."""
    entries = scope.skills
    paths = [scope.locate(entry.text) for entry in entries if not is_pattern(entry.text)]
    patterns = [entry for entry in entries if is_pattern(entry.text)]
    return switched(collect(scan, paths), patterns, scope.folder)


def _unasked(scan: Scan, scope: Scope, shared: list[str]) -> list[Found]:
    """Its usual folders, to which only the patterns with a sign apply."""
    switches: list[Entry] = [entry for entry in scope.skills if is_switch(entry.text)]
    found = []
    for root in (f"{folder}/skills" for folder in (scope.folder, *shared)):
        skills = search(scan, root, is_shared=parent(root) != scope.folder)
        found += switched(skills, switches, parent(root))
    if found:
        scope.refuse_text("skills")
    return found
