"""Run `claude plugin marketplace add` and `claude plugin install`."""

from pytest_skills.real import catalogs
from pytest_skills.real.installer import Job, RealInstaller, Step
from pytest_skills.real.probes.claude_code import OFFLINE

_CATALOG = ".claude-plugin/marketplace.json"


def _steps(job: Job) -> list[Step]:
    if job.request.is_direct:
        manifests = [".claude-plugin/plugin.json"]
        return catalogs.from_other_catalog(job, _CATALOG, manifests, "install")
    return catalogs.from_catalog(job, [_CATALOG], "install")


INSTALLER = RealInstaller(
    "claude-code",
    _steps,
    installs=("~/.claude/plugins/cache/*/*/VERSION",),
    env=OFFLINE,
    records=(".in_use", ".orphaned_at"),
    litter=("~/.claude/backups", "~/.claude/debug"),
    needs_path_as_root=catalogs.is_of_catalog,
    reserves_names_for="anthropics",
)
