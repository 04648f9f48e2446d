"""`--since` and `diff`."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import make_faults
import pytest

from pytest_skills import check
from pytest_skills.compare import sides

OUTCOME = dict.fromkeys(("skill", "path", "route", "client", "code"), "Found")
MISSPELLED = json.dumps({"format": 1, "skills": [], "findings": [], "outcomes": [OUTCOME]})
BROKEN = "name: old\n"


def found(report):
    return {(f.skill, f.code, f.level, f.known) for f in report.findings if f.level == "fail"}


@pytest.fixture
def project(repo):
    repo.skill(".claude/skills/deploy")
    repo.skill(".agents/skills/old", BROKEN)
    repo.commit()
    return repo


@pytest.mark.parametrize("options", [(), ("-p", "xdist", "-n2")])
def test_pytest_passes_what_is_known_and_fails_what_is_lost(project, options):
    outcome = project.check("--skills-since=HEAD", *options, fresh=bool(options))
    assert (outcome.status, {each["known"] for each in outcome.findings()}) == (0, {True})
    project.git("mv", ".claude/skills/deploy", "deploy")
    outcome = project.check("--skills-since=HEAD", *options, fresh=bool(options))
    assert (outcome.status, "FAILED .::since" in outcome.output) == (1, True)
    assert "fix:   move it back to .claude/skills/deploy" in outcome.output
    assert {each["kind"] for each in outcome.report["changes"]} == {"lost"}


def test_the_same_fault_in_a_new_skill_fails(project):
    project.skill(".agents/skills/new", "name: new\n")
    project.git("mv", ".agents/skills/old", ".agents/skills/moved")
    assert found(check(since="HEAD")) == {
        ("old", "missing-description", "fail", True),
        ("new", "missing-description", "fail", False),
    }


def test_a_skill_that_moves_and_still_arrives_is_no_change(project, cli):
    project.git("mv", ".claude/skills/deploy", ".claude/skills/renamed")
    status, output = cli("check", "--since=HEAD")
    assert (status, "no client gains or loses a skill" in output) == (0, True)
    assert "missing-description" not in output.partition("in the project:")[0]


def test_a_skill_moved_among_the_samples_is_lost_and_can_be_exempted(project):
    (project.path / "examples").mkdir()
    project.git("mv", ".claude/skills/deploy", "examples/deploy")
    assert ("deploy", "no-longer-arrives", "fail", False) in found(check(since="HEAD"))
    assert check(since="HEAD", ignore=["no-longer-arrives:examples/deploy"]).exit_code == 0


def test_what_could_not_be_checked_is_never_known(repo):
    repo.npm(files=["skills"], scripts={"prepack": "exit 1"})
    repo.skill("skills/one")
    repo.commit()
    assert check(since="HEAD").exit_code == 3


def test_the_old_revision_is_built_with_the_installed_dependencies(repo, cli):
    repo.npm(files=["skills"], scripts={"prepack": "node -e \"require('tool')\""})
    repo.file(".gitignore", "node_modules\n")
    repo.file("node_modules/tool/index.js", "require('fs').writeFileSync(__dirname + '/x', '')")
    repo.skill("skills/one")
    repo.commit()
    repo.npm(files=["dist"])
    before = repo.contents()
    status, output = cli("diff", "HEAD")
    assert (status, "lose one from package widget (npm): not-in-artifact" in output) == (1, True)
    assert repo.contents() == before


def test_the_checkout_and_the_index_are_not_touched(project, cli):
    project.skill(".claude/skills/staged")
    project.git("add", "-A")

    def state():
        files = (each for each in project.path.rglob("*") if each.is_file())
        return {each: (each.read_bytes(), each.stat().st_mtime_ns) for each in files}

    before = state()
    status, output = cli("diff", "HEAD")
    assert (status, "gain staged from folder . (project)" in output, state()) == (0, True, before)


def test_diff_fails_on_a_removed_skill_between_two_revisions(project, cli, as_json):
    project.git("rm", "-qr", ".claude")
    project.commit()
    assert (cli("diff", "HEAD~", "HEAD")[0], cli("diff", "HEAD", "HEAD~")[0]) == (1, 0)
    assert {each["after"] for each in as_json("diff", "HEAD~")["changes"]} == {"removed"}


def test_a_subfolder_is_compared_with_itself(repo):
    repo.skill("app/.agents/skills/old", BROKEN)
    repo.skill("web/.agents/skills/other")
    repo.commit()
    report = check("app", since="HEAD")
    assert (report.exit_code, report.changes) == (0, [])


@pytest.mark.skipif(
    os.name == "nt" and "WINEPREFIX" in os.environ, reason="Node.js cannot connect under wine 8"
)
def test_a_published_release_is_a_side(repo, registry, cli):
    repo.file(".npmrc", f"registry={registry.url}/\n")
    text = "---\nname: {0}\ndescription: Does it.\n---\nDo.\n"
    registry.npm("widget", {f"skills/{n}/SKILL.md": text.format(n) for n in ("one", "two")})
    repo.npm(files=["skills/one"])
    for folder in ("skills/one", "skills/two", ".claude/skills/ours"):
        repo.skill(folder)
    status, output = cli("diff", "npm:widget@1.0.0")
    assert (status, "lose two" in output, "ours" in output) == (1, True, False), output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_stored_report_is_a_side(project, as_json, tmp_path, encoding):
    stored = tmp_path / "known.json"
    stored.write_text(json.dumps(as_json("check"), indent=2), encoding, newline="\r\n")
    assert check(since=str(stored)).exit_code == 0
    assert check(since=str(stored), clients=["claude-code"]).changes == []
    project.git("mv", ".claude/skills/deploy", "deploy")
    assert check(since=str(stored)).exit_code == 1


def test_the_first_releases_report_is_a_side(repo):
    released = str(Path(__file__).parents[1] / "released/report-1.json")
    make_faults.write(repo.path, make_faults.project(make_faults.FAULTS))
    report = check(since=released)
    assert (report.exit_code, report.changes) == (0, [])
    assert any(each.known and each.level == "fail" for each in report.findings)
    shutil.move(".claude/skills/one-client", "one-client")
    assert ("one-client", "no-longer-arrives", "fail", False) in found(check(since=released))


@pytest.mark.parametrize("where", ["plugin", "catalog", None])
def test_a_plugin_whose_skills_change_needs_a_new_version(repo, where):
    def publish(version):
        entry, manifest = {"name": "kit", "source": "./"}, {"name": "kit"}
        {"plugin": manifest, "catalog": entry}.get(where, {})["version"] = version
        catalog = {"name": "shop", "owner": {"name": "Acme"}, "plugins": [entry]}
        repo.file(".claude-plugin/marketplace.json", catalog)
        repo.file(".claude-plugin/plugin.json", manifest)

    def codes():
        return [(each.code, each.level) for each in check(since="HEAD").findings]

    publish("1.0.0")
    repo.skill("skills/one")
    repo.commit()
    assert codes() == []
    repo.file("skills/one/notes.md", "More.")
    assert codes() == ([("stale-version", "warn")] if where else [])
    publish("1.0.1")
    assert codes() == []


def test_the_job_summary_has_the_difference_after_the_verdict(project, cli, monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    project.skill(".claude/skills/new")
    assert "::error" not in cli("check", "--since=HEAD")[1]
    assert (
        (tmp_path / "summary")
        .read_text()
        .partition(".**\n\n")[2]
        .startswith("### changes since HEAD")
    )


def test_two_versions_of_a_client(repo, cli):
    repo.skill(".agents/skills/deploy")
    assert cli("diff", "--from=codex", "--to=codex@0.93.0") == (
        1,
        "from codex to codex@0.93.0:\n  codex loses deploy from folder . (project):"
        " outside-search-path\n\nFailed: 1 skill lost by some client, and 0 gained.\n",
    )


@pytest.mark.real
def test_the_real_program_answers_for_a_version(repo, cli):
    repo.skill(".agents/skills/deploy")
    status, output = cli("diff", "--from=codex@0.93.0", "--to=codex", "--real")
    assert (status, "asking the real codex@0.93.0" in output) == (0, True)
    assert "codex gains deploy" in output


@pytest.mark.parametrize(
    ("arguments", "content", "message"),
    [
        (["check", "--since=--all"], "", "is not a revision"),
        (["check", "--since=nowhere"], "", "is not a revision"),
        (["check", f"--since={'a' * 301}"], "", "limit of 300"),
        (["check", "--since=absent.json"], "", "file not found"),
        (["check", "--since=r.json"], '{\n"format": 1,\n]', "r.json:3: it is not valid JSON"),
        (["check", "--since=r.json"], '{"format": 2}', "its format is not 1"),
        (
            ["check", "--since=r.json"],
            '{"format": 1, "skills": [1]}',
            'skills[0] has no text "name"',
        ),
        (["check", "--since=r.json"], MISSPELLED, 'has "Found" for a code'),
        (["diff", "main"], "", "both a folder and a revision"),
        (["diff"], "", "give either OLD"),
        (["diff", "--from=codex", "--to=gemini"], "", "two versions of one client"),
        (["diff", "--from=codex", "--to=codex@latest"], "", "add --real"),
    ],
)
def test_a_wrong_side_is_a_usage_error(project, cli, arguments, content, message):
    project.file("r.json", content)
    project.file("main/file")
    status, output = cli(*arguments)
    assert (status, message in output) == (2, True), output


def test_a_report_past_the_limit_is_refused(project, cli):
    with (project.path / "r.json").open("wb") as file:
        file.truncate(33 * 2**20)
    assert "passes the limit of 32 MiB" in cli("check", "--since=r.json")[1]


def test_a_revision_checked_out_inside_the_project_is_not_taken_for_its_skills(
    project, monkeypatch
):
    (project.path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(project.path / "scratch"))
    # The worst case: git is done before the working tree is read.
    monkeypatch.setattr(sides, "_in_background", lambda export, then: (export(), then())[0])
    assert {skill.path for skill in check(since="HEAD").skills} == {
        ".agents/skills/old",
        ".claude/skills/deploy",
    }
