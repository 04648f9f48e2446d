name: Drift

on:
  schedule:
    - cron: "23 5 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  latest:
    name: ${{ matrix.client }}@latest
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        client:
          - claude-code
          - codex
          - opencode
          - gemini
          - copilot
          - library-skills
          - skills-npm
          - intent
          - skills-cli
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v4
        with:
          node-version: "24"
      - run: python -m pip install .
      - name: Allow user namespaces, which Ubuntu restricts
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Replay the recorded scenarios and try new worlds
        shell: bash
        env:
          CLIENT: ${{ matrix.client }}
        run: |
          python -m pytest_skills.drift "$CLIENT@latest" --replay=tests/conformance \
            --seed="$GITHUB_RUN_NUMBER" --worlds=100 --out=drift 2>&1 | tee report.txt
      - name: Report what moved
        if: ${{ !cancelled() }}
        run: sed 's/^/    /' report.txt >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ failure() }}
        with:
          name: drift-${{ matrix.client }}
          path: drift/
          if-no-files-found: ignore
