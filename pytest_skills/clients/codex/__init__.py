"""Codex CLI."""

from pytest_skills.base.by_name import imported_on_call
from pytest_skills.base.edits import SetKey
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.install import Installer
from pytest_skills.discovery.plugins import PluginSystem

POLICY_FILE = "agents/openai.yaml"

PLUGINS = PluginSystem(
    "codex-plugin",
    ("plugin.json", "marketplace.json", "api_marketplace.json"),
    imported_on_call(__name__, "plugin_system.find"),
    imported_on_call(__name__, "plugin_system.explain_unlisted"),
    imported_on_call(__name__, "plugin_system.how_to_install"),
    remote_entries=imported_on_call(__name__, "plugin_system.remote_entries"),
)
INSTALLER = Installer(
    "codex-plugin",
    "codex plugin add",
    imported_on_call(__name__, "installer.run"),
    "codex 0.177.3",
    client="codex",
)

CLIENT = Client(
    "codex",
    imported_on_call(__name__, "loading.discover"),
    ".agents/skills",
    ("0.93.0", "0.177.3"),
    owns=(".agents", ".codex"),
    knows_model_list=True,
    variables=("CODEX_HOME",),
    how_to_guard=f'write "policy: {{allow_implicit_invocation: false}}" in its {POLICY_FILE}',
    guard=lambda skill: SetKey(
        f"{skill.folder}/{POLICY_FILE}", ("policy", "allow_implicit_invocation"), False
    ),
    plugins=PLUGINS,
    installers=(INSTALLER,),
    own_skill_files=(POLICY_FILE,),
    reads_agent_plugins=True,
)
