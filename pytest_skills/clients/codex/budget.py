"""How Codex fits its list of skills into a number of tokens."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

BYTES_PER_TOKEN = 4
# In bytes, the words around the list when it has full paths, and when it has a table of roots.
_FRAME = 451
_FRAME_WITH_ROOTS = 310


class Line(NamedTuple):
    name: str
    description: str
    # The folder that was searched, and the file as it was reached there.
    root: str
    path: str


class Fit(NamedTuple):
    # How many characters each line has of its description; None if it is left out.
    shown: list[int | None]
    # In tokens, with every description whole.
    costs: list[int]
    table_cost: int = 0

    @property
    def needed(self) -> int:
        return sum(self.costs) + self.table_cost


def fit(lines: Sequence[Line], roots: Sequence[str], budget: int) -> Fit:
    """With full paths or with a table of roots, whichever shows more. `roots` is in its order."""
    paths, table = _shortened(lines, roots)
    table_cost = max(_tokens(_FRAME_WITH_ROOTS + _size(table)) - _tokens(_FRAME), 0)
    fits = [_fit(lines, [line.path for line in lines], budget, 0)]
    if table_cost < budget:
        fits.append(_fit(lines, paths, budget, table_cost))

    def merit(each: Fit) -> tuple[int, int, int]:
        return -each.shown.count(None), sum(filter(None, each.shown)), -each.needed

    return max(fits, key=merit)


def _shortened(lines: Sequence[Line], roots: Sequence[str]) -> tuple[list[str], str]:
    """Each line's path from the longest root above it, and the table of those roots."""
    counts = Counter(line.root for line in lines)
    in_plugin: Counter[str | None] = Counter()
    for root, count in counts.items():
        in_plugin[_in_cache(root, 3)] += count
    aliases: dict[str, str] = {}
    for root in filter(counts.get, roots):
        # Plugins with one skill each share their marketplace's folder.
        shared = in_plugin[_in_cache(root, 3)] == 1 and _in_cache(root, 3) and _in_cache(root, 1)
        aliases.setdefault(shared or root, f"r{len(aliases)}")
    paths = []
    for line in lines:
        above = line.path
        while above and above not in aliases:
            above = above.rpartition("/")[0]
        paths.append(aliases.get(above, "") + line.path[len(above) :])
    return paths, "".join(f"- `{alias}` = `{root}`\n" for root, alias in aliases.items())


def _in_cache(root: str, depth: int) -> str | None:
    """The folder above `root` that is so deep in a plugin cache: MARKET/PLUGIN/VERSION."""
    above, cache, below = root.rpartition("/plugins/cache/")
    steps = below.split("/")
    return above + cache + "/".join(steps[:depth]) if cache and len(steps) >= depth else None


def _fit(lines: Sequence[Line], paths: list[str], budget: int, table_cost: int) -> Fit:
    texts = [line.description for line in lines]
    bare = [
        _size(f"- {line.name}: (file: {path})\n") for line, path in zip(lines, paths, strict=True)
    ]
    costs = [
        _tokens(size + _size(text) + bool(text)) for size, text in zip(bare, texts, strict=True)
    ]
    left = budget - table_cost
    if sum(costs) <= left:
        return Fit([len(text) for text in texts], costs, table_cost)
    if (spare := left - sum(map(_tokens, bare))) >= 0:
        return Fit([*_dealt_out(texts, bare, spare)], costs, table_cost)
    shown: list[int | None] = []
    for cost in map(_tokens, bare):
        shown.append(0 if cost <= left else None)
        left -= cost if cost <= left else 0
    return Fit(shown, costs, table_cost)


def _dealt_out(texts: list[str], bare: list[int], spare: int) -> list[int]:
    """Each description gets one more character in turn, while the tokens last."""
    shown, sizes = [0] * len(texts), list(bare)
    waiting = [number for number, text in enumerate(texts) if text]
    while waiting:
        served = []
        for number in waiting:
            text, length = texts[number], shown[number]
            # The first character brings a space with it.
            size = sizes[number] + _size(text[length]) + (length == 0)
            cost = _tokens(size) - _tokens(sizes[number])
            if cost <= spare:
                spare -= cost
                shown[number], sizes[number] = length + 1, size
                if length + 1 < len(text):
                    served.append(number)
        waiting = served
    return shown


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))


def _tokens(size: int) -> int:
    return -(-size // BYTES_PER_TOKEN)
