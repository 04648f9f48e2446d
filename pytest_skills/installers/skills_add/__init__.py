"""`npx skills add`, which copies skills from a clone into the folders of any agents."""

from pytest_skills.base.by_name import imported_on_call
from pytest_skills.discovery.checkout import Fetching
from pytest_skills.discovery.install import Installer

INSTALLER = Installer(
    "skills-add",
    "npx skills add",
    imported_on_call(__name__, "installing.run"),
    "skills 1.7.4",
    fetching=Fetching(lfs=False),
    agents=imported_on_call(__name__, "placing.known_agents"),
    always_drops=frozenset({"metadata.json", "__pypackages__"}),
)
