"""What Gemini CLI makes of the values in its settings files.

A wrong type draws a warning and is kept, so it matters only where the program trips over it.
"""

from typing import Any

from pytest_skills.discovery.environment import Environment
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.settings import Layers, dig, items, table

_ABSENT = object()


def is_truthy(value: Any) -> bool:
    """As in JavaScript, where an empty list or object is."""
    return isinstance(value, list | dict) or bool(value)


class Values:
    """Merged settings, with variables filled in. Keys are spelled with dots."""

    def __init__(self, layers: Layers, env: Environment) -> None:
        self._layers = layers
        self.env = env

    def get(self, key: str) -> Any:
        return self._filled(self._layers.get(*key.split(".")))

    def has(self, key: str) -> bool:
        """True of a null too."""
        *above, last = key.split(".")
        return last in table(self._layers.get(*above))

    def is_on(self, key: str, *, default: bool) -> bool:
        value = self.get(key)
        if isinstance(value, str) and value.lower() == "false":
            return False
        return default if value is None else is_truthy(value)

    def origin(self, key: str) -> Setting:
        """The key in the strongest file that has it."""
        *above, last = steps = key.split(".")
        each = reversed(self._layers.each)
        file: Setting = next(file for file, values in each if last in table(dig(values, *above)))
        return file.at(*steps)

    def joined(self, key: str) -> list[tuple[Any, Setting]]:
        """The items of a list to which every file adds. A lone value counts as one item."""
        *above, last = steps = key.split(".")
        found: list[tuple[Any, Setting]] = []
        for file, values in self._layers.each:
            section = values.get(above[0], {}) if above else values
            if not isinstance(section, dict):
                found = []
            elif isinstance(value := section.get(last, _ABSENT), list):
                found += [(self._filled(v), file.at(*steps, n)) for n, v in enumerate(value)]
            elif value is not _ABSENT:
                found.append((self._filled(value), file.at(*steps)))
        return found

    def _filled(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.env.expand(v) if isinstance(v, str) else v for v in items(value)]
        return self.env.expand(value) if isinstance(value, str) else value
