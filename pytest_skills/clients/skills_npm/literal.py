"""Read a TypeScript config that only exports a literal. Nothing is ever run."""

import json
import re
from typing import Any, NamedTuple

# An unclosed string or comment runs to the end, so that no text is scanned twice.
_TOKEN = re.compile(
    r"""(?P<skipped>\s+|//[^\r\n]*|/\*.*?\*/)|/\*.*"""
    r"""|(?P<quote>['"`])(?P<text>(?:(?!(?P=quote))[^\\]|\\.)*+)(?P<closed>(?P=quote))?|[\w$]+|.""",
    re.DOTALL,
)
_NEEDS_EVALUATING = re.compile(r"""\$\{|\\(?!['"`]|u[0-9a-fA-F]{4})|\n""")
_ESCAPE = re.compile(r"\\(?:u(....)|(.))")
# Over the tokens, each followed by one space.
_MODULE = re.compile(
    r'(?:import (?:type )?\{ (?:[\w$]+ |, )*+\} from "skills-npm" (?:; )?)*+'
    r"(?:export default|module \. exports =) (?P<call>defineConfig \( )?(?P<value>\{ .*\} )"
    r"(?:(?:as|satisfies) \w+ )?(?(call)(?:, )?\) )(?:; )?"
)
_KEY_OR_LAST_COMMA = re.compile(r'("(?:[^"\\]|\\.)*+")|(?<![^ ])([\w$]+)(?= :)|, (?=[\]}])')


class Literal(NamedTuple):
    value: Any
    calls_define_config: bool = False


def read_literal(source: str) -> Literal | None:
    """None if the file is anything more, so that only running it would tell."""
    try:
        return Literal(json.loads(source))
    except (ValueError, RecursionError):
        pass
    tokens = _TOKEN.finditer(source.removeprefix("\ufeff"))
    text = "".join(f"{_as_json(token)} " for token in tokens if not token["skipped"])
    module = _MODULE.fullmatch(text)
    if not module or (module["call"] and "defineConfig" not in text[: module.start("call")]):
        return None
    value = _KEY_OR_LAST_COMMA.sub(lambda m: f'"{m[2]}"' if m[2] else m[1] or "", module["value"])
    try:
        return Literal(json.loads(value), bool(module["call"]))
    except (ValueError, RecursionError):
        return None


def _as_json(token: re.Match[str]) -> str:
    if not token["quote"]:
        return token[0]
    if not token["closed"] or _NEEDS_EVALUATING.search(token["text"]):
        # Valid nowhere, so the file counts as code.
        return "?"
    return json.dumps(_ESCAPE.sub(lambda m: m[2] or chr(int(m[1], 16)), token["text"]))
