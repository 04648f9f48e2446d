"""Give a real installer the words of a README's command."""

from collections.abc import Container

from pytest_skills.discovery.install import Written

# These belong to the source, which the local host stands in for.
_OF_THE_SOURCE = ("--ref", "--pin")
# A README may not configure the program, move the install, or approve a command for it to run.
_WITHHELD = ("-c", "--config", "--config-dir", "--dir", "--accept-command")


def arguments(
    written: Written, source: str | None = None, *, without: Container[str] = ()
) -> tuple[str, ...]:
    """Return the words with `source` for their source, less the options in `without`."""
    words = list(written.subcommands)
    for part in written.parts:
        name = part[0].partition("=")[0]
        if source and part == (written.source,):
            words.append(source)
        elif name not in without and name not in (*_OF_THE_SOURCE, *_WITHHELD):
            words += part
    return tuple(words)
