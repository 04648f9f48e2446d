# What `npx skills add` offers. Each expect is recorded from the real programs, with --skills-record.

- name: 'skills-add: a wrong shape ends the reading of a catalog, and earlier entries stay'
  skills:
  - /src/kit/skills/alder
  - /src/kit/one/skills/birch
  - /src/kit/two/extra/cedar
  - /src/kit/two/extra/elm
  - /src/kit/two/skills/fir
  - /src/kit/three/skills/hazel
  files:
    /src/kit/.claude-plugin/marketplace.json: |
      {"plugins": [
      {"source": "./one"},
      {"source": "./two", "skills": ["./extra/cedar", 1]},
      {"source": "./three"}]}
  install:
  - via: skills-add
    from: /src/kit
  expect:
    codex:
    - alder: .agents/skills/alder
    - birch: .agents/skills/birch
    - cedar: .agents/skills/cedar
    - elm: .agents/skills/elm

- name: 'skills-add: under a pluginRoot, a source still needs ./'
  skills:
  - /src/kit/plugins/one/skills/alder
  - /src/kit/plugins/two/skills/birch
  - /src/kit/plugins/skills/cedar
  files:
    /src/kit/.claude-plugin/marketplace.json: |
      {"metadata": {"pluginRoot": "./plugins"},
      "plugins": [{"source": "./one"}, {"source": "two"}, {"name": "no-source"}]}
  install:
  - via: skills-add
    from: /src/kit
  expect:
    codex:
    - alder: .agents/skills/alder
    - cedar: .agents/skills/cedar

- name: 'skills-add: an internal skill for contributors hides nothing'
  skills:
  - at: /src/kit/.claude/skills/alder
    metadata:
      internal: true
  - /src/kit/topic/birch
  - /src/kit/a/b/c/d/cedar
  - /src/kit/a/b/c/d/e/elm
  install:
  - via: skills-add
    from: /src/kit
  expect:
    codex:
    - birch: .agents/skills/birch
    - cedar: .agents/skills/cedar

- name: 'skills-add: a linked skills folder is entered, and a skipped name may be a skill'
  skills:
  - /src/kit/lib/all/alder
  - /src/kit/lib/all/build
  - /src/kit/lib/all/dist/birch
  - /src/kit/topic/cedar
  symlinks:
    /src/kit/skills: /src/kit/lib/all
  install:
  - via: skills-add
    from: /src/kit
  expect:
    codex:
    - alder: .agents/skills/alder
    - build: .agents/skills/build

- name: 'skills-add: a lock file with a faulty entry hides nothing'
  skills:
  - /src/kit/.agents/skills/alder
  - /src/kit/skills/birch
  files:
    /src/kit/skills-lock.json: |
      {"version": 1, "skills": {"alder": {"source": "a/b"}, "cedar": null}}
  install:
  - via: skills-add
    from: /src/kit
  expect:
    codex:
    - alder: .agents/skills/alder
    - birch: .agents/skills/birch
