# Each expect is recorded from the real program, with --skills-record.

- name: links below its own folders
  skills:
  - shared/a
  - shared/group/b
  - shared/.dot/c
  - other/d
  symlinks:
    .opencode/skills/a: shared/a
    .opencode/skills/g: shared/group
    .opencode/skills/.h: other
    .opencode/skills/c: shared/.dot/c
  expect:
    opencode:
    - a: shared/a
    - b: shared/group/b
    - c: shared/.dot/c

- name: a file in a setting, a bare tilde and an empty path
  skills:
  - one/a
  - ~/b
  - c
  files:
    where.txt: |
      one
    opencode.json: |
      {"skills": {"paths": ["{file:where.txt}", "~"]}}
  expect:
    opencode:
    - a: one/a

- name: unknown keys in the config
  skills:
  - one/a
  files:
    opencode.json: |
      {"unknown": 1, "skills": {"paths": ["one"], "other": 2}}
  expect:
    opencode:
    - a: one/a

- name: a list after a table
  skills:
  - one/a
  - two/b
  files:
    ~/.config/opencode/opencode.json: |
      {"skills": {"paths": ["one"]}}
    opencode.json: |
      {"skills": ["https://skills.invalid/"]}
  expect:
    opencode: []

- name: what js-yaml 3 reads otherwise
  files:
    .agents/skills/0/SKILL.md: |
      ---
      name: 1_000
      description: A skill.
      ---
      Body.
    .agents/skills/1/SKILL.md: |
      ---
      name: 12:30
      description: A skill.
      ---
      Body.
    .agents/skills/2/SKILL.md: |
      ---
      name: tag
      description: !x y
      ---
      Body.
    .agents/skills/3/SKILL.md: "---\nname: blank\ndescription: A skill.\n\t\n---\nBody.\n"
    .agents/skills/4/SKILL.md: "---\nname: item\ndescription: A skill.\ntags:\n\t- a\n---\nBody.\n"
    .agents/skills/5/SKILL.md: "--- \nname: spaced\ndescription: Use when: asked\n---\n"
  expect:
    opencode:
    - blank: .agents/skills/3
    - item: .agents/skills/4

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
    opencode:
    - above: ../.agents/skills/above
    - top: /.agents/skills/top

- name: two loops that do not lead into each other
  skills:
  - .claude/skills/a
  - .claude/skills/b
  symlinks:
    .claude/skills/a/back: .claude/skills/a
    .claude/skills/b/back: .claude/skills/b
  expect:
    opencode:
    - a: .claude/skills/a
    - b: .claude/skills/b

- name: two loops behind hidden names, which its own folders skip
  skills:
  - .opencode/skills/a
  symlinks:
    .opencode/skills/.one: .opencode/skills
    .opencode/skills/.two: .opencode/skills
  expect:
    opencode:
    - a: .opencode/skills/a

- name: of two files for one agent in one folder, only one counts
  skills:
  - .opencode/skills/a
  - .opencode/skills/b
  - .opencode/skills/c
  files:
    ~/.config/opencode/agent/build.md: |
      ---
      permission: {skill: {c: deny}}
      ---
    .opencode/agent/build.md: |
      ---
      permission: {skill: {a: deny}}
      ---
    .opencode/agents/build.md: |
      ---
      permission: {skill: {b: deny}}
      ---
  expect_offered:
    opencode:
    - a
