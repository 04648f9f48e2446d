"""Claude Code."""

from pytest_skills.base.by_name import imported_on_call
from pytest_skills.clients.claude_code.path_variables import PATH_VARIABLES
from pytest_skills.discovery.checkout import Fetching
from pytest_skills.discovery.client import GUARD_IN_FRONTMATTER, Client, guard_in_frontmatter
from pytest_skills.discovery.install import Installer
from pytest_skills.discovery.plugins import PluginSystem

PLUGINS = PluginSystem(
    "claude-plugin",
    ("plugin.json", "marketplace.json"),
    imported_on_call(__name__, "plugin_system.find"),
    imported_on_call(__name__, "plugin_system.explain_unlisted"),
    imported_on_call(__name__, "plugin_system.how_to_install"),
    pinned_version=imported_on_call(__name__, "plugin_system.pinned_version"),
    remote_entries=imported_on_call(__name__, "plugin_system.remote_entries"),
)
INSTALLER = Installer(
    "claude-plugin",
    "claude plugin install",
    imported_on_call(__name__, "installer.run"),
    "claude-code 2.1.358",
    client="claude-code",
    fetching=Fetching(submodules=True, lfs=False),
)

CLIENT = Client(
    "claude-code",
    imported_on_call(__name__, "loading.discover"),
    ".claude/skills",
    ("2.1.31", "2.1.358"),
    has_guide=True,
    owns=(".claude",),
    knows_model_list=True,
    variables=("CLAUDE_CONFIG_DIR", "CLAUDE_CODE_PLUGIN_CACHE_DIR"),
    how_to_guard=GUARD_IN_FRONTMATTER,
    frontmatter_keys=(
        *("disable-model-invocation", "user-invocable", "when_to_use", "argument-hint"),
        *("arguments", "paths", "model", "effort", "context", "agent", "hooks", "shell"),
    ),
    guard=guard_in_frontmatter,
    path_variables=PATH_VARIABLES,
    runs_inline_commands=True,
    plugins=PLUGINS,
    installers=(INSTALLER,),
)
