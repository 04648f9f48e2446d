name: pytest-skills
description: Check that a repository's Agent Skills reach the agents they are meant for.
inputs:
  path:
    description: The folder to check.
    default: "."
  args:
    description: More options for pytest, such as --skills-client=claude-code,codex.
    default: ""
  compare-with-base:
    description: On a pull request, fail only on what it breaks, and show what it changes.
    default: "false"
  python-version:
    description: The Python to run with. The job's own Python is left as it is.
    default: "3.13"
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false
    - shell: bash
      working-directory: ${{ inputs.path }}
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        SKILLS_ARGS: ${{ inputs.args }}
        BASE: ${{ inputs.compare-with-base == 'true' && github.event.pull_request.base.sha || '' }}
      run: |
        venv="$RUNNER_TEMP/pytest-skills"
        "$PYTHON" -m venv "$venv"
        bin="$venv/bin"
        [ -d "$bin" ] || bin="$venv/Scripts"
        "$bin/python" -m pip install --quiet "$GITHUB_ACTION_PATH"
        if [ -n "$BASE" ] && ! git cat-file -e "$BASE^{commit}" 2>/dev/null; then
          # If this fails too, the check says how to get the commit.
          git fetch --quiet --no-tags --depth=1 origin "$BASE" || true
        fi
        # pytest splits this variable itself, so the shell never sees the input.
        PYTEST_ADDOPTS="$SKILLS_ARGS" "$bin/pytest" -p skills --skills-only -p no:cacheprovider \
          -o required_plugins= -o filterwarnings= ${BASE:+"--skills-since=$BASE"}
