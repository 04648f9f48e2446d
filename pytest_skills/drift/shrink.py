"""Cut a world down to the parts that a disagreement needs."""

from collections.abc import Callable

from pytest_skills.drift.builder import Draft

# A key of the scenario, and one entry under it: a place in a list or a key of a mapping.
Part = tuple[str, object]


def shrink(draft: Draft, disagrees: Callable[[Draft], bool]) -> Draft:
    """A world that still disagrees, from which no single part can be taken."""
    parts = _parts(draft)
    size = len(parts)
    while parts:
        size = max(size // 2, 1)
        before = len(parts)
        # From the end, so that a cut does not move the runs still to be tried.
        for start in reversed(range(0, before, size)):
            rest = parts[:start] + parts[start + size :]
            if disagrees(_only(draft, rest)):
                parts = rest
        if size == 1 and len(parts) == before:
            break
    return _only(draft, parts)


def _parts(draft: Draft) -> list[Part]:
    parts: list[Part] = []
    for key, value in draft.items():
        entries = range(len(value)) if isinstance(value, list) else value
        parts += [(key, None)] if isinstance(value, str) else [(key, entry) for entry in entries]
    return parts


def _only(draft: Draft, parts: list[Part]) -> Draft:
    wanted = set(parts)
    smaller: Draft = {}
    for key, value in draft.items():
        if isinstance(value, list):
            value = [entry for index, entry in enumerate(value) if (key, index) in wanted]
        elif isinstance(value, dict):
            value = {path: entry for path, entry in value.items() if (key, path) in wanted}
        elif (key, None) not in wanted:
            continue
        # Left out, `git` would mean that the project is a repository.
        if value or key == "git":
            smaller[key] = value
    return smaller
