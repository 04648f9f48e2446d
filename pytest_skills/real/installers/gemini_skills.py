"""Run `gemini skills install`."""

from pytest_skills.real import written
from pytest_skills.real.installer import Job, RealInstaller, Step
from pytest_skills.real.probes.gemini import SWITCHES


def _steps(job: Job) -> list[Step]:
    path = [f"--path={job.request.path}"] if job.request.path else []
    for own in job.request.written:
        words = written.arguments(own, job.source, without=("--consent",))
        return [Step((*words, "--consent"))]
    return [Step(("skills", "install", job.source, "--consent", *path, *job.flags))]


INSTALLER = RealInstaller(
    "gemini", _steps, installs=("~/.gemini/skills/*", ".gemini/skills/*"), env=SWITCHES
)
