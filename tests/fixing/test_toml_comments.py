"""A comment in TOML stays with the table or value that it is about."""

import pytest

from pytest_skills.base.edits import SetKey
from pytest_skills.editing.content import edited

NEXT = "# About the project.\n[project]\nname = 'a'\n"


@pytest.mark.parametrize("gap", ["", "\n", "# About x.\n\n"])
@pytest.mark.parametrize(
    ("key", "added"),
    [(("tool", "a", "b", "y"), "\n[tool.a.b]\ny = 2\n"), (("tool", "a", "y"), "y = 2\n")],
)
def test_what_is_added_goes_above_the_comment_of_the_next_table(gap, key, added):
    text = f"[tool.a]\nx = 1\n{gap}{NEXT}"
    changed = edited(text.encode(), SetKey("pyproject.toml", key, 2)).decode()
    assert changed == f"[tool.a]\nx = 1\n{gap.removesuffix(chr(10))}{added}\n{NEXT}"
