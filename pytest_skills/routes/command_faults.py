"""Install commands in the README that ask for what is not there, or would install nothing."""

from collections.abc import Iterator

from pytest_skills.base.problem import Problem
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.repository.readme import InstallCommand
from pytest_skills.routes.command_edits import in_command


def command_faults(
    command: InstallCommand, install: Install, has_skills: bool
) -> Iterator[Observation]:
    """`has_skills` says whether it should bring any: a plugin may hold only other things."""
    place = f"{install.commit.show(str(command.at.file))}:{command.at.line}"
    subject = f"`{command.text}` ({place})"
    if command.fault:
        problem = command.fault._replace(at=command.at)
        yield fault(subject, "cannot fetch the repository", problem, is_loss=True)
        return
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
