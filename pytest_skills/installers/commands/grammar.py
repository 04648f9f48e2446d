"""The subcommands and options that each installer takes, and the words that it refuses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pytest_skills.base.problem import Problem
from pytest_skills.discovery.install import Written
from pytest_skills.discovery.verdict import MEASURED


class Grammar(NamedTuple):
    """The words of one command. The real tests hold them to the programs."""

    program: str
    # For each subcommand, its name and then its aliases, separated by spaces.
    subcommands: tuple[str, ...]
    # The options that take no value, one value, and every word up to the next option.
    switches: str = ""
    with_value: str = ""
    with_list: str = ""
    scopes: tuple[str, ...] = ()
    ignores_unknown_options: bool = False
    # Whether a plugin must be named with its catalog, and be the only one in the command.
    needs_one_full_name: bool = False

    @property
    def command(self) -> str:
        return " ".join([self.program, *(names.split()[0] for names in self.subcommands)])

    @property
    def options(self) -> list[str]:
        return f"{self.switches} {self.with_value} {self.with_list}".split()


_CODEX_OPTIONS = "-c --config --enable --disable"
_CLAUDE_SCOPES = ("user", "project", "local")
SKILLS_ADD = Grammar(
    "skills",
    ("add a install i",),
    with_value="--metadata",
    with_list="-s --skill -a --agent --subagent",
    ignores_unknown_options=True,
)
GH_SKILL = Grammar(
    "gh",
    ("skill skills", "install add"),
    "--all --allow-hidden-dirs -f --force --from-local --upstream",
    "--agent --dir --pin --scope",
    scopes=("project", "user"),
)
GEMINI_SKILLS = Grammar(
    "gemini",
    ("skills skill", "install"),
    "-d --debug --consent",
    "--scope --path",
    scopes=("user", "workspace"),
)
GEMINI_EXTENSION = Grammar(
    "gemini",
    ("extensions extension", "install"),
    "-d --debug --auto-update --pre-release --consent --skip-settings",
    "--ref",
)
ADD_CATALOG = {
    "claude": Grammar(
        "claude",
        ("plugin plugins", "marketplace", "add"),
        "--claudeai --json --cowork",
        "--scope",
        "--sparse",
        scopes=_CLAUDE_SCOPES,
    ),
    "codex": Grammar(
        "codex", ("plugin", "marketplace", "add"), "--json", f"{_CODEX_OPTIONS} --ref --sparse"
    ),
    "copilot": Grammar(
        "copilot", ("plugin plugins", "marketplace marketplaces", "add"), "", "--config-dir"
    ),
}
INSTALL_PLUGIN = {
    "claude": Grammar(
        "claude",
        ("plugin plugins", "install i"),
        "--json -y --yes --cowork",
        "--accept-command --config --marketplace -s --scope",
        scopes=_CLAUDE_SCOPES,
    ),
    "codex": Grammar(
        "codex",
        ("plugin", "add"),
        "--json",
        f"{_CODEX_OPTIONS} -m --marketplace",
        needs_one_full_name=True,
    ),
    "copilot": Grammar(
        "copilot",
        ("plugin plugins", "install add"),
        "",
        "--from-github --descriptor-digest --bundle-digest --schema-version --config-dir",
        needs_one_full_name=True,
    ),
}
GRAMMARS = (
    *(SKILLS_ADD, GH_SKILL, GEMINI_SKILLS, GEMINI_EXTENSION),
    *(*ADD_CATALOG.values(), *INSTALL_PLUGIN.values()),
)

_OPTION = re.compile(r"--[a-z][a-z-]*+(?==|$)|-[a-zA-Z]$")
# Other installers' names for the same scope.
_SAME_SCOPE = {"global": "user", "workspace": "project", "project": "workspace"}


class WrongWord(NamedTuple):
    cause: str
    fix: str
    # The word and what to write in its place, if that is plain.
    mend: tuple[str, str] | None = None


def parse(grammar: Grammar, words: list[str]) -> Written:
    """Group the words after the program's name as that program does."""
    count = len(grammar.subcommands)
    parts: list[list[str]] = []
    for word in words[count:]:
        last = parts[-1] if parts else [""]
        wants_one = len(last) == 1 and last[0] in grammar.with_value.split()
        if not word.startswith("-") and (wants_one or last[0] in grammar.with_list.split()):
            last.append(word)
        else:
            parts.append([word])
    return Written(tuple(words[:count]), tuple(map(tuple, parts)))


def wrong_words(grammar: Grammar, written: Written) -> Iterator[WrongWord]:
    """Yield each subcommand, option and scope at which the program would stop."""
    before = grammar.program
    for word, names in zip(written.subcommands, map(str.split, grammar.subcommands), strict=True):
        if word not in names:
            cause = f'`{before}` has no subcommand "{word}"'
            yield WrongWord(cause, f"write `{grammar.command}`", (word, names[0]))
        before += f" {names[0]}"
    if grammar.ignores_unknown_options:
        return
    for word, *values in written.parts:
        option = _OPTION.match(word)
        if option is None:
            continue
        name = option[0]
        # Gemini CLI's parser gives each switch an opposite.
        positive = name.replace("--no-", "--") if grammar.program == "gemini" else name
        if positive not in grammar.options:
            yield _unknown_option(grammar, name)
        elif name in ("-s", "--scope"):
            yield from _wrong_scope(grammar, "".join(values) or word.partition("=")[2])


def as_problem(wrong: list[WrongWord], written: Written) -> Problem | None:
    """Return one problem for all the wrong words, with an edit if each has a plain remedy."""
    if not wrong:
        return None
    cause = ", and ".join(word.cause for word in wrong)
    fix = ", and ".join(word.fix for word in wrong)
    problem = Problem("bad-install-command", cause, fix, MEASURED)
    mends = dict(word.mend for word in wrong if word.mend)
    if len(mends) < len(wrong):
        return problem
    mended = (_mended(word, mends) for word in written.words)
    return problem._replace(in_command=(" ".join(written.words), " ".join(mended)))


def _mended(word: str, mends: dict[str, str]) -> str:
    # Each is used once, since a plugin may have the name of a subcommand.
    option, equals, value = word.rpartition("=")
    return f"{option}{equals}{mends.pop(value, value)}"


def _unknown_option(grammar: Grammar, name: str) -> WrongWord:
    fix = f"remove {name}, or use an option that `{grammar.command} --help` lists"
    return WrongWord(f"`{grammar.command}` has no option {name}", fix)


def _wrong_scope(grammar: Grammar, scope: str) -> Iterator[WrongWord]:
    if re.fullmatch(r"(?!scope$)[a-z]+", scope) and scope not in grammar.scopes:
        cause = f'`{grammar.command}` has no scope "{scope}"'
        same = _SAME_SCOPE.get(scope, "")
        mend = (scope, same) if same in grammar.scopes else None
        yield WrongWord(cause, f"give one of the scopes {', '.join(grammar.scopes)}", mend)
