"""Where a package consumer's own files stop it, or leave its answer uncertain."""

import hashlib
import json

import pytest

from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.scan import Scan

SKILL, CONFIG = "node_modules/kit/skills/a", "skills-npm.config.ts"
CACHE = "node_modules/.skills-npm/cache.json"
IMPORT = "import { defineConfig } from 'skills-npm'\n"


@pytest.fixture
def outcome(skill_world, place):
    """The skill's code, and the files that put it in doubt."""

    def run(client, files):
        manifests = {
            "package.json": '{"dependencies": {"kit": "1"}}',
            "node_modules/kit/package.json": '{"name": "kit", "repository": "acme/kit"}',
            f"{SKILL}/SKILL.md": "---\nname: a\ndescription: A skill.\n---\n",
        }
        for file, text in (manifests | files).items():
            skill_world.path(file).parent.mkdir(parents=True, exist_ok=True)
            skill_world.path(file).write_bytes(text.encode())
        scan = Scan.run(Registry().get(client), place, Disk(place.root))
        return scan.code(place.path(f"{SKILL}/SKILL.md")), list(map(scan.show, scan.caveats))

    return run


@pytest.mark.parametrize(
    "source",
    [
        '{"exclude": ["kit"]}',
        "export default { exclude: [`kit`], note: 'a: b, ] // it\\'s /*' } as const;",
        "\ufeff/* Ours. */\r\nmodule.exports = {\r\n  'exclude': ['k*',], // Not it.\r\n}\r\n",
        "export default { include: [{ package: 'kit', skills: ['b'] }] }",
    ],
)
def test_a_literal_config_is_followed(outcome, source):
    assert outcome("skills-npm", {CONFIG: source}) == ("disabled", [])


@pytest.mark.parametrize(
    "source",
    [
        "const exclude = ['kit']\nexport default { exclude }",
        "export default { exclude: process.env.CI ? ['kit'] : [] }",
        "export default { exclude: [`${name}`] }",
        "export default { exclude: ['k' + 'it'] }",
        "export default { exclude: ['\\x6bit'] }",
        "export default { exclude: ['kit'], ...more }",
        "export default { exclude: ['kit'] } && {}",
        "export default defineConfig({ exclude: ['kit'] })",
        "import { defineConfig } from './ours'\nexport default defineConfig({ exclude: ['kit'] })",
        "export default { exclude: ['kit'] } /*",
        pytest.param("export default { exclude: " + "[" * 5000 + "}", id="deep"),
    ],
)
def test_any_other_config_is_a_caveat(outcome, source):
    assert outcome("skills-npm", {CONFIG: source}) == ("found", [CONFIG])


@pytest.mark.parametrize(
    ("client", "file", "text"),
    [
        ("skills-npm", CONFIG, f"{IMPORT}export default defineConfig({{}})"),
        ("skills-npm", CONFIG, "export default { exclude: [{ package: 'kit' }] }"),
        ("intent", "package.json", "\ufeff{}"),
        ("intent", "package.json", json.dumps({"intent": {"exclude": ["x" * 201]}})),
    ],
)
def test_a_config_that_stops_the_program(outcome, client, file, text):
    assert outcome(client, {file: text}) == ("bad-config", [])


@pytest.mark.parametrize(
    ("lock", "cached", "caveats"),
    [("same", "npm-kit-old", [CACHE]), ("changed", "npm-kit-old", []), ("same", "npm-kit-a", [])],
)
def test_a_cache_is_a_caveat_only_if_reused_and_stale(outcome, lock, cached, caveats):
    seen = {"path": "yarn.lock", "hash": hashlib.md5(b"same", usedforsecurity=False).hexdigest()}
    cache = json.dumps({"lockfile": seen, "skills": [{"targetName": cached}]})
    assert outcome("skills-npm", {"yarn.lock": lock, CACHE: cache}) == ("found", caveats)


def test_a_git_source_is_a_caveat(outcome):
    files = {"package.json": '{"skills": ["npm:kit", "acme/skills"]}'}
    assert outcome("skills-cli", files) == ("found", ["package.json"])


def test_plug_and_play_is_a_caveat_only_if_node_modules_has_no_skills(outcome):
    assert outcome("intent", {".pnp.cjs": ""}) == ("found", [])
    unlisted = {"node_modules/kit/package.json": '{"name": "kit"}'}
    assert outcome("intent", unlisted) == ("bad-config", [".pnp.cjs"])
