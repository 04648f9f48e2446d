"""Run `gemini skills install`."""

from pytest_skills.real.installer import Job, RealInstaller, Step
from pytest_skills.real.probes.gemini import SWITCHES


def _steps(job: Job) -> list[Step]:
    path = [f"--path={job.request.path}"] if job.request.path else []
    return [Step(("skills", "install", job.source, "--consent", *path, *job.flags))]


INSTALLER = RealInstaller(
    "gemini", _steps, installs=("~/.gemini/skills/*", ".gemini/skills/*"), env=SWITCHES
)
