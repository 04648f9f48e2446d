"""OpenClaw."""

from pytest_skills.base.by_name import imported_on_call
from pytest_skills.discovery.client import GUARD_IN_FRONTMATTER, Client, guard_in_frontmatter

CLIENT = Client(
    "openclaw",
    imported_on_call(__name__, "loading.discover"),
    ".agents/skills",
    ("2026.9.6", "2026.9.6"),
    owns=(".openclaw",),
    variables=("OPENCLAW_HOME", "OPENCLAW_STATE_DIR"),
    how_to_guard=GUARD_IN_FRONTMATTER,
    frontmatter_keys=("disable-model-invocation", "user-invocable"),
    guard=guard_in_frontmatter,
    follows_links=False,
)
