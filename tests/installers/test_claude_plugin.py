"""Why `claude plugin install` loses a skill, at which line, and that the fix works."""

import json
import subprocess
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from pytest_skills.clients.claude_code import CLIENT, INSTALLER
from pytest_skills.clients.claude_code.plugin_system import find
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.plugins import PluginSources
from pytest_skills.discovery.scan import Scan

CATALOG = ".claude-plugin/marketplace.json"
MANIFEST = "plugins/kit/.claude-plugin/plugin.json"
ALDER = "plugins/kit/skills/alder"
SKILL = "---\ndescription: A tree.\n---\n"


def catalog(*others, name="shop", **entry):
    plugins = [{"name": "kit", "source": "./plugins/kit", **entry}, *others]
    return {"name": name, "plugins": plugins, "owner": {"name": "Example"}}


@pytest.fixture
def source(repo, collection):
    repo.file(CATALOG, catalog())
    repo.file(MANIFEST, {"name": "kit"})
    repo.file(f"{ALDER}/SKILL.md", SKILL)
    return collection(INSTALLER)


def names(source, **request):
    install = source.install(**request)
    return sorted(skill.name for skill in Scan.run(CLIENT, install.place, install.disk).loaded)


def why(source, folder=ALDER, **request):
    """From the installer or, if the skill was installed, from the client."""
    install, file = source.install(**request), f"{source.top}/{folder}/SKILL.md"
    for copy in install.copies(file):
        return install.at_source(Scan.run(CLIENT, install.place, install.disk).problem(copy))
    return install.why_missing([file])


def found(source):
    top = Path(source.top)
    files = [path.as_posix() for path in top.rglob("*.json")]
    skills = [path.parent.as_posix() for path in top.rglob("SKILL.md")]
    plugins = find(PluginSources(Disk(source.top), files, skills, str))
    return [(each.name, each.marketplace == source.top) for each in plugins]


@pytest.mark.parametrize(
    ("file", "content", "line", "words"),
    [
        (CATALOG, catalog(author="Example"), 7, '"plugins[0].author"'),
        (CATALOG, catalog(tags="trees"), 7, "instead of a list"),
        (CATALOG, catalog(source="plugins/kit"), 6, "lacks ./"),
        (CATALOG, catalog(source="./plugins/./kit"), 6, "after its start"),
        (CATALOG, catalog(source="./kit"), 6, "no folder"),
        (CATALOG, catalog(source={"source": "local", "path": "plugins/kit"}), 6, "as text"),
        (CATALOG, {**catalog(), "owner": "Example"}, 9, "does not add the marketplace"),
        (MANIFEST, {"name": "kit", "version": 1}, 3, "instead of text"),
        (MANIFEST, {"name": "kit", "mcpServers": ".mcp.json"}, 3, "lacks ./"),
        (MANIFEST, {"name": "kit", "skills": ["./skills", "extra"]}, 5, '"skills[1]"'),
    ],
)
def test_a_refusal_names_its_line_and_its_edit_mends_it(repo, source, file, content, line, words):
    path = repo.file(file, content)
    problem = why(source)
    assert problem.at[:2] == (f"{source.top}/{file}", line)
    assert words in problem.cause
    assert (names(source), found(source)) == ([], [("kit", True)])
    (edit,) = problem.edits
    mended = json.loads(path.read_text())
    reduce(getitem, edit.key[:-1], mended)[edit.key[-1]] = edit.value
    repo.file(file, mended)
    assert names(source) == ["kit:alder"]


@pytest.mark.parametrize(
    ("file", "content", "code", "line", "words"),
    [
        (CATALOG, {"name": "shop", "plugins": catalog()["plugins"]}, "bad-config", 2, '"owner"'),
        (CATALOG, catalog(name="agent-skills"), "bad-config", 2, "reserved"),
        (CATALOG, catalog(name="claude-plugins-2"), "bad-config", 2, "Anthropic's own"),
        (CATALOG, {**catalog(), "plugins": {}}, "bad-config", 3, "instead of a list"),
        (CATALOG, '{\n"name": "shop",\n}', "bad-config", None, "not valid JSON"),
        (CATALOG, catalog(dependencies=["gone"]), "bad-config", 7, "has no entry"),
        (CATALOG, catalog(strict=False, hooks={}), "bad-config", 7, "define the plugin"),
        (MANIFEST, {"name": "kit", "dependencies": ["gone"]}, "bad-config", 3, "not loaded"),
        (MANIFEST, {"name": "kit", "defaultEnabled": False}, "disabled", 3, "defaultEnabled"),
        ("plugins/kit/hooks/hooks.json", {"PreToolUse": [{}]}, "bad-config", 2, "holds hooks"),
    ],
)
def test_a_loss_that_takes_judgement(repo, source, file, content, code, line, words):
    repo.file(file, content)
    problem = why(source)
    assert (problem.code, problem.at.file) == (code, f"{source.top}/{file}")
    assert line in (None, problem.at.line)
    assert words in problem.cause
    assert (names(source), found(source)) == ([], [("kit", True)])


def test_a_reserved_name_is_open_to_its_owner(repo, source):
    repo.file(CATALOG, catalog(name="anthropic-agent-skills"))
    assert names(source) == []
    for words in (["init"], ["remote", "add", "origin", "git@github.com:anthropics/skills.git"]):
        subprocess.run(["git", *words], cwd=source.top, check=True, capture_output=True)
    assert names(source) == ["kit:alder"]


def test_a_skills_path_to_the_file_is_blamed(repo, source):
    repo.file("plugins/kit/birch/SKILL.md", SKILL)
    repo.file(MANIFEST, {"name": "kit", "skills": ["./birch/SKILL.md"]})
    problem = why(source, "plugins/kit/birch")
    assert (problem.at.line, problem.edits[0].value) == (4, "./birch")
    repo.file(MANIFEST, {"name": "kit", "skills": ["./birch"]})
    assert names(source) == ["kit:alder", "kit:birch"]


def test_a_dependency_from_elsewhere_is_not_assumed(repo, source):
    repo.file(CATALOG, catalog({"name": "far", "source": {"source": "github", "repo": "a/far"}}))
    assert names(source) == ["kit:alder"]
    repo.file(MANIFEST, {"name": "kit", "dependencies": ["far"]})
    assert (why(source).code, names(source)) == ("could-not-check", [])


def test_the_request_is_honoured(repo, source):
    repo.file(CATALOG, catalog({"name": "more", "source": "./more"}))
    repo.file("more/skills/birch/SKILL.md", SKILL)
    assert names(source) == ["kit:alder", "more:birch"]
    assert names(source, plugins=("more",), marketplace="shop") == ["more:birch"]
    assert names(source, path="plugins/kit", is_direct=True) == ["kit:alder"]
    assert "names other plugins" in why(source, plugins=("more",)).cause
    for request, words in [
        ({"plugins": ("kits",)}, 'did you mean "kit"?'),
        ({"marketplace": "store"}, 'calls the marketplace "shop"'),
        ({"path": "more"}, "there is no more/.claude-plugin/marketplace.json"),
    ]:
        (problem,) = source.install(**request).unmet
        assert words in problem.cause
        assert names(source, **request) == []


def test_a_link_out_of_the_plugin_survives_only_in_its_own_marketplace(repo, source):
    repo.file("shared/birch/SKILL.md", SKILL)
    (repo.path / "plugins/kit/skills/birch").symlink_to("../../../shared/birch")
    assert names(source) == ["kit:alder", "kit:birch"]
    direct = {"path": "plugins/kit", "is_direct": True}
    assert names(source, **direct) == ["kit:alder"]
    paths = [f"{source.top}/{each}/birch/SKILL.md" for each in ("shared", "plugins/kit/skills")]
    assert source.install(**direct).why_missing(paths).code == "link-not-followed"


def test_an_entry_that_fetches_by_address_leaves_the_plugin_direct(repo, source):
    repo.file(CATALOG, catalog(source={"source": "github", "repo": "example/kit"}))
    assert (found(source), names(source)) == ([("kit", False)], [])
