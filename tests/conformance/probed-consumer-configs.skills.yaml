# Each expect is recorded from the real program, with --skills-record.

- name: skills-npm takes include through defineConfig
  skills:
  - node_modules/widget/skills/one
  - node_modules/widget/skills/two
  - node_modules/@acme/ui/skills/three
  files:
    package.json: '{"dependencies": {"widget": "*", "@acme/ui": "*"}}'
    node_modules/widget/package.json: '{"name": "widget", "version": "1.0.0", "repository": "acme/x"}'
    node_modules/@acme/ui/package.json: '{"name": "@acme/ui", "version": "1.0.0", "repository": "acme/x"}'
    skills-npm.config.ts: |
      import { defineConfig } from 'skills-npm'

      export default defineConfig({
        // Only these.
        include: ['@acme/*', { package: 'w?dget', skills: ['one'] }],
      })
    node_modules/skills-npm/package.json: '{"name": "skills-npm"}'
    node_modules/skills-npm/index.js: exports.defineConfig = (config) => config
  expect:
    skills-npm:
    - npm-acme-ui-three: node_modules/@acme/ui/skills/three
    - npm-widget-one: node_modules/widget/skills/one

- name: one star of skills-npm stops at a scope
  skills:
  - node_modules/widget/skills/one
  - node_modules/widget/skills/two
  - node_modules/@acme/ui/skills/three
  files:
    package.json: '{"dependencies": {"widget": "*", "@acme/ui": "*"}}'
    node_modules/widget/package.json: '{"name": "widget", "version": "1.0.0", "repository": "acme/x"}'
    node_modules/@acme/ui/package.json: '{"name": "@acme/ui", "version": "1.0.0", "repository": "acme/x"}'
    skills-npm.config.ts: 'export default { exclude: [''*''] }'
  expect:
    skills-npm:
    - npm-acme-ui-three: node_modules/@acme/ui/skills/three

- name: skills-npm reads no config but the .ts one
  skills:
  - node_modules/widget/skills/one
  - node_modules/widget/skills/two
  - node_modules/@acme/ui/skills/three
  files:
    package.json: '{"dependencies": {"widget": "*", "@acme/ui": "*"}}'
    node_modules/widget/package.json: '{"name": "widget", "version": "1.0.0", "repository": "acme/x"}'
    node_modules/@acme/ui/package.json: '{"name": "@acme/ui", "version": "1.0.0", "repository": "acme/x"}'
    skills-npm.config.js: 'export default { exclude: [''**''] }'
  expect:
    skills-npm:
    - npm-acme-ui-three: node_modules/@acme/ui/skills/three
    - npm-widget-one: node_modules/widget/skills/one
    - npm-widget-two: node_modules/widget/skills/two

- name: skills-npm's defaults override its config
  skills:
  - node_modules/widget/skills/one
  - node_modules/widget/skills/two
  - node_modules/@acme/ui/skills/three
  files:
    package.json: '{"dependencies": {"widget": "*"}}'
    node_modules/widget/package.json: '{"name": "widget", "version": "1.0.0", "repository": "acme/x"}'
    node_modules/@acme/ui/package.json: '{"name": "@acme/ui", "version": "1.0.0", "repository": "acme/x"}'
    skills-npm.config.ts: 'export default { source: ''node_modules'', recursive: true, dryRun: true }'
  expect:
    skills-npm:
    - npm-widget-one: node_modules/widget/skills/one
    - npm-widget-two: node_modules/widget/skills/two

- name: skills-npm finds a config above the project
  skills:
  - node_modules/widget/skills/one
  - node_modules/widget/skills/two
  - node_modules/@acme/ui/skills/three
  files:
    package.json: '{"dependencies": {"widget": "*", "@acme/ui": "*"}}'
    node_modules/widget/package.json: '{"name": "widget", "version": "1.0.0", "repository": "acme/x"}'
    node_modules/@acme/ui/package.json: '{"name": "@acme/ui", "version": "1.0.0", "repository": "acme/x"}'
    ../skills-npm.config.ts: '{"exclude": ["widget"]}'
  expect:
    skills-npm:
    - npm-acme-ui-three: node_modules/@acme/ui/skills/three

- name: a sync replaces only the folder that the lock says it made
  skills:
  - node_modules/widget/skills/one
  - node_modules/widget/skills/two
  - node_modules/@acme/ui/skills/three
  - .agents/skills/one
  - .agents/skills/two
  files:
    package.json: '{"dependencies": {"widget": "*", "@acme/ui": "*"}}'
    node_modules/widget/package.json: '{"name": "widget", "version": "1.0.0", "repository": "acme/x"}'
    node_modules/@acme/ui/package.json: '{"name": "@acme/ui", "version": "1.0.0", "repository": "acme/x"}'
    skills-lock.json: '{"version": 1, "skills": {"one": {"sourceType": "node_modules"}, "Three": {"sourceType": "github"}}}'
  expect:
    skills-cli:
    - one: node_modules/widget/skills/one

- name: one null entry voids skills-lock.json
  skills:
  - node_modules/widget/skills/one
  - node_modules/widget/skills/two
  - node_modules/@acme/ui/skills/three
  files:
    package.json: '{"dependencies": {"widget": "*", "@acme/ui": "*"}}'
    node_modules/widget/package.json: '{"name": "widget", "version": "1.0.0", "repository": "acme/x"}'
    node_modules/@acme/ui/package.json: '{"name": "@acme/ui", "version": "1.0.0", "repository": "acme/x"}'
    skills-lock.json: '{"version": 1, "skills": {"one": {"sourceType": "github"}, "other": null}}'
  expect:
    skills-cli:
    - one: node_modules/widget/skills/one
    - three: node_modules/@acme/ui/skills/three
    - two: node_modules/widget/skills/two

- name: an empty package.json is enough for a sync
  skills:
  - node_modules/widget/skills/one
  - node_modules/widget/skills/two
  - node_modules/@acme/ui/skills/three
  files:
    package.json: '{"dependencies": {"widget": "*", "@acme/ui": "*"}}'
    node_modules/widget/package.json: '{}'
    node_modules/@acme/ui/package.json: '{"name": "@acme/ui", "version": "1.0.0", "repository": "acme/x"}'
  expect:
    skills-cli:
    - one: node_modules/widget/skills/one
    - three: node_modules/@acme/ui/skills/three
    - two: node_modules/widget/skills/two

- name: only a whole segment is a wildcard in a workspace of Intent
  skills:
  - apps/web/node_modules/web-kit/skills/web
  - apps/api/node_modules/api-kit/skills/api
  files:
    apps/web/package.json: '{}'
    apps/web/node_modules/web-kit/package.json: '{"name": "web-kit", "version": "1.0.0", "repository": "acme/x"}'
    apps/api/package.json: '{}'
    apps/api/node_modules/api-kit/package.json: '{"name": "api-kit", "version": "1.0.0", "repository": "acme/x"}'
    package.json: '{"workspaces": ["apps/w*", "./apps/api/"]}'
  expect:
    intent:
    - api-kit#api: apps/api/node_modules/api-kit/skills/api

- name: an empty pnpm workspace hides that of package.json from Intent
  skills:
  - apps/web/node_modules/web-kit/skills/web
  - apps/api/node_modules/api-kit/skills/api
  - node_modules/widget/skills/one
  files:
    apps/web/package.json: '{}'
    apps/web/node_modules/web-kit/package.json: '{"name": "web-kit", "version": "1.0.0", "repository": "acme/x"}'
    apps/api/package.json: '{}'
    apps/api/node_modules/api-kit/package.json: '{"name": "api-kit", "version": "1.0.0", "repository": "acme/x"}'
    node_modules/widget/package.json: '{"name": "widget", "version": "1.0.0", "repository": "acme/x"}'
    package.json: '{"workspaces": ["apps/*"]}'
    pnpm-workspace.yaml: 'packages: []'
  expect:
    intent:
    - widget#one: node_modules/widget/skills/one

- name: Intent passes over a mistyped workspace for that of deno.jsonc
  skills:
  - apps/web/node_modules/web-kit/skills/web
  - apps/api/node_modules/api-kit/skills/api
  files:
    apps/web/package.json: '{}'
    apps/web/node_modules/web-kit/package.json: '{"name": "web-kit", "version": "1.0.0", "repository": "acme/x"}'
    apps/api/package.json: '{}'
    apps/api/node_modules/api-kit/package.json: '{"name": "api-kit", "version": "1.0.0", "repository": "acme/x"}'
    package.json: '{"workspaces": ["apps/*", 1]}'
    deno.jsonc: |-
      // Members.
      {"workspace": {"members": ["apps/web",]}}
  expect:
    intent:
    - web-kit#web: apps/web/node_modules/web-kit/skills/web

- name: Intent orders prereleases by number
  skills:
  - node_modules/a/node_modules/widget/skills/in-a
  - node_modules/b/node_modules/widget/skills/in-b
  files:
    package.json: '{"dependencies": {"b": "*", "a": "*"}}'
    node_modules/a/package.json: '{"dependencies": {"widget": "*"}}'
    node_modules/a/node_modules/widget/package.json: '{"name": "widget", "version": "2.0.0-beta.10", "repository": "acme/x"}'
    node_modules/b/package.json: '{"dependencies": {"widget": "*"}}'
    node_modules/b/node_modules/widget/package.json: '{"name": "widget", "version": "2.0.0-beta.9", "repository": "acme/x"}'
  expect:
    intent:
    - widget#in-a: node_modules/a/node_modules/widget/skills/in-a

- name: of equal versions, Intent keeps the first that dependencies lead to
  skills:
  - node_modules/a/node_modules/widget/skills/in-a
  - node_modules/b/node_modules/widget/skills/in-b
  files:
    package.json: '{"dependencies": {"b": "*", "a": "*"}}'
    node_modules/a/package.json: '{"dependencies": {"widget": "*"}}'
    node_modules/a/node_modules/widget/package.json: '{"name": "widget", "version": "2.0.0+later", "repository": "acme/x"}'
    node_modules/b/package.json: '{"dependencies": {"widget": "*"}}'
    node_modules/b/node_modules/widget/package.json: '{"name": "widget", "version": "v2.0.0", "repository": "acme/x"}'
  expect:
    intent:
    - widget#in-b: node_modules/b/node_modules/widget/skills/in-b

- name: a star of library-skills takes in a hidden member, and leaves out a nested one
  skills:
  - node_modules/widget/.agents/skills/one
  - node_modules/gadget/.agents/skills/two
  files:
    node_modules/widget/package.json: '{"name": "widget", "version": "1.0.0", "repository": "acme/x"}'
    node_modules/gadget/package.json: '{"name": "gadget", "version": "1.0.0", "repository": "acme/x"}'
    package.json: '{"workspaces": ["apps/*", "libs/a/b", "!libs/*"]}'
    apps/.hidden/package.json: '{"dependencies": {"widget": "*"}}'
    libs/a/b/package.json: '{"dependencies": {"gadget": "*"}}'
  expect:
    library-skills:
    - one: node_modules/widget/.agents/skills/one

- name: a byte-order mark voids pyproject.toml for library-skills
  skills:
  - node_modules/widget/.agents/skills/one
  - node_modules/gadget/.agents/skills/two
  files:
    node_modules/widget/package.json: '{"name": "widget", "version": "1.0.0", "repository": "acme/x"}'
    node_modules/gadget/package.json: '{"name": "gadget", "version": "1.0.0", "repository": "acme/x"}'
    pyproject.toml: "\uFEFF[project]\ndependencies = [\"widget\"]"
  expect:
    library-skills:
    - one: node_modules/widget/.agents/skills/one
    - two: node_modules/gadget/.agents/skills/two

- name: of equal versions that nothing depends on, intent takes the first in a walk of node_modules
  skills:
  - node_modules/a/node_modules/twin/skills/first
  - node_modules/b/node_modules/twin/skills/second
  files:
    node_modules/a/node_modules/twin/package.json: '{"name": "twin", "version": "1.0.0", "repository": "acme/x"}'
    node_modules/b/node_modules/twin/package.json: '{"name": "twin", "version": "1.0.0", "repository": "acme/x"}'
  expect:
    intent:
    - twin#first: node_modules/a/node_modules/twin/skills/first

- name: a Unicode escape in skills-npm's config is read as its letter
  skills:
  - node_modules/kit/skills/a
  - node_modules/aid/skills/b
  files:
    package.json: '{"dependencies": {"kit": "*", "aid": "*"}}'
    node_modules/kit/package.json: '{"name": "kit"}'
    node_modules/aid/package.json: '{"name": "aid"}'
    skills-npm.config.ts: |
      export default { exclude: ['\u006bit'] }
  expect:
    skills-npm:
    - npm-aid-b: node_modules/aid/skills/b
