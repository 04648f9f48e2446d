"""`fix` publishes and tracks nothing that git ignores, and its edits agree with each other."""

import json
import shutil
import subprocess

import pytest

from pytest_skills import check

GEMINI = {"name": "kit", "version": "1.0.0"}
MISREAD = "name: one\ndescription: Use when: x\n"


@pytest.fixture
def fix(repo, cli):
    """Applies the fixes, and gives the output on one line."""

    def run(*options):
        repo.commit()
        return " ".join(cli("fix", "--apply", *options)[1].split())

    return run


@pytest.fixture
def packed(repo):
    """Gives the paths that the real npm packs."""

    def run():
        command = [shutil.which("npm"), "pack", "--dry-run", "--json"]
        said = subprocess.run(command, cwd=repo.path, check=True, capture_output=True).stdout
        return [file["path"] for file in json.loads(said)[0]["files"]]

    return run


def untracked(repo):
    return repo.git("ls-files", "--others", "--exclude-standard").decode().splitlines()


def python_package(repo, backend, settings=""):
    system = f'[build-system]\nrequires = ["{backend.split(".")[0]}"]\nbuild-backend = "{backend}"'
    repo.file("pyproject.toml", f'{system}\n[project]\nname = "kit"\nversion = "1"\n{settings}\n')
    repo.file("kit/__init__.py")


@pytest.mark.parametrize("private", ["key.pem", "__pycache__/a.pyc"])
@pytest.mark.parametrize("rules", [".git/info/exclude", "../personal"])
def test_an_ignored_file_in_a_skill_is_not_packed(repo, cli, packed, rules, private):
    repo.npm(files=["dist"])
    repo.skill("skills/one")
    repo.commit()
    repo.git("config", "core.excludesFile", str(repo.path.parent / "personal"))
    repo.file(rules, "*.pem\n*.pyc\n")
    repo.file(f"skills/one/{private}", "private")
    cli("fix", "--apply")
    assert f"skills/one/{private}" not in packed()


@pytest.mark.parametrize("manifest", [{"files": ["dist"]}, {}])
def test_an_ignored_folder_of_skills_stays_private(repo, fix, packed, manifest):
    repo.npm(**manifest)
    repo.skill("skills/one")
    repo.skill("skills/private/salaries")
    repo.file(".gitignore", "skills/private/\n")
    fix()
    assert [path for path in (*packed(), *untracked(repo)) if "salaries" in path] == []


@pytest.mark.parametrize("other", ["notebooks/data/customers.csv", "lab/data/CACHEDIR.TAG"])
def test_a_changed_ignore_line_uncovers_no_other_file(repo, fix, other):
    repo.npm()
    repo.skill("skills/one", body="Read [the table](data/table.csv).")
    repo.file("skills/one/data/table.csv", "a,b")
    repo.file(other, "c,d")
    # So that git alone would take the file, and no artifact shows it.
    repo.file("notebooks/.npmignore", "*\n")
    repo.file(".gitignore", "data/\n")
    fix()
    assert other not in untracked(repo)


def test_the_lost_file_itself_may_be_uncovered(repo, fix, packed):
    repo.npm()
    repo.skill("skills/one", body="Read [the table](data/table.csv).")
    repo.file("skills/one/data/table.csv", "a,b")
    repo.file(".gitignore", "data/\n")
    fix()
    assert "skills/one/data/table.csv" in packed()


def test_a_move_takes_no_file_out_of_the_reach_of_its_ignore_line(repo, fix):
    repo.file("gemini-extension.json", GEMINI)
    repo.skill("skills/sea/tides")
    repo.file("skills/sea/tides/key.pem", "private")
    repo.file("skills/sea/.gitignore", "*.pem\n")
    fix()
    assert [path for path in untracked(repo) if path.endswith(".pem")] == []


def test_a_file_that_stays_ignored_does_not_stop_a_move(repo, fix):
    repo.file("gemini-extension.json", GEMINI)
    repo.skill("skills/sea/tides")
    repo.commit()
    repo.git("config", "core.excludesFile", str(repo.file("../personal", ".DS_Store\n")))
    repo.file("skills/sea/tides/.DS_Store", "view")
    fix()
    assert (repo.path / "skills/tides/.DS_Store").is_file()


@pytest.mark.packers
def test_a_folder_with_an_ignored_file_is_not_forced_into_a_wheel(repo, fix):
    python_package(repo, "hatchling.build", '[tool.pytest.ini_options]\nskills_ship = ["**"]')
    repo.skill("skills/one")
    repo.commit()
    # The printed advice steers round what .gitignore hides, so only the proof knows of this one.
    repo.git("config", "core.excludesFile", str(repo.file("../personal", "*.pem\n")))
    repo.file("skills/one/key.pem", "private")
    assert "it would publish skills/one/key.pem, which git ignores" in fix()
    assert "force-include" not in repo.read("pyproject.toml")


def test_the_skills_that_are_published_are_listed(repo, cli):
    repo.npm(files=["dist"])
    repo.skill("skills/one")
    repo.skill("skills/two")
    assert (
        "the edits would publish 2 skills:\n"
        "  one, as skills/one/SKILL.md in widget-1.0.0.tgz\n"
        "  two, as skills/two/SKILL.md in widget-1.0.0.tgz\n"
    ) in cli("fix")[1]


def test_a_folder_is_not_listed_and_moved_away_in_one_run(repo, cli):
    repo.file(".claude-plugin/plugin.json", {"name": "kit"})
    repo.file("gemini-extension.json", GEMINI)
    repo.skill("skills/one")
    repo.skill("skills/group/two")
    cli("fix", "--apply", "--all")
    assert json.loads(repo.read(".claude-plugin/plugin.json")) == {"name": "kit"}
    assert (repo.path / "skills/two/SKILL.md").is_file()


@pytest.mark.parametrize("is_declared", [True, False])
def test_nothing_in_a_submodule_is_edited(repo, fix, is_declared):
    repo.file(".claude/skills/one/SKILL.md", "\n---\nname: one\ndescription: Does it.\n---\nDo.\n")
    who = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in (("init", "-q"), ("add", "-A"), (*who, "commit", "--no-gpg-sign", "-qm", "a")):
        repo.git("-C", ".claude/skills", *command)
    if is_declared:
        repo.file(".gitmodules", '[submodule "a"]\npath = .claude/skills\nurl = ../a\n')
    output = fix()
    assert repo.git("-C", ".claude/skills", "status", "--short") == b""
    assert f".claude/skills is a {'submodule' if is_declared else 'repository of'}" in output
    if is_declared:
        assert not any(finding.fixable for finding in check().findings)


@pytest.mark.parametrize("locked", ["one", "other"])
def test_an_edit_that_an_update_will_undo_is_noted(repo, fix, locked):
    repo.skill(".agents/skills/one", MISREAD)
    entry = {"source": "acme/skills", "sourceType": "github"}
    repo.file("skills-lock.json", {"version": 1, "skills": {locked: entry}})
    output = fix()
    assert "changed 1 file" in output
    note = ".agents/skills/one is listed in skills-lock.json, so an update will undo the edit"
    assert (note in output) == (locked == "one")
