"""`check npm:NAME` and `check pypi:NAME`, with the real npm and pip and a registry on loopback."""

import json
import tempfile

import pytest
from loopback_registry import tarball_bytes

from pytest_skills import SkillsError, check
from pytest_skills.artifacts.python import build_env
from pytest_skills.cli import main

SKILL = "---\nname: one\ndescription: Does a thing.\n---\nDo it.\n"
IN_WHEEL = {"widget/.agents/skills/one/SKILL.md": SKILL}
IN_TARBALL = {"skills/one/SKILL.md": SKILL}


@pytest.fixture(autouse=True)
def _npm_asks_loopback(repo, registry):
    repo.file(".npmrc", f"registry={registry.url}/\n")
    repo.npm(private=True, devEngines={"packageManager": {"name": "bun"}})


def artifacts(report):
    return [each.artifact for each in report.covered]


def sdist_that_writes(mark):
    script = f"open({str(mark)!r}, 'w').close()\n"
    settings = '[build-system]\nrequires = []\nbuild-backend = "setup"\nbackend-path = ["."]\n'
    return tarball_bytes("widget-2.0", {"setup.py": script, "pyproject.toml": settings})


def test_a_tarball_is_judged_alone_and_runs_nothing(repo, registry, tmp_path, monkeypatch):
    mark, temporary = tmp_path / "ran", tmp_path / "temporary"
    scripts = dict.fromkeys(("prepare", "prepack", "install"), f'echo > "{mark}"')
    registry.npm("@acme/widget", IN_TARBALL, scripts=scripts)
    repo.npm(name="@acme/widget", devEngines={"packageManager": {"name": "bun"}})
    repo.skill("skills/newer")
    settings = "skills_require = newer\nskills_ship = skills/*\nskills_ignore = drafts\n"
    repo.file("pytest.ini", f"[pytest]\nskills_clients = skills-npm\n{settings}")
    before = sorted(repo.path.rglob("*"))
    temporary.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    report = check("npm:@acme/widget@1.0.0")
    assert (report.exit_code, report.findings, report.exempted) == (0, [], {})
    assert [(each.skill, each.client) for each in report.outcomes] == [("one", "skills-npm")]
    assert not mark.exists()
    assert (sorted(repo.path.rglob("*")), list(temporary.iterdir())) == (before, [])


def test_releases_mix_with_a_folder(repo, registry, capsys):
    registry.npm("widget", IN_TARBALL)
    registry.wheel("widget", "1.0", IN_WHEEL)
    repo.skill(".claude/skills/own")
    assert main(["check", "npm:widget", ".", "pypi:Widget==1.0", "--json"]) == 0
    printed = capsys.readouterr()
    routes = {(each["skill"], each["route"]) for each in json.loads(printed.out)["outcomes"]}
    assert routes == {("own", "project"), ("one", "npm"), ("one", "wheel")}
    assert "downloading pypi:widget==1.0" in printed.err


def test_a_release_fails_for_what_it_lacks(registry):
    registry.wheel("widget", "1.0", IN_WHEEL)
    registry.wheel("widget", "2.0", {"widget/__init__.py": ""})
    assert check("pypi:widget==2.0").exit_code == 1
    (finding,) = check("pypi:widget==1.0", require=["one", "two"]).findings
    assert (finding.skill, finding.level) == ("two", "fail")


@pytest.mark.parametrize(
    ("what", "reason"), [("npm:absent", "404"), ("pypi:absent==1", "No matching distribution")]
)
def test_a_failed_download_gives_the_reason(what, reason):
    report = check(what)
    (finding,) = report.findings
    assert (report.exit_code, finding.subject) == (3, what)
    assert reason in finding.cause


def test_the_newest_release_is_not_built_whatever_pip_is_told(repo, registry, monkeypatch):
    mark = repo.path / "ran"
    registry.wheel("widget", "1.0", IN_WHEEL)
    registry.file("widget", "widget-2.0.tar.gz", sdist_that_writes(mark))
    monkeypatch.setenv("PIP_NO_BINARY", "widget")
    monkeypatch.setenv("PIP_CONSTRAINT", str(repo.file("pins.txt", "--no-binary :all:\n")))
    report = check("pypi:widget")
    (finding,) = report.findings
    assert report.exit_code == 3
    assert "pypi:widget==2.0 has only an sdist" in finding.cause
    assert "give it as a file" in finding.fix
    assert not mark.exists()
    assert "/files/widget-2.0.tar.gz" not in registry.asked


def test_another_platforms_wheel_will_do(registry):
    registry.wheel("widget", "1.0", IN_WHEEL, tag="cp39-cp39-aix_7_2")
    assert artifacts(check("pypi:widget==1.0")) == ["widget-1.0-cp39-cp39-aix_7_2.whl"]


@pytest.mark.packers
def test_an_environment_without_pip_follows_uvs_index(registry, monkeypatch):
    registry.wheel("widget", "1.0", IN_WHEEL)
    monkeypatch.setattr(build_env, "find_spec", lambda name: None)
    monkeypatch.delenv("PIP_INDEX_URL")
    assert artifacts(check("pypi:widget")) == ["widget-1.0-py3-none-any.whl"]


@pytest.mark.parametrize(
    "what",
    [
        *("npm:", "npm:--global", "npm:a@", "npm:a@-x", "npm:a@^1", "npm:a@npm:b", "npm:a/b"),
        *("npm:.", "npm:a@..", "npm:a.tgz", "npm:a@1.tar.gz", "npm:a@file:b", "npm:a\nb"),
        *("pypi:-e.", "pypi:a>=1", "pypi:a[b]", "pypi:a@1", "pypi:a==x", "pypi:a==1+b.zip"),
        *("pypi:./a", "pypi:a==1.*", "pypi:\u00e9"),
    ],
)
def test_only_a_name_and_a_version_are_taken(what, registry, capsys):
    assert main(["check", "pypi:widget", what]) == 2
    assert "does not name a published package" in capsys.readouterr().err
    assert registry.asked == []


def test_a_pasted_name_may_end_in_white_space(registry):
    registry.npm("widget", IN_TARBALL)
    assert artifacts(check("npm:widget@1.0.0 \r")) == ["widget-1.0.0.tgz"]


def test_the_limit_is_named():
    with pytest.raises(SkillsError, match="limit of 300 characters"):
        check("npm:" + "a" * 301)
