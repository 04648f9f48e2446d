"""Advice about a project's own skills names the true cause, and asks for no more than is needed."""

import shlex

import pytest

from pytest_skills import check

BOTH = ["claude-code", "codex"]


@pytest.fixture
def mirrored(repo):
    repo.skill(".agents/skills/style")
    repo.link(".claude/skills/style", ".agents/skills/style")


def run_advised_command(repo, finding):
    repo.git(*shlex.split(finding.fix.partition("run: git ")[2].partition(" (")[0]))


def test_two_links_are_made_where_two_serve(repo, cli, mirrored):
    repo.skill(".cursor/skills/figma")
    status, output = cli("fix", "--apply", "--client=claude-code,codex,cursor,copilot")
    assert (status, output.count("new link ")) == (0, 2)


def test_a_dead_link_is_not_to_be_mirrored(repo, mirrored):
    repo.link(".claude/skills/gone", ".agents/skills/gone")
    findings = check(clients=BOTH).findings
    assert {(each.code, each.fixable) for each in findings} == {("broken-link", False)}


def test_a_mirror_for_windows_is_a_copy(repo):
    for folder in (".agents/skills/style", ".claude/skills/style", ".claude/skills/more"):
        repo.skill(folder)
    fixes = {each.code: each.fix for each in check(windows=True).findings}
    assert fixes == {"mirror-partial": "put a copy of it at .agents/skills/more"}


def test_only_the_ignored_link_of_a_committed_skill_is_missing_from_a_clone(repo, cli, mirrored):
    repo.file(".gitignore", ".claude/\n")
    repo.commit()
    output = cli("check", "--client=claude-code,codex")[1]
    assert ".claude/skills/style/SKILL.md is not in a fresh clone" in output
    [finding] = check(clients=BOTH).findings
    run_advised_command(repo, finding)
    assert check(clients=BOTH).findings == []


def test_adding_an_ignored_skill_as_advised_adds_no_key(repo):
    repo.skill(".claude/skills/one")
    repo.file(".claude/skills/one/key.pem", "private")
    repo.file(".gitignore", ".claude/\n*.pem\n")
    repo.commit()
    [finding] = check().findings
    run_advised_command(repo, finding)
    assert repo.git("ls-files").split() == [b".claude/skills/one/SKILL.md", b".gitignore"]


@pytest.mark.parametrize(
    ("key", "clients", "codes"),
    [
        ("disable-model-invocation", BOTH, []),
        ("disable-model-invocation", ["codex"], ["spec-violation"]),
        ("read-by-nobody", BOTH, ["spec-violation"]),
    ],
)
def test_a_key_that_a_client_in_use_reads_is_no_spec_violation(repo, key, clients, codes):
    repo.skill(".agents/skills/wipe", f"name: wipe\ndescription: Wipes.\n{key}: true\n")
    if key.startswith("disable"):
        policy = "policy:\n  allow_implicit_invocation: false\n"
        repo.file(".agents/skills/wipe/agents/openai.yaml", policy)
    repo.link(".claude/skills", ".agents/skills")
    assert [each.code for each in check(clients=clients, strict=True).findings] == codes
