- id: pytest-skills
  name: Agent Skills reach their clients
  description: Runs pytest --skills-only, in an environment of its own.
  entry: pytest -p skills --skills-only -q -p no:cacheprovider -o required_plugins= -o filterwarnings=
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
- id: pytest-skills-check
  name: Agent Skills reach their clients
  description: Runs pytest-skills check, which heeds no pytest option and no scenario file.
  entry: pytest-skills check
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
