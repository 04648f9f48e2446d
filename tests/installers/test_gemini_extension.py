import json

import pytest

from pytest_skills.discovery.install import InstallRequest
from pytest_skills.installers.registry import installer_for
from pytest_skills.world import installing
from pytest_skills.world.world import World

MANIFEST = "/kit/gemini-extension.json"


@pytest.fixture
def world(tmp_path):
    world = World(tmp_path)
    world.skill("/kit/skills/one")
    return world


def write(world, file=MANIFEST, **fields):
    world.file(file, json.dumps({"name": "kit", "version": "1.0.0", **fields}, indent=1))


def install(world, **request):
    installer, source = installer_for("gemini-extension"), world.resolve("/kit")
    return installing.simulate(installer, InstallRequest(**request), source, world.place)


@pytest.mark.parametrize(
    ("fields", "line", "fix"),
    [
        ({"name": "My Kit"}, 2, 'set "name" to "my-kit"'),
        ({"version": ""}, 3, 'set "version" to "1.0.0"'),
        ({"settings": {}}, 4, 'make "settings" a list'),
        ({"mcpServers": {"a": None}}, 5, "remove that entry"),
        ({"mcpServers": {"a": {"args": "x"}}}, 6, 'make "args" a list'),
    ],
)
def test_a_refusal_is_at_its_line(world, fields, line, fix):
    write(world, **fields)
    (problem,) = installing.left_out(install(world)).values()
    assert problem.at[:2] == (world.resolve(MANIFEST), line)
    assert problem.fix == f"in {MANIFEST}, {fix}"


@pytest.mark.parametrize("fields", [{"name": "@acme/my_kit"}, {"version": None}])
def test_the_edit_mends_the_manifest(world, fields):
    write(world, **fields)
    (edit,) = install(world).refusals[None].edits
    assert edit.file == world.resolve(MANIFEST)
    write(world, **{edit.key[0]: edit.value})
    assert not installing.left_out(install(world))


def test_a_missing_manifest_is_named(world):
    assert install(world).refusals[None].fix.startswith(f"add {MANIFEST}")


def test_a_subfolder_is_a_repository_of_its_own(world):
    write(world, "/kit/sub/gemini-extension.json")
    world.skill("/kit/sub/skills/two")
    world.symlink("/kit/sub/skills/one", "/kit/skills/one")
    ((file, problem),) = installing.left_out(install(world, path="sub", is_direct=True)).items()
    assert file == world.resolve("/kit/skills/one/SKILL.md")
    assert problem.cause == "/kit/sub/skills/one is a link that leads out of the extension"


@pytest.mark.parametrize("asked", [{"path": "kid"}, {"plugins": ("kid",)}])
def test_what_the_repository_lacks_is_unmet(world, asked):
    write(world)
    (problem,) = install(world, **asked).unmet
    assert '"kid"' in problem.cause


@pytest.mark.parametrize("key", ["themes", "excludeTools"])
def test_an_extension_can_install_and_then_stop_the_client(skill_world, key):
    skill_world.skill("/kit/skills/one")
    skill_world.skill("~/.gemini/skills/own")
    write(skill_world, **{key: {}})
    skill_world.install("/kit", via="gemini-extension")
    verdict = skill_world.discover("gemini").why("~/.gemini/skills/own")
    assert verdict.code == "bad-config"
    assert f'make "{key}" a list' in verdict.fix
