"""How a page of a skill mentions a path: to use the file, to run it, or only in passing."""

import re
from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

_BLOCK = re.compile(
    r"\A\ufeff?---[ \t\r]*\n(?P<frontmatter>.*?)^---"
    r"|^[ \t>]*+(?P<fence>`{3,}+|~{3,}+)[ \t]*(?P<language>[\w+-]*+)[^`\n]*\n"
    r".*?(?:^[ \t>]*+(?P=fence)[`~]*[ \t\r]*$|\Z)"
    r"|^[ \t]*+(?P<comment><!--).*?(?:-->|\Z)",
    re.MULTILINE | re.DOTALL,
)
_SHELLS = frozenset({"sh", "bash", "zsh", "shell", "console", "terminal", "powershell", "fish"})
_UNLABELLED = frozenset({"", "text", "txt", "plain", "plaintext"})
_FOLDERS = r"(?P<folders>[\w.${}<>~/-]*/)?"
_COMMAND_START = r"(?:^\s*(?:\$ )?|(?:&&|\|\|?|;|\$\() ?)(?:[A-Z_]+=[^\s\"']* )*\"?"
_AT_COMMAND_START = re.compile(rf"{_COMMAND_START}{_FOLDERS}\Z")
_AFTER_A_PROGRAM = re.compile(
    r"(?<![\w.-])(?:python[\d.]*|node|bash|sh|zsh|bun|deno|tsx|ts-node|ruby|perl|pwsh|uv|source"
    rf"|cat)(?: run| -[\w-]+)* +[\"']?{_FOLDERS}\Z"
)
_TOLD_TO_RUN = re.compile(rf"\b(?:run|execute|call):? `?\"?{_FOLDERS}\Z", re.IGNORECASE)
_TOLD_TO_USE = re.compile(
    r"\b(?:see|read|load|run|open|follow|consult|execute|refer to|check|use)\b", re.IGNORECASE
)
_TOLD_TO_READ = re.compile(
    r"\b(?:read|load|follow|open|copy|consult)\b:?[^.;`]{0,30}[`*\"]*\Z", re.IGNORECASE
)
_TOLD_TO_SEE = re.compile(
    r"\b(?:see|read|load|follow|consult|refer to):? [`*\"]*\S*\Z", re.IGNORECASE
)
_IN_A_COMMENT = re.compile(r"(?:^|\s)(?:#|//|/\*)|^\s*\* ")
_WRITTEN_BY_A_COMMAND = re.compile(
    r"(?:>|\s-o|\s--out[\w-]*[= ]|\b(?:touch|mkdir|tee|git \w+)\b.*|\b(?:cp|mv) +\S+)\s*\S*\Z"
)
_CITATION = re.compile(
    r"\bsources?\W{0,3}:|\b(?:adapted|derived|taken|generated|copied|ported) from\b|\bbased on\b",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(
    r"\bfor (?:example|instance)\b|\be\.g\b|\bsuch as\b|\blike\b|\bexamples?\W{0,3}:", re.IGNORECASE
)
_READERS_OWN = re.compile(
    r"\byour\b|\b(?:user|project|repo|repository)['\u2019]s\b|\bif\b[^,]*\b(?:has|have|is an?)\b"
    r"|\b(?:creat|writ|sav|generat|stor|plac|mov)(?:e|es|ed|ing|ten)\b|\b(?:outputs?|put|add)\b",
    re.IGNORECASE,
)
_MAY_BE_ABSENT = re.compile(
    r"\W{0,4}(?:(?:if|when) (?:it |one |they )?(?:exists?|(?:is )?(?:present|available))|exists?\b"
    r"|(?:in|of|from) (?:your|the user|the target|the project)"
    r"|(?:is|will be) (?:created|generated))",
    re.IGNORECASE,
)
_CITING_HEADING = re.compile(r"#+ +(?:(?:key |primary )?sources?|provenance|credits)\s*$", re.I)
_LINK_TEXT = re.compile(r"\[[^\[\]]*\]\(<?\S*\Z")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)[.!?] ")
_CONTEXT = 240


class Mention(NamedTuple):
    """The path that stands between two positions of a page's text."""

    text: str
    start: int
    end: int

    @classmethod
    def on_line(cls, text: str, line: int, path: str) -> "Mention | None":
        """Return the last mention of the path on a line, which for a link is its target."""
        *earlier, own = text.split("\n", line)[:line]
        start = sum(map(len, earlier)) + len(earlier) + own.rfind(path)
        return cls(text, start, start + len(path)) if path in own else None

    @property
    def line(self) -> int:
        return self.text.count("\n", 0, self.start) + 1

    @property
    def is_link(self) -> bool:
        return self._block is None and bool(_LINK_TEXT.search(self._before))

    @property
    def is_cited(self) -> bool:
        """Return whether the page only says that it took something from there."""
        if self._block is not None:
            return False
        heading = self.text.rfind("\n#", 0, self.start) + 1
        is_below = _CITING_HEADING.match(self.text[heading : heading + 40].partition("\n")[0])
        return bool(is_below) or self._follows(_CITATION)

    @property
    def is_example(self) -> bool:
        return self._block is None and self._follows(_EXAMPLE)

    @property
    def is_in_passing(self) -> bool:
        """Return whether it is cited, in a comment, an example, or a file of the reader's own."""
        block, before = self._block, self._before
        if block is None:
            is_own = self._follows(_READERS_OWN) or bool(_MAY_BE_ABSENT.match(self._after))
            return self.is_cited or self.is_example or (is_own and not self.is_link)
        if block == "frontmatter":
            return "command:" not in before
        if _IN_A_COMMENT.search(before) or _WRITTEN_BY_A_COMMAND.search(before):
            return True
        if block in _UNLABELLED:
            return not (self.is_run or self.is_read)
        return block not in _SHELLS

    @property
    def is_run(self) -> bool:
        """Return whether it is run, by itself or through an interpreter."""
        return self.has_interpreter or self.may_be_a_command

    @property
    def has_interpreter(self) -> bool:
        return bool(_AFTER_A_PROGRAM.search(self._before))

    @property
    def is_read(self) -> bool:
        return bool(_TOLD_TO_READ.search(self._before))

    @property
    def is_a_command(self) -> bool:
        """Return whether it is the first word of a command line that is written out."""
        block, before = self._block, self._before
        if block is None:
            if before.count("`") % 2 == 0:
                return False
            sentence, _, before = before.rpartition("`")
        elif block not in _SHELLS | _UNLABELLED or self._continues_a_line:
            return False
        start = _AT_COMMAND_START.search(before)
        if not start or _IN_A_COMMENT.search(before):
            return False
        folders = start["folders"] or ""
        is_anchored = folders.startswith((".", "$", "{", "~"))
        if block is None:
            # Prose also uses a script's name with an option as a shorthand.
            has_words = bool(re.match(r"\"? +[^\s`]", self._after))
            is_told = bool(_TOLD_TO_RUN.search(sentence)) and folders.startswith(".")
            return is_anchored and (has_words or is_told or sentence.endswith("!"))
        # A bare name is not on the PATH, so it cannot be meant as it is written.
        has_folder = "/" in self.text[self.start : self.end]
        has_option = bool(re.match(r"\"? +--?\w", self._after))
        return is_anchored or (has_folder and (has_option or block in _SHELLS))

    @property
    def may_be_a_command(self) -> bool:
        """Return whether it is a command, or the page says to run it and names no interpreter."""
        is_told = self._block is None and bool(_TOLD_TO_RUN.search(self._before))
        is_told = is_told and not self.has_interpreter
        return (is_told and not re.match(r"`? (?:with|using)\b", self._after)) or self.is_a_command

    @property
    def is_ordered(self) -> bool:
        """Return whether the page plainly sends the model to it."""
        return self.is_run or bool(_TOLD_TO_SEE.search(self._before))

    def _follows(self, cue: re.Pattern[str]) -> bool:
        """Return whether the cue is earlier in its sentence, with no order to use it in between."""
        sentence = _SENTENCE_END.split(_LINK_TEXT.sub("", self._before))[-1].rpartition("|")[2]
        ends = [found.end() for found in cue.finditer(sentence)]
        return bool(ends) and not _TOLD_TO_USE.search(sentence, ends[-1])

    @property
    def _before(self) -> str:
        return self.text[max(0, self.start - _CONTEXT) : self.start].rpartition("\n")[2]

    @property
    def _after(self) -> str:
        return self.text[self.end : self.end + _CONTEXT].partition("\n")[0]

    @property
    def _continues_a_line(self) -> bool:
        return self.text.endswith(("\\\n", "\\\r\n"), 0, self.start - len(self._before))

    @property
    def _block(self) -> str | None:
        """Return the language of the block that holds it, or None if it is in prose."""
        starts, blocks = _blocks(self.text)
        index = bisect_right(starts, self.start) - 1
        if index >= 0 and self.start < blocks[index][0]:
            return blocks[index][1]
        before = self._before
        return "comment" if before.rfind("<!--") > before.rfind("-->") else None


@lru_cache(maxsize=64)
def _blocks(text: str) -> tuple[list[int], list[tuple[int, str]]]:
    """Return where each block that is not prose starts, and then its end and its language."""
    found = list(_BLOCK.finditer(text))
    blocks = [
        (block.end(), block["language"].lower() if block["fence"] else str(block.lastgroup))
        for block in found
    ]
    return [block.start() for block in found], blocks
