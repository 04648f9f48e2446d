# Each expect is recorded from the real program, with --skills-record.

- name: folders and their ranks
  skills:
  - skills/a
  - .agents/skills/a
  - .agents/skills/b
  - ~/.agents/skills/b
  - ~/.agents/skills/c
  - ~/.openclaw/skills/c
  - ~/.openclaw/skills/d
  - .openclaw/skills/unread
  - ~/team/d
  - ~/team/weather
  - ~/team/x/two-deep
  - ~/team/x/y/three-deep
  - {at: skills/first, name: same}
  - {at: skills/Last, name: same}
  files:
    ~/.openclaw/openclaw.json: "{skills: {load: {extraDirs: ['~/team',]}}} // JSON5"
  expect:
    openclaw:
    - a: skills/a
    - b: .agents/skills/b
    - c: ~/.agents/skills/c
    - d: ~/.openclaw/skills/d
    - same: skills/Last
    - two-deep: ~/team/x/two-deep

- name: a SKILL.md in the folder itself, and a folder called skills inside it
  skills:
  - {at: skills, name: whole}
  - skills/lost
  - .agents/skills/skills/1/2/3/4/5/seven-deep
  - ~/.agents/skills/1/2/3/4/5/6/too-deep
  expect:
    openclaw:
    - seven-deep: .agents/skills/skills/1/2/3/4/5/seven-deep
    - whole: skills

- name: links
  skills: [skills/.store/inside, store/outside, store/personal, store/file, ~/vault/allowed]
  symlinks:
    skills/inside: skills/.store/inside
    skills/outside: store/outside
    skills/allowed: ~/vault/allowed
    ~/.agents/skills/personal: store/personal
    ~/.agents/skills/file/SKILL.md: store/file/SKILL.md
  files:
    ~/.openclaw/openclaw.json: '{"skills": {"load": {"allowSymlinkTargets": ["~/vault"]}}}'
  expect:
    openclaw:
    - allowed: ~/vault/allowed
    - inside: skills/.store/inside
    - personal: store/personal

- name: the repair of a description
  files:
    skills/last/SKILL.md: "---\nname: last\ndescription: \"Never closed\n---\n"
    skills/early/SKILL.md: "---\ndescription: \"Never closed\nname: early\n---\n"
    skills/summary/SKILL.md: "---\ndescription: Use when: a\nsummary: Also: b\n---\n"
    skills/other/SKILL.md: "---\ndescription: Does it\nnote: Also: b\n---\n"
    skills/tight/SKILL.md: "---\nname: tight\ndescription:Does it\n---\n"
    skills/tilde/SKILL.md: "---\nname: ~\ndescription: [Does, it]\n---\n"
  expect:
    openclaw:
    - last: skills/last
    - summary: skills/summary
    - '~': skills/tilde

- name: requirements and switches
  env: {SHOP_TOKEN: "1"}
  skills: [skills/off]
  files:
    skills/mac/SKILL.md: "---\ndescription: Does it\nmetadata: {openclaw: {os: ['darwin']}}\n---\n"
    skills/not-json5/SKILL.md: "---\ndescription: Does it\nmetadata: {openclaw: {os: [darwin]}}\n---\n"
    skills/token/SKILL.md: "---\ndescription: Does it\nmetadata:\n  openclaw:\n    requires: {env: [SHOP_TOKEN], bins: [sh]}\n---\n"
    skills/program/SKILL.md: "---\ndescription: Does it\nmetadata:\n  clawdbot:\n    requires: {bins: [shop]}\n---\n"
    skills/always/SKILL.md: "---\ndescription: Does it\nmetadata:\n  openclaw: {always: true, requires: {bins: [shop]}}\n---\n"
    skills/keyed/SKILL.md: "---\ndescription: Does it\nmetadata:\n  openclaw: {skillKey: 'off'}\n---\n"
    ~/.openclaw/openclaw.json: '{"skills": {"entries": {"off": {"enabled": false}}}}'
  expect:
    openclaw:
    - always: skills/always
    - not-json5: skills/not-json5
    - token: skills/token

- name: another state folder leaves out the home's shared skills
  env: {OPENCLAW_STATE_DIR: ~/work}
  skills: [~/work/skills/a, ~/.openclaw/skills/b, ~/.agents/skills/c]
  expect:
    openclaw:
    - a: ~/work/skills/a
