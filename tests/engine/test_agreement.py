"""Every way of asking gives the same outcomes, on random repositories."""

import json
import os
import random
import shutil

import pytest

import pytest_skills
from pytest_skills.cli import main

SEEDS = range(int(os.environ.get("AGREEMENT_EXAMPLES", "12")))
# What a package turns out to hold decides whether these apply.
FALLBACKS = ("copy", "skills-add")
PACKAGE_ROUTES = ("npm", "wheel")
KEYS = ("skill", "path", "route", "client", "code")

NAMES = ["deploy", "review", "lint"]
CLIENT_FOLDERS = [".claude", ".agents", ".gemini", ".github", ".opencode", ".codev", ".acme"]
PLACES = [
    *(f"{base}{each}/skills" for base in ("", "", "apps/web/") for each in CLIENT_FOLDERS),
    *["skills", "plugins/kit/skills"] * 5,
    *(".claude/skills/group", ".claude/skill", "skills/drafts", "plugins/kit/extra", "library"),
    *("examples/skills", "tests/fixtures/.claude/skills", "plugins/kit/.claude/skills"),
]
FRONTMATTER = [
    *["name: {0}\ndescription: Does it.\n"] * 6,
    "name: other\ndescription: Does it.\n",
    "description: Does it.\n",
    "name: {0}\n",
    "name: {0}\ndescription: Use when: asked\n",
    "name: {0}\ndescription: Does it.\nargument-hint: [issue]\n",
    "name: {0}\ndescription: Does it.\ndisable-model-invocation: true\n",
    "name: [\n",
]
MANIFESTS = [".claude-plugin/plugin.json", ".codex-plugin/plugin.json", "gemini-extension.json"]
MANIFEST_TEXTS = [
    *[{"name": "kit", "version": "1.0.0"}] * 3,
    {"name": "kit", "version": "1.0.0", "skills": "./extra/"},
    {"version": "1.0.0"},
    "{ oops",
]
CATALOGS = [".claude-plugin/marketplace.json", ".agents/plugins/marketplace.json"]
SETTINGS = {
    "clients": [["codex"], ["claude-code", "gemini"], ["all"], ["pmcp"]],
    "ignore": [["skills/*"], ["not-in-artifact:skills/*"], ["bad-frontmatter:**"]],
    "require": [["deploy"]],
}
CONFTEST = """\
from pytest_skills import declare_client

def pytest_skills_clients():
    return [declare_client("acme", folders=[".acme/skills"])]
"""


def add_skills(repo, rng):
    for _ in range(rng.randint(1, 4)):
        name = rng.choice(NAMES)
        folder, twin = (f"{place}/{name}" for place in rng.choices(PLACES, k=2))
        repo.skill(folder, rng.choice(FRONTMATTER).format(name))
        if os.path.lexists(repo.path / twin):
            continue
        kind = rng.choice(["link", "copy", "alone", "alone"])
        if kind == "link":
            repo.link(twin, folder)
        elif kind == "copy":
            shutil.copytree(repo.path / folder, repo.path / twin)


def add_plugins(repo, rng):
    for manifest in rng.sample(MANIFESTS, rng.choice([0, 0, 1, 2])):
        repo.file(f"{rng.choice(['.', 'plugins/kit'])}/{manifest}", rng.choice(MANIFEST_TEXTS))
    if rng.random() < 0.3:
        entry = {"name": "kit", "source": rng.choice(["./plugins/kit", "./", "./absent", "kit"])}
        catalog = {"name": "shop", "owner": {"name": "Acme"}, "plugins": [entry]}
        repo.file(rng.choice(CATALOGS), rng.choice([catalog, catalog, {"plugins": [entry]}, "["]))


def add_settings(repo, rng):
    chosen = {key: rng.choice(values) for key, values in SETTINGS.items() if rng.random() < 0.25}
    manifest = {"private": True}
    if rng.random() < 0.15 and shutil.which("npm"):
        files = rng.choice([["skills"], ["dist"], ["library", "plugins"]])
        manifest = {"name": "widget", "version": "1.0.0", "files": files}
    if rng.random() < 0.5:
        manifest["pytest-skills"] = chosen
    else:
        lines = (f"skills_{key} = {' '.join(values)}\n" for key, values in chosen.items())
        repo.file("pytest.ini", f"[pytest]\n{''.join(lines)}")
    repo.file("package.json", manifest)
    if rng.random() < 0.3:
        repo.file("conftest.py", CONFTEST)


def outcomes(report):
    return sorted(tuple(each[key] for key in KEYS) for each in report["outcomes"])


def findings(report):
    return sorted(json.dumps(each) for each in report["findings"])


def assert_same_but_for_packing(unpacked, checked):
    """Nothing is packed for `list` and `why`, and what a package holds decides on `copy`."""
    packaged = {path for _, path, route, *_ in unpacked if route in PACKAGE_ROUTES}

    def settled(rows):
        return [
            row
            for row in rows
            if row[2] not in PACKAGE_ROUTES and not (row[2] in FALLBACKS and row[1] in packaged)
        ]

    assert settled(unpacked) == settled(checked)
    waiting = [row for row in unpacked if row[2] in PACKAGE_ROUTES]
    assert all(row[-1] == "not-checked" for row in waiting)
    # Only packing shows whether a package is a delivery at all.
    assert {row[:2] for row in waiting} >= {row[:2] for row in checked if row[2] in PACKAGE_ROUTES}
    codes = {row[:-1]: row for row in checked}
    assert all(codes.get(row[:-1], row) == row for row in unpacked if row[2] in FALLBACKS)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_function_the_commands_and_the_plugin_agree(repo, capsys, seed):
    rng = random.Random(seed)
    for add in (add_skills, add_plugins, add_settings):
        add(repo, rng)
    if rng.random() < 0.5:
        repo.git("init", "-q")
    named = rng.choice([None, None, None, None, ["opencode"], ["copilot", "codex"]])

    def command(*arguments):
        capsys.readouterr()
        status = main([*arguments, "--json", *(f"--client={each}" for each in named or ())])
        printed = capsys.readouterr()
        assert printed.out, printed.err
        return status, json.loads(printed.out)

    status, checked = command("check")
    expected = outcomes(checked)

    report = pytest_skills.check(clients=named)
    assert sorted(tuple(getattr(each, key) for key in KEYS) for each in report.outcomes) == expected
    assert report.exit_code == status

    plugin = repo.check(*(f"--skills-client={each}" for each in named or ()))
    assert outcomes(plugin.report) == expected
    assert findings(plugin.report) == findings(checked)
    assert plugin.report["not_checked"] == checked["not_checked"]
    assert plugin.status == (1 if status else 0)

    assert_same_but_for_packing(outcomes(command("list")[1]), expected)
    for path in {each["path"] for each in checked["skills"]}:
        status, explained = command("why", f"./{path}")
        assert status == 0
        own = [row for row in outcomes(explained) if row[1] == path]
        assert_same_but_for_packing(own, [row for row in expected if row[1] == path])
