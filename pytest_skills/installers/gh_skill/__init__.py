"""`gh skill install`, which copies skills file by file and rewrites each SKILL.md.

Only `--from-local` can be run without GitHub, so that is what it does by default. With the flag
`FROM_HOST` it also follows what gh's source says of an install from GitHub.
"""

from pytest_skills.base.by_name import imported_on_call
from pytest_skills.discovery.checkout import Fetching
from pytest_skills.discovery.install import Installer

INSTALLER = Installer(
    "gh-skill",
    "gh skill install",
    imported_on_call(__name__, "installing.run"),
    "gh 2.102.0",
    fetching=Fetching(lfs=False),
    uses_git=False,
    agents=imported_on_call(__name__, "placing.known_agents"),
)
