# What `gh skill install` offers. Each expect is recorded from the real programs, with --skills-record.

- name: 'gh-skill: below plugins, only one layout is offered'
  skills:
  - /src/kit/plugins/kit/skills/alder
  - /src/kit/plugins/kit/skills/group/birch
  - /src/kit/a/plugins/kit/skills/cedar
  - /src/kit/plugins/skills/elm
  - /src/kit/skills/plugins/fir
  - /src/kit/skills/_group/hazel
  - /src/kit/skills/_group/skills/larch
  install:
  - via: gh-skill
    from: /src/kit
  expect:
    codex:
    - alder: .agents/skills/alder
    - fir: .agents/skills/fir
    - larch: .agents/skills/larch

- name: 'gh-skill: the install stops at a question mark between brackets'
  skills:
  - /src/kit/skills/alder
  - /src/kit/skills/cedar
  files:
    /src/kit/skills/birch/SKILL.md: |
      ---
      name: birch
      description: A tree.
      argument-hint: [file?]
      ---
  install:
  - via: gh-skill
    from: /src/kit
  expect:
    codex:
    - alder: .agents/skills/alder

- name: 'gh-skill: the install stops at double braces'
  skills:
  - /src/kit/skills/alder
  - /src/kit/skills/cedar
  files:
    /src/kit/skills/birch/SKILL.md: |
      ---
      name: birch
      description: A tree.
      argument-hint: {{file}}
      ---
  install:
  - via: gh-skill
    from: /src/kit
  expect:
    codex:
    - alder: .agents/skills/alder

- name: 'gh-skill: the install stops at a list of licences'
  skills:
  - /src/kit/skills/alder
  - /src/kit/skills/cedar
  files:
    /src/kit/skills/birch/SKILL.md: |
      ---
      name: birch
      description: A tree.
      license: [MIT]
      ---
  install:
  - via: gh-skill
    from: /src/kit
  expect:
    codex:
    - alder: .agents/skills/alder

- name: 'gh-skill: the install stops at metadata that is text'
  skills:
  - /src/kit/skills/alder
  - /src/kit/skills/cedar
  files:
    /src/kit/skills/birch/SKILL.md: |
      ---
      name: birch
      description: A tree.
      metadata: text
      ---
  install:
  - via: gh-skill
    from: /src/kit
  expect:
    codex:
    - alder: .agents/skills/alder
