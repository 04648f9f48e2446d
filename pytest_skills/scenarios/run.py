"""Building a scenario's world, and judging a client in it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.text import printable
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.compare import describe, entries_of, explain, listing, unmatched
from pytest_skills.discovery.install import InstallRequest
from pytest_skills.discovery.result import Discovery, NotOneSkill
from pytest_skills.discovery.scan import Scan
from pytest_skills.scenarios.load import ScenarioError
from pytest_skills.scenarios.model import VIEWS, Case, ExpectedCode, Scenario
from pytest_skills.world.tree import NotOnThisSystem
from pytest_skills.world.world import InstallReally, World


def build(scenario: Scenario, folder: Path) -> World:
    with _told_at(scenario.file, scenario.line):
        world = World(folder, project=scenario.project, git=scenario.git)
    if scenario.copy:
        with _told_at(scenario.file, scenario.copy.line):
            world.copy_project(scenario.copy.folder)
    with _told_at(scenario.file, scenario.line):
        for at, frontmatter in scenario.skills:
            world.skill(at, frontmatter)
        for path, content in scenario.files.items():
            world.file(path, content)
        for link, target in scenario.symlinks.items():
            world.symlink(link, target)
        for needed in (scenario.cwd, *scenario.add_dirs):
            world.folder(needed)
    return world


def install_for(
    client: Client, scenario: Scenario, world: World, really: InstallReally | None = None
) -> None:
    request = InstallRequest(agents=(client.name,))
    for step in scenario.install:
        with _told_at(scenario.file, step.line):
            world.install_from_git(step.folder, step.route, request, really)


@contextmanager
def _told_at(file: str, line: int) -> Iterator[None]:
    try:
        yield
    except NotOnThisSystem:
        raise
    except SkillsError as error:
        raise ScenarioError(file, line, str(error)) from None


def scan_in(scenario: Scenario, world: World, client: Client) -> Scan:
    """Simulate `client`, started as the scenario says."""
    place = world.start(
        scenario.cwd, scenario.add_dirs, scenario.plugin_dirs, scenario.env, scenario.model
    )
    return world.scan(client, place)


def failures(scenario: Scenario, case: Case, scan: Scan) -> list[str]:
    """The lines of the report; none if every expectation holds."""
    found, lines = Discovery(scan), []
    for key, expectation in case.lists.items():
        view = found if VIEWS[key] == "loaded" else getattr(found, VIEWS[key])
        actual = entries_of(view)
        missing, extra = unmatched(expectation.entries, actual)
        if missing or extra:
            lines += [
                printable(
                    f"{scenario.file}:{expectation.key.line}: {key} is not met by {case.client}"
                ),
                f"  expected: {listing(expectation.entries)}",
                f"  {VIEWS[key] + ':':9} {listing(actual)}",
                *explain(view, missing, extra),
            ]
    for expected in case.codes:
        lines += _wrong_code(scenario, case, found, expected)
    return lines


def _wrong_code(
    scenario: Scenario, case: Case, found: Discovery, expected: ExpectedCode
) -> list[str]:
    where = f"{scenario.file}:{expected.line}"
    try:
        verdict = found.why(expected.skill)
    except NotOneSkill as error:
        return [printable(f"{where}: {error}")]
    if verdict.code == expected.code:
        return []
    problem = (
        f"expected {expected.code} for {expected.skill}, but {case.client} gives {verdict.code}"
    )
    return [printable(f"{where}: {problem}"), *describe([verdict])]
