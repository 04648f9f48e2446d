"""Which package holds each real client."""

from dataclasses import dataclass
from typing import Literal

from pytest_skills.base.by_name import declared_in, names_in
from pytest_skills.base.errors import SkillsError, unknown

PROBES = "pytest_skills.real.probes"
# For an npm package that is imported, not run. Its probe uses `RealClient.run_script`.
LIBRARY = ""


@dataclass(frozen=True)
class Program:
    """A client as its makers publish it."""

    # A "given" program is a single file that the user points to.
    registry: Literal["npm", "pypi", "given"]
    package: str
    # The package's name for its executable, or LIBRARY.
    command: str
    # A glob, below node_modules, for the binary that an install script would put in place.
    native: str | None = None
    oldest_node: tuple[int, int] = (18, 0)
    # Its folder in /etc.
    etc: str | None = None
    # Its own files and folders that it looks for above the one that it starts in.
    seeks_above: tuple[str, ...] = ()


# Installers that are no client, and so have no probe.
INSTALLERS_ONLY = {"gh": Program("given", "gh", "gh")}


def program_names() -> tuple[str, ...]:
    return names_in(PROBES)


def program_named(name: str) -> Program:
    program: Program | None = declared_in(PROBES, name, "PROGRAM") or INSTALLERS_ONLY.get(name)
    if program is None:
        raise SkillsError(unknown("installable client", name, program_names()))
    return program
