"""Tell from a failed tool's output what would mend the build."""

import platform
import re
from collections.abc import Iterator
from dataclasses import dataclass

from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.process import Finished
from pytest_skills.scratch.folder import Scratch
from pytest_skills.scratch.output import DISK_FIX, missing_tool

_FULL_DISK = re.compile(r"ENOSPC(?!: System limit)|No space left on device|EDQUOT|Disk quota exc")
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
    # An install has succeeded in the copy, so another would change nothing.
    is_just_installed: bool = False

    @property
    def is_node_too_old(self) -> bool:
        choices = [choice.strip() for choice in self.node_wanted.split("||")]
        least = min(() if choice.startswith("<") else _version(choice) for choice in choices)
        return bool(self.node_found) and _version(self.node_found) < least


def build_failure(
    scratch: Scratch, step: str, finished: Finished, fix: str, needs: Needs | None = None
) -> CouldNotCheck:
    """Return the error for a failed step. It gives `fix` only if the output shows no better one."""
    if too_large := scratch.copies.too_large:
        fix += (
            f"; if that needs {' or '.join(too_large[:3])}, which is large and "
            "gitignored and so was not copied, name it in the manifest"
        )
    fix = remedy(finished.last_lines(200), fix, needs)
    return CouldNotCheck(f"{step} failed for {scratch.subject}{scratch.last_lines(finished)}", fix)


def remedy(output: str, otherwise: str, needs: Needs | None = None) -> str:
    return next(_remedies(output, needs or Needs()), otherwise)


def _remedies(output: str, needs: Needs) -> Iterator[str]:
    """The surest first."""
    install = f"install the dependencies with `{needs.install}`, then run this again"
    lacks_dependencies = bool(needs.dependencies) and not needs.is_installed
    installable = frozenset() if needs.is_just_installed else needs.dependencies
    if _FULL_DISK.search(output):
        yield DISK_FIX
    if _WRONG_NODE.search(output):
        yield _other_node(needs)
    if "EBADDEVENGINES" in output:
        yield 'use the tools and versions that "devEngines" names, or correct that setting'
    for sign, toolchain in _MISSING_TOOLCHAIN.items():
        if re.search(sign, output):
            yield f"install {toolchain}"
    if tool := missing_tool(output):
        name = tool.rpartition("/")[2]
        compiler = _COMPILER if name.endswith(("-gcc", "-g++")) else None
        if name in installable:
            yield install
        elif system := _SYSTEM_TOOLS.get(name, compiler):
            yield f"install {system}, and put it on PATH"
        elif "/" not in tool and lacks_dependencies:
            yield f"install the dependencies with `{needs.install}`; if none has {tool}, install it"
        elif "/" not in tool and name not in needs.dependencies:
            listed = ', or add its package to "devDependencies"' if needs.install else ""
            yield f"install {tool} and put it on PATH{listed}"
    if (module := _MISSING_MODULE.search(output)) and module[1] in installable:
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


def _version(text: str) -> tuple[int, ...]:
    found = re.match(r"[\s>=^~v]*(\d{1,9}(?:\.\d{1,9})*)", text)
    return tuple(map(int, found[1].split("."))) if found else ()
