# Each expect is recorded from the real program, with --skills-record.

- name: a catalog at the top hides the others
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/other/skills/cedar
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}
    /src/kit/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./other"}]}
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot:
    - cedar: ~/.copilot/installed-plugins/shop/kit/skills/cedar

- name: pluginRoot applies to a source with ./ too
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/plugins/kit/skills/cedar
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "metadata": {"pluginRoot": "./plugins"}, "plugins": [{"name": "kit", "source": "./kit"}]}
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot:
    - cedar: ~/.copilot/installed-plugins/shop/kit/skills/cedar

- name: a homepage with no scheme refuses the catalog
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/kit/extra/birch
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit", "homepage": "example.com"}]}
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot: []

- name: an underscore in a name refuses the catalog
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/kit/extra/birch
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}, {"name": "my_kit", "source": "./kit"}]}
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot: []

- name: another entry's npm source refuses the catalog
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/kit/extra/birch
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}, {"name": "other", "source": {"source": "npm", "package": "other"}}]}
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot: []

- name: two entries of one name refuse the catalog
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/kit/extra/birch
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}, {"name": "kit", "source": "./kit"}]}
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot: []

- name: an entry's skills path out of the plugin fails the install
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/kit/extra/birch
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit", "skills": "../shared"}]}
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot: []

- name: a wrong source fails only its own plugin
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/kit/extra/birch
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "other", "source": "./gone"}, {"name": "kit", "source": "./kit"}]}
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot:
    - alder: ~/.copilot/installed-plugins/shop/kit/skills/alder

- name: a manifest's other fields may have any shape
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/kit/extra/birch
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}
    /src/kit/kit/plugin.json: |
      {"name": 3, "skills": "./extra", "version": 1, "author": "Example", "agents": {}}
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot:
    - birch: ~/.copilot/installed-plugins/shop/kit/extra/birch

- name: a manifest that cannot be parsed yields to the next
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/kit/extra/birch
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}
    /src/kit/kit/.plugin/plugin.json: |
      {
    /src/kit/kit/plugin.json: |
      {"name": "kit", "skills": "./extra"}
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot:
    - birch: ~/.copilot/installed-plugins/shop/kit/extra/birch

- name: one path out of the plugin loses every skill
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/kit/extra/birch
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}
    /src/kit/kit/plugin.json: |
      {"skills": ["./extra", "../shared"]}
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot: []

- name: an empty skills means the usual folder, and commands may name a file
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/kit/extra/birch
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}
    /src/kit/kit/plugin.json: |
      {"skills": "", "commands": ["./prompts/ask.md"]}
    /src/kit/kit/prompts/ask.md: |
      Ask.
    /src/kit/kit/commands/go.md: |
      Go.
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot:
    - alder: ~/.copilot/installed-plugins/shop/kit/skills/alder
    - ask: ~/.copilot/installed-plugins/shop/kit/prompts

- name: a portable manifest at the top wins, and has fixed folders
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/kit/extra/birch
  - /src/kit/kit/skills/group/cedar
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}
    /src/kit/kit/plugin.json: |
      {"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "name": "kit", "skills": "./extra"}
    /src/kit/kit/.plugin/plugin.json: |
      {"name": "kit", "skills": "./extra"}
    /src/kit/kit/commands/go.md: |
      Go.
    /src/kit/kit/com.github.copilot/commands/own.md: |
      Go.
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot:
    - alder: ~/.copilot/installed-plugins/shop/kit/skills/alder
    - cedar: ~/.copilot/installed-plugins/shop/kit/skills/group/cedar
    - own: ~/.copilot/installed-plugins/shop/kit/com.github.copilot/commands

- name: a portable manifest with a wrong field loads nothing
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/kit/extra/birch
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}
    /src/kit/kit/plugin.json: |
      {"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "name": "kit", "author": "Example"}
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot: []

- name: a portable plugin has no root skill
  skills:
  - /src/kit/kit
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}
    /src/kit/kit/plugin.json: |
      {"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "name": "kit"}
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot: []

- name: a dangling link anywhere fails the plugin
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/kit/extra/birch
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}
  symlinks:
    /src/kit/kit/docs/old: /src/kit/gone
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot: []

- name: a link to a folder above fails the plugin
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/kit/extra/birch
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}
  symlinks:
    /src/kit/kit/docs/top: /src/kit/kit
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot: []

- name: a link out of the plugin is copied
  skills:
  - /src/kit/kit/skills/alder
  - /src/kit/shared/cedar
  files:
    /src/kit/.github/plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}
  symlinks:
    /src/kit/kit/skills/cedar: /src/kit/shared/cedar
  install:
  - via: copilot-plugin
    from: /src/kit
  expect:
    copilot:
    - alder: ~/.copilot/installed-plugins/shop/kit/skills/alder
    - cedar: ~/.copilot/installed-plugins/shop/kit/skills/cedar
