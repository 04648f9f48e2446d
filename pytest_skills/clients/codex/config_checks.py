"""Mistakes in config.toml that keep Codex from starting, whichever key they are in."""

from collections.abc import Iterator, Mapping
from datetime import date, time
from functools import cache
from typing import Any

from pytest_skills.base.edits import Key
from pytest_skills.base.paths import parent
from pytest_skills.clients.codex.shapes import Value, named
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import Layers, is_strings, table

# Keys come and go, so these rules are known to hold only from the version that was measured.
MEASURED_ON = "0.177.3"
RETIRED = ("profile", "experimental_thread_store_endpoint")
NAMES_A_FILE = ("model_instructions_file", "model_catalog_json", "experimental_compact_prompt_file")
RESERVED_PROVIDERS = ("openai", "ollama", "lmstudio")
ADJUSTABLE_PROVIDERS = ("amazon-bedrock", "amazon-bedrock-runtime")
# By the key that gives an MCP server's transport, the keys that cannot go with it.
NOT_WITH = {
    "command": ("url", "bearer_token", "bearer_token_env_var", "http_headers", "env_http_headers"),
    "url": ("args", "env", "env_vars", "cwd", "bearer_token"),
}

_KINDS = {
    "text": Value("text", lambda value: isinstance(value, str | date | time)),
    "boolean": Value("true or false", lambda value: isinstance(value, bool)),
    "number": Value("a number", lambda value: type(value) in (int, float)),
    "integer": Value("a whole number", lambda value: type(value) is int),
    "count": Value("a whole number from 0", lambda value: type(value) is int and value >= 0),
    "positive": Value("a whole number from 1", lambda value: type(value) is int and value > 0),
    "list": Value("a list", lambda value: isinstance(value, list)),
    "texts": Value("a list of texts", is_strings),
    # Codex takes an empty list for some tables.
    "table": Value("a table", lambda value: isinstance(value, dict) or value == []),
}
_REQUIREMENTS = {
    "features": "table",
    "features.*": "boolean",
    "marketplaces": "table",
    "marketplaces.restrict_to_allowed_sources": "boolean",
    "marketplaces.allowed_sources": "table",
    "allowed_approval_policies": "list",
    "allowed_sandbox_modes": "texts",
}

# A key, the rest of the sentence about it, and the fix.
Mistake = tuple[Key, str, str]


@cache
def config_types() -> dict[str, str]:
    import tomllib
    from importlib.resources import files

    return tomllib.loads(files(__package__).joinpath("config_types.toml").read_text("utf-8"))


def check_config(scan: Scan, values: Layers) -> None:
    """Raises Rejected."""
    if values.each:
        _refuse(scan, values, _wrong_types(values.get(), config_types()))
        _refuse(scan, values, _wrong_values(scan, values))


def check_requirements(scan: Scan, required: Layers) -> None:
    """Raises Rejected."""
    _refuse(scan, required, _wrong_types(required.get(), _REQUIREMENTS))


def _refuse(scan: Scan, values: Layers, mistakes: Iterator[Mistake]) -> None:
    for key, what, fix in mistakes:
        at = values.origin(*key)
        if scan.client.since(MEASURED_ON):
            raise at.rejection(f"{named(at)} {what}, so Codex does not start", fix)
        scan.caveat(at.file, f"has a setting that keeps Codex {MEASURED_ON} from starting")


def _wrong_types(
    values: Mapping[str, Any], types: Mapping[str, str], key: Key = (), above: str = ""
) -> Iterator[Mistake]:
    for name, value in values.items():
        pattern = above + (name if above + name in types and "." not in name else "*")
        if pattern not in types:
            continue
        kinds = [_kind(word) for word in types[pattern].split()]
        if not any(kind.accepts(value) for kind in kinds):
            # A choice may be written as a table, but that is no help to say.
            shown = kinds[:-1] if "'" in types[pattern] and len(kinds) > 1 else kinds
            wanted = " or ".join(kind.words for kind in shown)
            yield (*key, name), f"is not {wanted}", f"make it {wanted}"
        elif isinstance(value, dict):
            yield from _wrong_types(value, types, (*key, name), f"{pattern}.")


def _kind(word: str) -> Value:
    choice = word.strip("'")
    return _KINDS.get(word) or Value(f'"{choice}"', lambda value: value == choice)


def _wrong_values(scan: Scan, values: Layers) -> Iterator[Mistake]:
    for name in RETIRED:
        if values.get(name) is not None:
            yield (name,), "is no longer supported", "remove that line"
    for name in NAMES_A_FILE:
        if isinstance(given := values.get(name), str):
            path = scan.place.locate(given, parent(values.origin(name).file), tilde=True)
            if scan.disk.holds(path) and not scan.disk.is_file(path):
                yield (name,), "names a file that is missing", "correct it, or remove that line"
    providers = table(values.get("model_providers"))
    for name, provider in providers.items():
        key = ("model_providers", name)
        if name in RESERVED_PROVIDERS:
            yield key, "has the name of a built-in provider", "give it another name"
        elif name not in ADJUSTABLE_PROVIDERS and not str(table(provider).get("name", "")).strip():
            yield key, 'has no "name"', "add a name"
    chosen = values.get("model_provider")
    if chosen not in (None, *providers, *RESERVED_PROVIDERS, *ADJUSTABLE_PROVIDERS):
        yield ("model_provider",), "names no known provider", "add it under [model_providers]"
    if values.get("permissions") and values.get("default_permissions") is None:
        yield ("permissions",), "comes without default_permissions", "set default_permissions"
    for name, server in table(values.get("mcp_servers")).items():
        yield from _wrong_transport(("mcp_servers", name), table(server))


def _wrong_transport(key: Key, server: Mapping[str, Any]) -> Iterator[Mistake]:
    transport = next((each for each in NOT_WITH if each in server), None)
    if transport is None:
        yield key, 'has neither "command" nor "url"', "add one of the two"
        return
    for name in NOT_WITH[transport]:
        if name in server:
            yield (*key, name), f'cannot go with "{transport}"', "remove one of the two"
