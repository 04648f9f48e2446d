"""The types of Kilo's settings, where they are not OpenCode's. Many take null, to unset."""

from pytest_skills.clients.opencode import schema as upstream
from pytest_skills.clients.shapes import (
    ANYTHING,
    BOOLEAN,
    FALSE,
    NULL,
    NUMBER,
    TEXT,
    Shape,
    changed,
    either,
    list_of,
    mapping,
    needing,
    one_of,
    whole_number,
)
from pytest_skills.discovery.settings import table


def _or_null(shape: Shape) -> Shape:
    return either(shape, NULL)._replace(name=shape.name)


_UPSTREAM = upstream.CONFIG.known
_TEXTS = list_of(TEXT)
_VARIABLES = mapping(TEXT)
_POSITIVE = whole_number(1)
_ACTION = _or_null(one_of("allow", "ask", "deny"))
_PERMISSION = either(
    _ACTION,
    mapping(
        either(_ACTION, mapping(_ACTION)), (), **dict.fromkeys(upstream.WITHOUT_PATTERNS, _ACTION)
    ),
)
_UNSETTABLE = ("model", "variant", "temperature", "top_p", "prompt", "description", "steps")
AGENT = changed(
    upstream.AGENT,
    **{key: _or_null(upstream.AGENT.known[key]) for key in _UNSETTABLE},
    displayName=TEXT,
    source=TEXT,
    permission=_PERMISSION,
)
_MODEL = changed(
    upstream.MODEL,
    isFree=BOOLEAN,
    reasoning=_or_null(BOOLEAN),
    reasoning_options=ANYTHING,
    variants=mapping(_or_null(mapping(disabled=BOOLEAN))),
)
_PROVIDER = changed(
    upstream.PROVIDER,
    options=changed(upstream.PROVIDER.known["options"], chunkTimeout=_POSITIVE),
    models=mapping(_or_null(_MODEL)),
)
_OAUTH = mapping(
    clientId=TEXT,
    clientSecret=TEXT,
    scope=TEXT,
    callbackPort=whole_number(1, 65_535),
    redirectUri=TEXT,
)
_SERVER = either(
    needing(
        "type",
        "command",
        type=one_of("local"),
        command=_TEXTS,
        environment=_VARIABLES,
        env=_VARIABLES,
        enabled=BOOLEAN,
        timeout=_POSITIVE,
    ),
    needing(
        "type",
        "url",
        type=one_of("remote"),
        url=TEXT,
        headers=_VARIABLES,
        oauth=either(_OAUTH, FALSE),
        enabled=BOOLEAN,
        timeout=_POSITIVE,
    ),
    needing("enabled", enabled=BOOLEAN),
)
# Any other must say which files it serves.
_LANGUAGE_SERVERS = (
    *("deno", "typescript", "vue", "eslint", "oxlint", "biome", "gopls", "ruby-lsp", "ty"),
    *("pyright", "elixir-ls", "zls", "csharp", "razor", "fsharp", "sourcekit-lsp", "rust"),
    *("clangd", "svelte", "astro", "jdtls", "kotlin-ls", "yaml-ls", "lua-ls", "php intelephense"),
    *("prisma", "dart", "ocaml-lsp", "bash", "terraform", "texlab", "dockerfile", "gleam"),
    *("clojure-lsp", "nixd", "tinymist", "haskell-language-server", "julials"),
)
_LSP = _UPSTREAM["lsp"]._replace(
    name='true, false or a mapping in which each custom server has "extensions"',
    accepts=lambda value: (
        _UPSTREAM["lsp"].accepts(value)
        and all(
            name in _LANGUAGE_SERVERS or table(each).get("disabled") or "extensions" in table(each)
            for name, each in table(value).items()
        )
    ),
)
_PERCENTAGE = Shape("a percentage", lambda value: NUMBER.accepts(value) and 0 < value <= 100)
_SWITCHES = (
    *("remote_control", "auto_collapse_reasoning", "shared_agent_board", "privacy_mode"),
    *("hide_prompt_training_models", "web_search"),
)
_NAMES = ("model", "small_model", "subagent_model", "subagent_variant", "default_agent")
_DISPLAYS = ("terminal_command_display", "code_edit_display", "mcp_tool_display")
_EXPERIMENTAL_SWITCHES = (
    *("image_generation", "native_notebook_tools", "task_model_selection", "code_mode"),
    *("sandbox", "sandbox_restrict_network"),
)
_EXPERIMENTAL_TEXTS = (
    "image_generation_model",
    *(f"speech_to_text_{part}" for part in ("model", "base_url", "api_key")),
)

CONFIG = changed(
    upstream.CONFIG,
    **dict.fromkeys(_SWITCHES, BOOLEAN),
    **dict.fromkeys(_NAMES, _or_null(TEXT)),
    **dict.fromkeys(_DISPLAYS, one_of("expanded", "collapsed")),
    skills=mapping(paths=_TEXTS, urls=_TEXTS)._replace(name='like {"paths": ["folder"]}'),
    command=mapping(changed(upstream.COMMAND)),
    retention=mapping(enabled=BOOLEAN, maxAgeDays=NUMBER),
    reasoning_display=one_of("expanded", "preview", "headline"),
    indexing=mapping(enabled=BOOLEAN),
    console=mapping(
        context_sidebar_width=whole_number(250, 800), diff_style=one_of("unified", "split")
    ),
    sandbox=mapping(
        enabled=BOOLEAN,
        network=one_of("allow", "deny"),
        writable_paths=_TEXTS,
        allowed_hosts=_TEXTS,
    ),
    subagent_variant_overrides=_or_null(mapping(_or_null(TEXT))),
    mode=mapping(AGENT),
    agent=mapping(AGENT),
    provider=mapping(_or_null(_PROVIDER)),
    mcp=mapping(_SERVER),
    lsp=_LSP,
    permission=_PERMISSION,
    commit_message=mapping(prompt=TEXT),
    compaction=changed(_UPSTREAM["compaction"], threshold_percent=_or_null(_PERCENTAGE)),
    experimental=changed(
        _UPSTREAM["experimental"],
        **dict.fromkeys(_EXPERIMENTAL_SWITCHES, BOOLEAN),
        **dict.fromkeys(_EXPERIMENTAL_TEXTS, TEXT),
        sandbox_writable_paths=_TEXTS,
    ),
)
