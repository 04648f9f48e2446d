"""What `check` and `fix` do where links cannot be made, as for an ordinary account on Windows."""

import os

import pytest

from pytest_skills import check

BOTH = "--client=claude-code,codex"


@pytest.fixture
def _links_refused(monkeypatch):
    def refuse(*arguments, **keywords):
        error = OSError("A required privilege is not held by the client")
        error.winerror = 1314
        raise error

    monkeypatch.setattr(os, "symlink", refuse)


@pytest.mark.usefixtures("_links_refused")
@pytest.mark.parametrize("mirrored", [[], [".claude/skills/both", ".agents/skills/both"]])
def test_without_the_right_to_make_links_fix_copies(repo, cli, mirrored):
    for folder in (".claude/skills/one", *mirrored):
        repo.skill(folder)
    assert "put a copy of" in cli("check", BOTH)[1]
    assert (cli("fix", "--apply", BOTH)[0], cli("check", BOTH)[0]) == (0, 0)
    assert repo.read(".agents/skills/one/SKILL.md") == repo.read(".claude/skills/one/SKILL.md")


@pytest.mark.parametrize(
    ("link", "target"),
    [
        (".claude", ".agents"),
        (".claude/skills", "../.agents/skills"),
        (".claude/skills/one", "../../.agents/skills/one/"),
    ],
)
def test_a_link_that_was_checked_out_as_text_is_the_cause(repo, cli, link, target):
    repo.skill(".agents/skills/one")
    repo.file(link, target)
    [finding] = check(clients=["claude-code", "codex"]).findings
    assert finding.code == "link-not-followed"
    assert finding.cause == f"{link} is a link to {target} that git checked out as a text file"
    before = repo.contents()
    assert (cli("fix", "--apply", BOTH)[0], repo.contents()) == (1, before)


def test_another_file_in_the_way_is_not_taken_for_a_link(repo):
    repo.skill(".agents/skills/one")
    repo.file(".claude/skills", "../elsewhere")
    [finding] = check(clients=["claude-code", "codex"]).findings
    assert (finding.code, finding.edits) == ("outside-search-path", ())
