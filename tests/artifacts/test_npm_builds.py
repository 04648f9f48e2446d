"""What runs before packing: `skills_build`, or the second try with the release scripts."""

import json

import pytest
from artifact_trees import (
    Link,
    Script,
    package_json,
    packed,
    posix_only,
    pyproject,
    repository,
    skill,
    snapshot,
    write,
)

from pytest_skills import check
from pytest_skills.base.errors import CouldNotCheck

SOURCE = {
    "copy.js": "require('fs').cpSync('templates/skills', process.argv[2], {recursive: true})\n",
    **skill("templates/skills/runbook"),
}
COPY = "node copy.js skills"
FAIL = 'node -e "process.exit(1)"'
SHIPPED = "skills/runbook/SKILL.md"


@pytest.fixture
def pack(tmp_path):
    def pack(tree=(), files=("skills",), **scripts):
        manifest = package_json(files=files, scripts=scripts)
        source = write(tmp_path / "source", {"package.json": manifest, **SOURCE, **dict(tree)})
        return packed(source, tmp_path / "out")

    return pack


def test_promised_skills_get_a_second_try(pack, tmp_path):
    built = pack(build=COPY)
    assert SHIPPED in built.artifact.files
    assert built.notes == ("widget was packed again after its build script",)
    assert not (tmp_path / "source/skills").exists()


def test_skills_that_a_build_copies_into_dist(pack):
    built = pack(files=["dist"], build="node copy.js dist/skills")
    assert f"dist/{SHIPPED}" in built.artifact.files


def test_no_build_runs_for_a_tarball_that_keeps_its_promise(pack):
    files = ["skills/**/*.md", "skills/*/scripts/*", "skills/README.md"]
    assert pack(skill("skills/runbook"), files, build=FAIL).notes == ()


def test_a_failed_second_try_proves_no_loss(pack):
    with pytest.raises(CouldNotCheck, match="lacks its skills until it is built, and `npm run"):
        pack(build=FAIL)


def test_a_failed_second_try_hides_no_certain_loss(pack):
    built = pack({**skill("skills/runbook"), "skills/.npmignore": "*\n"}, build=FAIL)
    assert SHIPPED not in built.artifact.files
    assert "was judged without its build script, which failed" in built.notes[0]


def test_failing_release_tests_do_not_undo_a_build(pack):
    built = pack(build=COPY, prepublishOnly=FAIL)
    assert SHIPPED in built.artifact.files
    assert built.unfinished[:2] == ("prepublishOnly", "failed with status 1")


def test_a_script_that_pushes_is_not_run(pack):
    with pytest.raises(CouldNotCheck, match="was not run because it runs `git push`"):
        pack(prepublishOnly=f"{COPY} && git push")
    built = pack(build=COPY, prepublishOnly="git push")
    assert built.steps == ("build",)
    assert built.unfinished.what_happened == "was not run because it runs `git push`"


@posix_only
@pytest.mark.parametrize("given_in", ["pytest.ini", "package.json", "argument"])
def test_skills_build_runs_in_the_copy_beside_the_settings(tmp_path, given_in):
    command = "copier lib/out/skills"
    settings = {"pytest-skills": {"build": command}} if given_in == "package.json" else {}
    tree = {
        "package.json": json.dumps({"private": True, "workspaces": ["lib"], **settings}),
        "lib/package.json": package_json(files=["out/skills"], scripts={"build": FAIL}),
        "node_modules/copier/cli.js": Script("#!/usr/bin/env node\n" + SOURCE["copy.js"]),
        "node_modules/.bin/copier": Link("../copier/cli.js"),
        "pytest.ini": f"[pytest]\nskills_build = {command}\n" if given_in == "pytest.ini" else None,
    }
    before = snapshot(repository(tmp_path, SOURCE | tree))
    report = check(tmp_path, require=["runbook"], build=command if given_in == "argument" else None)
    assert (report.exit_code, report.findings) == (0, [])
    assert snapshot(tmp_path) == before


def test_each_line_of_skills_build_runs_until_one_fails(tmp_path):
    scripts = {"first": "node copy.js staged", "second": COPY}
    manifest = package_json(files=["skills"], scripts=scripts)
    write(tmp_path, {"package.json": manifest, **SOURCE})
    assert (
        check(tmp_path, require=["runbook"], build="npm run first\nnpm run second").findings == []
    )
    [finding] = check(tmp_path, build=f"{FAIL}\nnpm run second").findings
    assert finding.code == "could-not-check"


def test_a_failed_skills_build_is_named(tmp_path):
    write(tmp_path, {"package.json": package_json(files=["skills"]), **SOURCE})
    [finding] = check(tmp_path, build=FAIL).findings
    assert finding.code == "could-not-check"
    assert finding.fix.startswith("make skills_build succeed")


def test_skills_build_serves_the_fixture_and_wheels(pytester):
    test = f"""
def test_it(skill_artifacts):
    assert "widget/.agents/{SHIPPED}" in skill_artifacts.wheel.files
"""
    settings = '[tool.pytest.ini_options]\nskills_build = "node copy.js widget/.agents/skills"'
    tree = {"pyproject.toml": pyproject(settings=settings), "widget/__init__.py": ""}
    write(pytester.path, {**SOURCE, **tree, "test_it.py": test})
    pytester.runpytest().assert_outcomes(passed=1)


@pytest.mark.parametrize(
    ("packer", "sign", "script"),
    [
        ("npm", ".changeset/config.json", "build"),
        ("npm", "lerna.json", "prepack"),
        *(
            pytest.param(packer, "README", script, marks=pytest.mark.packers)
            for packer in ("pnpm@10", "pnpm@12")
            for script in ("build", "prepack")
        ),
    ],
)
def test_published_folder_that_a_script_makes(pack, use_packer, packer, sign, script):
    fields = {"publishConfig": {"directory": "dist"}, **use_packer(packer)}
    tree = {
        sign: "{}",
        "package.json": package_json(**fields),
        "templates/package.json": package_json(),
    }
    with pytest.raises(CouldNotCheck, match="set skills_build to the command that makes dist"):
        pack(tree)
    tree["copy.js"] = "require('fs').cpSync('templates', 'dist', {recursive: true})\n"
    tree["package.json"] = package_json(**fields, scripts={script: "node copy.js"})
    assert SHIPPED in pack(tree).artifact.files


@pytest.mark.packers
@pytest.mark.parametrize("packer", ["pnpm@10", "pnpm@12", "yarn@1", "yarn@4", "bun@1"])
def test_every_packer_gives_a_second_try(pack, use_packer, packer):
    script = "prepublish" if packer == "yarn@4" else "prepublishOnly"
    scripts = {"build": "node copy.js made", script: "node rename.js"}
    tree = {
        "package.json": package_json(files=["skills"], scripts=scripts, **use_packer(packer)),
        "rename.js": "fs = require('fs'); fs.existsSync('made') && fs.renameSync('made', 'skills')",
    }
    assert SHIPPED in pack(tree).artifact.files
