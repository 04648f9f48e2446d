# Each expect is recorded from the real program, with --skills-record.

- name: a project's env cannot hide managed skills
  skills:
  - /etc/claude-code/.claude/skills/m
  files:
    .claude/settings.json: '{"env": {"CLAUDE_CODE_DISABLE_POLICY_SKILLS": "1"}}'
  expect:
    claude-code:
    - m: /etc/claude-code/.claude/skills/m

- name: null voids a file under one key, and not under another
  skills:
  - .claude/skills/a
  - .claude/skills/b
  files:
    .claude/settings.json: '{"skillOverrides": {"a": "off"}, "respectGitignore": null}'
    ~/.claude/settings.json: '{"skillOverrides": {"b": "off"}, "disableBundledSkills": null}'
  expect:
    claude-code:
    - a: .claude/skills/a

- name: a marketplace in an untrusted project's settings gives nothing
  skills:
  - /srv/m/kit/skills/one
  - .claude/skills/a
  files: &declared
    /srv/m/.claude-plugin/marketplace.json: '{"name": "m", "owner": {"name": "Acme"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    .claude/settings.json: '{"enabledPlugins": {"kit@m": true}, "extraKnownMarketplaces": {"m": {"source": {"source": "directory", "path": "{{root}}/srv/m"}}}}'
  expect:
    claude-code:
    - a: .claude/skills/a
  expect_offered:
    claude-code:
    - a

- name: a marketplace in a trusted project's settings is read
  skills:
  - /srv/m/kit/skills/one
  files:
    <<: *declared
    ~/.claude.json: '{"projects": {"{{project}}": {"hasTrustDialogAccepted": true}}}'
  expect:
    claude-code:
    - kit:one: /srv/m/kit/skills/one
  expect_offered:
    claude-code:
    - kit:one

- name: an installed copy outlives a wrong entry, but not a rename or a list for its state
  skills:
  - ~/.claude/plugins/cache/m/wrong/1/skills/cached
  - ~/.claude/plugins/cache/m/old/1/skills/cached
  - ~/.claude/plugins/cache/m/listed/1/skills/cached
  files:
    ~/.claude/plugins/known_marketplaces.json: '{"m": {"source": {"source": "github", "repo": "acme/m"}, "installLocation": "{{home}}/.claude/plugins/marketplaces/m", "lastUpdated": "2026-01-01"}}'
    ~/.claude/plugins/marketplaces/m/.claude-plugin/marketplace.json: |
      {"name": "m", "owner": {"name": "Acme"}, "renames": {"old": "new"}, "plugins": [
        {"name": "wrong", "source": "./wrong", "author": "Acme"},
        {"name": "new", "source": "./new"},
        {"name": "listed", "source": "./listed"}]}
    ~/.claude/plugins/installed_plugins.json: |
      {"version": 2, "plugins": {
        "wrong@m": [{"scope": "user", "installPath": "{{home}}/.claude/plugins/cache/m/wrong/1"}],
        "old@m": [{"scope": "user", "installPath": "{{home}}/.claude/plugins/cache/m/old/1"}],
        "listed@m": [{"scope": "user", "installPath": "{{home}}/.claude/plugins/cache/m/listed/1"}]}}
    ~/.claude/settings.json: '{"enabledPlugins": {"wrong@m": true, "old@m": true, "listed@m": ["^1"]}}'
  expect:
    claude-code:
    - wrong:cached: ~/.claude/plugins/cache/m/wrong/1/skills/cached

- name: a label from above the trusted folder yields to an added folder's skill
  cwd: pkg
  add_dirs:
  - /srv/lib
  skills:
  - at: .claude/skills/a
    name: lint
  - /srv/lib/.claude/skills/lint
  files:
    ~/.claude.json: '{"projects": {"{{project}}/pkg": {"hasTrustDialogAccepted": true}}}'
  expect:
    claude-code:
    - a: .claude/skills/a
    - lint: /srv/lib/.claude/skills/lint

- name: a skill above the trusted folder loses to a trusted label and to a plugin's name
  cwd: pkg
  skills:
  - {at: pkg/.claude/skills/a, name: notes}
  - {at: ~/.claude/skills/b, name: Lint}
  - pkg/.claude/skills/plain
  - .claude/skills/notes
  - {at: .claude/skills/c, name: lint}
  - {at: .claude/skills/d, name: plain}
  - .claude/skills/kit:e
  - ~/.claude/skills/kit/skills/e
  files:
    ~/.claude/skills/kit/.claude-plugin/plugin.json: '{"name": "kit"}'
    ~/.claude.json: '{"projects": {"{{project}}/pkg": {"hasTrustDialogAccepted": true}}}'
  expect:
    claude-code:
    - Lint: ~/.claude/skills/b
    - d: .claude/skills/d
    - kit:e: ~/.claude/skills/kit/skills/e
    - notes: pkg/.claude/skills/a
    - plain: pkg/.claude/skills/plain

- name: a skill above the trusted folder cannot replace some built-in commands
  cwd: pkg
  skills:
  - .claude/skills/clear
  - {at: .claude/skills/a, name: MCP}
  - .claude/skills/plugin
  - .claude/skills/loop
  - .claude/skills/compact
  files:
    .claude/commands/auto-mode-setup.md: Run it.
    ~/.claude.json: '{"projects": {"{{project}}/pkg": {"hasTrustDialogAccepted": true}}}'
  expect:
    claude-code:
    - compact: .claude/skills/compact
    - loop: .claude/skills/loop

- name: a policy that turns a local plugin on keeps it off
  skills:
  - ~/.claude/skills/kit/skills/a
  - /srv/tools/skills/b
  - ~/.claude/skills/other/skills/c
  plugin_dirs:
  - /srv/tools
  files:
    ~/.claude/skills/kit/.claude-plugin/plugin.json: '{"name": "kit"}'
    ~/.claude/skills/other/.claude-plugin/plugin.json: '{"name": "other"}'
    /etc/claude-code/managed-settings.json: '{"enabledPlugins": {"kit@skills-dir": true, "tools@inline": true}}'
  expect:
    claude-code:
    - other:c: ~/.claude/skills/other/skills/c

- name: a skill that is sent by name only is sent without its label
  skills:
  - {at: .claude/skills/a, name: first}
  - {at: .claude/skills/b, name: second}
  files:
    .claude/settings.json: '{"skillOverrides": {"a": "name-only"}}'
  expect:
    claude-code:
    - first: .claude/skills/a
    - second: .claude/skills/b
  expect_offered:
    claude-code:
    - first
    - second
