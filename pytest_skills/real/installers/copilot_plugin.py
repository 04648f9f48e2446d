"""Run `copilot plugin marketplace add` and `copilot plugin install`."""

from pytest_skills.base import git
from pytest_skills.clients.copilot.catalog import BUILT_IN_MARKETPLACES
from pytest_skills.real import catalogs, written
from pytest_skills.real.installer import Job, NeedsNetwork, RealInstaller, Step

_FOLDERS = (".plugin/", ".github/plugin/", ".claude-plugin/")
_CATALOGS = [f"{folder}marketplace.json" for folder in ("", *_FOLDERS)]


def _steps(job: Job) -> list[Step]:
    if not job.request.is_direct:
        name = catalogs.name_of(job, _CATALOGS)
        if name in BUILT_IN_MARKETPLACES and git.is_on_github_under(job.folder, "github"):
            raise NeedsNetwork(
                f'the real copilot did not install from "{name}", '
                "a marketplace of its own that it takes only from GitHub"
            )
        return catalogs.from_catalog(job, _CATALOGS, "install")
    source = f"{job.source}/{job.request.path}".rstrip("/")
    for own in job.request.written:
        return [Step(written.arguments(own, source))]
    return [Step(("plugin", "install", source))]


INSTALLER = RealInstaller(
    "copilot",
    _steps,
    # Installed by itself, a plugin is named after its address.
    installs=("~/.copilot/installed-plugins/*/*", "~/.copilot/installed-plugins/_direct/VERSION"),
    env={"COPILOT_OFFLINE": "true", "COPILOT_PKG_CACHE_HOME": "{kept}"},
    litter=("~/.copilot/logs",),
    # It takes a folder only of a repository on GitHub, and treats one of a clone alike.
    needs_clone=lambda request: request.is_direct,
    needs_path_as_root=catalogs.is_of_catalog,
)
