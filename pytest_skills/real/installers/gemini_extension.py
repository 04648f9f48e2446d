"""Run `gemini extensions install`."""

import json
from contextlib import suppress

from pytest_skills.real import written
from pytest_skills.real.installer import Job, RealInstaller, Step
from pytest_skills.real.probes.gemini import SWITCHES


def _steps(job: Job) -> list[Step]:
    """Nobody is there to give settings. To always skip them would hide a refusal."""
    skip = ["--skip-settings"]
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        manifest = json.loads((job.checkout / "gemini-extension.json").read_bytes())
        skip = skip if isinstance(manifest["settings"], list) else []
    for own in job.request.written:
        words = written.arguments(own, job.source, without=("--consent", *skip))
        return [Step((*words, "--consent", *skip))]
    return [Step(("extensions", "install", job.source, "--consent", *skip))]


INSTALLER = RealInstaller(
    "gemini",
    _steps,
    installs=("~/.gemini/extensions/*",),
    env=SWITCHES,
    records=(".gemini-extension-install.json",),
    needs_path_as_root=lambda request: True,
)
