name: CI

on:
  push:
    branches: [main]
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  tox:
    name: ${{ matrix.env }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-24.04, python: "3.11", env: "py311-pytest8,py311-pytest9"}
          - {os: ubuntu-24.04, python: "3.12", env: "py312-pytest8,py312-pytest9"}
          - {os: ubuntu-24.04, python: "3.13", env: "py313-pytest8,py313-pytest9"}
          - {os: ubuntu-24.04, python: "3.14", env: "py314-pytest8,py314-pytest9"}
          - {os: ubuntu-24.04, python: "3.15", env: "py315-pytest8,py315-pytest9"}
          - {os: macos-latest, python: "3.13", env: py313-pytest9}
          # Tests that need git or links have never run on Windows. The job "wine" runs others.
          - {os: windows-latest, python: "3.12", env: skills}
          - {os: ubuntu-24.04, python: "3.13", env: "lint,types,package,skills"}
          - {os: ubuntu-24.04, python: "3.13", env: slow}
          - {os: ubuntu-24.04, python: "3.13", env: packers}
          - {os: ubuntu-24.04, python: "3.13", env: real-sample}
          - {os: ubuntu-24.04, python: "3.13", env: browser}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v7
        with:
          node-version: "24"
      - name: Allow user namespaces, which Ubuntu restricts
        if: matrix.env == 'real-sample' || matrix.env == 'browser'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: python -m pip install tox
      - run: tox
        env:
          TOXENV: ${{ matrix.env }}
          # The Ubuntu image has both browsers and their drivers, so a skip would hide a fault.
          PYTEST_SKILLS_NEED_BROWSERS: "1"

  wine:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    # Debian 12 has wine 8, for which tests/wine is written. unshare needs the privileges.
    container: {image: "python:3.12-bookworm", options: --privileged}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - run: apt-get update && apt-get install -y --no-install-recommends iproute2 wine wine64
      - run: python -m pip install tox
      - run: tox -e windows

  action:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./
        with:
          args: --skills-strict -m skills
