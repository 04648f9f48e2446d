"""The place and the edits that come with an explanation, tried on the real packer."""

import pickle

import pytest
from artifact_trees import apply, package_json, pyproject, repository, skill, write

from pytest_skills.artifacts.explain import why_missing
from pytest_skills.artifacts.find import find_packages
from pytest_skills.artifacts.pack import pack
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.limits import FILE_BYTES

IN_NPM, IN_WHEEL = ".agents/skills/runbook", "src/widget/.agents/skills/runbook"
NPM = {"package.json": package_json()} | skill(IN_NPM)


def python(backend, settings=""):
    files = {"pyproject.toml": pyproject(backend, settings), "src/widget/__init__.py": ""}
    return files | skill(IN_WHEEL)


def explain(root, out):
    [package] = find_packages(root)
    folder = IN_NPM if package.ecosystem == "npm" else IN_WHEEL
    built = pack(package, out)
    if f"{folder.removeprefix('src/')}/SKILL.md" in built.artifact.files:
        return None
    return why_missing(package, root / folder / "SKILL.md", built)


def other_backend(*values):
    return pytest.param(*values, marks=pytest.mark.packers)


@pytest.mark.parametrize(
    ("tree", "file", "line"),
    [
        (NPM | {"package.json": package_json(files=["lib"])}, "package.json", 4),
        (NPM | {".npmignore": "foo\\\n/.agents\n"}, ".npmignore", 2),
        (python("hatchling") | {".gitignore": f"foo\n{IN_WHEEL[:-8]}\n"}, ".gitignore", 2),
        (python("hatchling") | {".gitignore": "/**/.*\n"}, ".gitignore", 1),
        other_backend(python("setuptools"), "pyproject.toml", None),
        other_backend(
            python("setuptools", "[tool.setuptools]\ninclude-package-data = false")
            | {"MANIFEST.in": "graft src\n"},
            "pyproject.toml",
            10,
        ),
        other_backend(
            python("poetry-core", f'[tool.poetry]\ninclude = ["{IN_WHEEL}/**/*"]')
            | {".gitignore": ".agents\n", "poetry.lock": ""},
            "pyproject.toml",
            10,
        ),
    ],
)
def test_the_edits_bring_the_skill(tmp_path, tree, file, line):
    root = repository(tmp_path / "project", tree)
    problem = explain(root, tmp_path / "before")
    assert (problem.code, *problem.at[:2]) == ("not-in-artifact", (root / file).as_posix(), line)
    for edit in problem.edits:
        apply(edit)
    assert explain(root, tmp_path / "after") is None


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("package.json", '{\n"name": \n}', 3, "cannot be read"),
        ("package.json", package_json(workspaces=["{a,b}" * 60]), 4, "limit of 1,000 choices"),
        ("pyproject.toml", f'[tool.uv.workspace]\nmembers = ["{"{a,b}" * 60}"]', 2, "limit of"),
        *(
            (name, None, None, "larger than the limit of 4 MiB")
            for name in ("package.json", "pnpm-workspace.yaml", "pyproject.toml", "setup.py")
        ),
    ],
)
def test_a_refused_manifest_is_named_and_located(tmp_path, name, text, line, words):
    [package] = find_packages(write(tmp_path, {name: text or " " * (FILE_BYTES + 1)}))
    with pytest.raises(CouldNotCheck, match=f"{name}.*{words}") as raised:
        pack(package, tmp_path / "out")
    problem = pickle.loads(pickle.dumps(raised.value)).problem
    assert (problem.code, *problem.at[:2]) == (
        "could-not-check",
        (tmp_path / name).as_posix(),
        line,
    )


def test_a_missing_packer_is_located_where_it_is_declared(tmp_path, monkeypatch):
    write(tmp_path, {"package.json": package_json(packageManager="pnpm@10.0.0")})
    monkeypatch.setenv("PATH", "")
    with pytest.raises(CouldNotCheck, match="calls for pnpm") as raised:
        pack(*find_packages(tmp_path), tmp_path / "out")
    assert raised.value.problem.at[1:] == (4, ("packageManager",))
