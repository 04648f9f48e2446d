"""One world, put to the simulator and to the real program."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from pytest_skills.discovery.client import Client
from pytest_skills.discovery.compare import Entry
from pytest_skills.discovery.result import Discovery
from pytest_skills.discovery.scan import Scan
from pytest_skills.drift.sketch import Draft
from pytest_skills.real.ask import Answer, ClientFailed, Question, ask
from pytest_skills.scenarios.model import Scenario
from pytest_skills.scenarios.run import build, scan_in

# Their answer is a folder of links.
_WITHOUT_DESCRIPTIONS = ("skills-npm", "skills-cli")
# Claude Code shortens a long description in its menu.
_COMPARED_LETTERS = 90


class Trial(NamedTuple):
    differences: list[str]
    # None if the real program failed.
    real: list[Entry] | None
    # Names that two skills raced for. Either may win; all else about them is compared.
    races: int = 0


class _Sighting(NamedTuple):
    name: str
    folder: str | None
    words: str


@contextmanager
def simulated(scenario: Scenario, client: Client) -> Iterator[Scan]:
    with tempfile.TemporaryDirectory(prefix="pytest-skills-") as folder:
        yield scan_in(scenario, build(scenario, Path(folder)), client)


def try_world(draft: Draft, client: Client) -> Trial:
    """Compare names, folders and descriptions."""
    skills = [(folder, dict[str, str]()) for folder in draft.get("skills", [])]
    scenario = Scenario("a random world", 1, **{**draft, "skills": skills})
    with simulated(scenario, client) as scan:
        try:
            answers = ask(client.name, str(client.version), Question.at(scan.place))
        except ClientFailed as failure:
            foreseen = scan.code(f"{scan.place.root}/SKILL.md") == "bad-config"
            return Trial([] if foreseen else [str(failure)], None)
        expected = [
            Answer(skill.name, skill.folder, skill.description) for skill in Discovery(scan).listed
        ]
        real, races = Counter[_Sighting](), 0
        for answer in answers:
            likelier = _likelier_rival(scan, answer, expected)
            races += likelier is not None and scan.code(_key(answer)) == "ambiguous"
            real[_sighting(scan, likelier or answer)] += 1
        ours = Counter(_sighting(scan, answer) for answer in expected)
        differences = [f"only real:      {_spell(each)}" for each in real - ours]
        differences += [f"only simulated: {_spell(each)}" for each in ours - real]
        return Trial(differences, [Entry(a.name, _shown(scan, a)) for a in answers], races)


def _likelier_rival(scan: Scan, answer: Answer, expected: list[Answer]) -> Answer | None:
    """The simulator's pick, if it holds that `answer` is in a race with it or is a copy of it."""
    pick = next((each for each in expected if each.name == answer.name), None)
    if pick is None or answer.folder is None or scan.client.name != "opencode":
        return None
    problem = scan.problem(_key(answer))
    rival = problem.rival if problem else None
    is_copy = rival == _key(pick) or scan.loaded_at(_key(answer)) is scan.loaded_at(_key(pick))
    in_race = scan.code(_key(answer)) == scan.code(_key(pick)) == "ambiguous"
    return pick if in_race or is_copy else None


def _key(answer: Answer) -> str:
    return f"{Path(answer.folder or '').as_posix()}/SKILL.md"


def _shown(scan: Scan, answer: Answer) -> str | None:
    return scan.show(answer.folder.as_posix()) if answer.folder else None


def _sighting(scan: Scan, answer: Answer) -> _Sighting:
    # Claude Code gives no paths, but each generated description names its folder.
    folder = None if scan.client.name == "claude-code" else _shown(scan, answer)
    words = " ".join(re.findall(r"[^\W_]+", answer.description))[:_COMPARED_LETTERS]
    return _Sighting(
        answer.name, folder, "" if scan.client.name in _WITHOUT_DESCRIPTIONS else words
    )


def _spell(sighting: _Sighting) -> str:
    return f'{Entry(sighting.name, sighting.folder)}, described as "{sighting.words}"'
