# Installs with `pi install`, from git.
- name: with no pi key the skills folder loads, groups included
  git: [., /src/kit]
  files:
    /src/kit/package.json: '{"name": "kit", "version": "1.0.0"}'
    /src/kit/skills/sea/tides/SKILL.md: "---\nname: tides\ndescription: Explains tides.\n---\n"
  install: [{via: pi-package, from: /src/kit}]
  expect: {pi: [tides]}

- name: a list of another kind hides the skills folder
  git: [., /src/kit]
  files:
    /src/kit/package.json: '{"name": "kit", "version": "1.0.0", "pi": {"extensions": []}}'
    /src/kit/skills/tides/SKILL.md: "---\nname: tides\ndescription: Explains tides.\n---\n"
  install: [{via: pi-package, from: /src/kit}]
  expect: {pi: []}

- name: a root skill with no name is called after the clone
  git: [., /src/kit]
  files:
    /src/kit/package.json: '{"name": "widget", "version": "1.0.0", "pi": {"skills": ["./SKILL.md"]}}'
    /src/kit/SKILL.md: "---\ndescription: Explains tides.\n---\n"
  install: [{via: pi-package, from: /src/kit}]
  expect: {pi: [kit]}
