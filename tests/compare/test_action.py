"""The step of the Action that finds and fetches the commit to compare with."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from pytest_skills import check

pytestmark = pytest.mark.skipif(
    os.name == "nt" or not shutil.which("bash"), reason="the script needs a POSIX bash"
)

ACTION = yaml.safe_load((Path(__file__).parents[2] / "action.yml").read_text())
SCRIPT = next(step["run"] for step in ACTION["runs"]["steps"] if step.get("id") == "base")
WHO = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")


def head(repo):
    return repo.git("rev-parse", "HEAD").decode().strip()


def lost(base):
    return {change.skill for change in check(since=base).changes if change.kind == "lost"}


@pytest.fixture
def commits(repo):
    """A pull request deletes the skill two, while main deletes three and then adds four."""
    for name in ("one", "two", "three"):
        repo.skill(f".claude/skills/{name}", body=f"Do {name}.\n")
    repo.commit()
    made = {"fork": head(repo)}
    repo.git("checkout", "-qb", "topic")
    repo.git("rm", "-rq", ".claude/skills/two")
    repo.commit()
    made["head"] = head(repo)
    repo.git("checkout", "-q", "main")
    repo.git("rm", "-rq", ".claude/skills/three")
    repo.skill(".claude/skills/four")
    repo.commit()
    made["main"] = head(repo)
    repo.git("checkout", "-qb", "merged")
    repo.git(*WHO, "merge", "-m", "Merge\n\nparent trap", "topic")
    return made | {"merge": head(repo)}


@pytest.fixture
def find_base(repo, tmp_path, monkeypatch):
    def run(branch, options, base, pull_head=""):
        clone, output = tmp_path / "clone", tmp_path / "output"
        repo.git("config", "uploadpack.allowFilter", "true")
        allowed = {"GIT_ALLOW_PROTOCOL": "file", "GITHUB_OUTPUT": str(output)}
        env = os.environ | allowed | {"EVENT_BASE": base, "PULL_HEAD": pull_head}
        command = ["git", "clone", "-qb", branch, *options, repo.path.as_uri(), clone]
        subprocess.run(command, env=env, check=True)
        monkeypatch.chdir(clone)
        output.touch()
        subprocess.run(["bash", "-eo", "pipefail", "-c", SCRIPT], env=env, check=True)
        return output.read_text().strip().removeprefix("commit=")

    return run


CLONES = pytest.mark.parametrize(
    "options", [[], ["--depth=1"], ["--depth=1", "--filter=blob:none"]], ids=" ".join
)


@CLONES
def test_a_merge_is_compared_with_its_first_parent(commits, find_base, options):
    base = find_base("merged", options, commits["fork"], commits["head"])
    assert (base, lost(base)) == (commits["main"], {"two"})


@CLONES
def test_a_head_is_compared_with_its_merge_base(commits, find_base, options):
    base = find_base("topic", options, commits["main"], commits["head"])
    assert (base, lost(base)) == (commits["fork"], {"two"})


def test_a_head_that_merged_main_is_not_taken_for_githubs_merge(repo, commits, find_base):
    repo.git("checkout", "-q", "topic")
    repo.git(*WHO, "merge", "-m", "Update", "main")
    base = find_base("topic", ["--depth=1"], commits["main"], head(repo))
    assert (base, lost(base)) == (commits["main"], {"two"})


def test_a_merge_group_is_compared_with_its_base_though_it_has_many_commits(
    repo, commits, find_base
):
    repo.commit()
    base = find_base("merged", ["--depth=1"], commits["main"])
    assert (base, lost(base)) == (commits["main"], {"two"})


def test_a_push_is_compared_with_nothing(commits, find_base):
    assert find_base("merged", ["--depth=1"], "") == ""


def test_a_base_that_cannot_be_fetched_is_left_for_the_check_to_explain(commits, find_base, cli):
    base = find_base("merged", ["--depth=1"], "1" * 40)
    status, output = cli("check", f"--since={base}")
    assert (status, "fetch-depth: 0" in output) == (2, True)


def test_the_old_commit_of_a_submodule_is_fetched(repo, tmp_path, find_base):
    project, library = repo.path, tmp_path / "library"
    repo.path = library
    repo.skill("one")
    repo.skill("two")
    repo.commit()
    repo.path = project
    repo.commit()
    submodule = ("-c", "protocol.file.allow=always", "submodule")
    repo.git(*submodule, "add", library.as_uri(), ".claude/skills")
    repo.commit()
    before = head(repo)
    repo.git("-C", str(library), "rm", "-rq", "two")
    repo.git("-C", str(library), *WHO, "commit", "-qm", "step")
    repo.git(*submodule, "update", "--remote")
    repo.commit()
    options = ["--depth=1", "--recurse-submodules", "--shallow-submodules"]
    assert lost(find_base("main", options, before)) == {"two"}
