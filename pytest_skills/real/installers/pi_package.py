"""Run `pi install`, with the package served from git."""

from pytest_skills.clients.pi.installer import LOCAL, address_of
from pytest_skills.real.installer import Job, RealInstaller, Step

# Dependencies cannot be fetched offline, so this only reads the manifest, as npm would first.
_NPM = """exec node -e 'require("./package.json")'"""


def _steps(job: Job) -> list[Step]:
    # The address names the clone, after which a skill at its top may be called.
    address = address_of(job.folder)
    job.host.publish(job.folder, address)
    local = (LOCAL, "--approve") if LOCAL in job.flags else ()
    return [Step(("install", address, *local), is_needed=True)]


INSTALLER = RealInstaller(
    "pi",
    _steps,
    installs=("~/.pi/agent/git/*/*/*", ".pi/git/*/*/*"),
    needs_path_as_root=lambda request: True,
    stand_ins={"npm": _NPM},
)
