"""Finds the paths that the shell commands of a Markdown page run or read."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pytest_skills.repository.markdown import MAX_CHARACTERS

_MAX_LINE = 2000
_FRONTMATTER = re.compile(r"\A---[ \t]*\n(?:.*?\n)??---[ \t]*(?:\n|\Z)", re.DOTALL)
_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_FENCE = re.compile(r"[\s>]*(`{3,}|~{3,})\s*([^\s`]*)[^`]*\Z")
_SPAN = re.compile(r"((?<!\S)!)?`([^`]+)`")
_SHELLS = ("sh", "bash", "zsh", "shell", "console", "powershell", "pwsh", "ps1", "cmd", "bat", "!")
_UNLABELLED = ("", "text", "txt")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_SEPARATOR = re.compile(r"&&|\|\|?|;|\$\(")
_WORD = re.compile(r"(?:<[\w -]+>|[^\s()<>])+")
_QUOTES = str.maketrans("", "", "\"'")
_ASSIGNMENT = re.compile(r"[\w-]+=")
_BEFORE_A_PROGRAM = ("$", ">", "&", "sudo", "env", "exec", "export", "then", "do", "time", "nohup")
# Programs that run or read the files that they are given.
_PROGRAM = re.compile(
    r"(?:.*/)?(?:python[\d.]*|py|uvx?|pipx?|pip3|poetry|node|npx|npm|pnpm|bunx?|deno|tsx|ts-node"
    r"|(?:ba|z)?sh|source|\.|pwsh|powershell|ruby|perl|php|go|java|dotnet|swift|Rscript|osascript"
    r"|cat|head|tail|grep|jq|cp|cd|\$\{?\w+\}?)(?:\.exe)?"
)
_TEST = re.compile(r"(?:\[|\btest) +(?:! +)?-[defx] ")
_ARGUMENT = re.compile(r"-{0,2}[\w<$./{\[]")
_RUN = re.compile(r"\b(?:run|execute|call):? \Z", re.IGNORECASE)
_SCRIPT = re.compile(r"/[^./]+\Z|\.(?:sh|bash|py|[cm]?js|ts|rb|pl|ps1)\Z")


class CommandPath(NamedTuple):
    line: int
    # As it is written, without quotes.
    path: str
    # The program that is given it; empty if it is itself run, and "=" if a variable is set to it.
    program: str
    # The words that follow it in its command.
    arguments: tuple[str, ...]
    # It is in Claude Code's !`command`, which the client runs before a model sees the text.
    is_inline: bool
    # An earlier `cd` may have changed what a relative path means.
    follows_cd: bool


class _Code(NamedTuple):
    """A code span, or one line of a fenced block."""

    line: int
    text: str
    # The line on which its block or span starts.
    block: int
    # Whether a path that stands alone in it is a command.
    is_run: bool
    is_inline: bool


def command_paths(content: bytes) -> list[CommandPath]:
    """Return the paths in the commands of a page, except in those that test for a file first."""
    codes = list(_codes(_body(content)))
    guarded = {code.block for code in codes if _TEST.search(code.text)}
    found: list[CommandPath] = []
    moved: set[int] = set()
    continued = ""
    for code in (code for code in codes if code.block not in guarded):
        # Most code has no path, and does nothing to what follows it.
        if not ("/" in code.text or "\\" in code.text or "cd" in code.text.translate(_QUOTES)):
            continued = ""
            continue
        text = _COMMENT.sub("", code.text).rstrip()
        for command in _SEPARATOR.split(text.removesuffix("\\")):
            words = [word.translate(_QUOTES) for word in _WORD.findall(command.split(" >")[0])]
            program, uses = _uses([continued, *words] if continued else words, code.is_run)
            continued = ""
            found += [
                CommandPath(code.line, path, user, rest, code.is_inline, code.block in moved)
                for path, user, rest in uses
                if "/" in path or "\\" in path
            ]
            moved |= {code.block} if program == "cd" else set()
        continued = program if text.endswith("\\") else ""
    return found


def _uses(words: list[str], is_run: bool) -> tuple[str, list[tuple[str, str, tuple[str, ...]]]]:
    """Return a command's program, and each word that it uses, with its user and what follows."""
    uses: list[tuple[str, str, tuple[str, ...]]] = []
    while words and (words[0] in _BEFORE_A_PROGRAM or _ASSIGNMENT.match(words[0])):
        uses.append((words[0].partition("=")[2], "=", ()))
        words = words[1:]
    if not words:
        return "", uses
    program, *given = words
    if _PROGRAM.fullmatch(program):
        # The last word of `cp` is written, and not read.
        read = given[:-1] if program == "cp" else given
        uses += [(word, program, tuple(given[index + 1 :])) for index, word in enumerate(read)]
    elif _SCRIPT.search(program) and (is_run or (given and _ARGUMENT.match(given[0]))):
        uses.append((program, "", tuple(given)))
    return program, uses


def _body(content: bytes) -> str:
    """Return the text with its frontmatter and comments blanked, so that lines keep their place."""
    text = content[:MAX_CHARACTERS].decode("utf-8-sig", "replace").replace("\r\n", "\n")
    for hidden in (_FRONTMATTER, _HTML_COMMENT):
        text = hidden.sub(lambda found: "\n" * found[0].count("\n"), text)
    return text


def _codes(text: str) -> Iterator[_Code]:
    mark, language, start = "", "", 0
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > _MAX_LINE:
            continue
        fence = _FENCE.match(line) if "```" in line or "~~~" in line else None
        if fence and not mark:
            mark, language, start = fence[1], fence[2].lower(), number
        elif fence and fence[1].startswith(mark) and not fence[2]:
            mark = ""
        elif mark and language in (*_SHELLS, *_UNLABELLED):
            yield _Code(number, line, start, language in _SHELLS, language == "!")
        elif not mark and "`" in line:
            for span in _SPAN.finditer(line):
                is_run = bool(span[1] or _RUN.search(line, max(0, span.start() - 10), span.start()))
                yield _Code(number, span[2], number, is_run, bool(span[1]))
