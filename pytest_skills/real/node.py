"""The Node.js on PATH, and whether it is new enough for a client."""

import functools
import json
import shutil
from pathlib import Path

from pytest_skills.base import limits, process
from pytest_skills.base.errors import SkillsError
from pytest_skills.real.programs import Program


def node_for(client: str, program: Program) -> Path:
    needed = "{}.{}".format(*program.oldest_node)
    fix = f"  fix:   put Node.js {needed} or newer first on PATH"
    on_path = shutil.which("node")
    if on_path is None:
        raise SkillsError(f"{client} needs Node.js, which is not on PATH\n{fix}")
    node, version = _identify(on_path)
    if tuple(map(int, version.split(".")[:2])) < program.oldest_node:
        raise SkillsError(f"{client} needs Node.js {needed}, but {on_path} is {version}\n{fix}")
    return node


@functools.cache
def _identify(on_path: str) -> tuple[Path, str]:
    """The binary and its version. A version manager's shim would fail in an empty environment."""
    script = "JSON.stringify([process.execPath, process.versions.node])"
    finished = process.run([on_path, "-p", script], cwd=Path.cwd(), seconds=limits.ASK_SECONDS)
    try:
        binary, version = json.loads(finished.stdout)
    except ValueError as error:
        raise SkillsError(f"{on_path} does not run:\n{finished.last_lines()}") from error
    return Path(binary).resolve(), version
