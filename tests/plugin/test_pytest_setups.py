"""The plugin lives with a project's own hooks, options and terminal."""

import shlex
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
HOOKS = {hook["id"]: hook for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())}
SCENARIO = "- name: a\n  skills: [.claude/skills/one]\n  expect: {claude-code: [one]}\n"


@pytest.fixture
def project(repo):
    repo.skill(".claude/skills/one")
    repo.file("a.skills.yaml", SCENARIO)
    return repo


def test_hooks_may_read_every_item_as_a_test_function(project):
    project.file("test_own.py", "def test_own(): pass\n")
    project.file(
        "conftest.py",
        """
import inspect, pathlib

def read(item):
    assert "db" not in item.fixturenames and "db" not in (item.funcargs or {})
    assert item.cls is None and item.instance is None
    assert item.module.__name__ and item.function.__name__ and item.originalname
    assert not inspect.iscoroutinefunction(item.obj)
    assert not (item.obj.__doc__ or item.parent.obj.__doc__)
    assert not hasattr(item, "callspec")
    pathlib.Path(item.module.__file__).relative_to(item.config.rootpath)

def pytest_collection_modifyitems(items):
    for item in items:
        read(item)

def pytest_runtest_setup(item):
    read(item)

def pytest_runtest_makereport(item):
    read(item)
""",
    )
    outcome = project.pytest("--skills")
    assert outcome.status == 0, outcome.output
    assert "3 passed" in outcome.output


@pytest.mark.parametrize(
    "addopts",
    ["-vk fast", "-xvkfast", "-qm 'not skills'", "-sW error", "-rsx"],
)
def test_short_options_in_addopts_may_be_bundled(project, addopts):
    project.file("pytest.ini", f"[pytest]\naddopts = {addopts}\n")
    outcome = project.check()
    assert outcome.status == 0, outcome.output
    assert "2 passed" in outcome.output
    assert ("PASSED" in outcome.output) == ("v" in addopts)


def test_a_misspelt_option_of_ours_in_addopts_is_refused(project):
    project.file("pytest.ini", "[pytest]\naddopts = --skills-clinet=codex\n")
    outcome = project.check()
    assert outcome.status == pytest.ExitCode.USAGE_ERROR
    assert "--skills-clinet" in outcome.output


@pytest.mark.parametrize(
    "off",
    [
        "terminal",
        "tmpdir",
        "python",
        "warnings junitxml capture logging assertion doctest unittest skipping legacypath",
    ],
)
def test_built_in_plugins_may_be_off(project, off):
    options = [f"-pno:{name}" for name in off.split()]
    assert project.check(*options, "--skills-client=claude-code").status == 0
    outcome = project.check(*options, "--skills-client=gemini")
    assert outcome.status == 1
    assert {skill for skill, _ in outcome.codes("fail")} == {"one"}


def test_a_world_needs_no_tmpdir_plugin(project):
    project.file("test_own.py", "def test(skill_world): assert not skill_world.discover('codex')")
    assert "2 passed" in project.pytest("-pno:tmpdir").output


@pytest.mark.parametrize("addopts", ["-p skills", "-p pytest_skills.plugin"])
def test_the_plugin_may_be_named_twice(project, addopts):
    project.file("pytest.ini", f"[pytest]\naddopts = {addopts}\n")
    assert "2 passed" in project.check().output


@pytest.mark.parametrize("autoload", [True, False])
def test_the_pytest_hook_runs_with_or_without_autoloading(project, pytester, monkeypatch, autoload):
    if autoload:
        monkeypatch.delenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD")
    _, *arguments = shlex.split(HOOKS["pytest-skills"]["entry"])
    pytester.runpytest_subprocess(*arguments).assert_outcomes(passed=2)


def test_no_hook_runs_at_a_stage_that_cannot_refuse_a_change():
    assert HOOKS.keys() == {"pytest-skills", "pytest-skills-check"}
    for hook in HOOKS.values():
        assert hook["stages"] == ["pre-commit", "pre-push", "manual"]


@pytest.mark.parametrize("options", [["--skills-only"], []])
def test_a_terminal_that_lacks_a_character_keeps_its_lines(project, monkeypatch, options):
    project.skill(".claude/skills/日本")
    project.file("a.skills.yaml", SCENARIO.replace("[one]", "[日本]"))
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    output = project.pytest(*options, fresh=True).output
    assert "\\u65e5\\u672c" in output
    assert "\\n" not in output


@pytest.mark.parametrize("option", ["--skills-strict", "--skills-client=codex", "--skills-json=r"])
def test_an_option_of_the_checks_says_that_it_needs_them(project, option):
    advice = f"add --skills for {option.partition('=')[0]} to take effect"
    outcome = project.pytest(option)
    assert outcome.status == 0
    assert advice in outcome.output
    assert advice not in project.pytest(option, "--skills").output


COLLECTS_PAGES = """
import pytest

class Spelling(pytest.Item):
    def runtest(self):
        assert self.path.read_text()

class Page(pytest.File):
    def collect(self):
        yield Spelling.from_parent(self, name="spelling")

def pytest_collect_file(file_path, parent):
    return Page.from_parent(parent, path=file_path) if file_path.suffix == ".md" else None
"""
DOCTEST = ">>> 1\n1\n"


@pytest.mark.parametrize(
    ("file", "text", "options"),
    [
        ("skills/one/scripts/test_run.py", "def test_run(): pass\n", ()),
        ("skills/one/test_usage.txt", DOCTEST, ()),
        ("skills/one/usage.md", DOCTEST, ("--doctest-glob=usage.md",)),
        ("skills/one/a.skills.yaml", "- {name: a, expect: {codex: []}}\n", ()),
        ("conftest.py", COLLECTS_PAGES, ()),
        ("skills/conftest.py", COLLECTS_PAGES, ()),
    ],
    ids=["python", "doctest", "doctest-glob", "scenario", "root collector", "inner collector"],
)
def test_the_users_tests_in_a_skills_folder_are_still_collected(repo, file, text, options):
    repo.skill("skills/one")
    repo.file(file, text)
    assert "= 2 passed" in repo.pytest("--skills", *options).output


def test_a_folder_that_can_hold_no_test_is_not_searched(repo):
    repo.skill("skills/one")
    repo.file("notes/a.md")
    hook = "def pytest_ignore_collect(collection_path): print('met', collection_path.name)\n"
    repo.file("conftest.py", hook)
    output = repo.pytest("--skills", "-s").output
    assert ("met a.md" in output, "met SKILL.md" in output) == (True, False)
