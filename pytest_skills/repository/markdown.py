"""Finds the links in a Markdown page that lead to files."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline

MAX_LINKS = 1000
# The parser is slow on each line and bracket, so a page is read only up to the first of these.
MAX_CHARACTERS = 256 * 1024
MAX_LINES = 10_000
MAX_BRACKETS = 10_000

_FRONTMATTER = re.compile(r"---[ \t]*\n(?:.*?\n)??---[ \t]*(?:\n|\Z)", re.DOTALL)
# Where a link's target may start, unless it is plainly an address or an anchor.
_MAYBE_TARGET = re.compile(r"\][(:]\s*+(?!<?(?:[\w+.-]{1,40}:|[/#~]))")
_TARGET = re.compile(r"<([^<>\n]{1,999})>|((?:[^\s()]|\([^\s()]{0,99}\)){1,999})")
_NOT_A_FILE = re.compile(r"^[\w+.-]+:|^[/#~]|[{}$*<>\[\]\\|…]|\.\.\.")


def links(text: str) -> list[tuple[int, str]]:
    """The line and target of each link, image or definition that leads to a relative file."""
    text = text[:MAX_CHARACTERS]
    for mark, limit in (("\n", MAX_LINES), ("[", MAX_BRACKETS)):
        if text.count(mark) > limit:
            text = mark.join(text.split(mark, limit)[:limit])
    return list(_file_links(text)) if _MAYBE_TARGET.search(text) else []


def written_targets(text: str) -> Iterator[str]:
    """Yield what may be the target of such a link, which is far quicker than parsing the page."""
    for found in islice(_MAYBE_TARGET.finditer(text, 0, MAX_CHARACTERS), MAX_BRACKETS):
        written = _TARGET.match(text, found.end())
        if written and (path := _file_in(written[1] or written[2])):
            yield path


def in_words_with(mark: str, pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Yield each match of a pattern whose matches all hold `mark` and no white space.

    Finding the mark first is many times quicker than trying the pattern at every letter.
    """
    end = 0
    for rest in re.finditer(rf"{re.escape(mark)}\S*", text):
        start = max(end, text.rfind(" ", end, rest.start()))
        end = rest.end()
        yield from pattern.finditer(text, start, end)


def _file_in(target: str) -> str | None:
    path = unquote(re.split(r"[#?]", target)[0])
    return path if re.search(r"\.\w{1,8}$|/$", path) and not _NOT_A_FILE.search(path) else None


@lru_cache(maxsize=64)
def _file_links(text: str) -> tuple[tuple[int, str], ...]:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    if frontmatter := _FRONTMATTER.match(text):
        text = "\n" * frontmatter[0].count("\n") + text[frontmatter.end() :]
    files = ((line, path) for line, target in _targets(text) if (path := _file_in(target)))
    return tuple(sorted(islice(files, MAX_LINKS), key=lambda link: link[0]))


def _targets(text: str) -> Iterator[tuple[int, str]]:
    parser = _parser()
    found: dict[str, Any] = {}
    blocks = parser.parse(text, found)
    for label, definition in found.get("references", {}).items():
        if not label.startswith("^"):  # A footnote.
            yield definition["map"][0] + 1, definition["href"]
    for block in blocks:
        if block.type == "inline" and block.map and _MAYBE_TARGET.search(block.content):
            # With no definitions at hand, a link by label is told once, where it is defined.
            for token in parser.inline.parse(block.content, parser, {}, []):
                if "lines_before" in token.meta:
                    target = token.attrs.get("href") or token.attrs.get("src") or ""
                    yield block.map[0] + token.meta["lines_before"] + 1, str(target)


@cache
def _parser() -> MarkdownIt:
    """CommonMark, which parses blocks alone until asked for more."""
    from markdown_it import MarkdownIt, rules_block, rules_inline

    class AsWritten(MarkdownIt):
        def normalizeLink(self, url: str) -> str:
            return url

    def comment(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        # A model follows links between tags such as <example>, which CommonMark takes for HTML.
        is_comment = state.src.startswith("<!--", state.bMarks[line] + state.tShift[line])
        return is_comment and rules_block.html_block(state, line, end, silent)

    parser = AsWritten("commonmark").disable("emphasis")
    parser.core.ruler.enableOnly(["normalize", "block"])
    parser.block.ruler.at("html_block", comment, {"alt": ["paragraph", "reference", "blockquote"]})
    parser.inline.ruler.at("link", _noting_line(rules_inline.link))
    parser.inline.ruler.at("image", _noting_line(rules_inline.image))
    return parser


def _noting_line(rule: Callable[[StateInline, bool], bool]) -> Callable[[StateInline, bool], bool]:
    """Make a rule note the line on which its link ends, since the parser keeps only blocks'."""

    def noting(state: StateInline, silent: bool) -> bool:
        before = len(state.tokens)
        matched = rule(state, silent)
        if matched and not silent:
            link = next(new for new in state.tokens[before:] if new.type in ("link_open", "image"))
            link.meta["lines_before"] = state.src.count("\n", 0, state.pos)
        return matched

    return noting
