"""GitHub Copilot CLI."""

from pytest_skills.base.by_name import imported_on_call
from pytest_skills.discovery.client import GUARD_IN_FRONTMATTER, Client, guard_in_frontmatter
from pytest_skills.discovery.install import Installer
from pytest_skills.discovery.plugins import PluginSystem

PLUGINS = PluginSystem(
    "copilot-plugin",
    ("plugin.json", "marketplace.json"),
    imported_on_call(__name__, "plugin_system.find"),
    imported_on_call(__name__, "plugin_system.explain_unlisted"),
    imported_on_call(__name__, "plugin_system.how_to_install"),
    remote_entries=imported_on_call(__name__, "plugin_system.remote_entries"),
)
INSTALLER = Installer(
    "copilot-plugin",
    "copilot plugin install",
    imported_on_call(__name__, "installer.run"),
    "copilot 1.0.102",
    "copilot",
)

CLIENT = Client(
    "copilot",
    imported_on_call(__name__, "loading.discover"),
    ".github/skills",
    ("1.0.102", "1.0.102"),
    owns=(".github",),
    knows_model_list=True,
    shares=(".github",),
    variables=("COPILOT_HOME",),
    how_to_guard=GUARD_IN_FRONTMATTER,
    frontmatter_keys=("disable-model-invocation", "user-invocable", "argument-hint"),
    guard=guard_in_frontmatter,
    plugins=PLUGINS,
    installers=(INSTALLER,),
    reads_agent_plugins=True,
)
