"""Our offline installs lay down what the real installers do."""

import json
import sys
import tomllib
import venv

from artifact_trees import Script, package_json, packed, pyproject, run, skill, snapshot, write

from pytest_skills.artifacts.archive import open_artifact
from pytest_skills.artifacts.install import install


def test_tarball_is_installed_as_npm_installs_it(tmp_path):
    manifest = package_json(
        name="@acme/widget",
        bin={"widget": "./cli.js"},
        files=["cli.js", "skills", "starter/.gitignore", "both/.gitignore", "both/.npmignore"],
        scripts={"postinstall": "node -e \"fs.writeFileSync('ran', '')\""},
    )
    tree = {"package.json": manifest, "cli.js": "#!/usr/bin/env node\n", **skill("skills/résumé")}
    ignores = {"starter/.gitignore": "a\n", "both/.gitignore": "b\n", "both/.npmignore": "c\n"}
    artifact = packed(write(tmp_path / "source", tree | ignores), tmp_path / "out").artifact

    real = write(tmp_path / "real", {"package.json": "{}"})
    run("npm", "install", "--ignore-scripts", "--offline", "--no-audit", artifact, cwd=real)
    folder = install(artifact, tmp_path / "ours")

    assert folder == tmp_path / "ours/node_modules/@acme/widget"
    assert snapshot(folder) == snapshot(real / "node_modules/@acme/widget")
    assert artifact.files == set(snapshot(folder))
    assert "starter/.npmignore" in artifact.files
    manifest = json.loads((tmp_path / "ours/package.json").read_bytes())
    assert list(manifest["dependencies"]) == ["@acme/widget"]


def test_wheel_and_sdist_are_installed_as_pip_installs_them(tmp_path):
    settings = """
        dependencies = ["never-fetched"]
        scripts = { widget = "widget:main" }
        [tool.hatch.build.targets.wheel.shared-data]
        "share" = "share/widget"
    """
    tree = {
        "pyproject.toml": pyproject(settings=settings),
        "src/widget/__init__.py": "",
        "share/tool.sh": Script("#!/bin/sh\n"),
        **skill("src/widget/.agents/skills/runbook"),
    }
    built = packed(write(tmp_path / "source", tree), tmp_path / "out")

    real = tmp_path / "real/.venv"
    venv.create(real, with_pip=True)
    bare = snapshot(real)
    python = real / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    options = ("--no-deps", "--no-index", "--no-compile")
    run(str(python), "-Bm", "pip", "install", *options, built.artifact, cwd=tmp_path)
    added = {name: file for name, file in snapshot(real).items() if name not in bare}
    # pip's notes on where the wheel came from.
    expected = {name for name in added if not name.endswith(("/REQUESTED", "/direct_url.json"))}
    installer_specific = ("/RECORD", "/INSTALLER", "bin/widget", "widget.exe")

    for artifact in (built.artifact, open_artifact(built.sdist.path)):
        project = tmp_path / artifact.kind
        site_packages = install(artifact, project)
        ours = snapshot(project / ".venv")
        assert set(ours) - {"pyvenv.cfg"} == expected
        for name in expected:
            assert ours[name] == added[name] or name.endswith(installer_specific)
        record = (site_packages / "widget-1.0.0.dist-info/RECORD").read_text()
        assert "widget/.agents/skills/runbook/SKILL.md,sha256=" in record
        settings = tomllib.loads((project / "pyproject.toml").read_text())
        assert settings["project"]["dependencies"] == ["widget"]
