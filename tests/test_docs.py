"""The manual's examples run, and its tables are those of the code."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from pytest_skills.checks.report import FINDING_CODES
from pytest_skills.cli import main
from pytest_skills.scenarios.load import KEYS

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"))


def test_the_readmes_failure_and_table_are_real(repo, capsys):
    repo.npm(files=["dist"])
    repo.skill("skills/runbook")
    repo.skill(".claude/skills/deploy")
    sample = blocks("README.md", "text")[0]
    main(["check"])
    assert capsys.readouterr().out == sample
    output = repo.check().output
    for paragraph in sample.strip().split("\n\n"):
        assert paragraph in output


def test_ci_runs_the_readmes_test_command():
    assert blocks("README.md", "sh")[1] in (ROOT / ".ci/run").read_text()


def test_the_python_and_yaml_examples_pass(repo):
    repo.npm(files=["skills"])
    repo.skill("skills/runbook", "name: runbook\ndescription: Clears a stale cache.\n")
    examples = blocks("docs/precedence.md", "python") + blocks("docs/clients.md", "python")
    repo.file("test_examples.py", "\n".join(examples))
    repo.file("example.skills.yaml", blocks("docs/precedence.md", "yaml")[0])
    assert "10 passed" in repo.pytest().output


def test_the_settings_example_works(repo):
    repo.file("pyproject.toml", blocks("docs/verifying.md", "toml")[0])
    repo.npm(files=["docs"])
    for folder in ("docs/skills/runbook", "skills/from-git"):
        repo.skill(folder)
    repo.skill("skills/drafts/one", "broken")
    outcome = repo.check()
    assert (outcome.status, outcome.findings()) == (0, [])


@pytest.mark.skipif(sys.platform == "win32", reason="its probes make links")
@pytest.mark.parametrize("script", ["compare_clients.py", "compare_routes.py"])
def test_a_generated_table_is_current(script):
    generator = runpy.run_path(str(ROOT / "docs" / script))
    assert generator["page"]() == generator["PAGE"].read_text("utf-8")


def test_the_reference_has_every_code_key_and_option(repo):
    options = re.findall(r"^  (--skills[\w-]*|skills_\w+)", repo.pytest("--help").output, re.M)
    assert len(options) > 10
    reference = (ROOT / "docs/reference.md").read_text("utf-8")
    assert [name for name in (*FINDING_CODES, *KEYS, *options) if f"`{name}" not in reference] == []


@pytest.mark.packers
def test_the_action_works_in_a_repository_without_python(repo, tmp_path):
    repo.skill(".claude/skills/one")
    script = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][-1]["run"]
    env = {**os.environ, "PYTHON": sys.executable, "RUNNER_TEMP": str(tmp_path)}
    env |= {"GITHUB_ACTION_PATH": str(ROOT), "SKILLS_ARGS": "--skills-client=codex"}
    del env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"]
    result = subprocess.run(["bash", "-ec", script], env=env, capture_output=True, text=True)
    assert result.returncode == 1
    assert "is not loaded by codex" in result.stdout
