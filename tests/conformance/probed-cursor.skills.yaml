# Each expect is recorded from the real program, with --skills-record.

- name: the workspace is the top of the repository, or else the start folder
  cwd: pkg
  git: []
  skills:
  - .cursor/skills/top
  - pkg/.cursor/skills/here
  - pkg/below/.cursor/skills/below
  - ~/.grok/skills/mine
  expect:
    cursor:
    - here: pkg/.cursor/skills/here
    - mine: ~/.grok/skills/mine

- name: in a repository every level counts
  cwd: pkg
  skills:
  - .cursor/skills/top
  - pkg/.cursor/skills/here
  - apps/web/.agents/skills/beside
  - .claude/worktrees/a/.cursor/skills/worktree
  - apps/.Cursor/Skills/any-case
  - ../.cursor/skills/above
  expect:
    cursor:
    - any-case: apps/.Cursor/Skills/any-case
    - beside: apps/web/.agents/skills/beside
    - here: pkg/.cursor/skills/here
    - top: .cursor/skills/top
    - worktree: .claude/worktrees/a/.cursor/skills/worktree

- name: a repository that is the home is read at its top only
  project: '~'
  skills:
  - .cursor/skills/top
  - pkg/.cursor/skills/below
  expect:
    cursor:
    - top: .cursor/skills/top

- name: the two searches skip different folders
  skills:
  - .cursor/skills/build
  - .cursor/skills/Dist
  - .cursor/skills/logs
  - .cursor/skills/.hidden
  - .cursor/skills/plain
  - pkg/.cursor/skills/build
  - pkg/.cursor/skills/Dist
  - pkg/.cursor/skills/logs
  - pkg/.cursor/skills/.hidden
  - pkg/.cursor/skills/plain
  - tmp/app/.cursor/skills/a
  - Out/.cursor/skills/b
  - .venv/.cursor/skills/c
  expect:
    cursor:
    - Dist: .cursor/skills/Dist
    - c: .venv/.cursor/skills/c
    - logs: .cursor/skills/logs
    - plain: .cursor/skills/plain
    - plain: pkg/.cursor/skills/plain

- name: ten folders deep at the top, and any depth below it
  skills:
  - .cursor/skills/1/2/3/4/5/6/7/8/9/ten
  - .cursor/skills/1/2/3/4/5/6/7/8/9/10/eleven
  - pkg/.cursor/skills/1/2/3/4/5/6/7/8/9/10/11/twelve
  expect:
    cursor:
    - ten: .cursor/skills/1/2/3/4/5/6/7/8/9/ten
    - twelve: pkg/.cursor/skills/1/2/3/4/5/6/7/8/9/10/11/twelve

- name: the rules folder is read, and the folder of built-ins is not
  skills:
  - .cursor/rules/among-rules
  - pkg/.cursor/rules/nested-rules
  - ~/.cursor/rules/home-rules
  - ~/.cursor/skills-cursor/built-in
  - .cursor/skills-cursor/own
  - .codex/skills/imagegen
  - .codex/skills/a/skill-installer
  - .claude/skills/skill-creator
  expect:
    cursor:
    - among-rules: .cursor/rules/among-rules
    - skill-creator: .claude/skills/skill-creator

- name: ignore files count down to a client's folder, and not within it
  skills:
  - .cursor/skills/top
  - a/.cursor/skills/a
  - a/.agents/skills/a2
  - b/.cursor/skills/b
  - c/.cursor/skills/c
  - d/.cursor/skills/d
  - e/.cursor/skills/e
  - f/.cursor/skills/f
  - g/.cursor/skills/g
  files:
    .gitignore: |
      /.cursor
      a/.cursor/
      skills
      *.md
      b/.cursor/*
      c
      d
    .ignore: |
      !c/
      e
    .rgignore: |
      !e
    .git/info/exclude: |
      f
    .cursorignore: |
      g
  expect:
    cursor:
    - a2: a/.agents/skills/a2
    - b: b/.cursor/skills/b
    - c: c/.cursor/skills/c
    - e: e/.cursor/skills/e
    - g: g/.cursor/skills/g
    - top: .cursor/skills/top

- name: an ignore file above the repository sees each folder as if at the top
  skills:
  - a/.cursor/skills/a
  - x/b/.cursor/skills/b
  - x/c/.cursor/skills/c
  - x/d/.cursor/skills/d
  - e/.cursor/skills/e
  - f/.cursor/skills/f
  - inner/g/.cursor/skills/g
  git:
  - .
  - inner
  project: /code/project
  files:
    ../.gitignore: |
      a
      project/b
      project/x/c
      /d
    ~/.config/git/ignore: |
      /e
    .gitignore: |
      g
  expect:
    cursor:
    - c: x/c/.cursor/skills/c
    - d: x/d/.cursor/skills/d
    - f: f/.cursor/skills/f

- name: core.excludesFile replaces the usual global ignore file
  skills:
  - a/.cursor/skills/a
  - b/.cursor/skills/b
  files:
    ~/.gitconfig: "[core]\n\texcludesFile = ~/ignored\n"
    ~/ignored: |
      a
    ~/.config/git/ignore: |
      b
  expect:
    cursor:
    - b: b/.cursor/skills/b

- name: only one path below folders that share a parent clashes
  skills:
  - .cursor/skills/a
  - .claude/skills/a
  - .agents/skills/x/a
  - ~/.cursor/skills/a
  - .codex/skills/b
  - .agents/skills/b
  - .agents/skills/broken
  - .agents/skills/rule
  files:
    .cursor/skills/broken/SKILL.md: |
      ---
      ---
    .cursor/skills/rule/SKILL.md: |
      ---
      description: A rule
      alwaysApply: true
      ---
  expect:
    cursor:
    - a: .agents/skills/x/a
    - a: .cursor/skills/a
    - a: ~/.cursor/skills/a
    - b: .codex/skills/b
    - rule: .agents/skills/rule

- name: a skill with two routes in one folder is named after the last
  skills:
  - .cursor/skills/m
  - .cursor/skills/n
  symlinks:
    .cursor/skills/z: .cursor/skills/m
    .cursor/skills/a: .cursor/skills/n
    .cursor/skills/loop: .cursor/skills
    .agents/skills/other: .cursor/skills/n
  expect:
    cursor:
    - n: .cursor/skills/n
    - z: .cursor/skills/m

- name: a link must stay in the workspace or the home, and end in Markdown
  skills:
  - /srv/outside
  - ~/store/in-home
  - store/inside
  - /srv/pkg/.cursor/skills/linked-package
  files:
    a.txt: |
      ---
      description: Text
      ---
    b.MDC: |
      ---
      description: Markdown
      ---
  symlinks:
    .cursor/skills/outside: /srv/outside
    .cursor/skills/in-home: ~/store/in-home
    ~/.cursor/skills/inside: store/inside
    .cursor/skills/text/SKILL.md: a.txt
    .cursor/skills/mdc/SKILL.md: b.MDC
    pkg: /srv/pkg
  expect:
    cursor:
    - in-home: ~/store/in-home
    - inside: store/inside
    - mdc: .cursor/skills/mdc

- name: switches in the frontmatter
  files:
    .cursor/skills/manual/SKILL.md: |
      ---
      disable-model-invocation: true
      ---
    .cursor/skills/quoted/SKILL.md: |
      ---
      disable-model-invocation: "true"
      ---
    .cursor/skills/rule/SKILL.md: |
      ---
      description: A
      alwaysApply: True
      ---
    .cursor/skills/no-rule/SKILL.md: |
      ---
      description: A
      alwaysApply: yes
      ---
    .cursor/skills/ide/SKILL.md: |
      ---
      description: A
      metadata: {surfaces: [ide]}
      ---
    .cursor/skills/both/SKILL.md: |
      ---
      description: A
      metadata:
        surfaces: ide, sdk
      ---
    .cursor/skills/none/SKILL.md: |
      ---
      description: A
      metadata: {surfaces: []}
      ---
    .cursor/skills/blank/SKILL.md: |
      ---
      description: " "
      ---
    .cursor/skills/number/SKILL.md: |
      ---
      description: 1_000
      ---
    .cursor/skills/json/SKILL.md: |
      ---json
      {"description": "A"}
      ---
    .cursor/skills/js/SKILL.md: |
      ---js
      {description: "A"}
      ---
    .cursor/skills/upper/SKILL.md: |
      --- YAML
      description: A
      ---
    .cursor/skills/merged/SKILL.md: |
      ---
      base: &base {description: A}
      <<: *base
      ---
    .cursor/skills/nul/SKILL.md: "---\ndescription: A\n---\n\0"
    .cursor/skills/tagged/SKILL.md: |
      ---
      description: A
      disable-model-invocation: !!bool true
      v: !!float 1
      ---
  expect:
    cursor:
    - blank: .cursor/skills/blank
    - both: .cursor/skills/both
    - json: .cursor/skills/json
    - manual: .cursor/skills/manual
    - merged: .cursor/skills/merged
    - no-rule: .cursor/skills/no-rule
    - none: .cursor/skills/none
    - tagged: .cursor/skills/tagged
    - upper: .cursor/skills/upper
