"""Every package is checked wherever it lies, and what cannot be packed is said."""

import pytest

from pytest_skills import check

APPLICATION = '[project]\nname = "app"\nversion = "1"\n[build-system]\nrequires = []\n[tool.{}'


def levels(report):
    return {(finding.skill, finding.level, finding.code) for finding in report.findings}


def unchecked(report):
    return {each.path for each in report.not_checked}


def test_an_npm_package_in_a_subfolder_is_named_by_its_path(repo):
    repo.npm("cli", files=["dist"])
    repo.skill("cli/skills/one")
    (finding,) = check(repo.path).findings
    assert (finding.level, finding.file) == ("fail", "cli/package.json")
    assert finding.cause.startswith("cli/package.json:4 ")


def test_a_package_above_the_path_answers_only_for_what_is_below_it(repo):
    repo.npm(files=["skills"])
    repo.skill("skills/group/one")
    repo.skill("skills/broken", "broken")
    repo.skill("examples/demo")
    report = check(repo.path / "skills/group")
    assert [(each.skill, each.route, each.code) for each in report.outcomes] == [
        ("one", "npm", "found")
    ]
    assert check(repo.path / "examples").artifacts == []


@pytest.mark.parametrize(
    ("folder", "manifest"),
    [
        ("skills/one", {}),
        ("skills/one/scripts", {}),
        ("tools/editor", {"engines": {"vscode": "*"}, "files": ["skills"]}),
        ("examples/demo", {"files": ["skills"]}),
    ],
)
def test_what_is_no_product_is_not_packed(repo, folder, manifest):
    repo.npm("root", private=True)
    repo.npm(folder, scripts={"prepack": "exit 1"}, description="For a skill", **manifest)
    repo.skill("skills/one")
    report = check(repo.path)
    assert (report.findings, report.artifacts) == ([], [])


@pytest.mark.parametrize(
    "setting",
    ["uv]\npackage = false", "pdm]\ndistribution = false", "poetry]\npackage-mode = false"],
)
def test_an_application_is_listed_and_not_built(repo, setting):
    repo.file("app/pyproject.toml", APPLICATION.format(setting))
    repo.skill("app/skills/one")
    report = check(repo.path)
    assert (report.findings, unchecked(report)) == ([], {"app/pyproject.toml"})


def test_other_ecosystems_are_listed_unless_their_skills_are_for_contributors(repo):
    repo.file("go/go.mod", "module kit\n")
    repo.skill("go/skills/one")
    repo.file("rust/Cargo.toml", '[package]\nname = "kit"\n')
    repo.skill("rust/.claude/skills/two")
    repo.npm("rust", private=True)
    assert unchecked(check(repo.path)) == {"go/go.mod"}


@pytest.mark.parametrize(("files", "failures"), [(["skills"], 0), (["dist"], 1)])
def test_any_artifact_meets_skills_ship(repo, files, failures):
    repo.npm(private=True, workspaces=["packages/*"])
    repo.npm("packages/a", name="a")
    copy = "node -e \"require('fs').cpSync('../../docs', 'skills', {recursive: true})\""
    repo.npm("packages/b", name="b", files=files, scripts={"prepack": copy})
    repo.skill("docs/one")
    assert len(check(repo.path, ship=["docs/*"]).findings) == failures


def test_a_skill_that_a_build_copies_in_must_arrive_whole(repo):
    repo.npm(private=True, workspaces=["cli"])
    copy = "node -e \"require('fs').cpSync('../skills', 'skills', {recursive: true})\""
    repo.npm("cli", files=["skills/*/SKILL.md"], scripts={"prepack": copy})
    repo.skill("skills/one", body="Read [this](guide.md).")
    repo.file("skills/one/guide.md")
    assert levels(check(repo.path)) == {("one", "fail", "file-not-in-artifact")}


@pytest.mark.parametrize(
    "files", [["skills/kit-a"], ["skills", "!skills/rel*"], ["skills/README.md"]]
)
def test_a_skill_that_files_does_not_select_fails(repo, files):
    repo.npm(files=files)
    repo.skill("skills/kit-a")
    repo.skill("skills/release")
    assert ("release", "fail", "not-in-artifact") in levels(check(repo.path))


def test_a_consumer_that_nobody_chose_only_warns(repo):
    repo.npm()
    repo.skill("skills/notes")
    repo.skill("plugins/notes", body="Another text.")
    assert {finding.level for finding in check(repo.path).findings} == {"warn"}
    assert check(repo.path, clients=["pmcp"]).exit_code == 1


def test_a_failed_build_hides_nothing_and_passes_nothing(repo):
    repo.npm(scripts={"prepack": "exit 1"})
    repo.skill("skills/fine")
    repo.file("skills/broken/SKILL.md", "No frontmatter.")
    report = check(repo.path)
    assert levels(report) == {
        ("fine", "fail", "could-not-check"),
        ("broken", "fail", "could-not-check"),
        ("broken", "fail", "bad-frontmatter"),
    }
    assert {each.code for each in report.outcomes if each.route == "npm"} == {"could-not-check"}
    assert unchecked(report) == {"package.json"}


def test_no_row_of_a_skill_whose_build_failed_reads_ok(repo):
    repo.npm(scripts={"prepack": "exit 1"})
    repo.skill("skills/one")
    lines = repo.check("-v").output.splitlines()
    rows = [line.split() for line in lines if line.startswith("one ")]
    assert [row[1] for row in rows] == ["FAIL"]


def test_a_private_workspace_root_with_skills_of_its_own_is_listed(repo):
    repo.npm(private=True, workspaces=["packages/*"])
    repo.npm("packages/a", name="a")
    repo.skill("docs/skills/one")
    repo.link(".claude/skills/one", "docs/skills/one")
    assert unchecked(check(repo.path)) == {"package.json"}
