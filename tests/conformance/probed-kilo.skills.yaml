# Each expect is recorded from the real program, with --skills-record.

- name: a project's links, paths and references stay inside it
  skills:
  - /store/linked
  - /store/personal
  - /paths/outside
  - rooted/inside
  - .kilo/lost/ignored
  files:
    kilo.json: '{"skills": {"paths": ["/rooted", "{{root}}/paths"]}}'
    .kilo/kilo.json: '{"skills": {"paths": [".kilo/lost"]}, "username": "{env:HOME}"}'
    ~/notes.md: Notes.
    .kilo/skills/variable/SKILL.md: "---\nname: variable\ndescription: Does it\n---\nSee {env:HOME}.\n"
    .kilo/skills/dollar/SKILL.md: "---\nname: dollar\ndescription: Does it\n---\nSee ${env:HOME}.\n"
    .kilo/skills/include/SKILL.md: "---\nname: include\ndescription: Does it\n---\n{file:~/notes.md}\n"
    ~/.kilo/skills/trusted/SKILL.md: "---\nname: trusted\ndescription: Does it\n---\nSee {env:HOME}.\n"
  symlinks:
    .kilo/skills/linked: /store/linked
    ~/.kilo/skills/personal: /store/personal
  expect: {kilo: [{dollar: .kilo/skills/dollar}, {inside: rooted/inside}, {personal: /store/personal}, {trusted: ~/.kilo/skills/trusted}]}

- name: with no repository only its own folders are read above the start
  git: []
  cwd: app
  skills:
  - .kilo/skills/own
  - .agents/skills/shared
  - app/.agents/skills/near
  expect: {kilo: [{near: app/.agents/skills/near}, {own: .kilo/skills/own}]}

- name: the second copy of a file that needs repair is lost
  files:
    .agents/skills/twice/SKILL.md: "---\nname: twice\ndescription: Use when: asked\n---\nDo it.\n"
    .claude/skills/twice/SKILL.md: "---\nname: twice\ndescription: Use when: asked\n---\nDo it.\n"
  expect: {kilo: [{twice: .claude/skills/twice}]}

- name: permissions of the default agent, by its old name
  skills:
  - .kilo/skills/plain
  - .kilo/skills/denied
  - .kilo/skills/unset
  - .kilo/skills/by-agent
  - at: .kilo/skills/manual
    disable-model-invocation: true
  files:
    ~/.config/kilo/kilo.json: '{"permission": {"skill": {"unset": "deny"}}}'
    kilo.json: '{"permission": {"skill": {"denied": "deny", "unset": null}}, "agent": {"build": {"permission": {"skill": {"by-*": "deny"}}}}}'
  expect_offered: {kilo: [manual, plain, unset]}

- name: for the plan agent a denial wins over a later rule
  skills:
  - .kilo/skills/deploy
  - .kilo/skills/docs
  files:
    kilo.json: '{"default_agent": "plan", "permission": {"skill": {"deploy": "deny", "d*": "allow"}}}'
  expect_offered: {kilo: [docs]}
