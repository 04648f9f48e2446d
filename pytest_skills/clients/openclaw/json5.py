"""JSON5, in which OpenClaw's config and a skill's `metadata` are written."""

import json
import re
from typing import Any

# An unclosed string or comment runs to the end, so that no text is scanned twice.
_TOKEN = re.compile(
    r"""(?P<blank>[\s\ufeff]+|//[^\n]*|/\*.*?\*/)|/\*.*"""
    r"""|(?P<quote>['"])(?P<text>(?:(?!(?P=quote))[^\\\n]|\\\r\n|\\.)*+)(?P<closed>(?P=quote))?"""
    r"|(?P<word>[\w$.+-]+)|.",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|\r\n|.)", re.DOTALL)
_ESCAPED = {**dict(zip("bfnrtv0", "\b\f\n\r\t\v\0", strict=True)), "\n": "", "\r\n": ""}
_KEY = re.compile(r"(?!\d)[\w$]+")
_HEX = re.compile(r"[-+]?0[xX][0-9a-fA-F]{1,100}")
_DECIMAL = re.compile(r"[-+]?((0|[1-9][0-9]*)\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


def as_json(text: str) -> str:
    """Every line keeps its number, and what is not JSON5 stays invalid."""
    tokens = list(_TOKEN.finditer(text))
    solid = [token for token in tokens if not token["blank"]]
    marks = ["", *(token[0] for token in solid), ""]
    converted = {
        token: _convert(token, marks[number], marks[number + 2])
        for number, token in enumerate(solid)
    }
    return "".join(converted.get(token, " ") + "\n" * token[0].count("\n") for token in tokens)


def value_of(text: str) -> Any:
    """None if `text` is not JSON5."""
    try:
        return json.loads(as_json(text))
    except (ValueError, RecursionError):
        return None


def _convert(token: re.Match[str], before: str, after: str) -> str:
    word = token["word"] or ""
    if token["closed"]:
        return json.dumps(_ESCAPE.sub(_unescaped, token["text"]))
    if after == ":" and _KEY.fullmatch(word):
        return json.dumps(word)
    if _HEX.fullmatch(word):
        return str(int(word, 16))
    if _DECIMAL.fullmatch(word):
        return json.dumps(float(word))
    if token[0] == "," and after in ("]", "}") and before not in ("[", "{"):
        return " "
    return token[0] if word or token[0] in ",:[]{}" else "?"


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code[1:], 16)) if len(code) > 2 else _ESCAPED.get(code, code)
