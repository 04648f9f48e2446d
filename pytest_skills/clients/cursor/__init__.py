"""Cursor, as its SDK loads skills."""

from pytest_skills.base.by_name import imported_on_call
from pytest_skills.discovery.client import GUARD_IN_FRONTMATTER, Client, guard_in_frontmatter
from pytest_skills.discovery.verdict import MEASURED

NO_EDITOR = "(the editor was not run)"

CLIENT = Client(
    "cursor",
    imported_on_call(__name__, "loading.discover"),
    ".cursor/skills",
    ("1.5.3", "1.5.3"),
    evidence=f"{MEASURED} on the SDK {NO_EDITOR}",
    owns=(".cursor",),
    settings_files=(".cursorrules", ".cursorignore"),
    how_to_guard=GUARD_IN_FRONTMATTER,
    frontmatter_keys=("disable-model-invocation", "paths", "globs", "alwaysApply"),
    guard=guard_in_frontmatter,
)
