"""Run `claude plugin marketplace add` and `claude plugin install`, and read `plugin list`."""

import json
import re

from pytest_skills.real import catalogs
from pytest_skills.real.installer import Job, PluginError, RealInstaller, Step
from pytest_skills.real.probes.claude_code import OFFLINE

_CATALOG = ".claude-plugin/marketplace.json"


def _steps(job: Job) -> list[Step]:
    # An install succeeds though a path of the plugin is missing, and only the list tells.
    return [*_installing(job), Step(("plugin", "list", "--json"), read_errors=_errors)]


def _errors(output: str) -> list[PluginError]:
    """Return the errors in the list of plugins, which warnings may precede or follow."""
    start = re.search(r"^\[(\]|$)", output, re.MULTILINE)
    plugins, _ = json.JSONDecoder().raw_decode(output, start.start() if start else 0)
    return [
        PluginError(
            plugin["id"].rpartition("@")[0],
            message.replace(f"{plugin.get('installPath')}/", "./"),
            is_missing_path=message.startswith("Path not found"),
        )
        for plugin in plugins
        for message in plugin.get("errors", ())
    ]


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
