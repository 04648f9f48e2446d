"""What `gh skill install` chooses of the skills that it finds."""

from collections.abc import Container

from pytest_skills.base.paths import basename
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.discovery.install import FROM_HOST, Install
from pytest_skills.discovery.scan import RENAME_ONE
from pytest_skills.installers import choosing
from pytest_skills.installers.gh_skill.placing import place
from pytest_skills.installers.gh_skill.search import (
    HOST_EVIDENCE,
    Offer,
    at_path,
    is_skill_path,
    search,
)


def run(install: Install) -> None:
    choosing.check_source(install)
    request = install.request
    names = [name.rpartition("@")[0] or name for name in request.skills]
    if FROM_HOST in request.flags and request.path:
        names = [f"{request.path}/SKILL.md"]
    chosen = _named(install, names) if names else search(install)
    # Without --all, people who install from GitHub pick from a list, so a clash stops no other.
    takes_all = not names and (FROM_HOST not in request.flags or "--all" in request.flags)
    place(install, _one_of_each_name(install, chosen, takes_all=takes_all))


def _named(install: Install, names: list[str]) -> list[Offer]:
    chosen: dict[str, Offer] = {}
    by_name = install.once(_offers_by_name)
    for name in names:
        called = [o._replace(folder=install.clone + o.folder) for o in by_name.get(name, ())]
        # A name that is not offered is told the nearest of all that are.
        offered = called if called or is_skill_path(name) else search(install)
        found = _by_name(install, offered, name)
        if isinstance(found, Problem):
            install.unmet.append(found)
        else:
            chosen[found.folder] = found
    install.explain_later(lambda: _leave_out_others(install, chosen))
    return list(chosen.values())


def _offers_by_name(install: Install) -> dict[str, list[Offer]]:
    """Return the offers that answer to each name, with their folders relative to the clone."""
    by_name: dict[str, list[Offer]] = {}
    for offer in search(install):
        relative = offer._replace(folder=offer.folder.removeprefix(install.clone))
        for name in {offer.label, offer.name}:
            by_name.setdefault(name, []).append(relative)
    return by_name


def _leave_out_others(install: Install, chosen: Container[str]) -> None:
    for offer in search(install):
        if offer.folder not in chosen:
            install.leave_out(offer.file, choosing.NOT_NAMED)


def _by_name(install: Install, offered: list[Offer], name: str) -> Offer | Problem:
    is_hosted = FROM_HOST in install.request.flags
    if is_skill_path(name):
        return at_path(install, name)
    exact = [offer for offer in offered if offer.label == name]
    matches = [offer for offer in offered if name in (offer.label, offer.name)]
    if is_hosted and not exact and len(matches) > 1:
        cause = f'{len(matches)} skills are called "{name}", so `gh skill install` takes none'
        fix = f"give its path in the install command, such as {install.show(matches[0].file)}"
        return Problem("ambiguous", cause, fix, HOST_EVIDENCE)
    if matches:
        return exact[0] if is_hosted and exact else matches[0]
    if hidden := _in_a_hidden_folder(install, name):
        return hidden
    missing = choosing.no_such_skill(name, (offer.name for offer in offered))
    return missing._replace(evidence=HOST_EVIDENCE if is_hosted else None)


def _in_a_hidden_folder(install: Install, name: str) -> Problem | None:
    """Return why the search passed over the skill of that name, if its folder is hidden."""
    folders = (folder for folder in choosing.skill_folders(install) if basename(folder) == name)
    problems = (install.recorded([f"{install.source_of(folder)}/SKILL.md"]) for folder in folders)
    return next((found for found in problems if found and found.code == "skipped-folder"), None)


def _one_of_each_name(install: Install, chosen: list[Offer], *, takes_all: bool) -> list[Offer]:
    kept: dict[str, Offer] = {}
    is_hosted = FROM_HOST in install.request.flags
    fix = "rename the folder and the name of one of the two" if is_hosted else RENAME_ONE
    for offer in chosen:
        first = kept.setdefault(offer.name, offer)
        if first is offer:
            continue
        both = f"{install.show(first.folder)} and {install.show(offer.folder)}"
        cause = f'{both} would both be installed as "{offer.name}"'
        if takes_all:
            cause += ", so `gh skill install --all` installs nothing"
            raise Rejected("not-installed", cause, fix, 1, file=offer.file)
        rival = install.source_of(first.file)
        evidence = HOST_EVIDENCE if is_hosted else None
        install.leave_out(offer.file, Problem("shadowed", cause, fix, evidence, rival=rival))
    return list(kept.values())
