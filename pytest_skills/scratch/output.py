"""Pick out what matters from the output of a program that failed."""

import re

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


def excerpt(output: str) -> str:
    """The last lines that say something, indented to follow a sentence."""
    lines = [line for line in output.splitlines() if not _NOISE.match(line)]
    if tool := missing_tool(output):
        # Packers echo a failed command several times.
        lines = [line for line in lines if tool not in line or _MISSING_TOOL.search(line)]
        lines = list(dict.fromkeys(lines))
    lines = lines[-_LINES:]
    return "".join([":" if lines else "", *(f"\n    {line[:_LINE_LENGTH]}" for line in lines)])


def missing_tool(output: str) -> str | None:
    """Return the last program that was not found: a script may go on after an earlier one."""
    found = list(_MISSING_TOOL.finditer(output))
    return next(filter(None, found[-1].groups())) if found else None
