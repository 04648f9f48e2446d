"""A script that builds one distribution with `build`, in an environment made beforehand.

It has a process of its own so that a backend's warnings never meet pytest's filters.
Usage: backend_call.py REQUEST.json. The answer replaces the request.
"""

import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import build


def answer(request: dict[str, Any]) -> dict[str, Any]:
    def run_hook(
        cmd: Sequence[str],
        cwd: str | None = None,
        extra_environ: Mapping[str, str] | None = None,
    ) -> None:
        path = os.pathsep.join([os.path.dirname(request["python"]), *os.get_exec_path()])
        isolated = {**os.environ, "PATH": path, "PYTHONPATH": "", **(extra_environ or {})}
        # Each hook is a new process, which would compile the whole backend again.
        isolated.pop("PYTHONDONTWRITEBYTECODE", None)
        subprocess.run(cmd, cwd=cwd, env=isolated, check=True)

    builder = build.ProjectBuilder(request["source"], request["python"], run_hook)
    needed = builder.build_system_requires
    if needed <= set(request["installed"]):
        needed |= builder.get_requires_for_build(request["distribution"])
    if missing := needed - set(request["installed"]):
        return {"missing": sorted(missing)}
    return {"built": builder.build(request["distribution"], request["out"])}


if __name__ == "__main__":
    file = Path(sys.argv[1])
    try:
        file.write_text(json.dumps(answer(json.loads(file.read_bytes()))), encoding="utf-8")
    except (build.BuildException, build.BuildBackendException) as error:
        sys.exit(str(error))
