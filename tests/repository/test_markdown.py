"""Which parts of a page are links to files, and when a text gives the path of a folder."""

import pytest

from pytest_skills.repository.markdown import (
    MAX_BRACKETS,
    MAX_CHARACTERS,
    MAX_LINES,
    MAX_LINKS,
    links,
)
from pytest_skills.repository.references import gives_path


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[a](a.md#top) ![b](b.png 'title')", [(1, "a.md"), (1, "b.png")]),
        ("[a](<my notes.md>) [b](b%20c.md)", [(1, "my notes.md"), (1, "b c.md")]),
        ("[a](notes(1).md) [b](scripts/)", [(1, "notes(1).md"), (1, "scripts/")]),
        ("[![a](a.png)](b.md)", [(1, "b.md"), (1, "a.png")]),
        ("[a][x] and [x]\n\n[x]: a.md", [(3, "a.md")]),
        ("One `long\nspan` and\n[a](a.md)", [(3, "a.md")]),
        ("- one\n\n    [a](a.md)\n\n> [b](b.md)", [(3, "a.md"), (5, "b.md")]),
        ("| a |\n|---|\n| [a](a.md) |", [(3, "a.md")]),
        ("<example>\n[a](a.md)\n</example>", [(2, "a.md")]),
        ("\ufeff---\r\nx: '[a](a.md)'\r\n---\r\n[b](b.md)\r\n", [(4, "b.md")]),
    ],
)
def test_links_are_found_on_their_lines(text, expected):
    assert links(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "<!--\n\n[a](a.md)\n\n-->",
        "Text <!-- [a](a.md) --> text",
        "    [a](a.md)",
        "````\n```\n[a](a.md)\n````",
        "> ```\n> [a](a.md)\n> ```",
        "`` ` [a](a.md) ``",
        r"\[a](a.md)",
        "[^1]: a.md",
        "[a](https://example.com/a.md) [b](/b.md) [c](#c) [d]({name}.md) [e](url)",
    ],
)
def test_these_hold_no_link_to_a_file(text):
    assert links(text) == []


@pytest.mark.parametrize("unit", ["[", "![a](", "> ", "`a``", "<!--", "[a]: <"])
def test_nesting_without_end_hides_no_earlier_link(unit):
    assert links(f"[a](a.md)\n\n{unit * 2000}](b") == [(1, "a.md")]


def test_only_so_much_is_read():
    assert len(links("[a](a.md)\n" * (MAX_LINKS + 1))) == MAX_LINKS
    for start in ("x" * MAX_CHARACTERS, "\n" * MAX_LINES, "[" * MAX_BRACKETS):
        assert links(start + "\n\n[a](a.md)") == []


@pytest.mark.parametrize(
    "text",
    [
        "Read review/SKILL.md.",
        "[this](review)",
        "[this](../kit/review/SKILL.md#top)",
        "See `./review/`.",
        "See ./review",
        "`review/`",
        "skills/kit/review/SKILL.md",
        "~/.claude/skills/kit/review/SKILL.md",
        "${CLAUDE_SKILL_DIR}/review/SKILL.md",
        "$ROOT/review/SKILL.md",
        "<this folder>/review/SKILL.md",
    ],
)
def test_these_give_the_path_of_a_folder(text):
    assert gives_path(text, "/repo/skills/kit", "/repo/skills/kit/review")


@pytest.mark.parametrize(
    "text",
    [
        "Open review.",
        "`review`",
        "Call /review now.",
        "<b>review</b>",
        "preview/SKILL.md",
        "code-review/",
        "review.md",
        "review/approve the change",
        "write/review the change",
        "../review/SKILL.md",
        "other/review/SKILL.md",
        "https://example.com/review/",
    ],
)
def test_these_do_not(text):
    assert not gives_path(text, "/repo/skills/kit", "/repo/skills/kit/review")


def test_a_deeper_folder_needs_its_whole_path():
    assert gives_path("See skills/review.", "/repo", "/repo/skills/review")
    assert not gives_path("See review/SKILL.md.", "/repo", "/repo/skills/review")
