# Each expect is recorded from the real program, with --skills-record.

- name: any .git ends the way up
  cwd: pkg/api
  git: []
  skills:
  - .agents/skills/top
  - pkg/.agents/skills/mid
  - pkg/.pi/skills/not-here
  - pkg/api/.pi/skills/here
  files:
    pkg/.git: ''
  expect:
    pi:
    - here: pkg/api/.pi/skills/here
    - mid: pkg/.agents/skills/mid

- name: loose files count at the top of its own folders, and below the top of shared ones
  skills:
  - .agents/skills/skill
  files:
    .pi/skills/a.md: |
      ---
      description: Loose
      name: a
      ---
    .pi/skills/nameless.md: |
      ---
      description: Loose
      ---
    .pi/skills/x/b.md: |
      ---
      description: Loose
      name: b
      ---
    .agents/skills/c.md: |
      ---
      description: Loose
      name: c
      ---
    .agents/skills/x/d.md: |
      ---
      description: Loose
      name: d
      ---
    .agents/skills/y/skill.md: |
      ---
      description: Lower
      ---
    .agents/skills/skill/e.md: |
      ---
      description: Loose
      name: e
      ---
    .agents/skills/x/README.md: |
      # Notes
  expect:
    pi:
    - a: .pi/skills
    - d: .agents/skills/x
    - skill: .agents/skills/skill
    - skills: .pi/skills
    - y: .agents/skills/y

- name: a SKILL.md at the top hides the rest
  skills:
  - .pi/skills
  - .pi/skills/a
  expect:
    pi:
    - skills: .pi/skills

- name: ignore files take any case, and below the top match only there
  skills:
  - .agents/skills/a
  - .agents/skills/x/a
  - .agents/skills/b
  - .agents/skills/x/c
  - .agents/skills/x/y/c
  - .agents/skills/own
  - .agents/skills/own/inner
  - .agents/skills/d
  - .agents/skills/e
  files:
    .agents/skills/.gitignore: |
      /A
      d
      e
    .agents/skills/.fdignore: |
      !d
      \!e
    .agents/skills/x/.ignore: |
      c
    .agents/skills/own/.gitignore: |
      *.md
    .agents/.gitignore: |
      b
  expect:
    pi:
    - b: .agents/skills/b
    - c: .agents/skills/x/y/c
    - d: .agents/skills/d
    - e: .agents/skills/e
    - inner: .agents/skills/own/inner

- name: one link in a circle only makes a longer way
  skills:
  - .agents/skills/a
  - .agents/skills/z
  files:
    .agents/skills/flat.md: |
      ---
      description: Loose
      ---
    .pi/settings.json: |
      {"skills": ["-skills/a", "-skills/z"]}
  symlinks:
    .agents/skills/loop: .agents/skills
  expect:
    pi:
    - loop: .agents/skills
    - z: .agents/skills/z

- name: listed paths beat the usual folders of their scope
  skills:
  - more/a
  - .pi/skills/a
  - .pi/skills/b
  - ~/more/b
  - ~/more/c
  - ~/.pi/agent/skills/c
  - one
  files:
    .pi/settings.json: |
      {"skills": ["../more", "../one/SKILL.md"]}
    ~/.pi/agent/settings.json: |
      {"skills": {"customDirectories": ["~/more"]}}
  expect:
    pi:
    - a: more/a
    - b: .pi/skills/b
    - c: ~/more/c
    - one: one

- name: patterns switch skills in their own scope
  skills:
  - .pi/skills/sa
  - .pi/skills/sb
  - .pi/skills/sc
  - .pi/skills/dot
  - .pi/skills/slash
  - .pi/skills/named
  - .agents/skills/shared
  - .agents/skills/other
  - ~/.pi/agent/skills/sd
  - ~/.agents/skills/mine
  - ~/.agents/skills/kept
  files:
    .pi/settings.json: |
      {"skills": ["!s?", "+skills/sb", "+./skills/sc", "-skills/sc/SKILL.md", "!./skills/dot", "!skills/slash/", "-named", "-skills/shared"]}
    ~/.pi/agent/settings.json: |
      {"skills": ["!~/.agents/skills/m*", "!other", "!**/.agents/**/nothing", "!kept/**"]}
  expect:
    pi:
    - dot: .pi/skills/dot
    - kept: ~/.agents/skills/kept
    - named: .pi/skills/named
    - other: .agents/skills/other
    - sb: .pi/skills/sb
    - sd: ~/.pi/agent/skills/sd
    - slash: .pi/skills/slash

- name: wildcards pass neither a hidden folder nor two dots
  skills:
  - more/a
  - more/b
  - .agents/skills/c
  - .agents/skills/d
  - /srv/e
  files:
    .pi/settings.json: |
      {"skills": ["../more", "{{root}}/srv", "!*/more/a", "!../more/b", "!**/.agents/skills/c", "!**/project/*/skills/d", "!**/srv/e"]}
  expect:
    pi:
    - a: more/a
    - d: .agents/skills/d

- name: a settings file that is not JSON is passed over
  skills:
  - .pi/skills/a
  files:
    .pi/settings.json: |
      {"skills": ["!a"],}
  expect:
    pi:
    - a: .pi/skills/a

- name: packages give their manifest's skills, or else those in skills
  skills:
  - kit/skills/a
  - kit/more/b
  - kit/more/c
  - plain/skills/d
  - plain/skills/e
  - .pi/npm/node_modules/@acme/tool/skills/f
  - ~/.pi/agent/git/example.com/acme/kit/skills/g
  - ~/.pi/agent/skills/d
  files:
    kit/package.json: |
      {"pi": {"skills": ["more/*", "!c"]}}
    .pi/npm/node_modules/@acme/tool/package.json: |
      {"version": "1.0.0"}
    .pi/settings.json: |
      {"packages": ["../kit", {"source": "../plain", "skills": ["!e"]}, "npm:@acme/tool@1.0.0", "npm:absent"]}
    ~/.pi/agent/settings.json: |
      {"packages": ["git:example.com/acme/kit@v1"]}
  expect:
    pi:
    - b: kit/more/b
    - d: ~/.pi/agent/skills/d
    - f: .pi/npm/node_modules/@acme/tool/skills/f
    - g: ~/.pi/agent/git/example.com/acme/kit/skills/g

- name: a project can amend the user's package
  skills:
  - ~/kit/skills/a
  - ~/kit/skills/b
  files:
    .pi/settings.json: |
      {"packages": [{"source": "~/kit", "autoload": false, "skills": ["-skills/a"]}]}
    ~/.pi/agent/settings.json: |
      {"packages": ["~/kit"]}
  expect:
    pi:
    - b: ~/kit/skills/b

- name: the nearest answer on trust decides
  project: /code/app
  skills:
  - .pi/skills/a
  - .agents/skills/b
  - ~/.agents/skills/mine
  files:
    ~/.pi/agent/trust.json: |
      {"{{root}}": true, "{{root}}/code": false, "{{root}}/code/app": null}
  expect:
    pi:
    - mine: ~/.agents/skills/mine

- name: defaultProjectTrust stands in for an answer
  skills:
  - .pi/skills/a
  - ~/.pi/agent/skills/mine
  files:
    ~/.pi/agent/settings.json: |
      {"defaultProjectTrust": "never"}
  expect:
    pi:
    - mine: ~/.pi/agent/skills/mine

- name: only a true boolean makes a skill manual-only
  files:
    .pi/skills/manual/SKILL.md: |
      ---
      description: A
      disable-model-invocation: true
      ---
    .pi/skills/quoted/SKILL.md: |
      ---
      description: A <b> & 'c'
      disable-model-invocation: "true"
      ---
    .pi/SYSTEM.md: |
      Be brief.
  expect:
    pi:
    - manual: .pi/skills/manual
    - quoted: .pi/skills/quoted
  expect_offered:
    pi:
    - quoted

- name: without read and bash the model gets no list
  skills:
  - .pi/skills/a
  files:
    ~/.pi/agent/settings.json: |
      {"defaultTools": ["read", "edit"]}
    .pi/settings.json: |
      {"defaultTools": ["-read"]}
  expect:
    pi:
    - a: .pi/skills/a
  expect_offered:
    pi: []
