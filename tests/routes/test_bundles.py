"""Committed .zip and .skill files."""

import zipfile

import pytest

from pytest_skills import check

TEXT = "---\nname: tides\ndescription: Does a thing.\n---\n"


def bundle(repo, name, files):
    with zipfile.ZipFile(repo.file(name), "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)


def graded(**options):
    return [(each.level, each.code) for each in check(**options).findings]


@pytest.mark.parametrize("top", ["", "tides/"])
@pytest.mark.parametrize("name", ["tides.skill", "dist/tides-1.2.0.zip"])
def test_a_bundle_like_its_source_is_a_delivery_that_passes(repo, name, top):
    repo.file("skills/tides/SKILL.md", TEXT)
    bundle(repo, name, {f"{top}SKILL.md": TEXT.replace("\n", "\r\n")})
    report = check()
    assert report.findings == []
    assert f"bundle {name.replace('-1.2.0', '')}" in {each.delivery for each in report.outcomes}


def test_a_bundle_whose_source_has_moved_on_warns(repo):
    repo.file("skills/tides/SKILL.md", f"{TEXT}More.")
    bundle(repo, "tides.skill", {"tides/SKILL.md": TEXT})
    assert graded() == [("warn", "stale-artifact")]


@pytest.mark.parametrize("body", ["Run `scripts/go.py`.", "Run [it](scripts/go.py)."])
def test_a_bundle_that_lacks_a_file_of_its_skill_fails_once(repo, body):
    repo.file("skills/tides/SKILL.md", TEXT + body)
    repo.file("skills/tides/scripts/go.py")
    bundle(repo, "tides.skill", {"tides/SKILL.md": TEXT + body})
    assert graded() == [("fail", "file-not-in-artifact")]


def test_a_bundle_without_its_skill_file_fails_and_a_namesake_is_no_bundle(repo):
    repo.file("skills/tides/SKILL.md", TEXT)
    repo.file("skills/tides/scripts/go.py")
    bundle(repo, "tides.zip", {"table.csv": ""})
    assert graded() == []
    bundle(repo, "tides.zip", {"scripts/go.py": ""})
    assert graded() == [("fail", "upload-refused")]


def test_a_bundle_with_no_source_is_checked_by_itself(repo):
    bundle(repo, "tides.skill", {"tides/SKILL.md": TEXT})
    assert (check().exit_code, [skill.name for skill in check().skills]) == (0, ["tides"])
    bundle(repo, "tides.skill", {"tides/SKILL.md": TEXT.replace("tides", "Claude")})
    assert set(graded()) == {("fail", "upload-refused")}


def test_samples_and_ignored_files_are_no_bundles(repo):
    repo.file("skills/tides/SKILL.md", TEXT)
    repo.file(".gitignore", "out\n")
    for name in ("tests/tides.skill", "out/tides.skill", "skills/tides/assets/other.zip"):
        bundle(repo, name, {"SKILL.md": "No frontmatter."})
    repo.commit()
    assert graded() == []


def test_an_archive_of_several_skills_or_a_pointer_is_listed(repo):
    repo.file("skills/tides/SKILL.md", TEXT)
    bundle(repo, "all.zip", {"a/SKILL.md": TEXT, "b/SKILL.md": TEXT})
    repo.file("tides.skill", "version https://git-lfs.github.com/spec/v1\n")
    assert [each.path.split("`")[1] for each in check().not_checked] == ["all.zip", "tides.skill"]
    assert graded(strict=True) == [("fail", "not-followed")] * 2
