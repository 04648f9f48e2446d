"""Mistakes in config.toml and requirements.toml that keep Codex from starting, in any key."""

from collections.abc import Iterator, Mapping
from datetime import date, time
from functools import cache
from typing import Any

from pytest_skills.base.edits import Key
from pytest_skills.base.paths import parent
from pytest_skills.clients.shapes import Shape, named
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import Layers, is_strings, items, table

# Keys come and go, so these rules are known to hold only from the version that was measured.
MEASURED_ON = "0.177.3"
RETIRED = ("profile", "experimental_thread_store_endpoint")
NAMES_A_FILE = ("model_instructions_file", "model_catalog_json", "experimental_compact_prompt_file")
RESERVED_PROVIDERS = ("openai", "ollama", "lmstudio")
ADJUSTABLE_PROVIDERS = ("amazon-bedrock", "amazon-bedrock-runtime")
BUILT_IN_PERMISSIONS = (":read-only", ":workspace", ":danger-full-access")
# By the key that gives an MCP server's transport, the keys that cannot go with it.
NOT_WITH = {
    "command": ("url", "bearer_token", "bearer_token_env_var", "http_headers", "env_http_headers"),
    "url": ("args", "env", "env_vars", "cwd", "bearer_token"),
}

_KINDS = {
    "text": Shape("text", lambda value: isinstance(value, str | date | time)),
    "boolean": Shape("true or false", lambda value: isinstance(value, bool)),
    "number": Shape("a number", lambda value: type(value) in (int, float)),
    "integer": Shape("a whole number", lambda value: type(value) is int),
    "count": Shape("a whole number from 0", lambda value: type(value) is int and value >= 0),
    "positive": Shape("a whole number from 1", lambda value: type(value) is int and value > 0),
    "list": Shape("a list", lambda value: isinstance(value, list)),
    "texts": Shape("a list of texts", is_strings),
    "table": Shape("a table", lambda value: isinstance(value, dict)),
    "tables": Shape("a list of tables", lambda value: _is_list_of(value, [])),
    "filled": Shape("a table with keys", lambda value: bool(table(value))),
    "choice": Shape("a table with one key", lambda value: len(table(value)) == 1),
    "empty": Shape("an empty list", lambda value: value == []),
}
# Codex takes these, but they are no help to suggest.
_UNUSUAL = ("choice", "empty")
REQUIREMENT_TYPES = {
    "allowed_approval_policies": "[untrusted|on-failure|on-request|never]",
    "allowed_sandbox_modes": "texts",
    "feature_requirements": "table",
    "feature_requirements.*": "boolean",
    "features": "table",
    "features.*": "boolean",
    "marketplaces": "table",
    "marketplaces.allowed_sources": "table",
    "marketplaces.allowed_sources.*": "table",
    "marketplaces.allowed_sources.*.host_pattern": "text",
    "marketplaces.allowed_sources.*.path": "text",
    "marketplaces.allowed_sources.*.ref": "text",
    "marketplaces.allowed_sources.*.source": "'git' 'host_pattern' 'local' choice",
    "marketplaces.allowed_sources.*.url": "text",
    "marketplaces.restrict_to_allowed_sources": "boolean",
    "plugins": "table",
    "plugins.*": "table",
    "plugins.*.mcp_servers": "table",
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
        _doubt(scan, values, _unchecked(values.get(), config_types()))


def check_requirements(scan: Scan, required: Layers) -> None:
    """Raises Rejected."""
    _refuse(scan, required, _wrong_types(required.get(), REQUIREMENT_TYPES))
    _refuse(scan, required, _impossible(required))
    _doubt(scan, required, ((name,) for name in required.get() if name not in REQUIREMENT_TYPES))
    _doubt(scan, required, _unchecked(required.get(), REQUIREMENT_TYPES))


def _refuse(scan: Scan, values: Layers, mistakes: Iterator[Mistake]) -> None:
    for key, what, fix in mistakes:
        at = values.origin(*key)
        if scan.client.since(MEASURED_ON):
            raise at.rejection(f"{named(at)} {what}, so Codex does not start", fix)
        scan.caveat(at.file, f"has a setting that keeps Codex {MEASURED_ON} from starting")


def _doubt(scan: Scan, values: Layers, keys: Iterator[Key]) -> None:
    for key in keys:
        name = ".".join(map(str, key))
        reason = f"sets {name}, which we do not check, and a mistake there would stop Codex"
        scan.caveat(values.origin(*key).file, reason)


def _known(
    values: Mapping[str, Any], types: Mapping[str, str], key: Key = (), above: str = ""
) -> Iterator[tuple[Key, str, Any]]:
    """Each setting that `types` has, with its pattern there and its value."""
    for name, value in values.items():
        pattern = above + (name if above + name in types and "." not in name else "*")
        if pattern in types:
            yield (*key, name), pattern, value
            yield from _known(table(value), types, (*key, name), f"{pattern}.")


def _wrong_types(values: Mapping[str, Any], types: Mapping[str, str]) -> Iterator[Mistake]:
    for key, pattern, value in _known(values, types):
        words = types[pattern].split()
        if not any(_kind(word).accepts(value) for word in words):
            wanted = " or ".join(_kind(word).name for word in words if word not in _UNUSUAL)
            yield key, f"is not {wanted}", f"make it {wanted}"


def _unchecked(values: Mapping[str, Any], types: Mapping[str, str]) -> Iterator[Key]:
    """Tables, and lists of tables, of whose contents `types` says nothing."""
    described = {pattern.rpartition(".")[0] for pattern in types} | {"skills.config"}
    for key, pattern, value in _known(values, types):
        has_tables = any(isinstance(each, dict) and each for each in (value, *items(value)))
        if has_tables and pattern not in described:
            yield key


def _kind(word: str) -> Shape:
    if word.startswith("["):
        choices = word.strip("[]").split("|")
        return Shape(f"a list of {', '.join(choices)}", lambda value: _is_list_of(value, choices))
    choice = word.strip("'")
    return _KINDS.get(word) or Shape(f'"{choice}"', lambda value: value == choice)


def _is_list_of(value: object, choices: list[str]) -> bool:
    """Of these words and of tables."""
    return isinstance(value, list) and all(isinstance(v, dict) or v in choices for v in value)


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
    profiles, default = table(values.get("permissions")), values.get("default_permissions")
    if profiles and default is None:
        yield ("permissions",), "comes without default_permissions", "set default_permissions"
    if default not in (None, *profiles, *BUILT_IN_PERMISSIONS):
        yield ("default_permissions",), "names no known profile", "add it under [permissions]"
    for name in ("exporter", "metrics_exporter", "trace_exporter"):
        if values.get("otel", name) == "gateway" and values.get("gateway") is None:
            yield ("otel", name), "needs a managed [gateway] enrollment", "choose another exporter"
    for name, server in table(values.get("mcp_servers")).items():
        yield from _wrong_transport(("mcp_servers", name), table(server))


def _impossible(required: Layers) -> Iterator[Mistake]:
    if required.get("allowed_approval_policies") == []:
        yield ("allowed_approval_policies",), "is empty", "add a policy, or remove that line"
    modes = required.get("allowed_sandbox_modes")
    if is_strings(modes) and "read-only" not in modes:
        yield ("allowed_sandbox_modes",), 'lacks "read-only"', "add that mode"


def _wrong_transport(key: Key, server: Mapping[str, Any]) -> Iterator[Mistake]:
    transport = next((each for each in NOT_WITH if each in server), None)
    if transport is None:
        yield key, 'has neither "command" nor "url"', "add one of the two"
        return
    for name in NOT_WITH[transport]:
        if name in server:
            yield (*key, name), f'cannot go with "{transport}"', "remove one of the two"
