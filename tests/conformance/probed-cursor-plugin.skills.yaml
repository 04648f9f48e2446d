# Each expect is recorded from the real program, with --skills-record.

- name: a plugin with no manifest gives its root skill and those directly in skills
  git: [., /src/kit]
  files:
    /src/kit/SKILL.md: "---\nname: root\ndescription: A\n---\n"
    /src/kit/skills/bare/SKILL.md: "No frontmatter.\n"
    /src/kit/skills/twin/SKILL.md: "---\nname: Tides\ndescription: A\n---\n"
    /src/kit/skills/returns/SKILL.md: "---\rdescription: A\r---\r"
    /src/kit/skills/rule/SKILL.md: "---\ndescription: A\nalwaysApply: true\n---\n"
  skills:
  - /src/kit/skills/tides
  - /src/kit/skills/sea/waves
  install:
  - via: cursor-plugin
    from: /src/kit
  expect:
    cursor:
    - bare: ~/.cursor/plugins/local/plugin/skills/bare
    - plugin: ~/.cursor/plugins/local/plugin
    - returns: ~/.cursor/plugins/local/plugin/skills/returns
    - tides: ~/.cursor/plugins/local/plugin/skills/tides

- name: a manifest with a wrong field, or with only a name, yields to the next
  git: [., /src/kit]
  files:
    /src/kit/.cursor-plugin/plugin.json: '{"name": "kit", "author": "Acme", "skills": "./first"}'
    /src/kit/.claude-plugin/plugin.json: '{"name": "kit", "version": "1.0.0"}'
    /src/kit/plugin.json: '{"name": "kit", "skills": ["./third/cedar", "./third/../first"]}'
  skills:
  - /src/kit/first/alder
  - /src/kit/skills/birch
  - /src/kit/third/cedar
  install:
  - via: cursor-plugin
    from: /src/kit
  expect:
    cursor:
    - cedar: ~/.cursor/plugins/local/kit/third/cedar

- name: a name with no Latin letter loads only if the list names that very skill
  git: [., /src/kit]
  files:
    /src/kit/plugin.json: '{"name": "kit", "skills": ["./extra", "./own/named"]}'
    /src/kit/extra/found/SKILL.md: "---\nname: 潮\ndescription: A\n---\n"
    /src/kit/own/named/SKILL.md: "---\nname: 波\ndescription: A\n---\n"
  install:
  - via: cursor-plugin
    from: /src/kit
  expect:
    cursor:
    - named: ~/.cursor/plugins/local/kit/own/named
