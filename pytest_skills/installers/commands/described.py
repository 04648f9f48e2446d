"""Recognises ways of installing that are no command: a prompt, manual steps and settings."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from pytest_skills.installers.commands.page import Passage

MAYBE_DESCRIBED = (
    r"enabledPlugins|(?i:#.{0,40}(?:manual|download)|(?:fetch|follow) .{0,60}https://"
    r"|(?:install|\u5b89\u88c5).{0,80}https://(?:raw\.)?github)"
)
_PROMPT = re.compile(
    r"(?:(?:Please )?(?:Fetch|Read|Follow)\b(?=.*(?i:install))|(?:Please i|I)nstall\b(?=.*skill)"
    r"|\u8bf7?\u5e2e\u6211\u5b89\u88c5).{0,200}?(https://[\w./-]*[\w-])"
)
_MANUAL = re.compile(r"manual(?:ly)?(?: install\w*| set ?up|\W*$)|download", re.IGNORECASE)
_PLACING = re.compile(r"\b(?:copy|symlink|extract|unzip)\b", re.IGNORECASE)
# The shell and upload routes answer for a section that has these.
_FOLLOWED = re.compile(
    r"\b(?:cp|ln|mv|curl|wget|npx) |\b(?:cd|git clone .{0,200}/\S+) \S*/skills"
    r"|(?i:upload|claude\.ai)"
)


class Described(NamedTuple):
    kind: Literal["prompt", "manual", "settings"]
    line: int
    text: str


def described_ways(passages: list[Passage], is_ours: Callable[[str], bool]) -> Iterator[Described]:
    """Yield each such way. `is_ours` says whether an address or a plugin's name is ours."""
    for index, (kind, first_line, text, _) in enumerate(passages):
        if kind == "heading" and _MANUAL.search(text):
            section = takewhile(lambda passage: passage.kind != "heading", passages[index + 1 :])
            steps = " ".join(passage.text for passage in section)
            if "skill" in steps.lower() and _PLACING.search(steps) and not _FOLLOWED.search(steps):
                yield Described("manual", first_line, text.strip())
        if kind not in ("block", "prose"):
            continue
        for number, line in enumerate(map(str.strip, text.split("\n")), first_line):
            if (prompt := _PROMPT.match(line)) and is_ours(prompt[1]):
                yield Described("prompt", number, prompt[0])
            plugin = re.search(r'"(([\w.-]+)@[\w.-]+)": *true', line) if kind == "block" else None
            if plugin and "enabledPlugins" in text and is_ours(plugin[2]):
                yield Described("settings", number, plugin[0])
