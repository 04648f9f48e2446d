"""A file with a skill's frontmatter and nearly the right name is never passed in silence."""

import pytest

from pytest_skills import check

TEXT = "---\nname: two\ndescription: Does a thing.\n---\nDo it.\n"
COMMAND = "```sh\nnpx skills add acme/kit\n```\n"


@pytest.fixture
def kit(repo):
    repo.file("README.md", COMMAND)
    repo.skill("skills/one")
    # Only the remote says that the command's acme/kit is this repository.
    repo.commit()
    return repo


def failures(report):
    return {(finding.skill, finding.code) for finding in report.findings if finding.fails}


def listed(report):
    return [entry.path for entry in report.not_checked]


@pytest.mark.parametrize(
    ("file", "target"),
    [
        (".claude/skills/two/SKILLS.md", ".claude/skills/two/SKILL.md"),
        ("skills/two/SKILL.md.txt", "skills/two/SKILL.md"),
        ("skills/two/Two.Skill.MD", "skills/two/SKILL.md"),
        ("skills/flow/two.skill.md", "skills/two/SKILL.md"),
        ("skills/skills.md", "skills/two/SKILL.md"),
        (".claude/skills/two.skill.md", ".claude/skills/two/SKILL.md"),
        ("two/skill.md", "two/SKILL.md"),
    ],
)
def test_where_a_delivery_looks_it_fails_and_fix_moves_it(kit, cli, file, target):
    kit.file(file, TEXT)
    kit.commit()
    assert failures(check(kit.path)) == {("two", "wrong-file-name")}
    cli("fix", "--apply")
    assert kit.read(target) == TEXT
    assert failures(check(kit.path)) == set()


def test_it_fails_in_the_skills_folder_of_a_plugin(repo):
    repo.file("plugins/kit/.claude-plugin/plugin.json", {"name": "kit"})
    repo.skill("plugins/kit/skills/one")
    repo.file("plugins/kit/skills/two/SKILLS.md", TEXT)
    assert failures(check(repo.path)) == {("two", "wrong-file-name")}


def test_a_lone_one_at_the_root_fails_once(repo):
    repo.file("skill.md", TEXT)
    report = check(repo.path)
    assert [finding.code for finding in report.findings] == ["wrong-file-name"]
    assert report.exit_code == 1


@pytest.mark.parametrize(
    "file",
    [
        "docs/guide/skill.md",
        "tests/skills/two/SKILLS.md",
        "skills/one/references/two.skill.md",
        "skills/one/SKILL.md.txt",
        "skill.md",
    ],
)
def test_elsewhere_it_is_listed(kit, file):
    kit.file(file, TEXT)
    report = check(kit.path)
    assert (report.findings, listed(report)) == ([], [file])


def test_a_copy_of_a_skill_that_arrives_is_listed(kit):
    kit.skill("skills/two")
    kit.file("site/skill.md", TEXT)
    report = check(kit.path)
    assert (report.findings, listed(report)) == ([], ["site/skill.md"])


@pytest.mark.parametrize("file", ["skills/two/skill.md", "skills/two.skill.md"])
def test_a_command_may_install_it_under_the_right_name(repo, file):
    repo.skill("skills/one")
    repo.file(file, TEXT)
    lines = f"mkdir -p ~/.claude/skills/two\ncp {file} \\\n  ~/.claude/skills/two/SKILL.md"
    repo.file("README.md", f"```sh\n{lines}\n```\n")
    report = check(repo.path)
    assert report.findings == []
    assert file in listed(report)


def test_a_page_without_a_skills_frontmatter_is_no_skill(kit):
    kit.file("skills/SKILLS.md", "# Our skills\n")
    kit.file("docs/skill.md", "---\ndescription: A page.\n---\n")
    report = check(kit.path)
    assert (report.findings, listed(report)) == ([], [])


def test_skills_ignore_exempts_it(kit):
    kit.file("skills/two/SKILLS.md", TEXT)
    assert check(kit.path, ignore=["skills/two"]).findings == []


def test_when_it_is_all_that_there_is_the_failure_names_it(repo):
    repo.file("kit/skill.md", TEXT)
    (finding,) = check(repo.path).findings
    assert "kit/skill.md" in finding.cause
    assert "start in the project's folder" not in finding.fix
