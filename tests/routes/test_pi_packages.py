"""`pi install`, from npm and from git."""

import json
import shutil

import pytest

needs_npm = pytest.mark.skipif(not shutil.which("npm"), reason="npm is not on PATH")
FROM_GIT = "git:github.com/acme/kit"


def routes(report):
    return {delivery["route"] for delivery in report["deliveries"]}


def package(repo, source, *skills, **manifest):
    repo.npm(**manifest)
    repo.file("README.md", f"```sh\npi install {source}\n```\n")
    for folder in skills or ("skills/tides",):
        repo.skill(folder)
    repo.commit()


@needs_npm
def test_a_tarball_for_pi_is_not_judged_for_consumers_that_nobody_chose(repo, as_json):
    package(repo, "npm:widget", "skills/sea/tides")
    report = as_json("check")
    assert report["findings"] == []
    assert report["skills"][0]["clients"]["pi"] == "found"
    assert routes(report) == {"pi-package"}


@needs_npm
def test_a_tarball_whose_manifest_lists_only_prompts_loses_its_skills(repo, as_json):
    repo.npm(pi={"prompts": ["./prompts"]})
    repo.skill("skills/tides")
    [finding] = as_json("check")["findings"]
    assert "lists prompts and no skills" in finding["message"]
    assert (finding["level"], finding["file"], finding["line"]) == ("fail", "package.json", 4)


@needs_npm
def test_npm_takes_the_tarball(repo, as_json):
    package(repo, "npm:widget@latest", files=["index.js"])
    assert [finding["code"] for finding in as_json("check")["findings"]] == ["not-in-artifact"]


def test_git_takes_the_commit(repo, as_json):
    package(repo, FROM_GIT, files=["index.js"], keywords=["pi-package"])
    report = as_json("check")
    assert report["findings"] == []
    assert report["skills"][0]["clients"]["pi"] == "found"
    assert routes(report) == {"pi-package"}


@pytest.mark.parametrize(
    ("given", "cause", "mended"),
    [
        ({"extensions": []}, "lists extensions and no skills", ["./skills"]),
        ({"skills": ["../../skills"]}, "leads out of the package", ["./skills"]),
        ({"skills": ["./skils"]}, "does not exist", ["./skils", "./skills"]),
        ({"skills": "./skills", "themes": []}, "is not a list of paths", ["./skills"]),
    ],
)
def test_the_manifest_is_the_cause_and_fix_mends_it(repo, cli, given, cause, mended):
    package(repo, FROM_GIT, pi=given)
    status, output = cli("check")
    assert status == 1
    assert cause in " ".join(output.split())
    cli("fix", "--apply")
    assert json.loads(repo.read("package.json"))["pi"]["skills"] == mended
    assert cli("check")[0] == 0


def test_listing_a_root_skill_keeps_the_usual_folders(repo, cli):
    repo.file("prompts/plan.md", "Plan.\n")
    repo.skill(".", "name: tides\ndescription: Explains tides.\n")
    repo.npm(private=True, keywords=["pi-package"])
    assert cli("check")[0] == 1
    cli("fix", "--apply")
    listed = json.loads(repo.read("package.json"))["pi"]
    assert listed == {"prompts": ["./prompts"], "skills": ["./SKILL.md"]}


def test_a_script_that_may_put_the_skills_in_place_makes_it_a_warning(repo, as_json):
    package(repo, FROM_GIT, pi={"skills": ["./dist/skills"]}, scripts={"prepare": "exit 1"})
    assert [finding["level"] for finding in as_json("check")["findings"]] == ["warn"]


@pytest.mark.parametrize("source", ["npm:other", "git:github.com/other/kit"])
def test_a_command_for_another_package_is_no_sign(repo, as_json, source):
    package(repo, source, private=True)
    assert "pi-package" not in routes(as_json("check"))


def test_a_command_for_another_release_is_named(repo, as_json):
    package(repo, f"{FROM_GIT}@v1")
    assert f"pi install {FROM_GIT}@v1" in json.dumps(as_json("check")["not_checked"])


@pytest.mark.parametrize(("key", "codes"), [({}, []), ({"themes": []}, ["outside-search-path"])])
def test_a_tarball_with_no_source_here_is_judged_for_pi(repo, as_json, tmp_path, key, codes):
    repo.npm(pi=key)
    repo.skill("skills/sea/tides")
    folder = shutil.move(repo.path / "skills", tmp_path / "package/skills").parent
    shutil.move(repo.path / "package.json", folder)
    tarball = shutil.make_archive(tmp_path / "widget", "gztar", tmp_path, "package")
    report = as_json("check", tarball)
    assert [finding["code"] for finding in report["findings"]] == codes
    assert set(report["skills"][0]["clients"]) == {"pi"}


def test_a_world_installs_with_pi(skill_world):
    skill_world.file("/src/kit/skills/tides/SKILL.md", "---\ndescription: Explains.\n---\n")
    skill_world.install("/src/kit", via="pi-package")
    assert skill_world.discover("pi").names == ["tides"]
