"""Checking the working tree for one version of a client, to compare it with another."""

from collections.abc import Callable

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.records import Report
from pytest_skills.compare.sides import Side, Sides
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.client import Client
from pytest_skills.engine.plan import Plan
from pytest_skills.routes.questions import RealInstall, RealScan

NOT_LISTED = "not-listed"


def side_for(spelled: str, sides: Sides, *, is_real: bool) -> Side:
    """With `is_real`, the program's own listing overrules the simulator."""
    client = _client(spelled, sides, is_real)
    listed: dict[str, bool] = {}
    also = _asking(client, listed, sides) if is_real else None
    options = sides.options.for_client(client)
    report = sides._replace(options=options, also=also).working_tree().report
    outcomes = [outcome for outcome in report.outcomes if outcome.client == str(client)]
    for outcome in outcomes:
        if outcome.skill in listed and outcome.step in ("loaded", "shown"):
            outcome.code = "found" if listed[outcome.skill] else NOT_LISTED
            outcome.reach = (outcome.reach or "offered") if listed[outcome.skill] else ""
    report.outcomes = outcomes
    return Side(str(client), report)


def _client(spelled: str, sides: Sides, is_real: bool) -> Client:
    name, _, version = spelled.partition("@")
    registry = sides.options.clients.registry
    if version != "latest":
        return registry.get(spelled)
    if not is_real:
        raise SkillsError(f"{spelled} may be newer than our rules; add --real to ask the program")
    from pytest_skills.real import cache

    return registry.get(name).at(cache.install(name, version, sides.progress))


def _asking(client: Client, listed: dict[str, bool], sides: Sides) -> Callable[[Plan], Report]:
    """Fills `listed` for each skill on which the program and the simulator differ."""
    from pytest_skills.discovery.result import Discovery
    from pytest_skills.engine.real_check import check_real
    from pytest_skills.real.compare import can_ask, real_listing

    if not can_ask(client):
        raise SkillsError(f"{client} is simulated only; there is no program to ask")

    def ask(plan: Plan) -> Report:
        questions = list(plan.real_scans())
        for scan in (q.scan for q in questions if isinstance(q, RealScan)):
            if scan.client == client:
                sides.progress(f"asking the real {client}")
                real = {entry.name for entry in real_listing(scan)}
                simulated = {skill.name for skill in Discovery(scan).listed}
                listed.update(dict.fromkeys(sorted(real - simulated), True))
                for skill in (each for each in scan.loaded if each.name in simulated - real):
                    listed[as_authored(scan.disk, skill.file).name or skill.name] = False
        installs = [q for q in questions if isinstance(q, RealInstall) and client in q.clients]
        return check_real(installs, plan.options, sides.progress)

    return ask
