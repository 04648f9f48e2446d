"""Holding what a simulated installer refuses against what the real program says."""

from collections.abc import Iterator

from pytest_skills.base.problem import Problem
from pytest_skills.discovery.install import Install
from pytest_skills.real.install import Ran, RealInstall
from pytest_skills.real.installer import ListedPlugin


def refusal_differences(real: RealInstall, simulated: Install) -> Iterator[str]:
    """Yield a line for each refusal or missing path that only one side reports."""
    for ran in real.runs:
        if ran.step.is_needed and ran.status and not (simulated.refusals or simulated.unmet):
            yield "only the real program refuses the catalog"
        plugin = ran.step.plugin
        if plugin is None or _is_undecided(simulated, plugin):
            continue
        is_refused = _is_refused(simulated, ran)
        if ran.status and not is_refused:
            yield f'only the real program refuses the plugin "{plugin}"'
        elif is_refused and not ran.status:
            yield f'only the simulator refuses the plugin "{plugin}"'
        elif not is_refused and plugin in real.plugins:
            yield from _error_differences(real.plugins[plugin], simulated, plugin)


def unconfirmed(real: RealInstall, simulated: Install) -> Iterator[str]:
    """Yield a note on the plugins that were not tried, and on each error that is not compared."""
    if simulated.elsewhere:
        names = ", ".join(sorted(simulated.elsewhere))
        yield f"the real {real.program} did not install plugins from other repositories: {names}"
    for plugin, listed in real.plugins.items():
        for error in () if _foreseen(simulated, plugin) else listed.other_errors:
            yield f'the real {real.program} says of the plugin "{plugin}": {error}'


def _is_undecided(simulated: Install, plugin: str) -> bool:
    refusal = simulated.refusals.get(plugin)
    return refusal is not None and refusal.code == "could-not-check"


def _is_refused(simulated: Install, ran: Ran) -> bool:
    if not ran.step.is_offered and simulated.unmet:
        return True
    return None in simulated.refusals or ran.step.plugin in simulated.refusals


def _foreseen(simulated: Install, plugin: str) -> list[Problem]:
    """Return the simulated errors, without a second entry of that name, which no program tells."""
    return [error for error in simulated.errors.get(plugin, ()) if error.code != "shadowed"]


def _error_differences(listed: ListedPlugin, simulated: Install, plugin: str) -> Iterator[str]:
    """Compare the errors of an installed plugin. One that is disabled shows none until enabled."""
    foreseen = _foreseen(simulated, plugin)
    if not foreseen:
        for error in listed.path_errors:
            yield f'only the real program says of the plugin "{plugin}": {error}'
    elif listed.is_enabled and not (listed.path_errors or listed.other_errors):
        for problem in foreseen:
            yield f'only the simulator says of the plugin "{plugin}": {problem.cause}'
