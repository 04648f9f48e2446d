"""What is worked out once for a catalog, although each of its plugins is installed alone."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.settings import dig, items

T = TypeVar("T")


def once(file: Setting, key: Hashable, make: Callable[[], T]) -> T:
    """Return what `make` returned for this key and any file with the same bytes.

    Each copy of the file has another path, so the result must hold none. An error is not kept.
    """
    disk = file.files.disk
    made = disk.derive(file.file, _nothing_yet) if disk.content(file.file) else {}
    if key not in made:
        made[key] = make()
    result: T = made[key]
    return result


def _nothing_yet(content: bytes) -> dict[Hashable, Any]:
    return {}


def written_name(entry: Any) -> str:
    """Return the name of an entry as text, whatever its type."""
    return str(dig(entry, "name"))


def numbers_by_name(
    file: Setting, content: Any, name_of: Callable[[Any], str] = written_name
) -> dict[str, list[int]]:
    """Return the positions of the entries of each name, in the catalog with that content."""

    def index() -> dict[str, list[int]]:
        numbers: dict[str, list[int]] = {}
        for number, entry in enumerate(items(dig(content, "plugins"))):
            numbers.setdefault(name_of(entry), []).append(number)
        return numbers

    return once(file, name_of, index) if content else {}


def numbers_of(names: Iterable[str], by_name: dict[str, list[int]]) -> list[int]:
    """Return the positions of the entries with any of these names, in the catalog's order."""
    return sorted({number for name in names for number in by_name.get(name, ())})
