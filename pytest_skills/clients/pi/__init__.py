"""pi."""

from pytest_skills.base.by_name import imported_on_call
from pytest_skills.discovery.client import GUARD_IN_FRONTMATTER, Client, guard_in_frontmatter
from pytest_skills.discovery.install import Installer

HOME_VARIABLE = "PI_CODING_AGENT_DIR"
VERIFIED = "1.11.0"

INSTALLER = Installer(
    "pi-package", "pi install", imported_on_call(__name__, "installer.run"), f"pi {VERIFIED}", "pi"
)

CLIENT = Client(
    "pi",
    imported_on_call(__name__, "loading.discover"),
    ".pi/skills",
    ("1.10.0", VERIFIED),
    owns=(".pi",),
    variables=(HOME_VARIABLE,),
    how_to_guard=GUARD_IN_FRONTMATTER,
    frontmatter_keys=("disable-model-invocation",),
    guard=guard_in_frontmatter,
    installers=(INSTALLER,),
)
