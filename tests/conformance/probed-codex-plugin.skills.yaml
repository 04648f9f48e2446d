# How `codex plugin add` treats catalogs and manifests. Most scenarios try one plugin for each case.
- name: 'codex-plugin: the types of a manifest''s fields'
  skills:
  - /src/kit/keywords-text/skills/alder
  - /src/kit/keywords-null/skills/alder
  - /src/kit/version-null/skills/alder
  - /src/kit/version-blank/skills/alder
  - /src/kit/version-spaced/skills/alder
  - /src/kit/apps-list/skills/alder
  - /src/kit/hooks-number/skills/alder
  - /src/kit/description-list/skills/alder
  - /src/kit/interface-empty-list/skills/alder
  - /src/kit/interface-text/skills/alder
  - /src/kit/capabilities-text/skills/alder
  - /src/kit/both-spellings/skills/alder
  - /src/kit/support-number/skills/alder
  - /src/kit/dark-logo/skills/alder
  files:
    /src/kit/.agents/plugins/marketplace.json: |
      {"name": "shop", "plugins": [
      {"name": "keywords-text", "source": "./keywords-text"},
      {"name": "keywords-null", "source": "./keywords-null"},
      {"name": "version-null", "source": "./version-null"},
      {"name": "version-blank", "source": "./version-blank"},
      {"name": "version-spaced", "source": "./version-spaced"},
      {"name": "apps-list", "source": "./apps-list"},
      {"name": "hooks-number", "source": "./hooks-number"},
      {"name": "description-list", "source": "./description-list"},
      {"name": "interface-empty-list", "source": "./interface-empty-list"},
      {"name": "interface-text", "source": "./interface-text"},
      {"name": "capabilities-text", "source": "./capabilities-text"},
      {"name": "both-spellings", "source": "./both-spellings"},
      {"name": "support-number", "source": "./support-number"},
      {"name": "dark-logo", "source": "./dark-logo"}
      ]}
    /src/kit/keywords-text/.codex-plugin/plugin.json: |
      {"name": "keywords-text", "keywords": "a"}
    /src/kit/keywords-null/.codex-plugin/plugin.json: |
      {"name": "keywords-null", "keywords": null}
    /src/kit/version-null/.codex-plugin/plugin.json: |
      {"name": "version-null", "version": null}
    /src/kit/version-blank/.codex-plugin/plugin.json: |
      {"name": "version-blank", "version": " "}
    /src/kit/version-spaced/.codex-plugin/plugin.json: |
      {"name": "version-spaced", "version": "1 b"}
    /src/kit/apps-list/.codex-plugin/plugin.json: |
      {"name": "apps-list", "apps": []}
    /src/kit/hooks-number/.codex-plugin/plugin.json: |
      {"name": "hooks-number", "hooks": 1, "mcpServers": 1, "author": 1, "extensions": 1}
    /src/kit/description-list/.codex-plugin/plugin.json: |
      {"name": "description-list", "description": []}
    /src/kit/interface-empty-list/.codex-plugin/plugin.json: |
      {"name": "interface-empty-list", "interface": []}
    /src/kit/interface-text/.codex-plugin/plugin.json: |
      {"name": "interface-text", "interface": "a"}
    /src/kit/capabilities-text/.codex-plugin/plugin.json: |
      {"name": "capabilities-text", "interface": {"capabilities": "Read"}}
    /src/kit/both-spellings/.codex-plugin/plugin.json: |
      {"name": "both-spellings", "interface": {"websiteURL": "a", "websiteUrl": "a"}}
    /src/kit/support-number/.codex-plugin/plugin.json: |
      {"name": "support-number", "interface": {"supportURL": 1, "brandColorDark": 1}}
    /src/kit/dark-logo/.codex-plugin/plugin.json: |
      {"name": "dark-logo", "interface": {"logoDark": 1}}
  install:
  - via: codex-plugin
    from: /src/kit
  expect:
    codex:
    - hooks-number:alder: ~/.codex/plugins/cache/shop/hooks-number/local/skills/alder
    - interface-empty-list:alder: ~/.codex/plugins/cache/shop/interface-empty-list/local/skills/alder
    - support-number:alder: ~/.codex/plugins/cache/shop/support-number/local/skills/alder
    - version-null:alder: ~/.codex/plugins/cache/shop/version-null/local/skills/alder

- name: 'codex-plugin: a manifest''s JSON is strict'
  skills:
  - /src/kit/twice/skills/alder
  - /src/kit/other-twice/skills/alder
  - /src/kit/nan/skills/alder
  - /src/kit/half/skills/alder
  - /src/kit/half-read/skills/alder
  - /src/kit/nameless/skills/alder
  - /src/kit/list/skills/alder
  - /src/kit/no-second-try/skills/alder
  files:
    /src/kit/.agents/plugins/marketplace.json: |
      {"name": "shop", "plugins": [
      {"name": "twice", "source": "./twice"},
      {"name": "other-twice", "source": "./other-twice"},
      {"name": "nan", "source": "./nan"},
      {"name": "half", "source": "./half"},
      {"name": "half-read", "source": "./half-read"},
      {"name": "nameless", "source": "./nameless"},
      {"name": "list", "source": "./list"},
      {"name": "no-second-try", "source": "./no-second-try"}
      ]}
    /src/kit/twice/.codex-plugin/plugin.json: '{"name": "twice", "name": "twice"}'
    /src/kit/other-twice/.codex-plugin/plugin.json: '{"name": "other-twice", "x": 1, "x": 2}'
    /src/kit/nan/.codex-plugin/plugin.json: '{"name": "nan", "x": NaN}'
    /src/kit/half/.codex-plugin/plugin.json: '{"name": "half", "x": "\ud800"}'
    /src/kit/half-read/.codex-plugin/plugin.json: '{"name": "half-read", "description": "\ud800"}'
    /src/kit/nameless/.codex-plugin/plugin.json: '{"version": "2.0.0"}'
    /src/kit/list/.codex-plugin/plugin.json: '[]'
    /src/kit/no-second-try/.codex-plugin/plugin.json: '{'
    /src/kit/no-second-try/.claude-plugin/plugin.json: |
      {"name": "no-second-try"}
  install:
  - via: codex-plugin
    from: /src/kit
  expect:
    codex:
    - 2.0.0:alder: ~/.codex/plugins/cache/shop/nameless/2.0.0/skills/alder
    - half:alder: ~/.codex/plugins/cache/shop/half/local/skills/alder
    - local:alder: ~/.codex/plugins/cache/shop/list/local/skills/alder
    - other-twice:alder: ~/.codex/plugins/cache/shop/other-twice/local/skills/alder

- name: 'codex-plugin: paths to skills'
  skills:
  - /src/kit/mixed/skills/alder
  - /src/kit/dot/skills/alder
  - /src/kit/slashes/skills/alder
  - /src/kit/partly/skills/alder
  - /src/kit/hidden/skills/alder
  - /src/kit/mixed/extra/birch
  - /src/kit/dot/extra/birch
  - /src/kit/slashes/extra/birch
  - /src/kit/partly/extra/birch
  - /src/kit/hidden/.own/birch
  files:
    /src/kit/.agents/plugins/marketplace.json: |
      {"name": "shop", "plugins": [
      {"name": "mixed", "source": "./mixed"},
      {"name": "dot", "source": "./dot"},
      {"name": "slashes", "source": "./slashes"},
      {"name": "partly", "source": "./partly"},
      {"name": "hidden", "source": "./hidden"}
      ]}
    /src/kit/mixed/.codex-plugin/plugin.json: |
      {"name": "mixed", "skills": ["./extra", 1]}
    /src/kit/dot/.codex-plugin/plugin.json: |
      {"name": "dot", "skills": "./."}
    /src/kit/slashes/.codex-plugin/plugin.json: |
      {"name": "slashes", "skills": ".//extra"}
    /src/kit/partly/.codex-plugin/plugin.json: |
      {"name": "partly", "skills": ["skills", "./extra"]}
    /src/kit/hidden/.codex-plugin/plugin.json: |
      {"name": "hidden", "skills": "./.own"}
  install:
  - via: codex-plugin
    from: /src/kit
  expect:
    codex:
    - dot:alder: ~/.codex/plugins/cache/shop/dot/local/skills/alder
    - dot:birch: ~/.codex/plugins/cache/shop/dot/local/extra/birch
    - hidden:birch: ~/.codex/plugins/cache/shop/hidden/local/.own/birch
    - mixed:alder: ~/.codex/plugins/cache/shop/mixed/local/skills/alder
    - partly:birch: ~/.codex/plugins/cache/shop/partly/local/extra/birch
    - slashes:alder: ~/.codex/plugins/cache/shop/slashes/local/skills/alder

- name: 'codex-plugin: portable manifests'
  skills:
  - /src/kit/plain/skills/alder
  - /src/kit/Upper/skills/alder
  - /src/kit/a.b/skills/alder
  - /src/kit/author-text/skills/alder
  - /src/kit/author-more/skills/alder
  - /src/kit/license-null/skills/alder
  - /src/kit/newer/skills/alder
  - /src/kit/bad-extension/skills/alder
  - /src/kit/bad-overlay/skills/alder
  - /src/kit/unread-overlay/skills/alder
  - /src/kit/plain/extra/birch
  - /src/kit/plain/skills/group/cedar
  files:
    /src/kit/.agents/plugins/marketplace.json: |
      {"name": "shop", "plugins": [
      {"name": "plain", "source": "./plain"},
      {"name": "Upper", "source": "./Upper"},
      {"name": "a.b", "source": "./a.b"},
      {"name": "author-text", "source": "./author-text"},
      {"name": "author-more", "source": "./author-more"},
      {"name": "license-null", "source": "./license-null"},
      {"name": "newer", "source": "./newer"},
      {"name": "bad-extension", "source": "./bad-extension"},
      {"name": "bad-overlay", "source": "./bad-overlay"},
      {"name": "unread-overlay", "source": "./unread-overlay"}
      ]}
    /src/kit/plain/plugin.json: |
      {"name": "plain", "$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "skills": "./extra", "version": "1 b"}
    /src/kit/Upper/plugin.json: |
      {"name": "Upper", "$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json"}
    /src/kit/a.b/plugin.json: |
      {"name": "a.b", "$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json"}
    /src/kit/author-text/plugin.json: |
      {"name": "author-text", "$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "author": "A"}
    /src/kit/author-more/plugin.json: |
      {"name": "author-more", "$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "author": {"name": "A", "x": "y"}}
    /src/kit/license-null/plugin.json: |
      {"name": "license-null", "$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "license": null}
    /src/kit/newer/plugin.json: |
      {"name": "newer", "$schema": "https://agent-plugins.org/schemas/1.1.0/plugin.schema.json"}
    /src/kit/bad-extension/plugin.json: |
      {"name": "bad-extension", "$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "extensions": {"com.openai": {"apps": 1}}}
    /src/kit/bad-overlay/plugin.json: |
      {"name": "bad-overlay", "$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json"}
    /src/kit/bad-overlay/.codex-plugin/plugin.json: |
      {"name": "bad-overlay", "apps": 1}
    /src/kit/unread-overlay/plugin.json: |
      {"name": "unread-overlay", "$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "extensions": {"com.openai": {}}}
    /src/kit/unread-overlay/.codex-plugin/plugin.json: |
      {"name": "unread-overlay", "apps": 1}
  install:
  - via: codex-plugin
    from: /src/kit
  expect:
    codex:
    - a.b:alder: ~/.codex/plugins/cache/shop/a.b/1.0.0/skills/alder
    - plain:alder: ~/.codex/plugins/cache/shop/plain/agent-plugins-628568d399e63d8f42cc8b1d/skills/alder
    - unread-overlay:alder: ~/.codex/plugins/cache/shop/unread-overlay/1.0.0/skills/alder

- name: 'codex-plugin: sources'
  skills:
  - /src/kit/dot-inside/skills/alder
  - /src/kit/slash/skills/alder
  - /src/kit/bare/skills/alder
  - /src/kit/untyped/skills/alder
  - /src/kit/cloned/skills/alder
  - /src/kit/subdir/skills/alder
  - /src/kit/no-repository/skills/alder
  files:
    /src/kit/.agents/plugins/marketplace.json: |
      {"name": "shop", "plugins": [
      {"name": "dot-inside", "source": "././dot-inside"},
      {"name": "slash", "source": "./slash/"},
      {"name": "bare", "source": "bare"},
      {"name": "untyped", "source": {"path": "./untyped"}},
      {"name": "cloned", "source": {"source": "url", "url": "./", "path": "cloned"}},
      {"name": "subdir", "source": {"source": "git-subdir", "url": "./", "path": "./subdir"}},
      {"name": "no-repository", "source": {"source": "url", "url": "./no-repository"}}
      ]}
    /src/kit/dot-inside/.codex-plugin/plugin.json: |
      {"name": "dot-inside"}
    /src/kit/slash/.codex-plugin/plugin.json: |
      {"name": "slash"}
    /src/kit/bare/.codex-plugin/plugin.json: |
      {"name": "bare"}
    /src/kit/untyped/.codex-plugin/plugin.json: |
      {"name": "untyped"}
    /src/kit/cloned/.codex-plugin/plugin.json: |
      {"name": "cloned"}
    /src/kit/subdir/.codex-plugin/plugin.json: |
      {"name": "subdir"}
    /src/kit/no-repository/.codex-plugin/plugin.json: |
      {"name": "no-repository"}
  install:
  - via: codex-plugin
    from: /src/kit
  expect:
    codex:
    - cloned:alder: ~/.codex/plugins/cache/shop/cloned/local/skills/alder
    - slash:alder: ~/.codex/plugins/cache/shop/slash/local/skills/alder
    - subdir:alder: ~/.codex/plugins/cache/shop/subdir/local/skills/alder

- name: 'codex-plugin: Cursor''s catalog takes a bare path'
  skills:
  - /src/kit/bare/skills/alder
  files:
    /src/kit/.cursor-plugin/marketplace.json: |
      {"name": "shop", "plugins": [
      {"name": "bare", "source": "bare"}
      ]}
    /src/kit/bare/.codex-plugin/plugin.json: |
      {"name": "bare"}
  install:
  - via: codex-plugin
    from: /src/kit
  expect:
    codex:
    - bare:alder: ~/.codex/plugins/cache/shop/bare/local/skills/alder

- name: 'codex-plugin: policies'
  skills:
  - /src/kit/off/skills/alder
  - /src/kit/nobody/skills/alder
  - /src/kit/chat/skills/alder
  - /src/kit/ours/skills/alder
  - /src/kit/empty/skills/alder
  files:
    /src/kit/.agents/plugins/marketplace.json: |
      {"name": "shop", "plugins": [
      {"name": "off", "source": "./off", "policy": {"installation": "NOT_AVAILABLE"}},
      {"name": "nobody", "source": "./nobody", "policy": {"products": []}},
      {"name": "chat", "source": "./chat", "policy": {"products": ["CHATGPT"]}},
      {"name": "ours", "source": "./ours", "policy": {"products": ["codex"]}},
      {"name": "empty", "source": "./empty", "policy": []}
      ]}
    /src/kit/off/.codex-plugin/plugin.json: |
      {"name": "off"}
    /src/kit/nobody/.codex-plugin/plugin.json: |
      {"name": "nobody"}
    /src/kit/chat/.codex-plugin/plugin.json: |
      {"name": "chat"}
    /src/kit/ours/.codex-plugin/plugin.json: |
      {"name": "ours"}
    /src/kit/empty/.codex-plugin/plugin.json: |
      {"name": "empty"}
  install:
  - via: codex-plugin
    from: /src/kit
  expect:
    codex:
    - empty:alder: ~/.codex/plugins/cache/shop/empty/local/skills/alder
    - ours:alder: ~/.codex/plugins/cache/shop/ours/local/skills/alder

- name: 'codex-plugin: one wrong policy spoils the catalog'
  skills:
  - /src/kit/good/skills/alder
  - /src/kit/bad/skills/alder
  files:
    /src/kit/.agents/plugins/marketplace.json: |
      {"name": "shop", "plugins": [
      {"name": "good", "source": "./good"},
      {"name": "bad", "source": "./bad", "policy": {"authentication": "NONE"}}
      ]}
    /src/kit/good/.codex-plugin/plugin.json: |
      {"name": "good"}
    /src/kit/bad/.codex-plugin/plugin.json: |
      {"name": "bad"}
  install:
  - via: codex-plugin
    from: /src/kit
  expect:
    codex: []

- name: 'codex-plugin: an entry is checked only where it stands in for a manifest'
  skills:
  - /src/kit/any-key/skills/alder
  - /src/kit/version/skills/alder
  - /src/kit/beside/skills/alder
  files:
    /src/kit/.agents/plugins/marketplace.json: |
      {"name": "shop", "plugins": [
      {"name": "any-key", "source": "./any-key", "x": 1},
      {"name": "version", "source": "./version", "version": 1},
      {"name": "beside", "source": "./beside", "version": 1}
      ]}
    /src/kit/beside/.codex-plugin/plugin.json: |
      {"name": "beside"}
  install:
  - via: codex-plugin
    from: /src/kit
  expect:
    codex:
    - any-key:alder: ~/.codex/plugins/cache/shop/any-key/local/skills/alder
    - beside:alder: ~/.codex/plugins/cache/shop/beside/local/skills/alder

- name: 'codex-plugin: a linked manifest'
  skills:
  - /src/kit/file/skills/alder
  - /src/kit/folder/skills/alder
  - /src/kit/root/skills/alder
  - /src/kit/root-described/skills/alder
  - /src/kit/root-both/skills/alder
  - /src/kit/file-described/skills/alder
  - /src/kit/fallback/skills/alder
  files:
    /src/kit/.agents/plugins/marketplace.json: |
      {"name": "shop", "plugins": [
      {"name": "file", "source": "./file"},
      {"name": "folder", "source": "./folder"},
      {"name": "root", "source": "./root"},
      {"name": "root-described", "source": "./root-described", "description": "A kit."},
      {"name": "root-both", "source": "./root-both", "description": "A kit."},
      {"name": "file-described", "source": "./file-described", "description": "A kit."},
      {"name": "fallback", "source": "./fallback"}
      ]}
    /src/kit/file/real.json: |
      {"name": "file"}
    /src/kit/folder/real/plugin.json: |
      {"name": "folder"}
    /src/kit/root/.codex-plugin/plugin.json: |
      {"name": "root"}
    /src/kit/root/real.json: |
      {"name": "root"}
    /src/kit/root-described/real.json: |
      {"name": "root-described"}
    /src/kit/root-both/.codex-plugin/plugin.json: |
      {"name": "root-both"}
    /src/kit/root-both/real.json: |
      {"name": "root-both"}
    /src/kit/file-described/real.json: |
      {"name": "file-described"}
    /src/kit/fallback/real.json: |
      {"name": "fallback"}
    /src/kit/fallback/.claude-plugin/plugin.json: |
      {"name": "fallback"}
  symlinks:
    /src/kit/file/.codex-plugin/plugin.json: /src/kit/file/real.json
    /src/kit/folder/.codex-plugin: /src/kit/folder/real
    /src/kit/root/plugin.json: /src/kit/root/real.json
    /src/kit/root-described/plugin.json: /src/kit/root-described/real.json
    /src/kit/root-both/plugin.json: /src/kit/root-both/real.json
    /src/kit/file-described/.codex-plugin/plugin.json: /src/kit/file-described/real.json
    /src/kit/fallback/.codex-plugin/plugin.json: /src/kit/fallback/real.json
  install:
  - via: codex-plugin
    from: /src/kit
  expect:
    codex:
    - file-described:alder: ~/.codex/plugins/cache/shop/file-described/local/skills/alder
    - root-both:alder: ~/.codex/plugins/cache/shop/root-both/local/skills/alder
    - root-described:alder: ~/.codex/plugins/cache/shop/root-described/local/skills/alder

- name: 'codex-plugin: commands become skills'
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/listed/skills/alder
  - /src/kit/portable/skills/alder
  - /src/kit/kit/skills/source-command-own
  files:
    /src/kit/.agents/plugins/marketplace.json: |
      {"name": "shop", "plugins": [
      {"name": "kit", "source": "./kit"},
      {"name": "listed", "source": "./listed"},
      {"name": "portable", "source": "./portable"}
      ]}
    /src/kit/kit/.codex-plugin/plugin.json: |
      {"name": "kit"}
    /src/kit/kit/commands/Go On.md: |
      ---
      description: Go.
      ---
      Go.
    /src/kit/kit/commands/a/b.md: |
      ---
      description: Go.
      ---
    /src/kit/kit/commands/args.md: |
      ---
      description: Go.
      ---
      $ARGUMENTS
    /src/kit/kit/commands/plain.md: |
      Go.
    /src/kit/kit/commands/own.md: |
      ---
      description: Go.
      ---
    /src/kit/listed/.codex-plugin/plugin.json: |
      {"name": "listed", "commands": ["./prompts"]}
    /src/kit/listed/commands/no.md: |
      ---
      description: Go.
      ---
    /src/kit/listed/prompts/yes.md: |
      ---
      description: Go.
      ---
    /src/kit/portable/plugin.json: |
      {"name": "portable", "$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json"}
    /src/kit/portable/commands/no.md: |
      ---
      description: Go.
      ---
  install:
  - via: codex-plugin
    from: /src/kit
  expect:
    codex:
    - kit:alder: ~/.codex/plugins/cache/shop/kit/local/skills/alder
    - kit:source-command-a-b: ~/.codex/plugins/cache/shop/kit/local/.codex-plugin/migrated-command-skills/source-command-a-b
    - kit:source-command-go-on: ~/.codex/plugins/cache/shop/kit/local/.codex-plugin/migrated-command-skills/source-command-go-on
    - kit:source-command-own: ~/.codex/plugins/cache/shop/kit/local/skills/source-command-own
    - listed:alder: ~/.codex/plugins/cache/shop/listed/local/skills/alder
    - listed:source-command-yes: ~/.codex/plugins/cache/shop/listed/local/.codex-plugin/migrated-command-skills/source-command-yes
    - portable:alder: ~/.codex/plugins/cache/shop/portable/1.0.0/skills/alder

- name: 'codex-plugin: a reserved name'
  skills:
  - /src/kit/skills/alder
  files:
    /src/kit/.agents/plugins/marketplace.json: |
      {"name": "workspace-directory", "plugins": [{"name": "kit", "source": "./"}]}
    /src/kit/.codex-plugin/plugin.json: |
      {"name": "kit"}
  install:
  - via: codex-plugin
    from: /src/kit
  expect:
    codex: []

- name: 'codex-plugin: the catalog''s own repository, by a git address'
  skills:
  - /src/kit/skills/alder
  files:
    /src/kit/.agents/plugins/marketplace.json: |
      {"name": "shop", "plugins": [{"name": "kit", "source": {"source": "url", "url": "./"}}]}
    /src/kit/.codex-plugin/plugin.json: |
      {"name": "kit"}
  install:
  - via: codex-plugin
    from: /src/kit
  expect:
    codex:
    - kit:alder: ~/.codex/plugins/cache/shop/kit/local/skills/alder
