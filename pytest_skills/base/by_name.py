"""Finding the module that a package keeps for one client."""

from functools import cache
from importlib import import_module
from typing import Any


@cache
def declared_in(package: str, client: str, attribute: str) -> Any:
    """`attribute` of the module in `package` that is named after `client`; None if it has none."""
    from pkgutil import iter_modules

    for module in iter_modules(import_module(package).__path__):
        if module.name.replace("_", "-") == client:
            return getattr(import_module(f"{package}.{module.name}"), attribute, None)
    return None
