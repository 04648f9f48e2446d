"""The verdict, and how much of a report a reader must get through."""

import re

import pytest


def readme(repo, *commands):
    repo.file("README.md", "```sh\n" + "\n".join(commands) + "\n```\n")
    repo.commit()


def test_a_passing_run_is_short_and_ends_with_the_verdict(repo, cli):
    for manifest in (".claude-plugin/plugin.json", ".codex-plugin/plugin.json"):
        repo.file(manifest, {"name": "kit"})
    for number in range(30):
        repo.skill(f"skills/s{number}")
    readme(repo, "npx skills add acme/kit", *(f"tessl install acme/kit/s{n}" for n in range(20)))
    lines = cli("check")[1].splitlines()
    assert len(lines) <= 15
    assert lines[-1] == "Passed: 30 skills checked, 0 failed; 20 ways of installing not checked."
    assert cli("check", "-v")[1].count("was not followed") == 20


def test_the_fix_comes_before_the_skills_and_every_report_has_the_verdict(
    repo, cli, tmp_path, monkeypatch
):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    repo.skill(".claude/skills/fine")
    for number in range(30):
        repo.skill(f".claude/skills/deep/s{number}")
    output = cli("check")[1]
    assert re.findall(r"(?m)^  (\w+):", output)[:3] == ["cause", "fix", "also"]
    counts = "30 of 31 skills affected by 1 cause"
    assert f"\nFailed: {counts};" in output
    assert f"\nFailed: {counts};" in repo.check().output
    assert (
        (tmp_path / "summary.md").read_text().startswith(f"## Agent Skills\n\n**Failed: {counts}")
    )


def test_fix_counts_as_check_does(repo, cli):
    for name in ("one", "two"):
        repo.skill(f".agents/skills/{name}", f"name: {name}\n")
    counts = "2 of 2 skills affected by 1 cause"
    for command in ("check", "fix"):
        assert counts in cli(command, "--client=codex,gemini")[1].splitlines()[-1]


def test_each_command_that_loses_a_skill_is_named_once_with_its_line(repo, cli):
    repo.skill("skills/fine")
    for name in ("one", "two"):
        repo.skill(f"skills/{name}", f"name: {name}\n")
    readme(repo, "npx skills add acme/kit", "npx skills add acme/kit -g")
    failure = cli("check")[1].partition("\n\n")[0]
    assert re.findall(r"README\.md:\d", failure) == ["README.md:2", "README.md:3"]


def test_a_passing_run_names_the_command_that_it_ran(repo, cli):
    repo.skill("skills/one")
    repo.file("install.sh", 'mkdir -p "$HOME/.claude" && cp -r skills "$HOME/.claude/"\n')
    repo.commit()
    assert "really run (sh install.sh): 1 skill" in cli("check", "--install=sh install.sh")[1]


def test_a_consumer_is_explained_once(repo, cli):
    repo.npm(files=["skills"])
    repo.skill("skills/one", "name: one\n")
    explained = "pmcp is a tool that gives agents the skills of installed npm packages"
    assert cli("check")[1].count(explained) == 1


def test_an_exemption_is_shown_for_package_json_where_pytest_has_no_file(repo, cli):
    repo.npm(files=["skills/kept"])
    for folder in ("skills/kept", "skills/drafts/one"):
        repo.skill(folder)
    assert 'in package.json set: "pytest-skills": {"ignore": [' in cli("check")[1]


@pytest.mark.parametrize(("gone", "start"), [("two", "Failed: 1 skill lost"), ("", "Passed: ")])
def test_a_diff_ends_with_its_verdict(repo, cli, gone, start):
    for name in ("one", "two"):
        repo.skill(f".claude/skills/{name}")
    repo.commit()
    if gone:
        repo.git("rm", "-rq", f".claude/skills/{gone}")
    assert cli("diff", "HEAD")[1].splitlines()[-1].startswith(start)


def test_a_deleted_skill_is_counted_as_a_skill(repo, cli):
    for name in ("one", "two"):
        repo.skill(f".claude/skills/{name}")
    cli("accept")
    (repo.path / ".claude/skills/two/SKILL.md").unlink()
    assert "\nFailed: 1 of 2 skills affected by 1 cause;" in cli("check")[1]


def test_a_check_that_breaks_is_not_called_passed(repo):
    repo.skill(".claude/skills/one")
    repo.file("conftest.py", "def pytest_runtest_call(item):\n    raise RuntimeError('no')\n")
    output = repo.pytest("--skills").output
    assert "1 other test of skills failed" in output
    assert "Passed" not in output
