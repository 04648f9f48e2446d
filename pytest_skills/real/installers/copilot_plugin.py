"""Run `copilot plugin marketplace add` and `copilot plugin install`."""

from pytest_skills.real import catalogs
from pytest_skills.real.installer import Job, RealInstaller, Step

_FOLDERS = (".plugin/", ".github/plugin/", ".claude-plugin/")
_CATALOGS = [f"{folder}marketplace.json" for folder in ("", *_FOLDERS)]
_MANIFESTS = [f"{folder}plugin.json" for folder in (_FOLDERS[0], "", *_FOLDERS[1:])]


def _steps(job: Job) -> list[Step]:
    if not job.request.is_direct:
        return catalogs.from_catalog(job, _CATALOGS, "install")
    if job.request.path:
        # By itself it takes a folder only of a repository on GitHub.
        return catalogs.from_other_catalog(job, _CATALOGS[2], _MANIFESTS, "install", "url")
    return [Step(("plugin", "install", job.source))]


INSTALLER = RealInstaller(
    "copilot",
    _steps,
    # Installed by itself, a plugin is named after its address.
    installs=("~/.copilot/installed-plugins/*/*", "~/.copilot/installed-plugins/_direct/VERSION"),
    env={"COPILOT_OFFLINE": "true", "COPILOT_PKG_CACHE_HOME": "{kept}"},
    litter=("~/.copilot/logs",),
    needs_path_as_root=catalogs.is_of_catalog,
)
