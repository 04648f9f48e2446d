"""The options of the programs that we simulate."""

from getopt import GetoptError, gnu_getopt
from typing import NamedTuple

# For each program: its short options as getopt takes them, and its long ones with their letters.
_OPTIONS = {
    "cp": ("rRafvpiunLHPTt:", "recursive:r archive:a force:f verbose:v dereference:L"),
    "mv": ("fviTt:", "force:f verbose:v"),
    "ln": ("sfnvirTt:", "symbolic:s force:f no-dereference:n relative:r verbose:v"),
    "rm": ("rRfvi", "recursive:r force:f verbose:v"),
    "mkdir": ("pvm:", "parents:p verbose:v"),
    "clone": (
        "qb:",
        "depth=:_ branch=:b single-branch:_ quiet:q recursive:_ recurse-submodules:_ filter=:_",
    ),
    "curl": (
        "fsSLkO#o:H:",
        "fail:f silent:s show-error:S location:L output=:o remote-name:O create-dirs:p "
        "output-dir=:P retry=:_ proto=:_",
    ),
    "wget": ("qcNO:P:", "quiet:q output-document=:O directory-prefix=:P"),
}
PROGRAMS = frozenset(_OPTIONS)


class Arguments(NamedTuple):
    # By letter, with the value if the option takes one.
    options: dict[str, str]
    operands: list[str]


def arguments_of(program: str, words: list[str]) -> Arguments | None:
    """Return the options and operands, or None if we do not know one of the options."""
    short, long = _OPTIONS[program]
    letters = dict(option.split(":") for option in long.split())
    try:
        pairs, operands = gnu_getopt(words, short, list(letters))
    except GetoptError:
        return None
    by_name = {f"--{name.rstrip('=')}": letter for name, letter in letters.items()}
    options = {by_name.get(name, name[1]): value for name, value in pairs}
    if not options.keys().isdisjoint("Ra"):
        options["r"] = ""
    return Arguments(options, operands)
