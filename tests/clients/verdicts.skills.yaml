# Each code that a client can give, for each client that can give it. Model-labelled.
- name: where the file is
  skills:
  - .agents/skills/plain
  - .agents/skills/.hidden
  - .agents/skills/a/b/c/d/e/f/deep
  - elsewhere/lost
  - docs/target
  files:
    .agents/skills/lower/skill.md: "---\nname: lower\ndescription: Does it\n---\n"
  symlinks:
    .claude/skills: .agents/skills
    .agents/skills/dangling: nowhere
    .agents/skills/linked/SKILL.md: docs/target/SKILL.md
  expect_why:
    claude-code: &everywhere
      plain: found
      lost: outside-search-path
      lower: wrong-file-name
      dangling: broken-link
      never-written: no-such-skill
      .agents/skills/linked: found
      deep: too-deep
    agents: *everywhere
    codex: {<<: *everywhere, .agents/skills/linked: link-not-followed, .hidden: skipped-folder}
    gemini: {<<: *everywhere, .hidden: skipped-folder}
    copilot: {<<: *everywhere, deep: found, .hidden: skipped-folder}
    opencode: {<<: *everywhere, deep: found, .hidden: found}
    codev: {<<: *everywhere, deep: found, .hidden: found}

- name: what the file says
  skills:
  - {at: .agents/skills/nameless, name: null}
  files:
    .agents/skills/mute/SKILL.md: "---\nname: mute\ndescription:\n---\n"
    .agents/skills/banner/SKILL.md: "<!-- x -->\n---\nname: banner\ndescription: Does it\n---\n"
    .agents/skills/hash/SKILL.md: "---\nname: hash\ndescription: Post to #kitchen\n---\n"
    .agents/skills/comment/SKILL.md: "---\nname: comment\ndescription: Does it # why\n---\n"
  symlinks:
    .claude/skills: .agents/skills
  expect_why:
    opencode: &strict
      nameless: missing-name
      mute: missing-description
      banner: bad-frontmatter
      hash: description-misread
      comment: found
    codev: *strict
    agents: *strict
    codex: {<<: *strict, nameless: found}
    copilot: {<<: *strict, nameless: found}
    gemini: {<<: *strict, mute: found}
    claude-code: {<<: *strict, nameless: found, mute: found, banner: description-misread}

- name: a clash of names
  skills:
  - {at: .agents/skills/a, name: same}
  - {at: .agents/skills/b, name: same}
  expect_why:
    codex: {.agents/skills/a: duplicate, .agents/skills/b: duplicate}
    opencode: {.agents/skills/a: ambiguous, .agents/skills/b: ambiguous}
    gemini: &first {.agents/skills/a: found, .agents/skills/b: shadowed}
    copilot: *first
    codev: *first
    agents: *first

- name: identical copies are no race, but Codex keeps both
  skills:
  - {at: .agents/skills/same, description: Does it}
  - {at: .claude/skills/same, description: Does it}
  - {at: .codex/skills/same, description: Does it}
  expect_why:
    opencode: {same: found}
    codex: {.agents/skills/same: duplicate, .codex/skills/same: duplicate}

- name: switched off
  skills: [.agents/skills/one]
  symlinks: {.claude/skills: .agents/skills}
  env: {OPENCODE_DISABLE_EXTERNAL_SKILLS: 1, CODEV_DISABLE_EXTERNAL_SKILLS: 1}
  files:
    .claude/settings.json: '{"skillOverrides": {"one": "off"}}'
    ~/.codex/config.toml: "[[skills.config]]\nname = 'one'\nenabled = false\n"
    ~/.gemini/settings.json: '{"skills": {"disabled": ["ONE"]}}'
    ~/.copilot/settings.json: '{"disabledSkills": ["one"]}'
  expect_why:
    claude-code: &off {one: disabled}
    codex: *off
    gemini: *off
    copilot: *off
    opencode: *off
    codev: *off

- name: not trusted
  skills: [.agents/skills/one, .claude/skills/bundle/skills/two]
  env: {GEMINI_CLI_TRUST_WORKSPACE: ''}
  files:
    .claude/skills/bundle/.claude-plugin/plugin.json: '{"name": "kit"}'
  expect_why:
    gemini: {one: untrusted}
    claude-code: {two: untrusted}

- name: broken settings and manifests
  skills: [.agents/skills/one, ../plug/skills/two, node_modules/tool/skills/three]
  plugin_dirs: [../plug]
  files:
    opencode.json: '{'
    codev.json: '{"skills": 1}'
    ~/.codex/config.toml: '['
    ../plug/.claude-plugin/plugin.json: '{"name": "kit", "skills": "skills"}'
    node_modules/tool/package.json: "\uFEFF{\"name\": \"tool\"}"
  expect_why:
    opencode: {one: bad-config}
    codev: {one: bad-config}
    codex: {one: bad-config}
    claude-code: {two: bad-config}
    pmcp: {three: bad-config}

- name: in a package
  skills:
  - node_modules/tool/skills/plain
  - node_modules/tool/a/b/c/deep
  - node_modules/tool/coverage/skipped
  - {at: node_modules/tool/skills/mute, description: null}
  - {at: node_modules/tool/skills/second, name: plain}
  - node_modules/other/skills/unscoped
  - shared/linked
  files:
    pmcp.toml: "[catalog]\nscopes = ['to']\n"
    node_modules/tool/package.json: '{"name": "tool"}'
    node_modules/other/package.json: '{"name": "other"}'
    node_modules/tool/skills/bare/SKILL.md: Prose.
  symlinks:
    node_modules/tool/skills/linked: shared/linked
  expect_why:
    pmcp:
      tool/plain: found
      deep: too-deep
      skipped: skipped-folder
      tool/mute: missing-description
      second: shadowed
      unscoped: disabled
      linked: link-not-followed
      bare: bad-frontmatter
