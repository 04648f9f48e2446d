# Each expect is recorded from the real program, with --skills-record.

- name: project settings when a parent is trusted
  skills:
  - .github/skills/a
  - .github/skills/b
  - ~/.copilot/skills/c
  files:
    .github/copilot/settings.json: |
      {"disabledSkills": ["a"]}
    .github/copilot/settings.local.json: |
      {"disabledSkills": ["b"]}
    ~/.copilot/config.json: |
      {"trustedFolders": ["{{root}}/code"]}
  expect:
    copilot:
    - c: ~/.copilot/skills/c

- name: project settings from a subfolder
  cwd: pkg
  skills:
  - .github/skills/a
  - .github/skills/b
  - ~/.copilot/skills/c
  files:
    .github/copilot/settings.json: |
      {"disabledSkills": ["a"]}
    .github/copilot/settings.local.json: |
      {"disabledSkills": ["b"]}
    ~/.copilot/config.json: |
      {"trustedFolders": ["{{project}}"]}
    pkg/.github/copilot/settings.json: |
      {"disabledSkills": ["c"]}
  expect:
    copilot:
    - c: ~/.copilot/skills/c

- name: project settings when only the subfolder is trusted
  cwd: pkg
  skills:
  - .github/skills/a
  - .github/skills/b
  - ~/.copilot/skills/c
  files:
    .github/copilot/settings.json: |
      {"disabledSkills": ["a"]}
    .github/copilot/settings.local.json: |
      {"disabledSkills": ["b"]}
    ~/.copilot/config.json: |
      {"trustedFolders": ["{{project}}/pkg"]}
  expect:
    copilot:
    - c: ~/.copilot/skills/c

- name: project settings without git
  git: []
  skills:
  - .github/skills/a
  - .github/skills/b
  - ~/.copilot/skills/c
  files:
    .github/copilot/settings.json: |
      {"disabledSkills": ["a"]}
    .github/copilot/settings.local.json: |
      {"disabledSkills": ["b"]}
    ~/.copilot/config.json: |
      {"trustedFolders": ["{{project}}"]}
  expect:
    copilot:
    - a: .github/skills/a
    - b: .github/skills/b
    - c: ~/.copilot/skills/c

- name: disabled lists are joined
  skills:
  - .github/skills/a
  - .github/skills/b
  - ~/.copilot/skills/c
  files:
    .github/copilot/settings.json: |
      {"disabledSkills": ["a"]}
    ~/.copilot/settings.json: |
      {"disabledSkills": ["c"]}
    ~/.copilot/config.json: |
      {"trustedFolders": ["{{project}}"]}
  expect:
    copilot:
    - b: .github/skills/b

- name: disabled names in another case or with spaces
  skills:
  - .github/skills/Alpha
  - .github/skills/beta
  - at: .github/skills/c
    name: my skill
  - at: .github/skills/d
    name: our skill
  files:
    ~/.copilot/settings.json: |
      {"disabledSkills": ["alpha", "BETA", "my skill", "our-skill"]}
  expect:
    copilot:
    - Alpha: .github/skills/Alpha
    - beta: .github/skills/beta
    - my-skill: .github/skills/c

- name: a setting of the wrong type
  skills:
  - .github/skills/a
  - .github/skills/b
  - ~/.copilot/skills/c
  - extra/d
  files:
    ~/.copilot/settings.json: |
      {"disabledSkills": "a", "skillDirectories": ["extra"]}
  expect:
    copilot:
    - a: .github/skills/a
    - b: .github/skills/b
    - c: ~/.copilot/skills/c

- name: a list with a number in it
  skills:
  - .github/skills/a
  - .github/skills/b
  - ~/.copilot/skills/c
  files:
    ~/.copilot/settings.json: |
      {"disabledSkills": ["a", 5]}
  expect:
    copilot:
    - a: .github/skills/a
    - b: .github/skills/b
    - c: ~/.copilot/skills/c

- name: settings with a byte order mark
  skills:
  - .github/skills/a
  - .github/skills/b
  - ~/.copilot/skills/c
  files:
    ~/.copilot/settings.json: "\uFEFF{\"disabledSkills\": [\"a\"]}\n"
  expect:
    copilot:
    - b: .github/skills/b
    - c: ~/.copilot/skills/c

- name: settings with a trailing comma
  skills:
  - .github/skills/a
  - .github/skills/b
  - ~/.copilot/skills/c
  files:
    ~/.copilot/settings.json: |
      {"disabledSkills": ["a"],}
  expect:
    copilot:
    - b: .github/skills/b
    - c: ~/.copilot/skills/c

- name: ignored locations
  skills:
  - .github/skills/a
  - .agents/skills/b
  - ~/.agents/skills/c
  - extra/d
  - env/e
  - shared/f
  files:
    .claude/commands/g.md: |
      x
    ~/.copilot/settings.json: |
      {"skillDirectories": ["extra"], "ignoredSkillsLocations": ["{{project}}/.github/skills/", "{{project}}/.agent", "{{project}}/extra", "{{project}}/env", "{{project}}/.claude/commands", "{{project}}/shared", "~/.agents/skills/c"]}
  symlinks:
    .claude/skills: shared
  env:
    COPILOT_SKILLS_DIRS: '{{project}}/env'
  expect:
    copilot:
    - b: .agents/skills/b
    - c: ~/.agents/skills/c
    - d: extra/d
    - f: shared/f
    - g: .claude/commands

- name: custom folders in odd spellings
  skills:
  - one/a
  - two/b
  - ~/three/c
  - four
  env:
    COPILOT_SKILLS_DIRS: one, {{project}}/two ,,~/three,four
  expect:
    copilot:
    - a: one/a
    - b: two/b
    - four: four

- name: the walk reaches home
  project: ~/code/app
  git: []
  skills:
  - ~/.github/skills/a
  - ~/.claude/skills/b
  - ~/.agents/skills/c
  - at: ~/.copilot/skills/c2
    name: c
  - /home/.github/skills/d
  files:
    ~/.claude/commands/e.md: |
      x
  expect:
    copilot:
    - a: ~/.github/skills/a
    - c: ~/.agents/skills/c

- name: the walk reaches home once COPILOT_HOME is set
  project: ~/code/app
  git: []
  skills:
  - ~/.agents/skills/c
  - ~/alt/skills/d
  env:
    COPILOT_HOME: '{{home}}/alt'
  expect:
    copilot:
    - c: ~/.agents/skills/c
    - d: ~/alt/skills/d

- name: a repository at home
  project: '~'
  skills:
  - ~/.github/skills/a
  - ~/.claude/skills/b
  - ~/.agents/skills/c
  - at: ~/.copilot/skills/c2
    name: c
  files:
    ~/.claude/commands/e.md: |
      x
  expect:
    copilot:
    - a: .github/skills/a
    - c: .agents/skills/c

- name: byte order of whole paths
  skills:
  - at: .github/skills/a/z
    name: one
  - at: .github/skills/a-b
    name: one
  - at: .github/skills/c
    name: two
  - at: .github/skills/c-d
    name: two
  - at: .github/skills/Z
    name: three
  - at: .github/skills/e
    name: three
  expect:
    copilot:
    - one: .github/skills/a-b
    - three: .github/skills/Z
    - two: .github/skills/c-d

- name: command files
  skills:
  - extra/m
  - env/n
  files:
    .claude/commands/open.md: |
      ---
      name: x
    .claude/commands/bad.md: |
      ---
      a: b: c
      ---
      x
    .claude/commands/a b.md: |
      x
    .claude/commands/_u.md: |
      x
    .claude/commands/.h.md: |
      x
    .claude/commands/UP.MD: |
      x
    .claude/commands/SKILL.md: |
      x
    .claude/commands/hint.md: |
      ---
      argument-hint: [a]
      ---
      x
    .claude/commands/empty.md: ''
    .claude/commands/rule.md: |
      --- x
    .claude/commands/long.md: |
      ---
      name: long
      description: ddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddd
      ---
      Body.
    .claude/commands/m.md: |
      x
    .claude/commands/n.md: |
      x
    .claude/commands/odd.md: |
      ---
      name: é
      description: A skill.
      ---
      Body.
    ~/.copilot/settings.json: |
      {"skillDirectories": ["extra"]}
  env:
    COPILOT_SKILLS_DIRS: env
  expect:
    copilot:
    - SKILL: .claude/commands
    - UP: .claude/commands
    - a-b: .claude/commands
    - empty: .claude/commands
    - m: extra/m
    - n: env/n

- name: a broken skill stops the descent
  skills:
  - .github/skills/bad/inner
  - .github/skills/dangling/inner2
  - .github/skills/folder/SKILL.md/inner3
  files:
    .github/skills/bad/SKILL.md: |
      no frontmatter
  symlinks:
    .github/skills/dangling/SKILL.md: nowhere
  expect:
    copilot:
    - inner2: .github/skills/dangling/inner2
    - inner3: .github/skills/folder/SKILL.md/inner3

- name: one nameless file under several links
  skills:
  - at: shared/x
    name: null
  - at: shared/y
    name: null
  symlinks:
    .github/skills/a: shared/x
    .agents/skills/c: shared/x
    .github/skills/d/SKILL.md: shared/y/SKILL.md
    .github/skills/e/SKILL.md: shared/y/SKILL.md
  expect:
    copilot:
    - a: shared/x
    - d: .github/skills/d

- name: odd plugin manifests
  skills:
  - at: ~/.copilot/installed-plugins/market/p0/skills/a
    name: a0
  - at: ~/.copilot/installed-plugins/market/p0/extra/b
    name: b0
  - at: ~/.copilot/installed-plugins/market/p1/skills/a
    name: a1
  - at: ~/.copilot/installed-plugins/market/p1/extra/b
    name: b1
  - at: ~/.copilot/installed-plugins/market/p2/skills/a
    name: a2
  - at: ~/.copilot/installed-plugins/market/p2/extra/b
    name: b2
  - at: ~/.copilot/installed-plugins/market/p3/skills/a
    name: a3
  - at: ~/.copilot/installed-plugins/market/p3/extra/b
    name: b3
  - at: ~/.copilot/installed-plugins/market/p4/skills/a
    name: a4
  - at: ~/.copilot/installed-plugins/market/p4/extra/b
    name: b4
  - at: ~/.copilot/installed-plugins/market/p5/skills/a
    name: a5
  - at: ~/.copilot/installed-plugins/market/p5/extra/b
    name: b5
  - at: ~/.copilot/installed-plugins/market/p6/skills/a
    name: a6
  - at: ~/.copilot/installed-plugins/market/p6/extra/b
    name: b6
  - at: ~/.copilot/installed-plugins/market/p7/skills/a
    name: a7
  - at: ~/.copilot/installed-plugins/market/p7/extra/b
    name: b7
  - at: ~/.copilot/installed-plugins/market/p8/skills/a
    name: a8
  - at: ~/.copilot/installed-plugins/market/p8/extra/b
    name: b8
  - at: ~/.copilot/installed-plugins/market/p9/skills/a
    name: a9
  - at: ~/.copilot/installed-plugins/market/p9/extra/b
    name: b9
  - at: ~/.copilot/installed-plugins/market/p10/skills/a
    name: a10
  - at: ~/.copilot/installed-plugins/market/p10/extra/b
    name: b10
  files:
    ~/.copilot/config.json: |
      {"installedPlugins": [{"name": "p0", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p0", "enabled": true}, {"name": "p1", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p1", "enabled": true}, {"name": "p2", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p2", "enabled": true}, {"name": "p3", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p3", "enabled": true}, {"name": "p4", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p4", "enabled": true}, {"name": "p5", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p5", "enabled": true}, {"name": "p6", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p6", "enabled": true}, {"name": "p7", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p7", "enabled": true}, {"name": "p8", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p8", "enabled": true}, {"name": "p9", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p9", "enabled": true}, {"name": "p10", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p10", "enabled": true}]}
    ~/.copilot/installed-plugins/market/p0/plugin.json: |
      {"name": "p0", "skills": []}
    ~/.copilot/installed-plugins/market/p1/plugin.json: |
      {"name": "p1", "skills": "extra"}
    ~/.copilot/installed-plugins/market/p2/plugin.json: |
      {"name": "p2", "skills": "./missing"}
    ~/.copilot/installed-plugins/market/p3/plugin.json: |
      {"name": "p3", "skills": ["extra/b"]}
    ~/.copilot/installed-plugins/market/p4/plugin.json: |
      {"name": "p4", "skills": "./"}
    ~/.copilot/installed-plugins/market/p5/plugin.json: |
      {"name": "p5", "skills": 5}
    ~/.copilot/installed-plugins/market/p6/plugin.json: |
      {"name": "p6", "skills": {"paths": ["extra"]}}
    ~/.copilot/installed-plugins/market/p7/plugin.json: |
      {"name": "p7", "skills": "../p0/extra"}
    ~/.copilot/installed-plugins/market/p8/plugin.json: '{'
    ~/.copilot/installed-plugins/market/p9/plugin.json: |
      {"name": null}
    ~/.copilot/installed-plugins/market/p10/plugin.json: |
      {"name": "p10", "commands": "more"}
    ~/.copilot/installed-plugins/market/p10/more/c.md: |
      x
    ~/.copilot/installed-plugins/market/p10/commands/d.md: |
      x
  expect:
    copilot:
    - a10: ~/.copilot/installed-plugins/market/p10/skills/a
    - a4: ~/.copilot/installed-plugins/market/p4/skills/a
    - a6: ~/.copilot/installed-plugins/market/p6/skills/a
    - a8: ~/.copilot/installed-plugins/market/p8/skills/a
    - a9: ~/.copilot/installed-plugins/market/p9/skills/a
    - b1: ~/.copilot/installed-plugins/market/p1/extra/b
    - b3: ~/.copilot/installed-plugins/market/p3/extra/b
    - b4: ~/.copilot/installed-plugins/market/p4/extra/b
    - b6: ~/.copilot/installed-plugins/market/p6/extra/b
    - c: ~/.copilot/installed-plugins/market/p10/more

- name: a plugin's root SKILL.md
  skills:
  - ~/.copilot/installed-plugins/market/p0
  - ~/.copilot/installed-plugins/market/p1
  - ~/.copilot/installed-plugins/market/p1/skills/a
  - ~/.copilot/installed-plugins/market/p2
  - ~/.copilot/installed-plugins/market/p3
  - ~/.copilot/installed-plugins/market/p4
  files:
    ~/.copilot/config.json: |
      {"installedPlugins": [{"name": "p0", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p0", "enabled": true}, {"name": "p1", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p1", "enabled": true}, {"name": "p2", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p2", "enabled": true}, {"name": "p3", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p3", "enabled": true}, {"name": "p4", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p4", "enabled": true}]}
    ~/.copilot/installed-plugins/market/p0/skills/.keep: ''
    ~/.copilot/installed-plugins/market/p2/plugin.json: |
      {"name": "p2", "skills": "./missing"}
    ~/.copilot/installed-plugins/market/p3/plugin.json: |
      {"name": "p3", "skills": []}
    ~/.copilot/installed-plugins/market/p4/commands/c.md: |
      x
  expect:
    copilot:
    - a: ~/.copilot/installed-plugins/market/p1/skills/a
    - c: ~/.copilot/installed-plugins/market/p4/commands
    - p4: ~/.copilot/installed-plugins/market/p4

- name: plugins that clash
  skills:
  - ~/.copilot/installed-plugins/market/one/skills/a
  - ~/.copilot/installed-plugins/market/two/skills/a
  - ~/.copilot/installed-plugins/market/one/skills/b
  - ~/.copilot/installed-plugins/market/two/skills/b
  - .github/skills/b
  - ~/.copilot/installed-plugins/market/one/skills/c
  - ~/.copilot/installed-plugins/market/one/skills/d
  - ~/.copilot/installed-plugins/market/two/skills/d
  - extra/d
  - ~/.copilot/installed-plugins/market/one/skills/e
  - ~/.copilot/installed-plugins/market/two/skills/e
  - ~/.copilot/installed-plugins/market/one/skills/f
  - ~/.copilot/installed-plugins/market/two/skills/f
  - ~/.copilot/installed-plugins/market/one/skills/g
  files:
    ~/.copilot/config.json: |
      {"installedPlugins": [{"name": "one", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/one", "enabled": true}, {"name": "two", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/two", "enabled": true}]}
    ~/.copilot/installed-plugins/market/one/plugin.json: |
      {"name": "renamed"}
    ~/.copilot/installed-plugins/market/two/commands/c.md: |
      x
    .claude/commands/g.md: |
      x
    ~/.copilot/settings.json: |
      {"skillDirectories": ["extra"], "disabledSkills": ["e", "two:f"]}
  expect:
    copilot:
    - b: .github/skills/b
    - c: ~/.copilot/installed-plugins/market/one/skills/c
    - g: ~/.copilot/installed-plugins/market/one/skills/g
    - one:a: ~/.copilot/installed-plugins/market/one/skills/a
    - one:d: ~/.copilot/installed-plugins/market/one/skills/d
    - one:f: ~/.copilot/installed-plugins/market/one/skills/f
    - two:a: ~/.copilot/installed-plugins/market/two/skills/a
    - two:d: ~/.copilot/installed-plugins/market/two/skills/d

- name: which manifest comes first
  skills:
  - at: ~/.copilot/installed-plugins/market/p0/dot/s
    name: dot0
  - at: ~/.copilot/installed-plugins/market/p0/top/s
    name: top0
  - at: ~/.copilot/installed-plugins/market/p0/github/s
    name: github0
  - at: ~/.copilot/installed-plugins/market/p0/claude/s
    name: claude0
  - at: ~/.copilot/installed-plugins/market/p1/dot/s
    name: dot1
  - at: ~/.copilot/installed-plugins/market/p1/top/s
    name: top1
  - at: ~/.copilot/installed-plugins/market/p1/github/s
    name: github1
  - at: ~/.copilot/installed-plugins/market/p1/claude/s
    name: claude1
  - at: ~/.copilot/installed-plugins/market/p2/dot/s
    name: dot2
  - at: ~/.copilot/installed-plugins/market/p2/top/s
    name: top2
  - at: ~/.copilot/installed-plugins/market/p2/github/s
    name: github2
  - at: ~/.copilot/installed-plugins/market/p2/claude/s
    name: claude2
  files:
    ~/.copilot/config.json: |
      {"installedPlugins": [{"name": "p0", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p0", "enabled": true}, {"name": "p1", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p1", "enabled": true}, {"name": "p2", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/p2", "enabled": true}]}
    ~/.copilot/installed-plugins/market/p0/.plugin/plugin.json: |
      {"name": "p0", "skills": "dot"}
    ~/.copilot/installed-plugins/market/p0/plugin.json: |
      {"name": "p0", "skills": "top"}
    ~/.copilot/installed-plugins/market/p0/.github/plugin/plugin.json: |
      {"name": "p0", "skills": "github"}
    ~/.copilot/installed-plugins/market/p0/.claude-plugin/plugin.json: |
      {"name": "p0", "skills": "claude"}
    ~/.copilot/installed-plugins/market/p1/plugin.json: |
      {"name": "p1", "skills": "top"}
    ~/.copilot/installed-plugins/market/p1/.github/plugin/plugin.json: |
      {"name": "p1", "skills": "github"}
    ~/.copilot/installed-plugins/market/p1/.claude-plugin/plugin.json: |
      {"name": "p1", "skills": "claude"}
    ~/.copilot/installed-plugins/market/p2/.github/plugin/plugin.json: |
      {"name": "p2", "skills": "github"}
    ~/.copilot/installed-plugins/market/p2/.claude-plugin/plugin.json: |
      {"name": "p2", "skills": "claude"}
  expect:
    copilot:
    - dot0: ~/.copilot/installed-plugins/market/p0/dot/s
    - github2: ~/.copilot/installed-plugins/market/p2/github/s
    - top1: ~/.copilot/installed-plugins/market/p1/top/s

- name: enabledPlugins against an install record
  skills:
  - ~/.copilot/installed-plugins/market/one/skills/a
  - ~/.copilot/installed-plugins/market/two/skills/b
  files:
    ~/.copilot/config.json: |
      {"installedPlugins": [{"name": "one", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/one", "enabled": true}, {"name": "two", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/two", "enabled": true}]}
    ~/.copilot/settings.json: |
      {"enabledPlugins": {"one@market": false}}
  expect:
    copilot: []

- name: a command's user-invocable is not checked
  files:
    .claude/commands/a.md: |
      ---
      name: a
      description: A skill.
      user-invocable: 1
      ---
      Body.
    .claude/commands/b.md: |2

      ---
      name: b
      description: A skill.
      ---
      Body.
    .claude/commands/c.md: |
      ---
      name: c
      description: A skill.
      disable-model-invocation: 1
      ---
      Body.
  expect:
    copilot:
    - a: .claude/commands

- name: plugins' commands lose to the project's and to each other
  skills:
  - ~/.copilot/installed-plugins/market/one/skills/a
  - ~/.copilot/installed-plugins/market/one/extra/b
  files:
    ~/.copilot/config.json: |
      {"installedPlugins": [{"name": "one", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/one", "enabled": true}, {"name": "two", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{home}}/.copilot/installed-plugins/market/two", "enabled": true}]}
    ~/.copilot/installed-plugins/market/one/plugin.json: |
      {"name": "one", "skills": {"paths": ["extra"], "exclusive": true}}
    ~/.copilot/installed-plugins/market/one/commands/c.md: |
      x
    ~/.copilot/installed-plugins/market/one/commands/d.md: |
      x
    ~/.copilot/installed-plugins/market/two/commands/d.md: |
      x
    .claude/commands/c.md: |
      x
  expect:
    copilot:
    - b: ~/.copilot/installed-plugins/market/one/extra/b
    - c: .claude/commands
    - d: ~/.copilot/installed-plugins/market/one/commands

- name: a .git file that leads nowhere means no repository
  git:
  - ..
  skills:
  - ../.agents/skills/above
  - /.agents/skills/top
  files:
    .git: |
      gitdir: nowhere
  expect:
    copilot:
    - above: ../.agents/skills/above
    - top: /.agents/skills/top

- name: a repository's settings are strict JSON
  skills:
  - .github/skills/a
  - .github/skills/b
  - ~/.copilot/skills/c
  files:
    ~/.copilot/config.json: |
      {"trustedFolders": ["{{project}}"]}
    .github/copilot/settings.json: |
      // A comment.
      {"disabledSkills": ["a"]}
    .github/copilot/settings.local.json: |
      {"disabledSkills": ["b"],}
  expect:
    copilot:
    - a: .github/skills/a
    - b: .github/skills/b
    - c: ~/.copilot/skills/c

- name: a command's file name must be valid too
  skills:
  - at: .github/skills/_skill
    name: skill
  files:
    .claude/commands/_a.md: |
      ---
      name: a
      description: A skill.
      ---
      Body.
    .claude/commands/b c.md: |
      ---
      name: b
      description: A skill.
      ---
      Body.
  expect:
    copilot:
    - b: .claude/commands
    - skill: .github/skills/_skill

- name: a command loses to a built-in skill
  files:
    .claude/commands/github-pr-media.md: Run it
    .claude/commands/customize-cloud-agent.md: Run it
    .claude/commands/discover-resources.md: Run it
    .claude/commands/other.md: "---\nname: GitHub-PR-Media\n---\nRun it\n"
    .claude/commands/doctor.md: Run it
  expect:
    copilot:
    - GitHub-PR-Media: .claude/commands
    - doctor: .claude/commands

- name: the weakest folder of skills still replaces a built-in
  skills:
  - extra/github-pr-media
  - extra/customize-cloud-agent
  - extra/discover-resources
  env:
    COPILOT_SKILLS_DIRS: '{{project}}/extra'
  expect:
    copilot:
    - customize-cloud-agent: extra/customize-cloud-agent
    - github-pr-media: extra/github-pr-media
    - discover-resources: extra/discover-resources

- name: some settings of the wrong type leave the file in force
  skills:
  - .github/skills/a
  - .github/skills/b
  files:
    ~/.copilot/settings.json: '{"disabledSkills": ["a"], "autoTier": [1], "colorMode": [1], "commandHistoryMaxSize": [1], "effortLevel": [1], "remote": [1], "toolSearch": [1], "theme": [1], "contextTier": [1]}'
  expect:
    copilot:
    - b: .github/skills/b

- name: a switch of the wrong type voids the user's settings
  skills:
  - .github/skills/a
  - .github/skills/b
  files:
    ~/.copilot/settings.json: '{"disabledSkills": ["a"], "beep": "no"}'
  expect:
    copilot:
    - a: .github/skills/a
    - b: .github/skills/b

- name: settings left in config.json
  skills:
  - .github/skills/a
  - .github/skills/b
  - extra/c
  files:
    ~/.copilot/config.json: '{"disabledSkills": ["a"], "skillDirectories": ["extra"]}'
  expect:
    copilot:
    - a: .github/skills/a
    - b: .github/skills/b
  expect_offered:
    copilot:
    - a
    - b

- name: settings in both config.json and settings.json
  skills:
  - .github/skills/a
  - .github/skills/b
  files:
    ~/.copilot/config.json: '{"disabledSkills": ["a"]}'
    ~/.copilot/settings.json: '{"disabledSkills": ["b"]}'
  expect:
    copilot:
    - a: .github/skills/a

- name: a repository adds folders of skills, but none outside it
  skills:
  - team/a
  - /srv/skills/b
  files:
    ~/.copilot/config.json: '{"trustedFolders": ["{{project}}"]}'
    .github/copilot/settings.json: '{"skillDirectories": ["team", "{{root}}/srv/skills"]}'
  expect:
    copilot:
    - a: team/a

- name: a repository's settings for Claude Code turn a plugin on, but no skill off
  skills:
  - .github/skills/a
  - .github/skills/b
  - /srv/m/kit/skills/one
  files:
    ~/.copilot/config.json: '{"trustedFolders": ["{{project}}"]}'
    /srv/m/.claude-plugin/marketplace.json: '{"name": "m", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    .claude/settings.json: '{"extraKnownMarketplaces": {"m": {"source": {"source": "directory", "path": "{{root}}/srv/m"}}}, "enabledPlugins": {"kit@m": true}, "disabledSkills": ["a"]}'
  expect:
    copilot:
    - a: .github/skills/a
    - b: .github/skills/b
    - one: /srv/m/kit/skills/one

- name: a repository that is not trusted turns no plugin on
  skills:
  - .github/skills/a
  - .github/skills/b
  - /srv/m/kit/skills/one
  files:
    /srv/m/.claude-plugin/marketplace.json: '{"name": "m", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    .github/copilot/settings.json: '{"extraKnownMarketplaces": {"m": {"source": {"source": "directory", "path": "{{root}}/srv/m"}}}, "enabledPlugins": {"kit@m": true}}'
  expect:
    copilot:
    - a: .github/skills/a
    - b: .github/skills/b
  expect_offered:
    copilot:
    - a
    - b

- name: an administrator's plugin reaches only a session
  skills:
  - /srv/m/kit/skills/one
  files:
    /srv/m/.claude-plugin/marketplace.json: '{"name": "m", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    /etc/github-copilot/managed-settings.json: '{"extraKnownMarketplaces": {"m": {"source": {"source": "directory", "path": "{{root}}/srv/m"}}}, "enabledPlugins": {"kit@m": true}}'
  expect:
    copilot: []
  expect_offered:
    copilot:
    - one

- name: an administrator allows only the skills of plugins
  skills:
  - .github/skills/a
  - .github/skills/b
  - /srv/m/kit/skills/one
  files:
    /srv/m/.claude-plugin/marketplace.json: '{"name": "m", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    ~/.copilot/settings.json: '{"extraKnownMarketplaces": {"m": {"source": {"source": "directory", "path": "{{root}}/srv/m"}}}, "enabledPlugins": {"kit@m": true}}'
    /etc/github-copilot/managed-settings.json: '{"strictPluginOnlyCustomization": ["skills"]}'
  expect:
    copilot:
    - a: .github/skills/a
    - b: .github/skills/b
    - one: /srv/m/kit/skills/one
  expect_offered:
    copilot:
    - one

- name: an administrator allows no marketplace
  skills:
  - .github/skills/a
  - .github/skills/b
  - /srv/m/kit/skills/one
  files:
    /srv/m/.claude-plugin/marketplace.json: '{"name": "m", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    ~/.copilot/settings.json: '{"extraKnownMarketplaces": {"m": {"source": {"source": "directory", "path": "{{root}}/srv/m"}}}, "enabledPlugins": {"kit@m": true}}'
    /etc/github-copilot/managed-settings.json: '{"strictKnownMarketplaces": []}'
  expect:
    copilot:
    - a: .github/skills/a
    - b: .github/skills/b
    - one: /srv/m/kit/skills/one
  expect_offered:
    copilot:
    - a
    - b

- name: a wrong type in an administrator's settings
  skills:
  - .github/skills/a
  - .github/skills/b
  - /srv/m/kit/skills/one
  files:
    /srv/m/.claude-plugin/marketplace.json: '{"name": "m", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    ~/.copilot/settings.json: '{"extraKnownMarketplaces": {"m": {"source": {"source": "directory", "path": "{{root}}/srv/m"}}}, "enabledPlugins": {"kit@m": true}}'
    /etc/github-copilot/managed-settings.json: '{"strictPluginOnlyCustomization": true, "enabledPlugins": 5}'
  expect:
    copilot:
    - a: .github/skills/a
    - b: .github/skills/b
    - one: /srv/m/kit/skills/one
  expect_offered:
    copilot:
    - a
    - b
    - one

- name: a wrong type in config.json
  skills:
  - .github/skills/a
  - .github/skills/b
  - /srv/m/kit/skills/one
  files:
    ~/.copilot/config.json: '{"trustedFolders": "x", "installedPlugins": [{"name": "kit", "marketplace": "m", "enabled": true, "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{root}}/srv/m/kit"}]}'
  expect:
    copilot:
    - a: .github/skills/a
    - b: .github/skills/b
    - one: /srv/m/kit/skills/one

- name: a record of a plugin that lacks its date
  skills:
  - .github/skills/a
  - .github/skills/b
  - /srv/m/kit/skills/one
  files:
    ~/.copilot/config.json: '{"trustedFolders": ["{{project}}"], "installedPlugins": [{"name": "kit", "marketplace": "m", "enabled": true, "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{root}}/srv/m/kit"}, {"name": "other", "marketplace": "m", "enabled": true}]}'
    .github/copilot/settings.json: '{"disabledSkills": ["a"]}'
  expect:
    copilot:
    - b: .github/skills/b

- name: config.json in snake_case
  skills:
  - .github/skills/a
  - .github/skills/b
  - /srv/m/kit/skills/one
  files:
    ~/.copilot/config.json: '{"trusted_folders": ["{{project}}"], "installed_plugins": [{"name": "kit", "marketplace": "m", "enabled": true, "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{root}}/srv/m/kit"}]}'
    .github/copilot/settings.json: '{"disabledSkills": ["a"]}'
  expect:
    copilot:
    - b: .github/skills/b
    - one: /srv/m/kit/skills/one

- name: a list of trusted folders with a number
  skills:
  - .github/skills/a
  - .github/skills/b
  - /srv/m/kit/skills/one
  files:
    ~/.copilot/config.json: '{"trustedFolders": ["{{project}}", 1]}'
    .github/copilot/settings.json: '{"disabledSkills": ["a"]}'
  expect:
    copilot:
    - a: .github/skills/a
    - b: .github/skills/b

- name: a record of a plugin that does not give its folder
  skills:
  - ~/.copilot/installed-plugins/n/aid/skills/two
  files:
    ~/.copilot/config.json: '{"installedPlugins": [{"name": "aid", "marketplace": "n", "enabled": true, "installed_at": "2026-01-01T00:00:00Z"}]}'
  expect:
    copilot:
    - two: ~/.copilot/installed-plugins/n/aid/skills/two
  expect_offered:
    copilot: []

- name: a marketplace in the working directory's settings hides installed copies
  skills:
  - /srv/m/kit/skills/one
  - /srv/kit/skills/copy
  - /srv/aid/skills/two
  files:
    /srv/m/.claude-plugin/marketplace.json: '{"name": "m", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    ~/.copilot/config.json: '{"trustedFolders": ["{{project}}"], "installedPlugins": [{"name": "kit", "marketplace": "m", "enabled": true, "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{root}}/srv/kit"}, {"name": "aid", "marketplace": "n", "enabled": true, "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{root}}/srv/aid"}]}'
    pkg/.github/copilot/settings.json: '{"extraKnownMarketplaces": {"m": {"source": {"source": "directory", "path": "{{root}}/srv/m"}}}, "enabledPlugins": {"kit@m": true}}'
  cwd: pkg
  expect:
    copilot:
    - two: /srv/aid/skills/two
  expect_offered:
    copilot:
    - two

- name: a repository's folders of skills need its top to be trusted
  skills:
  - .github/skills/a
  - .github/skills/b
  - team/c
  files:
    ~/.copilot/config.json: '{"trustedFolders": ["{{project}}/pkg"]}'
    pkg/x.json: '{}'
    .github/copilot/settings.json: '{"disabledSkills": ["a"], "skillDirectories": ["team"]}'
  cwd: pkg
  expect:
    copilot:
    - b: .github/skills/b

- name: outside a repository, settings add folders of skills but disable none
  skills:
  - .github/skills/a
  - .github/skills/b
  - team/c
  files:
    ~/.copilot/config.json: '{"trustedFolders": ["{{project}}"]}'
    .github/copilot/settings.json: '{"disabledSkills": ["a"], "skillDirectories": ["team"]}'
  git: []
  expect:
    copilot:
    - a: .github/skills/a
    - b: .github/skills/b
    - c: team/c

- name: a repository's folder of skills ranks between the project's and the user's
  skills:
  - .github/skills/a
  - team/a
  - team/c
  - ~/.copilot/skills/c
  files:
    ~/.copilot/config.json: '{"trustedFolders": ["{{project}}"]}'
    .github/copilot/settings.json: '{"skillDirectories": ["team"]}'
  expect:
    copilot:
    - a: .github/skills/a
    - c: team/c

- name: a local marketplace that cannot be found still hides its installed copies
  skills:
  - ~/.copilot/installed-plugins/market/kit/skills/a
  - .github/skills/b
  files:
    ~/.copilot/settings.json: |
      {"extraKnownMarketplaces": {"market": {"source": {"source": "directory", "path": "./market"}}}, "enabledPlugins": {"kit@market": true}}
    ~/.copilot/config.json: |
      {"installedPlugins": [{"name": "kit", "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{root}}/home/user/.copilot/installed-plugins/market/kit", "enabled": true}]}
  expect:
    copilot:
    - b: .github/skills/b

- name: a block of text has no last line break at the end of the frontmatter, so 1,024 letters fit
  files:
    .github/skills/last/SKILL.md: |
      ---
      name: last
      description: |
        dddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddd
      ---
    .github/skills/first/SKILL.md: |
      ---
      description: |
        dddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddd
      name: first
      ---
  expect:
    copilot:
    - last: .github/skills/last

- name: which settings file gives a marketplace its source
  skills:
  - a/weak/kit/skills/a
  - a/strong/kit/skills/a
  - b/weak/kit/skills/b
  - b/strong/kit/skills/b
  - c/weak/kit/skills/c
  - c/strong/kit/skills/c
  - d/weak/kit/skills/d
  - d/strong/kit/skills/d
  files:
    a/weak/.claude-plugin/marketplace.json: '{"name": "a", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    a/strong/.claude-plugin/marketplace.json: '{"name": "a", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    b/weak/.claude-plugin/marketplace.json: '{"name": "b", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    b/strong/.claude-plugin/marketplace.json: '{"name": "b", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    c/weak/.claude-plugin/marketplace.json: '{"name": "c", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    c/strong/.claude-plugin/marketplace.json: '{"name": "c", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    d/weak/.claude-plugin/marketplace.json: '{"name": "d", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    d/strong/.claude-plugin/marketplace.json: '{"name": "d", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    .claude/settings.local.json: '{"extraKnownMarketplaces": {"a": {"source": {"source": "directory", "path": "{{project}}/a/weak"}}}}'
    .github/copilot/settings.json: '{"extraKnownMarketplaces": {"a": {"source": {"source": "directory", "path": "{{project}}/a/strong"}}, "b": {"source": {"source": "directory", "path": "{{project}}/b/weak"}}}}'
    .github/copilot/settings.local.json: '{"extraKnownMarketplaces": {"b": {"source": {"source": "directory", "path": "{{project}}/b/strong"}}, "c": {"source": {"source": "directory", "path": "{{project}}/c/weak"}}}}'
    ~/.copilot/settings.json: '{"extraKnownMarketplaces": {"c": {"source": {"source": "directory", "path": "{{project}}/c/strong"}}, "d": {"source": {"source": "directory", "path": "{{project}}/d/weak"}}}, "enabledPlugins": {"kit@a": true, "kit@b": true, "kit@c": true, "kit@d": true}}'
    .claude/settings.json: '{"extraKnownMarketplaces": {"d": {"source": {"source": "directory", "path": "{{project}}/d/strong"}}}}'
    ~/.copilot/config.json: '{"trustedFolders": ["{{project}}"]}'
  expect:
    copilot:
    - a: a/strong/kit/skills/a
    - b: b/strong/kit/skills/b
    - c: c/strong/kit/skills/c
    - d: d/strong/kit/skills/d

- name: a marketplace in a local settings file hides only the copies that it replaces
  skills:
  - m/kit/skills/one
  - /srv/kit/skills/copy
  - /srv/aid/skills/two
  files:
    m/.claude-plugin/marketplace.json: '{"name": "m", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    ~/.copilot/config.json: '{"trustedFolders": ["{{project}}"], "installedPlugins": [{"name": "kit", "marketplace": "m", "enabled": true, "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{root}}/srv/kit"}, {"name": "aid", "marketplace": "m", "enabled": true, "installed_at": "2026-01-01T00:00:00Z", "cache_path": "{{root}}/srv/aid"}]}'
    .github/copilot/settings.local.json: '{"extraKnownMarketplaces": {"m": {"source": {"source": "directory", "path": "{{project}}/m"}}}, "enabledPlugins": {"kit@m": true}}'
  expect:
    copilot:
    - one: m/kit/skills/one
    - two: /srv/aid/skills/two
