"""Comparing in the states that git leaves a checkout in: diverged, shallow, partial or sparse."""

import shlex
import shutil
import subprocess

import pytest

from pytest_skills import check
from pytest_skills.compare.sides import Sides
from pytest_skills.engine.run import read_options

WHO = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
LOCAL = ("-c", "protocol.file.allow=always")


def changed(report):
    return {(change.kind, change.skill) for change in report.changes}


def old_side(folder, revision):
    folders = [folder.resolve()]
    return Sides(folders, read_options(folders, {})[0]).prepare(revision)().report


def follow(advice):
    command = advice.partition("run: ")[2].splitlines()[0]
    subprocess.run(shlex.split(command), check=True, capture_output=True)


@pytest.fixture
def diverged(repo):
    """The branch topic is checked out. It added the skill ours, and main then added later."""
    repo.skill(".claude/skills/first")
    repo.file("README.md", "one")
    repo.commit()
    repo.git("branch", "topic")
    repo.skill(".claude/skills/later")
    repo.commit()
    repo.git("checkout", "-q", "topic")
    repo.skill(".claude/skills/ours")
    repo.file("README.md", "two")
    repo.commit()
    return repo


@pytest.fixture
def clone(repo, tmp_path, monkeypatch):
    def enter(*options):
        repo.git("config", "uploadpack.allowFilter", "true")
        repo.git("clone", "-q", *options, repo.path.as_uri(), str(tmp_path / "clone"))
        repo.path = tmp_path / "clone"
        monkeypatch.chdir(repo.path)

    return enter


@pytest.mark.parametrize("since", ["main", "main...", "main...HEAD", "main...topic", "HEAD~1"])
def test_a_branch_is_compared_from_its_merge_base(diverged, since):
    assert changed(check(since=since)) == {("gained", "ours")}


def test_diff_takes_the_merge_base_only_against_the_working_tree(diverged, cli):
    status, output = cli("diff", "main")
    assert (status, "from the merge base with main" in output) == (0, True)
    assert cli("diff", "main", "topic")[0] == 1


def test_a_merge_in_progress_counts_as_made(diverged):
    diverged.git(*WHO, "merge", "--no-commit", "main")
    assert changed(check(since="main")) == {("gained", "ours")}


def test_an_unrelated_branch_is_compared_as_it_is(diverged):
    diverged.git("checkout", "-q", "--orphan", "fresh")
    diverged.commit()
    assert changed(check(since="main")) == {("gained", "ours"), ("lost", "later")}


@pytest.mark.parametrize("since", ["main..", "main..topic", "absent...", "main...absent"])
def test_dots_are_never_offered_as_a_branch_to_fetch(diverged, cli, since):
    status, output = cli("check", f"--since={since}")
    assert (status, ".." in output.partition("git fetch")[2]) == (2, False)


@pytest.mark.parametrize("has_main", [False, True])
def test_the_advice_for_a_shallow_clone_brings_the_merge_base(diverged, clone, cli, has_main):
    clone("--depth=1")
    if has_main:
        diverged.git("fetch", "--depth=1", "origin", "main:refs/remotes/origin/main")
    status, output = cli("check", "--since=origin/main")
    assert (status, "shallow clone" in output) == (2, True)
    follow(output)
    assert changed(check(since="origin/main")) == {("gained", "ours")}


def test_the_advice_for_a_shallow_clone_brings_an_ancestor(diverged, clone, cli):
    clone("--depth=1")
    status, output = cli("check", "--since=HEAD~1")
    assert (status, "this shallow clone does not have" in output) == (2, True)
    follow(output)
    assert changed(check(since="HEAD~1")) == {("gained", "ours")}


def test_a_full_hash_without_a_merge_base_is_used_as_it_is(diverged, clone):
    clone("--depth=1", "--no-single-branch")
    main = diverged.git("rev-parse", "origin/main").decode().strip()
    assert changed(check(since=main)) == {("gained", "ours"), ("lost", "later")}


@pytest.mark.parametrize("left_out", ["blob:none", "tree:0"])
def test_the_advice_for_a_partial_clone_brings_the_old_files(diverged, clone, cli, left_out):
    clone(f"--filter={left_out}")
    status, output = cli("check", "--since=origin/main")
    assert (status, "partial clone" in output) == (2, True)
    follow(output)
    assert changed(check(since="origin/main")) == {("gained", "ours")}


@pytest.mark.parametrize("patterns", [["web"], ["--sparse-index", "web"], ["--no-cone", "/web/"]])
@pytest.mark.parametrize("checkout", ["whole", "partial", "worktree"])
def test_both_sides_are_sparse_alike(repo, clone, tmp_path, monkeypatch, patterns, checkout):
    for folder in ("web/.claude/skills/one", "web/.claude/skills/two", "api/.claude/skills/far"):
        repo.skill(folder)
    repo.commit()
    if checkout == "partial":
        clone("--filter=blob:none", "--sparse")
    elif checkout == "worktree":
        repo.git("worktree", "add", "-q", str(tmp_path / "other"))
        repo.path = tmp_path / "other"
        monkeypatch.chdir(repo.path)
    repo.git("sparse-checkout", "set", *patterns)
    assert {skill.name for skill in old_side(repo.path, "HEAD").skills} == {"one", "two"}
    assert changed(check(since="HEAD")) == set()
    shutil.rmtree("web/.claude/skills/two")
    assert changed(check(since="HEAD")) == {("lost", "two")}


def test_rules_left_by_a_disabled_sparse_checkout_hide_nothing(diverged):
    diverged.git("sparse-checkout", "set", "web")
    diverged.git("sparse-checkout", "disable")
    shutil.rmtree(".claude/skills/first")
    assert changed(check(since="HEAD")) == {("lost", "first")}


@pytest.fixture
def bumped(repo, tmp_path):
    """The last commit moved the submodule .claude/skills to a commit without the skill two."""
    project, library = repo.path, tmp_path / "library"
    repo.path = library
    repo.skill("one")
    repo.skill("two")
    repo.commit()
    repo.path = project
    repo.skill(".agents/skills/own")
    repo.commit()
    repo.git(*LOCAL, "submodule", "add", library.as_uri(), ".claude/skills")
    repo.commit()
    repo.git("-C", str(library), "rm", "-rq", "two")
    repo.git("-C", str(library), *WHO, "commit", "-qm", "step")
    repo.git(*LOCAL, "submodule", "update", "--remote")
    repo.commit()
    return repo


def test_the_old_side_has_its_own_commit_of_a_submodule(bumped):
    assert changed(check(since="HEAD~1")) == {("lost", "two")}
    assert changed(check(since="HEAD")) == set()
    assert bumped.git("status", "--porcelain") == b""


def test_a_removed_submodule_is_read_from_the_objects_that_git_kept(bumped):
    bumped.git("rm", "-q", ".claude/skills")
    assert changed(check(since="HEAD")) == {("lost", "one")}


@pytest.fixture
def unfetched(bumped, clone, monkeypatch):
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    clone("--recurse-submodules", "--shallow-submodules")
    return bumped


@pytest.mark.parametrize(("start", "folder"), [(".", "."), ("..", "."), (".", ".claude")])
def test_the_advice_for_an_unfetched_submodule_commit_brings_it(
    unfetched, monkeypatch, start, folder
):
    monkeypatch.chdir(start)
    (entry,) = old_side(unfetched.path / folder, "HEAD~1").not_checked
    assert entry.reason == "of a submodule whose commit in HEAD~1 was never fetched"
    follow(entry.remedy)
    assert changed(check(unfetched.path, since="HEAD~1")) == {("lost", "two")}


def test_an_unfetched_submodule_commit_is_neither_changed_nor_unchanged(unfetched, cli):
    report = check(since="HEAD~1")
    assert changed(report) == set()
    assert any("never fetched" in entry.reason for entry in report.not_checked)
    _, output = cli("diff", "HEAD~1")
    assert ("never fetched" in output, "no client gains or loses" in output) == (True, False)


def test_a_skill_that_git_now_ignores_is_lost(diverged):
    diverged.git("rm", "-rq", "--cached", ".claude/skills/ours")
    diverged.file(".gitignore", "ours/\n")
    assert changed(check(since="HEAD")) == {("lost", "ours")}


@pytest.mark.parametrize("rules", [".gitignore", ".git/info/exclude"])
def test_ones_own_ignored_skill_is_no_gain(diverged, rules):
    diverged.file(rules, "mine/\n")
    diverged.skill(".claude/skills/mine")
    assert changed(check(since="HEAD")) == set()
