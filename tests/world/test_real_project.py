"""The real project in a world, and real paths that are given to one by mistake."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from pytest_skills import SkillsError
from pytest_skills.base import commit, limits

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs run bits and any link")


def held(folder):
    return {entry.path: entry.kind for entry in commit.entries(str(folder))}


@posix_only
def test_a_commit_holds_what_git_would_add(repo):
    repo.git("init")
    for name in ("kept", "deleted", "forced.log", "run", "moved/a", "folder-now", "elsewhere/a"):
        repo.file(name)
    repo.file(".gitignore", "*.log\n")
    repo.git("add", "--force", ".")
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor")
    for name in ("deleted", "folder-now"):
        (repo.path / name).unlink()
    shutil.rmtree(repo.path / "moved")
    repo.link("moved", "elsewhere")
    for name in ("new é", "ignored.log", "folder-now/b", "node_modules/c"):
        repo.file(name)
    (repo.path / "run").chmod(0o755)
    (repo.path / "vendor").mkdir()
    listed = held(repo.path)
    repo.git("add", "--all")
    kinds = {"100644": "file", "100755": "executable", "120000": "link", "160000": "submodule"}
    staged = repo.git("ls-files", "-z", "--stage").decode().split("\0")[:-1]
    assert listed == {line.partition("\t")[2]: kinds[line[:6]] for line in staged}
    assert set(listed.values()) == set(kinds.values())
    assert held(repo.path / "folder-now") == {"b": "file"}


@posix_only
def test_the_index_decides_what_the_disk_cannot_hold(repo):
    repo.git("init")
    repo.file("run").chmod(0o755)
    repo.link("link", "run")
    repo.git("add", ".")
    repo.git("config", "core.fileMode", "false")
    repo.git("config", "core.symlinks", "false")
    (repo.path / "run").chmod(0o644)
    (repo.path / "link").unlink()
    repo.file("link", "run")
    assert list(commit.entries(str(repo.path))) == [
        commit.Entry("link", "link", target="run"),
        commit.Entry("run", "executable"),
    ]


def test_outside_git_the_ignore_files_decide(repo):
    repo.file(".gitignore", "\ufeff*.log\r\nbuild/\r\n")
    repo.file("sub/.gitignore", "!keep.log\n/top\n")
    left_out = ("a.log", "build/x", "sub/top", "sub/.git/x", "node_modules/x", "env/pyvenv.cfg")
    kept = ("top", "sub/keep.log", "sub/deep/top", "sub/build")
    for name in (*left_out, *kept):
        repo.file(name)
    assert set(held(repo.path)) == {".gitignore", "sub/.gitignore", *kept}


@posix_only
def test_the_copy_is_exact_and_a_submodule_is_empty(repo, skill_world):
    repo.git("init")
    repo.git("init", "vendor")
    repo.skill("vendor/skills/theirs")
    repo.skill(".agents/skills/deploy")
    repo.link(".claude/skills", ".agents/skills")
    repo.file("run", "{{home}}\r\n").chmod(0o755)
    project = skill_world.copy_project(repo.path)
    assert skill_world.discover("claude-code") == {"deploy"}
    assert os.readlink(project / ".claude/skills") == "../.agents/skills"
    assert (project / "run").read_bytes() == b"{{home}}\r\n"
    assert os.access(project / "run", os.X_OK)
    assert list((project / "vendor").iterdir()) == []


@posix_only
def test_no_copied_link_leaves_the_world(repo, skill_world):
    outside = repo.skill("../outside/secret").parent.parent.resolve()
    climb = "../" * 30 + str(outside)
    links = {"absolute": outside, "climbs": climb, "up": "../..", "through": "up/../../.."}
    for name, target in links.items():
        (repo.path / name).symlink_to(target)
    project = skill_world.copy_project(repo.path)
    for name in links:
        assert (project / name).resolve().is_relative_to(skill_world.root)
    skill_world.symlink(".claude/skills", "absolute")
    assert skill_world.discover("claude-code") == []
    skill_world.skill(f"{outside}/ours")
    assert skill_world.discover("claude-code") == ["ours"]
    assert os.listdir(outside) == ["secret"]


@pytest.mark.parametrize("limit", ["COPY_BYTES", "COPY_FILES"])
def test_a_project_past_a_limit_is_refused_whole(repo, skill_world, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    repo.file("a", "1")
    repo.file("b", "2")
    with pytest.raises(SkillsError, match="passes the limit"):
        skill_world.copy_project(repo.path)
    assert os.listdir(skill_world.project) == [".git"]


def test_the_fixture_copies_rootdir_and_a_scenario_goes_on_top(repo):
    repo.file("pytest.ini")
    real = repo.skill(".claude/skills/deploy")
    before = real.read_bytes()
    repo.skill(".claude/skills/relinked")
    repo.link(".claude/skills/alias/SKILL.md", ".claude/skills/deploy/SKILL.md")
    repo.file(
        "tests/test_it.py",
        "def test(skill_world, monkeypatch, tmp_path):\n"
        "    monkeypatch.chdir(tmp_path)\n"
        "    skill_world.copy_project()\n"
        "    assert 'relinked' in skill_world.discover('claude-code')\n",
    )
    repo.file(
        "tests/a.skills.yaml",
        "- name: a\n"
        "  copy: ..\n"
        "  skills: [.claude/skills/alias, /srv/other]\n"
        "  symlinks: {.claude/skills/relinked: /srv/other}\n"
        "  expect: {copilot: [alias, deploy, other]}\n",
    )
    assert "2 passed" in repo.pytest().output
    assert real.read_bytes() == before


def test_a_missing_folder_is_told_at_its_line(repo):
    repo.file("a.skills.yaml", "- name: a\n  copy: nowhere\n  expect: {codex: []}\n")
    output = repo.pytest().output
    assert "a.skills.yaml:2: " in output
    assert 'nowhere" cannot be copied: it is not a folder' in output


@pytest.mark.parametrize(
    "use",
    [
        lambda world, real: world.discover("codex", cwd=real),
        lambda world, real: world.discover("claude-code", add_dirs=[real]),
        lambda world, real: world.discover("codex", env={"CODEX_HOME": real}),
        lambda world, real: world.launch("claude-code", plugin_dirs=[real]),
        lambda world, real: world.launch("claude-code").add_dir(real),
        lambda world, real: world.symlink("link", real),
        lambda world, real: world.path(real),
    ],
)
def test_a_real_path_is_explained(skill_world, use):
    with pytest.raises(SkillsError, match=r"is on the real disk.*copy_project\(\)"):
        use(skill_world, Path(__file__).parent)


@posix_only
def test_paths_that_the_machine_also_has_stay_in_the_world(skill_world, tmp_path):
    for path in ("/etc", "/tmp", str(tmp_path), Path("/etc/hosts"), Path("/tmp")):
        assert skill_world.path(path) == Path(f"{skill_world.root}{path}")
    skill_world.skill(tmp_path / ".claude/skills/deploy")
    assert skill_world.discover("claude-code", add_dirs=[tmp_path]) == ["deploy"]


@posix_only
def test_a_real_path_as_text_is_explained_when_the_assertion_fails(repo):
    repo.file(
        "test_it.py",
        "import os\n"
        "def test(skill_world):\n"
        "    assert 'deploy' in skill_world.discover('codex', cwd=os.getcwd())\n",
    )
    assert "copy_project()" in repo.pytest().output


@pytest.mark.real
def test_real_clients_are_asked_about_the_copy(repo):
    repo.skill(".agents/skills/deploy")
    (repo.path / ".agents/skills/secret").symlink_to(repo.skill("../secret").parent.resolve())
    file = repo.file("a.skills.yaml", "- name: a\n  copy: .\n  expect: {codex: []}\n")
    assert repo.pytest("--skills-record").status == 0
    assert "deploy: .agents/skills/deploy" in file.read_text()
    assert "secret" not in file.read_text()
    assert repo.pytest("--skills-real").status == 0
