# Every key of format 1, as the first release read it. Stored files must keep working: never edit.
- &plain
  name: skills, with and without frontmatter
  skills:
  - .claude/skills/deploy
  - ~/.claude/skills/deploy
  - {at: .claude/skills/manual, disable-model-invocation: true, license: null}
  - {at: .claude/skills/background, user-invocable: false}
  expect:
    claude-code@2.1.358:
    - deploy: ~/.claude/skills/deploy
    - manual
    codex: []
  expect_loaded:
    claude-code@2.1.358: [background, deploy, manual]
  expect_offered:
    claude-code@2.1.358: [background, deploy]
  expect_why:
    claude-code@2.1.358:
      .claude/skills/deploy: shadowed
      manual: found

- <<: *plain
  name: a merged scenario, with a scalar that keeps its spelling
  skills: [.agents/skills/1.10, {at: .agents/skills/other, name: no}]
  expect:
    codex@0.177.3: [1.10, no]
  expect_loaded: {claude-code: []}
  expect_offered: {claude-code: []}
  expect_why: {claude-code: {.agents/skills/other: outside-search-path}}

- name: a project elsewhere, with a repository inside it
  project: ~/code/app
  cwd: inner/src
  git: [., inner]
  skills: [.agents/skills/outer, inner/.agents/skills/inner, /etc/codex/skills/admin]
  expect:
    codex@0.177.3:
    - inner: ~/code/app/inner/.agents/skills/inner
    - admin: /etc/codex/skills/admin

- name: files, links and the environment
  skills: [/srv/store/linked, ~/moved/skills/moved, .agents/skills/off, ~/.agents/skills/gone]
  files:
    .agents/skills/text/SKILL.md: |
      ---
      name: text
      description: Written out.
      ---
    .agents/skills/bytes/SKILL.md: !!binary LS0tCm5hbWU6IGJ5dGVzCmRlc2NyaXB0aW9uOiBFbmNvZGVkLgotLS0K
    ~/moved/config.toml: |
      [[skills.config]]
      path = '{{project}}/.agents/skills/off/SKILL.md'
      enabled = false
      [[skills.config]]
      path = '{{root}}/home/user/.agents/skills/gone/SKILL.md'
      enabled = false
  symlinks:
    .agents/skills/linked: /srv/store/linked
  env:
    CODEX_HOME: '{{home}}/moved'
  expect:
    codex@0.177.3: [bytes, linked: /srv/store/linked, moved, text]
  expect_why:
    codex@0.177.3: {off: disabled, gone: disabled}

- name: added folders and plugins
  skills: [../api/.claude/skills/close-out, /srv/kit/skills/review]
  files:
    /srv/kit/.claude-plugin/plugin.json: '{"name": "kit"}'
  add_dirs: [../api]
  plugin_dirs: [/srv/kit]
  expect:
    claude-code@2.1.358: [close-out, 'kit:review']
