# Each scenario asks the last release before a change and the first one after it.
# Each expect is recorded from the real program, with --skills-record.

- name: paths holds a skill back
  skills:
  - at: .claude/skills/a
    paths: src/**
  expect:
    claude-code@2.1.37:
    - a: .claude/skills/a
    claude-code@2.1.38: []

- name: user-invocable false leaves the reply
  skills:
  - at: .claude/skills/a
    user-invocable: false
  expect:
    claude-code@2.1.73:
    - a: .claude/skills/a
    claude-code@2.1.74: []

- name: paths may be a list
  skills:
  - at: .claude/skills/a
    paths:
    - src/**
  expect:
    claude-code@2.1.83:
    - a: .claude/skills/a
    claude-code@2.1.84: []

- name: a worktree takes the main checkout's commands
  git:
  - ../checkout
  files:
    .git: |
      gitdir: {{root}}/code/checkout/.git/worktrees/wt
    ../checkout/.git/worktrees/wt/commondir: |
      ../..
    ../checkout/.git/worktrees/wt/HEAD: |
      ref: refs/heads/wt
    ../checkout/.git/worktrees/wt/gitdir: |
      {{project}}/.git
    ../checkout/.claude/commands/c.md: |
      x
  expect:
    claude-code@2.1.89: []
    claude-code@2.1.90:
    - c

- name: a plugin's folder names are cleaned
  skills:
  - at: ../plug/skills/h.i
    name: null
  files:
    ../plug/.claude-plugin/plugin.json: |
      {"name": "kit"}
  plugin_dirs:
  - ../plug
  expect:
    claude-code@2.1.92:
    - kit:h.i: ../plug/skills/h.i
    claude-code@2.1.94:
    - kit:h-i: ../plug/skills/h.i

- name: an override of off leaves the reply
  skills:
  - .claude/skills/a
  files:
    .claude/settings.json: |
      {"skillOverrides": {"a": "off"}}
  expect:
    claude-code@2.1.198:
    - a: .claude/skills/a
    claude-code@2.1.199: []

- name: a plugin's labels get its prefix
  skills:
  - at: ../plug/skills/b
    name: y
  files:
    ../plug/.claude-plugin/plugin.json: |
      {"name": "kit"}
  plugin_dirs:
  - ../plug
  expect:
    claude-code@2.1.215:
    - y: ../plug/skills/b
    claude-code@2.1.216:
    - kit:y: ../plug/skills/b

- name: yes is true
  files:
    .claude/skills/a/SKILL.md: |
      ---
      name: a
      description: A skill.
      user-invocable: yes
      ---
      Body.
  expect:
    claude-code@2.1.217: []
    claude-code@2.1.218:
    - a

- name: a plugin's prefix is not doubled
  skills:
  - at: ../plug/skills/b
    name: kit:y
  files:
    ../plug/.claude-plugin/plugin.json: |
      {"name": "kit"}
  plugin_dirs:
  - ../plug
  expect:
    claude-code@2.1.245:
    - kit:kit:y: ../plug/skills/b
    claude-code@2.1.246:
    - kit:y: ../plug/skills/b

- name: anthropic-skills is reserved
  skills:
  - .claude/skills/anthropic-skills
  expect:
    claude-code@2.1.281:
    - anthropic-skills: .claude/skills/anthropic-skills
    claude-code@2.1.282: []

- name: a label has at most 256 characters
  skills:
  - at: .claude/skills/a
    name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  expect:
    claude-code@2.1.291:
    - {"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa": ".claude/skills/a"}
    claude-code@2.1.292:
    - a: .claude/skills/a

- name: angle brackets spoil a folder and a label
  skills:
  - .claude/skills/a<b
  - at: .claude/skills/c
    name: <c>
  expect:
    claude-code@2.1.296:
    - <c>: .claude/skills/c
    - a<b: .claude/skills/a<b
    claude-code@2.1.299:
    - c: .claude/skills/c

- name: claude-api is reserved
  skills:
  - .claude/skills/claude-api
  expect:
    claude-code@2.1.332:
    - claude-api: .claude/skills/claude-api
    claude-code@2.1.337: []

- name: an added folder's skill yields to a label
  skills:
  - at: .claude/skills/a
    name: x
  - ../other/.claude/skills/x
  add_dirs:
  - ../other
  expect:
    claude-code@2.1.332:
    - x: ../other/.claude/skills/x
    - x: .claude/skills/a
    claude-code@2.1.337:
    - other:x: ../other/.claude/skills/x
    - x: .claude/skills/a

- name: name is optional, and a manifest gives a prefix
  skills:
  - at: .codex/skills/a
    name: null
  - .codex/skills/p/s
  files:
    .codex/skills/p/.codex-plugin/plugin.json: |
      {"name": "p"}
  expect:
    codex@0.107.0:
    - s: .codex/skills/p/s
    codex@0.110.0:
    - a: .codex/skills/a
    - p:s: .codex/skills/p/s

- name: a switch may lack a path
  skills:
  - .codex/skills/a
  files:
    ~/.codex/config.toml: |
      [[skills.config]]
      name = "a"
      enabled = false
  expect:
    codex@0.107.0: []
    codex@0.110.0:
    - a: .codex/skills/a

- name: policy.products is read
  skills:
  - .codex/skills/c
  files:
    .codex/skills/c/agents/openai.yaml: |
      policy:
        products: [chatgpt]
  expect:
    codex@0.115.0:
    - c: .codex/skills/c
    codex@0.116.0: []

- name: a switch may go by name
  skills:
  - .codex/skills/a
  files:
    ~/.codex/config.toml: |
      [[skills.config]]
      name = "a"
      enabled = false
  expect:
    codex@0.116.0:
    - a: .codex/skills/a
    codex@0.117.0: []

- name: Claude Code's manifest gives a prefix
  skills:
  - .codex/skills/a/s
  files:
    .codex/skills/a/.claude-plugin/plugin.json: |
      {"name": "a"}
  expect:
    codex@0.121.0:
    - s: .codex/skills/a/s
    codex@0.122.0:
    - a:s: .codex/skills/a/s

- name: colons are repaired and descriptions may be long
  skills:
  - at: .codex/skills/f
    description: fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff
  files:
    .codex/skills/a/SKILL.md: |
      ---
      name: a
      description: Use when: asked
      ---
      Body.
  expect:
    codex@0.141.0: []
    codex@0.142.0:
    - a: .codex/skills/a
    - f: .codex/skills/f

- name: Cursor's manifest gives a prefix
  skills:
  - .codex/skills/a/s
  files:
    .codex/skills/a/.cursor-plugin/plugin.json: |
      {"name": "a"}
  expect:
    codex@0.144.6:
    - s: .codex/skills/a/s
    codex@0.145.0:
    - a:s: .codex/skills/a/s

- name: a plugin's commands skip node_modules
  files:
    ../plug/commands/node_modules/c.md: |
      x
  plugin_dirs:
  - ../plug
  expect:
    claude-code@2.1.332:
    - plug:node_modules:c
    claude-code@2.1.337: []

- name: commands skip node_modules
  files:
    .claude/commands/node_modules/a.md: |
      x
  expect:
    claude-code@2.1.352:
    - node_modules:a
    claude-code@2.1.353: []
