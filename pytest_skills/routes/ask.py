"""Reading one skill's result out of a client's scans."""

from collections.abc import Iterable

from pytest_skills.base.problem import Problem
from pytest_skills.base.records import Step
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.listing import OVER_BUDGET
from pytest_skills.discovery.scan import Scan
from pytest_skills.routes.model import ClientResult

_CLASHES = ("shadowed", "ambiguous", "duplicate")
# Why a loaded skill is not offered: on purpose, or for a reason that is told of the whole list.
_NO_LOSS = ("disabled", OVER_BUDGET)
_BEST_FIRST = {"found": 0, "duplicate": 1, "ambiguous": 2, "description-misread": 2, "disabled": 3}
_EFFECTS = {
    "description-misread": "reaches {} without its description",
    "duplicate": "is listed by {} beside a different skill of its name",
    "ambiguous": "may lose its name to a different skill in {}",
    "could-not-check": "could not be checked for {}",
}


def best_result(places: Iterable[tuple[Scan, str]]) -> ClientResult:
    """The best of the results for each scan and key: one copy that arrives is enough."""
    results = [result_in(scan, key) for scan, key in places]
    return results[0] if len(results) == 1 else min(results, key=_rank)


def result_in(scan: Scan, key: str) -> ClientResult:
    problem, loaded = scan.problem(key), scan.loaded_at(key)
    step: Step = "loaded"
    effect = "is not loaded by {}"
    if problem is None and loaded and loaded.unoffered and loaded.unoffered.code not in _NO_LOSS:
        problem, step, effect = loaded.unoffered, "shown", "is never shown to {}'s model"
    if problem is None:
        return ClientResult(scan.client, None, scan=scan, key=key)
    effect = _EFFECTS.get(problem.code, effect).format(scan.client)
    is_harmless = _is_harmless(scan, key, problem)
    return ClientResult(
        scan.client, problem, step, effect, is_harmless=is_harmless, scan=scan, key=key
    )


def brings_description(result: ClientResult) -> bool:
    scan = result.scan
    return result.is_fine and bool(scan and as_authored(scan.disk, result.key).description)


def _is_harmless(scan: Scan, key: str, problem: Problem) -> bool:
    if problem.code in _CLASHES and problem.rival:
        return scan.disk.content(problem.rival) == scan.disk.content(key)
    return problem.code == "disabled"


def _rank(result: ClientResult) -> int:
    return 5 if result.code == "outside-search-path" else _BEST_FIRST.get(result.code, 4)
