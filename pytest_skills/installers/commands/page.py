"""Splits a Markdown page into what a reader sees: headings, prose, code and links."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

Kind = Literal["heading", "prose", "block", "span", "link"]

_RAW_BLOCK = re.compile(r"<!--|<pre\b", re.IGNORECASE)
_INLINE_MARKUP = re.compile(r"[`<\[&\\]")
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(/?)([a-zA-Z][\w-]*+)([^<>]*+)>", re.DOTALL)
_HREF = re.compile(r"""\bhref\s*=\s*["']?([^"'\s]+)""", re.IGNORECASE)
_CODE_TAGS = ("pre", "code", "kbd", "samp", "tt")
# Any other tag inside code is a placeholder that its author did not escape.
_STYLE_TAGS = ("a", "b", "i", "em", "strong", "span", "var", "wbr")
_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)} | {"summary": 7}


class Passage(NamedTuple):
    kind: Kind
    line: int
    text: str
    # Of a heading. A <summary> is one of level 7, and an empty one ends its <details>.
    level: int = 0


def passages(text: str) -> list[Passage]:
    """In the order of the page, less its HTML comments. A link's text is its target."""
    reader = _Reader()
    found: dict[str, Any] = {}
    before = None
    for token in _parser().parse(text, found):
        if token.map:
            reader.read_block(token, token.map[0] + 1, before, found)
        before = token
    return reader.passages


class _Reader:
    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self._parts: list[str] = []
        self._line = self._start = 1
        self._level = 0
        self._open_code: list[str] = []

    def read_block(self, token: Token, line: int, before: Token | None, found: Any) -> None:
        self._line = self._start = line
        if token.type in ("fence", "code_block"):
            self.passages.append(Passage("block", line + (token.type == "fence"), token.content))
        elif token.type == "html_block":
            self._read_html(token.content)
        elif token.type == "inline" and before and before.tag != "th":
            self._level = _HEADING_LEVELS.get(before.tag, 0)
            for child in _inline_tokens(token, found):
                self._line = line + child.meta.get("lines_before", self._line - line)
                self._read_inline(child)
        self._flush()
        self._level, self._open_code = 0, []

    def _read_inline(self, token: Token) -> None:
        if token.type == "html_inline":
            self._read_html(token.content)
        elif token.type == "link_open":
            self.passages.append(Passage("link", self._line, str(token.attrs["href"])))
        elif token.type == "hardbreak":
            self._add("\\\n")
        elif token.type == "code_inline" and not (self._level or self._open_code):
            self._flush()
            self.passages.append(Passage("span", self._line, token.content))
        else:
            self._add(token.content)

    def _read_html(self, html: str) -> None:
        from html import unescape

        position = 0
        for tag in _TAG.finditer(html):
            self._add(unescape(html[position : tag.start()]))
            position = tag.end()
            if tag[2]:
                self._read_tag(tag[2].lower(), tag)
            self._line += tag[0].count("\n")
        self._add(unescape(html[position:]))

    def _read_tag(self, name: str, tag: re.Match[str]) -> None:
        is_closing = bool(tag[1])
        if name in _CODE_TAGS and not self._level:
            self._flush()
            self._open_code = self._open_code[:-1] if is_closing else [*self._open_code[:9], name]
        elif name == "br":
            self._flush()
        elif self._open_code:
            self._parts += [] if name in _STYLE_TAGS else [tag[0]]
        elif name in _HEADING_LEVELS:
            self._flush()
            self._level = 0 if is_closing else _HEADING_LEVELS[name]
        elif name == "details" and is_closing:
            self._flush()
            self.passages.append(Passage("heading", self._line, "", _HEADING_LEVELS["summary"]))
        elif name == "a" and (href := _HREF.search(tag[3])):
            self.passages.append(Passage("link", self._line, href[1]))

    def _add(self, text: str) -> None:
        if not self._parts:
            self._start = self._line
        self._parts.append(text)
        self._line += text.count("\n")

    def _flush(self) -> None:
        text, self._parts = "".join(self._parts), []
        kind: Kind = "heading" if self._level else "prose"
        if self._open_code:
            kind = "block" if "pre" in self._open_code else "span"
        if text.strip():
            self.passages.append(Passage(kind, self._start, text, self._level))


def _inline_tokens(block: Token, found: Any) -> list[Token]:
    """Return the parts of a block's text. `found` holds the page's definitions of links."""
    if not _INLINE_MARKUP.search(block.content):
        return [block]
    return _parser().inline.parse(block.content, _parser(), found, [])


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt, rules_block, rules_inline

    def raw_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        # People write Markdown straight after <details> or <td>, with no blank line.
        is_raw = _RAW_BLOCK.match(state.src, state.bMarks[line] + state.tShift[line])
        return bool(is_raw) and rules_block.html_block(state, line, end, silent)

    parser = MarkdownIt("commonmark").enable("table").disable(["emphasis", "newline"])
    parser.core.ruler.enableOnly(["normalize", "block"])
    interrupted = ["paragraph", "reference", "blockquote"]
    parser.block.ruler.at("html_block", raw_block, {"alt": interrupted})
    parser.inline.ruler.at("backticks", _noting_line(rules_inline.backtick))
    parser.inline.ruler.at("html_inline", _noting_line(rules_inline.html_inline))
    return parser


def _noting_line(rule: Callable[[StateInline, bool], bool]) -> Callable[[StateInline, bool], bool]:
    """Make a rule note the line on which its token starts, since the parser keeps only blocks'."""

    def noting(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        matched = rule(state, silent)
        if len(state.tokens) > count:
            state.tokens[-1].meta["lines_before"] = bisect_left(_line_ends(state.src), start)
        return matched

    return noting


@lru_cache(maxsize=1)
def _line_ends(text: str) -> list[int]:
    return [found.start() for found in re.finditer("\n", text)]
