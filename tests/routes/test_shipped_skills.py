import io
import json
import shutil
import subprocess
import sys
import tarfile

import pytest

PYPROJECT = """\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"
[project]
name = "widget"
version = "1.0.0"
[tool.hatch.build.targets.wheel]
"""
FOLDED = "name: one\ndescription: >\n  Does it\n"


def tarball(path, files):
    with tarfile.open(path, "w:gz") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return f"--skills-artifact={path}"


def test_only_publishable_packages_that_hold_a_skill_are_packed(repo):
    failing = {"prepack": "exit 1"}
    repo.npm(private=True, workspaces=["packages/*"], scripts=failing)
    repo.npm("packages/bare", name="bare", scripts=failing)
    repo.npm("packages/kit", name="@acme/kit", files=["dist"])
    for folder in ("skills/root", "packages/kit/skills/lost", "packages/bare/.claude/skills/ours"):
        repo.skill(folder)
    outcome = repo.check()
    assert outcome.codes() == {("lost", "not-in-artifact")}
    assert outcome.purposes == {
        "packages/bare/.claude/skills/ours": ["project"],
        "packages/kit/skills/lost": ["shipped"],
        "skills/root": ["collection"],
    }


def test_the_printed_exemption_works(repo):
    repo.npm(files=["dist"])
    repo.skill("skills/one")
    exemption = repo.check().output.partition("set: ")[2].splitlines()[0]
    repo.npm(files=["dist"], **json.loads(f"{{{exemption}}}"))
    assert repo.check().status == 0


def test_a_package_that_is_no_delivery_warns_once_unless_a_skill_must_ship(repo):
    repo.npm(files=["dist"])
    repo.file(".claude-plugin/plugin.json", {"name": "kit"})
    repo.skill("skills/plugged")
    repo.skill("docs/loose")
    outcome = repo.check()
    assert outcome.status == 0
    assert outcome.codes() == {
        ("widget", "not-in-artifact"),
        ("loose", "outside-search-path"),
    }
    demanded = repo.check("-o", "skills_ship=docs/* gone/*")
    lost = {(name, "not-in-artifact") for name in ("loose", "plugged")}
    assert demanded.codes("fail") == {*lost, ("gone/*", "no-such-skill")}


@pytest.mark.parametrize(
    ("manifest", "failures"),
    [({}, {("deep", "too-deep")}), ({"keywords": ["tanstack-intent"], "repository": "a/b"}, set())],
)
def test_the_default_consumer_follows_the_manifest(repo, manifest, failures):
    repo.npm(**manifest)
    repo.skill("skills/a/b/deep")
    assert repo.check().codes("fail") == failures


def test_a_skill_shipped_elsewhere_must_load_alone(repo):
    repo.npm(files=["data"])
    repo.skill("data/a/b/served")
    repo.skill("data/mute", "name: mute\n")
    outcome = repo.check()
    assert outcome.codes("fail") == {("mute", "missing-description")}
    assert ("served", "outside-search-path") in outcome.codes("warn")


def test_files_named_by_link_in_code_or_in_prose_must_arrive(repo):
    repo.npm(files=["skills/one/SKILL.md", "skills/one/kept.md"])
    body = "[a](a%20b.md), `${DIR}/scripts/run.py`, notes.txt. See kept.md, README.md, x/other.md"
    repo.skill("skills/one", body=body)
    repo.file("skills/one/kept.md", "Then [more](refs/more.md).")
    for name in ("a b.md", "scripts/run.py", "notes.txt", "refs/more.md", "other.md", "unused.md"):
        repo.file(f"skills/one/{name}")
    outcome = repo.check()
    assert {each["code"] for each in outcome.report["outcomes"]} == {"file-not-in-artifact"}
    lost = {each["message"].partition(" is not")[0] for each in outcome.findings("fail")}
    assert lost == {
        f"skills/one/{n}" for n in ("a b.md", "scripts/run.py", "notes.txt", "refs/more.md")
    }


def test_a_generated_skill_is_checked_and_meets_a_requirement(repo):
    script = "fs=require('fs');fs.mkdirSync('skills/made',{recursive:true});"
    repo.file(
        "make.js", script + "fs.writeFileSync('skills/made/SKILL.md','---\\nname: made\\n---')"
    )
    repo.npm(files=["skills"], scripts={"prepack": "node make.js"})
    outcome = repo.check("-o", "skills_require=made,absent")
    assert outcome.codes("fail") == {("made", "missing-description"), ("absent", "no-such-skill")}
    assert not (repo.path / "skills").exists()


def test_a_failed_build_or_a_missing_npm_is_never_a_lost_skill(repo, monkeypatch):
    repo.npm(scripts={"prepack": "echo ::error::last words && exit 1"})
    repo.skill("skills/one")
    outcome = repo.check()
    assert (outcome.status, outcome.codes()) == (1, {("one", "could-not-check")})
    assert "last words" in outcome.output
    assert not any(line.lstrip().startswith("::") for line in outcome.output.splitlines())
    monkeypatch.setenv("PATH", str(repo.path))
    assert repo.check().codes() == {("one", "could-not-check")}


def test_a_given_artifact_is_checked_instead_of_building(repo, tmp_path):
    repo.npm(scripts={"prepack": "exit 1"})
    text = repo.skill("skills/one").read_text()
    repo.skill("skills/two")
    files = {"package/package.json": '{"name": "widget"}', "package/skills/one/SKILL.md": text}
    assert repo.check(tarball(tmp_path / "w.tgz", files)).codes() == {("two", "not-in-artifact")}


def test_artifacts_alone(repo, tmp_path):
    def given(name, skill):
        manifest = f'{{"name": "{name}"}}'
        files = {"package/package.json": manifest, "package/skills/one/SKILL.md": skill}
        return tarball(tmp_path / f"{name}.tgz", files)

    folded = given("folded", f"---\n{FOLDED}---\n")
    linking = given("linking", f"---\n{FOLDED}---\n[guide](references/guide.md)")
    assert repo.check(folded).status == 0
    assert repo.check(folded, "--skills-client=pmcp@0.1.0").codes("fail") == {
        ("one", "description-misread")
    }
    outcome = repo.check(folded, linking)
    assert [(each["code"], each["artifact"]) for each in outcome.findings("fail")] == [
        ("file-not-in-artifact", "linking.tgz")
    ]
    hostile = tarball(tmp_path / "evil.tgz", {"package/../../evil": ""})
    assert repo.check(hostile).codes() == {("evil.tgz", "could-not-check")}


def test_an_sdist_alone_is_judged_by_its_wheel(repo, tmp_path):
    repo.file("pyproject.toml", PYPROJECT + 'exclude = ["lost"]\n')
    repo.file("widget/__init__.py")
    for name in ("kept", "lost"):
        repo.skill(f"widget/.agents/skills/{name}")
    command = [sys.executable, "-m", "build", f"--outdir={tmp_path}"]
    subprocess.run(command, check=True, capture_output=True)
    shutil.rmtree(repo.path / "widget")
    (repo.path / "pyproject.toml").unlink()
    assert repo.check(f"--skills-artifact={next(tmp_path.glob('*.whl'))}").status == 0
    outcome = repo.check(f"--skills-artifact={next(tmp_path.glob('*.tar.gz'))}")
    assert outcome.codes() == {("lost", "not-in-artifact")}


def test_a_moved_skill_is_followed_and_its_namesake_does_not_stand_in_for_a_lost_one(repo):
    repo.file("move.js", "require('fs').cpSync('docs/a', 'skills', {recursive: true})")
    repo.npm(files=["skills"], scripts={"prepack": "node move.js"})
    for group in "ab":
        repo.skill(f"docs/{group}/setup", f"name: setup\ndescription: Sets up {group}\n")
    outcome = repo.check("-o", "skills_ship=docs")
    assert [each["path"] for each in outcome.findings("fail")] == ["docs/b/setup"]
    assert list(outcome.purposes) == ["docs/a/setup", "docs/b/setup"]


def given(tmp_path, version="1.0.0", **skills):
    files = {f"package/skills/{name}/SKILL.md": text for name, text in skills.items()}
    files["package/package.json"] = f'{{"name": "widget", "version": "{version}"}}'
    return tarball(tmp_path / f"widget-{version}.tgz", files)


def test_a_given_artifact_must_have_a_skill_and_each_required_one(repo, tmp_path):
    text = repo.skill(".claude/skills/one").read_text()
    assert repo.check(given(tmp_path)).codes() == {("widget", "no-such-skill")}
    other = given(tmp_path, two=text.replace("one", "two"))
    assert repo.check(other).status == 0
    assert repo.check(other, "-o", "skills_require=one").codes() == {("one", "no-such-skill")}


def test_a_given_artifact_whose_source_has_moved_on(repo, tmp_path):
    repo.npm()
    text = repo.skill("skills/one").read_text()
    assert repo.check(given(tmp_path, one=text.replace("\n", "\r\n"))).findings() == []
    older = repo.check(given(tmp_path, one=f"{text}Once."))
    assert older.codes("warn") == {("one", "stale-artifact")}
    outcome = repo.check("-v", given(tmp_path, "0.9.0", one=text))
    assert outcome.codes("warn") == {("widget", "stale-artifact")}
    assert "widget-0.9.0.tgz is widget 0.9.0" in outcome.output


def test_every_file_of_a_shell_glob_is_checked(repo, tmp_path):
    repo.npm()
    first = given(tmp_path, one=repo.skill("skills/one").read_text())
    second = given(tmp_path, "1.1.0").partition("=")[2]
    failures = repo.check(first, second).findings("fail")
    assert [each["artifact"] for each in failures] == ["widget-1.1.0.tgz"]


def test_a_copy_packed_as_lowercase_skill_md_only_warns(repo):
    repo.file("pyproject.toml", PYPROJECT)
    repo.file("widget/__init__.py")
    repo.file("widget/skill.md", repo.skill("skills/widget").read_text())
    outcome = repo.check()
    assert outcome.status == 0
    assert outcome.codes() == {("widget", "outside-search-path")}
    assert "it is installed as widget/skill.md" in outcome.output
    repo.file("widget/skill.md", "# The skill command\n")
    assert repo.check().codes("fail") == {("widget", "not-in-artifact")}


@pytest.mark.parametrize("kept", ["one", "other"])
def test_a_wheel_that_copies_some_top_level_skills_leaves_the_rest_out(repo, kept):
    repo.file("pyproject.toml", PYPROJECT)
    repo.file("widget/__init__.py")
    for folder in ("skills/one", "skills/two", f"widget/.agents/skills/{kept}"):
        repo.skill(folder)
    assert ("two", "not-in-artifact") in repo.check().codes("fail")


def test_the_advice_for_a_skill_at_a_python_projects_top_gives_it_a_folder(repo):
    repo.file("pyproject.toml", PYPROJECT)
    repo.file("widget/__init__.py")
    repo.skill(".", "name: one\ndescription: Does it\n")
    mapping = '"SKILL.md" = "widget/.agents/skills/one/SKILL.md"'
    assert f"add {mapping} to" in repo.check("-o", "skills_ship=/SKILL.md").output
    repo.file("pyproject.toml", f"{PYPROJECT}force-include = {{ {mapping} }}\n")
    assert repo.check().findings() == []
