# Settings that stop a real client from starting, so that it has no list to record.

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
