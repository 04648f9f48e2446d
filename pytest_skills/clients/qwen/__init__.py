"""Qwen Code."""

from pytest_skills.base.by_name import imported_on_call
from pytest_skills.discovery.client import GUARD_IN_FRONTMATTER, Client, guard_in_frontmatter

CLIENT = Client(
    "qwen",
    imported_on_call(__name__, "loading.discover"),
    ".qwen/skills",
    ("0.24.4", "0.24.4"),
    owns=(".qwen",),
    variables=("QWEN_HOME",),
    how_to_guard=GUARD_IN_FRONTMATTER,
    frontmatter_keys=("disable-model-invocation", "paths", "when_to_use", "model", "allowedTools"),
    guard=guard_in_frontmatter,
    reads_agent_plugins=True,
)
