"""Holding a run's simulated answers against the real programs."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.problem import Problem
from pytest_skills.base.records import NotChecked, Report
from pytest_skills.base.text import printable
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.observation import fault
from pytest_skills.engine.grade import grade
from pytest_skills.installers.registry import installer_for
from pytest_skills.real.ask import namespaces_missing
from pytest_skills.real.cache import installed_versions
from pytest_skills.real.compare import can_ask
from pytest_skills.real.compare_offers import confirm_with_budget
from pytest_skills.repository.skill import Subject
from pytest_skills.routes.questions import Question, RealInstall, RealScan
from pytest_skills.settings.options import CheckOptions


class Confirmation(NamedTuple):
    # The names and releases of the real programs that agreed.
    programs: list[str]
    # What was not tried, and the programs' errors that we do not judge.
    notes: list[str]


def disagreements(
    questions: Iterable[Question],
    ask: Callable[[Question], None],
    pass_over: Callable[[Client], None],
) -> list[str]:
    """What `ask` raises for each question. A client that is no target is asked if installed."""
    problems, absent, any_asked = [], [], False
    for question in questions:
        client = question.scan.client if isinstance(question, RealScan) else None
        if client and not can_ask(client):
            pass_over(client)
        elif client and not question.is_target and not _is_installed(client):
            pass_over(client)
            absent.append(client.name)
        else:
            any_asked = True
            try:
                ask(question)
            except SkillsError as error:
                problems.append(str(error))
    if absent and not any_asked:
        command = f"pytest-skills clients install {' '.join(dict.fromkeys(absent))}"
        problems.append(f"no real client that reads these skills is installed; run: {command}")
    return list(dict.fromkeys(problems))


def _is_installed(client: Client) -> bool:
    return client.version in installed_versions(client.name)


def ask_installer(question: RealInstall) -> Confirmation:
    """Raise SkillsError unless the real programs agree with the simulated install."""
    from pytest_skills.real.compare_install import confirm_install
    from pytest_skills.real.compare_refusals import unconfirmed
    from pytest_skills.real.installer import NeedsNetwork

    clients = [client for client in question.clients if can_ask(client)]
    try:
        compared = confirm_install(
            question.route, question.request, question.top, clients, question.new_folder
        )
    except NeedsNetwork as needed:
        return Confirmation([], [str(needed)])
    asked = [f"{client.name} {client.version}" for client in clients]
    notes = [printable(note) for note in unconfirmed(compared.real, compared.simulated)]
    return Confirmation([installer_for(question.route).verified, *asked], notes)


def check_real(
    questions: Iterable[Question], options: CheckOptions, progress: Callable[[str], None]
) -> Report:
    """For the command. Where a program disagrees, nothing that was simulated can be trusted."""
    agreed: list[str] = []
    simulated: list[str] = []
    notes: list[str] = []

    def ask(question: Question) -> None:
        if isinstance(question, RealInstall):
            progress(f"installing by the real route {question.route}")
            confirmation = ask_installer(question)
            agreed.extend(confirmation.programs)
            notes.extend(confirmation.notes)
        else:
            client = question.scan.client
            progress(f"asking the real {client}")
            confirm_with_budget(question.scan)
            agreed.append(f"{client.name} {client.version}")

    fix = "install the program if it is absent; if it disagrees, believe the program"
    defects = [
        fault("a real client", "did not confirm the result", Problem("could-not-check", each, fix))
        for each in disagreements(questions, ask, lambda client: simulated.append(str(client)))
    ]
    report = grade(Subject(name="real-clients", path=".", shown=""), options, str, faults=defects)
    report.confirmed_by = list(dict.fromkeys(agreed))
    reason = "whose program is not installed, or cannot be asked"
    report.not_checked += [NotChecked(name, reason, kind="client") for name in simulated]
    report.notes += dict.fromkeys(notes)
    if agreed and (missing := namespaces_missing()):
        report.notes.append(f"real clients ran with the network: {missing}")
    return report
