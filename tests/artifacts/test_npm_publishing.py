"""The tarball is that of a publish: its scripts, and the folder that a release tool chooses."""

import json
import os
import shutil
import subprocess

import pytest
from artifact_trees import package_json, packed, posix_only, repository, skill, write

from pytest_skills import check
from pytest_skills.base.errors import CouldNotCheck

pytestmark = posix_only

RUNBOOK = skill("skills/runbook")
SHIPPED = "skills/runbook/SKILL.md"
MAKE_DIST = "mkdir -p dist && cp package.json dist/"
PLUGINS = {"plugins": [["@semantic-release/npm", {"pkgRoot": "dist"}]]}
PLUGINS_YAML = "plugins:\n  - - '@semantic-release/npm'\n    - pkgRoot: dist\n"


def dry_run(folder, home):
    """Return the files that the real `npm publish --dry-run` lists, offline and with no login."""
    home.mkdir()
    command = [shutil.which("npm"), "publish", "--dry-run", "--offline", "--json"]
    env = {"PATH": os.environ["PATH"], "HOME": str(home)}
    said = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=True)
    listing = json.loads(said.stdout[said.stdout.index("{") :])
    return {file["path"] for file in listing.get("widget", listing)["files"]}


@pytest.mark.parametrize(
    "scripts",
    [
        {"prepublishOnly": "rm -r skills/runbook", "prepublish": "touch skills/never"},
        {"prepublishOnly": "cp -r skills/runbook skills/b", "prepack": "mv skills/b skills/c"},
    ],
)
def test_the_files_are_those_of_a_dry_run(tmp_path, scripts):
    manifest = package_json(files=["skills"], scripts=scripts)
    source = write(tmp_path / "source", {"package.json": manifest, **RUNBOOK})
    assert packed(source, tmp_path / "out").artifact.files == dry_run(source, tmp_path / "home")


@pytest.mark.packers
@pytest.mark.parametrize(
    ("packer", "expected"),
    [
        ("pnpm@10", "prepublishOnly prepublish prepack prepare"),
        ("pnpm@12", "prepublishOnly prepublish prepack prepare"),
        ("yarn@1", "prepublish prepare prepublishOnly prepack"),
        ("yarn@4", "prepublish prepack"),
        ("bun@1", "prepublishOnly prepack prepare"),
    ],
)
def test_each_packer_runs_the_scripts_of_its_publish(tmp_path, use_packer, packer, expected):
    names = ("prepublish", "prepublishOnly", "prepare", "prepack")
    scripts = {name: f"sh mark.sh {name}" for name in names}
    tree = {
        "package.json": package_json(
            files=["skills", "ran"], scripts=scripts, **use_packer(packer)
        ),
        "mark.sh": 'mkdir -p ran; touch "ran/$(ls ran | grep -c .)-$1"',
    }
    files = packed(write(tmp_path / "source", tree | RUNBOOK), tmp_path / "out").artifact.files
    ran = [name.partition("-")[2] for name in sorted(files) if name.startswith("ran/")]
    assert ran == expected.split()


def test_a_failed_gate_is_told_and_fails_nothing(tmp_path):
    manifest = package_json(
        files=["skills"], scripts={"prepublishOnly": "echo no database; exit 7"}
    )
    report = check(repository(tmp_path, {"package.json": manifest, **RUNBOOK}))
    assert (report.exit_code, report.findings) == (0, [])
    [entry] = report.not_checked
    assert entry.path == "prepublishOnly in package.json"
    assert "failed with status 7" in entry.reason
    assert "no database" in report.notes[0]


def test_what_a_failed_script_wiped_is_no_loss(tmp_path):
    manifest = package_json(files=["dist"], scripts={"prepublishOnly": "rm -r dist; exit 1"})
    source = write(tmp_path / "source", {"package.json": manifest, **skill("dist/skills/runbook")})
    built = packed(source, tmp_path / "out")
    assert f"dist/{SHIPPED}" in built.artifact.files
    assert built.unfinished.script == "prepublishOnly"


def test_skills_that_a_failed_script_would_make_are_unknown(tmp_path):
    manifest = package_json(files=["skills"], scripts={"prepublishOnly": "false && mv a skills"})
    source = write(tmp_path / "source", {"package.json": manifest, **skill("a/runbook")})
    with pytest.raises(CouldNotCheck, match="prepublishOnly script, which failed with status 1"):
        packed(source, tmp_path / "out")


def test_a_publish_script_gets_a_dry_run_and_no_token(tmp_path, monkeypatch):
    monkeypatch.setenv("NODE_AUTH_TOKEN", "made-up")
    script = 'touch "skills/$npm_config_dry_run-$NODE_AUTH_TOKEN-$PYTEST_SKILLS_IN_PUBLISH_SCRIPT"'
    manifest = package_json(files=["skills"], scripts={"prepublishOnly": script})
    source = write(tmp_path / "source", {"package.json": manifest, **RUNBOOK})
    assert "skills/true--1" in packed(source, tmp_path / "out").artifact.files
    monkeypatch.setenv("PYTEST_SKILLS_IN_PUBLISH_SCRIPT", "1")
    assert packed(source, tmp_path / "nested").steps == ()


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (".releaserc", json.dumps(PLUGINS, indent="\t")),
        (".releaserc.yml", PLUGINS_YAML),
        ("package.json", package_json(release=PLUGINS)),
        ("lerna.json", '{"command": {"publish": {"directory": "{workspaceRoot}/dist"}}}'),
        ("lerna.json", '{"command": {"publish": {"contents": "dist"}}}'),
    ],
    ids=["releaserc", "yml", "package.json", "directory", "contents"],
)
def test_the_folder_of_a_release_tool_is_packed(tmp_path, file, text):
    tree = {"package.json": package_json(), "dist/package.json": package_json(), file: text}
    source = write(tmp_path / "source", tree | RUNBOOK | skill("dist/skills/other"))
    files = packed(source, tmp_path / "out").artifact.files
    assert {name for name in files if name.endswith("SKILL.md")} == {"skills/other/SKILL.md"}


def test_a_skill_outside_pkg_root_is_lost_at_that_line(tmp_path):
    tree = {"package.json": package_json(scripts={"build": MAKE_DIST}), ".releaserc": PLUGINS_YAML}
    [finding] = check(repository(tmp_path, tree | RUNBOOK)).findings
    assert finding.code == "not-in-artifact"
    assert '.releaserc:3 says that "pkgRoot" is "dist"' in finding.cause


def test_other_folders_are_listed_at_their_lines(tmp_path):
    scripts = {
        "a": "cd one && npm publish --tag next",
        "b": "pnpm -C two publish",
        "c": "npx lerna publish from-git --contents three",
        "own": "(cd docs && make) && npm publish --access public && npm publish out/a.tgz",
        "fetch": "npm pack lodash && npm run publish",
    }
    workflow = """jobs:
  release:
    defaults: {run: {working-directory: four}}
    steps:
      - run: |
          make
          yarn npm publish
      - {run: npm publish, working-directory: "${{ github.workspace }}"}
      - {uses: JS-DevTools/npm-publish@v3, with: {package: five/package.json}}
"""
    tree = {
        "package.json": package_json(scripts=scripts),
        ".github/workflows/release.yml": workflow,
        "release.config.js": "// pkgRoot\nexport default {pkgRoot: where()}\n",
    }
    listed = check(repository(tmp_path, tree | RUNBOOK)).not_checked
    reasons = {entry.path: entry.reason for entry in listed}
    assert "a program sets it" in reasons.pop("`pkgRoot` (release.config.js:2)")
    folders = {reason.split("the folder ")[1].split(",")[0] for reason in reasons.values()}
    assert folders == {"one", "two", "three", "four", "five"}
    assert "four" in reasons["`yarn npm publish` (.github/workflows/release.yml:7)"]
