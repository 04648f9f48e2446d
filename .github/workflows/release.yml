name: Release

on:
  push:
    tags: ["v*"]

permissions: {}

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Check that the tag names the version
        shell: python
        run: |
          import os, sys, tomllib

          with open("pyproject.toml", "rb") as file:
              version = tomllib.load(file)["project"]["version"]
          tag = os.environ["GITHUB_REF_NAME"]
          if tag != f"v{version}":
              sys.exit(f"The tag is {tag}, but pyproject.toml has the version {version}.")
      - name: Build the sdist, and the wheel from it
        run: |
          python -m pip install build twine
          python -m build
          twine check --strict dist/*
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist/
          if-no-files-found: error

  # This job has no checkout, so it can pass only on what the two files hold.
  test:
    name: test the ${{ matrix.kind }} on Python ${{ matrix.python }}
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      matrix:
        include:
          - {kind: wheel, suffix: whl, python: "3.13"}
          - {kind: sdist, suffix: tar.gz, python: "3.11"}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v7
        with:
          node-version: "24"
      - name: Install it, and unpack the sdist for its tests
        env:
          SUFFIX: ${{ matrix.suffix }}
        run: |
          files=(dist/*."$SUFFIX")
          python -m pip install "${files[0]}[test]"
          mkdir unpacked
          tar -xzf dist/*.tar.gz -C unpacked --strip-components=1
      - name: Check that our own skill reaches those who install the wheel
        working-directory: unpacked
        run: |
          wheels=(../dist/*.whl)
          pytest --skills-only --skills-strict -m skills --skills-artifact="${wheels[0]}"
      - name: Run the tests, with only the installed package to import
        working-directory: unpacked
        run: |
          rm -r pytest_skills
          pytest -n auto

  # Only this job can get a token for PyPI, and it runs none of the project's code.
  publish:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    environment:
      name: pypi
      url: https://pypi.org/p/pytest-skills
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1
