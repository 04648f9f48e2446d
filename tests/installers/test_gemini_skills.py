import re
import shlex

import pytest

from pytest_skills.discovery.install import InstallRequest
from pytest_skills.installers.registry import installer_for
from pytest_skills.world import installing
from pytest_skills.world.world import World


@pytest.fixture
def world(tmp_path):
    return World(tmp_path)


def install(world, **request):
    installer, source = installer_for("gemini-skills"), world.resolve("/kit")
    return installing.simulate(installer, InstallRequest(**request), source, world.place)


def lost(world, **request):
    problems = installing.left_out(install(world, **request))
    return {world.place.show(file).removesuffix("/SKILL.md"): p for file, p in problems.items()}


def test_the_usual_layout_needs_its_path(world):
    world.skill("/kit/skills/one")
    assert lost(world)["/kit/skills/one"].fix == "add `--path skills` to the command"
    assert install(world).refusals[None].fix == "add `--path skills` to the command"
    assert not lost(world, path="skills")


@pytest.mark.parametrize("folder", ["skills/sea/one", "my skills/one", ".one", "skills/.one"])
def test_the_path_in_the_fix_reaches_the_skill(world, folder):
    world.skill(f"/kit/{folder}", {"name": "one"})
    _, path = shlex.split(re.search("`(.*)`", lost(world)[f"/kit/{folder}"].fix)[1])
    assert not lost(world, path=path)


def test_a_command_that_installs_others_is_kept(world):
    world.skill("/kit/one")
    world.skill("/kit/skills/two")
    assert "a second time, and add `--path skills`" in lost(world)["/kit/skills/two"].fix


@pytest.mark.parametrize("path", ["skill", "../skills"])
def test_a_wrong_path_is_the_fault_of_the_command(world, path):
    world.skill("/kit/skills/one")
    (problem,) = install(world, path=path).unmet
    assert problem.cause == f'the repository has no folder "{path}"'
    assert problem.fix == "give `--path skills` in the command instead"


def test_scopes(world):
    world.skill("/kit/one")
    file = world.resolve("/kit/one/SKILL.md")
    (copy,) = install(world, flags={"--scope=workspace"}).copies(file)
    assert world.place.show(copy) == ".gemini/skills/one/SKILL.md"
    refused = install(world, flags={"--scope=project"})
    assert not refused.copies(file)
    assert "--scope workspace" in refused.unmet[0].fix


@pytest.mark.parametrize("file", ["", "/SKILL.md"])
def test_a_link_is_blamed_for_its_skill(world, file):
    world.skill("/kit/store/deep/one")
    world.symlink(f"/kit/one{file}", f"/kit/store/deep/one{file}")
    problem = lost(world)["/kit/store/deep/one"]
    assert problem.code == "broken-link"
    assert problem.at.file == f"{world.resolve('/kit')}/one{file}"


def test_the_loser_of_a_name_is_told_the_winner(world):
    world.skill("/kit/a", {"name": "one"})
    world.skill("/kit/b", {"name": "one"})
    ((folder, problem),) = lost(world).items()
    assert (folder, problem.code) == ("/kit/b", "shadowed")
    assert problem.rival == world.resolve("/kit/a/SKILL.md")


def test_bad_frontmatter_is_told_though_nothing_installs(world):
    world.file("/kit/one/SKILL.md", "---\nname: one\n---\n")
    assert lost(world)["/kit/one"].code == "missing-description"


def test_an_empty_name_is_blamed_for_the_skills_after_it(world):
    world.skill("/kit/a")
    world.file("/kit/b/SKILL.md", '---\nname: ""\ndescription: B\n---\n')
    world.skill("/kit/c")
    problems = lost(world)
    assert set(problems) == {"/kit/a", "/kit/b"}
    assert problems["/kit/a"].at[:2] == (world.resolve("/kit/b/SKILL.md"), 2)
