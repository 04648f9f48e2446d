import json
import tomllib

import pytest
from artifact_trees import package_json, pyproject, skill, write

from pytest_skills.artifacts.find import find_packages
from pytest_skills.artifacts.pack import pack
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.key_lines import key_lines

PROJECT = '[project]\nname = "acme-widget"\n'
MEMBERS = {
    f"{folder}/package.json": package_json(name=folder.rpartition("/")[2])
    for folder in ("packages/a", "packages/old", "packages/deep/b", "packages/a/node_modules/dep")
}


def only(root, tree):
    [package] = find_packages(write(root, tree))
    return package


@pytest.mark.parametrize(
    "declaration",
    [
        {"package.json": package_json(workspaces=["packages/**", "!packages/old"])},
        {"package.json": package_json(workspaces={"packages": ["./packages/{a,deep/*}/"]})},
        {
            "package.json": package_json(),
            "pnpm-workspace.yaml": "packages:\n  - packages/**\n  - '!**/old/**'\n",
        },
    ],
    ids=["list", "table", "pnpm"],
)
def test_npm_workspace_members(tmp_path, declaration):
    packages = find_packages(write(tmp_path, declaration | MEMBERS))
    assert [package.name for package in packages] == ["widget", "a", "b"]
    assert {package.workspace for package in packages} == {tmp_path}


def test_uv_workspace_members(tmp_path):
    workspace = '[tool.uv.workspace]\nmembers = ["libs/*"]\nexclude = ["libs/old"]\n'
    members = {f"libs/{name}/pyproject.toml": pyproject() for name in ("new", "old")}
    assert only(tmp_path, {"pyproject.toml": workspace, **members}).folder == tmp_path / "libs/new"


def test_a_member_finds_its_workspace_only_within_its_repository(tmp_path):
    write(tmp_path, {"package.json": package_json(workspaces=["packages/*"]), **MEMBERS})
    member = tmp_path / "packages/a"
    assert only(member, {}).workspace == member
    (tmp_path / ".git").mkdir()
    assert only(member, {}).workspace == tmp_path


@pytest.mark.parametrize(
    "tree",
    [{"pyproject.toml": "[tool.ruff]\n"}, {"setup.py": "import os\nos.system('make')\n"}],
    ids=["tool settings", "an application's set-up script"],
)
def test_not_a_package(tmp_path, tree):
    assert find_packages(write(tmp_path, tree)) == []


@pytest.mark.parametrize(
    ("tree", "publishable"),
    [
        ({"package.json": package_json(private=True)}, False),
        ({"package.json": "{}"}, False),
        ({"package.json": '{"name": "widget"}'}, True),
        ({"pyproject.toml": pyproject(settings='classifiers = ["Private :: No"]')}, False),
        ({"pyproject.toml": pyproject(settings="[tool.poetry]\npackage-mode = false")}, False),
        ({"pyproject.toml": pyproject(settings="[tool.uv]\npackage = false")}, False),
        ({"pyproject.toml": PROJECT, "app/__init__.py": ""}, False),
        ({"pyproject.toml": PROJECT, "acme_widget/__init__.py": ""}, True),
        ({"setup.py": "from setuptools import setup\nsetup()\n"}, True),
    ],
)
def test_publishable(tmp_path, tree, publishable):
    assert only(tmp_path, tree).publishable is publishable


@pytest.mark.parametrize(
    ("settings", "code", "expected"),
    [
        ("", "acme_widget/__init__.py", "acme_widget"),
        ("", "other/__init__.py", "other"),
        ("", "src/other/inner/__init__.py", "src/other"),
        ("", "acme/widget/__init__.py", "acme"),
        ('[tool.hatch.build.targets.wheel]\npackages = ["lib/w"]', "lib/w/a.py", "lib/w"),
        ('[tool.poetry]\npackages = [{include = "w", from = "lib"}]', "lib/w/a.py", "lib/w"),
        ('[tool.setuptools.packages.find]\nwhere = ["lib"]', "lib/w/a.py", "lib/w"),
        ('[tool.setuptools]\npackage-dir = {w = "lib"}', "lib/a.py", "lib"),
        ('[tool.flit.module]\nname = "w"', "w/a.py", "w"),
        ('[tool.uv.build-backend]\nmodule-name = "w"\nmodule-root = ""', "w/a.py", "w"),
        ('[tool.maturin]\npython-source = "python"', "python/w/__init__.py", "python/w"),
    ],
)
def test_import_packages(tmp_path, settings, code, expected):
    others = {f"{name}/__init__.py": "" for name in ("tests", "docs", "examples")}
    package = only(tmp_path, {"pyproject.toml": PROJECT + settings, code: "", **others})
    assert package.import_packages == (tmp_path / expected,)


@pytest.mark.parametrize(
    ("entry", "named"),
    [
        *((entry, True) for entry in ("skills", "./skills/", "/skills/a", "skills/*/SKILL.md")),
        *((entry, True) for entry in ("skills/**/*.md", "skills/a/scripts", "{dist,skills}")),
        *((entry, False) for entry in (".", "*", "**", "**/*", "*.md", "**/*.md", "*/*/x.js")),
        *((entry, False) for entry in ("dist", "skills/b", "!skills", "skills/**/*.js")),
    ],
)
def test_files_entry_names_a_skill(tmp_path, entry, named):
    package = only(tmp_path, {"package.json": package_json(files=[entry]), **skill("skills/a")})
    assert package.names(tmp_path / "skills/a") is named


def test_other_npm_fields_name_paths(tmp_path):
    manifest = package_json(
        directories={"skills": "./a"},
        pi={"skills": ["b"]},
        agentskills={"skills": [{"name": "c", "path": "./c"}]},
    )
    assert only(tmp_path, {"package.json": manifest}).named_paths == ("a", "b", "c")


def test_python_settings_name_paths_for_the_wheel_only(tmp_path):
    settings = """
        [tool.hatch.build.targets.wheel.force-include]
        a = "widget/a"
        [tool.hatch.build.targets.sdist]
        include = ["not-this"]
        [tool.poetry]
        include = [{ path = "b", format = "wheel" }, { path = "nor-this", format = "sdist" }]
        [tool.setuptools.package-data]
        widget = [".agents/**/*"]
    """
    tree = {"pyproject.toml": pyproject(settings=settings), "src/widget/__init__.py": ""}
    assert only(tmp_path, tree).named_paths == ("a", "b", "src/widget/.agents/**/*")


@pytest.mark.parametrize(
    ("name", "text"),
    [("package.json", '{\n"name": \n}'), ("pyproject.toml", "[project]\n\na = \n")],
)
def test_a_broken_manifest_spoils_only_its_own_package(tmp_path, name, text):
    tree = {"package.json": package_json(), "pyproject.toml": pyproject(), name: text}
    sound, broken = sorted(
        find_packages(write(tmp_path, tree)), key=lambda each: bool(each.problem)
    )
    assert sound.problem is None
    with pytest.raises(CouldNotCheck, match=f"{name}:3 cannot be read"):
        pack(broken, tmp_path / "out")


def test_settings_of_the_wrong_type_are_passed_over(tmp_path):
    odd = package_json(files=[1, None], workspaces=3, directories="x", pi=[], agentskills=[{}])
    settings = "[tool]\nhatch = 1\npoetry = { packages = [1], include = [2] }\nsetuptools = []"
    write(tmp_path, {"package.json": odd, "pyproject.toml": pyproject(settings=settings)})
    assert [package.named_paths for package in find_packages(tmp_path)] == [(), ()]


def test_lines_of_json_values():
    text = json.dumps({"a": {"files": "x: [y"}, "files": ["#", {"b": 1.5}, "c"]}, indent="\t")
    lines = key_lines(text)
    assert (lines["a", "files"], lines["files",], lines["files", 2]) == (3, 5, 10)


def test_lines_of_toml_values():
    text = """\
a = '''
[tool.x]
'''
day = 1979-05-27T07:32:00.5Z  # [
[[many]]
[tool."x"]
y.z = { w = [  # "
  "one",
  ["two"] ] }
"""
    assert tomllib.loads(text)["tool"]["x"]["y"]["z"]["w"][1] == ["two"]
    lines = key_lines(text)
    assert (lines["tool", "x"], lines["tool", "x", "y", "z", "w", 1]) == (6, 9)
