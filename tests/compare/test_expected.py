"""How a run is judged against `expected-skills.txt`."""

import shutil

import pytest

from pytest_skills import check

FILE = "expected-skills.txt"
LOST = "no-longer-arrives"
MANUAL = "name: one\ndescription: Does a thing.\ndisable-model-invocation: true\n"
BROKEN = ".agents/skills/broken"


@pytest.fixture
def project(repo, cli):
    for folder in (".claude/skills/one", ".claude/skills/two", "apps/web/.agents/skills/web"):
        repo.skill(folder)
    repo.skill(BROKEN, "name: broken\n")
    repo.commit()
    assert cli("accept")[0] == 0
    repo.commit()
    return repo


def news(report):
    return sorted((f.skill, f.code, f.level) for f in report.findings if not f.known)


def failed(outcome):
    return {(f["skill"], f["code"]) for f in outcome.findings("fail") if not f.get("known")}


def hide_from_claude(project, name):
    shutil.move(project.path / ".claude/skills" / name, project.path / ".agents/skills" / name)


@pytest.mark.parametrize(
    "change",
    [
        lambda project: shutil.rmtree(".claude/skills/one"),
        lambda project: hide_from_claude(project, "one"),
        lambda project: project.skill(".claude/skills/one", MANUAL),
    ],
    ids=["skill", "client", "offer"],
)
def test_a_loss_fails_with_its_line_and_the_file_is_not_written(project, cli, change):
    text = project.read(FILE)
    number = next(n for n, line in enumerate(text.split("\n"), 1) if line.startswith("one |"))
    change(project)
    status, output = cli("check")
    assert (status, f"{FILE}:{number}" in output, "cause:" in output) == (1, True, True)
    assert failed(project.check()) == {("one", LOST)}
    assert project.read(FILE) == text


def test_a_deleted_delivery_fails_though_another_remains(repo, cli):
    repo.skill("skills/one")
    repo.file("README.md", "```\nnpx skills add acme/kit\n```\n")
    manifest = repo.file(".claude-plugin/plugin.json", {"name": "kit"})
    repo.commit()
    cli("accept")
    manifest.unlink()
    assert [(f.code, f.delivery) for f in check().findings if f.fails] == [(LOST, "plugin kit")]


def test_recorded_findings_are_known_also_under_strict(project, cli):
    project.skill(".claude/skills/one", body="Read [this](docs/gone.md).\n")
    assert cli("check", "--strict")[0] == 1
    cli("accept", "--strict")
    status, output = cli("check", "--strict")
    assert (status, "0 failed; 5 known findings" in output) == (0, True), output
    assert project.check("--skills-strict").status == 0


def test_a_plain_accept_keeps_what_a_strict_one_recorded(project, cli):
    cli("accept", "--strict")
    assert "spec-violation" in project.read(FILE)
    assert "is up to date" in cli("accept")[1]


def test_a_finding_that_is_not_recorded_fails_as_without_the_file(project):
    project.skill(".agents/skills/other", "name: other\n")
    with_file = [finding for finding in news(check()) if finding[0] == "other"]
    (project.path / FILE).unlink()
    assert with_file == [finding for finding in news(check()) if finding[0] == "other"]
    assert "fail" in {level for _, _, level in with_file}


@pytest.mark.parametrize("folders", [[".claude/skills/three", ".agents/skills/four"], [BROKEN]])
def test_new_arrivals_and_mended_findings_give_one_warning(project, cli, folders):
    for folder in folders:
        project.skill(folder)
    assert news(check()) == [(FILE, "not-recorded", "warn")]
    status, output = cli("check")
    assert (status, "pytest-skills accept" in output) == (0, True)


def test_a_path_is_compared_only_with_its_own_lines(project, cli):
    shutil.rmtree(".claude/skills/one")
    assert cli("check", "apps/web")[0] == 0
    assert project.check("apps/web").status == 0
    project.skill("apps/web/.agents/skills/web", "name: web\n")
    assert ("web", LOST, "fail") in news(check("apps/web"))


def test_accepting_a_path_keeps_the_other_lines(project, cli):
    before = project.read(FILE)
    shutil.rmtree(".claude/skills/one")
    project.skill("apps/web/.agents/skills/zoo")
    cli("accept", "apps/web")
    assert project.read(FILE).startswith(f"{before}zoo | folder apps/web")


@pytest.mark.parametrize("select", ["-k{}", ".claude/skills::{}", ".claude/skills/{}"])
def test_only_a_selected_skills_loss_fails(project, select):
    project.skill(".claude/skills/one", MANUAL)
    shutil.rmtree("apps")
    other = project.check(select.format("two"))
    assert (other.status, other.findings()) == (0, []), other.output
    chosen = project.check(select.format("one"))
    assert (chosen.status, failed(chosen)) == (1, {("one", LOST)}), chosen.output


def test_a_named_client_is_compared_only_with_its_own_arrivals(project, cli, as_json):
    project.skill(".claude/skills/one", MANUAL)

    def lost(client):
        findings = as_json("check", "--client", client)["findings"]
        return [finding["skill"] for finding in findings if finding["code"] == LOST]

    assert (lost("opencode"), lost("claude-code")) == ([], ["one"])


def test_an_artifact_is_compared_only_with_its_own_lines(project, cli, as_json):
    source = project.skill("skills/packed")
    project.npm(files=["skills"])
    if not shutil.which("npm"):
        pytest.skip("npm is not installed")
    cli("accept")
    shutil.rmtree(".claude/skills/one")
    stage = project.report.parent / "stage"
    shutil.copytree(source.parent, stage / "package/skills/packed")
    shutil.copy("package.json", stage / "package")

    def archive():
        return shutil.make_archive(str(stage / "widget-1.0.0"), "gztar", stage, "package")

    status, output = cli("check", archive())
    assert status == 0, output
    (stage / "package/skills/packed/SKILL.md").unlink()
    findings = as_json("check", archive())["findings"]
    assert [finding["skill"] for finding in findings if finding["code"] == LOST] == ["packed"]


@pytest.mark.parametrize("selection", [[], ["-kone"]], ids=["all", "selected"])
def test_xdist_gives_the_same_result(project, selection):
    project.skill(".claude/skills/one", MANUAL)
    project.skill(".claude/skills/three")
    alone = project.check(*selection)
    spread = project.check(*selection, "-p", "xdist", "-n2", fresh=True)
    assert (spread.status, failed(spread)) == (1, {("one", LOST)}), spread.output
    assert sorted(spread.findings(), key=str) == sorted(alone.findings(), key=str)


def test_with_since_a_loss_fails_once_and_accept_settles_it(project, cli):
    shutil.rmtree(".claude/skills/two")
    project.skill(".claude/skills/one", MANUAL)
    assert news(check(since="HEAD")) == [("one", LOST, "fail"), ("two", LOST, "fail")]
    assert failed(project.check("--skills-since=HEAD")) == {("one", LOST), ("two", LOST)}
    cli("accept")
    assert cli("check", "--since=HEAD")[0] == 0
    assert project.check("--skills-since=HEAD").status == 0


def test_the_job_summary_shows_the_lines_that_accept_would_change(project, cli, monkeypatch):
    summary = project.report.with_name("summary.md")
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    shutil.rmtree(".claude/skills/one")
    project.skill(".claude/skills/three")
    project.check()
    shown = summary.read_text("utf-8")
    changed = [line for line in cli("accept")[1].splitlines() if line.startswith(("+ ", "- "))]
    assert [line.split(" | ")[0] for line in changed] == ["- one", "+ three"]
    assert "\n".join(changed) in shown


def test_fix_leaves_accepted_findings_alone(repo, cli):
    repo.file(".agents/skills/one/skill.md", "---\nname: one\ndescription: Does it.\n---\n")
    repo.commit()
    cli("accept")
    before = repo.contents()
    cli("fix", "--apply", "--all")
    assert repo.contents() == before
    (repo.path / FILE).unlink()
    cli("fix", "--apply", "--all")
    assert ".agents/skills/one/SKILL.md" in repo.contents()


def test_a_command_that_leaves_the_readme_and_still_works_only_warns(repo, cli):
    repo.skill("skills/one")
    repo.file("README.md", "`npx skills add acme/kit`\n")
    repo.commit()
    cli("accept")
    repo.file("README.md", "See the website.\n")
    assert news(check()) == [(FILE, "not-recorded", "warn")]
