"""Gemini CLI."""

from pytest_skills.base.by_name import imported_on_call
from pytest_skills.clients.gemini.path_variables import PATH_VARIABLES
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.install import Installer
from pytest_skills.discovery.plugins import PluginSystem

SKILLS_COMMAND = "gemini skills install"
VERIFIED = "0.72.0"

PLUGINS = PluginSystem(
    "gemini-extension",
    ("gemini-extension.json",),
    imported_on_call(__name__, "plugin_system.find"),
    imported_on_call(__name__, "plugin_system.explain_unlisted"),
    imported_on_call(__name__, "plugin_system.how_to_install"),
    should_hold_skills=False,
)
EXTENSION_INSTALLER = Installer(
    "gemini-extension",
    "gemini extensions install",
    imported_on_call(__name__, "extension_installer.run"),
    f"gemini {VERIFIED}",
    "gemini",
)
SKILLS_INSTALLER = Installer(
    "gemini-skills",
    SKILLS_COMMAND,
    imported_on_call(__name__, "skills_installer.run"),
    f"gemini {VERIFIED}",
    "gemini",
)

CLIENT = Client(
    "gemini",
    imported_on_call(__name__, "loading.discover"),
    ".gemini/skills",
    ("0.72.0", VERIFIED),
    owns=(".gemini",),
    knows_model_list=True,
    variables=("GEMINI_CLI_HOME",),
    body_limit=65_536,
    path_variables=PATH_VARIABLES,
    plugins=PLUGINS,
    installers=(EXTENSION_INSTALLER, SKILLS_INSTALLER),
)
