"""What a failed build is told to do, and which scripts are never run."""

import pytest
from artifact_trees import package_json, packed, write

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.npm.scripts import outward_step
from pytest_skills.artifacts.remedies import remedy
from pytest_skills.base.errors import CouldNotCheck

BUNDLER = {"devDependencies": {"some-bundler": "file:bundler"}}


def failure_of(tmp_path, script, tree=(), **fields):
    manifest = package_json(scripts={"prepack": script}, **fields)
    source = write(tmp_path / "source", {"package.json": manifest, **dict(tree)})
    with pytest.raises(CouldNotCheck) as failure:
        packed(source, tmp_path / "out")
    return failure.value


@pytest.mark.parametrize(
    ("fields", "fix"),
    [
        ({}, "install some-bundler and put it on PATH"),
        (BUNDLER, "install the dependencies with `npm install`"),
    ],
)
def test_a_missing_tool_is_named_but_not_over_and_over(tmp_path, fields, fix):
    failure = failure_of(tmp_path, "some-bundler --minify", {"node_modules/old": ""}, **fields)
    assert failure.fix.startswith(fix)
    assert "some-bundler" in failure.message
    assert str(failure).count("some-bundler") <= 3


@pytest.mark.parametrize(
    ("wanted", "fix"),
    [(">=999", "use Node >=999, as the project asks"), ("^8 || >=999", "make `npm pack` succeed")],
)
def test_node_is_blamed_only_if_it_is_too_old(tmp_path, wanted, fix):
    failure = failure_of(tmp_path, "node new.js", {"new.js": "a |> b"}, engines={"node": wanted})
    assert "SyntaxError" in failure.message
    assert failure.fix.startswith(fix)


@pytest.mark.parametrize(
    ("output", "fix"),
    [
        ("Error: ENOSPC: no space left on device, write", "free some disk space"),
        ("sh: 1: bun: not found", "install Bun"),
        ("/usr/bin/bash: line 1: tsup: command not found", "install tsup"),
        ("bun: command not found: tsup", "install tsup"),
        ("'tsup' is not recognized as an internal or external command,", "install tsup"),
        ("/usr/bin/env: 'deno': No such file or directory", "install deno"),
        ("error: command 'x86_64-linux-gnu-gcc' failed: No such file or directory", "install a C"),
        ("error: can't find Rust compiler", "install Rust"),
        ("ERROR: Package 'a' requires a different Python: 3.11.7 not in '>=3.99'", "run this with"),
        ("[Errno -3] Temporary failure in name resolution", "connect to the network"),
        ("cp: cannot stat 'skills': No such file or directory", "the usual"),
        ("sh: 1: ./build.sh: not found", "the usual"),
    ],
)
def test_remedy(output, fix):
    assert remedy(output, "the usual").startswith(fix)


@pytest.mark.parametrize(
    ("scripts", "step"),
    [
        ({"build": "tsc && npm --registry x publish"}, "npm --registry x publish"),
        ({"build": "run-s ship:*", "ship:tags": "git push --tags"}, "git push"),
        ({"build": "tsc", "postbuild": "npm login"}, "npm login"),
        ({"build": "sh ship.sh"}, "gh release create"),
        ({"build": "node ship.js"}, "git push"),
        ({"build": "node tell.js && echo 'now npm publish'"}, None),
        ({"build": "npm run publish:check", "publish:check": "publint", "a": "git push"}, None),
    ],
)
def test_scripts_that_reach_outside(tmp_path, scripts, step):
    tree = {
        "package.json": package_json(scripts=scripts),
        "ship.sh": "# Before npm publish.\ngh release create v1\n",
        "ship.js": "execFileSync('git', [\n  'push',\n])",
        "tell.js": "// Runs before `npm publish`.\nconsole.log('Ready for npm publish')",
    }
    assert outward_step(manifests.read(write(tmp_path, tree) / "package.json"), "build") == step
