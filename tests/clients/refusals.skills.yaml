# What stops a real client from starting, so that it has no list to record.

- name: broken managed settings
  skills: [.claude/skills/a]
  files: {/etc/claude-code/managed-settings.json: '{'}
  expect_why:
    claude-code@2.1.126: {a: found}
    claude-code@2.1.128: {a: bad-config}

- name: a trailing comma, even in a project that is not trusted
  skills: [~/.gemini/skills/a]
  files: {.gemini/settings.json: '{"skills": {},}'}
  env: {GEMINI_CLI_TRUST_WORKSPACE: 'false'}
  expect_why:
    gemini: {a: bad-config}

- name: two extensions of one name
  skills: [.gemini/skills/a]
  files:
    ~/.gemini/extensions/one/gemini-extension.json: '{"name": "kit", "version": "1"}'
    ~/.gemini/extensions/two/gemini-extension.json: '{"name": "kit", "version": "1"}'
  expect_why:
    gemini: {a: bad-config}

- name: CODEX_HOME names a folder that is not there
  skills: [.agents/skills/a]
  env: {CODEX_HOME: '{{home}}/absent'}
  expect_why:
    codex: {a: bad-config}

- name: two links back to one skills folder
  skills: [.claude/skills/a, .claude/skills/b, .opencode/skills/c]
  symlinks:
    .claude/skills/a/back: .claude/skills
    .claude/skills/b/back: .claude/skills
  expect_why:
    opencode: {c: bad-config}
    claude-code: {a: found}
