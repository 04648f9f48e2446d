"""Run `gemini extensions install`."""

from pytest_skills.real.installer import RealInstaller, Step
from pytest_skills.real.probes.gemini import SWITCHES

INSTALLER = RealInstaller(
    "gemini",
    lambda job: [Step(("extensions", "install", job.source, "--consent", "--skip-settings"))],
    installs=("~/.gemini/extensions/*",),
    env=SWITCHES,
    records=(".gemini-extension-install.json",),
    needs_path_as_root=lambda request: True,
)
