"""Run `claude plugin marketplace add` and `claude plugin install`, and read `plugin list`."""

import json
import re

from pytest_skills.real import catalogs
from pytest_skills.real.installer import Job, ListedPlugin, RealInstaller, Step
from pytest_skills.real.probes.claude_code import OFFLINE

_CATALOG = ".claude-plugin/marketplace.json"


def _steps(job: Job) -> list[Step]:
    # An install succeeds though a path of the plugin is missing, and only the list tells.
    return [*_installing(job), Step(("plugin", "list", "--json"), read_plugins=_plugins)]


def _plugins(output: str) -> dict[str, ListedPlugin]:
    """Read the list of plugins, which warnings may precede or follow."""
    start = re.search(r"^\[(\]|$)", output, re.MULTILINE)
    plugins, _ = json.JSONDecoder().raw_decode(output, start.start() if start else 0)
    installed = {
        f"{plugin['installPath']}/": plugin for plugin in plugins if "installPath" in plugin
    }
    listed = {}
    for folder, plugin in installed.items():
        errors = [error.replace(folder, "./") for error in plugin.get("errors", ())]
        # Plugins whose manifests have one name are shown with each other's errors.
        errors = [error for error in errors if not any(other in error for other in installed)]
        listed[plugin["id"].rpartition("@")[0]] = ListedPlugin(
            plugin["enabled"],
            path_errors=[error for error in errors if error.startswith("Path ")],
            other_errors=[error for error in errors if not error.startswith("Path ")],
        )
    return listed


def _installing(job: Job) -> list[Step]:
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
