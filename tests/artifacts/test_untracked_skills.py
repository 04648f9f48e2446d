"""Under setuptools-scm, a skill is lost because git does not track it."""

import pytest
from artifact_trees import packed, repository, skill, write

from pytest_skills.artifacts.explain import why_missing
from pytest_skills.artifacts.find import find_packages

PYPROJECT = """
[build-system]
requires = ["setuptools", "setuptools-scm>=8"]
build-backend = "setuptools.build_meta"
[project]
name = "widget"
dynamic = ["version"]
[tool.setuptools_scm]
"""
SKILLS = "src/widget/.agents/skills"


@pytest.mark.parametrize(
    ("name", "fix"), [("new", f"run `git add {SKILLS}/new`"), ("hidden", "then add it with `git")]
)
def test_the_advice_is_to_track_it(tmp_path, name, fix):
    tree = {"pyproject.toml": PYPROJECT, "src/widget/__init__.py": "", ".gitignore": "hidden\n"}
    source = repository(tmp_path / "source", tree | skill(f"{SKILLS}/old"))
    write(source, skill(f"{SKILLS}/{name}"))
    built = packed(source, tmp_path / "out")
    skills = [file for file in built.artifact.files if file.endswith("SKILL.md")]
    assert skills == ["widget/.agents/skills/old/SKILL.md"]
    [package] = find_packages(source)
    assert fix in why_missing(package, source / SKILLS / name / "SKILL.md", built).fix
