# Each expect is recorded from the real program, with --skills-record.

- name: labels that are a built-in's name
  skills:
  - at: .claude/skills/a
    name: init
  - at: .claude/skills/b
    name: simplify
  - at: .claude/skills/c
    name: help
  - at: .claude/skills/d
    name: Init
  - at: .claude/skills/e
    name: review
  - .claude/skills/compact
  - .claude/skills/debug
  expect:
    claude-code:
    - Init: .claude/skills/d
    - a: .claude/skills/a
    - b: .claude/skills/b
    - compact: .claude/skills/compact
    - debug: .claude/skills/debug
    - help: .claude/skills/c
    - review: .claude/skills/e
    claude-code@2.1.332:
    - Init: .claude/skills/d
    - compact: .claude/skills/compact
    - debug: .claude/skills/debug
    - help: .claude/skills/c
    - init: .claude/skills/a
    - review: .claude/skills/e
    - simplify: .claude/skills/b

- name: reserved built-in names in a project
  skills:
  - .claude/skills/claude-api
  - .claude/skills/workflow-authoring
  - at: .claude/skills/a
    name: Claude-API
  - .claude/skills/plain
  files:
    .claude/commands/Claude-Api.md: |
      Run.
  expect:
    claude-code:
    - plain: .claude/skills/plain
    claude-code@2.1.332:
    - Claude-Api
    - Claude-API: .claude/skills/a
    - claude-api: .claude/skills/claude-api
    - plain: .claude/skills/plain
    - workflow-authoring: .claude/skills/workflow-authoring
    claude-code@2.1.227:
    - Claude-Api
    - Claude-API: .claude/skills/a
    - claude-api: .claude/skills/claude-api
    - plain: .claude/skills/plain
    - workflow-authoring: .claude/skills/workflow-authoring

- name: reserved built-in names in the user's and the managed folder
  skills:
  - ~/.claude/skills/claude-api
  - /etc/claude-code/.claude/skills/workflow-authoring
  expect:
    claude-code:
    - claude-api: ~/.claude/skills/claude-api
    - workflow-authoring: /etc/claude-code/.claude/skills/workflow-authoring

- name: a user's label that is a reserved built-in name
  skills:
  - at: ~/.claude/skills/a
    name: claude-api
  expect:
    claude-code:
    - a: ~/.claude/skills/a

- name: names kept for synced skills
  skills:
  - .claude/skills/Synced
  - .claude/skills/synced.
  - .claude/skills/Anthropic-Skills
  - .claude/skills/anthropic-skills:x
  - .claude/skills/anthropic-skills-x
  - at: .claude/skills/a
    name: anthropic-skills:b
  - at: .claude/skills/c
    name: synced
  - .claude/skills/claude-ai
  - .claude/skills/claude-ai:x
  files:
    .claude/commands/synced.md: |
      Run.
    .claude/commands/anthropic-skills/x2.md: |
      Run.
  expect:
    claude-code:
    - synced
    - anthropic-skills-x: .claude/skills/anthropic-skills-x
    - c: .claude/skills/c
    - claude-ai: .claude/skills/claude-ai
    - claude-ai:x: .claude/skills/claude-ai:x
    claude-code@2.1.332:
    - synced
    - anthropic-skills-x: .claude/skills/anthropic-skills-x
    - claude-ai: .claude/skills/claude-ai
    - claude-ai:x: .claude/skills/claude-ai:x
    - synced: .claude/skills/c
    claude-code@2.1.227:
    - anthropic-skills:x2
    - synced
    - Anthropic-Skills: .claude/skills/Anthropic-Skills
    - anthropic-skills-x: .claude/skills/anthropic-skills-x
    - anthropic-skills:b: .claude/skills/a
    - anthropic-skills:x: .claude/skills/anthropic-skills:x
    - claude-ai: .claude/skills/claude-ai
    - claude-ai:x: .claude/skills/claude-ai:x
    - synced: .claude/skills/c

- name: odd folder names
  skills:
  - .claude/skills/a<b
  - .claude/skills/c>d
  - .claude/skills/e:f
  - .claude/skills/:g
  - '.claude/skills/h:'
  - at: .claude/skills/i  j
    name: ij
  - at: .claude/skills/k l
    name: kl
  - at: '.claude/skills/m: n'
    name: mn
  - .claude/skills/café
  - .claude/skills/o(p)
  - .claude/skills/-q
  - .claude/skills/r&s
  - .claude/skills/@t
  - .claude/skills/u'v
  - .claude/skills/w,x
  - .claude/skills/y"z
  expect:
    claude-code:
    - -q: .claude/skills/-q
    - '@t': .claude/skills/@t
    - café: .claude/skills/café
    - e:f: .claude/skills/e:f
    - kl: .claude/skills/k l
    - o(p): .claude/skills/o(p)
    - r&s: .claude/skills/r&s
    - u'v: .claude/skills/u'v
    - w,x: .claude/skills/w,x
    - y"z: .claude/skills/y"z
    claude-code@2.1.332:
    - -q: .claude/skills/-q
    - '@t': .claude/skills/@t
    - café: .claude/skills/café
    - e:f: .claude/skills/e:f
    - kl: .claude/skills/k l
    - o(p): .claude/skills/o(p)
    - r&s: .claude/skills/r&s
    - u'v: .claude/skills/u'v
    - w,x: .claude/skills/w,x
    - y"z: .claude/skills/y"z
    claude-code@2.1.227:
    - -q: .claude/skills/-q
    - :g: .claude/skills/:g
    - '@t': .claude/skills/@t
    - a<b: .claude/skills/a<b
    - c>d: .claude/skills/c>d
    - café: .claude/skills/café
    - e:f: .claude/skills/e:f
    - 'h:': '.claude/skills/h:'
    - ij: .claude/skills/i  j
    - kl: .claude/skills/k l
    - mn: '.claude/skills/m: n'
    - o(p): .claude/skills/o(p)
    - r&s: .claude/skills/r&s
    - u'v: .claude/skills/u'v
    - w,x: .claude/skills/w,x
    - y"z: .claude/skills/y"z

- name: odd labels
  skills:
  - at: .claude/skills/a
    name: <a>
  - at: .claude/skills/b
    name: b b
  - at: .claude/skills/c
    name: c:d
  - at: .claude/skills/e
    name: /e
  - at: .claude/skills/f
    name: f/g
  - at: .claude/skills/h
    name: hhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhh
  - at: .claude/skills/i
    name: iiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiii
  - at: .claude/skills/j
    name:
    - x
    - y
  - at: .claude/skills/k
    name: ' k2 '
  - at: .claude/skills/l
    name: :l
  - at: .claude/skills/m
    name: m🚀
  - at: .claude/skills/n
    name: n​n
  - at: .claude/skills/o
    name: false
  - at: .claude/skills/p
    name: 0
  expect:
    claude-code:
    - /e: .claude/skills/e
    - '0': .claude/skills/p
    - :l: .claude/skills/l
    - a: .claude/skills/a
    - b: .claude/skills/b
    - c:d: .claude/skills/c
    - f/g: .claude/skills/f
    - 'false': .claude/skills/o
    - {"hhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhh": ".claude/skills/h"}
    - i: .claude/skills/i
    - k: .claude/skills/k
    - m🚀: .claude/skills/m
    - n: .claude/skills/n
    - x,y: .claude/skills/j
    claude-code@2.1.332:
    - /e: .claude/skills/e
    - '0': .claude/skills/p
    - :l: .claude/skills/l
    - a: .claude/skills/a
    - b b: .claude/skills/b
    - c:d: .claude/skills/c
    - f/g: .claude/skills/f
    - 'false': .claude/skills/o
    - {"hhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhh": ".claude/skills/h"}
    - i: .claude/skills/i
    - k: .claude/skills/k
    - m🚀: .claude/skills/m
    - n: .claude/skills/n
    - x,y: .claude/skills/j
    claude-code@2.1.227:
    - ' k2 ': .claude/skills/k
    - /e: .claude/skills/e
    - '0': .claude/skills/p
    - :l: .claude/skills/l
    - <a>: .claude/skills/a
    - b b: .claude/skills/b
    - c:d: .claude/skills/c
    - f/g: .claude/skills/f
    - 'false': .claude/skills/o
    - {"hhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhh": ".claude/skills/h"}
    - {"iiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiii": ".claude/skills/i"}
    - m🚀: .claude/skills/m
    - n​n: .claude/skills/n
    - x,y: .claude/skills/j

- name: the first label in alphabetical order wins
  skills:
  - at: .claude/skills/Zed
    name: one
  - at: .claude/skills/abe
    name: one
  - at: .claude/skills/_x
    name: two
  - at: .claude/skills/1x
    name: two
  - at: .claude/skills/b-b
    name: three
  - at: .claude/skills/b_b
    name: three
  - at: .claude/skills/C
    name: four
  - at: .claude/skills/c
    name: four
  expect:
    claude-code:
    - 1x: .claude/skills/1x
    - C: .claude/skills/C
    - Zed: .claude/skills/Zed
    - b-b: .claude/skills/b-b
    - four: .claude/skills/c
    - one: .claude/skills/abe
    - three: .claude/skills/b_b
    - two: .claude/skills/_x

- name: a label against a hidden, a waiting and a switched-off skill
  skills:
  - at: .claude/skills/hidden
    user-invocable: false
  - at: .claude/skills/a
    name: hidden
  - at: .claude/skills/waits
    paths: src/**
  - at: .claude/skills/b
    name: waits
  - .claude/skills/gone
  - at: .claude/skills/c
    name: gone
  - at: .claude/skills/d
    name: same
    user-invocable: false
  - at: .claude/skills/e
    name: same
  files:
    .claude/settings.json: |
      {"skillOverrides": {"gone": "off"}}
  expect:
    claude-code:
    - a: .claude/skills/a
    - c: .claude/skills/c
    - e: .claude/skills/e
    - waits: .claude/skills/b

- name: a waiting skill hides no namesake and a hidden one does
  skills:
  - at: ~/.claude/skills/a
    paths: src/**
  - .claude/skills/a
  - at: ~/.claude/skills/b
    user-invocable: false
  - .claude/skills/b
  expect:
    claude-code:
    - a: .claude/skills/a
    claude-code@2.1.227:
    - a: .claude/skills/a
    - b: .claude/skills/b

- name: forms of paths
  skills:
  - at: .claude/skills/a
    paths: '**'
  - at: .claude/skills/b
    paths: '**/**'
  - at: .claude/skills/c
    paths: ''
  - at: .claude/skills/d
    paths: []
  - at: .claude/skills/e
    paths:
    - '**'
    - '**'
  - at: .claude/skills/f
    paths: '**, src'
  - at: .claude/skills/g
    paths: /**
  - at: .claude/skills/h
    paths: 5
  - at: .claude/skills/i
    paths: '{**,**}'
  - at: .claude/skills/j
    paths: '**/*'
  - at: .claude/skills/k
    paths:
    - - src
  files:
    .claude/commands/cmd.md: |
      ---
      paths: src/**
      ---
      Run.
  expect:
    claude-code:
    - cmd
    - a: .claude/skills/a
    - b: .claude/skills/b
    - c: .claude/skills/c
    - d: .claude/skills/d
    - e: .claude/skills/e
    - g: .claude/skills/g
    - h: .claude/skills/h
    - i: .claude/skills/i
    claude-code@2.1.31:
    - cmd
    - a: .claude/skills/a
    - b: .claude/skills/b
    - c: .claude/skills/c
    - d: .claude/skills/d
    - e: .claude/skills/e
    - f: .claude/skills/f
    - g: .claude/skills/g
    - h: .claude/skills/h
    - i: .claude/skills/i
    - j: .claude/skills/j
    - k: .claude/skills/k

- name: forms of user-invocable
  files:
    .claude/skills/a/SKILL.md: |
      ---
      name: a
      description: A skill.
      user-invocable: "true"
      ---
      Body.
    .claude/skills/b/SKILL.md: |
      ---
      name: b
      description: A skill.
      user-invocable: yes
      ---
      Body.
    .claude/skills/c/SKILL.md: |
      ---
      name: c
      description: A skill.
      user-invocable: 1
      ---
      Body.
    .claude/skills/d/SKILL.md: |
      ---
      name: d
      description: A skill.
      user-invocable: 0
      ---
      Body.
    .claude/skills/e/SKILL.md: "---\nname: e\ndescription: A skill.\nuser-invocable: \n---\nBody.\n"
    .claude/skills/f/SKILL.md: |
      ---
      name: f
      description: A skill.
      user-invocable: maybe
      ---
      Body.
    .claude/skills/g/SKILL.md: |
      ---
      name: g
      description: A skill.
      user-invocable: TRUE
      ---
      Body.
    .claude/skills/h/SKILL.md: |
      ---
      name: h
      description: A skill.
      user-invocable: on
      ---
      Body.
    .claude/skills/i/SKILL.md: |
      ---
      name: i
      description: A skill.
      user-invocable: false
      ---
      Body.
    .claude/skills/j/SKILL.md: |
      ---
      name: j
      description: A skill.
      user-invocable: " true "
      ---
      Body.
  expect:
    claude-code:
    - a
    - b
    - c
    - g
    - h
    - j
    claude-code@2.1.31:
    - a
    - b
    - c
    - d
    - e
    - f
    - g
    - h
    - i
    - j
    claude-code@2.1.69:
    - a
    - b
    - c
    - d
    - e
    - f
    - g
    - h
    - i
    - j
    claude-code@2.1.112:
    - a
    - g
    claude-code@2.1.169:
    - a
    - g
    claude-code@2.1.227:
    - a
    - b
    - c
    - g
    - h
    - j

- name: command files
  skills:
  - .claude/commands/whole
  - .claude/commands/whole/inner
  - .claude/commands/git/flow
  files:
    .claude/commands/named.md: |
      ---
      name: other
      description: A skill.
      ---
      Body.
    .claude/commands/whole/note.md: |
      x
    .claude/commands/whole/sub/deep.md: |
      x
    .claude/commands/.hidden.md: |
      x
    .claude/commands/.dot/in.md: |
      x
    .claude/commands/UP.MD: |
      x
    .claude/commands/a b.md: |
      x
    .claude/commands/t.txt: |
      x
    .claude/commands/low/skill.md: |
      x
    .claude/commands/low/o.md: |
      x
    .claude/commands/quiet.md: |
      ---
      name: q
      description: A skill.
      user-invocable: false
      ---
      Body.
    .claude/commands/empty.md: ''
  expect:
    claude-code:
    - .dot:in
    - .hidden
    - empty
    - low
    - named
    - whole:sub:deep
    - git:flow: .claude/commands/git/flow
    - whole: .claude/commands/whole
    - whole:inner: .claude/commands/whole/inner
    claude-code@2.1.31:
    - .dot:in
    - .hidden
    - a b
    - empty
    - low
    - named
    - quiet
    - whole:sub:deep
    - git:flow: .claude/commands/git/flow
    - whole: .claude/commands/whole
    - whole:inner: .claude/commands/whole/inner
    claude-code@2.1.227:
    - .dot:in
    - .hidden
    - a b
    - empty
    - low
    - named
    - whole:sub:deep
    - git:flow: .claude/commands/git/flow
    - whole: .claude/commands/whole
    - whole:inner: .claude/commands/whole/inner

- name: a SKILL.md directly in the commands folder
  skills:
  - .claude/commands
  files:
    .claude/commands/a.md: |
      x
    .claude/commands/sub/b.md: |
      x
  expect:
    claude-code:
    - sub:b
    - commands: .claude/commands

- name: one folder under two links
  skills:
  - shared/x
  symlinks:
    .claude/skills/Zed: shared/x
    .claude/skills/abe: shared/x
    .claude/skills/synced: shared/x
    .claude/commands/c.md: shared/x/SKILL.md
  expect:
    claude-code:
    - x: shared/x
    claude-code@2.1.31:
    - x: shared/x

- name: a link back to the skills folder
  skills:
  - .claude/skills
  symlinks:
    .claude/skills/loop: .claude/skills
  expect:
    claude-code:
    - skills: .claude/skills

- name: an added folder's names against labels
  skills:
  - at: .claude/skills/a
    name: x
  - ../other/.claude/skills/x
  - at: ../other/.claude/skills/b
    name: a
  - .claude/skills/c
  - at: ../other/.claude/skills/c
    name: label
  - at: ../other/.claude/skills/d
    name: y
  - at: .claude/skills/e
    name: y
  - ../other/.claude/skills/init
  add_dirs:
  - ../other
  expect:
    claude-code:
    - b: ../other/.claude/skills/b
    - c: .claude/skills/c
    - init: ../other/.claude/skills/init
    - other:c: ../other/.claude/skills/c
    - other:d: ../other/.claude/skills/d
    - other:x: ../other/.claude/skills/x
    - x: .claude/skills/a
    - y: .claude/skills/e
    claude-code@2.1.309:
    - a: ../other/.claude/skills/b
    - c: .claude/skills/c
    - init: ../other/.claude/skills/init
    - other:c: ../other/.claude/skills/c
    - x: ../other/.claude/skills/x
    - x: .claude/skills/a
    - y: ../other/.claude/skills/d
    - y: .claude/skills/e
    claude-code@2.1.332:
    - a: ../other/.claude/skills/b
    - c: .claude/skills/c
    - init: ../other/.claude/skills/init
    - other:c: ../other/.claude/skills/c
    - x: ../other/.claude/skills/x
    - x: .claude/skills/a
    - y: ../other/.claude/skills/d
    - y: .claude/skills/e

- name: added folders with one name
  skills:
  - .claude/skills/s
  - /a/x/lib/.claude/skills/s
  - /b/x/lib/.claude/skills/s
  - /c/y/lib/.claude/skills/s
  - /d/solo/.claude/skills/s
  - sub/dir/.claude/skills/s
  add_dirs:
  - /a/x/lib
  - /b/x/lib
  - /c/y/lib
  - /d/solo
  - sub/dir
  expect:
    claude-code:
    - s: .claude/skills/s
    - solo:s: /d/solo/.claude/skills/s
    - sub/dir:s: sub/dir/.claude/skills/s
    - y/lib:s: /c/y/lib/.claude/skills/s

- name: an added folder above the start
  skills:
  - .claude/skills/s
  - ../.claude/skills/s
  - ../.claude/skills/t
  - ~/.claude/skills/t
  add_dirs:
  - ..
  - .
  expect:
    claude-code:
    - s: .claude/skills/s
    - t: ~/.claude/skills/t

- name: an added folder's commands against the project's
  skills:
  - .claude/skills/s
  files:
    ../other/.claude/commands/s.md: |
      x
    ../other/.claude/commands/c.md: |
      Theirs
    .claude/commands/c.md: |
      Ours
    ../other/.claude/commands/own.md: |
      x
  add_dirs:
  - ../other
  expect:
    claude-code:
    - c
    - own
    - s: .claude/skills/s
    claude-code@2.1.168:
    - c
    - s: .claude/skills/s
    claude-code@2.1.169:
    - c
    - c
    - own
    - s
    - s: .claude/skills/s

- name: a colon in an added folder's skill
  skills:
  - .claude/skills/a:b
  - ../other/.claude/skills/a:b
  - ../other/.claude/skills/c:d
  - .claude/skills/s
  - ../other/.claude/skills/s
  - .claude/skills/other:s
  add_dirs:
  - ../other
  expect:
    claude-code:
    - a:b: .claude/skills/a:b
    - c:d: ../other/.claude/skills/c:d
    - other:s: .claude/skills/other:s
    - s: .claude/skills/s

- name: overrides and prefixed names
  skills:
  - .claude/skills/a
  - ../other/.claude/skills/a
  - .claude/skills/b
  - ../other/.claude/skills/b
  - at: .claude/skills/c
    name: label
  - at: .claude/skills/d
    name: dee
  files:
    .claude/commands/git/push.md: |
      x
    .claude/settings.json: |
      {"skillOverrides": {"a": "off", "other:b": "off", "label": "off", "d": "off", "git:push": "off"}}
  add_dirs:
  - ../other
  expect:
    claude-code:
    - b: .claude/skills/b
    - label: .claude/skills/c

- name: overrides in old releases
  skills:
  - .claude/skills/a
  - .claude/skills/b
  - .claude/skills/c
  files:
    .claude/settings.json: |
      {"skillOverrides": {"a": "off", "b": "user-invocable-only"}}
  expect:
    claude-code:
    - b: .claude/skills/b
    - c: .claude/skills/c
    claude-code@2.1.31:
    - a: .claude/skills/a
    - b: .claude/skills/b
    - c: .claude/skills/c
    claude-code@2.1.69:
    - a: .claude/skills/a
    - b: .claude/skills/b
    - c: .claude/skills/c
    claude-code@2.1.112:
    - a: .claude/skills/a
    - b: .claude/skills/b
    - c: .claude/skills/c
    claude-code@2.1.162:
    - a: .claude/skills/a
    - b: .claude/skills/b
    - c: .claude/skills/c
    claude-code@2.1.169:
    - a: .claude/skills/a
    - b: .claude/skills/b
    - c: .claude/skills/c
    claude-code@2.1.227:
    - b: .claude/skills/b
    - c: .claude/skills/c

- name: an unknown override value
  skills:
  - .claude/skills/a
  - .claude/skills/b
  files:
    .claude/settings.json: |
      {"skillOverrides": {"a": "off", "b": "never"}}
  expect:
    claude-code:
    - a: .claude/skills/a
    - b: .claude/skills/b

- name: another setting of the wrong type
  skills:
  - .claude/skills/a
  - .claude/skills/b
  files:
    .claude/settings.json: |
      {"skillOverrides": {"a": "off"}, "cleanupPeriodDays": "soon"}
    ~/.claude/settings.json: |
      {"skillOverrides": {"b": "off"}, "unknown": 1}
  expect:
    claude-code:
    - a: .claude/skills/a

- name: both local settings files
  cwd: pkg
  skills:
  - .claude/skills/a
  - .claude/skills/b
  - .claude/skills/c
  files:
    .claude/settings.local.json: |
      {"skillOverrides": {"a": "off", "b": "on", "c": "off"}}
    pkg/.claude/settings.local.json: |
      {"skillOverrides": {"a": "on", "b": "off"}}
  expect:
    claude-code:
    - b: .claude/skills/b
    claude-code@2.1.227:
    - b: .claude/skills/b

- name: a repository at home lends no local settings
  project: '~'
  cwd: pkg
  skills:
  - ~/.claude/skills/a
  files:
    ~/.claude/settings.local.json: |
      {"skillOverrides": {"a": "off"}}
  expect:
    claude-code:
    - a: .claude/skills/a

- name: managed settings in drop-in files
  skills:
  - .claude/skills/a
  - .claude/skills/b
  - .claude/skills/c
  files:
    /etc/claude-code/managed-settings.json: |
      {"skillOverrides": {"a": "off", "b": "off"}}
    /etc/claude-code/managed-settings.d/10.json: |
      {"skillOverrides": {"b": "on", "c": "off"}}
  expect:
    claude-code:
    - b: .claude/skills/b

- name: a worktree's commands fall back on their own
  git:
  - ../checkout
  skills:
  - .claude/skills/own
  - ../checkout/.claude/skills/main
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
    claude-code:
    - c
    - own: .claude/skills/own
    claude-code@2.1.276:
    - c
    - own: .claude/skills/own
    claude-code@2.1.31:
    - own: .claude/skills/own

- name: a worktree with commands and no skills
  git:
  - ../checkout
  skills:
  - ../checkout/.claude/skills/main
  - ~/.claude/skills/a
  - ~/.claude/skills/b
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
    .claude/commands/d.md: |
      x
    ../checkout/.claude/settings.local.json: |
      {"skillOverrides": {"a": "off"}}
    .claude/settings.local.json: |
      {"skillOverrides": {"b": "off"}}
  expect:
    claude-code:
    - d
    - main: ../checkout/.claude/skills/main

- name: CLAUDE_CODE_SIMPLE keeps added and given folders
  skills:
  - .claude/skills/a
  - ~/.claude/skills/b
  - ../other/.claude/skills/c
  - ../plug/skills/d
  files:
    ../other/.claude/commands/e.md: |
      x
  add_dirs:
  - ../other
  plugin_dirs:
  - ../plug
  env:
    CLAUDE_CODE_SIMPLE: '1'
  expect:
    claude-code:
    - c: ../other/.claude/skills/c
    - plug:d: ../plug/skills/d

- name: safe mode with added and given folders
  skills:
  - /etc/claude-code/.claude/skills/a
  - ../other/.claude/skills/c
  - ../plug/skills/d
  add_dirs:
  - ../other
  plugin_dirs:
  - ../plug
  env:
    CLAUDE_CODE_SAFE_MODE: '1'
  expect:
    claude-code: []
    claude-code@2.1.168:
    - a: /etc/claude-code/.claude/skills/a
    - c: ../other/.claude/skills/c
    - d: ../plug/skills/d
    claude-code@2.1.169: []

- name: managed skills can be switched off
  skills:
  - /etc/claude-code/.claude/skills/a
  - .claude/skills/b
  env:
    CLAUDE_CODE_DISABLE_POLICY_SKILLS: '1'
  expect:
    claude-code:
    - b: .claude/skills/b

- name: a relative CLAUDE_CONFIG_DIR
  skills:
  - conf/skills/a
  - ~/.claude/skills/b
  env:
    CLAUDE_CONFIG_DIR: conf
  expect:
    claude-code:
    - a: conf/skills/a

- name: an empty CLAUDE_CONFIG_DIR
  skills:
  - skills/a
  - ~/.claude/skills/b
  env:
    CLAUDE_CONFIG_DIR: ''
  expect:
    claude-code:
    - b: ~/.claude/skills/b

- name: a colon in a CRLF file
  files:
    .claude/skills/a/SKILL.md: "---\r\nname: one\r\ndescription: Use when: asked\r\n---\r\nBody.\r\n"
    .claude/skills/b/SKILL.md: "---\r\nname: two\r\ndescription: Use when: asked # often\r\n---\r\nBody.\r\n"
  expect:
    claude-code:
    - b
    - one
    claude-code@2.1.227:
    - a
    - b
    claude-code@2.1.309:
    - a
    - b
    claude-code@2.1.332:
    - a
    - b
    claude-code@2.1.337:
    - b
    - one

- name: a plugin's labels
  skills:
  - at: ../plug/skills/a
    name: x
  - at: ../plug/skills/b
    name: kit:y
  - at: ../plug/skills/c
    name: o:z
  - at: ../plug/skills/d
    name: d d
  - at: ../plug/skills/e
    name: a
  - ../plug/skills/f.g
  - at: ../plug/skills/h i
    name: null
  - at: ../plug/skills/j
    name: x
  - at: ../plug/skills/k
    name: <k>
  - ../plug/skills/init
  - ../plug/skills/.dot
  - ../plug/skills/synced
  - at: ../plug/skills/l
    paths: src/**
  - at: ../plug/skills/m
    user-invocable: false
  files:
    ../plug/.claude-plugin/plugin.json: |
      {"name": "kit"}
  plugin_dirs:
  - ../plug
  expect:
    claude-code:
    - kit:.dot: ../plug/skills/.dot
    - kit:d: ../plug/skills/d
    - kit:e: ../plug/skills/e
    - kit:f.g: ../plug/skills/f.g
    - kit:h-i: ../plug/skills/h i
    - kit:init: ../plug/skills/init
    - kit:j: ../plug/skills/j
    - kit:k: ../plug/skills/k
    - kit:l: ../plug/skills/l
    - kit:o:z: ../plug/skills/c
    - kit:synced: ../plug/skills/synced
    - kit:x: ../plug/skills/a
    - kit:y: ../plug/skills/b
    claude-code@2.1.31:
    - .dot: ../plug/skills/.dot
    - <k>: ../plug/skills/k
    - a: ../plug/skills/e
    - d d: ../plug/skills/d
    - f.g: ../plug/skills/f.g
    - init: ../plug/skills/init
    - kit:h i: ../plug/skills/h i
    - kit:y: ../plug/skills/b
    - l: ../plug/skills/l
    - m: ../plug/skills/m
    - o:z: ../plug/skills/c
    - synced: ../plug/skills/synced
    - x: ../plug/skills/a
    - x: ../plug/skills/j
    claude-code@2.1.169:
    - .dot: ../plug/skills/.dot
    - <k>: ../plug/skills/k
    - a: ../plug/skills/e
    - d d: ../plug/skills/d
    - f.g: ../plug/skills/f.g
    - init: ../plug/skills/init
    - kit:h-i: ../plug/skills/h i
    - kit:y: ../plug/skills/b
    - l: ../plug/skills/l
    - o:z: ../plug/skills/c
    - synced: ../plug/skills/synced
    - x: ../plug/skills/a
    - x: ../plug/skills/j
    claude-code@2.1.227:
    - kit:.dot: ../plug/skills/.dot
    - kit:<k>: ../plug/skills/k
    - kit:a: ../plug/skills/e
    - kit:d d: ../plug/skills/d
    - kit:f.g: ../plug/skills/f.g
    - kit:h-i: ../plug/skills/h i
    - kit:init: ../plug/skills/init
    - kit:kit:y: ../plug/skills/b
    - kit:l: ../plug/skills/l
    - kit:o:z: ../plug/skills/c
    - kit:synced: ../plug/skills/synced
    - kit:x: ../plug/skills/a
    - kit:x: ../plug/skills/j
    claude-code@2.1.332:
    - kit:.dot: ../plug/skills/.dot
    - kit:a: ../plug/skills/e
    - kit:d d: ../plug/skills/d
    - kit:f.g: ../plug/skills/f.g
    - kit:h-i: ../plug/skills/h i
    - kit:init: ../plug/skills/init
    - kit:k: ../plug/skills/k
    - kit:l: ../plug/skills/l
    - kit:o:z: ../plug/skills/c
    - kit:synced: ../plug/skills/synced
    - kit:x: ../plug/skills/a
    - kit:x: ../plug/skills/j
    - kit:y: ../plug/skills/b

- name: a plugin's commands
  skills:
  - ../plug/skills/same
  - ../plug/commands/whole
  - ../plug/commands/whole/inner
  files:
    ../plug/.claude-plugin/plugin.json: |
      {"name": "kit"}
    ../plug/commands/same.md: |
      Command
    ../plug/commands/git/push.md: |
      ---
      name: shove
      description: A skill.
      ---
      Body.
    ../plug/commands/named.md: |
      ---
      name: other
      description: A skill.
      ---
      Body.
  plugin_dirs:
  - ../plug
  expect:
    claude-code:
    - kit:git:shove
    - kit:other
    - kit:same
    - kit:whole: ../plug/commands/whole

- name: a manifest's commands paths
  skills:
  - ../plug/skills/s
  files:
    ../plug/.claude-plugin/plugin.json: |
      {"name": "kit", "commands": ["./more", "./one.md"]}
    ../plug/commands/a.md: |
      x
    ../plug/more/b.md: |
      x
    ../plug/one.md: |
      x
  plugin_dirs:
  - ../plug
  expect:
    claude-code:
    - kit:b
    - kit:one
    - kit:s: ../plug/skills/s

- name: odd skills paths in a manifest
  skills:
  - ../p0/skills/a
  - ../p0/extra/b
  - ../p0/.claude-plugin/skills/c
  - ../p1/skills/a
  - ../p1/extra/b
  - ../p1/.claude-plugin/skills/c
  - ../p2/skills/a
  - ../p2/extra/b
  - ../p2/.claude-plugin/skills/c
  - ../p3/skills/a
  - ../p3/extra/b
  - ../p3/.claude-plugin/skills/c
  - ../p4/skills/a
  - ../p4/extra/b
  - ../p4/.claude-plugin/skills/c
  - ../p5/skills/a
  - ../p5/extra/b
  - ../p5/.claude-plugin/skills/c
  - ../p6/skills/a
  - ../p6/extra/b
  - ../p6/.claude-plugin/skills/c
  - ../p7/skills/a
  - ../p7/extra/b
  - ../p7/.claude-plugin/skills/c
  - ../p8/skills/a
  - ../p8/extra/b
  - ../p8/.claude-plugin/skills/c
  - ../p9/skills/a
  - ../p9/extra/b
  - ../p9/.claude-plugin/skills/c
  - ../p10/skills/a
  - ../p10/extra/b
  - ../p10/.claude-plugin/skills/c
  - ../p11/skills/a
  - ../p11/extra/b
  - ../p11/.claude-plugin/skills/c
  files:
    ../p0/.claude-plugin/plugin.json: |
      {"name": "p0", "skills": "."}
    ../p1/.claude-plugin/plugin.json: |
      {"name": "p1", "skills": "./"}
    ../p2/.claude-plugin/plugin.json: |
      {"name": "p2", "skills": "./missing"}
    ../p3/.claude-plugin/plugin.json: |
      {"name": "p3", "skills": ["./extra", "./missing"]}
    ../p4/.claude-plugin/plugin.json: |
      {"name": "p4", "skills": "./../p0/extra"}
    ../p5/.claude-plugin/plugin.json: |
      {"name": "p5", "skills": "./extra/b/SKILL.md"}
    ../p6/.claude-plugin/plugin.json: |
      {"name": "p6", "skills": 5}
    ../p7/.claude-plugin/plugin.json: |
      {"name": "p7", "skills": null}
    ../p8/.claude-plugin/plugin.json: |
      {"name": "p8", "skills": []}
    ../p9/.claude-plugin/plugin.json: |
      {"name": "p9", "skills": {"a": 1}}
    ../p10/.claude-plugin/plugin.json: |
      {"name": "p10", "skills": ["./extra", 3]}
    ../p11/.claude-plugin/plugin.json: |
      {"name": "p11", "skills": "./.claude-plugin/skills"}
  plugin_dirs:
  - ../p0
  - ../p1
  - ../p2
  - ../p3
  - ../p4
  - ../p5
  - ../p6
  - ../p7
  - ../p8
  - ../p9
  - ../p10
  - ../p11
  expect:
    claude-code:
    - p0:a: ../p0/skills/a
    - p11:a: ../p11/skills/a
    - p11:c: ../p11/.claude-plugin/skills/c
    - p1:a: ../p1/skills/a
    - p2:a: ../p2/skills/a
    - p3:a: ../p3/skills/a
    - p3:b: ../p3/extra/b
    - p4:a: ../p4/skills/a
    - p5:a: ../p5/skills/a
    - p8:a: ../p8/skills/a

- name: a root SKILL.md beside other things
  skills:
  - ../p0
  - ../p0/extra/b
  - ../p1
  - ../p1/extra/b
  - ../p2
  - ../p2/extra/b
  - ../p3
  - ../p3/extra/b
  files:
    ../p0/.claude-plugin/plugin.json: |
      {"name": "p0"}
    ../p1/.claude-plugin/plugin.json: |
      {"name": "p1", "skills": "./"}
    ../p2/.claude-plugin/plugin.json: |
      {"name": "p2", "skills": "./extra"}
    ../p3/.claude-plugin/plugin.json: |
      {"name": "p3", "skills": []}
  plugin_dirs:
  - ../p0
  - ../p1
  - ../p2
  - ../p3
  expect:
    claude-code:
    - p0:p0: ../p0
    - p1:p1: ../p1
    - p2:b: ../p2/extra/b

- name: odd manifests
  skills:
  - ../p0/skills/a
  - ../p1/skills/a
  - ../p2/skills/a
  - ../p3/skills/a
  - ../p4/skills/a
  - ../p5/skills/a
  - ../p6/skills/a
  - ../p7/skills/a
  - ../p8/skills/a
  - ../p9/skills/a
  - ../p10/skills/a
  - ../p11/skills/a
  - ../p12/skills/a
  - ../p13/skills/a
  - ../p14/skills/a
  - ../p15/skills/a
  - ../p16/skills/a
  - ../p17/skills/a
  - ../p18/skills/a
  files:
    ../p0/.claude-plugin/plugin.json: |
      {"name": "my kit"}
    ../p1/.claude-plugin/plugin.json: |
      {"name": "Kit.2"}
    ../p2/.claude-plugin/plugin.json: |
      {"name": ""}
    ../p3/.claude-plugin/plugin.json: |
      {"name": 5}
    ../p4/.claude-plugin/plugin.json: |
      {"name": "p4", "version": 1}
    ../p5/.claude-plugin/plugin.json: |
      {"name": "p5", "author": "me"}
    ../p6/.claude-plugin/plugin.json: |
      {"name": "p6", "author": {"name": "me"}, "unknown": 1}
    ../p7/.claude-plugin/plugin.json: |
      {"name": "a:b"}
    ../p8/.claude-plugin/plugin.json: "\uFEFF{\"name\": \"bom\"}"
    ../p9/.claude-plugin/plugin.json: '[]'
    ../p10/.claude-plugin/plugin.json: 'null'
    ../p11/.claude-plugin/plugin.json: |
      {"name": "p11", "keywords": "x"}
    ../p12/.claude-plugin/plugin.json: |
      {"name": "p12", "description": 3}
    ../p13/.claude-plugin/plugin.json: |
      {"name": "p13", "commands": "commands"}
    ../p14/.claude-plugin/plugin.json: |
      {"name": "p14", "agents": "./agents/"}
    ../p15/.claude-plugin/plugin.json: |
      {"name": "p15", "repository": {"url": "x"}}
    ../p16/.claude-plugin/plugin.json: |
      {"name": "p16", "homepage": "nope"}
    ../p17/.claude-plugin/plugin.json: |
      {"name": "a/b"}
    ../p18/.claude-plugin/plugin.json: |
      {"name": "a@b"}
  plugin_dirs:
  - ../p0
  - ../p1
  - ../p2
  - ../p3
  - ../p4
  - ../p5
  - ../p6
  - ../p7
  - ../p8
  - ../p9
  - ../p10
  - ../p11
  - ../p12
  - ../p13
  - ../p14
  - ../p15
  - ../p16
  - ../p17
  - ../p18
  expect:
    claude-code:
    - Kit.2:a: ../p1/skills/a
    - bom:a: ../p8/skills/a
    - p11:a: ../p11/skills/a
    - p12:a: ../p12/skills/a
    - p15:a: ../p15/skills/a
    - p16:a: ../p16/skills/a
    - p5:a: ../p5/skills/a
    - p6:a: ../p6/skills/a

- name: a root SKILL.md beside an empty skills folder
  skills:
  - ../plug
  files:
    ../plug/.claude-plugin/plugin.json: |
      {"name": "kit"}
    ../plug/skills/.keep: ''
  plugin_dirs:
  - ../plug
  expect:
    claude-code: []

- name: two given plugins of one name
  skills:
  - ../a/skills/x
  - ../a/skills/y
  - ../b/skills/x
  - ../b/skills/z
  files:
    ../a/.claude-plugin/plugin.json: |
      {"name": "kit"}
    ../b/.claude-plugin/plugin.json: |
      {"name": "kit"}
  plugin_dirs:
  - ../a
  - ../b
  expect:
    claude-code:
    - kit:x: ../a/skills/x
    - kit:y: ../a/skills/y
    - kit:z: ../b/skills/z

- name: a given folder that holds plugins
  skills:
  - ../all/one/skills/a
  - ../all/two/skills/b
  files:
    ../all/one/.claude-plugin/plugin.json: |
      {"name": "kit"}
  plugin_dirs:
  - ../all
  expect:
    claude-code:
    - kit:a: ../all/one/skills/a

- name: a plugin's link to a project skill and to a user's
  skills:
  - .claude/skills/a
  - ~/.claude/skills/b
  - shared/c
  files:
    ../plug/.claude-plugin/plugin.json: |
      {"name": "kit"}
  plugin_dirs:
  - ../plug
  symlinks:
    ../plug/skills/a: .claude/skills/a
    ../plug/skills/b: ~/.claude/skills/b
    ../plug/skills/c: shared/c
  expect:
    claude-code:
    - a: .claude/skills/a
    - b: ~/.claude/skills/b
    - kit:a: .claude/skills/a
    - kit:c: shared/c

- name: a plugin in the user's skills folder that is also a skill
  skills:
  - ~/.claude/skills/kit
  - ~/.claude/skills/kit/skills/a
  - ~/.claude/skills/solo
  - ~/.claude/skills/off
  - ~/.claude/skills/off/skills/b
  - ~/.claude/skills/.dot/skills/c
  files:
    ~/.claude/skills/kit/.claude-plugin/plugin.json: |
      {"name": "kit"}
    ~/.claude/skills/solo/.claude-plugin/plugin.json: |
      {"name": "solo"}
    ~/.claude/skills/off/.claude-plugin/plugin.json: |
      {"name": "off"}
    ~/.claude/skills/.dot/.claude-plugin/plugin.json: |
      {"name": "dot"}
    ~/.claude/settings.json: |
      {"enabledPlugins": {"off@skills-dir": false}}
  expect:
    claude-code:
    - kit: ~/.claude/skills/kit
    - kit:a: ~/.claude/skills/kit/skills/a
    - solo: ~/.claude/skills/solo

- name: a plugin in a trusted project's skills folder
  skills:
  - .claude/skills/kit/skills/a
  files:
    .claude/skills/kit/.claude-plugin/plugin.json: |
      {"name": "kit"}
    ~/.claude.json: |
      {"projects": {"{{project}}": {"hasTrustDialogAccepted": true}}}
  expect:
    claude-code:
    - kit:a: .claude/skills/kit/skills/a

- name: a plugin in a trusted project's skills folder, from a subfolder
  cwd: pkg
  skills:
  - .claude/skills/kit/skills/a
  - pkg/.claude/skills/sub/skills/b
  files:
    .claude/skills/kit/.claude-plugin/plugin.json: |
      {"name": "kit"}
    pkg/.claude/skills/sub/.claude-plugin/plugin.json: |
      {"name": "sub"}
    ~/.claude.json: |
      {"projects": {"{{project}}": {"hasTrustDialogAccepted": true}}}
  expect:
    claude-code:
    - sub:b: pkg/.claude/skills/sub/skills/b

- name: trust given above the repository
  skills:
  - .claude/skills/kit/skills/a
  files:
    .claude/skills/kit/.claude-plugin/plugin.json: |
      {"name": "kit"}
    ~/.claude.json: |
      {"projects": {"{{root}}/code": {"hasTrustDialogAccepted": true}}}
  expect:
    claude-code: []

- name: catalog entries that list skills
  skills:
  - ../market/a/skills/one
  - ../market/a/skills/two
  - ../market/a/extra/three
  - ../market/b/skills/one
  - ../market/b/skills/two
  - ../market/b/extra/three
  - ../market/c/skills/one
  - ../market/c/skills/two
  - ../market/c/extra/three
  - ../market/d/skills/one
  - ../market/d/skills/two
  - ../market/d/extra/three
  - ../market/e/skills/one
  - ../market/e/skills/two
  - ../market/e/extra/three
  files:
    ~/.claude/plugins/known_marketplaces.json: |
      {"shop": {"source": {"source": "directory", "path": "{{root}}/code/market"}, "installLocation": "{{root}}/code/market", "lastUpdated": "2026-01-01T00:00:00.000Z"}}
    ../market/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "me"}, "plugins": [{"name": "a", "source": "./a", "skills": ["./extra"]}, {"name": "b", "source": "./b", "skills": ["./skills/one"]}, {"name": "c", "source": "./c", "skills": ["./extra"], "strict": false}, {"name": "d", "source": "./d", "skills": ["./extra"]}, {"name": "e", "source": "e"}]}
    ~/.claude/settings.json: |
      {"enabledPlugins": {"a@shop": true, "b@shop": true, "c@shop": true, "d@shop": true, "e@shop": true}}
    ../market/c/.claude-plugin/plugin.json: |
      {"name": "c"}
    ../market/d/.claude-plugin/plugin.json: |
      {"name": "renamed"}
  expect:
    claude-code:
    - a:one: ../market/a/skills/one
    - a:three: ../market/a/extra/three
    - a:two: ../market/a/skills/two
    - b:one: ../market/b/skills/one
    - b:two: ../market/b/skills/two
    - renamed:one: ../market/d/skills/one
    - renamed:three: ../market/d/extra/three
    - renamed:two: ../market/d/skills/two

- name: catalog entries at the marketplace's root
  skills:
  - ../market/skills/one
  - ../market/skills/two
  files:
    ~/.claude/plugins/known_marketplaces.json: |
      {"shop": {"source": {"source": "directory", "path": "{{root}}/code/market"}, "installLocation": "{{root}}/code/market", "lastUpdated": "2026-01-01T00:00:00.000Z"}}
    ../market/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "me"}, "plugins": [{"name": "a", "source": "./", "skills": ["./skills/one"]}, {"name": "b", "source": "./", "skills": ["./skills/one"]}, {"name": "c", "source": "./"}]}
    ~/.claude/settings.json: |
      {"enabledPlugins": {"a@shop": true, "b@shop": true, "c@shop": true}}
  expect:
    claude-code:
    - a:one: ../market/skills/one
    - c:two: ../market/skills/two

- name: install records by scope
  skills:
  - ~/.claude/plugins/cache/shop/a/1/skills/cached
  - ~/.claude/plugins/cache/shop/b/1/skills/cached
  - ~/.claude/plugins/cache/shop/c/1/skills/cached
  - ../market/a/skills/source
  - ../market/b/skills/source
  - ../market/c/skills/source
  - ../market/d/skills/source
  - ../market/e/skills/source
  files:
    ~/.claude/plugins/known_marketplaces.json: |
      {"shop": {"source": {"source": "github", "repo": "example/shop"}, "installLocation": "{{root}}/code/market", "lastUpdated": "2026-01-01T00:00:00.000Z"}}
    ../market/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "me"}, "plugins": [{"name": "a", "source": "./a"}, {"name": "b", "source": "./b"}, {"name": "c", "source": "./c"}, {"name": "d", "source": "./d"}, {"name": "e", "source": "./e"}]}
    ~/.claude/settings.json: |
      {"enabledPlugins": {"a@shop": true, "b@shop": true, "c@shop": true, "d@shop": true, "e@shop": true}}
    ~/.claude/plugins/installed_plugins.json: |
      {"version": 2, "plugins": {"a@shop": [{"installPath": "{{home}}/.claude/plugins/cache/shop/a/1", "scope": "user"}], "b@shop": [{"installPath": "{{home}}/.claude/plugins/cache/shop/b/1", "scope": "project", "projectPath": "{{project}}"}], "c@shop": [{"installPath": "{{home}}/.claude/plugins/cache/shop/c/1", "scope": "project", "projectPath": "{{root}}/elsewhere"}], "d@shop": [{"installPath": "{{home}}/.claude/plugins/cache/shop/d/1", "scope": "user"}]}}
  expect:
    claude-code:
    - a:cached: ~/.claude/plugins/cache/shop/a/1/skills/cached
    - b:cached: ~/.claude/plugins/cache/shop/b/1/skills/cached

- name: a directory marketplace with an install record
  skills:
  - ~/.claude/plugins/cache/shop/a/1/skills/cached
  - ../market/a/skills/source
  files:
    ~/.claude/plugins/known_marketplaces.json: |
      {"shop": {"source": {"source": "directory", "path": "{{root}}/code/market"}, "installLocation": "{{root}}/code/market", "lastUpdated": "2026-01-01T00:00:00.000Z"}}
    ../market/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "me"}, "plugins": [{"name": "a", "source": "./a"}]}
    ~/.claude/settings.json: |
      {"enabledPlugins": {"a@shop": true}}
    ~/.claude/plugins/installed_plugins.json: |
      {"version": 2, "plugins": {"a@shop": [{"installPath": "{{home}}/.claude/plugins/cache/shop/a/1", "scope": "user"}]}}
  expect:
    claude-code:
    - a:source: ../market/a/skills/source

- name: a marketplace known only from settings
  skills:
  - ../market/a/skills/s
  files:
    ../market/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "me"}, "plugins": [{"name": "a", "source": "./a"}]}
    ~/.claude/settings.json: |
      {"enabledPlugins": {"a@shop": true}, "extraKnownMarketplaces": {"shop": {"source": {"source": "directory", "path": "{{root}}/code/market"}}}}
  expect:
    claude-code:
    - a:s: ../market/a/skills/s

- name: overrides skip a plugin's skills
  skills:
  - ../plug/skills/a
  - ../plug/skills/b
  files:
    ../plug/.claude-plugin/plugin.json: |
      {"name": "kit"}
    .claude/settings.json: |
      {"skillOverrides": {"a": "off", "kit:b": "off"}}
  plugin_dirs:
  - ../plug
  expect:
    claude-code:
    - kit:a: ../plug/skills/a
    - kit:b: ../plug/skills/b

- name: a worktree at home takes the main checkout's skills too
  project: '~'
  git:
  - /code/checkout
  skills:
  - /code/checkout/.claude/skills/main
  - .claude/skills/own
  files:
    .git: |
      gitdir: {{root}}/code/checkout/.git/worktrees/wt
    /code/checkout/.git/worktrees/wt/commondir: |
      ../..
    /code/checkout/.git/worktrees/wt/HEAD: |
      ref: refs/heads/wt
    /code/checkout/.git/worktrees/wt/gitdir: |
      {{project}}/.git
  expect:
    claude-code:
    - main: /code/checkout/.claude/skills/main
    - own: .claude/skills/own

- name: a plugin's root SKILL.md in the user's skills folder is one skill
  skills:
  - ~/.claude/skills/kit
  files:
    ~/.claude/skills/kit/.claude-plugin/plugin.json: |
      {"name": "kit"}
  expect:
    claude-code:
    - kit: ~/.claude/skills/kit

- name: an installed plugin replaces a namesake in the skills folder
  skills:
  - ~/.claude/skills/kit/skills/a
  - ../market/x/skills/b
  files:
    ~/.claude/skills/kit/.claude-plugin/plugin.json: |
      {"name": "kit"}
    ../market/x/.claude-plugin/plugin.json: |
      {"name": "kit"}
    ~/.claude/plugins/known_marketplaces.json: |
      {"shop": {"source": {"source": "directory", "path": "{{root}}/code/market"}, "installLocation": "{{root}}/code/market", "lastUpdated": "2026-01-01T00:00:00.000Z"}}
    ../market/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "me"}, "plugins": [{"name": "x", "source": "./x"}]}
    ~/.claude/settings.json: |
      {"enabledPlugins": {"x@shop": true}}
  expect:
    claude-code:
    - kit:b: ../market/x/skills/b

- name: a switched-off plugin replaces a namesake in the skills folder
  skills:
  - ~/.claude/skills/kit/skills/a
  - ../market/kit/skills/b
  files:
    ~/.claude/skills/kit/.claude-plugin/plugin.json: |
      {"name": "kit"}
    ~/.claude/plugins/known_marketplaces.json: |
      {"shop": {"source": {"source": "directory", "path": "{{root}}/code/market"}, "installLocation": "{{root}}/code/market", "lastUpdated": "2026-01-01T00:00:00.000Z"}}
    ../market/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "me"}, "plugins": [{"name": "kit", "source": "./kit"}]}
    ~/.claude/settings.json: |
      {"enabledPlugins": {"kit@shop": false}}
  expect:
    claude-code: []

- name: two plugins of one name in the skills folder
  skills:
  - ~/.claude/skills/one/skills/a
  - ~/.claude/skills/two/skills/b
  files:
    ~/.claude/skills/one/.claude-plugin/plugin.json: |
      {"name": "kit"}
    ~/.claude/skills/two/.claude-plugin/plugin.json: |
      {"name": "kit"}
  expect:
    claude-code:
    - kit:a: ~/.claude/skills/one/skills/a

- name: two installed plugins of one name
  skills:
  - ../market/x/skills/b
  - ../market/y/skills/c
  files:
    ../market/x/.claude-plugin/plugin.json: |
      {"name": "kit"}
    ../market/y/.claude-plugin/plugin.json: |
      {"name": "kit"}
    ~/.claude/plugins/known_marketplaces.json: |
      {"shop": {"source": {"source": "directory", "path": "{{root}}/code/market"}, "installLocation": "{{root}}/code/market", "lastUpdated": "2026-01-01T00:00:00.000Z"}}
    ../market/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "me"}, "plugins": [{"name": "x", "source": "./x"}, {"name": "y", "source": "./y"}]}
    ~/.claude/settings.json: |
      {"enabledPlugins": {"x@shop": true, "y@shop": true}}
  expect:
    claude-code:
    - kit:b: ../market/x/skills/b
    - kit:c: ../market/y/skills/c

- name: a plugin's command with an unusable name
  files:
    ../plug/commands/a<b>.md: |
      x
    ../plug/commands/c.md: |
      x
  plugin_dirs:
  - ../plug
  expect:
    claude-code:
    - plug:c

- name: a shadowed or switched-off skill keeps its label from a later one
  skills:
  - ~/.claude/skills/b
  - ~/.claude/skills/c
  - {at: .claude/skills/a, name: one}
  - {at: .claude/skills/b, name: one}
  - {at: .claude/skills/c, name: two}
  - {at: .claude/skills/d, name: two}
  - {at: .claude/skills/e, name: three}
  - {at: .claude/skills/f, name: three}
  - {at: .claude/skills/claude-api, name: four}
  - {at: .claude/skills/g, name: four}
  files:
    .claude/settings.json: '{"skillOverrides": {"e": "off"}}'
  expect:
    claude-code:
    - b: ~/.claude/skills/b
    - c: ~/.claude/skills/c
    - d: .claude/skills/d
    - f: .claude/skills/f
    - four: .claude/skills/g
    - one: .claude/skills/a

- name: an added folder's commands and skills against built-in commands
  skills:
  - ../other/.claude/skills/plugin
  add_dirs:
  - ../other
  files:
    ../other/.claude/commands/clear.md: Run it.
    ../other/.claude/commands/loop.md: Run it.
    ../other/.claude/commands/compact.md: Run it.
    ../other/.claude/commands/reload-plugins.md: Run it.
  expect:
    claude-code:
    - compact
    - other:reload-plugins
    - other:plugin: ../other/.claude/skills/plugin

- name: an installed plugin that no settings mention leaves its name to one in the skills folder
  skills:
  - ~/.claude/skills/kit/skills/a
  - ../market/kit/skills/b
  files:
    ~/.claude/skills/kit/.claude-plugin/plugin.json: |
      {"name": "kit"}
    ~/.claude/plugins/known_marketplaces.json: |
      {"shop": {"source": {"source": "directory", "path": "{{root}}/code/market"}, "installLocation": "{{root}}/code/market", "lastUpdated": "2026-01-01T00:00:00.000Z"}}
    ~/.claude/plugins/installed_plugins.json: |
      {"version": 2, "plugins": {"kit@shop": [{"scope": "user", "installPath": "{{root}}/code/market/kit", "version": "1.0.0"}]}}
    ../market/.claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "me"}, "plugins": [{"name": "kit", "source": "./kit"}]}
  expect:
    claude-code:
    - kit:a: ~/.claude/skills/kit/skills/a
