"""The files in a skill's folder that one of its Python, JavaScript or shell scripts imports."""

import posixpath
import re
from collections.abc import Iterator

_JAVASCRIPT = (".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".jsx", ".tsx")
_SHELL = (".sh", ".bash", ".zsh")
_SHELL_LINE = re.compile(r"#!.*\b(?:ba|z|da|k)?sh\b")
_SPECIFIER = re.compile(
    r"""^(?![ \t]*(?://|\*|import type ))[^\n]{0,400}?\b(?:from|import|require)\s*\(?\s*["']"""
    r"""(\.\.?/[^"'\n]+)["']""",
    re.MULTILINE,
)
_SHELL_PATH = re.compile(
    r"""(?:(?:\$\w+|[})])"?/|(?<![\w.])\./|(?:\bsource|^\s*\.) +"?)([\w./-]+)"""
)


def is_shell_script(name: str, text: str) -> bool:
    return name.endswith(_SHELL) or bool(_SHELL_LINE.match(text))


def may_be_script(name: str) -> bool:
    return name.endswith((".py", *_JAVASCRIPT, *_SHELL)) or "." not in posixpath.basename(name)


def imported_by(name: str, text: str) -> Iterator[tuple[str, int]]:
    """Yield each path, from the skill's folder, that an import may mean, with the import's line."""
    first_line = text.partition("\n")[0] if text.startswith("#!") else ""
    if name.endswith(".py") or "python" in first_line:
        found = _python(name, text)
    elif name.endswith(_JAVASCRIPT) or "node" in first_line:
        found = _javascript(name, text)
    else:
        found = _shell(name, text) if is_shell_script(name, text) else iter(())
    return ((posixpath.normpath(path), line) for path, line in found)


def module_files(module: str) -> Iterator[str]:
    """Yield the files that importing a dotted Python name may run."""
    parts = module.split(".")
    for length in range(1, len(parts) + 1):
        path = "/".join(parts[:length])
        yield from (f"{path}.py", f"{path}/__init__.py")


def _python(name: str, text: str) -> Iterator[tuple[str, int]]:
    import ast
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text.removeprefix("\ufeff"))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    folders = name.split("/")[:-1]
    # A script finds modules beside itself, and `python -m` finds them from a folder above.
    above = ["/".join(folders[:length]) for length in range(len(folders), -1, -1)]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            bases, modules = above, [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            bases = above[node.level - 1 : node.level] if node.level else above
            modules = [".".join(filter(None, (node.module, alias.name))) for alias in node.names]
        else:
            continue
        files = [file for module in modules for file in module_files(module)]
        yield from ((posixpath.join(base, file), node.lineno) for base in bases for file in files)


def _javascript(name: str, text: str) -> Iterator[tuple[str, int]]:
    for found in _SPECIFIER.finditer(text):
        path = posixpath.join(posixpath.dirname(name), found[1])
        endings = [f"{index}{ending}" for index in ("", "/index") for ending in _JAVASCRIPT]
        # TypeScript imports its own files by the name that they would have once compiled.
        paths = [path, re.sub(r"js\Z", "ts", path), *(path + end for end in (*endings, ".json"))]
        line = text.count("\n", 0, found.end()) + 1
        yield from ((path, line) for path in paths)


def _shell(name: str, text: str) -> Iterator[tuple[str, int]]:
    for number, line in enumerate(text.split("\n"), 1):
        for path in () if line.lstrip().startswith("#") else _SHELL_PATH.findall(line):
            if may_be_script(path):
                yield posixpath.join(posixpath.dirname(name), path), number
                yield path, number
