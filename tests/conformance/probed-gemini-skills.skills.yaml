# Each expect is recorded from the real program, with --skills-record.

- name: an empty name stops the install, which goes from the last folder to the first
  skills:
  - /kit/alder
  - /kit/cedar
  files:
    /kit/birch/SKILL.md: |
      ---
      name: ""
      description: A skill.
      ---
  install:
  - via: gemini-skills
    from: /kit
  expect:
    gemini:
    - cedar: ~/.gemini/skills/cedar

- name: a name with a leading dot is installed where it is not read
  skills:
  - /kit/alder
  files:
    /kit/birch/SKILL.md: |
      ---
      name: ".birch"
      description: A skill.
      ---
  install:
  - via: gemini-skills
    from: /kit
  expect:
    gemini:
    - alder: ~/.gemini/skills/alder

- name: a link replaces the skill that it leads to, if it sorts first
  skills:
  - /kit/birch
  - /kit/cedar
  symlinks:
    /kit/alder: /kit/birch
    /kit/damson: /kit/cedar
  install:
  - via: gemini-skills
    from: /kit
  expect:
    gemini:
    - cedar: ~/.gemini/skills/cedar

- name: a linked skill file dangles
  skills:
  - /kit/alder
  - /kit/store/deep/birch
  symlinks:
    /kit/birch/SKILL.md: /kit/store/deep/birch/SKILL.md
  install:
  - via: gemini-skills
    from: /kit
  expect:
    gemini:
    - alder: ~/.gemini/skills/alder
