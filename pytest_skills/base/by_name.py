"""Importing the module that a package keeps for one client, no sooner than it is needed."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any


@cache
def names_in(package: str) -> tuple[str, ...]:
    """The modules of `package`, sorted, spelled as clients are."""
    from pkgutil import iter_modules

    modules = iter_modules(import_module(package).__path__)
    return tuple(sorted(module.name.replace("_", "-") for module in modules))


def declared_in(package: str, client: str, attribute: str) -> Any:
    """`attribute` of the module in `package` that is named after `client`; None if it has none."""
    if client not in names_in(package):
        return None
    return getattr(import_module(f"{package}.{client.replace('-', '_')}"), attribute, None)


def imported_on_call(package: str, function: str) -> Callable[..., Any]:
    """The `function` of `package`, spelled "module.name", whose module is not imported yet.

    Every run reads all the clients' declarations, and starts only a few of the clients.
    """
    module, _, name = function.rpartition(".")
    return lambda *arguments: getattr(import_module(f"{package}.{module}"), name)(*arguments)
