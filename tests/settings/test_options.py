"""How the run fits into pytest."""

import os

import pytest

PASSING = "def test_it():\n    assert True\n"


def test_without_the_flag_nothing_is_added_printed_or_imported(repo):
    repo.skill(".claude/skills/group/lost")
    repo.file(
        "test_idle.py",
        """
import sys

def test_idle():
    heavy = [name for name in sys.modules if name.startswith(("yaml", "build", "pytest_skills."))]
    ours = ["plugin", "settings", "settings.values"]
    assert sorted(heavy) == [f"pytest_skills.{name}" for name in ours]
""",
    )
    outcome = repo.pytest("-q", fresh=True)
    assert outcome.status == 0
    assert "skill" not in outcome.output


def test_checks_ignore_testpaths_and_have_ids_that_select_them(repo):
    repo.file("pytest.ini", "[pytest]\ntestpaths = tests\n")
    repo.file("tests/test_a.py", PASSING)
    repo.skill(".claude/skills/one")
    repo.skill(".claude/skills/two")
    listed = repo.pytest("--skills", "--collect-only", "-q").output.splitlines()[:3]
    assert listed == [".claude/skills::one", ".claude/skills::two", "tests/test_a.py::test_it"]
    assert "1 passed" in repo.pytest("--skills", listed[1]).output
    assert "2 passed, 1 deselected" in repo.pytest("--skills", "-m", "skills").output


def test_each_path_given_is_a_project(repo):
    repo.skill("a/.claude/skills/one")
    repo.skill("b/.claude/skills/one")
    repo.skill("c/.claude/skills/group/lost")
    outcome = repo.check("a", "b")
    assert outcome.status == 0
    assert list(outcome.purposes) == ["a/.claude/skills/one", "b/.claude/skills/one"]


def test_skills_only_needs_none_of_the_projects_dependencies(repo):
    repo.file(
        "pyproject.toml",
        """
[tool.pytest.ini_options]
addopts = '''--strict-config --cov app -n auto --asyncio-mode=auto
  -m unit --doctest-modules -W error tests'''
asyncio_mode = "auto"
filterwarnings = ["ignore::absent.Warning"]
""",
    )
    for file in ("conftest.py", "tests/conftest.py", "tests/__init__.py", "tests/test_a.py"):
        repo.file(file, "import absent\n")
    repo.file("tests/a.skills.yaml", "- name: a\n  expect: {codex: []}\n")
    repo.skill(".claude/skills/one")
    outcome = repo.check(fresh=True)
    assert outcome.status == 0
    assert "2 passed" in outcome.output
    assert "warning: conftest.py could not be imported (ModuleNotFoundError" in outcome.output
    assert not list(repo.path.rglob("__pycache__"))


def test_required_plugins_can_be_overridden(repo):
    repo.file("pytest.ini", "[pytest]\nrequired_plugins = pytest-absent\n")
    repo.skill(".claude/skills/one")
    assert repo.check("-o", "required_plugins=").status == 0


def test_a_run_that_checks_no_skill_fails(repo):
    repo.file("test_a.py", PASSING)
    assert repo.pytest("--skills").status == 1
    repo.skill(".claude/skills/one")
    outcome = repo.pytest("--skills", "-k", "test_it")
    assert outcome.status == 1
    assert "no skill was checked" in outcome.output


def test_ini_keys(repo):
    for name in ("one", "two", "three"):
        repo.skill(f".claude/skills/{name}")
    settings = """
[tool.pytest.ini_options]
skills_clients = ["codex"]
skills_require = ["one"]
skills_ignore = [".claude/skills/one", "outside-search-path:**/two", "shadowed:**/three"]
"""
    repo.file("pyproject.toml", settings)
    outcome = repo.check()
    assert outcome.codes() == {("three", "outside-search-path")}
    assert "passed over 1 skill exempted by skills_ignore" in outcome.output
    assert repo.check("--skills-client=claude-code").status == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--skills-client=codx"], 'did you mean "codex"'),
        (["-o", "skills_ignore=to-deep:x"], 'did you mean "too-deep"'),
        (["--skills-artifact=absent.tgz"], "not found"),
        (["absent"], "not found"),
    ],
)
def test_a_wrong_setting_is_a_usage_error(repo, arguments, message):
    outcome = repo.check(*arguments)
    assert outcome.status == pytest.ExitCode.USAGE_ERROR
    assert message in outcome.output


def test_it_coexists_with_other_plugins(repo, monkeypatch):
    monkeypatch.delenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD")
    repo.npm()
    repo.skill("skills/one")
    repo.file(
        "test_a.py", "def test_it(skill_world):\n    assert skill_world.discover('codex') == []"
    )
    outcome = repo.pytest("--skills", "-n2", "--cov=.", "-p", "randomly", "-Werror", fresh=True)
    assert outcome.status == 0
    assert "2 passed" in outcome.output


def test_a_users_mock_does_not_reach_the_packers(repo):
    repo.npm(private=True, workspaces=["packages/*"])
    # More than are packed at once, so that some start late.
    for number in range(min(os.cpu_count(), 8) + 1):
        repo.npm(f"packages/p{number}", name=f"p{number}")
        repo.skill(f"packages/p{number}/skills/s{number}")
    repo.file("conftest.py", "def pytest_collection_modifyitems(items):\n    items.reverse()")
    repo.file(
        "test_a.py",
        "import time\ndef test_it(monkeypatch):\n    monkeypatch.setenv('PATH', '')\n"
        "    time.sleep(2)",
    )
    outcome = repo.pytest("--skills")
    assert outcome.status == 0, outcome.output


def test_a_real_target_that_is_not_installed_is_an_error(repo, monkeypatch, tmp_path):
    monkeypatch.setenv("PYTEST_SKILLS_CACHE", str(tmp_path / "empty"))
    repo.skill(".claude/skills/one")
    outcome = repo.check("--skills-real")
    assert outcome.status == 1
    assert "pytest-skills clients install claude-code@" in outcome.output
    assert "codev (1)" in outcome.output
