# Each expect is recorded from the real program, with --skills-record.

- name: fields that old releases need
  skills:
  - at: .codex/skills/a
    name: null
  - at: .codex/skills/b
    name: ''
  - at: .codex/skills/c
    name: ccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccc
  - at: .codex/skills/d
    description: null
  - at: .codex/skills/e
    description: ''
  - at: .codex/skills/f
    description: fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff
  - at: .codex/skills/g
    metadata:
      short-description: ggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggg
  - at: .codex/skills/h
    name: null
    description: null
  - .codex/skills/i
  files:
    .codex/skills/j/SKILL.md: "\uFEFF---\nname: j\ndescription: A skill.\n---\nBody.\n"
  expect:
    codex:
    - a: .codex/skills/a
    - b: .codex/skills/b
    - f: .codex/skills/f
    - g: .codex/skills/g
    - i: .codex/skills/i
    codex@0.93.0:
    - i: .codex/skills/i
    codex@0.120.0:
    - a: .codex/skills/a
    - b: .codex/skills/b
    - i: .codex/skills/i

- name: links and depth in old releases
  skills:
  - shared/a
  - shared/b
  - .codex/skills/1/2/3/4/5/six
  - .codex/skills/1/2/3/4/5/6/seven
  - .codex/skills/.dot/c
  - .codex/skills/d
  - .codex/skills/d/inner
  - .codex/skills
  symlinks:
    .codex/skills/a: shared/a
    .codex/skills/b/SKILL.md: shared/b/SKILL.md
  expect:
    codex:
    - a: shared/a
    - d: .codex/skills/d
    - inner: .codex/skills/d/inner
    - six: .codex/skills/1/2/3/4/5/six
    - skills: .codex/skills
    codex@0.93.0:
    - a: shared/a
    - d: .codex/skills/d
    - inner: .codex/skills/d/inner
    - six: .codex/skills/1/2/3/4/5/six
    - skills: .codex/skills
    codex@0.120.0:
    - a: shared/a
    - d: .codex/skills/d
    - inner: .codex/skills/d/inner
    - six: .codex/skills/1/2/3/4/5/six
    - skills: .codex/skills

- name: manifests in old releases
  skills:
  - .codex/skills/a/s1
  - .codex/skills/b/s2
  - .codex/skills/c/s3
  files:
    .codex/skills/a/.codex-plugin/plugin.json: |
      {"name": "a"}
    .codex/skills/b/.claude-plugin/plugin.json: |
      {"name": "b"}
    .codex/skills/c/.cursor-plugin/plugin.json: |
      {"name": "c"}
  expect:
    codex:
    - a:s1: .codex/skills/a/s1
    - b:s2: .codex/skills/b/s2
    - c:s3: .codex/skills/c/s3
    codex@0.93.0:
    - s1: .codex/skills/a/s1
    - s2: .codex/skills/b/s2
    - s3: .codex/skills/c/s3
    codex@0.120.0:
    - a:s1: .codex/skills/a/s1
    - s2: .codex/skills/b/s2
    - s3: .codex/skills/c/s3

- name: switches in old releases
  skills:
  - .codex/skills/a
  - .codex/skills/b
  - .codex/skills/c
  files:
    ~/.codex/config.toml: |
      [[skills.config]]
      path = "{{project}}/.codex/skills/a/SKILL.md"
      enabled = false
    .codex/skills/c/agents/openai.yaml: |
      policy:
        products: [chatgpt]
  expect:
    codex:
    - b: .codex/skills/b
    codex@0.93.0:
    - b: .codex/skills/b
    - c: .codex/skills/c
    codex@0.120.0:
    - b: .codex/skills/b

- name: odd manifests
  skills:
  - .agents/skills/p0/s
  - .agents/skills/p1/s
  - .agents/skills/p2/s
  - .agents/skills/p3/s
  - .agents/skills/p4/s
  - .agents/skills/p5/s
  - .agents/skills/p6/s
  files:
    .agents/skills/p0/.codex-plugin/plugin.json: '{'
    .agents/skills/p0/.claude-plugin/plugin.json: |
      {"name": "second"}
    .agents/skills/p1/.codex-plugin/plugin.json: |
      {"name": 5}
    .agents/skills/p2/.codex-plugin/plugin.json: |
      {"name": " my kit "}
    .agents/skills/p4/plugin.json: |
      {"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "name": "portable"}
    .agents/skills/p5/.codex-plugin/plugin.json: "\uFEFF{\"name\": \"bom\"}"
    .agents/skills/p6/.codex-plugin/plugin.json: |
      {"name": null}
  expect:
    codex:
    - ' my kit :s': .agents/skills/p2/s
    - s: .agents/skills/p0/s
    - s: .agents/skills/p1/s
    - s: .agents/skills/p3/s
    - s: .agents/skills/p4/s
    - s: .agents/skills/p5/s
    - s: .agents/skills/p6/s

- name: policies
  skills:
  - .agents/skills/a
  - .agents/skills/b
  - .agents/skills/c
  - .agents/skills/d
  - .agents/skills/e
  - .agents/skills/f
  - .agents/skills/g
  - .agents/skills/h
  files:
    .agents/skills/a/agents/openai.yaml: |
      policy:
        products: [CHATGPT]
    .agents/skills/b/agents/openai.yaml: |
      policy:
        products: [ChatGPT]
    .agents/skills/c/agents/openai.yaml: |
      policy:
        products: chatgpt
    .agents/skills/d/agents/openai.yaml: |
      interface: 5
      policy:
        products: [atlas]
    .agents/skills/e/agents/openai.yaml: |
      policy:
        products: [atlas]
        allow_implicit_invocation: maybe
    .agents/skills/f/agents/openai.yaml: |
      x: 1
      x: 2
      policy:
        products: [atlas]
    .agents/skills/g/agents/openai.yaml: |
      policy:
        products: [atlas, other]
    .agents/skills/h/agents/openai.yaml: "\uFEFFpolicy:\n  products: [atlas]\n"
  expect:
    codex:
    - b: .agents/skills/b
    - c: .agents/skills/c
    - d: .agents/skills/d
    - e: .agents/skills/e
    - g: .agents/skills/g

- name: a link into the bundled skills' folder
  skills:
  - ~/.codex/skills/.system/mine
  - .agents/skills/imagegen
  - .agents/skills/plain
  expect:
    codex:
    - imagegen: .agents/skills/imagegen
    - plain: .agents/skills/plain

- name: an installed plugin's name reaches linked and nested skills
  skills:
  - ~/.codex/plugins/cache/market/kit/local/skills/a
  - ~/.codex/plugins/cache/market/kit/local/skills/in/b
  - shared/c
  files:
    ~/.codex/config.toml: |
      [plugins."kit@market"]
    ~/.codex/plugins/cache/market/kit/local/.codex-plugin/plugin.json: |
      {"name": "other"}
    ~/.codex/plugins/cache/market/kit/local/skills/in/.codex-plugin/plugin.json: |
      {"name": "inner"}
  symlinks:
    ~/.codex/plugins/cache/market/kit/local/skills/c: shared/c
  expect:
    codex:
    - other:a: ~/.codex/plugins/cache/market/kit/local/skills/a
    - other:b: ~/.codex/plugins/cache/market/kit/local/skills/in/b
    - other:c: shared/c

- name: plugin versions that are not semantic
  skills:
  - ~/.codex/plugins/cache/market/kit/2.0.0/skills/s
  - ~/.codex/plugins/cache/market/kit/abc123/skills/s
  - ~/.codex/plugins/cache/market/two/1.9/skills/t
  - ~/.codex/plugins/cache/market/two/1.10/skills/t
  files:
    ~/.codex/config.toml: |
      [plugins."kit@market"]
      [plugins."two@market"]
    ~/.codex/plugins/cache/market/kit/2.0.0/.codex-plugin/plugin.json: |
      {"name": "kit"}
    ~/.codex/plugins/cache/market/kit/abc123/.codex-plugin/plugin.json: |
      {"name": "kit"}
    ~/.codex/plugins/cache/market/two/1.9/.codex-plugin/plugin.json: |
      {"name": "two"}
    ~/.codex/plugins/cache/market/two/1.10/.codex-plugin/plugin.json: |
      {"name": "two"}
  expect:
    codex:
    - kit:s: ~/.codex/plugins/cache/market/kit/abc123/skills/s
    - two:t: ~/.codex/plugins/cache/market/two/1.9/skills/t

- name: a plugin named in the machine's config
  skills:
  - ~/.codex/plugins/cache/market/kit/local/skills/a
  files:
    /etc/codex/config.toml: |
      [plugins."kit@market"]
    ~/.codex/plugins/cache/market/kit/local/.codex-plugin/plugin.json: |
      {"name": "kit"}
    ~/.codex/plugins/cache/market/kit/local/commands/c.md: |
      ---
      description: A command.
      ---
      Run.
  expect:
    codex:
    - kit:a: ~/.codex/plugins/cache/market/kit/local/skills/a

- name: broken config in an untrusted project
  skills:
  - .agents/skills/a
  - .codex/skills/b
  files:
    .codex/config.toml: |
      [broken
  expect:
    codex:
    - a: .agents/skills/a
    - b: .codex/skills/b

- name: broken config in a trusted project
  skills:
  - .agents/skills/a
  - .codex/skills/b
  files:
    .codex/config.toml: |
      [broken
    ~/.codex/config.toml: |
      [projects."{{project}}"]
      trust_level = "trusted"
  expect:
    codex: []

- name: a project marked untrusted
  skills:
  - .agents/skills/a
  - .codex/skills/b
  files:
    ~/.codex/config.toml: |
      [projects."{{project}}"]
      trust_level = "untrusted"
  expect:
    codex:
    - a: .agents/skills/a
    - b: .codex/skills/b

- name: an unknown key in a switch
  skills:
  - .agents/skills/a
  - .agents/skills/b
  files:
    ~/.codex/config.toml: |
      [[skills.config]]
      name = "a"
      enabled = false
      why = "x"
  expect:
    codex:
    - b: .agents/skills/b

- name: a switch with a name of the wrong type
  skills:
  - .agents/skills/a
  files:
    ~/.codex/config.toml: |
      [[skills.config]]
      name = 5
      enabled = false
  expect:
    codex: []

- name: skills as a list in the config
  skills:
  - .agents/skills/a
  files:
    ~/.codex/config.toml: |
      skills = ["a"]
  expect:
    codex: []

- name: skills.config as one table
  skills:
  - .agents/skills/a
  - .agents/skills/b
  files:
    ~/.codex/config.toml: |
      [skills.config]
      name = "a"
      enabled = false
  expect:
    codex: []

- name: a name switch covers both namesakes until a path overrides it
  skills:
  - .agents/skills/a
  - ~/.agents/skills/a
  files:
    ~/.codex/config.toml: |
      [[skills.config]]
      name = "a"
      enabled = false
      [[skills.config]]
      path = "~/.agents/skills/a/SKILL.md"
      enabled = true
  expect:
    codex:
    - a: ~/.agents/skills/a

- name: a relative CODEX_HOME
  skills:
  - conf/skills/a
  - ~/.codex/skills/b
  env:
    CODEX_HOME: conf
  expect:
    codex:
    - a: conf/skills/a

- name: the home folder's .codex is no project folder once CODEX_HOME moves
  project: '~'
  skills:
  - ~/alt/skills/a
  - ~/.codex/skills/b
  env:
    CODEX_HOME: '{{home}}/alt'
  expect:
    codex:
    - a: alt/skills/a
    - b: .codex/skills/b

- name: a link that reaches a deep skill by a shorter way
  skills:
  - .agents/skills/1/2/3/4/5/6/deep
  - shared/1/2/3/4/5/six
  symlinks:
    .agents/skills/short: .agents/skills/1/2/3
    .agents/skills/far: shared
    .agents/skills/.dot: shared/1
  expect:
    codex:
    - deep: .agents/skills/1/2/3/4/5/6/deep

- name: a mistake in the machine's switches that the user's replace
  skills:
  - .agents/skills/a
  - .agents/skills/b
  files:
    /etc/codex/config.toml: |
      [[skills.config]]
      name = "b"
    ~/.codex/config.toml: |
      [[skills.config]]
      name = "a"
      enabled = false
  expect:
    codex:
    - b: .agents/skills/b

- name: a stronger file overrides a wrong type
  skills:
  - .agents/skills/a
  files:
    /etc/codex/config.toml: |
      model = 3
    ~/.codex/config.toml: |
      model = "gpt-6-luna"
  expect:
    codex:
    - a: .agents/skills/a

- name: a list where config.toml needs a table
  skills:
  - .agents/skills/a
  files:
    ~/.codex/config.toml: |
      mcp_servers = []
  expect:
    codex: []

- name: a wrong type in the config of a project that is not trusted
  skills:
  - .agents/skills/a
  files:
    .codex/config.toml: |
      model = 3
  expect:
    codex:
    - a: .agents/skills/a

- name: the managed config switches off no skill
  skills:
  - .agents/skills/a
  files:
    /etc/codex/managed_config.toml: |
      skills.config = [{name = "a", enabled = false}]
  expect:
    codex:
    - a: .agents/skills/a

- name: requirements turn plugins off, whatever the user says
  skills:
  - .agents/skills/a
  - ~/.codex/plugins/cache/m/kit/local/skills/one
  files:
    ~/.codex/plugins/cache/m/kit/local/.codex-plugin/plugin.json: '{"name": "kit"}'
    ~/.codex/config.toml: |
      features.plugins = true
      plugins."kit@m".enabled = true
    /etc/codex/requirements.toml: |
      features.plugins = false
  expect:
    codex:
    - a: .agents/skills/a

- name: requirements allow one marketplace of two
  skills:
  - ~/.codex/plugins/cache/m/kit/local/skills/one
  - ~/.codex/plugins/cache/n/box/local/skills/two
  files:
    ~/.codex/plugins/cache/m/kit/local/.codex-plugin/plugin.json: '{"name": "kit"}'
    ~/.codex/plugins/cache/n/box/local/.codex-plugin/plugin.json: '{"name": "box"}'
    ~/.codex/config.toml: |
      plugins."kit@m".enabled = true
      plugins."box@n".enabled = true
      marketplaces.m = {source_type = "local", source = "{{home}}/m"}
      marketplaces.n = {source_type = "local", source = "{{home}}/n"}
    /etc/codex/requirements.toml: |
      marketplaces.restrict_to_allowed_sources = true
      marketplaces.allowed_sources.ours = {source = "local", path = "{{home}}/m"}
  expect:
    codex:
    - kit:one: ~/.codex/plugins/cache/m/kit/local/skills/one

- name: one incomplete allowed source voids the others
  skills:
  - .agents/skills/a
  - ~/.codex/plugins/cache/m/kit/local/skills/one
  files:
    ~/.codex/plugins/cache/m/kit/local/.codex-plugin/plugin.json: '{"name": "kit"}'
    ~/.codex/config.toml: |
      plugins."kit@m".enabled = true
      marketplaces.m = {source_type = "local", source = "{{home}}/m"}
    /etc/codex/requirements.toml: |
      marketplaces.restrict_to_allowed_sources = true
      marketplaces.allowed_sources.ours = {source = "local", path = "{{home}}/m"}
      marketplaces.allowed_sources.other = {source = "local"}
  expect:
    codex:
    - a: .agents/skills/a

- name: plugins._default decides where a plugin's entry does not
  skills:
  - ~/.codex/plugins/cache/m/kit/local/skills/one
  - ~/.codex/plugins/cache/m/box/local/skills/two
  files:
    ~/.codex/plugins/cache/m/kit/local/.codex-plugin/plugin.json: '{"name": "kit"}'
    ~/.codex/plugins/cache/m/box/local/.codex-plugin/plugin.json: '{"name": "box"}'
    ~/.codex/config.toml: |
      plugins._default.enabled = false
      plugins."kit@m" = {}
      plugins."box@m".enabled = true
  expect:
    codex:
    - box:two: ~/.codex/plugins/cache/m/box/local/skills/two

- name: compressed paths leave the same skills offered
  skills:
  - .agents/skills/a
  - at: .agents/skills/b
    name: other
  files:
    ~/.codex/config.toml: |
      features.compress_skill_paths = true
      features.omit_skill_descriptions = false
  expect_offered:
    codex:
    - a
    - other

- name: a mistake in the user's switches that the managed ones replace
  skills:
  - .agents/skills/a
  - .agents/skills/b
  files:
    ~/.codex/config.toml: |
      skills.config = [{name = "a", enabled = false}, {name = "b"}]
    /etc/codex/managed_config.toml: |
      skills.config = []
  expect:
    codex:
    - a: .agents/skills/a
    - b: .agents/skills/b

- name: a description that ends in a colon is sent whole
  files:
    ~/.codex/config.toml: features.omit_skill_descriptions = false
  skills:
  - {at: .agents/skills/a, description: "Use for:"}
  expect:
    codex:
    - a: .agents/skills/a
  expect_described:
    codex:
    - a
