"""Building a scenario's world, and judging a client in it."""

from pathlib import Path

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.text import printable
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.compare import describe, entries_of, explain, listing, unmatched
from pytest_skills.discovery.result import Discovery, NotOneSkill
from pytest_skills.scenarios.load import ScenarioError
from pytest_skills.scenarios.model import VIEWS, Case, ExpectedCode, Scenario
from pytest_skills.world.tree import DEFAULT_BODY, LinksUnavailable
from pytest_skills.world.world import SkillWorld


def build(scenario: Scenario, folder: Path) -> SkillWorld:
    try:
        world = SkillWorld(folder, project=scenario.project, git=scenario.git)
        for at, frontmatter in scenario.skills:
            world._skill(at, frontmatter, DEFAULT_BODY)
        for path, content in scenario.files.items():
            world.file(path, content)
        for link, target in scenario.symlinks.items():
            world.symlink(link, target)
        for needed in (scenario.cwd, *scenario.add_dirs):
            world._folder(needed)
    except LinksUnavailable:
        raise
    except SkillsError as error:
        raise ScenarioError(scenario.file, scenario.line, str(error)) from None
    return world


def discover(scenario: Scenario, world: SkillWorld, client: Client) -> Discovery:
    return world.discover(
        client,
        cwd=scenario.cwd,
        add_dirs=scenario.add_dirs,
        plugin_dirs=scenario.plugin_dirs,
        env=scenario.env,
    )


def failures(scenario: Scenario, case: Case, found: Discovery) -> list[str]:
    """The lines of the report; none if every expectation holds."""
    lines = []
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
