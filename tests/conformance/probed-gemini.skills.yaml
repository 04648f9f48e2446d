# Each expect is recorded from the real program, with --skills-record.

- name: extension names and order
  skills:
  - ~/.gemini/extensions/a/skills/same
  - ~/.gemini/extensions/b/skills/same
  - ~/.gemini/extensions/c/skills/x
  - ~/.gemini/extensions/d/skills/y
  - ~/.gemini/extensions/.e/skills/z
  files:
    ~/.gemini/extensions/a/gemini-extension.json: |
      {"name": "a", "version": "1"}
    ~/.gemini/extensions/b/gemini-extension.json: |
      {"name": "b", "version": "1"}
    ~/.gemini/extensions/c/gemini-extension.json: |
      {"name": "my_ext", "version": "1"}
    ~/.gemini/extensions/d/gemini-extension.json: |
      {"name": "my ext", "version": "1"}
    ~/.gemini/extensions/.e/gemini-extension.json: |
      {"name": "e", "version": "1"}
  expect:
    gemini:
    - same: ~/.gemini/extensions/b/skills/same
    - z: ~/.gemini/extensions/.e/skills/z

- name: enablement patterns
  skills:
  - ~/.gemini/extensions/a/skills/a
  - ~/.gemini/extensions/b/skills/b
  - ~/.gemini/extensions/c/skills/c
  - ~/.gemini/extensions/d/skills/d
  - ~/.gemini/extensions/e/skills/e
  files:
    ~/.gemini/extensions/a/gemini-extension.json: |
      {"name": "a", "version": "1"}
    ~/.gemini/extensions/b/gemini-extension.json: |
      {"name": "b", "version": "1"}
    ~/.gemini/extensions/c/gemini-extension.json: |
      {"name": "c", "version": "1"}
    ~/.gemini/extensions/d/gemini-extension.json: |
      {"name": "d", "version": "1"}
    ~/.gemini/extensions/e/gemini-extension.json: |
      {"name": "e", "version": "1"}
    ~/.gemini/extensions/extension-enablement.json: |
      {"a": {"overrides": ["!{{project}}"]}, "b": {"overrides": ["!{{project}}/"]}, "c": {"overrides": ["!{{root}}/code/pro*"]}, "d": {"overrides": ["!*", "{{project}}/*"]}, "e": {"overrides": ["!{{root}}/*/project/"]}}
  expect:
    gemini:
    - a: ~/.gemini/extensions/a/skills/a
    - d: ~/.gemini/extensions/d/skills/d

- name: a variable in a setting
  skills:
  - .gemini/skills/a
  - .gemini/skills/b
  files:
    ~/.gemini/settings.json: |
      {"skills": {"disabled": ["$WHICH"]}}
  env:
    WHICH: a
  expect:
    gemini:
    - b: .gemini/skills/b

- name: system settings at another path
  skills:
  - .gemini/skills/a
  - .gemini/skills/b
  files:
    /etc/other.json: |
      {"skills": {"disabled": ["a"]}}
  env:
    GEMINI_CLI_SYSTEM_SETTINGS_PATH: /etc/other.json
  expect:
    gemini:
    - b: .gemini/skills/b

- name: a project turns skills back on
  skills:
  - .gemini/skills/a
  files:
    ~/.gemini/settings.json: |
      {"skills": {"enabled": false}}
    .gemini/settings.json: |
      /* on */ {"skills": {"enabled": true}}
  expect:
    gemini:
    - a: .gemini/skills/a

- name: started at home without trust
  project: '~'
  skills:
  - ~/.gemini/skills/a
  - ~/.agents/skills/b
  env:
    GEMINI_CLI_TRUST_WORKSPACE: 'false'
  expect:
    gemini:
    - a: .gemini/skills/a
    - b: .agents/skills/b

- name: a linked SKILL.md and two links to one folder
  skills:
  - shared/a
  - shared/b
  symlinks:
    .gemini/skills/a/SKILL.md: shared/a/SKILL.md
    .gemini/skills/x: shared/b
    .gemini/skills/y: shared/b
  expect:
    gemini:
    - a: .gemini/skills/a
    - b: shared/b

- name: the fallback reader's run-on descriptions
  files:
    .gemini/skills/a/SKILL.md: |
      ---
      name : spaced
      description: One
      two
      ---
    .gemini/skills/b/SKILL.md: |
      ---
      name: tagged # why
      description: !x y
      ---
  expect:
    gemini:
    - spaced: .gemini/skills/a
    - 'tagged # why': .gemini/skills/b

- name: a description whose variables are filled in is still whole
  files:
    ~/.gemini/extensions/kit/gemini-extension.json: '{"name": "kit", "version": "1.0.0"}'
    ~/.gemini/extensions/kit/skills/kit/SKILL.md: |
      ---
      name: kit
      description: Run ${extensionPath}/go in ${workspacePath}.
      ---
  expect_described:
    gemini:
    - kit
