"""Recognises a project's own program or script in the act of installing its skills."""

import re
from collections.abc import Callable, Collection
from itertools import takewhile
from typing import NamedTuple

from pytest_skills.installers.commands.lines import Line

_SCRIPT_VERB = r"(?:install|setup|bootstrap|link|sync|deploy)"
# Any line that `script_in` accepts matches this, so a page without it need not be parsed.
MAYBE_SCRIPT = (
    rf"{_SCRIPT_VERB}[\w-]{{0,40}}\.(?:\w{{0,2}}sh|ps1|bat|cmd|py|[cm]?js|ts)\b|\./(?:install|setup)"
    rf"|\|\s{{0,9}}(?:sudo )?(?:\w{{0,2}}sh|iex)\b|[<$]\((?:curl|wget)"
    rf"|\b(?:make|just|task|run) [\w:-]{{0,40}}{_SCRIPT_VERB}"
)
_SCRIPT = re.compile(
    rf"(?:[\w-]*[-_])?{_SCRIPT_VERB}[\w-]*(?:\.(?:\w{{0,2}}sh|ps1|bat|cmd|py|[cm]?js|ts))?", re.I
)
_INTERPRETER = re.compile(r"\w{0,2}sh|powershell|python3?|py|node|bun|uv|run|source|\.|-.*|Bypass")
_DOWNLOADERS = ("curl", "wget", "irm", "iwr", "invoke-restmethod", "invoke-webrequest")
_RUNS_A_DOWNLOAD = re.compile(
    r"\|\s*(?:sudo )?(?:\w{0,2}sh|iex|python3?|node)\b|[<$]\((?:curl|wget)"
)
_URL = re.compile(r"https?://[^\s\"'()|]+")
_TASK_FILES = {"make": "Makefile", "just": "justfile", "task": "Taskfile.yml"} | dict.fromkeys(
    ("npm", "pnpm", "yarn", "bun"), "package.json"
)
_RUNNER = re.compile(
    r"(?:npx|pnpx|bunx|uvx|(?:pnpm|yarn) (?:dlx|exec)|npm exec|(?:uv|pipx|poetry|go) run"
    r"|uv tool run|python3? -m) (?:(?:--from|--with|--package|-p) \S+ |-\S* )*"
)
_VERB = re.compile(r"(?:^|[-:])(?:install|setup|init|add|link|sync)(?:$|[-:])")
_PLAIN_VERBS = ("install", "setup", "init")
_SOMETHING_ELSE = re.compile(r"\bauth|hook|mcp|completion|browser|deps|daemon|service|model")
_AGENT = re.compile(
    r"(?<![a-z])(?:skills?|claude|codex|cursor|copilot|gemini|opencode|windsurf"
    r"|(?:coding|ai) (?:agent|assistant|tool)s?)(?![a-z])",
    re.IGNORECASE,
)
_INSTALLS_NOTHING = {"--help", "-h", "--list", "list", "--dry-run", "--check", "--version"} | {
    "--uninstall",
    "uninstall",
    "--remove",
    "remove",
    "status",
}


class Script(NamedTuple):
    # The instruction, as it is written.
    text: str
    # The command that runs it in a clone. It is empty if the repository lacks the script.
    in_clone: str


def started(words: list[str]) -> list[str]:
    """Return the words from the program that a package runner starts, less its version."""
    runner = _RUNNER.match(" ".join(words))
    program, *arguments = words[len(runner[0].split()) if runner else 0 :] or [""]
    return [re.sub(r"(?<=.)(?:@|==|\[).*|\.exe$", "", program), *arguments]


def installs_nothing(words: list[str]) -> bool:
    return not _INSTALLS_NOTHING.isdisjoint(words)


def is_own_install(line: Line, programs: Collection[str]) -> bool:
    """Return whether the line has one of the programs install skills."""
    words = line.command.words
    program, *arguments = started(words)
    if program not in programs:
        return False
    subcommands = list(takewhile(lambda word: not word.startswith("-"), arguments))[:3]
    options = [word for word in arguments if word.startswith("--")]
    if any("skill" in word for word in (*subcommands[:2], *options)):
        return any(_VERB.search(word) for word in (*subcommands[:2], *options))
    if any(map(_SOMETHING_ELSE.search, (*subcommands, *options))):
        return False
    nearby = line.nearby.replace(program, "")
    if not subcommands and "--install" not in options:
        is_run_once = len(words) > len(arguments) + 1 and not line.is_inline
        return is_run_once and "install" in nearby.lower() and "skill" in line.nearby.lower()
    has_verb = "--install" in options or any(word in _PLAIN_VERBS for word in subcommands[:2])
    return has_verb and bool(_AGENT.search(" ".join([program, *arguments, nearby])))


def script_in(
    line: Line, read: Callable[[str], str | None], names: Collection[str]
) -> Script | None:
    """Return the project's script that the line runs, if it installs skills.

    `read` gives a file of the repository, and `names` tell our addresses from other people's.
    """
    words = line.command.words
    if _RUNS_A_DOWNLOAD.search(line.written) and (url := _URL.search(" ".join(words))):
        is_download = words[0].lower() in _DOWNLOADERS or _INTERPRETER.fullmatch(words[0])
        return _downloaded(line, url[0], read, names) if is_download else None
    if words[0] in _TASK_FILES and (task := _task(line, read)):
        return task
    start = len(list(takewhile(_INTERPRETER.fullmatch, words)))
    # The shell's parser takes a Windows path's backslashes for escapes.
    is_windows = "\\" in line.written and line.written.replace("\\", "") == " ".join(words)
    words = line.written.split() if is_windows else words
    path = "".join(words[start : start + 1]).replace("\\", "/")
    name = path.rpartition("/")[2]
    is_run = start or path.startswith("./") or ("/" in path and not line.is_inline)
    if not (is_run and _SCRIPT.fullmatch(name)) or "://" in path:
        return None
    text = " ".join(words) if is_windows else line.command.text
    found, content = _find(path, read)
    if not found:
        is_about_skills = name.lower().startswith("install") and "skill" in line.nearby.lower()
        return Script(text, "") if "." in name and (is_about_skills or "skill" in name) else None
    in_clone = " ".join([*words[:start], f"./{found}", *words[start + 1 :]])
    return Script(text, in_clone) if _places_skills(name, content, read) else None


def _task(line: Line, read: Callable[[str], str | None]) -> Script | None:
    program, *arguments = line.command.words
    if _TASK_FILES[program] == "package.json":
        arguments = arguments[1:] if arguments[:1] == ["run"] else []
    target = "".join(arguments[:1])
    if not re.search("install|setup|link", target) or re.search("unlink|uninstall", target):
        return None
    content = read(_TASK_FILES[program]) or ""
    recipe = re.search(rf'(?m)^[ \t]*"?{re.escape(target)}"?:.*(?:\n\t.*)*', content)
    is_for_skills = recipe and "skill" in recipe[0].lower()
    return Script(line.command.text, line.command.text) if is_for_skills else None


def _downloaded(
    line: Line, url: str, read: Callable[[str], str | None], names: Collection[str]
) -> Script | None:
    if {*re.split(r"[/.]", url.lower())}.isdisjoint(names):
        return None
    found, content = _find(url, read)
    if found:
        arguments = line.written.partition(" -s --")[2]
        in_clone = f"{'pwsh' if found.endswith('.ps1') else 'bash'} {found}{arguments}"
        return Script(line.written, in_clone) if _places_skills(found, content, read) else None
    return Script(line.written, "") if "skill" in f"{url} {line.nearby}".lower() else None


def _find(path: str, read: Callable[[str], str | None]) -> tuple[str, str]:
    """Return the longest end of the path that is a file of the repository, and its text."""
    steps = [step for step in path.split("/") if step not in ("", ".", "..")][-12:]
    for start in range(len(steps)):
        if (content := read("/".join(steps[start:]))) is not None:
            return "/".join(steps[start:]), content
    return "", ""


def _places_skills(name: str, content: str, read: Callable[[str], str | None]) -> bool:
    if re.search("install|setup", name, re.IGNORECASE):
        # A short script often only starts the real installer.
        called = re.findall(r"(?<![\w/-])[\w/-]{0,80}install[\w-]{0,40}\.\w+", content)[:20]
        texts = (name, content, *(_find(path, read)[1] for path in called))
        return any("skill" in text.lower() for text in texts)
    return bool(re.search(r"(?:HOME\}?|~)\"?/\.[\w/-]+/skills", content))
