# Each expect is recorded from the real program, with --skills-record.

- name: where in a package each looks
  skills:
  - node_modules/x/skills/flat
  - node_modules/x/skills/group/deep
  - node_modules/x/skills/.dot
  - node_modules/x/.agents/skills/agents
  - node_modules/x/.agents/skills/group/nested
  - node_modules/x/dist/skills/built
  - node_modules/x/.claude/skills/claude
  - node_modules/x/skills
  files:
    package.json: |
      {"dependencies": {"x": "*"}}
    node_modules/x/package.json: |
      {"name": "x", "version": "1.0.0", "repository": "acme/x"}
  expect:
    library-skills:
    - agents: node_modules/x/.agents/skills/agents
    skills-npm:
    - npm-x-.dot: node_modules/x/skills/.dot
    - npm-x-flat: node_modules/x/skills/flat
    intent:
    - x#.dot: node_modules/x/skills/.dot
    - x#flat: node_modules/x/skills/flat
    - x#group/deep: node_modules/x/skills/group/deep
    skills-cli:
    - built: node_modules/x/dist/skills/built
    - dot: node_modules/x/skills/.dot
    - flat: node_modules/x/skills/flat

- name: a SKILL.md at the package's root
  skills:
  - node_modules/x
  - node_modules/x/skills/a
  - node_modules/x/.agents/skills/a
  files:
    package.json: |
      {"dependencies": {"x": "*"}}
    node_modules/x/package.json: |
      {"name": "x", "version": "1.0.0", "repository": "acme/x"}
  expect:
    library-skills:
    - a: node_modules/x/.agents/skills/a
    skills-npm:
    - npm-x-a: node_modules/x/skills/a
    intent:
    - x#a: node_modules/x/skills/a
    skills-cli:
    - x: node_modules/x

- name: kinds of dependency
  skills:
  - node_modules/direct/skills/direct
  - node_modules/direct/.agents/skills/direct
  - node_modules/dev/skills/dev
  - node_modules/dev/.agents/skills/dev
  - node_modules/optional/skills/optional
  - node_modules/optional/.agents/skills/optional
  - node_modules/peer/skills/peer
  - node_modules/peer/.agents/skills/peer
  - node_modules/indirect/skills/indirect
  - node_modules/indirect/.agents/skills/indirect
  files:
    package.json: |
      {"dependencies": {"direct": "*"}, "devDependencies": {"dev": "*"}, "optionalDependencies": {"optional": "*"}, "peerDependencies": {"peer": "*"}}
    node_modules/direct/package.json: |
      {"name": "direct", "version": "1.0.0", "repository": "acme/x", "dependencies": {"indirect": "*"}}
    node_modules/dev/package.json: |
      {"name": "dev", "version": "1.0.0", "repository": "acme/x"}
    node_modules/optional/package.json: |
      {"name": "optional", "version": "1.0.0", "repository": "acme/x"}
    node_modules/peer/package.json: |
      {"name": "peer", "version": "1.0.0", "repository": "acme/x"}
    node_modules/indirect/package.json: |
      {"name": "indirect", "version": "1.0.0", "repository": "acme/x"}
  expect:
    library-skills:
    - dev: node_modules/dev/.agents/skills/dev
    - direct: node_modules/direct/.agents/skills/direct
    - optional: node_modules/optional/.agents/skills/optional
    - peer: node_modules/peer/.agents/skills/peer
    skills-npm:
    - npm-dev-dev: node_modules/dev/skills/dev
    - npm-direct-direct: node_modules/direct/skills/direct
    intent:
    - dev#dev: node_modules/dev/skills/dev
    - direct#direct: node_modules/direct/skills/direct
    - indirect#indirect: node_modules/indirect/skills/indirect
    - optional#optional: node_modules/optional/skills/optional
    - peer#peer: node_modules/peer/skills/peer
    skills-cli:
    - dev: node_modules/dev/skills/dev
    - direct: node_modules/direct/skills/direct
    - optional: node_modules/optional/skills/optional
    - peer: node_modules/peer/skills/peer

- name: a project without a manifest
  skills:
  - node_modules/x/skills/a
  - node_modules/x/.agents/skills/a
  files:
    node_modules/x/package.json: |
      {"name": "x", "version": "1.0.0", "repository": "acme/x"}
  expect:
    library-skills:
    - a: node_modules/x/.agents/skills/a
    skills-npm: []
    intent:
    - x#a: node_modules/x/skills/a
    skills-cli: []

- name: a scoped package
  skills:
  - node_modules/@Acme/ui/skills/a
  - node_modules/@Acme/ui/.agents/skills/a
  files:
    package.json: |
      {"dependencies": {"@Acme/ui": "*"}}
    node_modules/@Acme/ui/package.json: |
      {"name": "@Acme/ui", "version": "1.0.0", "repository": "acme/x"}
  expect:
    library-skills:
    - a: node_modules/@Acme/ui/.agents/skills/a
    skills-npm:
    - npm-acme-ui-a: node_modules/@Acme/ui/skills/a
    intent:
    - '@Acme/ui#a': node_modules/@Acme/ui/skills/a
    skills-cli:
    - a: node_modules/@Acme/ui/skills/a

- name: one name in two packages
  skills:
  - node_modules/x/skills/same
  - node_modules/x/.agents/skills/same
  - node_modules/y/skills/same
  - node_modules/y/.agents/skills/same
  - node_modules/y/skills/own
  - node_modules/y/.agents/skills/own
  files:
    package.json: |
      {"dependencies": {"x": "*", "y": "*"}}
    node_modules/x/package.json: |
      {"name": "x", "version": "1.0.0", "repository": "acme/x"}
    node_modules/y/package.json: |
      {"name": "y", "version": "1.0.0", "repository": "acme/x"}
  expect:
    library-skills:
    - own: node_modules/y/.agents/skills/own
    skills-npm:
    - npm-x-same: node_modules/x/skills/same
    - npm-y-own: node_modules/y/skills/own
    - npm-y-same: node_modules/y/skills/same
    intent:
    - x#same: node_modules/x/skills/same
    - y#own: node_modules/y/skills/own
    - y#same: node_modules/y/skills/same
    skills-cli:
    - own: node_modules/y/skills/own

- name: frontmatter in skills/
  files:
    package.json: |
      {"dependencies": {"x": "*"}}
    node_modules/x/package.json: |
      {"name": "x", "version": "1.0.0", "repository": "acme/x"}
    node_modules/x/skills/no-name/SKILL.md: |
      ---
      description: A skill.
      ---
    node_modules/x/skills/no-description/SKILL.md: |
      ---
      name: no-description
      ---
    node_modules/x/skills/invalid/SKILL.md: |
      ---
      name: invalid
      description: Use when: asked
      ---
      Body.
    node_modules/x/skills/renamed/SKILL.md: |
      ---
      name: other
      description: A skill.
      ---
      Body.
    node_modules/x/skills/Upper/SKILL.md: |
      ---
      name: Upper
      description: A skill.
      ---
      Body.
    node_modules/x/skills/long/SKILL.md: |
      ---
      name: long
      description: ddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddd
      ---
      Body.
    node_modules/x/skills/marked/SKILL.md: "\uFEFF---\nname: marked\ndescription: A skill.\n---\nBody.\n"
    node_modules/x/skills/internal/SKILL.md: |
      ---
      name: internal
      description: A skill.
      metadata:
        internal: true
      ---
      Body.
    node_modules/x/skills/folded/SKILL.md: |
      ---
      name: folded
      description: >
        A
        skill.
      ---
      Body.
    node_modules/x/skills/crlf/SKILL.md: "---\r\nname: crlf\r\ndescription: A skill.\r\n---\r\nBody.\r\n"
    node_modules/x/skills/spaced/SKILL.md: |
      ---
      name: My Skill!
      description: A skill.
      ---
      Body.
    node_modules/x/skills/twice/SKILL.md: |
      ---
      name: twice
      description: A skill.
      x: 1
      x: 2
      ---
      Body.
  expect:
    skills-npm:
    - npm-x-Upper: node_modules/x/skills/Upper
    - npm-x-crlf: node_modules/x/skills/crlf
    - npm-x-folded: node_modules/x/skills/folded
    - npm-x-internal: node_modules/x/skills/internal
    - npm-x-long: node_modules/x/skills/long
    - npm-x-renamed: node_modules/x/skills/renamed
    - npm-x-spaced: node_modules/x/skills/spaced
    intent:
    - x#Upper: node_modules/x/skills/Upper
    - x#crlf: node_modules/x/skills/crlf
    - x#folded: node_modules/x/skills/folded
    - x#internal: node_modules/x/skills/internal
    - x#invalid: node_modules/x/skills/invalid
    - x#long: node_modules/x/skills/long
    - x#marked: node_modules/x/skills/marked
    - x#no-description: node_modules/x/skills/no-description
    - x#no-name: node_modules/x/skills/no-name
    - x#renamed: node_modules/x/skills/renamed
    - x#spaced: node_modules/x/skills/spaced
    - x#twice: node_modules/x/skills/twice
    skills-cli:
    - crlf: node_modules/x/skills/crlf
    - folded: node_modules/x/skills/folded
    - long: node_modules/x/skills/long
    - marked: node_modules/x/skills/marked
    - my-skill: node_modules/x/skills/spaced
    - other: node_modules/x/skills/renamed
    - upper: node_modules/x/skills/Upper

- name: frontmatter in .agents/skills/
  files:
    package.json: |
      {"dependencies": {"x": "*"}}
    node_modules/x/package.json: |
      {"name": "x", "version": "1.0.0", "repository": "acme/x"}
    node_modules/x/.agents/skills/no-name/SKILL.md: |
      ---
      description: A skill.
      ---
    node_modules/x/.agents/skills/no-description/SKILL.md: |
      ---
      name: no-description
      ---
    node_modules/x/.agents/skills/invalid/SKILL.md: |
      ---
      name: invalid
      description: Use when: asked
      ---
      Body.
    node_modules/x/.agents/skills/renamed/SKILL.md: |
      ---
      name: other
      description: A skill.
      ---
      Body.
    node_modules/x/.agents/skills/Upper/SKILL.md: |
      ---
      name: Upper
      description: A skill.
      ---
      Body.
    node_modules/x/.agents/skills/long/SKILL.md: |
      ---
      name: long
      description: ddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddd
      ---
      Body.
    node_modules/x/.agents/skills/marked/SKILL.md: "\uFEFF---\nname: marked\ndescription: A skill.\n---\nBody.\n"
    node_modules/x/.agents/skills/internal/SKILL.md: |
      ---
      name: internal
      description: A skill.
      metadata:
        internal: true
      ---
      Body.
    node_modules/x/.agents/skills/folded/SKILL.md: |
      ---
      name: folded
      description: >
        A
        skill.
      ---
      Body.
    node_modules/x/.agents/skills/crlf/SKILL.md: "---\r\nname: crlf\r\ndescription: A skill.\r\n---\r\nBody.\r\n"
    node_modules/x/.agents/skills/spaced/SKILL.md: |
      ---
      name: My Skill!
      description: A skill.
      ---
      Body.
    node_modules/x/.agents/skills/twice/SKILL.md: |
      ---
      name: twice
      description: A skill.
      x: 1
      x: 2
      ---
      Body.
  expect:
    library-skills:
    - crlf: node_modules/x/.agents/skills/crlf
    - folded: node_modules/x/.agents/skills/folded
    - internal: node_modules/x/.agents/skills/internal
    - twice: node_modules/x/.agents/skills/twice

- name: links in a package
  skills:
  - node_modules/x/store/a
  - node_modules/x/store/b
  - outside/c
  files:
    package.json: |
      {"dependencies": {"x": "*"}}
    node_modules/x/package.json: |
      {"name": "x", "version": "1.0.0", "repository": "acme/x"}
  symlinks:
    node_modules/x/skills/a: node_modules/x/store/a
    node_modules/x/skills/b/SKILL.md: node_modules/x/store/b/SKILL.md
    node_modules/x/skills/c/SKILL.md: outside/c/SKILL.md
    node_modules/x/.agents/skills/a: node_modules/x/store/a
    node_modules/x/.agents/skills/b/SKILL.md: node_modules/x/store/b/SKILL.md
    node_modules/x/.agents/skills/c/SKILL.md: outside/c/SKILL.md
  expect:
    library-skills:
    - a: node_modules/x/store/a
    - b: node_modules/x/.agents/skills/b
    - c: node_modules/x/.agents/skills/c
    skills-npm:
    - npm-x-b: node_modules/x/skills/b
    - npm-x-c: node_modules/x/skills/c
    intent:
    - x#b: node_modules/x/skills/b
    skills-cli:
    - a: node_modules/x/store/a
    - b: node_modules/x/skills/b
    - c: node_modules/x/skills/c

- name: a package linked as pnpm does
  skills:
  - node_modules/.pnpm/x@1/node_modules/x/skills/a
  - node_modules/.pnpm/x@1/node_modules/x/.agents/skills/a
  - node_modules/.pnpm/x@1/node_modules/y/skills/b
  - node_modules/.pnpm/x@1/node_modules/y/.agents/skills/b
  files:
    package.json: |
      {"dependencies": {"x": "*"}}
    node_modules/.pnpm/x@1/node_modules/x/package.json: |
      {"name": "x", "version": "1.0.0", "repository": "acme/x", "dependencies": {"y": "*"}}
    node_modules/.pnpm/x@1/node_modules/y/package.json: |
      {"name": "y", "version": "1.0.0", "repository": "acme/x"}
  symlinks:
    node_modules/x: node_modules/.pnpm/x@1/node_modules/x
  expect:
    library-skills:
    - a: node_modules/.pnpm/x@1/node_modules/x/.agents/skills/a
    skills-npm:
    - npm-x-a: node_modules/.pnpm/x@1/node_modules/x/skills/a
    intent:
    - x#a: node_modules/.pnpm/x@1/node_modules/x/skills/a
    - y#b: node_modules/.pnpm/x@1/node_modules/y/skills/b
    skills-cli:
    - a: node_modules/.pnpm/x@1/node_modules/x/skills/a

- name: started in a subfolder
  cwd: src
  skills:
  - node_modules/x/skills/a
  - node_modules/x/.agents/skills/a
  files:
    package.json: |
      {"dependencies": {"x": "*"}}
    node_modules/x/package.json: |
      {"name": "x", "version": "1.0.0", "repository": "acme/x"}
  expect:
    library-skills:
    - a: node_modules/x/.agents/skills/a
    skills-npm:
    - npm-x-a: node_modules/x/skills/a
    intent: []
    skills-cli: []

- name: started in a workspace member
  cwd: packages/m
  skills:
  - node_modules/x/skills/a
  - node_modules/x/.agents/skills/a
  - node_modules/y/skills/b
  - node_modules/y/.agents/skills/b
  files:
    package.json: |
      {"dependencies": {"x": "*"}, "workspaces": ["packages/*"]}
    node_modules/x/package.json: |
      {"name": "x", "version": "1.0.0", "repository": "acme/x"}
    node_modules/y/package.json: |
      {"name": "y", "version": "1.0.0", "repository": "acme/x"}
    packages/m/package.json: |
      {"name": "m", "version": "1.0.0", "repository": "acme/x", "dependencies": {"y": "*"}}
  expect:
    library-skills:
    - b: node_modules/y/.agents/skills/b
    skills-npm:
    - npm-x-a: node_modules/x/skills/a
    intent:
    - y#b: node_modules/y/skills/b
    skills-cli:
    - b: node_modules/y/skills/b

- name: intent needs to know where a package is from
  skills:
  - node_modules/none/skills/a
  - node_modules/keyed/skills/a
  - node_modules/complete/skills/a
  - node_modules/url/skills/a
  files:
    package.json: |
      {"dependencies": {}}
    node_modules/none/package.json: |
      {"name": "none"}
    node_modules/keyed/package.json: |
      {"name": "keyed", "intent": {}}
    node_modules/complete/package.json: |
      {"name": "complete", "intent": {"version": 1, "repo": "acme/x", "docs": "docs/"}}
    node_modules/url/package.json: |
      {"name": "url", "repository": {"url": "acme/x"}}
  expect:
    intent:
    - complete#a: node_modules/complete/skills/a
    - url#a: node_modules/url/skills/a

- name: intent's allowlist and exclusions
  skills:
  - node_modules/x/skills/a
  - node_modules/x/skills/b
  - node_modules/@acme/ui/skills/c
  - node_modules/@acme/ui/skills/ui/d
  - node_modules/y/skills/e
  files:
    package.json: |
      {"dependencies": {}, "intent": {"skills": ["x#a", "@acme/*"], "exclude": ["@acme/ui#d"]}}
    node_modules/x/package.json: |
      {"name": "x", "version": "1.0.0", "repository": "acme/x"}
    node_modules/y/package.json: |
      {"name": "y", "version": "1.0.0", "repository": "acme/x"}
    node_modules/@acme/ui/package.json: |
      {"name": "@acme/ui", "version": "1.0.0", "repository": "acme/x"}
  expect:
    intent:
    - '@acme/ui#c': node_modules/@acme/ui/skills/c
    - x#a: node_modules/x/skills/a

- name: referrals
  skills:
  - node_modules/x/skills/same
  - node_modules/y/skills/same
  - node_modules/y/skills/a
  - node_modules/z/skills/b
  - node_modules/z/skills/c
  files:
    package.json: |
      {"dependencies": {"x": "*"}}
    node_modules/x/package.json: |
      {"name": "x", "version": "1.0.0", "repository": "acme/x", "skills": ["npm:y", {"source": "npm:z", "skills": ["b"]}]}
    node_modules/y/package.json: |
      {"name": "y", "version": "1.0.0", "repository": "acme/x"}
    node_modules/z/package.json: |
      {"name": "z", "version": "1.0.0", "repository": "acme/x"}
  expect:
    skills-cli:
    - a: node_modules/y/skills/a
    - b: node_modules/z/skills/b
    - same: node_modules/x/skills/same

- name: a folder of the project's own is in the way
  skills:
  - node_modules/x/skills/a
  - node_modules/x/skills/b
  - .agents/skills/a
  files:
    package.json: |
      {"dependencies": {"x": "*"}}
    node_modules/x/package.json: |
      {"name": "x", "version": "1.0.0", "repository": "acme/x"}
  expect:
    skills-cli:
    - b: node_modules/x/skills/b

- name: internal skills on request
  skills:
  - at: node_modules/x/skills/a
    metadata:
      internal: true
  files:
    package.json: |
      {"dependencies": {"x": "*"}}
    node_modules/x/package.json: |
      {"name": "x", "version": "1.0.0", "repository": "acme/x"}
  env:
    INSTALL_INTERNAL_SKILLS: '1'
  expect:
    skills-cli:
    - a: node_modules/x/skills/a

- name: what a RECORD lists
  skills:
  - .venv/lib/python3.12/site-packages/w/.agents/skills/a
  - .venv/lib/python3.12/site-packages/w/sub/.agents/skills/group/b
  - .venv/lib/python3.12/site-packages/.agents/skills/c
  - .venv/lib/python3.12/site-packages/w/skills/d
  - .venv/lib/python3.12/site-packages/w/.agents/skills
  - .venv/lib/python3.12/site-packages/w/.agents/skills/unrecorded
  files:
    .venv/pyvenv.cfg: |
      version = 3.12.0
    .venv/lib/python3.12/site-packages/w-1.0.dist-info/METADATA: |
      Name: w
      Version: 1.0
    .venv/lib/python3.12/site-packages/w-1.0.dist-info/RECORD: |
      w/.agents/skills/a/SKILL.md,,
      w/sub/.agents/skills/group/b/SKILL.md,,
      .agents/skills/c/SKILL.md,,
      w/skills/d/SKILL.md,,
      w/.agents/skills/SKILL.md,,
  expect:
    library-skills:
    - a: .venv/lib/python3.12/site-packages/w/.agents/skills/a
    - b: .venv/lib/python3.12/site-packages/w/sub/.agents/skills/group/b
    - c: .venv/lib/python3.12/site-packages/.agents/skills/c

- name: kinds of Python dependency
  skills:
  - .venv/lib/python3.12/site-packages/direct_one/.agents/skills/dir
  - .venv/lib/python3.12/site-packages/extra/.agents/skills/ext
  - .venv/lib/python3.12/site-packages/group/.agents/skills/gro
  - .venv/lib/python3.12/site-packages/indirect/.agents/skills/ind
  files:
    .venv/pyvenv.cfg: |
      version = 3.12.0
    .venv/lib/python3.12/site-packages/direct_one-1.0.dist-info/METADATA: |
      Name: direct_one
      Version: 1.0
    .venv/lib/python3.12/site-packages/direct_one-1.0.dist-info/RECORD: |
      direct_one/.agents/skills/dir/SKILL.md,,
    .venv/lib/python3.12/site-packages/extra-1.0.dist-info/METADATA: |
      Name: extra
      Version: 1.0
    .venv/lib/python3.12/site-packages/extra-1.0.dist-info/RECORD: |
      extra/.agents/skills/ext/SKILL.md,,
    .venv/lib/python3.12/site-packages/group-1.0.dist-info/METADATA: |
      Name: group
      Version: 1.0
    .venv/lib/python3.12/site-packages/group-1.0.dist-info/RECORD: |
      group/.agents/skills/gro/SKILL.md,,
    .venv/lib/python3.12/site-packages/indirect-1.0.dist-info/METADATA: |
      Name: indirect
      Version: 1.0
    .venv/lib/python3.12/site-packages/indirect-1.0.dist-info/RECORD: |
      indirect/.agents/skills/ind/SKILL.md,,
    pyproject.toml: |
      [project]
      dependencies = ["Direct.One[x]>=1"]
      optional-dependencies = {x = ["extra"]}
      [dependency-groups]
      dev = ["group"]
  expect:
    library-skills:
    - dir: .venv/lib/python3.12/site-packages/direct_one/.agents/skills/dir
    - ext: .venv/lib/python3.12/site-packages/extra/.agents/skills/ext
    - gro: .venv/lib/python3.12/site-packages/group/.agents/skills/gro

- name: an editable install is searched at its source
  skills:
  - ../w/src/w/.agents/skills/a
  - ../w/skills/b
  files:
    .venv/pyvenv.cfg: |
      version = 3.12.0
    .venv/lib/python3.12/site-packages/w-1.0.dist-info/METADATA: |
      Name: w
      Version: 1.0
    .venv/lib/python3.12/site-packages/w-1.0.dist-info/RECORD: ''
    .venv/lib/python3.12/site-packages/w-1.0.dist-info/direct_url.json: |
      {"url": "file://{{root}}/code/w", "dir_info": {"editable": true}}
  expect:
    library-skills:
    - a: ../w/src/w/.agents/skills/a

- name: a uv workspace member
  cwd: m
  skills:
  - .venv/lib/python3.12/site-packages/a/.agents/skills/a
  - .venv/lib/python3.12/site-packages/b/.agents/skills/b
  files:
    .venv/pyvenv.cfg: |
      version = 3.12.0
    .venv/lib/python3.12/site-packages/a-1.0.dist-info/METADATA: |
      Name: a
      Version: 1.0
    .venv/lib/python3.12/site-packages/a-1.0.dist-info/RECORD: |
      a/.agents/skills/a/SKILL.md,,
    .venv/lib/python3.12/site-packages/b-1.0.dist-info/METADATA: |
      Name: b
      Version: 1.0
    .venv/lib/python3.12/site-packages/b-1.0.dist-info/RECORD: |
      b/.agents/skills/b/SKILL.md,,
    pyproject.toml: |
      [project]
      dependencies = ["a"]
      [tool.uv.workspace]
      members = ["m"]
    m/pyproject.toml: |
      [project]
      dependencies = ["b"]
  expect:
    library-skills:
    - b: .venv/lib/python3.12/site-packages/b/.agents/skills/b

- name: an editable install is searched at its source when its RECORD gives no valid skill
  git: []
  skills:
  - src/acme_ui/.agents/skills/s783
  files:
    .venv/pyvenv.cfg: |
      version = 3.12.0
    .venv/Lib/site-packages/acme_ui/sub/.agents/skills/triage/s79/SKILL.md: |
      ---
      ---
    .venv/Lib/site-packages/acme_ui-1.0.dist-info/RECORD: |
      acme_ui/sub/.agents/skills/triage/s79/SKILL.md,,
      acme_ui/sub/.agents/skills/synced/SKILL.md,,
      acme_ui/sub/.agents/skills/node_modules/SKILL.md,,
    .venv/Lib/site-packages/acme_ui-1.0.dist-info/METADATA: |
      Name: acme.ui
      Version: 1.0
    .venv/Lib/site-packages/acme_ui-1.0.dist-info/direct_url.json: |
      {"url": "file://{{root}}/code/project/src/acme_ui", "dir_info": {"editable": true}}
  expect:
    library-skills:
    - s783: src/acme_ui/.agents/skills/s783
