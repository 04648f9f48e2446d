"""Tell from a failed tool's output what would mend the build."""

import platform
import re
from collections.abc import Iterator
from dataclasses import dataclass

DISK_FIX = "free some disk space, or point TMPDIR at a disk that has room"

_LINES = 20
_LINE_LENGTH = 500
# Stack frames and the packers' own trailers, which would push the error out of sight.
_NOISE = re.compile(
    r"\s+at .*(:\d+|\))( \{)?$"
    r"|npm (error|ERR!)( (code \d+|path .*|command failed|A complete log .*|Log files were .*"
    r"|You can rerun the command .*|Lifecycle script .*|(workspace|location) .*))?$"
    r"|info Visit https://yarnpkg"
)
_FULL_DISK = re.compile(r"ENOSPC(?!: System limit)|No space left on device|EDQUOT|Disk quota exc")
_MISSING_TOOL = re.compile(
    r"command not found: ([\w./@+-]+)"
    r"|(?:sh|env)(?:\.exe)?: (?:(?:line )?\d+: )?(?:exec: )?\W?([\w./@+-]+)\W?: "
    r"(?:(?:command )?not found|No such file or directory)"
    r"|: (?:line )?\d+: ([\w./@+-]+): (?:command )?not found"
    r"|'([^']+)' is not recognized as an internal"
    r"|spawn(?:Sync)? (\S+) ENOENT"
    r"|[Cc]ommand [\"']([^\"']+)[\"'] (?:not found|failed: No such file)"
    r"|make(?:\[\d+\])?: ([\w.+-]+): (?:No such file|Command not found)"
    r"|No such file or directory: '(cargo|rustc|cmake|ninja|make|gcc|cc|go|node|npm|pnpm|yarn|bun)'"
)
_COMPILER = "a C and C++ compiler"
_RUST = "Rust, which brings cargo"
# What no `npm install` brings.
_SYSTEM_TOOLS = {
    **dict.fromkeys(("cargo", "rustc"), _RUST),
    **dict.fromkeys(("cc", "gcc", "g++", "c++", "clang", "clang++"), _COMPILER),
    **dict.fromkeys(("node", "npm", "npx"), "Node.js, which brings npm"),
    **dict.fromkeys(("bun", "bunx"), "Bun"),
    **{name: name for name in ("pnpm", "yarn", "deno", "go", "make", "cmake", "ninja", "git")},
    **{name: name for name in ("python", "python3", "uv", "just", "bash", "rsync", "jq", "zip")},
}
_MISSING_TOOLCHAIN = {
    r"can't find Rust compiler|Cargo, the Rust package manager, is not installed"
    r"|Do you have cargo in your PATH": _RUST,
    r"Microsoft Visual C\+\+ [\d.]+ or greater is required|No CMAKE_\w+_COMPILER could be found"
    r"|Unknown compiler\(s\)|linker `\w+` not found": _COMPILER,
    r"Python\.h: No such file|'Python\.h' file not found": "Python's development headers",
}
_MISSING_MODULE = re.compile(r"(?:Cannot|Could not) find (?:module|package) ['\"]([@\w][^'\":]*)")
_WRONG_NODE = re.compile(
    r"EBADENGINE|ERR_PNPM_UNSUPPORTED_ENGINE|The engine \"node\" is incompatible"
    r"|Invalid (?:devEngines\.runtime|engine \"runtime\")|requires (?:at least )?Node\.js v?\d"
)
_NEWER_NODE = re.compile(
    r"node: bad option|ERR_UNKNOWN_BUILTIN_MODULE|ERR_REQUIRE_ESM|Unknown file extension \"\.m?ts\""
    r"|module '(?:node:[\w/]+)' does not provide an export"
)
_WRONG_PYTHON = re.compile(r"requires a different Python|does not satisfy Python ?[<>=]")
_NO_NETWORK = re.compile(
    r"ENOTFOUND|EAI_AGAIN|ENETUNREACH|Temporary failure in name resolution|Network is unreachable"
    r"|Name or service not known|Failed to establish a new connection|Could not resolve host"
    r"|dns error|tcp connect error"
)


@dataclass(frozen=True)
class Needs:
    """What the project says that its build needs, and what it has."""

    # The command that installs its dependencies.
    install: str = ""
    dependencies: frozenset[str] = frozenset()
    is_installed: bool = False
    # The Node versions that it asks for, and the one on PATH.
    node_wanted: str = ""
    node_found: str = ""

    @property
    def is_node_too_old(self) -> bool:
        choices = [choice.strip() for choice in self.node_wanted.split("||")]
        least = min(() if choice.startswith("<") else _version(choice) for choice in choices)
        return bool(self.node_found) and _version(self.node_found) < least


def remedy(output: str, otherwise: str, needs: Needs | None = None) -> str:
    return next(_remedies(output, needs or Needs()), otherwise)


def excerpt(output: str) -> str:
    """The last lines that say something, indented to follow a sentence."""
    lines = [line for line in output.splitlines() if not _NOISE.match(line)]
    if tool := _missing_tool(output):
        # Packers echo a failed command several times.
        lines = [line for line in lines if tool not in line or _MISSING_TOOL.search(line)]
        lines = list(dict.fromkeys(lines))
    lines = lines[-_LINES:]
    return "".join([":" if lines else "", *(f"\n    {line[:_LINE_LENGTH]}" for line in lines)])


def _remedies(output: str, needs: Needs) -> Iterator[str]:
    """The surest first."""
    install = f"install the dependencies with `{needs.install}`, then run this again"
    lacks_dependencies = bool(needs.dependencies) and not needs.is_installed
    if _FULL_DISK.search(output):
        yield DISK_FIX
    if _WRONG_NODE.search(output):
        yield _other_node(needs)
    if "EBADDEVENGINES" in output:
        yield 'use the tools and versions that "devEngines" names, or correct that setting'
    for sign, toolchain in _MISSING_TOOLCHAIN.items():
        if re.search(sign, output):
            yield f"install {toolchain}"
    if tool := _missing_tool(output):
        name = tool.rpartition("/")[2]
        compiler = _COMPILER if name.endswith(("-gcc", "-g++")) else None
        if name in needs.dependencies:
            yield install
        elif system := _SYSTEM_TOOLS.get(name, compiler):
            yield f"install {system}, and put it on PATH"
        elif "/" not in tool and lacks_dependencies:
            yield f"install the dependencies with `{needs.install}`; if none has {tool}, install it"
        elif "/" not in tool:
            listed = ', or add its package to "devDependencies"' if needs.install else ""
            yield f"install {tool} and put it on PATH{listed}"
    if (module := _MISSING_MODULE.search(output)) and module[1] in needs.dependencies:
        yield install
    if needs.is_node_too_old or _NEWER_NODE.search(output):
        yield _other_node(needs)
    if _WRONG_PYTHON.search(output):
        found = platform.python_version()
        yield f"run this with a Python that the project and its build accept; this is {found}"
    if _NO_NETWORK.search(output):
        yield "connect to the network, or point the package manager at a mirror that it can reach"
    if lacks_dependencies:
        yield install


def _other_node(needs: Needs) -> str:
    found = f"; PATH has {needs.node_found}" if needs.node_found else ""
    if needs.is_node_too_old:
        return f"use Node {needs.node_wanted}, as the project asks{found}"
    return f"use a version of Node that the project and its tools support{found}"


def _missing_tool(output: str) -> str | None:
    """The last one: a script may have gone on after an earlier one."""
    found = list(_MISSING_TOOL.finditer(output))
    return next(filter(None, found[-1].groups())) if found else None


def _version(text: str) -> tuple[int, ...]:
    found = re.match(r"[\s>=^~v]*(\d{1,9}(?:\.\d{1,9})*)", text)
    return tuple(map(int, found[1].split("."))) if found else ()
