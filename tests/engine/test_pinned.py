"""Levels and advice that a small slip in grading would change unseen."""

import pytest


def test_strict_turns_a_warning_into_a_failure(repo):
    repo.skill(".claude/skills/one", body="See [the guide](guide.md).\n")
    lenient = repo.check()
    assert (lenient.status, lenient.codes("warn")) == (0, {("one", "broken-link")})
    strict = repo.check("--skills-strict")
    assert (strict.status, strict.codes("fail")) == (1, {("one", "broken-link")})
    assert strict.findings("warn") == []


def test_a_package_owes_no_skill_in_a_dot_folder(repo):
    repo.npm(files=["index.js"])
    repo.file("index.js")
    repo.skill(".internal/skills/one")
    outcome = repo.check()
    assert (outcome.status, outcome.findings()) == (0, [])
    assert outcome.purposes == {".internal/skills/one": ["collection"]}


@pytest.mark.parametrize("for_intent", ["a", "b"])
def test_a_failure_and_a_warning_of_one_cause_are_one_failure(repo, for_intent):
    # Two tarballs of one name hold the skill, and pmcp is the target of only one.
    repo.skill("skills/one", "name: one\n")
    repo.file("pytest.ini", "[pytest]\nskills_ship = /skills/one\n")
    repo.npm(private=True, workspaces=["a", "b"])
    for folder, name in (("a", "@acme/widget"), ("b", "acme-widget")):
        repo.file(
            f"{folder}/copy.js", "require('fs').cpSync('../skills', 'skills', {recursive: true})"
        )
        repo.npm(
            folder,
            name=name,
            files=["skills"],
            scripts={"prepack": "node copy.js"},
            keywords=["tanstack-intent"] if folder == for_intent else [],
        )
    outcome = repo.check()
    assert outcome.status == 1
    of_pmcp = [each for each in outcome.findings() if each["client"] == "pmcp"]
    assert [(each["level"], each["code"]) for each in of_pmcp] == [("fail", "missing-description")]


def test_a_skill_that_is_owed_by_one_of_its_paths_fails_once(repo):
    # The link in skills/ is owed; the folder itself only lies in the package.
    repo.npm(files=["index.js"])
    repo.file("index.js")
    repo.skill("docs/one")
    repo.link("skills/one", "docs/one")
    outcome = repo.check()
    assert outcome.status == 1
    assert [(each["level"], each["code"]) for each in outcome.findings()] == [
        ("fail", "not-in-artifact")
    ]


def test_a_skill_is_not_told_to_move_onto_its_namesake(repo):
    repo.skill(".claude/skills/one", body="One way.\n")
    repo.skill(".agents/skills/one", body="Another way.\n")
    outcome = repo.check("--skills-client=codex")
    [lost] = outcome.findings("fail")
    assert (lost["path"], lost["code"]) == (".claude/skills/one", "outside-search-path")
    assert "takes the different .agents/skills/one/SKILL.md" in lost["message"]
    assert "rename one" in lost["fix"]
    assert "move" not in lost["fix"]
