"""A committed web index must bring what it lists, and what lies beside it."""

import hashlib
import io
import json
import re
import tarfile
import zipfile

import pytest

from pytest_skills.real.cache import cache_folder

CACHE = str(cache_folder())
SCHEMA = "https://schemas.agentskills.io/discovery/0.2.0/schema.json"
FOLDER = "public/.well-known/agent-skills"
INDEX = f"{FOLDER}/index.json"
PAGE = "---\nname: tides\ndescription: Does a thing.\n---\nDo it.\n"
REFERS = "Read [the table](references/table.md).\n"


def entry(repo, name, file=None, **fields):
    file = file or f"{name}/SKILL.md"
    path = repo.path / FOLDER / file
    digest = hashlib.sha256(path.read_bytes() if path.exists() else b"").hexdigest()
    kind = "skill-md" if file.endswith(".md") else "archive"
    usual = {"description": "Explains.", "type": kind, "url": file, "digest": f"sha256:{digest}"}
    return {"name": name, **usual, **fields}


def publish(repo, *entries, schema=SCHEMA):
    repo.file(INDEX, {**({"$schema": schema} if schema else {}), "skills": entries})
    repo.commit()


def packed(name, files):
    stream = io.BytesIO()
    if name.endswith(".zip"):
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for path, text in files.items():
                archive.writestr(path, text)
    else:
        with tarfile.open(fileobj=stream, mode="w:gz") as archive:
            for path, text in files.items():
                member = tarfile.TarInfo(path)
                member.size = len(text)
                archive.addfile(member, io.BytesIO(text.encode()))
    return stream.getvalue()


@pytest.fixture
def site(repo):
    repo.skill(f"{FOLDER}/tides")
    repo.skill(f"{FOLDER}/waves")
    return repo


def test_a_true_index_is_quiet(site):
    publish(site, entry(site, "tides"), entry(site, "waves"))
    outcome = site.check()
    assert (outcome.status, outcome.findings()) == (0, [])
    assert re.search(r"installed from the web index .*: 2 skills", outcome.output)


@pytest.mark.parametrize("fault", ["stale", "bare", "type"])
def test_a_plain_fault_is_told_with_its_line_and_mended(site, cli, fault):
    digest = entry(site, "tides")["digest"]
    key, value = {
        "stale": ("digest", "sha256:" + "0" * 64),
        "bare": ("digest", digest.removeprefix("sha256:")),
        "type": ("type", "skill"),
    }[fault]
    publish(site, entry(site, "waves"), entry(site, "tides", **{key: value}))
    (finding,) = site.check().findings("fail")
    assert (finding["skill"], finding["file"]) == ("tides", INDEX)
    assert f'"{value}"' in site.read(INDEX).splitlines()[finding["line"] - 1]
    cli("fix", "--apply")
    assert json.loads(site.read(INDEX))["skills"][1] == entry(site, "tides")


def test_a_skill_beside_the_index_must_be_listed(site):
    publish(site, entry(site, "tides"))
    assert site.check().codes("fail") == {("waves", "outside-search-path")}


@pytest.mark.parametrize("text", ['{\n"skills": [,]}', "[]", '{"skills": [1, null]}'])
def test_a_broken_index_fails_with_no_skill_beside_it(repo, text):
    repo.file(INDEX, text)
    repo.commit()
    (finding,) = repo.check().findings("fail")
    assert (finding["code"], finding["file"]) == ("bad-config", INDEX)


def test_another_schema_loses_every_skill(site):
    publish(site, entry(site, "tides"), entry(site, "waves"), schema="https://example.com/v1")
    assert site.check().codes("fail") == {("tides", "bad-config"), ("waves", "bad-config")}


def test_an_empty_index_loses_nothing(repo):
    repo.skill("skills/tides")
    publish(repo, schema="https://example.com/v1")
    assert repo.check().findings() == []


@pytest.mark.parametrize("schema", [SCHEMA, None])
def test_a_file_that_the_skill_refers_to_must_come_along(repo, schema):
    repo.skill(f"{FOLDER}/tides", body=REFERS)
    repo.file(f"{FOLDER}/tides/references/table.md", "Table.\n")
    publish(repo, entry(repo, "tides", files=["SKILL.md"]), schema=schema)
    (finding,) = repo.check().findings("fail")
    assert (finding["code"], finding["file"]) == ("file-not-installed", INDEX)


@pytest.mark.parametrize(
    ("name", "page", "status"),
    [
        ("tides.zip", "SKILL.md", 0),
        ("tides.zip", "./SKILL.md", 0),
        ("tides.zip", "tides/SKILL.md", 1),
        ("tides.zip", "../SKILL.md", 1),
        ("tides.tar.gz", "SKILL.md", 0),
        ("tides.tar.gz", "./SKILL.md", 1),
    ],
)
def test_an_archive_needs_the_skill_at_its_top(repo, name, page, status):
    repo.file(f"{FOLDER}/{name}", packed(name, {page: PAGE}))
    publish(repo, entry(repo, "tides", name))
    outcome = repo.check()
    assert outcome.status == status
    assert [skill["name"] for skill in outcome.report["skills"]] == ([] if status else ["tides"])


def test_an_archive_past_the_installers_limit_fails(repo):
    files = {"SKILL.md": PAGE} | {f"f{number}": "" for number in range(1000)}
    repo.file(f"{FOLDER}/tides.tar.gz", packed("tides.tar.gz", files))
    publish(repo, entry(repo, "tides", "tides.tar.gz"))
    assert [finding["code"] for finding in repo.check().findings("fail")] == ["too-large"]


def test_an_archive_is_compared_with_its_source(repo):
    repo.skill("skills/tides", body="Do it otherwise.\n")
    repo.file(f"{FOLDER}/tides.zip", packed("tides.zip", {"SKILL.md": PAGE}))
    publish(repo, entry(repo, "tides", "tides.zip"))
    assert repo.check().codes() == {("tides", "stale-artifact")}


@pytest.mark.parametrize("why", ["host", "ignored", "generator"])
def test_what_is_not_here_is_listed_and_does_not_fail(repo, why):
    repo.skill(f"{FOLDER}/waves")
    if why == "ignored":
        repo.file(".gitignore", "*.zip\n")
        repo.file(f"{FOLDER}/tides.zip", "Old.")
    if why == "generator":
        repo.file("astro.config.mjs")
    url = {"url": "https://cdn.example.com/tides.zip"} if why == "host" else {}
    publish(repo, entry(repo, "waves"), entry(repo, "tides", "tides.zip", **url))
    outcome = repo.check()
    assert (outcome.status, outcome.findings()) == (0, [])
    assert [item["path"] for item in outcome.report["not_checked"]] == ["tides"]


def test_a_missing_file_fails_where_nothing_builds_the_site(repo):
    publish(repo, entry(repo, "tides"))
    assert [finding["code"] for finding in repo.check().findings("fail")] == ["not-installed"]


@pytest.mark.parametrize(("cname", "status"), [("example.com", 1), ("example.org", 0)])
def test_an_address_on_the_sites_own_host_is_followed(site, cname, status):
    site.file("public/CNAME", f"{cname}\n")
    url = "https://example.com/.well-known/agent-skills/tides/SKILL.md"
    publish(site, entry(site, "waves"), entry(site, "tides", url=url, digest="sha256:" + "0" * 64))
    assert site.check().status == status


def test_the_older_index_may_repeat_the_newer_but_not_add_to_it(site):
    older = "public/.well-known/skills"
    names = ("tides", "reefs")
    for name in names:
        site.skill(f"{older}/{name}")
    listed = [{"name": name, "description": "Explains.", "files": ["SKILL.md"]} for name in names]
    site.file(f"{older}/index.json", {"skills": listed})
    publish(site, entry(site, "tides"), entry(site, "waves"))
    assert site.check().codes("fail") == {("reefs", "not-installed")}


def test_a_world_installs_from_an_index(skill_world):
    skill_world.skill("/site/.well-known/skills/tides")
    listed = [{"name": "tides", "description": "Explains.", "files": ["SKILL.md"]}]
    skill_world.file("/site/.well-known/skills/index.json", json.dumps({"skills": listed}))
    skill_world.install("/site", via="web-index")
    assert skill_world.discover("codex").names == ["tides"]


@pytest.mark.real
def test_the_real_installer_agrees_on_an_address_on_the_sites_own_host(site, cli, monkeypatch):
    monkeypatch.setenv("PYTEST_SKILLS_CACHE", CACHE)
    site.file("public/CNAME", "example.com\n")
    url = "https://example.com/.well-known/agent-skills/tides/SKILL.md"
    publish(site, entry(site, "waves"), entry(site, "tides", url=url))
    status, output = cli("check", "--real", "--client=codex")
    assert status == 0, output
    assert "skills 1.7.4" in output


def test_an_empty_description_is_installed_and_left_to_the_clients(repo):
    repo.skill(f"{FOLDER}/tides", front='name: tides\ndescription: ""\n')
    publish(repo, entry(repo, "tides"))
    findings = repo.check().findings("fail")
    assert findings
    assert all(finding["file"] == f"{FOLDER}/tides/SKILL.md" for finding in findings)
