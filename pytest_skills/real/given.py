"""Installing a program that no registry holds, from a file that the user points to."""

import os
import re
from pathlib import Path

from pytest_skills.base import limits, process, temporary
from pytest_skills.base.errors import SkillsError
from pytest_skills.real import cache
from pytest_skills.real.isolation import offline_in_place


def install_given(name: str, binary: Path) -> str:
    """Copy it into the cache, under the version that it reports. Gives that version."""
    if not (binary.is_file() and os.access(binary, os.X_OK)):
        raise SkillsError(f'"{binary}" is not a program; give the path of {name} itself')
    binary = binary.resolve()
    with temporary.folder() as made:
        scratch = Path(made).resolve()
        home = scratch / "home"
        home.mkdir()
        namespaces = offline_in_place(name, home, scratch, [binary], [])
        command = namespaces.wrap([str(binary), "--version"], home, {"HOME": str(home)})
        finished = process.run(command, cwd=scratch, seconds=limits.ASK_SECONDS, env={})
    version = re.match(rf"{re.escape(name)} version (\d+\.\d+\.\d+)", finished.stdout)
    if version is None:
        said = finished.last_lines(3) or "nothing"
        raise SkillsError(f'"{binary}" does not seem to be {name}; for --version it says: {said}')
    cache.keep_copy(name, version[1], binary)
    return version[1]
