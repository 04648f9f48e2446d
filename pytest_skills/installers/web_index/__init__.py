"""`npx skills add https://HOST`, which downloads the skills that a website's index lists."""

from pytest_skills.base.by_name import imported_on_call
from pytest_skills.discovery.install import Installer

# Where a site keeps its index, in the order in which they are tried.
INDEX_FILES = (".well-known/agent-skills/index.json", ".well-known/skills/index.json")

INSTALLER = Installer(
    "web-index",
    "npx skills add https://HOST",
    imported_on_call(__name__, "installing.run"),
    "skills 1.7.4",
    uses_git=False,
    agents=imported_on_call("pytest_skills.installers.skills_add", "placing.known_agents"),
)
