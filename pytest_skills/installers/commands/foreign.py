"""Recognises installers and slash commands that we do not simulate."""

import re
from typing import NamedTuple

from pytest_skills.installers.commands.own import started

_INSTALLERS = ("tessl", "apm", "clawhub", "clawdhub", "skilz", "playbooks", "smithery", "paks")
# Any line that `foreign_install` accepts matches this, so a page without it need not be parsed.
MAYBE_FOREIGN = (
    rf"(?:skill|plugin|extension|marketplace|{'|'.join(_INSTALLERS)})[\w@./-]{{0,30}}"
    r" (?:install|add|i|link|import)\b|(?:add|install)[- ](?:skill|plugin)|skill-installer"
    r"|--plugin|x [\w@/-]{0,40}(?:skill|plugin)|(?<![\w./-])/install "
)
_SUBJECT = re.compile(r"skill|plugin|extension|marketplace")
_REPOSITORY = re.compile(r"(?:https://github\.com/|github:)?[\w-]+/[\w.-]+")
_VERB = re.compile(r"install|add|i|link|import")
_BOTH = re.compile(
    r"/?(?:(?:add|install)-(?:skill|plugin)s?|(?:skill|plugin)-(?:add|install(?:er)?))"
)
# These install programs or files. pi's packages have a route of their own.
_NOT_INSTALLERS = {"npm", "pnpm", "yarn", "bun", "pip", "pip3", "pipx", "uv", "cargo", "go"} | {
    *("brew", "git", "pi", "cd", "cp", "mv", "ln", "echo", "asdf", "mise", "helm", "code"),
}


class Foreign(NamedTuple):
    program: str
    # The words that may say what is installed.
    sources: list[str]


def foreign_install(words: list[str]) -> Foreign | None:
    """Return the program and its sources, if the words install a skill or a plugin."""
    program, *arguments = started(words)
    if program in _NOT_INSTALLERS or not re.fullmatch(r"[/@]?[a-z][\w/.-]*", program):
        return None
    if "--plugin-dir" in arguments:
        return Foreign(program, arguments[arguments.index("--plugin-dir") + 1 :][:1])
    given = [program, *(word for word in arguments if not word.startswith("-"))]
    for index, word in enumerate(given[:4]):
        has_subject = program in _INSTALLERS or _SUBJECT.search(" ".join(given[: index + 2]))
        is_verb = index and _VERB.fullmatch(word) and has_subject and "mcp" not in given[:index]
        if is_verb or _BOTH.fullmatch(word):
            sources = [word for word in given[index + 1 :] if word not in ("install", "skill")]
            return Foreign(program, sources) if sources else None
    # These take a repository with no verb: /install, and an installer that a runner starts.
    is_started = len(words) > len(arguments) + 1 and _SUBJECT.search(program)
    is_install = (is_started or program == "/install") and _REPOSITORY.fullmatch(
        "".join(given[1:2])
    )
    return Foreign(program, given[1:2]) if is_install else None
