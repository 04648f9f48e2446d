"""Run `codex plugin marketplace add` and `codex plugin add`."""

from pytest_skills.real import catalogs
from pytest_skills.real.installer import Job, RealInstaller, Step

_CATALOGS = (
    ".agents/plugins/marketplace.json",
    ".agents/plugins/api_marketplace.json",
    ".claude-plugin/marketplace.json",
    ".cursor-plugin/marketplace.json",
)
_MANIFESTS = (
    *(f".{client}-plugin/plugin.json" for client in ("codex", "claude", "cursor")),
    "plugin.json",
)


def _steps(job: Job) -> list[Step]:
    if job.request.is_direct:
        return catalogs.from_other_catalog(job, _CATALOGS[0], _MANIFESTS, "add")
    return catalogs.from_catalog(job, _CATALOGS, "add", relative_urls=True)


INSTALLER = RealInstaller(
    "codex",
    _steps,
    installs=("~/.codex/plugins/cache/*/*/VERSION",),
    litter=("~/.codex/tmp", "~/.codex/log"),
    needs_path_as_root=catalogs.is_of_catalog,
)
