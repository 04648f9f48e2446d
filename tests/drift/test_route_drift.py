"""Drift for routes, with the simulator itself standing in for the real installer."""

from pathlib import Path

import pytest

from pytest_skills.base.paths import posix
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.result import Discovery
from pytest_skills.discovery.scan import Scan
from pytest_skills.drift import route_batch
from pytest_skills.drift.__main__ import main
from pytest_skills.drift.replay import read_scenarios
from pytest_skills.drift.repository import RepositoryBuilder, random_repository
from pytest_skills.installers.registry import installer_for, installers
from pytest_skills.real import cache, compare_install
from pytest_skills.real.ask import Answer, ClientFailed
from pytest_skills.real.install import RealInstall
from pytest_skills.real.installer import route_names
from pytest_skills.world import installing


@pytest.fixture
def drift(monkeypatch, tmp_path, capsys):
    """Runs one small repository. `afterwards` changes what the pretended installer left."""

    def repository(route, seed, index):
        built = RepositoryBuilder("fixed")
        built.ask_for(agents=("codex",))
        built.skill("skills/alder")
        built.file("skills/alder/notes.md", "Notes.")
        built.file("README.md")
        return built

    def ask(name, version, question):
        place = Place(*(posix(f) for f in (question.root, question.home, *[question.project] * 2)))
        found = Discovery(Scan.run(Registry().get(name), place, Disk(place.root)))
        return [Answer(skill.name, skill.folder, "") for skill in found.listed]

    def run(afterwards, *options):
        def install(route, version, request, folder, place, address):
            installing.write_out(installing.simulate(installer_for(route), request, folder, place))
            afterwards(Path(place.project, ".agents/skills/alder"))
            return RealInstall("skills 1.0.0", [], 1.0)

        monkeypatch.setattr(compare_install, "install_really", install)
        status = main(["skills-add", "--worlds=1", f"--out={tmp_path}", *options])
        return status, capsys.readouterr().out

    monkeypatch.setattr(cache, "installed_folder", lambda name, version: None)
    monkeypatch.setattr(route_batch, "random_repository", repository)
    monkeypatch.setattr(compare_install, "ask", ask)
    return run


def test_every_simulated_route_has_a_real_one():
    assert set(installers()) <= set(route_names())


def test_a_seed_fixes_the_repository():
    first, again, other = (random_repository("skills-add", 1, index).draft() for index in (2, 2, 3))
    assert first == again != other


def test_like_installs_agree(drift):
    status, report = drift(lambda skill: None)
    assert status == 0
    assert "1 of 1 repositories agree (100.0%); 1 installed something" in report


@pytest.mark.parametrize(("options", "files"), [((), 3), (("--shrink",), 2)])
def test_a_lost_file_becomes_a_scenario_that_is_shrunk_on_request(drift, tmp_path, options, files):
    status, report = drift(lambda skill: (skill / "notes.md").unlink(missing_ok=True), *options)
    assert status == 1
    assert "only simulated: .agents/skills/alder/notes.md" in report
    (scenario,) = read_scenarios([tmp_path])
    assert len(scenario.files) == files
    assert [step.route for step in scenario.install] == ["skills-add"]


def test_names_count_where_the_files_agree(drift, monkeypatch):
    monkeypatch.setattr(compare_install, "ask", lambda *asked: [])
    status, report = drift(lambda skill: None)
    assert status == 1
    assert "only the simulated codex lists [alder]" in report


def test_a_fault_is_no_agreement(drift):
    def crash(skill):
        raise ClientFailed("it crashed")

    status, report = drift(crash)
    assert status == 2
    assert "could not be compared: it crashed" in report
    assert "0 of 1 repositories agree" in report


@pytest.mark.real
@pytest.mark.parametrize("route", route_names())
def test_the_real_installer_agrees_on_a_few_repositories(route, tmp_path):
    assert main([route, "--worlds=3", "--seed=1", f"--out={tmp_path}"]) == 0
