"""Holding a run's simulated answers against the real programs."""

from collections.abc import Callable, Iterable

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.problem import Problem
from pytest_skills.checks.grade import grade
from pytest_skills.checks.model import Defect, Subject
from pytest_skills.checks.report import NotChecked, Report
from pytest_skills.checks.request import Request
from pytest_skills.checks.routes.base import RealScan
from pytest_skills.discovery.scan import Scan
from pytest_skills.real.ask import namespaces_missing
from pytest_skills.real.cache import installed_versions
from pytest_skills.real.compare import can_ask, confirm


def disagreements(
    scans: Iterable[RealScan], ask: Callable[[Scan], None], pass_over: Callable[[Scan], None]
) -> list[str]:
    """What `ask` raises for each scan. A target must be installed; any other is asked if it is."""
    problems, absent, any_asked = [], [], False
    for scan, is_target in scans:
        client = scan.client
        if not can_ask(client):
            pass_over(scan)
        elif not is_target and client.version not in installed_versions(client.name):
            pass_over(scan)
            absent.append(client.name)
        else:
            any_asked = True
            try:
                ask(scan)
            except SkillsError as error:
                problems.append(str(error))
    if absent and not any_asked:
        command = f"pytest-skills clients install {' '.join(dict.fromkeys(absent))}"
        problems.append(f"no real client that reads these skills is installed; run: {command}")
    return list(dict.fromkeys(problems))


def check_real(
    scans: Iterable[RealScan], request: Request, progress: Callable[[str], None]
) -> Report:
    """For the command. Where a program disagrees, nothing that was simulated can be trusted."""
    agreed: list[str] = []
    simulated: list[str] = []

    def ask(scan: Scan) -> None:
        progress(f"asking the real {scan.client}")
        confirm(scan)
        agreed.append(f"{scan.client.name} {scan.client.version}")

    fix = "install the program if it is absent; if it disagrees, believe the program"
    defects = [
        Defect("a real client", "did not confirm the result", Problem("could-not-check", each, fix))
        for each in disagreements(scans, ask, lambda scan: simulated.append(str(scan.client)))
    ]
    report = grade(Subject(name="real-clients", path=".", shown=""), request, str, defects=defects)
    report.confirmed_by = list(dict.fromkeys(agreed))
    reason = "whose program is not installed, or cannot be asked"
    report.not_checked += [NotChecked(name, reason, kind="client") for name in simulated]
    if agreed and (missing := namespaces_missing()):
        report.notes.append(f"real clients ran with the network: {missing}")
    return report
