"""The release workflow publishes only a tag that names the version, and only after its tests."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

WORKFLOW = yaml.safe_load((Path(__file__).parents[1] / ".github/workflows/release.yml").read_text())


@pytest.mark.parametrize(("tag", "status"), [("v1.2.0", 0), ("v1.2", 1), ("v1.2.0rc1", 1)])
def test_the_tag_must_name_the_version(tmp_path, tag, status):
    (tmp_path / "pyproject.toml").write_text('[project]\nversion = "1.2.0"\n')
    steps = WORKFLOW["jobs"]["build"]["steps"]
    script = next(step["run"] for step in steps if step.get("shell") == "python")
    env = {**os.environ, "GITHUB_REF_NAME": tag}
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert (result.returncode, f"The tag is {tag}," in result.stderr) == (status, bool(status))


def test_only_the_last_job_may_write_and_it_runs_no_script():
    jobs = WORKFLOW["jobs"]
    writers = [name for name, job in jobs.items() if "write" in job.get("permissions", {}).values()]
    assert (WORKFLOW["permissions"], writers) == ({}, ["publish"])
    assert (jobs["test"]["needs"], jobs["publish"]["needs"]) == ("build", "test")
    assert not any("run" in step for step in jobs["publish"]["steps"])
