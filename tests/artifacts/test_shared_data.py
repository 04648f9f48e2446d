"""Skills that a wheel installs in the environment's prefix."""

import json
import sys

import pytest
from artifact_trees import SKILL, pyproject, repository, run, skill
from loopback_registry import wheel_bytes
from packing_traps import Trap, spring

from pytest_skills import check
from pytest_skills.artifacts.archive import open_artifact
from pytest_skills.artifacts.find import find_packages
from pytest_skills.artifacts.install import install
from pytest_skills.cli import main

SOURCE = "extra/.agents/skills/runbook"
DATA = "widget-1.0.data/data"
PDM = '[tool.pdm.build.wheel-data]\ndata = [{ path = "extra/**/*", relative-to = "extra" }]\n'
PDM_SOURCES = '[tool.pdm.build]\nsource-includes = ["extra/.agents/skills"]\n'


def data_files(*folders):
    rows = (f'".agents/skills/runbook{each}" = ["{SOURCE}{each}/*.*"]\n' for each in folders)
    return f"[tool.setuptools.data-files]\n{''.join(rows)}"


SETTINGS = {
    "hatchling": '[tool.hatch.build.targets.wheel.shared-data]\n"extra/.agents" = ".agents"',
    "setuptools": data_files("", "/references", "/scripts"),
    "flit-core": '[tool.flit.external-data]\ndirectory = "extra"',
    "pdm-backend": PDM_SOURCES + PDM.replace("extra/**", "extra/.agents/**"),
    "uv_build": '[tool.uv.build-backend.data]\ndata = "extra"',
}
# Where the skill is in the wheel, and whether library-skills loads it.
PLACES = {
    f"{DATA}/.agents/skills/runbook": True,
    f"{DATA}/share/widget/.agents/skills/group/runbook": True,
    "widget-1.0.data/scripts/.agents/skills/runbook": True,
    "widget-1.0.data/purelib/.agents/skills/runbook": True,
    f"{DATA}/share/widget/skills/runbook": False,
    f"{DATA}/.claude/skills/runbook": False,
}


def project(backend, settings):
    return {"pyproject.toml": pyproject(backend, settings), "src/widget/__init__.py": ""}


def wheel(repo, files):
    return repo.file("widget-1.0-py3-none-any.whl", wheel_bytes("widget", "1.0", files))


@pytest.mark.parametrize(
    "backend",
    [pytest.param(b, marks=[] if b == "hatchling" else [pytest.mark.packers]) for b in SETTINGS],
)
def test_it_is_followed_from_its_source(tmp_path, backend):
    report = check(repository(tmp_path, project(backend, SETTINGS[backend]) | skill(SOURCE)))
    assert report.findings == []
    on_route = [each for each in report.outcomes if each.route == "wheel"]
    assert [(each.path, each.client, each.code, each.is_target) for each in on_route] == [
        (SOURCE, "library-skills", "found", True)
    ]


@pytest.mark.packers
@pytest.mark.parametrize(
    "trap",
    [
        Trap(
            project("setuptools", data_files("", "/scripts")) | skill(SOURCE),
            "data-files has",
            f'add "{SOURCE}/references/guide.md" to data-files',
            project("setuptools", SETTINGS["setuptools"]),
            "file-not-in-artifact",
        ),
        Trap(
            project("pdm-backend", SETTINGS["pdm-backend"][len(PDM_SOURCES) :]) | skill(SOURCE),
            "wheel-data has it, but the sdist does not",
            'add "extra/.agents/skills" to [tool.pdm.build] source-includes',
            project("pdm-backend", SETTINGS["pdm-backend"]),
        ),
    ],
    ids=["setuptools", "pdm-backend"],
)
def test_a_loss_is_blamed_on_its_setting(trap, pytester, monkeypatch):
    spring(trap, pytester, monkeypatch)


@pytest.mark.parametrize(
    "files",
    [
        {"setup.py": f"from setuptools import setup\nsetup(data_files=[('x', ['{SOURCE}/a'])])"},
        {"setup.cfg": f"[options.data_files]\nx = {SOURCE}/*", "setup.py": "import setuptools"},
        {"pyproject.toml": '[project]\nname = "widget"\n[tool.maturin]\ndata = "extra"'},
    ],
    ids=["setup.py", "setup.cfg", "maturin"],
)
def test_other_manifests_name_it(repo, files):
    for name, text in files.items():
        repo.file(name, text)
    (package,) = find_packages(repo.path)
    assert package.names(repo.path / SOURCE)
    assert not package.names(repo.path / "docs/skills/other")


def test_a_wheel_alone_has_its_links_checked(repo):
    folder = f"{DATA}/.agents/skills/runbook"
    files = {f"{folder}/SKILL.md": SKILL, f"{folder}/scripts/fix.sh": ""}
    (finding,) = check(wheel(repo, files)).findings
    assert finding.about == f"{folder}/references/guide.md"
    assert check(wheel(repo, files | {finding.about: ""})).findings == []


@pytest.mark.packers
def test_it_is_installed_where_pip_puts_it(repo, tmp_path):
    file = wheel(repo, {f"{place}/SKILL.md": SKILL for place in PLACES})
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    install(open_artifact(file), ours)
    run(sys.executable, "-m", "venv", "--without-pip", theirs / ".venv", cwd=tmp_path)
    pip = sys.executable, "-m", "pip", "--python", theirs / ".venv"
    run(*pip, "install", "--no-index", file, cwd=tmp_path)
    found = [{p.relative_to(top) for p in top.rglob("SKILL.md")} for top in (ours, theirs)]
    assert found[0] == found[1]
    assert len(found[0]) == len(PLACES)


@pytest.mark.parametrize("real", [[], pytest.param(["--real"], marks=pytest.mark.real)], ids=str)
@pytest.mark.parametrize("place", PLACES)
def test_library_skills_reads_only_below_agents_skills(repo, capsys, place, real):
    file = wheel(repo, {f"{place}/SKILL.md": SKILL.partition("\nRead")[0]})
    main(["check", str(file), "--client=library-skills", "--json", *real])
    report = json.loads(capsys.readouterr().out)
    codes = [each["code"] for each in report["findings"]]
    assert codes == ([] if PLACES[place] else ["outside-search-path"])
