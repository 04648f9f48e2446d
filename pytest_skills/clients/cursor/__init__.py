"""Cursor, as its SDK loads skills."""

from pytest_skills.base.by_name import imported_on_call
from pytest_skills.discovery.client import GUARD_IN_FRONTMATTER, Client, guard_in_frontmatter
from pytest_skills.discovery.install import Installer
from pytest_skills.discovery.plugins import PluginSystem
from pytest_skills.discovery.verdict import MEASURED

NO_EDITOR = "(the editor was not run)"

PLUGINS = PluginSystem(
    "cursor-plugin",
    ("plugin.json", "marketplace.json"),
    imported_on_call(__name__, "plugin_system.find"),
    imported_on_call(__name__, "plugin_system.explain_unlisted"),
    imported_on_call(__name__, "plugin_system.how_to_install"),
    remote_entries=imported_on_call(__name__, "plugin_system.remote_entries"),
)
INSTALLER = Installer(
    "cursor-plugin",
    "cp -R PLUGIN ~/.cursor/plugins/local",
    imported_on_call(__name__, "installer.run"),
    "cursor 1.5.3",
    "cursor",
)

CLIENT = Client(
    "cursor",
    imported_on_call(__name__, "loading.discover"),
    ".cursor/skills",
    ("1.5.3", "1.5.3"),
    evidence=f"{MEASURED} on the SDK {NO_EDITOR}",
    owns=(".cursor",),
    settings_files=(".cursorrules", ".cursorignore"),
    how_to_guard=GUARD_IN_FRONTMATTER,
    frontmatter_keys=("disable-model-invocation", "paths", "globs", "alwaysApply"),
    guard=guard_in_frontmatter,
    plugins=PLUGINS,
    installers=(INSTALLER,),
    reads_agent_plugins=True,
)
