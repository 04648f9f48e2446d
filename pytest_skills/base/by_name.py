"""Finding the module that a package keeps for one client."""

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
