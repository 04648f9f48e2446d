"""What each installer makes of its arguments."""

import re
from collections.abc import Iterable
from itertools import dropwhile, takewhile
from typing import NamedTuple

from pytest_skills.base.problem import Problem
from pytest_skills.clients.registry import AGENTS, DEFAULT_AGENTS
from pytest_skills.discovery.install import InstallRequest, Written
from pytest_skills.discovery.verdict import MEASURED, SOURCE
from pytest_skills.installers.commands import grammar
from pytest_skills.installers.commands.address import Address, parse_address

# Every command that is understood has these words, so a text without them need not be parsed.
MAYBE_COMMAND = re.compile(
    r"(?:skills?|plugins?|extensions?)(?:@[\w.^~-]{1,30})?[\s\\\0]++"
    r"(?:market(?:places?)?[\s\\\0]++)?(?:add|install|a|i)\b"
)
PLUGIN_ROUTES = {"claude": "claude-plugin", "codex": "codex-plugin", "copilot": "copilot-plugin"}

_RUNNERS = (
    *(("npx",), ("pnpx",), ("bunx",), ("bun", "x"), ("npm", "x"), ("npm", "exec")),
    *(("pnpm", "dlx"), ("pnpm", "exec"), ("yarn", "dlx"), ("uvx", "deno"), ("deno", "run")),
    *(("deno", "x"), ("deno",), ("pnpm",), ("yarn",)),
)
_PACKAGES = {
    "@anthropic-ai/claude-code": "claude",
    "@openai/codex": "codex",
    "@github/copilot": "copilot",
    "@google/gemini-cli": "gemini",
}
# Gemini CLI takes any other source for a local folder.
_GEMINI_SOURCES = {
    "gemini-skills": ("https://", "http://", "git@"),
    "gemini-extension": ("https://", "http://", "git@", "ssh://", "sso://", "github:", "gitlab:"),
}
_SKILLS_FLAGS = {"-g": "--global"} | {
    flag: flag for flag in ("--global", "--all", "--copy", "--full-depth")
}
_PLACEHOLDER = re.compile(
    r"[<>{}\[\]$%*\u2026]|\.\.\."
    r"|^(?:[A-Z]+_[A-Z_]+|[A-Z]|NAME|SKILLS?|PLUGINS?|AGENT|MARKETPLACE|PATH)$"
    r"|(?i:^(?:(?:my|your|some|the|any|another|other|specific)[-_])?"
    r"(?:skill|plugin|agent|marketplace)[-_]?(?:name|id|slug|folder)(?:[-_]?(?:\d|here))?$"
    r"|^(?:my|your|some|another|other|specific|new|test)[-_](?:skill|plugin|agent|marketplace)$"
    r"|^(?:skill|plugin)[-_]?\d$|^(?:skill|plugin)[-_][a-cx]$|^(?:name|xxx+|foo|bar)$)"
)


class Spelled(NamedTuple):
    """One understood command. With no `source`, it installs from a catalog added before."""

    route: str
    request: InstallRequest
    source: str | None = None
    address: Address | None = None
    adds_catalog: bool = False
    # Why the installer cannot fetch `source` as it is spelled.
    fault: Problem | None = None
    # A placeholder stands for one skill, so the others are not installed with it.
    is_for_any_one_skill: bool = False
    # None for a slash command, whose words could not be measured.
    written: Written | None = None
    wrong_words: tuple[grammar.WrongWord, ...] = ()
    # The plugin that it names without a catalog, if its program needs one.
    bare_name: str | None = None

    @property
    def runnable(self) -> tuple[Written, ...]:
        """Return its words for the real installer, unless one is a placeholder."""
        words = self.written.words if self.written else []
        steps = [step for word in words for step in re.split("[@=]", word)]
        return (self.written,) if self.written and not _has_placeholder(steps) else ()


def understand(words: list[str], host: str) -> Spelled | None:
    """None unless `words` install something. `host` is the program that takes a `/plugin`."""
    program, *rest = _program(words)
    if "--help" in rest or "-h" in rest:
        return None
    if program in ("/plugin", "/plugins"):
        return _plugin(host, rest)
    match [program, *rest]:
        case ["skills", "add" | "a" | "install" | "i", *arguments]:
            return _judged(_skills_add(arguments), grammar.SKILLS_ADD, rest)
        case ["gh", "skill" | "skills", "install" | "add" | "i" | "a", *arguments]:
            return _judged(_gh_skill(arguments), grammar.GH_SKILL, rest)
        case ["gemini", "skills" | "skill", "install" | "add" | "i", *arguments]:
            return _judged(_gemini("gemini-skills", arguments), grammar.GEMINI_SKILLS, rest)
        case ["gemini", "extensions" | "extension", "install" | "add" | "i", *arguments]:
            return _judged(_gemini("gemini-extension", arguments), grammar.GEMINI_EXTENSION, rest)
        case [_, "plugin" | "plugins", *arguments] if program in PLUGIN_ROUTES:
            return _plugin_in_shell(program, rest)
    return None


def _judged(spelled: Spelled | None, rules: grammar.Grammar, words: list[str]) -> Spelled | None:
    """Return `spelled` with its words, and with those that its program refuses."""
    if spelled is None:
        return None
    written = grammar.parse(rules, words)._replace(source=spelled.source)
    return spelled._replace(written=written, wrong_words=(*grammar.wrong_words(rules, written),))


def _plugin_in_shell(program: str, words: list[str]) -> Spelled | None:
    spelled = _plugin(program, words[1:]) or _repository_as_plugin(program, words[1:])
    if spelled is None or words[1].startswith("-"):
        return spelled  # Options before a subcommand were not measured.
    if spelled.adds_catalog:
        return _judged(spelled, grammar.ADD_CATALOG[program], words)
    rules = grammar.INSTALL_PLUGIN[program]
    spelled = _judged(spelled, rules, words)
    if not (spelled and spelled.written and rules.needs_one_full_name):
        return spelled
    plugin, *others = spelled.written.plain or [""]
    if any("@" in other for other in others):
        cause = f"`{rules.command}` takes only one plugin"
        wrong = grammar.WrongWord(cause, "give each plugin a command of its own")
        spelled = spelled._replace(wrong_words=(*spelled.wrong_words, wrong))
    if program == "codex" and spelled.source and not spelled.fault:
        cause = "Codex takes the name of a marketplace there, and not its address"
        wrong = grammar.WrongWord(cause, "add the marketplace first, and give its name")
        spelled = spelled._replace(wrong_words=(*spelled.wrong_words, wrong))
    has_catalog = any(word.startswith(("-m", "--marketplace")) for word in words)
    is_bare = spelled.request.plugins == (plugin,) and not has_catalog
    return spelled._replace(bare_name=plugin) if is_bare else spelled


def _repository_as_plugin(program: str, arguments: list[str]) -> Spelled | None:
    """Return the faulty command that gives Claude Code or Codex a repository for a plugin."""
    match arguments:
        case ["install" | "i" | "add", source, *_] if program != "copilot":
            address = parse_address(source) or parse_address(source.partition("@")[2])
        case _:
            return None
    if address is None:
        return None
    install, add = grammar.INSTALL_PLUGIN[program].command, grammar.ADD_CATALOG[program].command
    cause = f"`{install}` takes the name of a plugin in a marketplace, and not a repository"
    fix = f"write `{add} https://{address.repository}`, and then `{install} PLUGIN@MARKETPLACE`"
    fault = Problem("bad-install-command", cause, fix, MEASURED)
    return Spelled(PLUGIN_ROUTES[program], InstallRequest(), source, address, fault=fault)


def _program(words: list[str]) -> list[str]:
    """`words`, from the program that a package runner would start."""
    runner = next((each for each in _RUNNERS if tuple(words[: len(each)]) == each), ())
    first, *rest = list(dropwhile(_is_option, words[len(runner) :])) or [""]
    name = re.sub(r"(?<=.)@.*|^npm:|\.(?:exe|cmd)$", "", first)
    if runner[:1] == ("npm",):
        rest = [word for word in rest if word != "--"]
    return [_PACKAGES.get(name, name), *rest]


def _skills_add(arguments: list[str]) -> Spelled | None:
    """Its parser ignores what it does not know, `--skill=NAME` and a second source included."""
    lists: dict[str, list[str]] = {"-s": [], "-a": [], "--subagent": [], "--metadata": []}
    lists |= {"--skill": lists["-s"], "--agent": lists["-a"]}
    sources: list[str] = []
    taking = sources
    for word in arguments:
        if _is_option(word):
            taking = lists.get(word, sources)
        else:
            taking.append(word)
            taking = sources if taking is lists["--metadata"] else taking
    address = parse_address(sources[0]) if sources else None
    if address is None or "--list" in arguments or "-l" in arguments:
        return None
    if address.page in ("archive", "raw", "releases"):
        return None  # It downloads that file.
    if address.page not in ("", "tree"):
        address = address._replace(ref="", path="")
    from pytest_skills.installers.skills_add.placing import AGENT_NAMES

    agents = _agents(lists["-a"], AGENT_NAMES)
    flags = frozenset(_SKILLS_FLAGS[word] for word in arguments if word in _SKILLS_FLAGS)
    skills = [] if "--all" in flags else [*lists["-s"], address.suffix]
    is_for_all = "--all" in flags or "*" in lists["-a"]
    agents = DEFAULT_AGENTS if is_for_all else agents
    request = InstallRequest(agents, _names(skills), path=_folder(address.path), flags=flags)
    fault = None if is_for_all else _agent_fault("npx skills add", lists["-a"], AGENT_NAMES)
    is_for_one = _has_placeholder([*skills, address.path])
    return Spelled("skills-add", request, sources[0], address, False, fault, is_for_one)


def _gh_skill(arguments: list[str]) -> Spelled | None:
    given, options = _split(arguments, "--agent", "--dir", "--pin", "--scope")
    address = parse_address(given[0]) if given else None
    if address is None or "--from-local" in options:
        return None
    from pytest_skills.installers.gh_skill.placing import AGENT_NAMES

    skill, _, version = "".join(given[1:2]).partition("@")
    request = InstallRequest(
        _agents([options.get("--agent", "")], AGENT_NAMES),
        _names([skill]),
        flags=_flags(options, "--all", "--allow-hidden-dirs", "--scope"),
    )
    ref = options.get("--pin") or version or address.suffix or address.ref
    fault = _agent_fault("gh skill install", [options.get("--agent", "")], AGENT_NAMES)
    address, is_for_one = address._replace(ref=ref), _has_placeholder([skill])
    return Spelled("gh-skill", request, given[0], address, False, fault, is_for_one)


def _gemini(route: str, arguments: list[str]) -> Spelled | None:
    given, options = _split(arguments, "--path", "--scope", "--ref")
    address = parse_address(given[0]) if given else None
    if address is None or address.page not in ("", "tree"):
        return None
    path = _folder(options.get("--path", address.path))
    request = InstallRequest(path=path, flags=_flags(options, "--scope"))
    ref = options.get("--ref") or address.suffix or address.ref
    fault = _gemini_fault(route, given[0], address)
    is_for_one = _has_placeholder([options.get("--path", address.path)])
    return Spelled(route, request, given[0], address._replace(ref=ref), False, fault, is_for_one)


def _gemini_fault(route: str, source: str, address: Address) -> Problem | None:
    fix = f"give the source as https://{address.repository}"
    if address.path and route == "gemini-skills":
        fix += f" --path {address.path}"
    if not source.startswith(_GEMINI_SOURCES[route]):
        cause = f"Gemini CLI takes {source} for a local folder"
    elif address.page and route == "gemini-skills":
        cause = "Gemini CLI clones the address as it stands, and it is that of a web page"
    else:
        return None
    return Problem("bad-install-command", cause, fix, SOURCE)


def _plugin(program: str, arguments: list[str]) -> Spelled | None:
    route = PLUGIN_ROUTES[program]
    given, options = _split(
        arguments, "--scope", "-s", "--ref", "--marketplace", "-m", "--config", "-c"
    )
    match given:
        case ["marketplace" | "marketplaces" | "market", "add" | "install", source, *_]:
            address = parse_address(source)
            if address is None or address.page not in ("", "tree"):
                return Spelled(route, InstallRequest(), source, adds_catalog=True)
            address = address._replace(ref=options.get("--ref") or address.suffix or address.ref)
            fault = _catalog_fault(source, address)
            return Spelled(route, InstallRequest(), source, address, adds_catalog=True, fault=fault)
        case ["install" | "i" | "add", source, *_] if "/" in source:
            return _direct(route, source) if program == "copilot" else None
        case ["install" | "i" | "add", plugin, *_]:
            name, _, market = plugin.partition("@")
            market = market or options.get("--marketplace") or options.get("-m", "")
            address = parse_address(market)
            scope = {"--scope": options.get("--scope") or options.get("-s", "")}
            request = InstallRequest(
                plugins=_names([name]),
                marketplace=None if address else next(iter(_names([market])), None),
                flags=_flags(scope, "--scope"),
            )
            if address:  # `--marketplace SOURCE` adds the catalog on the way.
                address = address._replace(ref=address.suffix or address.ref)
            return Spelled(route, request, market if address else None, address)
    return None


def _catalog_fault(source: str, address: Address) -> Problem | None:
    """No client takes a folder or a web page for a marketplace."""
    if address.page:
        cause = "the client clones the address as it stands, and it is that of a web page"
    elif address.path:
        cause = f"{source} is not OWNER/REPO, and a marketplace is a whole repository"
    else:
        return None
    fix = f"give the source as https://{address.repository}"
    if address.path:
        fix += ", keep the catalog at its top, and install a single plugin by name"
    return Problem("bad-install-command", cause, fix, MEASURED)


def _direct(route: str, source: str) -> Spelled | None:
    short = re.fullmatch(r"([\w-]+/[\w.-]+):(.*)", source)
    address = parse_address(short[1] if short else source)
    if address is None:
        return None
    path = short[2] if short else address.path
    if any(map(_PLACEHOLDER.search, path.split("/"))):
        return None  # It stands for some plugin's folder, and no folder above that is a plugin.
    address = address._replace(ref=address.suffix or address.ref)
    return Spelled(route, InstallRequest(path=_folder(path), is_direct=True), source, address)


def _split(arguments: list[str], *with_value: str) -> tuple[list[str], dict[str, str]]:
    """The plain arguments, and the options with their values."""
    given, options = [], {}
    words = iter(arguments)
    for word in words:
        name, has_value, value = word.partition("=")
        if _is_option(word):
            options[name] = next(words, "") if name in with_value and not has_value else value
        else:
            given.append(word)
    return given, options


def _flags(options: dict[str, str], *kept: str) -> frozenset[str]:
    switches = {name for name in kept if name in options and name != "--scope"}
    scopes = _names([options.get("--scope", "")]) if "--scope" in kept else ()
    return frozenset({*switches, *(f"--scope={scope}" for scope in scopes)})


def _is_option(word: str) -> bool:
    return word.startswith("-")


def _names(words: Iterable[str]) -> tuple[str, ...]:
    """Empty, which asks for all, if one is a placeholder."""
    names = tuple(dict.fromkeys(filter(None, words)))
    steps = (step for name in names for step in name.split("/"))
    return () if any(map(_PLACEHOLDER.search, steps)) else names


def _has_placeholder(words: list[str]) -> bool:
    """Return whether one of the words stands for a name. A lone star asks for all."""
    return any(word and word != "*" and not _names([word]) for word in words)


def _agents(words: list[str], our_names: dict[str, str]) -> tuple[str, ...]:
    return tuple(our_names.get(name, name) for name in _names(words))


def _agent_fault(command: str, words: list[str], our_names: dict[str, str]) -> Problem | None:
    """Our name for an agent would pass for it, though the installer refuses that name."""
    name = next((word for word in _names(words) if word in AGENTS and word not in our_names), None)
    if name is None:
        return None
    spelling = next((theirs for theirs, ours in our_names.items() if ours == name), "universal")
    cause = f'`{command}` has no agent called "{name}", and stops'
    return Problem("bad-install-command", cause, f'write "{spelling}" in its place', SOURCE)


def _folder(path: str) -> str:
    """As far as it is spelled out: `skills/<name>` stands for each folder in `skills`."""
    steps = (step for step in path.split("/") if step not in ("", "."))
    return "/".join(takewhile(lambda step: not _PLACEHOLDER.search(step), steps))
