"""Masking the environment's secrets in what another program printed."""

import base64
import json
import os
import re
from collections.abc import Iterator, Mapping
from urllib.parse import quote, quote_plus, unquote

MASK = "***"

_SECRET_NAME = re.compile(
    r"token(?!iz)|secret|passw(or)?d|passphrase|credential|authorization|cookie|webhook"
    r"|(api|access|private|account)key"
    r"|(?<![a-z])(keys?|pass|pw|pat|auth|creds?|dsn|jwt|otp|bearer|sig|signature)(?![a-z])|pwd",
    re.IGNORECASE,
)
# Their names match, but they hold a folder, and the name of a setting of git's.
_PLAIN_NAME = re.compile(r"(OLD)?PWD|GIT_CONFIG_KEY_\d+")
# Tokens whose issuers mark them, and private keys, are secrets under any name.
_SECRET_VALUE = re.compile(
    r"\A(gh[pousr]_|github_pat_|glpat-|npm_|pypi-|hf_|sk-|xox[a-z]-)[\w-]{20,}\Z|PRIVATE KEY-----"
)
_SWITCH = re.compile(r"true|false|none|null|auto|\d{1,5}", re.IGNORECASE)
# `git@` is everyone's user name. A password may hold an `@` of its own.
_URL_CREDENTIALS = re.compile(r"(?<=://)(?!git@)[^\s/?#\"<>]+(?=@)")
# As in a query, a connection string, a header, an .npmrc or JSON.
_SETTING = re.compile(
    r"""(?<![\w-])(?=([\w-]+)["']?(?:\s*=|:(?!//))\s*["']?(?:(?:bearer|basic|token)\s+)?"""
    r"""([^\s"'&;,]+))""",
    re.IGNORECASE,
)
# A shorter text would be found all over ordinary output.
_SHORTEST = 4
# A shorter secret is masked only where it is not part of a longer word.
_SHORTEST_INSIDE_A_WORD = 8


def masked(text: str, environment: Mapping[str, str]) -> str:
    """`text` without the secrets of `environment`, and without the credentials of any URL.

    Call this before cutting or splitting the text, since half a secret is not recognized.
    """
    secrets = {secret for variable in environment.items() for secret in _secrets_in(*variable)}
    spans = [found.span() for found in _URL_CREDENTIALS.finditer(text)]
    for spelling in {spelling for secret in secrets for spelling in _spellings(secret)}:
        if spelling in text:
            pattern = re.escape(spelling)
            if len(spelling) < _SHORTEST_INSIDE_A_WORD:
                # A colour code ends with a letter, and does not start a word.
                pattern = rf"(?:(?<![^\W_])|(?<=\dm)){pattern}(?![^\W_])"
            spans += (found.span() for found in re.finditer(pattern, text))
    # Secrets may overlap, so replacing one after another could leave a part of the later one.
    pieces: list[str] = []
    position = 0
    for start, end in sorted(spans):
        if start >= position:
            pieces += text[position:start], MASK
        position = max(position, end)
    return "".join([*pieces, text[position:]])


def _secrets_in(name: str, value: str) -> Iterator[str]:
    value = value.strip()
    found = [setting[2] for setting in _SETTING.finditer(value) if _is_secret_name(setting[1])]
    for credentials in _URL_CREDENTIALS.findall(value):
        user, _, password = credentials.partition(":")
        # Some hosts take the token as the user's name, with a fixed word or nothing after it.
        token = user if password in ("", "x-oauth-basic") else password
        found += token, unquote(token), unquote(credentials)
    if _is_secret_name(name) or _SECRET_VALUE.search(value):
        found.append(value)
        # A program may indent or prefix each line, or print just one.
        found += (line.strip() for line in re.split(r"[\r\n]|\\n", value))
        if scheme := re.fullmatch(r"(?i)(?:(?:bearer|basic|token) +|[\w.@-]+:(?!//))(\S+)", value):
            found.append(scheme[1])
    for secret in found:
        is_path = os.path.isabs(secret) and os.path.exists(secret)
        if len(secret) >= _SHORTEST and not _SWITCH.fullmatch(secret) and not is_path:
            yield secret


def _is_secret_name(name: str) -> bool:
    return bool(_SECRET_NAME.search(name)) and not _PLAIN_NAME.fullmatch(name)


def _spellings(secret: str) -> set[str]:
    """The forms in which programs commonly print a value."""
    raw = os.fsencode(secret)
    return {
        raw.decode("utf-8", "replace"),
        quote(raw),
        quote(raw, safe=""),
        quote_plus(raw),
        json.dumps(secret)[1:-1],
        repr(secret)[1:-1],
        base64.b64encode(raw).decode().rstrip("="),
    }
