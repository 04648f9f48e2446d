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
          - cursor
          - pi
          - openclaw
          - cline
          - qwen
          - kilo
          - library-skills
          - skills-npm
          - intent
          - skills-cli
          - skills-add
          - gh-skill
          - claude-plugin
          - codex-plugin
          - copilot-plugin
          - cursor-plugin
          - gemini-extension
          - gemini-skills
          - web-index
          - pi-package
          - shell
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v7
        with:
          node-version: "24"
      - run: python -m pip install .
      - name: Allow user namespaces, which Ubuntu restricts
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install the installers that scenarios use
        env:
          GH_RELEASE: ${{ matrix.client == 'gh-skill' && 'latest' || 'verified' }}
        run: |
          pytest-skills clients install skills
          python tests/install_gh.py "$GH_RELEASE"
      - if: matrix.client == 'skills-add' || matrix.client == 'web-index' || matrix.client == 'gh-skill'
        run: pytest-skills clients install claude-code codex opencode gemini copilot
      - name: Replay the recorded scenarios and try new worlds or repositories
        shell: bash
        env:
          CLIENT: ${{ matrix.client }}
        run: |
          python -m pytest_skills.drift "$CLIENT@latest" --replay=tests/conformance \
            --seed="$GITHUB_RUN_NUMBER" --worlds=100 --out=drift 2>&1 | tee report.txt
      - name: Compare the list that the model is sent, in crowded worlds
        if: ${{ !cancelled() && contains(fromJSON('["claude-code", "codex", "opencode", "gemini", "copilot"]'), matrix.client) }}
        shell: bash
        env:
          CLIENT: ${{ matrix.client }}
        run: |
          python -m pytest_skills.drift "$CLIENT@latest" --listing \
            --seed="$GITHUB_RUN_NUMBER" --worlds=50 --out=drift 2>&1 | tee -a report.txt
      - name: Report what moved
        if: ${{ !cancelled() }}
        run: sed 's/^/    /' report.txt >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ failure() }}
        with:
          name: drift-${{ matrix.client }}
          path: drift/
          if-no-files-found: ignore
