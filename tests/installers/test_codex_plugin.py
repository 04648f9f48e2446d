"""Why `codex plugin add` loses a skill, at which line, and that the fix works."""

import json
import tomllib
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from pytest_skills.base.edits import AppendItem, Move, SetKey
from pytest_skills.base.problem import Problem
from pytest_skills.clients.codex import CLIENT, INSTALLER
from pytest_skills.clients.codex.manifest import PORTABLE_SCHEMA
from pytest_skills.clients.codex.plugin_system import explain_unlisted, find
from pytest_skills.discovery.checkout import Commit
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.file_tree import File, Folder
from pytest_skills.discovery.install import Install, InstallRequest
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.plugins import PluginSources
from pytest_skills.discovery.scan import Scan

CATALOG = ".agents/plugins/marketplace.json"
MANIFEST = "plugins/kit/.codex-plugin/plugin.json"
PORTABLE = "plugins/kit/plugin.json"
ALDER = "plugins/kit/skills/alder"


def catalog(name="shop", **entry):
    return {"name": name, "plugins": [{"name": "kit", "source": "./plugins/kit", **entry}]}


class Source:
    def __init__(self, repo):
        self.repo = repo
        self.top = repo.path.resolve().as_posix()
        self.write({CATALOG: catalog(), MANIFEST: {"name": "kit"}})
        self.skill(ALDER)

    def write(self, files):
        for name, content in files.items():
            path = self.repo.file(name, content or "")
            if content is None:
                path.unlink()

    def skill(self, folder):
        self.repo.file(f"{folder}/SKILL.md", "---\ndescription: A tree.\n---\n")

    def show(self, path):
        return path.removeprefix(f"{self.top}/")

    def install(self, existing=None, **request):
        place = Place("/w", "/w/home", "/w/project", "/w/project")
        commit = Commit(Disk(self.top), self.top, self.show)
        return Install.run(INSTALLER, InstallRequest(**request), commit, place, existing=existing)

    def scan(self, **request):
        install = self.install(**request)
        return Scan.run(CLIENT, install.place, install.disk)

    def names(self, **request):
        return sorted(skill.name for skill in self.scan(**request).loaded)

    def why(self, *folders):
        return self.install().why_missing([f"{self.top}/{each}/SKILL.md" for each in folders])

    def sources(self, foreign=False):
        files = [path.as_posix() for path in Path(self.top).rglob("*.json")]
        return PluginSources(Disk(self.top), files, [], self.show, foreign)

    def plugins(self, foreign=False):
        return [(each.name, bool(each.marketplace)) for each in find(self.sources(foreign))]

    def apply(self, edits):
        assert edits
        for edit in edits:
            if isinstance(edit, Move):
                Path(edit.source).rename(edit.target)
                continue
            value = json.loads(Path(edit.file).read_text())
            holder = reduce(getitem, edit.key[:-1], value)
            if isinstance(edit, SetKey):
                holder[edit.key[-1]] = edit.value
            elif isinstance(edit, AppendItem):
                holder.setdefault(edit.key[-1], []).append(edit.item)
            Path(edit.file).write_text(json.dumps(value))


@pytest.fixture
def source(repo):
    return Source(repo)


@pytest.mark.parametrize(
    ("file", "content", "line", "words"),
    [
        (CATALOG, catalog(source="../../plugins/kit"), 6, "starts with ./"),
        (CATALOG, catalog(source={"source": "local", "path": "plugins/kit"}), 8, "starts with ./"),
        (CATALOG, catalog("My shop"), 2, "ASCII letters"),
        (CATALOG, catalog(policy={"installation": "available"}), 8, "one of AVAILABLE"),
        (MANIFEST, {"name": "other"}, 2, "its entry's"),
        (MANIFEST, {"name": "kit", "version": 1}, 3, '"version" in'),
        (MANIFEST, {"name": "kit", "keywords": "trees"}, 3, "a list of texts"),
        (
            MANIFEST,
            {"name": "kit", "interface": {"capabilities": "Read"}},
            4,
            '"interface.capabilities"',
        ),
        (PORTABLE, {"$schema": PORTABLE_SCHEMA.replace("1.0.0", "2"), "name": "kit"}, 2, "1.0.0"),
    ],
)
def test_a_refusal_names_its_line_and_its_edit_mends_it(source, file, content, line, words):
    source.write({file: content})
    problem = source.why(ALDER)
    assert (source.show(problem.at.file), problem.at.line) == (file, line)
    assert words in problem.cause
    assert (source.names(), source.plugins()) == ([], [("kit", True)])
    source.apply(problem.edits)
    assert source.names() == ["kit:alder"]


@pytest.mark.parametrize(
    ("files", "code", "file", "line", "words"),
    [
        ({CATALOG: '{"name": "shop"\n,}'}, "bad-config", CATALOG, 2, "not valid JSON"),
        ({CATALOG: catalog("openai-curated")}, "bad-config", CATALOG, 2, "of its own"),
        ({CATALOG: catalog(source={"source": "github"})}, "bad-config", CATALOG, 6, "no kind"),
        ({CATALOG: catalog(policy={"products": []})}, "disabled", CATALOG, 8, "leaves out codex"),
        ({MANIFEST: None}, "bad-config", CATALOG, 4, "has no manifest"),
        ({MANIFEST: None, PORTABLE: {"name": "kit"}}, "bad-config", CATALOG, 4, '"$schema"'),
        ({MANIFEST: '\ufeff{"name": "kit"}'}, "bad-config", MANIFEST, 1, "byte-order mark"),
        ({MANIFEST: b'{\n"description": "\xe9"}'}, "bad-config", MANIFEST, 2, "not UTF-8"),
        ({MANIFEST: '{"name": "kit", "name": "kit"}'}, "bad-config", MANIFEST, 1, "twice"),
        ({MANIFEST: {"version": "1 beta"}}, "bad-config", MANIFEST, 2, "ASCII letters"),
    ],
)
def test_a_refusal_gives_its_cause(source, files, code, file, line, words):
    source.write(files)
    problem = source.why(ALDER)
    assert (problem.code, source.show(problem.at.file), problem.at.line) == (code, file, line)
    assert words in problem.cause
    assert source.names() == []


def test_an_entry_for_a_missing_folder_fails_the_plugin_of_its_name(source):
    source.write({CATALOG: catalog(source="./kit")})
    problem = source.install().why_missing([f"{source.top}/{ALDER}/SKILL.md"], "kit")
    assert (problem.at.line, "is no folder" in problem.cause) == (6, True)
    assert [source.show(each.folder) for each in find(source.sources())] == ["plugins/kit"]


def test_a_dropped_link_is_blamed(source):
    source.skill("shared/birch")
    Path(source.top, "plugins/kit/skills/birch").symlink_to("../../../shared/birch")
    problem = source.why("shared/birch", "plugins/kit/skills/birch")
    assert problem.code == "link-not-followed"
    assert source.show(problem.at.file) == "plugins/kit/skills/birch"
    assert source.names() == ["kit:alder"]


@pytest.mark.parametrize(
    "files",
    [
        {},
        {MANIFEST: {"name": "kit", "skills": "skills"}},
        {MANIFEST: {"name": "kit", "skills": [{"path": "./skills"}]}},
        {MANIFEST: None, CATALOG: catalog(description="Trees.")},
        {PORTABLE: {"$schema": PORTABLE_SCHEMA, "name": "kit"}},
    ],
)
def test_the_fix_for_a_folder_out_of_reach_loses_nothing(source, files):
    source.write(files)
    source.skill("plugins/kit/extra/birch")
    problem = source.scan().problem("/w/home/.codex/plugins/cache/shop/kit/x/SKILL.md")
    assert source.names() == ["kit:alder"]
    (plugin,) = find(source.sources())
    folder = f"{plugin.folder}/extra/birch"
    source.apply(explain_unlisted(plugin, folder, problem, source.sources()).edits)
    assert source.names() == ["kit:alder", "kit:birch"]


def test_the_request_is_honoured(source):
    assert source.names(plugins=("kit",), marketplace="shop") == ["kit:alder"]
    assert 'did you mean "kit"' in source.install(plugins=("kits",)).unmet[0].cause
    assert 'not "store"' in source.install(marketplace="store").unmet[0].cause
    assert source.names(plugins=("kits",)) == source.names(marketplace="store") == []


def test_a_direct_install_needs_no_catalog(source):
    source.write({CATALOG: None})
    assert source.names() == []
    assert source.names(path="plugins/kit", is_direct=True) == ["kit:alder"]
    assert source.plugins() == [("kit", False)]


def test_earlier_settings_are_kept(source):
    codex = Folder(
        {"config.toml": File(content=b'model = "m"\n[plugins."a@b"]\nenabled = false\n')}
    )
    install = source.install(Folder({"home": Folder({".codex": codex})}))
    config = tomllib.loads(install.disk.text("/w/home/.codex/config.toml"))
    assert config["model"] == "m"
    assert config["plugins"] == {"a@b": {"enabled": False}, "kit@shop": {"enabled": True}}


def test_claudes_files_count_only_when_asked_for_or_listed(source):
    source.write({MANIFEST: None, "plugins/kit/.claude-plugin/plugin.json": {"name": "kit"}})
    assert source.plugins() == [("kit", True)]
    source.write({CATALOG: None, ".claude-plugin/marketplace.json": catalog()})
    assert (source.plugins(), source.plugins(foreign=True)) == ([], [("kit", True)])


def test_a_manifest_that_links_to_claudes_hides_both(source):
    source.write({MANIFEST: None, "plugins/kit/.claude-plugin/plugin.json": {"name": "kit"}})
    Path(source.top, MANIFEST).symlink_to("../.claude-plugin/plugin.json")
    problem = source.why(ALDER)
    assert (problem.code, source.show(problem.at.file)) == ("link-not-followed", MANIFEST)
    assert source.names() == []


@pytest.mark.parametrize("spelling", ["store/birch", "skills/birch"])
def test_a_link_within_the_plugin_is_mended_by_listing_its_target(source, spelling):
    source.skill("plugins/kit/store/birch")
    Path(source.top, "plugins/kit/skills/birch").symlink_to("../store/birch")
    (plugin,) = find(source.sources())
    unlisted = Problem("outside-search-path", "its plugin gives only the skills in ./skills")
    problem = explain_unlisted(plugin, f"{plugin.folder}/{spelling}", unlisted, source.sources())
    assert problem.cause.startswith("plugins/kit/skills/birch is a link")
    source.apply(problem.edits)
    assert source.names() == ["kit:alder", "kit:birch"]
