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
    description: On a pull request or in a merge queue, fail only on what it breaks, and show what it changes.
    default: "false"
  sarif:
    description: A file to write the findings to as SARIF, named from the workspace. It is written when the check fails too.
    default: ""
  python-version:
    description: The Python to run with. The job's own Python is left as it is.
    default: "3.13"
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false
    - id: base
      if: inputs.compare-with-base == 'true'
      shell: bash
      working-directory: ${{ inputs.path }}
      env:
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
      run: |
        base="$EVENT_BASE"
        [ -n "$base" ] || exit 0
        head="$(git rev-parse HEAD)"
        shallow="$(git rev-parse --is-shallow-repository)"
        # A shallow clone hides the parents from rev-parse, but the commit still names them.
        parents="$(git cat-file commit HEAD | sed -n '1,/^$/s/^parent //p' | tr '\n' ' ')"
        read -r first second _ <<< "$parents"
        # If a fetch fails, the check says how to get what is missing.
        fetch() { git fetch --quiet --no-tags --no-recurse-submodules "$@" || true; }

        if [ -n "$PULL_HEAD" ] && [ "$second" = "$PULL_HEAD" ]; then
          # The event's base can be older than the commit that GitHub merged into.
          base="$first"
        elif [ -n "$PULL_HEAD" ] && [ "$shallow" = true ]; then
          # The merge is not checked out, so the comparison needs history back to the merge base.
          for depth in 50 1000 2147483647; do
            git merge-base "$base" HEAD > /dev/null 2>&1 && break
            fetch --depth="$depth" origin "$base" "$head"
          done
          if ! git merge-base "$base" HEAD > /dev/null 2>&1; then
            echo "::warning::No merge base was found, so later changes to the base branch count against this pull request. Give actions/checkout fetch-depth: 0."
          fi
        fi
        if ! git cat-file -e "$base^{commit}" 2> /dev/null; then
          if [ "$shallow" = true ]; then fetch --depth=1 origin "$base"; else fetch origin "$base"; fi
        fi
        base="$(git merge-base "$base" HEAD 2> /dev/null || echo "$base")"

        if [ "$(git config remote.origin.promisor)" = true ]; then
          # This makes a partial clone fetch the old files.
          git diff --shortstat --no-renames "$base" HEAD > /dev/null || true
        fi
        # shellcheck disable=SC2016 # Git expands these in each submodule.
        BASE="$base" git submodule --quiet foreach '
          old="$(git -C "$toplevel" rev-parse --quiet --verify "$BASE:$sm_path")" || exit 0
          git cat-file -e "$old" 2> /dev/null || git fetch --quiet --no-tags origin "$old" || true
        ' || true
        echo "commit=$base" >> "$GITHUB_OUTPUT"
    - shell: bash
      working-directory: ${{ inputs.path }}
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        SKILLS_ARGS: ${{ inputs.args }}
        BASE: ${{ steps.base.outputs.commit }}
        SARIF: ${{ inputs.sarif }}
      run: |
        # The step that uploads the file starts in the workspace, and this one may not.
        case "$SARIF" in
          "" | /* | [A-Za-z]:*) ;;
          *) SARIF="$GITHUB_WORKSPACE/$SARIF" ;;
        esac
        venv="$RUNNER_TEMP/pytest-skills"
        "$PYTHON" -m venv "$venv"
        bin="$venv/bin"
        [ -d "$bin" ] || bin="$venv/Scripts"
        "$bin/python" -m pip install --quiet "$GITHUB_ACTION_PATH"
        # pytest splits this variable itself, so the shell never sees the input.
        PYTEST_ADDOPTS="$SKILLS_ARGS" "$bin/pytest" -p skills --skills-only -p no:cacheprovider \
          -o required_plugins= -o filterwarnings= ${BASE:+"--skills-since=$BASE"} \
          ${SARIF:+"--skills-sarif=$SARIF"}
