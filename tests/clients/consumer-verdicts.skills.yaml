# The cause that each package consumer gives. What they list is recorded in tests/conformance.

- name: a skill in the wrong place, or in a package that the project does not ask for
  skills:
  - node_modules/x/skills/flat
  - node_modules/x/skills/group/deep
  - node_modules/x/.agents/skills/agents
  - node_modules/indirect/skills/theirs
  - node_modules/indirect/.agents/skills/others
  files:
    package.json: '{"dependencies": {"x": "*"}}'
    node_modules/x/package.json: '{"name": "x", "repository": "acme/x"}'
    node_modules/indirect/package.json: '{"name": "indirect"}'
  expect_why:
    library-skills: {agents: found, flat: outside-search-path, others: outside-search-path}
    skills-npm: {flat: found, deep: too-deep, agents: outside-search-path, theirs: outside-search-path}
    intent: {deep: found, agents: outside-search-path, theirs: bad-config}
    skills-cli: {flat: found, deep: too-deep, agents: outside-search-path, theirs: outside-search-path}

- name: frontmatter in skills/
  skills:
  - {at: node_modules/x/skills/nameless, name: null}
  - {at: node_modules/x/skills/bare, description: null}
  - {at: node_modules/x/skills/internal, metadata: {internal: true}}
  - node_modules/x/store/linked
  files:
    package.json: '{"dependencies": {"x": "*"}}'
    node_modules/x/package.json: '{"name": "x", "repository": "acme/x"}'
    node_modules/x/skills/colon/SKILL.md: "---\nname: colon\ndescription: Use when: asked\n---\n"
  symlinks:
    node_modules/x/skills/linked: node_modules/x/store/linked
  expect_why:
    skills-npm: {nameless: missing-name, bare: missing-description, colon: bad-frontmatter, linked: link-not-followed}
    intent: {nameless: found, colon: description-misread, linked: link-not-followed}
    skills-cli: {nameless: missing-name, bare: missing-description, colon: bad-frontmatter, internal: disabled}

- name: frontmatter in .agents/skills/
  skills:
  - {at: node_modules/x/.agents/skills/nameless, name: null}
  - {at: node_modules/x/.agents/skills/bare, description: null}
  - {at: node_modules/x/.agents/skills/renamed, name: other}
  files:
    node_modules/x/package.json: '{"name": "x"}'
    node_modules/x/.agents/skills/mistagged/SKILL.md: "---\nname: !!bool maybe\n---\n"
  expect_why:
    library-skills:
      {nameless: missing-name, bare: missing-description, renamed: bad-frontmatter, mistagged: bad-frontmatter}

- name: one name in two packages
  skills:
  - node_modules/x/skills/same
  - node_modules/y/skills/same
  - node_modules/x/.agents/skills/same
  - node_modules/y/.agents/skills/same
  files:
    package.json: '{"dependencies": {"x": "*", "y": "*"}, "intent": {"skills": ["x"]}}'
    node_modules/x/package.json: '{"name": "x", "repository": "acme/x"}'
    node_modules/y/package.json: '{"name": "y", "repository": "acme/y"}'
  expect_why:
    library-skills: {node_modules/x/.agents/skills/same: shadowed, node_modules/y/.agents/skills/same: shadowed}
    skills-cli: {node_modules/x/skills/same: shadowed, node_modules/y/skills/same: shadowed}
    intent: {node_modules/x/skills/same: found, node_modules/y/skills/same: disabled}
