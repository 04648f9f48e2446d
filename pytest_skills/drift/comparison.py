"""One world, put to the simulator and to the real program."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from pytest_skills.base import temporary
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.compare import Entry
from pytest_skills.discovery.result import Discovery
from pytest_skills.discovery.scan import Scan
from pytest_skills.drift.builder import Draft
from pytest_skills.real.ask import Answer, ClientFailed, Question, ask
from pytest_skills.real.compare import entry_for
from pytest_skills.real.compare_install import RealInstalls
from pytest_skills.real.probe import probe_named
from pytest_skills.scenarios.model import Scenario
from pytest_skills.scenarios.run import build, install_for, scan_in

# A menu may shorten a long description.
_COMPARED_LETTERS = 90


class Comparison(NamedTuple):
    differences: list[str]
    # None if the real program failed.
    real: list[Entry] | None
    # Names that two skills raced for. Either may win; all else about them is compared.
    races: int = 0


class _Compared(NamedTuple):
    name: str
    folder: str | None
    words: str


@contextmanager
def simulated(scenario: Scenario, client: Client) -> Iterator[Scan]:
    """The simulated client, after any real installs."""
    with temporary.folder() as folder:
        world = build(scenario, Path(folder))
        install_for(client, scenario, world, RealInstalls(client))
        yield scan_in(scenario, world, client)


def scenario_of(draft: Draft) -> Scenario:
    skills = [(folder, dict[str, str]()) for folder in draft.get("skills", [])]
    return Scenario("a random world", 1, **{**draft, "skills": skills})


def compare_world(draft: Draft, client: Client) -> Comparison:
    """Compare names, folders and descriptions."""
    with simulated(scenario_of(draft), client) as scan:
        try:
            answers = ask(client.name, str(client.version), Question.at(scan.place))
        except ClientFailed as failure:
            foreseen = scan.code(f"{scan.place.root}/SKILL.md") == "bad-config"
            return Comparison([] if foreseen else [str(failure)], None)
        expected = [
            Answer(skill.name, skill.folder, skill.description) for skill in Discovery(scan).listed
        ]
        real, races = Counter[_Compared](), 0
        for answer in answers:
            instead = _simulated_instead(scan, answer, expected)
            races += instead is not None and scan.code(answer.key) == "ambiguous"
            real[_compared(scan, instead or answer)] += 1
        ours = Counter(_compared(scan, answer) for answer in expected)
        differences = [f"only real:      {_spell(each)}" for each in real - ours]
        differences += [f"only simulated: {_spell(each)}" for each in ours - real]
        return Comparison(differences, [entry_for(a, scan) for a in answers], races)


def _simulated_instead(scan: Scan, answer: Answer, expected: list[Answer]) -> Answer | None:
    """The simulator's skill of that name, if the client might as well have listed it."""
    # For some clients, names that differ only in case clash.
    alike = [each for each in expected if each.name.lower() == answer.name.lower()]
    ours = min(alike, key=lambda each: each.name != answer.name, default=None)
    if ours is None or answer.folder is None:
        return None
    if ours.name != answer.name and scan.code(answer.key) != "ambiguous":
        return None
    return ours if probe_named(scan.client.name).is_interchangeable(answer, ours, scan) else None


def _compared(scan: Scan, answer: Answer) -> _Compared:
    probe = probe_named(scan.client.name)
    # Where there are no paths, each generated description still names its folder.
    folder = entry_for(answer, scan).folder if probe.shows_folders else None
    words = " ".join(re.findall(r"[^\W_]+", answer.description))[:_COMPARED_LETTERS]
    return _Compared(answer.name, folder, words if probe.shows_descriptions else "")


def _spell(skill: _Compared) -> str:
    return f'{Entry(skill.name, skill.folder)}, described as "{skill.words}"'
