# How `claude plugin install` treats catalogs and manifests. Most scenarios try one plugin for each case.
- name: 'claude-plugin: only the working fields of a manifest are checked'
  skills:
  - /src/kit/author/skills/alder
  - /src/kit/repository/skills/alder
  - /src/kit/keywords/skills/alder
  - /src/kit/homepage/skills/alder
  - /src/kit/mcp-path/skills/alder
  - /src/kit/mcp-untyped/skills/alder
  - /src/kit/agents/skills/alder
  - /src/kit/lsp/skills/alder
  - /src/kit/config/skills/alder
  - /src/kit/colon/skills/alder
  files:
    /src/kit/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [
      {"name": "author", "source": "./author"},
      {"name": "repository", "source": "./repository"},
      {"name": "keywords", "source": "./keywords"},
      {"name": "homepage", "source": "./homepage"},
      {"name": "mcp-path", "source": "./mcp-path"},
      {"name": "mcp-untyped", "source": "./mcp-untyped"},
      {"name": "agents", "source": "./agents"},
      {"name": "lsp", "source": "./lsp"},
      {"name": "config", "source": "./config"},
      {"name": "colon", "source": "./colon"}]}
    /src/kit/author/.claude-plugin/plugin.json: |
      {"name": "author", "author": "Me"}
    /src/kit/repository/.claude-plugin/plugin.json: |
      {"name": "repository", "repository": {"url": "x"}}
    /src/kit/keywords/.claude-plugin/plugin.json: |
      {"name": "keywords", "keywords": "a"}
    /src/kit/homepage/.claude-plugin/plugin.json: |
      {"name": "homepage", "homepage": "x"}
    /src/kit/mcp-path/.claude-plugin/plugin.json: |
      {"name": "mcp-path", "mcpServers": ".mcp.json"}
    /src/kit/mcp-untyped/.claude-plugin/plugin.json: |
      {"name": "mcp-untyped", "mcpServers": {"a": {"url": "https://example.com"}}}
    /src/kit/agents/.claude-plugin/plugin.json: |
      {"name": "agents", "agents": "./agents"}
    /src/kit/lsp/.claude-plugin/plugin.json: |
      {"name": "lsp", "lspServers": {"a": {"command": "true"}}}
    /src/kit/config/.claude-plugin/plugin.json: |
      {"name": "config", "userConfig": {"a": {"type": "string", "description": "A."}}}
    /src/kit/colon/.claude-plugin/plugin.json: |
      {"name": "a:b"}
  install:
  - via: claude-plugin
    from: /src/kit
  expect:
    claude-code:
    - a:b:alder
    - author:alder
    - homepage:alder
    - keywords:alder
    - repository:alder

- name: 'claude-plugin: every field of an entry is checked'
  skills:
  - /src/kit/sound/skills/alder
  - /src/kit/repository/skills/alder
  - /src/kit/homepage/skills/alder
  - /src/kit/tags/skills/alder
  - /src/kit/hooks/skills/alder
  - /src/kit/plus/skills/alder
  files:
    /src/kit/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [
      {"name": "sound", "source": "./sound", "category": "a", "tags": ["a"], "icon": 3},
      {"name": "repository", "source": "./repository", "repository": {"url": "x"}},
      {"name": "homepage", "source": "./homepage", "homepage": "example.com"},
      {"name": "tags", "source": "./tags", "tags": "a"},
      {"name": "hooks", "source": "./hooks", "hooks": {"Other": []}},
      {"name": "a+b", "source": "./plus"}]}
  install:
  - via: claude-plugin
    from: /src/kit
  expect:
    claude-code:
    - sound:alder

- name: 'claude-plugin: the spellings of a source'
  skills:
  - /src/kit/slashes/skills/alder
  - /src/kit/dot/skills/alder
  - /src/kit/climb/skills/alder
  - /src/kit/linked/skills/alder
  - /src/kit/local/skills/alder
  files:
    /src/kit/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [
      {"name": "slashes", "source": ".//slashes/"},
      {"name": "dot", "source": "././dot"},
      {"name": "climb", "source": "./dot/../climb"},
      {"name": "linked", "source": "./link"},
      {"name": "local", "source": {"source": "local", "path": "./local"}}]}
  symlinks:
    /src/kit/link: /src/kit/linked
  install:
  - via: claude-plugin
    from: /src/kit
  expect:
    claude-code:
    - linked:alder
    - slashes:alder

- name: 'claude-plugin: pluginRoot serves bare names only'
  skills:
  - /src/kit/bare/skills/alder
  - /src/kit/deep/skills/alder
  files:
    /src/kit/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "metadata": {"pluginRoot": "."}, "plugins": [
      {"name": "bare", "source": "bare"},
      {"name": "deep", "source": "deep/."}]}
  install:
  - via: claude-plugin
    from: /src/kit
  expect:
    claude-code:
    - bare:alder

- name: 'claude-plugin: a wrong hook costs the plugin only if it may guard permissions'
  skills:
  - /src/kit/stop/skills/alder
  - /src/kit/guard/skills/alder
  - /src/kit/wrapped/skills/alder
  - /src/kit/bare-file/skills/alder
  - /src/kit/sound-file/skills/alder
  - /src/kit/listed/skills/alder
  files:
    /src/kit/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [
      {"name": "stop", "source": "./stop"},
      {"name": "guard", "source": "./guard"},
      {"name": "wrapped", "source": "./wrapped"},
      {"name": "bare-file", "source": "./bare-file"},
      {"name": "sound-file", "source": "./sound-file"},
      {"name": "listed", "source": "./listed"}]}
    /src/kit/stop/.claude-plugin/plugin.json: |
      {"name": "stop", "hooks": {"Stop": [{"hooks": [{}]}]}}
    /src/kit/guard/.claude-plugin/plugin.json: |
      {"name": "guard", "hooks": {"PreToolUse": [{"hooks": [{}]}]}}
    /src/kit/wrapped/.claude-plugin/plugin.json: |
      {"name": "wrapped", "hooks": {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}}}
    /src/kit/bare-file/.claude-plugin/plugin.json: |
      {"name": "bare-file"}
    /src/kit/sound-file/.claude-plugin/plugin.json: |
      {"name": "sound-file"}
    /src/kit/listed/.claude-plugin/plugin.json: |
      {"name": "listed", "hooks": "./more.json"}
    /src/kit/bare-file/hooks/hooks.json: |
      {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}
    /src/kit/sound-file/hooks/hooks.json: |
      {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}}
    /src/kit/listed/more.json: |
      {"PreToolUse": [1]}
  install:
  - via: claude-plugin
    from: /src/kit
  expect:
    claude-code:
    - sound-file:alder
    - stop:alder

- name: 'claude-plugin: dependencies and defaultEnabled'
  skills:
  - /src/kit/needs/skills/alder
  - /src/kit/needed/skills/alder
  - /src/kit/unneeded/skills/alder
  - /src/kit/lacks/skills/alder
  - /src/kit/foreign/skills/alder
  - /src/kit/entry-lacks/skills/alder
  - /src/kit/entry-on/skills/alder
  files:
    /src/kit/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [
      {"name": "needs", "source": "./needs"},
      {"name": "needed", "source": "./needed"},
      {"name": "unneeded", "source": "./unneeded"},
      {"name": "lacks", "source": "./lacks"},
      {"name": "foreign", "source": "./foreign"},
      {"name": "entry-lacks", "source": "./entry-lacks", "dependencies": ["gone"]},
      {"name": "entry-on", "source": "./entry-on", "defaultEnabled": true}]}
    /src/kit/needs/.claude-plugin/plugin.json: |
      {"name": "needs", "dependencies": ["needed"]}
    /src/kit/needed/.claude-plugin/plugin.json: |
      {"name": "needed", "defaultEnabled": false}
    /src/kit/unneeded/.claude-plugin/plugin.json: |
      {"name": "unneeded", "defaultEnabled": false}
    /src/kit/lacks/.claude-plugin/plugin.json: |
      {"name": "lacks", "dependencies": ["gone"]}
    /src/kit/foreign/.claude-plugin/plugin.json: |
      {"name": "foreign", "dependencies": ["a@other"]}
    /src/kit/entry-lacks/.claude-plugin/plugin.json: |
      {"name": "entry-lacks"}
    /src/kit/entry-on/.claude-plugin/plugin.json: |
      {"name": "entry-on", "defaultEnabled": false}
  install:
  - via: claude-plugin
    from: /src/kit
  expect:
    claude-code:
    - entry-on:alder
    - needed:alder
    - needs:alder

- name: 'claude-plugin: commands of the manifest and of the entry'
  skills:
  - /src/kit/named/skills/alder
  - /src/kit/none/skills/alder
  - /src/kit/added/skills/alder
  files:
    /src/kit/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [
      {"name": "named", "source": "./named"},
      {"name": "none", "source": "./none"},
      {"name": "added", "source": "./added", "commands": "./run.md"}]}
    /src/kit/named/.claude-plugin/plugin.json: |
      {"name": "named", "commands": {"start": {"source": "./run.md"}, "about": {"content": "Tell."}}}
    /src/kit/none/.claude-plugin/plugin.json: |
      {"name": "none", "commands": []}
    /src/kit/added/.claude-plugin/plugin.json: |
      {"name": "added"}
    /src/kit/named/run.md: |
      Do it.
    /src/kit/named/commands/go.md: |
      Do it.
    /src/kit/none/commands/go.md: |
      Do it.
    /src/kit/added/run.md: |
      Do it.
    /src/kit/added/commands/go.md: |
      Do it.
  install:
  - via: claude-plugin
    from: /src/kit
  expect:
    claude-code:
    - added:alder
    - added:go
    - added:run
    - named:about
    - named:alder
    - named:start
    - none:alder

- name: 'claude-plugin: a submodule is fetched only if .gitmodules has its address'
  skills:
  - /src/kit/listed/skills/alder
  - /src/kit/unlisted/skills/alder
  files:
    /src/kit/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [
      {"name": "listed", "source": "./listed"},
      {"name": "unlisted", "source": "./unlisted"}]}
    /src/kit/listed/.claude-plugin/plugin.json: |
      {"name": "listed"}
    /src/kit/unlisted/.claude-plugin/plugin.json: |
      {"name": "unlisted"}
    /src/kit/.gitmodules: |
      [submodule "a"]
      path = listed/skills/alder
      url = ../a.git
  git:
  - .
  - /src/kit
  - /src/kit/listed/skills/alder
  - /src/kit/unlisted/skills/alder
  install:
  - via: claude-plugin
    from: /src/kit
  expect:
    claude-code:
    - listed:alder

- name: 'claude-plugin: a marketplace called agent.skills'
  skills:
  - /src/kit/kit/skills/alder
  files:
    /src/kit/.claude-plugin/marketplace.json: |
      {"name": "agent.skills", "owner": {"name": "Example"}, "plugins": [
      {"name": "kit", "source": "./kit"}]}
  install:
  - via: claude-plugin
    from: /src/kit
  expect:
    claude-code: []

- name: 'claude-plugin: a marketplace called agent_skills'
  skills:
  - /src/kit/kit/skills/alder
  files:
    /src/kit/.claude-plugin/marketplace.json: |
      {"name": "agent_skills", "owner": {"name": "Example"}, "plugins": [
      {"name": "kit", "source": "./kit"}]}
  install:
  - via: claude-plugin
    from: /src/kit
  expect:
    claude-code:
    - kit:alder

- name: 'claude-plugin: a marketplace called claude-plugins-extra'
  skills:
  - /src/kit/kit/skills/alder
  files:
    /src/kit/.claude-plugin/marketplace.json: |
      {"name": "claude-plugins-extra", "owner": {"name": "Example"}, "plugins": [
      {"name": "kit", "source": "./kit"}]}
  install:
  - via: claude-plugin
    from: /src/kit
  expect:
    claude-code: []

- name: 'claude-plugin: a marketplace called my-claude-plugins'
  skills:
  - /src/kit/kit/skills/alder
  files:
    /src/kit/.claude-plugin/marketplace.json: |
      {"name": "my-claude-plugins", "owner": {"name": "Example"}, "plugins": [
      {"name": "kit", "source": "./kit"}]}
  install:
  - via: claude-plugin
    from: /src/kit
  expect:
    claude-code:
    - kit:alder

- name: 'claude-plugin: a marketplace called claudeai-kit'
  skills:
  - /src/kit/kit/skills/alder
  files:
    /src/kit/.claude-plugin/marketplace.json: |
      {"name": "claudeai-kit", "owner": {"name": "Example"}, "plugins": [
      {"name": "kit", "source": "./kit"}]}
  install:
  - via: claude-plugin
    from: /src/kit
  expect:
    claude-code: []

- name: 'claude-plugin: a marketplace called my+shop'
  skills:
  - /src/kit/kit/skills/alder
  files:
    /src/kit/.claude-plugin/marketplace.json: |
      {"name": "my+shop", "owner": {"name": "Example"}, "plugins": [
      {"name": "kit", "source": "./kit"}]}
  install:
  - via: claude-plugin
    from: /src/kit
  expect:
    claude-code: []

- name: 'claude-plugin: with --plugin-dir only the name is judged more strictly'
  skills:
  - /src/author/skills/alder
  - /src/mcp-path/skills/alder
  - /src/colon/skills/alder
  - /src/unwanted/skills/alder
  - /src/lacks/skills/alder
  - /src/needs/skills/alder
  files:
    /src/author/.claude-plugin/plugin.json: |
      {"name": "author", "author": "Me"}
    /src/mcp-path/.claude-plugin/plugin.json: |
      {"name": "mcp-path", "mcpServers": ".mcp.json"}
    /src/colon/.claude-plugin/plugin.json: |
      {"name": "a:b"}
    /src/unwanted/.claude-plugin/plugin.json: |
      {"name": "unwanted", "defaultEnabled": false}
    /src/lacks/.claude-plugin/plugin.json: |
      {"name": "lacks", "dependencies": ["gone"]}
    /src/needs/.claude-plugin/plugin.json: |
      {"name": "needs", "dependencies": ["author"]}
  plugin_dirs:
  - /src/author
  - /src/mcp-path
  - /src/colon
  - /src/unwanted
  - /src/lacks
  - /src/needs
  expect:
    claude-code:
    - author:alder: /src/author/skills/alder
    - needs:alder: /src/needs/skills/alder

- name: 'claude-plugin: a list of hooks in an entry may not guard permissions'
  skills:
  - /src/kit/stop/skills/alder
  - /src/kit/guard/skills/alder
  - /src/kit/object/skills/alder
  files:
    /src/kit/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [
      {"name": "stop", "source": "./stop", "hooks": [{"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}]},
      {"name": "guard", "source": "./guard", "hooks": [{"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}]},
      {"name": "object", "source": "./object", "hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}}]}
  install:
  - via: claude-plugin
    from: /src/kit
  expect:
    claude-code:
    - object:alder
    - stop:alder
