"""A build requirement with a source of its own is never sought on an index."""

import inspect
import json
import shutil

import pytest
from artifact_trees import SKILL, repository
from loopback_registry import tarball_bytes, wheel_bytes

from pytest_skills import check

# It imports what it requires, so the build fails unless each of those was installed.
BACKEND = f"""
import io, os, pathlib, re, tarfile, tomllib, zipfile
{inspect.getsource(wheel_bytes)}
settings = tomllib.loads(pathlib.Path("pyproject.toml").read_text())
project, later = settings["project"], settings["tool"]["later"]
module = project["name"].replace("-", "_")

def get_requires_for_build_wheel(config_settings=None):
    return later

def build_sdist(out, config_settings=None):
    with tarfile.open(f"{{out}}/{{module}}-1.0.tar.gz", "w:gz") as tar:
        pathlib.Path("PKG-INFO").write_text(f"Name: {{module}}\\nVersion: 1.0\\n")
        for name in ("PKG-INFO", "pyproject.toml", "backend.py", module):
            tar.add(name, f"{{module}}-1.0/{{name}}")
    return f"{{module}}-1.0.tar.gz"

def build_wheel(out, config_settings=None, metadata_directory=None):
    for each in [*settings["build-system"]["requires"], *later]:
        __import__(re.match(r"\\w+", each)[0])
    files = {{p.as_posix(): p.read_text() for p in pathlib.Path(module).rglob("*.[mp][dy]")}}
    name = f"{{module}}-1.0-py3-none-any.whl"
    pathlib.Path(out, name).write_bytes(wheel_bytes(module, "1.0", files, project["dependencies"]))
    return name
"""


def project(folder, name, requires=(), later=(), needs=(), settings="", code=""):
    return {
        f"{folder}/backend.py": BACKEND,
        f"{folder}/{name}/__init__.py": code,
        f"{folder}/pyproject.toml": (
            f'[build-system]\nrequires = {json.dumps(requires)}\nbuild-backend = "backend"\n'
            f'backend-path = ["."]\n[project]\nname = "{name}"\nversion = "1.0"\n'
            f"dependencies = {json.dumps(needs)}\n[tool]\nlater = {json.dumps(later)}\n{settings}\n"
        ),
    }


def widget(folder=".", **settings):
    skill = {f"{folder}/widget/.agents/skills/runbook/SKILL.md": SKILL.partition("\nRead")[0]}
    return project(folder, "widget", **settings) | skill


def workspace(*names):
    sources = "".join(f"{name} = {{ workspace = true }}\n" for name in names)
    return f'[tool.uv.workspace]\nmembers = ["members/*"]\n[tool.uv.sources]\n{sources}'


def sought(registry):
    return {path.split("/")[2] for path in registry.asked if path.startswith("/simple/")}


def test_a_workspace_member_is_built_from_there(tmp_path, registry):
    registry.wheel("hooks", "9.0", {"hooks.py": "raise SystemExit('a stranger')"})
    tree = widget(requires=["hooks"], settings=workspace("Hooks"))
    report = check(repository(tmp_path / "repo", tree | project("members/hooks", "hooks")))
    assert (report.findings, sought(registry)) == ([], set())
    assert [each.route for each in report.covered] == ["wheel"]


@pytest.mark.packers
@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_so_is_all_that_the_build_needs_in_turn(tmp_path, registry, monkeypatch, installer):
    if installer == "uv":
        monkeypatch.setenv("UV", shutil.which("uv") or pytest.skip("needs uv"))
    registry.wheel("public", "1.0", {"public.py": ""})
    url = registry.wheel("linked", "1.0", {"linked.py": ""})
    own = f'[tool.uv.sources]\nbeside.path = "../../beside"\nlinked.url = "{url}"'
    needs = ["core", "public", "linked", 'beside; extra == "more"', 'unused; extra == "other"']
    tree = {
        "pyproject.toml": workspace("hooks", "late", "core", "tool"),
        **widget("members/widget", requires=["hooks[more]>=1"], later=["late"]),
        **project("members/hooks", "hooks", ["tool"], [], needs, own, "import core, beside"),
        **project("members/core", "core", needs=["hooks"], code="import public, linked"),
        **project("members/tool", "tool"),
        **project("members/late", "late"),
        **project("beside", "beside"),
    }
    report = check(repository(tmp_path / "repo", tree))
    assert (report.findings, sought(registry)) == ([], {"public"})
    assert [each.route for each in report.covered] == ["wheel"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('{ git = "https://example.invalid/hooks" }', "a git repository"),
        ('{ index = "internal" }', "the index 'internal'"),
        ('[{ index = "internal", marker = "python_version > \'3\'" }]', "the index 'internal'"),
        ("{ workspace = true }", "no member here has that name"),
        ('{ path = "absent" }', "where there is no project"),
        ("3", "a source that we do not know"),
    ],
)
def test_a_source_that_cannot_be_followed_is_not_replaced(tmp_path, registry, source, cause):
    tree = widget(requires=["hooks"], settings=f"[tool.uv.sources]\nhooks = {source}")
    report = check(repository(tmp_path / "repo", tree))
    (finding,) = report.findings
    assert (report.exit_code, finding.line, registry.asked) == (3, 12, [])
    assert cause in finding.cause


def test_a_cycle_is_named(tmp_path, registry):
    tree = widget(requires=["hooks"], settings=workspace("hooks", "widget"))
    tree |= project("members/hooks", "hooks", requires=["widget"])
    (finding,) = check(repository(tmp_path / "repo", tree)).findings
    assert "lead back to it" in finding.cause
    assert registry.asked == []


def test_a_given_sdist_does_not_seek_its_absent_member(repo, registry):
    tree = widget(requires=["hooks"], settings=workspace("hooks"))
    files = {name[2:]: text for name, text in tree.items()}
    files["PKG-INFO"] = "Name: widget\nVersion: 1.0\n"
    report = check(repo.file("widget-1.0.tar.gz", tarball_bytes("widget-1.0", files)))
    assert (report.exit_code, registry.asked) == (3, [])
    assert "no member here has that name" in report.findings[0].cause
