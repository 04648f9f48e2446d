"""The types of OpenCode's settings. It ignores a key that it does not know.

It also takes the settings of its next major version, and drops those that are malformed.
"""

from typing import Any

from pytest_skills.clients.shapes import (
    ANYTHING,
    BOOLEAN,
    FALSE,
    NULL,
    NUMBER,
    TEXT,
    TRUE,
    Misfit,
    Shape,
    either,
    list_of,
    mapping,
    matching,
    needing,
    one_of,
    pair,
    whole_number,
)
from pytest_skills.discovery.settings import table

_POSITIVE = whole_number(1)
_COUNT = whole_number(0)
_PORT = whole_number(1, 65_535)
_TEXTS = list_of(TEXT)
_VARIABLES = mapping(TEXT)

_ACTION = one_of("allow", "ask", "deny")
WITHOUT_PATTERNS = ("todowrite", "question", "webfetch", "websearch", "doom_loop")
_PERMISSION = either(
    _ACTION,
    mapping(either(_ACTION, mapping(_ACTION)), (), **dict.fromkeys(WITHOUT_PATTERNS, _ACTION)),
)
_MODE = one_of("subagent", "primary", "all")
_HEX_COLOR = matching('a quoted "#RRGGBB"', r"#[0-9a-fA-F]{6}")
_THEME_COLOR = one_of("primary", "secondary", "accent", "success", "warning", "error", "info")

AGENT = mapping(
    model=TEXT,
    variant=TEXT,
    temperature=NUMBER,
    top_p=NUMBER,
    prompt=TEXT,
    tools=mapping(BOOLEAN),
    disable=BOOLEAN,
    description=TEXT,
    mode=_MODE,
    hidden=BOOLEAN,
    options=mapping(),
    color=either(_HEX_COLOR, _THEME_COLOR),
    steps=_POSITIVE,
    maxSteps=_POSITIVE,
    permission=_PERMISSION,
)
COMMAND = needing(
    "template",
    template=TEXT,
    description=TEXT,
    agent=TEXT,
    model=TEXT,
    variant=TEXT,
    subtask=BOOLEAN,
)

_NEXT_MODEL = needing(
    "providerID",
    "model",
    providerID=matching("a provider", r"[^/#]+"),
    model=matching("a model", r"[^#]+"),
    variant=matching("a variant", r"[^#]+"),
)
NEXT_AGENT = mapping(
    model=either(matching("a model", r"[^/#]+/[^#]+(#[^#]+)?"), _NEXT_MODEL),
    request=mapping(headers=_VARIABLES, body=mapping()),
    system=TEXT,
    description=TEXT,
    mode=_MODE,
    hidden=BOOLEAN,
    color=_HEX_COLOR,
    steps=_POSITIVE,
    disabled=BOOLEAN,
)


def _server(oauth: Shape, **common: Shape) -> Shape:
    kind = one_of("local", "remote")
    local = needing("command", command=_TEXTS, cwd=TEXT, environment=_VARIABLES, **common)
    remote = needing("url", url=TEXT, headers=_VARIABLES, oauth=either(oauth, FALSE), **common)
    typed = needing("type", type=kind)

    def inside(value: dict[str, Any]) -> Misfit | None:
        return typed.misfit(value) or (local if value["type"] == "local" else remote).misfit(value)

    return typed._replace(inside=inside)


_SERVER = either(
    _server(
        mapping(clientId=TEXT, clientSecret=TEXT, scope=TEXT, callbackPort=_PORT, redirectUri=TEXT),
        enabled=BOOLEAN,
        timeout=_POSITIVE,
    ),
    needing("enabled", enabled=BOOLEAN),
)
_STAGES = ("startup", "catalog", "execution")
_NEXT_TIMEOUT = needing(**dict.fromkeys(_STAGES, _POSITIVE))
_NEXT_SERVER = _server(
    mapping(client_id=TEXT, client_secret=TEXT, scope=TEXT, callback_port=_PORT, redirect_uri=TEXT),
    enabled=BOOLEAN,
    disabled=BOOLEAN,
    codemode=BOOLEAN,
    timeout=_NEXT_TIMEOUT,
)


def _servers_misfit(servers: dict[str, Any]) -> Misfit | None:
    """`servers` and `timeout` are either names of servers, or the next version's settings."""

    def is_setting(name: str, value: Any) -> bool:
        if not isinstance(value, dict):
            return False
        if any(not isinstance(value.get(key, {}), dict) for key in ("type", "enabled")):
            return False
        is_timeout = _NEXT_TIMEOUT.fits(value) and (not value or bool(value.keys() & _STAGES))
        return name == "servers" or (name == "timeout" and is_timeout)

    others = {name: value for name, value in servers.items() if not is_setting(name, value)}
    return mapping(either(_SERVER, _NEXT_SERVER)).misfit(others)


_PRICES = dict.fromkeys(("input", "output", "cache_read", "cache_write"), NUMBER)
_MEDIA = list_of(one_of("text", "audio", "image", "video", "pdf"))
_REASONING = either(
    needing(
        "type",
        "values",
        type=one_of("effort"),
        values=list_of(either(TEXT, NULL)),
    ),
    needing("type", type=one_of("toggle")),
    needing("type", type=one_of("budget_tokens"), min=NUMBER, max=NUMBER),
)
MODEL = mapping(
    id=TEXT,
    name=TEXT,
    family=TEXT,
    release_date=TEXT,
    attachment=BOOLEAN,
    reasoning=BOOLEAN,
    reasoning_options=list_of(_REASONING),
    temperature=BOOLEAN,
    tool_call=BOOLEAN,
    interleaved=either(BOOLEAN, TEXT, needing("field", field=TEXT)),
    cost=needing(
        "input", "output", **_PRICES, context_over_200k=needing("input", "output", **_PRICES)
    ),
    limit=needing("context", "output", context=NUMBER, input=NUMBER, output=NUMBER),
    modalities=mapping(input=_MEDIA, output=_MEDIA),
    experimental=BOOLEAN,
    status=one_of("alpha", "beta", "deprecated", "active"),
    provider=mapping(npm=TEXT, api=TEXT),
    options=mapping(),
    headers=_VARIABLES,
    variants=mapping(mapping(disabled=BOOLEAN)),
)
_TIMEOUT = either(_POSITIVE, FALSE)
PROVIDER = mapping(
    api=TEXT,
    name=TEXT,
    env=_TEXTS,
    id=TEXT,
    npm=TEXT,
    whitelist=_TEXTS,
    blacklist=_TEXTS,
    options=mapping(
        apiKey=TEXT,
        baseURL=TEXT,
        enterpriseUrl=TEXT,
        setCacheKey=BOOLEAN,
        timeout=_TIMEOUT,
        headerTimeout=_TIMEOUT,
        chunkTimeout=_TIMEOUT,
    ),
    models=mapping(MODEL),
)
_REFERENCES = mapping(
    either(
        TEXT,
        needing("repository", repository=TEXT, branch=TEXT, description=TEXT, hidden=BOOLEAN),
        needing("path", path=TEXT, description=TEXT, hidden=BOOLEAN),
    )
)
_FORMATTER = mapping(disabled=BOOLEAN, command=_TEXTS, environment=_VARIABLES, extensions=_TEXTS)
_LANGUAGE_SERVER = either(
    needing(
        "command",
        command=_TEXTS,
        extensions=_TEXTS,
        disabled=BOOLEAN,
        env=_VARIABLES,
        initialization=mapping(),
    ),
    needing("disabled", disabled=TRUE),
)
_POLICY = needing(
    "action",
    "effect",
    "resource",
    action=one_of("provider.use"),
    effect=one_of("allow", "deny"),
    resource=TEXT,
)
_IMAGE = mapping(
    auto_resize=BOOLEAN, max_width=_POSITIVE, max_height=_POSITIVE, max_base64_bytes=_POSITIVE
)

CONFIG = mapping(
    ANYTHING,
    (),
    **{"$schema": TEXT},
    shell=TEXT,
    logLevel=one_of("DEBUG", "INFO", "WARN", "ERROR"),
    server=mapping(port=_POSITIVE, hostname=TEXT, mdns=BOOLEAN, mdnsDomain=TEXT, cors=_TEXTS),
    command=mapping(COMMAND),
    references=_REFERENCES,
    reference=_REFERENCES,
    watcher=mapping(ignore=_TEXTS),
    snapshot=BOOLEAN,
    plugin=list_of(either(TEXT, pair(TEXT, mapping()))),
    share=one_of("manual", "auto", "disabled"),
    autoshare=BOOLEAN,
    autoupdate=either(BOOLEAN, one_of("notify")),
    disabled_providers=_TEXTS,
    enabled_providers=_TEXTS,
    model=either(TEXT, _NEXT_MODEL),
    small_model=TEXT,
    default_agent=TEXT,
    subagent_depth=_COUNT,
    username=TEXT,
    mode=mapping(AGENT),
    agent=mapping(AGENT),
    provider=mapping(PROVIDER),
    mcp=mapping()._replace(inside=_servers_misfit),
    formatter=either(BOOLEAN, mapping(_FORMATTER)),
    lsp=either(BOOLEAN, mapping(_LANGUAGE_SERVER)),
    instructions=_TEXTS,
    layout=one_of("auto", "stretch"),
    permission=_PERMISSION,
    tools=mapping(BOOLEAN),
    attachment=mapping(image=_IMAGE),
    enterprise=mapping(url=TEXT),
    tool_output=mapping(max_lines=_POSITIVE, max_bytes=_POSITIVE),
    compaction=mapping(
        auto=BOOLEAN,
        prune=BOOLEAN,
        tail_turns=_COUNT,
        preserve_recent_tokens=_COUNT,
        reserved=_COUNT,
    ),
    experimental=mapping(
        disable_paste_summary=BOOLEAN,
        batch_tool=BOOLEAN,
        openTelemetry=BOOLEAN,
        primary_tools=_TEXTS,
        continue_loop_on_deny=BOOLEAN,
        mcp_timeout=_POSITIVE,
        policies=list_of(_POLICY),
    ),
)


def next_permissions(layer: dict[str, Any]) -> tuple[str, ...] | None:
    """Where the file has `permissions`, the one setting of the next version that is refused."""
    if "permissions" in layer:
        return ("permissions",)
    for section in ("agents", "agent", "mode"):
        for name, agent in table(layer.get(section)).items():
            if "permissions" in table(agent):
                return section, name, "permissions"
    return None
