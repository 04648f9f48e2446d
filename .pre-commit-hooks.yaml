- id: pytest-skills
  name: Agent Skills reach their clients
  description: Runs pytest --skills-only, in an environment of its own.
  entry: pytest --skills-only -q -p no:cacheprovider -o required_plugins= -o filterwarnings=
  language: python
  pass_filenames: false
  always_run: true
