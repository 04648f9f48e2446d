- name: 'web-index: only the listed skills arrive'
  git: [., /src/site]
  skills: [/src/site/.well-known/skills/tides, /src/site/.well-known/skills/waves]
  files:
    /src/site/.well-known/skills/index.json: |
      {"skills": [{"name": "tides", "description": "Explains.", "files": ["SKILL.md"]}]}
  install:
  - via: web-index
    from: /src/site
  expect:
    claude-code: [tides]
    codex: [tides]
- name: 'web-index: one invalid entry voids an index without a schema'
  git: [., /src/site]
  skills: [/src/site/.well-known/skills/tides]
  files:
    /src/site/.well-known/skills/index.json: |
      {"skills": [{"name": "tides", "description": "Explains.", "files": ["SKILL.md"]}, {"name": "waves"}]}
  install:
  - via: web-index
    from: /src/site
  expect:
    claude-code: []
    codex: []
