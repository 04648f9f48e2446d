"""The route `upload`: by the README, by name, and for a given .zip or .skill."""

import zipfile

import pytest

from pytest_skills import check
from pytest_skills.installers import upload
from pytest_skills.installers.commands.page import passages

SIGN = "Zip the skill folder and upload it to claude.ai.\n"
TAGGED = "name: tides\ndescription: Use for a <tide-chart> element.\n"
GOOD = "---\nname: tides\ndescription: Tells the tides.\n---\n"
REFUSED = {("tides", "upload-refused")}


def zipped(repo, files, name="tides.zip"):
    with zipfile.ZipFile(repo.path / name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return repo.path / name


def uploads(outcome):
    found = (each for each in outcome.report["outcomes"] if each["route"] == "upload")
    return [(each["skill"], each["client"], each["code"]) for each in found]


@pytest.mark.parametrize(
    ("page", "is_sign"),
    [
        (SIGN, True),
        ("## Claude Desktop\n### Steps\n1. Download `tides.zip`\n2. Upload it", True),
        ("Go to **Settings > Capabilities > Skills** and choose Upload skill.", True),
        ("Upload the skill with the Skills API.", True),
        ("Skills cannot be uploaded as a zip to claude.ai.", False),
        ("Works in claude.ai. Upload a photo and ask.", False),
        ("## claude.ai\nSoon.\n## Our site\nUpload the zip there.", False),
        (f"<!-- {SIGN} -->", False),
    ],
)
def test_what_says_to_upload(page, is_sign):
    assert (upload.may_say_to_upload(page) and upload.says_to_upload(passages(page))) == is_sign


def test_the_readme_only_warns_and_the_skill_is_still_copied(repo):
    repo.skill("skills/tides", TAGGED)
    assert uploads(repo.check()) == []
    repo.file("README.md", SIGN)
    outcome = repo.check()
    assert (outcome.status, outcome.codes("warn")) == (0, REFUSED)
    (finding,) = outcome.findings()
    assert (finding["route"], finding["line"], finding["evidence"]) == ("upload", 3, "documented")
    assert uploads(outcome) == [("tides", "claude.ai", "upload-refused")]
    assert "copy" in {each["route"] for each in outcome.report["outcomes"]}
    assert "claude.ai" not in outcome.report["skills"][0]["clients"]


def test_the_named_route_fails_and_skips_skills_for_contributors(repo):
    repo.skill("skills/tides", TAGGED)
    repo.skill("skills/knots")
    repo.skill(".claude/skills/claude-dev")
    outcome = repo.check("--skills-route=upload")
    assert outcome.codes("fail") == REFUSED
    assert [(skill, code) for skill, _, code in uploads(outcome)] == [
        ("knots", "found"),
        ("tides", "upload-refused"),
    ]


def test_a_folder_is_zipped_as_a_commit_holds_it(repo):
    repo.skill("skills/tides", body="See [it](../../table.md).\n")
    repo.file("table.md")
    for number in range(upload.MAX_FILES):
        repo.file(f"skills/tides/cache/{number}.txt")
    lost = {("tides", "file-not-in-artifact")}
    assert repo.check("--skills-route=upload").codes("fail") == REFUSED | lost
    repo.file(".gitignore", "cache/\n")
    assert repo.check("--skills-route=upload").codes("fail") == lost


def test_a_cause_that_a_client_shows_is_not_told_again(repo):
    repo.file("README.md", SIGN)
    repo.skill("skills/tides", "name: tides\n")
    outcome = repo.check()
    assert "upload" not in {each["route"] for each in outcome.findings()}
    assert uploads(outcome) == [("tides", "claude.ai", "upload-refused")]


@pytest.mark.parametrize(
    "files",
    [
        {"SKILL.md": GOOD, "a.md": ""},
        {"tides/SKILL.md": GOOD + "[a](references/)", "tides/references/a.md": ""},
        {"tides/SKILL.md": GOOD, "__MACOSX/tides/._SKILL.md": ""},
        {"tides/SKILL.md": "\ufeff" + GOOD.replace("tides.", "a -> b.").replace("\n", "\r\n")},
        {"SKILL.md": GOOD, **{f"{n}.md": "" for n in range(upload.MAX_FILES - 1)}},
    ],
)
def test_archives_that_meet_the_rules(repo, files):
    report = check(zipped(repo, files))
    assert report.findings == []
    assert [(each.skill, each.client, each.code) for each in report.outcomes] == [
        ("tides", "claude.ai", "found")
    ]


@pytest.mark.parametrize(
    ("files", "cause", "evidence"),
    [
        ({"a.md": ""}, "no SKILL.md", "documented"),
        ({"skills/tides/SKILL.md": GOOD}, "one folder deep", "documented"),
        ({"tides/SKILL.md": GOOD, "README.md": ""}, "README.md lies outside", "documented"),
        ({"SKILL.md": GOOD, "a/SKILL.md": GOOD}, "2 files named", "reported"),
        ({"SKILL.md": GOOD, **{f"{n}": "" for n in range(200)}}, "201 files", "reported"),
        ({"SKILL.md": GOOD, "big": bytes(upload.MAX_BYTES)}, "30 MB", "documented"),
        ({"SKILL.md": GOOD.replace(": tides", ": Tides")}, 'has "T"', "documented"),
        ({"SKILL.md": GOOD.replace(": tides", ": claude-tides")}, "reserved", "documented"),
        ({"SKILL.md": GOOD.replace(": tides", ": " + "a" * 65)}, "limit is 64", "documented"),
        ({"SKILL.md": GOOD.replace("Tells", "a" * 1024)}, "limit is 1,024", "documented"),
        ({"SKILL.md": GOOD.replace("name", "version: 1\nname")}, "key version", "reported"),
        ({"SKILL.md": "---\nname: tides\n---\n"}, "description", "documented"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_archives_that_are_refused(repo, files, cause, evidence):
    (finding,) = check(zipped(repo, files)).findings
    assert (finding.level, finding.code, finding.evidence) == ("fail", "upload-refused", evidence)
    assert cause in finding.cause


def test_an_unusual_character_in_a_path_only_warns(repo):
    report = check(zipped(repo, {"SKILL.md": GOOD, "[id].md": ""}))
    assert [(each.level, each.code) for each in report.findings] == [("warn", "upload-refused")]


def test_a_linked_file_that_the_archive_lacks_fails(repo):
    report = check(zipped(repo, {"tides/SKILL.md": GOOD + "[a](references/a.md)"}))
    assert [(each.level, each.about) for each in report.findings] == [("fail", "references/a.md")]


def test_the_plugin_takes_an_archive_and_holds_it_to_what_is_required(repo):
    repo.skill("skills/knots")
    zipped(repo, {"tides/SKILL.md": GOOD}, "tides.skill")
    given = "--skills-artifact=tides.skill"
    outcome = repo.check(given, "-o", "skills_require=tides")
    assert (outcome.status, uploads(outcome)) == (0, [("tides", "claude.ai", "found")])
    assert "tides.skill" in outcome.output
    outcome = repo.check(given, "-o", "skills_require=knots")
    assert outcome.codes("fail") == {("knots", "no-such-skill")}


def test_an_unsafe_or_damaged_archive_could_not_be_checked(repo):
    assert check(zipped(repo, {"../SKILL.md": GOOD})).exit_code == 3
    whole = zipped(repo, {"SKILL.md": GOOD}).read_bytes()
    assert check(repo.file("cut.zip", whole[:60])).exit_code == 3


def test_a_wheel_is_still_a_wheel(repo):
    files = {
        "kit/.agents/skills/tides/SKILL.md": GOOD,
        "kit-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: kit\nVersion: 1.0\n",
        "kit-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
        "kit-1.0.dist-info/RECORD": "",
    }
    assert {each.route for each in check(zipped(repo, files)).outcomes} == {"wheel"}
