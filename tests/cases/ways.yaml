- name: readme clones a collection into the skills folder
  truth: Measured with git and Claude Code 2.1.358. The skill lands three folders down and is not listed.
  files:
    README.md: |
      ```sh
      git clone https://github.com/acme/kit.git ~/.claude/skills/kit
      ```
  make: skill skills/tides
  expect: {fail: [tides]}

- name: readme clones a root skill into the skills folder
  truth: Measured with Claude Code 2.1.358. It is listed.
  files:
    README.md: |
      ```sh
      git clone https://github.com/acme/kit.git ~/.claude/skills/kit
      ```
    SKILL.md: |
      ---
      name: kit
      description: Explains kit.
      ---
      Body.
  expect: {quiet: true}

- name: readme copies a folder that has moved
  truth: Measured. cp exits 1, since the skill is in skills/ now, and nothing is installed.
  files:
    README.md: |
      ```sh
      git clone https://github.com/acme/kit.git
      mkdir -p ~/.claude/skills
      cp -r kit/tides ~/.claude/skills/
      ```
  make: skill skills/tides
  expect: {exit: 1, says: [README.md]}

- name: readme copies only the entry file of a skill with references
  truth: Measured. The skill is listed, and references/table.md is not there.
  files:
    README.md: |
      ```sh
      git clone https://github.com/acme/kit.git
      mkdir -p ~/.claude/skills/tides
      cp kit/skills/tides/SKILL.md ~/.claude/skills/tides/
      ```
    skills/tides/references/table.md: 'Table.

      '
  make: skill skills/tides 'Read [the table](references/table.md).'
  expect: {fail: [tides]}

- name: readme copies each skill folder
  truth: Measured with Claude Code 2.1.358. It is listed.
  files:
    README.md: |
      ```sh
      git clone https://github.com/acme/kit.git
      mkdir -p ~/.claude/skills
      cp -r kit/skills/* ~/.claude/skills/
      ```
  make: skill skills/tides
  expect: {quiet: true}

- name: own install command writes a flat file
  truth: Measured. The command writes .claude/skills/tides.md, which Claude Code 2.1.358 does not list. A user expects a failure,
    or to be told that the command was not checked.
  needs: npm
  files:
    package.json: '{"name": "kit", "version": "1.0.0", "bin": {"kit": "cli.js"}, "files": ["cli.js", "assets"]}'
    cli.js: |
      #!/usr/bin/env node
      const fs = require("fs");
      fs.mkdirSync(".claude/skills", {recursive: true});
      fs.copyFileSync(__dirname + "/assets/tides/SKILL.md", ".claude/skills/tides.md");
    README.md: |
      ```sh
      npx kit skills install
      ```
  make: skill assets/tides
  expect: {says: [kit skills install]}

- name: cursor plugin with a grouped skill
  truth: Measured with Cursor SDK 1.5.3. A plugin's skills/ is read one level deep, so only tides loads.
  files:
    .cursor-plugin/plugin.json: '{"name": "kit"}'
  make: skill skills/tides; skill skills/sea/waves
  expect: {fail: [waves]}

- name: cursor manifest with a string author
  truth: Measured with Cursor SDK 1.5.3. The manifest is dropped in silence, its skills key with it.
  files:
    .cursor-plugin/plugin.json: '{"name": "kit", "author": "Acme", "skills": "./extra"}'
  make: skill extra/tides
  expect: {fail: [tides]}

- name: cursor manifest lists its skill
  truth: Measured with Cursor SDK 1.5.3. It loads.
  files:
    .cursor-plugin/plugin.json: '{"name": "kit", "skills": ["./skills/tides"]}'
  make: skill skills/tides
  expect: {quiet: true}

- name: pi manifest names only prompts
  truth: Measured with pi 1.10.0, installing from a local folder. Once the pi key lists any kind of resource, skills/ is no
    longer read. pi install exits 0.
  needs: npm
  files:
    package.json: '{"name": "kit", "version": "1.0.0", "keywords": ["pi-package"], "pi": {"prompts": ["./prompts"]}}'
    prompts/plan.md: 'Plan.

      '
    README.md: |
      ```sh
      pi install npm:kit
      ```
  make: skill skills/tides
  expect: {fail: [tides]}

- name: pi package with conventional folders
  truth: Measured with pi 1.10.0, installing from a local folder. It loads.
  needs: npm
  files:
    package.json: '{"name": "kit", "version": "1.0.0", "keywords": ["pi-package"]}'
    README.md: |
      ```sh
      pi install npm:kit
      ```
  make: skill skills/tides
  expect: {quiet: true}

- name: web index with a stale digest
  truth: Measured with skills 1.7.4 and a local server. The skill is dropped without a word, and the command exits 0 if another
    installs.
  make: |
    W=public/.well-known/agent-skills; skill $W/tides; skill $W/waves
    entry() { printf '{"name": "%s", "type": "skill-md", "description": "Explains.", "url": "%s/SKILL.md", "digest": "sha256:%s"}' $1 $1 $(sha256sum < $W/$1/SKILL.md | cut -c1-64); }
    printf '{"$schema": "https://schemas.agentskills.io/discovery/0.2.0/schema.json", "skills": [%s, %s]}\n' "$(entry tides)" "$(entry waves)" > $W/index.json
  run: echo More. >> public/.well-known/agent-skills/tides/SKILL.md; pytest --skills-only
  expect: {fail: [tides]}

- name: web index with true digests
  truth: Measured with skills 1.7.4 and a local server. Both install.
  make: |
    W=public/.well-known/agent-skills; skill $W/tides; skill $W/waves
    entry() { printf '{"name": "%s", "type": "skill-md", "description": "Explains.", "url": "%s/SKILL.md", "digest": "sha256:%s"}' $1 $1 $(sha256sum < $W/$1/SKILL.md | cut -c1-64); }
    printf '{"$schema": "https://schemas.agentskills.io/discovery/0.2.0/schema.json", "skills": [%s, %s]}\n' "$(entry tides)" "$(entry waves)" > $W/index.json
  expect: {quiet: true}

- name: committed skill archive lacks a file of its source
  truth: The README offers tides.skill, which was zipped before references/table.md was added. A user expects a finding, or
    to be told that it was not checked.
  files:
    README.md: |
      Download [tides.skill](tides.skill) and upload it to claude.ai.
  make: |
    skill skills/tides; (cd skills && python -m zipfile -c ../tides.skill tides)
    skill skills/tides 'Read [the table](references/table.md).'; put skills/tides/references/table.md Table.
  expect: {says: [tides\.skill], exit: [0, 1]}

- name: readme clones a collection that has a claude manifest into the skills folder
  truth: Measured with Claude Code 2.1.358. It loads the folder as a plugin, and lists kit:tides.
  files:
    .claude-plugin/plugin.json: '{"name": "kit"}'
    README.md: |
      ```sh
      git clone https://github.com/acme/kit.git ~/.claude/skills/kit
      ```
  make: skill skills/tides
  expect: {quiet: true}

- name: the README gives Codex a subcommand that it does not have
  truth: Codex 0.177.3 answers "unrecognized subcommand 'install'"; it has add, list, marketplace and remove. Seen in google-gemini/gemini-skills.
    `check --real` passes too, since it does not run the README's words.
  files:
    README.md: |
      ```sh
      codex plugin marketplace add acme/kit
      codex plugin install kit@shop
      ```
    .agents/plugins/marketplace.json: |
      {"name": "shop", "plugins": [{"name": "kit", "source": {"source": "local", "path": "./plugins/kit"}}]}
    plugins/kit/.codex-plugin/plugin.json: |
      {"name": "kit", "version": "1.0.0", "description": "A kit."}
  make: skill plugins/kit/skills/tides
  expect: {exit: 1, says: ['README\.md:3']}

- name: twin, the README gives Codex its real command
  truth: Codex 0.177.3 installs it and loads the skill.
  files:
    README.md: |
      ```sh
      codex plugin marketplace add acme/kit
      codex plugin add kit@shop
      ```
    .agents/plugins/marketplace.json: |
      {"name": "shop", "plugins": [{"name": "kit", "source": {"source": "local", "path": "./plugins/kit"}}]}
    plugins/kit/.codex-plugin/plugin.json: |
      {"name": "kit", "version": "1.0.0", "description": "A kit."}
  make: skill plugins/kit/skills/tides
  expect: {quiet: true}

- name: the README copies skills to a folder where the agent finds none
  truth: Cursor 1.5.3 finds no skill under .cursor/rules. Seen in firebase/agent-skills.
  xfail: The real SDK of Cursor 1.5.3 does load a skill from .cursor/rules, as probed-cursor.skills.yaml records.
  files:
    README.md: |
      ## Cursor

      ```sh
      git clone https://github.com/acme/kit.git
      cp -r kit/skills/* .cursor/rules/
      ```
  make: skill skills/tides
  run: pytest-skills check
  expect: {says: ['README\.md:5|\.cursor/rules'], exit: 1}

- name: every install command uses another name of the repository
  truth: GitHub redirects a renamed repository. No command is judged, and nothing says so; here the last one names a plugin
    that does not exist. Seen in firebase/agent-skills, whose README says firebase/skills.
  files:
    README.md: |
      ```sh
      npx skills add acme/old-kit
      claude plugin marketplace add acme/old-kit
      claude plugin install wrong@store
      ```
    .claude-plugin/marketplace.json: |
      {"name": "shop", "owner": {"name": "Example"}, "plugins": [{"name": "kit", "source": "./"}]}
  make: skill skills/tides
  run: pytest-skills check
  expect: {says: [acme/old-kit], exit: [0, 1]}

- name: other installers in the README are not listed as not checked
  truth: None of these four ways can be followed, so each is named.
  files:
    README.md: |
      ```sh
      npx add-skill acme/kit
      tessl install acme/kit
      npx skills add https://docs.example.invalid
      ./install.sh
      ```
    install.sh: |
      #!/bin/sh
      mkdir -p ~/.claude/skills
  make: skill skills/tides
  run: pytest-skills check
  expect: {says: [not checked, add-skill, tessl, docs\.example\.invalid, install\.sh]}

- name: a fork does not take the install command for its own
  truth: The same commit fails in the clone of acme/kit. The command is not listed as not checked.
  make: |
    git remote set-url origin https://github.com/someone/kit.git
    printf '%s\n' '```' 'npx skills add acme/kit' '```' > README.md
    put SKILL.md '---\nname: kit\ndescription: An overview.\n---\nBody.'
    skill skills/one
  expect: {exit: [0, 1], says: [acme/kit]}

- name: the package's own install command is broken, and nothing says that it was not run
  truth: The README's only way to the skill ends in ENOENT. A green run must at least list that command as not checked.
  files:
    package.json: '{"name": "widget", "version": "1.0.0", "bin": {"widget": "cli.js"}, "files": ["cli.js", "skills"]}'
    README.md: |
      # widget

      ```sh
      npx widget install-skill
      ```
    cli.js: |
      #!/usr/bin/env node
      require("fs").cpSync(__dirname + "/skills/widget", require("os").homedir() + "/.claude/skills/widget", {recursive: true});
  make: skill skills/widget-usage
  run: pytest-skills check
  expect: {exit: [0, 1, 3], says: [install-skill]}

- name: a crate's own install command is not mentioned
  truth: The binary writes SKILL.md without the file that it names. The table says yes for an installer that the README never
    offers.
  files:
    Cargo.toml: |
      [package]
      name = "gizmo"
      version = "1.0.0"
    README.md: |
      # gizmo

      ```sh
      gizmo install-skills
      ```
    src/main.rs: |
      const SKILL: &str = include_str!("../skills/gizmo/SKILL.md");
      fn main() {}
  make: |
    skill skills/gizmo 'Read `references/api.md`.'; put skills/gizmo/references/api.md 'The API.'
  run: pytest-skills check
  expect: {exit: [0, 1, 3], says: [install-skills|references/api\.md]}

- name: the README installs with a command that Claude Code lacks
  truth: The command menu of Claude Code 2.1.358 has no install-skill, and the README gives no other way.
  files:
    SKILL.md: |
      ---
      name: tides
      description: Explains tides.
      ---
      Body.
    README.md: |
      In Claude Code:

      ```
      /install-skill /path/to/SKILL.md
      ```
  expect: {exit: [0, 1], says: [install-skill]}

- name: the README installs with a command that Claude Code lacks, mended
  truth: skills 1.7.4 installs a root skill.
  files:
    SKILL.md: |
      ---
      name: tides
      description: Explains tides.
      ---
      Body.
    README.md: |
      ```
      npx skills add acme/kit
      ```
  expect: {quiet: true}

- name: a committed bundle lacks its SKILL.md
  truth: The zip that users download holds scripts alone, and the reporter's upload was refused. Given as a path it fails
    today. Not given, it should at least be listed as not checked.
  make: |
    skill skills/forms; put skills/forms/scripts/fill.py 'print(1)'; mkdir bundles
    (cd skills/forms && python3 -m zipfile -c ../../bundles/forms.zip scripts)
  expect: {exit: [0, 1], says: [forms\.zip]}

- name: a committed bundle lacks its SKILL.md, mended
  truth: The zip is the skill.
  make: |
    skill skills/forms; put skills/forms/scripts/fill.py 'print(1)'; mkdir bundles
    (cd skills/forms && python3 -m zipfile -c ../../bundles/forms.zip SKILL.md scripts)
  expect: {quiet: true}

- name: a release script packs a staged copy without the skills
  truth: '`npm run release:pack` makes a tarball with no skill; the check packs the root, which is never released. Given that
    tarball, it fails today. It should say that a script packs another folder.'
  needs: npm
  files:
    package.json: |
      {"name": "gizmo", "version": "1.0.0", "files": ["index.js", "skills"],
       "scripts": {"release:pack": "mkdir -p stage && cp package.json index.js stage && npm pack ./stage"}}
  make: skill skills/gizmo-usage; echo > index.js; put .gitignore 'stage\n*.tgz'
  expect: {exit: [0, 1], says: ['release:pack']}

- name: a release script packs a staged copy without the skills, mended
  truth: The staged tarball has the skill.
  needs: npm
  files:
    package.json: |
      {"name": "gizmo", "version": "1.0.0", "files": ["index.js", "skills"],
       "scripts": {"release:pack": "mkdir -p stage && cp -r package.json index.js skills stage && npm pack ./stage"}}
  make: skill skills/gizmo-usage; echo > index.js; put .gitignore 'stage\n*.tgz'
  expect: {quiet: true}

- name: a generated manifest in dist leaves the skills out
  truth: The workflow publishes dist/, whose generated package.json does not list bundled/, so that tarball has no skill.
    The check should say that the workflow publishes another folder than the one it packed.
  needs: npm
  files:
    package.json: |
      {"name": "gizmo", "version": "1.0.0", "files": ["dist"], "scripts": {"build": "sh build.sh", "prepare": "npm run build"}}
    .github/workflows/release.yml: |
      on: {push: {tags: ["v*"]}}
      jobs:
        release:
          runs-on: ubuntu-latest
          steps:
          - run: npm run build && sh manifest.sh
          - {run: npm publish, working-directory: dist}
    build.sh: |
      mkdir -p dist/bundled; echo > dist/cli.js; cp -r src/bundled/. dist/bundled
    manifest.sh: |
      echo '{"name":"gizmo","version":"1.0.0","files":["cli.js"]}' > dist/package.json
  make: skill src/bundled/gizmo-review; put .gitignore 'dist\n*.tgz'
  expect: {exit: [0, 1], says: [release\.yml]}

- name: a generated manifest in dist leaves the skills out, mended
  truth: The tarball of dist/ has the skill.
  needs: npm
  files:
    package.json: |
      {"name": "gizmo", "version": "1.0.0", "files": ["dist"], "scripts": {"build": "sh build.sh", "prepare": "npm run build"}}
    .github/workflows/release.yml: |
      on: {push: {tags: ["v*"]}}
      jobs:
        release:
          runs-on: ubuntu-latest
          steps:
          - run: npm run build && sh manifest.sh
          - {run: npm publish, working-directory: dist}
    build.sh: |
      mkdir -p dist/bundled; echo > dist/cli.js; cp -r src/bundled/. dist/bundled
    manifest.sh: |
      echo '{"name":"gizmo","version":"1.0.0","files":["cli.js","bundled"]}' > dist/package.json
  make: skill src/bundled/gizmo-review; put .gitignore 'dist\n*.tgz'
  expect: {quiet: true}

- name: the project's own installer skips a skill
  truth: install.sh copies tides alone. The check cannot know that, but it should list the README's script as not checked.
  files:
    install.sh: |
      #!/bin/sh
      mkdir -p ~/.claude/skills
      for s in $(cat modules.txt); do cp -r skills/$s ~/.claude/skills; done
    modules.txt: 'tides

      '
    README.md: |
      Install the skills:

      ```sh
      ./install.sh
      ```
  make: skill skills/tides; skill skills/charts
  expect: {exit: [0, 1], says: [install\.sh]}

- name: the project's own installer skips a skill, mended
  truth: Both are copied.
  files:
    install.sh: |
      #!/bin/sh
      mkdir -p ~/.claude/skills
      for s in $(cat modules.txt); do cp -r skills/$s ~/.claude/skills; done
    modules.txt: |
      tides
      charts
    README.md: |
      Install the skills:

      ```sh
      ./install.sh
      ```
  make: skill skills/tides; skill skills/charts
  expect: {quiet: true}

- name: fix follows a skill that moved
  truth: skills 1.7.4 installs from skills/tides, the only folder of that name.
  make: |
    skill skills/tides; put README.md '```\nnpx skills add acme/kit/tides\n```'
  run: pytest-skills fix --apply; cat README.md
  expect: {says: [acme/kit/skills/tides]}

- name: a release that publishes another folder, by semantic-release
  truth: pkgRoot makes semantic-release publish dist. After the build, `npm publish ./dist --dry-run` lists index.js and package.json,
    and no skill. Pack that folder, or say that it was not checked.
  files:
    index.js: 'x

      '
    .gitignore: 'dist

      '
    .releaserc.json: '{"plugins": [["@semantic-release/npm", {"pkgRoot": "dist"}]]}'
    package.json: |
      {"name": "widget", "version": "1.0.0",
       "scripts": {"build": "mkdir -p dist && cp index.js package.json dist/"}}
  make: skill skills/runbook
  run: pytest-skills check
  expect: {exit: [0, 1, 3], says: [dist]}

- name: a release that publishes another folder, by a script
  truth: The release script publishes ./dist, whose tarball has no skill (npm publish ./dist --dry-run).
  files:
    index.js: 'x

      '
    .gitignore: 'dist

      '
    package.json: |
      {"name": "widget", "version": "1.0.0",
       "scripts": {"build": "mkdir -p dist && cp index.js package.json dist/",
                   "release": "npm run build && npm publish ./dist"}}
  make: skill skills/runbook
  run: pytest-skills check
  expect: {exit: [0, 1, 3], says: [dist]}

- name: 'twin: semantic-release without pkgRoot'
  truth: The package's own folder is published, with its skill.
  files:
    .releaserc.json: '{"plugins": ["@semantic-release/npm"]}'
    package.json: '{"name": "widget", "version": "1.0.0"}'
  make: skill skills/runbook
  expect: {quiet: true}

- name: prepublishOnly wipes the stale copy that was packed
  truth: npm publish runs prepublishOnly first, which empties dist. `npm publish --dry-run` lists dist/index.js and package.json
    only. The ignored dist/skills is left from an older build.
  files:
    index.js: 'x

      '
    .gitignore: 'dist

      '
    package.json: |
      {"name": "widget", "version": "1.0.0", "files": ["dist"],
       "scripts": {"build": "rm -rf dist && mkdir dist && cp index.js dist/",
                   "prepublishOnly": "npm run build"}}
  make: skill skills/runbook; skill dist/skills/runbook
  expect: {flag: [skills/runbook]}

- name: 'twin: prepublishOnly makes the copy again'
  truth: npm publish rebuilds dist/skills, so the skill arrives.
  files:
    .gitignore: 'dist

      '
    package.json: |
      {"name": "widget", "version": "1.0.0", "files": ["dist"],
       "scripts": {"build": "rm -rf dist && mkdir dist && cp -r skills dist/",
                   "prepublishOnly": "npm run build"}}
  make: skill skills/runbook; skill dist/skills/runbook
  expect: {quiet: true}

- name: prepublishOnly adds a second skill
  truth: '`npm publish --dry-run` lists skills/first/SKILL.md and skills/second/SKILL.md.'
  files:
    .gitignore: 'skills/second

      '
    package.json: |
      {"name": "widget", "version": "1.0.0", "files": ["skills"],
       "scripts": {"prepublishOnly": "cp -r src/skills/second skills/"}}
  make: skill skills/first; skill src/skills/second
  run: pytest-skills check
  expect: {exit: 0, never: [is not in widget-1.0.0.tgz]}

- name: a way that was not followed fails a strict run until it is accepted
  truth: Nothing is known of what that installer brings.
  make: skill skills/tides; put README.md '```sh\nnpx skills add acme/kit\ntessl install acme/kit\n```'
  run: pytest-skills check --strict && exit 9; pytest-skills accept && pytest-skills check --strict
  expect: {exit: 0}
