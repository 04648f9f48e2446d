"""Holding what a simulated installer refuses against what the real program says."""

from collections.abc import Iterator

from pytest_skills.discovery.install import Install
from pytest_skills.real.install import Ran, RealInstall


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
        elif not is_refused:
            yield from _error_differences(real, simulated, plugin)


def unconfirmed(real: RealInstall, simulated: Install) -> Iterator[str]:
    """Yield a note on the plugins that were not tried, and on each error that is not compared."""
    if simulated.elsewhere:
        names = ", ".join(sorted(simulated.elsewhere))
        yield f"the real {real.program} did not install plugins from other repositories: {names}"
    for error in real.errors:
        if not (error.is_missing_path or error.plugin in simulated.errors):
            yield f'the real {real.program} says of the plugin "{error.plugin}": {error.message}'


def _is_undecided(simulated: Install, plugin: str) -> bool:
    refusal = simulated.refusals.get(plugin)
    return refusal is not None and refusal.code == "could-not-check"


def _is_refused(simulated: Install, ran: Ran) -> bool:
    if not ran.step.is_offered and simulated.unmet:
        return True
    return None in simulated.refusals or ran.step.plugin in simulated.refusals


def _error_differences(real: RealInstall, simulated: Install, plugin: str) -> Iterator[str]:
    """Compare the errors of an installed plugin. Hooks and servers are not simulated."""
    reported = [error for error in real.errors if error.plugin == plugin]
    foreseen = simulated.errors.get(plugin, [])
    if not foreseen:
        for error in reported:
            if error.is_missing_path:
                yield f'only the real program says of the plugin "{plugin}": {error.message}'
    elif not reported:
        for problem in foreseen:
            yield f'only the simulator says of the plugin "{plugin}": {problem.cause}'
