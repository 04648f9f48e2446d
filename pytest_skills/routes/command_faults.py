"""Install commands in the README that ask for what is not there, or would install nothing."""

import re
from collections.abc import Iterator

from pytest_skills.base.problem import Problem
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.verdict import MEASURED
from pytest_skills.repository.readme import InstallCommand, has_page_with
from pytest_skills.repository.repository import Repository
from pytest_skills.routes.command_edits import in_command


def command_faults(
    command: InstallCommand, install: Install, repository: Repository, has_skills: bool
) -> Iterator[Observation]:
    """`has_skills` says whether it should bring any: a plugin may hold only other things."""
    place = f"{install.commit.show(str(command.at.file))}:{command.at.line}"
    subject = f"`{command.text}` ({place})"
    if command.fault:
        problem = in_command(command.fault._replace(at=command.at), command, install.commit)
        yield fault(subject, "cannot fetch the repository", problem, is_loss=True)
        return
    if command.needs_catalog and (missing := _catalog_never_added(command, repository)):
        yield fault(subject, "cannot fetch the repository", missing, is_loss=True)
    if install.commit.problem:
        yield fault(subject, "could not be checked", install.commit.problem)
        return
    for problem in map(install.cited, install.unmet):
        problem = problem._replace(code="bad-install-command", at=command.at)
        problem = in_command(problem._replace(edits=()), command, install.commit)
        yield fault(subject, "asks for what is not there", problem, is_loss=True)
    unfetched = [install.refusals.get(name) for name in install.elsewhere]
    refusal = next((each for each in install.refusals.values() if each not in unfetched), None)
    # A catalog may fetch this very repository by its address, and so bring the skills after all.
    is_known_empty = has_skills and not unfetched
    if not (install.unmet or install.has_brought_a_skill) and (refusal or is_known_empty):
        cause = "the installer finds no skill to install"
        fix = "correct the command, or put the skills where it looks"
        problem = install.cited(refusal or Problem("bad-install-command", cause, fix))
        # The line to mend may be a manifest's, which the cause names.
        problem = in_command(problem._replace(at=command.at), command, install.commit)
        yield fault(subject, "would install no skill", problem, is_loss=True)


def _catalog_never_added(command: InstallCommand, repository: Repository) -> Problem | None:
    """Return a problem unless some page may tell the reader to add a catalog to this client."""
    program = command.route.removesuffix("-plugin")
    told = re.compile(
        rf"(?:{program}\S{{0,30}}\s++|/)plugins?[\s\\]++market|KnownMarketplaces|\[marketplaces\."
        r"|\b(?:add|register)(?:ed|ing|s)?(?: [^\s/]{1,40}){0,5} (?:marketplace|catalog)\b"
        # Codex also reads the catalog of the repository that it is started in.
        + (r"|git clone|marketplace\.json" if program == "codex" else ""),
        re.IGNORECASE,
    )
    if has_page_with(repository, told):
        return None
    cause = f'no command adds the marketplace "{command.request.marketplace}" to this client'
    fix = f"put `{program} plugin marketplace add`, with this repository's address, before it"
    return Problem("bad-install-command", cause, fix, MEASURED, at=command.at)
