# Each expect is recorded from the real program, with --skills-record.

- name: a name that is a number is refused
  skills:
  - /kit/skills/alder
  - ~/.gemini/skills/own
  files:
    /kit/gemini-extension.json: |
      {"name": 7, "version": "1"}
  install:
  - via: gemini-extension
    from: /kit
  expect:
    gemini:
    - own: ~/.gemini/skills/own

- name: many fields take any shape
  skills:
  - /kit/skills/alder
  - ~/.gemini/skills/own
  files:
    /kit/gemini-extension.json: |
      {"name": "kit", "version": [], "contextFileName": 3, "plan": "x", "excludeTools": "x", "themes": "x", "mcpServers": {"a": 3}}
  install:
  - via: gemini-extension
    from: /kit
  expect:
    gemini:
    - alder: ~/.gemini/extensions/kit/skills/alder
    - own: ~/.gemini/skills/own

- name: a server whose args are text is refused
  skills:
  - /kit/skills/alder
  - ~/.gemini/skills/own
  files:
    /kit/gemini-extension.json: |
      {"name": "kit", "version": "1", "mcpServers": {"a": {"command": "./absent", "args": "x"}}}
  install:
  - via: gemini-extension
    from: /kit
  expect:
    gemini:
    - own: ~/.gemini/skills/own

- name: a server whose includeTools are text is refused
  skills:
  - /kit/skills/alder
  - ~/.gemini/skills/own
  files:
    /kit/gemini-extension.json: |
      {"name": "kit", "version": "1", "mcpServers": {"a": {"command": "./absent", "includeTools": "x"}}}
  install:
  - via: gemini-extension
    from: /kit
  expect:
    gemini:
    - own: ~/.gemini/skills/own

- name: settings that are an object are refused
  skills:
  - /kit/skills/alder
  - ~/.gemini/skills/own
  files:
    /kit/gemini-extension.json: |
      {"name": "kit", "version": "1", "settings": {}}
  install:
  - via: gemini-extension
    from: /kit
  expect:
    gemini:
    - own: ~/.gemini/skills/own

- name: settings that are text are refused
  skills:
  - /kit/skills/alder
  - ~/.gemini/skills/own
  files:
    /kit/gemini-extension.json: |
      {"name": "kit", "version": "1", "settings": "KEY"}
  install:
  - via: gemini-extension
    from: /kit
  expect:
    gemini:
    - own: ~/.gemini/skills/own

- name: a sensitive setting may stay unset
  skills:
  - /kit/skills/alder
  - ~/.gemini/skills/own
  files:
    /kit/gemini-extension.json: |
      {"name": "kit", "version": "1", "settings": [{"name": "Key", "envVar": "KEY", "sensitive": true}]}
  install:
  - via: gemini-extension
    from: /kit
  expect:
    gemini:
    - alder: ~/.gemini/extensions/kit/skills/alder
    - own: ~/.gemini/skills/own

- name: a second extension of one name is refused
  skills:
  - /kit/skills/alder
  - /other/skills/birch
  files:
    /kit/gemini-extension.json: |
      {"name": "kit", "version": "1"}
    /other/gemini-extension.json: |
      {"name": "kit", "version": "1"}
  install:
  - via: gemini-extension
    from: /kit
  - via: gemini-extension
    from: /other
  expect:
    gemini:
    - alder: ~/.gemini/extensions/kit/skills/alder
