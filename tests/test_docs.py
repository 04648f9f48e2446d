"""The manual's examples run, and its tables are those of the code."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from pytest_skills.base.codes import CODES
from pytest_skills.scenarios.load import KEYS

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"))


def test_the_readmes_failure_is_real_and_is_mended(repo, cli):
    repo.npm(files=["dist"])
    repo.skill("skills/runbook")
    sample, verdict = blocks("README.md", "text")[:2]
    output = cli("check")[1]
    assert (output.startswith(sample), verdict in output) == (True, True)
    assert sample in repo.check().output
    assert cli("fix", "--apply")[0] == 0


@pytest.mark.packers
def test_the_readmes_one_line_works_from_a_git_address(repo, tmp_path):
    source = tmp_path / "source"
    shutil.copytree(ROOT / "pytest_skills", source / "pytest_skills")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    who = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for arguments in (("init", "-q"), ("add", "-A"), (*who, "commit", "-qm", "all")):
        repo.git("-C", str(source), *arguments)
    repo.skill(".agents/skills/one", "name: one\n")
    first_line = blocks("README.md", "sh")[0].partition("\n")[0]
    command = shlex.split(first_line.replace("URL", source.as_uri()), comments=True)
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, "is not loaded by codex" in result.stdout) == (1, True), (
        result.stderr
    )


def test_every_link_between_pages_leads_to_a_heading():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for file, anchor in re.findall(
            r"]\(([\w/.-]+\.md|)(?:#([\w-]+))?\)", page.read_text("utf-8")
        ):
            text = (page.parent / (file or page.name)).read_text("utf-8").lower()
            headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"[^\w\s#-]", "", text))
            assert not anchor or anchor in [each.replace(" ", "-") for each in headings], page


def test_ci_runs_the_readmes_test_command():
    assert blocks("README.md", "sh")[2] in (ROOT / ".ci/run").read_text()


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


def test_the_table_of_codes_is_current():
    generator = runpy.run_path(str(ROOT / "docs/list_codes.py"))
    assert generator["page"]() == generator["PAGE"].read_text("utf-8")


def test_the_reference_has_every_code_key_and_option(repo):
    options = re.findall(r"^  (--skills[\w-]*|skills_\w+)", repo.pytest("--help").output, re.M)
    assert len(options) > 10
    reference = (ROOT / "docs/reference.md").read_text("utf-8")
    assert [name for name in (*CODES, *KEYS, *options) if f"`{name}" not in reference] == []


@pytest.mark.packers
def test_the_action_works_in_a_repository_without_python(repo, tmp_path):
    repo.skill(".claude/skills/one")
    sarif = {"SARIF": "out/a b.sarif", "GITHUB_WORKSPACE": str(tmp_path)}
    result = run_action(tmp_path, repo.path, SKILLS_ARGS="--skills-client=codex", **sarif)
    assert result.returncode == 1
    assert '"ruleId": "outside-search-path"' in (tmp_path / "out/a b.sarif").read_text()
    assert "is not loaded by codex" in result.stdout


@pytest.mark.packers
def test_the_action_compares_with_the_base(repo, tmp_path):
    repo.skill(".claude/skills/one")
    repo.skill(".claude/skills/two")
    repo.commit()
    base = repo.git("rev-parse", "HEAD").decode().strip()
    repo.git("mv", ".claude/skills/one", "one")
    repo.commit()
    result = run_action(tmp_path, repo.path, BASE=base, SKILLS_ARGS="")
    assert (result.returncode, "no-longer-arrives" in result.stdout) == (1, True)


def run_action(temporary, folder, **variables):
    script = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][-1]["run"]
    env = {**os.environ, "PYTHON": sys.executable, "RUNNER_TEMP": str(temporary)}
    env |= {"GITHUB_ACTION_PATH": str(ROOT), **variables}
    del env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"]
    command = ["bash", "-ec", script]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
