"""Holding a simulated answer against the real program's."""

from pathlib import Path

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import parent
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.compare import Entry, entries_of, explain, listing, unmatched
from pytest_skills.discovery.result import Discovery
from pytest_skills.discovery.scan import Scan
from pytest_skills.real.ask import Answer, Question, ask
from pytest_skills.real.programs import PROGRAMS


class Disagreement(SkillsError):
    """The simulator and the real program list different skills."""


def can_ask(client: Client) -> bool:
    return client.name in PROGRAMS and not client.is_guide


def real_listing(scan: Scan) -> list[Entry]:
    """What the real program lists when it is started as `scan`'s client was."""
    client, place = scan.client, scan.place
    question = Question(
        root=Path(place.root),
        home=Path(place.home),
        project=Path(place.project),
        cwd=Path(place.cwd),
        env=place.env,
        add_dirs=tuple(map(Path, place.add_dirs)),
        plugin_dirs=tuple(map(Path, place.plugin_dirs)),
    )
    return [_entry(answer, scan) for answer in ask(client.name, str(client.version), question)]


def _entry(answer: Answer, scan: Scan) -> Entry:
    if answer.folder is None:
        return Entry(answer.name)
    folder = answer.folder.as_posix()
    for skill in scan.loaded:
        if skill.name != answer.name or skill.folder == folder:
            continue
        contenders = (key for key, problem in scan.problems.items() if problem.rival)
        if scan.client.name == "opencode" and f"{folder}/SKILL.md" in contenders:
            # Whichever copy won this time, the likelier one is what we record.
            return Entry(answer.name, scan.show(skill.folder))
        if scan.client.name == "claude-code" and parent(skill.file) == folder:
            # The description names where a linked SKILL.md leads, not where it was found.
            return Entry(answer.name)
    return Entry(answer.name, scan.show(folder))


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
