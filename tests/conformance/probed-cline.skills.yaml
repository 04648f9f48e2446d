# Each expect is recorded from the real program, with --skills-record.

- name: the last folder wins a name whatever its case, even with a skill that is switched off
  skills:
  - .cline/skills/deploy
  - .agents/skills/Deploy
  - .agents/skills/lint
  - at: ~/.cline/skills/lint
    disabled: true
  - at: .cline/skills/off
    enabled: false
  - at: .cline/skills/kept
    disabled: false
    enabled: false
  - at: .cline/skills/quoted
    disabled: 'false'
  - at: .cline/skills/manual
    disable-model-invocation: true
  expect: {cline: [{Deploy: .agents/skills/Deploy}, {kept: .cline/skills/kept}, {manual: .cline/skills/manual}]}
  expect_offered: {cline: [Deploy, kept, manual]}
  expect_described: {cline: []}

- name: managed folders, and packages that declare a plugin
  skills:
  - .cline/acme/skills/managed
  - .cline/other/skills/unmanaged
  - .cline/plugins/kit/skills/bundled
  - .cline/plugins/loose/skills/undeclared
  - ~/.cline/plugins/off/skills/switched-off
  files:
    .cline/acme/managed.json: '{}'
    .cline/plugins/kit/package.json: '{"cline": {"plugins": [{"paths": ["./index.ts"]}]}}'
    .cline/plugins/kit/index.ts: ''
    .cline/plugins/loose/index.ts: ''
    ~/.cline/plugins/off/package.json: '{"cline": {"plugins": ["./index.ts"]}}'
    ~/.cline/plugins/off/index.ts: ''
    ~/.cline/data/settings/global-settings.json: '{"disabledPlugins": ["{{root}}/home/user/.cline/plugins/off/index.ts"]}'
  expect: {cline: [{bundled: .cline/plugins/kit/skills/bundled}, {managed: .cline/acme/skills/managed}]}

- name: an Agent Plugin reaches the model and not the listing
  skills:
  - ~/.agents/plugins/kit/skills/plain
  - at: ~/.agents/plugins/kit/skills/extended
    version: 1
  - at: ~/.agents/plugins/kit/skills/misnamed
    name: other
  - ~/.agents/plugins/bare/skills/refused
  - ~/.agents/plugins/off/skills/switched-off
  files:
    ~/.agents/plugins/kit/plugin.json: '{"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "name": "kit"}'
    ~/.agents/plugins/off/plugin.json: '{"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "name": "off"}'
    ~/.agents/plugins/bare/plugin.json: '{"name": "bare"}'
    ~/.cline/data/settings/global-settings.json: '{"disabledAgentPlugins": ["off"]}'
  expect: {cline: []}
  expect_offered: {cline: ['kit:plain']}

- name: the skills tool switched off
  skills:
  - .cline/skills/deploy
  files:
    ~/.cline/data/settings/global-settings.json: '{"disabledTools": ["skills"]}'
  expect: {cline: [{deploy: .cline/skills/deploy}]}
  expect_offered: {cline: []}
