import sys

import pytest

from pytest_skills import SkillsError, declare_client

DECLARATION = """
from pytest_skills import declare_client

ACME = declare_client("acme", folders=[".acme/skills", "~/.acme/skills"], depth=2)
"""
HOOK = DECLARATION + "\ndef pytest_skills_clients():\n    return [ACME]\n"
SCENARIO = "- name: ours\n  skills: [.acme/skills/a/one]\n  expect: {acme: [one]}\n"


@pytest.mark.parametrize(
    ("precedence", "folders"),
    [("first", ["project"]), ("last", ["user"]), ("all", ["project", "user"])],
)
def test_precedence(skill_world, precedence, folders):
    skill_world.skill(".acme/skills/one")
    skill_world.skill("~/.acme/skills/one")
    acme = declare_client("acme", folders=[".acme/skills", "~/.acme/skills"], precedence=precedence)
    assert [skill.folder.parents[2].name for skill in skill_world.discover(acme)] == folders


def test_depth_and_walking_up(skill_world):
    skill_world.skill("app/.acme/skills/near")
    skill_world.skill(".acme/skills/group/deep")
    shallow = declare_client("acme", folders=[".acme/skills"])
    wide = declare_client("acme", folders=[".acme/skills"], depth=None, walk_up=True)
    assert skill_world.discover(shallow, cwd="app").why("deep").code == "too-deep"
    assert skill_world.discover(wide, cwd="app") == {"near", "deep"}


@pytest.mark.parametrize(
    "mistake", [{"folders": ".acme/skills"}, {"depth": 0}, {"precedence": "frist"}]
)
def test_a_wrong_declaration_is_refused(mistake):
    with pytest.raises(SkillsError):
        declare_client("acme", **{"folders": [".acme/skills"], **mistake})


def test_from_conftest_wherever_a_client_is_named(repo):
    repo.file("conftest.py", HOOK)
    repo.file("a.skills.yaml", SCENARIO)
    repo.file("test_a.py", "def test(skill_world):\n    assert skill_world.discover('acme') == []")
    repo.skill(".acme/skills/one")
    assert "3 passed" in repo.pytest("--skills").output
    repo.skill(".claude/skills/two")
    outcome = repo.check("--skills-client=acme")
    assert outcome.codes("fail") == {("two", "outside-search-path")}


def test_from_an_entry_point(repo, tmp_path, monkeypatch):
    site = tmp_path / "site"
    (site / "acme-1.dist-info").mkdir(parents=True)
    (site / "acme_client.py").write_text(DECLARATION)
    (site / "acme-1.dist-info/METADATA").write_text("Name: acme\nVersion: 1\n")
    entry = "[pytest_skills.clients]\nacme = acme_client:ACME\n"
    (site / "acme-1.dist-info/entry_points.txt").write_text(entry)
    monkeypatch.setenv("PYTHONPATH", str(site))
    repo.file("a.skills.yaml", SCENARIO)
    assert "1 passed" in repo.pytest(fresh=True).output
    # The command, unlike pytest, has not imported importlib.metadata, and looks first.
    command = repo.pytester.run(sys.executable, "-m", "pytest_skills", "clients")
    assert any(line.startswith("acme") for line in command.outlines)


def test_a_built_in_name_cannot_be_taken(repo):
    repo.file("conftest.py", HOOK.replace('"acme"', '"codex"'))
    repo.skill(".claude/skills/one")
    outcome = repo.check()
    assert outcome.status == pytest.ExitCode.USAGE_ERROR
    assert 'two clients are called "codex"' in outcome.output
