import pytest

from pytest_skills import SkillsError


def test_personal_skill_hides_ours(skill_world):
    skill_world.skill("~/.claude/skills/deploy")
    skill_world.skill(".codev/skills/deploy")
    found = skill_world.discover("codev")
    assert found == {"deploy"}
    assert found["deploy"].folder == skill_world.path("~/.claude/skills/deploy")
    assert found.why(".codev/skills/deploy").code == "shadowed"


def test_files_array(skill_world):
    package = skill_world.npm_package("widget", files=["dist"], skills=["skills/runbook"])
    skill_world.install(package.pack())
    assert skill_world.discover("pmcp").why("runbook").code == "not-in-artifact"
    assert skill_world.discover("pmcp").why("widget/runbook").fix == 'add "skills" to "files"'


def test_a_python_package(skill_world):
    skills = ["src/widget/.agents/skills/inside", "skills/outside"]
    skill_world.install(skill_world.python_package("widget", skills=skills).pack())
    found = skill_world.discover("library-skills")
    assert found == {"inside"}
    assert found.why("outside").code == "not-in-artifact"


def test_what_we_ship_is_built_once_under_xdist(repo):
    count = repo.path.parent / "count"
    repo.file("count.js", f"require('fs').appendFileSync({count.as_posix()!r}, 'x')")
    repo.npm(files=["skills"], scripts={"prepack": "node count.js"})
    repo.skill("skills/runbook")
    repo.file(
        "test_ship.py",
        """
import pytest

@pytest.mark.parametrize("again", range(4))
def test_what_we_ship(skill_world, skill_artifacts, again):
    skill_world.install(skill_artifacts.npm)
    assert "widget/runbook" in skill_world.discover("pmcp")
""",
    )
    assert "5 passed" in repo.pytest("-p", "xdist", "-n2", "--skills", fresh=True).output
    assert count.read_text() == "x"


def test_our_own_wheel_and_sdist_carry_our_skill(skill_world, skill_artifacts):
    skill_world.install(skill_artifacts.wheel)
    assert skill_world.discover("library-skills") == {"find-missing-skill"}
    assert "pytest_skills/py.typed" in skill_artifacts.sdist.files
    with pytest.raises(SkillsError, match=r"no package\.json"):
        skill_world.install(skill_artifacts.npm)


def test_names_repeats_and_lookups(skill_world):
    skill_world.skill(".agents/skills/same")
    skill_world.skill("~/.agents/skills/same")
    found = skill_world.discover("codex")
    assert found == {"same"}
    assert found == ["same", "same"]
    assert found != ["same"]
    assert len(found.all("same")) == len(found) == 2
    with pytest.raises(KeyError, match=r"use \.all"):
        found["same"]
    with pytest.raises(KeyError, match='did you mean "same"'):
        found["sane"]
    with pytest.raises(SkillsError, match="ask about a folder"):
        skill_world.discover("claude-code").why("same")


def test_the_body_is_read_on_demand(skill_world):
    skill_world.skill(".claude/skills/one", body="Old")
    skill = skill_world.discover("claude-code")["one"]
    skill_world.skill(".claude/skills/one", body="New")
    assert skill.body == "New"


@pytest.mark.parametrize("path", ["../../..", "/../x", "~/../../../x", "a/\0"])
def test_no_path_leaves_the_world(skill_world, path):
    for act in (skill_world.skill, skill_world.file, lambda to: skill_world.symlink("a", to)):
        with pytest.raises(SkillsError):
            act(path)


def test_nor_does_a_link(skill_world, tmp_path):
    skill_world.symlink("out", "x").unlink()
    skill_world.path("out").symlink_to(tmp_path)
    with pytest.raises(SkillsError, match="through a link"):
        skill_world.file("out/file")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "assertion", ['"deploy" in found', 'found == {"deploy"}', '["deploy"] == found']
)
def test_a_failed_assertion_explains_itself(repo, assertion):
    repo.file(
        "test_it.py",
        f"""
def test(skill_world):
    skill_world.skill(".agents/skills/deploy")
    found = skill_world.discover("claude-code")
    assert {assertion}
""",
    )
    output = repo.pytest().output
    assert "outside-search-path: .agents/skills/deploy/SKILL.md" in output
    assert "fix: move it to .claude/skills/deploy" in output
    assert "claude-code looked in /etc/claude-code/.claude/skills, ~/.claude/skills" in output


def test_a_long_explanation_is_not_cut(repo):
    repo.file(
        "test_it.py",
        """
def test(skill_world):
    names = {skill_world.skill(f".agents/skills/s{n}").name for n in range(9)}
    assert skill_world.discover("claude-code") == names
""",
    )
    assert "fix: move it to .claude/skills/s8" in repo.pytest().output
