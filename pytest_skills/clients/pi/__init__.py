"""pi."""

from pytest_skills.base.by_name import imported_on_call
from pytest_skills.discovery.client import GUARD_IN_FRONTMATTER, Client, guard_in_frontmatter

HOME_VARIABLE = "PI_CODING_AGENT_DIR"

CLIENT = Client(
    "pi",
    imported_on_call(__name__, "loading.discover"),
    ".pi/skills",
    ("1.10.0", "1.10.0"),
    owns=(".pi",),
    variables=(HOME_VARIABLE,),
    how_to_guard=GUARD_IN_FRONTMATTER,
    frontmatter_keys=("disable-model-invocation",),
    guard=guard_in_frontmatter,
)
