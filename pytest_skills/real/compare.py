"""Holding a simulated answer against the real program's."""

from pytest_skills.base.errors import SkillsError
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.compare import Entry, entries_of, explain, listing, unmatched
from pytest_skills.discovery.result import Discovery
from pytest_skills.discovery.scan import Scan
from pytest_skills.real.ask import Answer, Question, ask
from pytest_skills.real.probe import probe_named
from pytest_skills.real.programs import program_names


class Disagreement(SkillsError):
    """The simulator and the real program list different skills."""


def can_ask(client: Client) -> bool:
    return client.name in program_names() and not client.is_guide


def real_listing(scan: Scan) -> list[Entry]:
    """What the real program lists when it is started as `scan`'s client was."""
    name = scan.client.name
    answers = ask(name, str(scan.client.version), Question.at(scan.place))
    return [entry_for(probe_named(name).to_record(answer, scan), scan) for answer in answers]


def entry_for(answer: Answer, scan: Scan) -> Entry:
    return Entry(answer.name, scan.show(answer.folder.as_posix()) if answer.folder else None)


def confirm(scan: Scan) -> None:
    """Raise Disagreement unless the real program lists what the simulator does."""
    __tracebackhide__ = True
    client = scan.client
    listed = Discovery(scan).listed
    real, simulated = real_listing(scan), entries_of(listed)
    only_real, only_simulated = unmatched(real, simulated)
    if only_real or only_simulated:
        lines = [
            f"the real {client.name} {client.version} disagrees with the simulator",
            f"  real:      {listing(real)}",
            f"  simulated: {listing(simulated)}",
            "the simulator's reasons:",
            *explain(listed, only_real, only_simulated),
        ]
        raise Disagreement("\n".join(lines))
