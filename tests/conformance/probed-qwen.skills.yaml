# Each expect is recorded from the real program, with --skills-record.

- name: folders, ranks and the remains of an install
  skills:
  - .qwen/skills/a
  - .agents/skills/a
  - .agents/skills/b
  - ~/.qwen/skills/b
  - ~/.qwen/skills/c
  - ~/.agents/skills/c
  - ~/.agents/skills/d
  - ~/team/d
  - ~/team/e
  - .qwen/skills/old.backup-12-34
  files:
    .qwen/settings.json: '{"skills": {"directories": ["${HOME}/team"]}}'
  expect:
    qwen:
    - a: .qwen/skills/a
    - b: .agents/skills/b
    - c: ~/.qwen/skills/c
    - d: ~/.agents/skills/d
    - e: ~/team/e

- name: fields whose type is checked, and the reading line by line
  files:
    .qwen/skills/model/SKILL.md: "---\nname: model\ndescription: Does it\nmodel: 4\n---\n"
    .qwen/skills/tools/SKILL.md: "---\nname: tools\ndescription: Does it\nallowedTools: Read\n---\n"
    .qwen/skills/above/SKILL.md: "---\nname: above\ndescription: Does it\npaths: [../x]\n---\n"
    .qwen/skills/flow/SKILL.md: "---\nname: flow\ndescription: Use when: asked\npaths: [src]\n---\n"
    .qwen/skills/block/SKILL.md: "---\nname: block\ndescription: Use when: asked\npaths:\n  - src\n---\n"
    .qwen/skills/quoted/SKILL.md: "---\nname: 'quoted'\ndescription: Use when: asked\n---\n"
    .qwen/skills/number/SKILL.md: "---\nname: 007\ndescription: [Does, it]\n---\n"
  expect:
    qwen:
    - '7': .qwen/skills/number
    - block: .qwen/skills/block

- name: every file adds to the lists that turn skills off
  skills: [.qwen/skills/a, .qwen/skills/b, .qwen/skills/c, .qwen/skills/d, ~/.qwen/skills/e]
  files:
    /etc/qwen-code/settings.json: '{"skills": {"disabledLevels": ["user"]}}'
    ~/.qwen/settings.json: '{"skills": {"disabled": ["A"], "defaultDisabled": ["b", "c"]}}'
    .qwen/settings.json: '{"skills": {"enabled": ["a", "b"]}}'
  expect:
    qwen:
    - b: .qwen/skills/b
    - d: .qwen/skills/d

- name: a project that is not trusted keeps its skills and loses its settings
  skills: [.qwen/skills/a, tools/b]
  files:
    ~/.qwen/settings.json: '{"security": {"folderTrust": {"enabled": true}}}'
    .qwen/settings.json: '{"skills": {"disabled": ["a"], "directories": ["tools"]}}'
  expect:
    qwen:
    - a: .qwen/skills/a

- name: extensions
  skills:
  - ~/.qwen/extensions/kit/skills/a
  - ~/.qwen/extensions/kit/skills/b
  - ~/.qwen/extensions/off/skills/c
  - ~/.qwen/extensions/portable/skills/d
  - {at: ~/.qwen/extensions/portable/skills/e, name: other}
  files:
    ~/.qwen/extensions/kit/qwen-extension.json: '{"name": "kit", "skillStates": {"b": false}}'
    ~/.qwen/extensions/off/qwen-extension.json: '{"name": "off"}'
    ~/.qwen/extensions/portable/plugin.json: >-
      {"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "name": "portable"}
    ~/.qwen/extensions/extension-enablement.json: '{"off": {"overrides": ["!/*"]}}'
  expect:
    qwen:
    - kit:a: ~/.qwen/extensions/kit/skills/a
    - portable:d: ~/.qwen/extensions/portable/skills/d

- name: what the model is told
  skills:
  - .qwen/skills/plain
  - {at: .qwen/skills/manual, disable-model-invocation: true}
  - {at: .qwen/skills/background, user-invocable: false}
  files:
    .qwen/skills/sql/SKILL.md: "---\nname: sql\ndescription: Does it\npaths: ['*.sql']\n---\n"
    .qwen/skills/lines/SKILL.md: "---\nname: lines\ndescription: |\n  One.\n  Two.\n---\n"
  expect_offered:
    qwen:
    - background
    - lines
    - plain
  expect_described:
    qwen:
    - background
    - lines
    - plain
