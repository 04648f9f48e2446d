"""Why `copilot plugin install` loses a skill, at which line, and that the fix works."""

import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from pytest_skills.base.edits import SetKey
from pytest_skills.clients.copilot import CLIENT, INSTALLER
from pytest_skills.clients.copilot.plugin_system import explain_unlisted, find
from pytest_skills.discovery.checkout import Commit
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.file_tree import File, Folder
from pytest_skills.discovery.install import Install, InstallRequest
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.plugins import PluginSources
from pytest_skills.discovery.scan import Scan

CATALOG = ".github/plugin/marketplace.json"
CLAUDES = ".claude-plugin/marketplace.json"
MANIFEST = "plugins/kit/plugin.json"
ALDER = "plugins/kit/skills/alder"
BIRCH = "plugins/kit/extra/birch"
DIRECT = {"is_direct": True, "path": "plugins/kit"}
PORTABLE = {"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "name": "kit"}


def catalog(**entry):
    plugins = [{"name": "kit", "source": "./plugins/kit", **entry}]
    return {"name": "shop", "owner": {"name": "Acme"}, "plugins": plugins}


class Kit:
    def __init__(self, folder):
        self.folder = folder.resolve()
        self.top = self.folder.as_posix()
        self.write({CATALOG: catalog(), MANIFEST: {"name": "kit"}})
        self.skill(ALDER)

    def write(self, files):
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink()
            else:
                text = content if isinstance(content, str) else json.dumps(content, indent=1)
                path.write_text(text, encoding="utf-8")

    def skill(self, folder):
        self.write({f"{folder}/SKILL.md": "---\ndescription: A tree.\n---\n"})

    def show(self, path):
        return path.removeprefix(f"{self.top}/")

    def install(self, existing=None, **request):
        commit = Commit(Disk(self.top), self.top, self.show)
        place = Place("/w", "/w/home", "/w/project", "/w/project")
        return Install.run(INSTALLER, InstallRequest(**request), commit, place, existing=existing)

    def names(self, existing=None, **request):
        install = self.install(existing, **request)
        return sorted(skill.name for skill in Scan.run(CLIENT, install.place, install.disk).loaded)

    def why(self, folder=ALDER, **request):
        install, file = self.install(**request), f"{self.top}/{folder}/SKILL.md"
        for copy in install.copies(file):
            return install.at_source(Scan.run(CLIENT, install.place, install.disk).problem(copy))
        return install.why_missing([file], "kit")

    def line(self, problem):
        return Path(problem.at.file).read_text("utf-8").splitlines()[problem.at.line - 1]

    def sources(self, foreign=False):
        files = sorted(path.as_posix() for path in self.folder.rglob("*.json"))
        skills = [path.parent.as_posix() for path in self.folder.rglob("SKILL.md")]
        return PluginSources(Disk(self.top), files, skills, self.show, foreign)

    def plugins(self, foreign=False):
        found = find(self.sources(foreign))
        return [(self.show(each.folder), each.marketplace is not None) for each in found]

    def apply(self, problem):
        assert problem.edits
        for edit in problem.edits:
            content = json.loads(Path(edit.file).read_text("utf-8"))
            holder, last = reduce(getitem, edit.key[:-1], content), edit.key[-1]
            is_set = isinstance(edit, SetKey)
            holder[last] = edit.value if is_set else [*holder.get(last, []), edit.item]
            self.write({edit.file: content})


@pytest.fixture
def kit(tmp_path):
    return Kit(tmp_path)


@pytest.mark.parametrize(
    ("file", "content", "words", "on_line"),
    [
        (CATALOG, catalog(author="Acme"), '"plugins[0].author"', '"author"'),
        (CATALOG, catalog(version=2), "is not text", '"version"'),
        (CATALOG, catalog(keywords="trees"), "is not a list", '"keywords"'),
        (CATALOG, catalog(name="my_kit"), "the whole marketplace", "my_kit"),
        (CATALOG, catalog(source="./kit"), "is no folder", '"source"'),
        (CATALOG, catalog(source="../../plugins/kit"), "leads out", '"source"'),
        (CATALOG, catalog(source={"source": "local", "path": "./plugins/kit"}), "kind", "source"),
        (CATALOG, catalog(skills=["./skills/alder/SKILL.md"]), "is a file", "SKILL.md"),
        (MANIFEST, {**PORTABLE, "name": "My Kit"}, "loads nothing", "My Kit"),
        (MANIFEST, {**PORTABLE, "author": "Acme"}, "loads nothing", '"author"'),
        (MANIFEST, {**PORTABLE, "$schema": PORTABLE["$schema"].replace("1.0", "9.0")}, "9.0", "$"),
    ],
)
def test_a_refusal_names_its_line_and_its_edit_mends_it(kit, file, content, words, on_line):
    kit.write({file: content})
    problem = kit.why()
    assert kit.names() == []
    assert (problem.code, kit.show(problem.at.file)) == ("bad-config", file)
    assert words in problem.cause
    assert on_line in kit.line(problem)
    kit.apply(problem)
    assert kit.names() == ["alder"]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({CATALOG: {"name": "shop", "plugins": catalog()["plugins"]}}, '"owner" in'),
        ({CATALOG: "\ufeff" + json.dumps(catalog())}, "byte-order mark"),
        ({CATALOG: catalog(homepage="example.com")}, "is not a full address"),
        ({CATALOG: {**catalog(), "plugins": catalog()["plugins"] * 2}}, 'two plugins called "kit"'),
        ({CATALOG: {**catalog(), "name": "awesome-copilot"}}, "of Copilot's own"),
        ({CATALOG: None}, "has no catalog"),
        ({"marketplace.json": {}}, '"name" in marketplace.json is missing'),
        ({MANIFEST: {"skills": ["./skills", "../shared"]}}, "leads out of the plugin"),
        ({MANIFEST: {"skills": {"paths": "./skills"}}}, "is not a path or a list"),
    ],
)
def test_a_refusal_that_takes_judgement_gives_its_cause(kit, files, words):
    kit.write(files)
    assert kit.names() == []
    assert words in kit.why().cause


@pytest.mark.parametrize(("target", "words"), [("gone", "leads to nothing"), ("..", "leads back")])
def test_one_bad_link_anywhere_fails_the_plugin(kit, target, words):
    kit.write({"plugins/kit/docs/index.md": ""})
    link = kit.folder / "plugins/kit/docs/odd"
    link.symlink_to(target)
    problem = kit.why()
    assert (problem.code, problem.at.file) == ("broken-link", link.as_posix())
    assert words in problem.cause
    link.unlink()
    assert kit.names() == ["alder"]


def test_a_link_out_of_the_plugin_becomes_a_real_file(kit):
    kit.write({"shared/notes.md": "Notes."})
    (kit.folder / ALDER / "notes.md").symlink_to("../../../../shared/notes.md")
    install = kit.install()
    (copy,) = install.copies(f"{kit.top}/{ALDER}/SKILL.md")
    assert install.disk.node(copy.replace("SKILL", "notes")) == File(f"{kit.top}/shared/notes.md")


def test_a_broken_manifest_is_passed_over_from_a_catalog_and_refused_directly(kit):
    kit.skill(BIRCH)
    kit.write({MANIFEST: '{\n"skills": "./extra" "name": "kit"\n}'})
    assert (kit.names(), kit.names(**DIRECT)) == (["alder"], [])
    for problem in (kit.why(BIRCH), kit.why(**DIRECT)):
        assert (problem.code, kit.show(problem.at.file)) == ("bad-config", MANIFEST)
        assert problem.at.line == 2


def test_only_a_direct_install_needs_a_manifest(kit):
    assert kit.names(**DIRECT) == ["alder"]
    kit.write({MANIFEST: None})
    assert kit.names() == ["alder"]
    assert "needs a manifest" in kit.why(**DIRECT).cause


@pytest.mark.parametrize("declared", [{}, {"skills": "./skills"}, {"skills": {"paths": []}}])
def test_listing_a_folder_keeps_what_loaded(kit, declared):
    kit.skill(BIRCH)
    kit.write({MANIFEST: {"name": "kit", **declared}})
    (plugin,) = find(kit.sources())
    kit.apply(explain_unlisted(plugin, f"{kit.top}/{BIRCH}", kit.why(BIRCH), kit.sources()))
    assert kit.names() == ["alder", "birch"]


def test_a_catalog_cannot_list_a_folder_so_the_fix_is_a_manifest(kit):
    kit.skill(BIRCH)
    kit.write({MANIFEST: None, CATALOG: catalog(skills="./extra")})
    (plugin,) = find(kit.sources())
    problem = explain_unlisted(plugin, f"{kit.top}/{BIRCH}", kit.why(BIRCH), kit.sources())
    assert f'add {MANIFEST} with "skills": ["./skills", "./extra/birch"]' in problem.fix
    kit.write({MANIFEST: {"skills": ["./skills", "./extra/birch"]}})
    assert kit.names() == ["alder", "birch"]


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"plugins": ("kat",)}, 'no plugin "kat"; did you mean "kit"?'),
        ({"marketplace": "acme"}, 'calls the marketplace "shop", not "acme"'),
        ({"is_direct": True, "path": "kit"}, 'no folder "kit"'),
    ],
)
def test_a_command_that_names_what_is_not_offered_is_at_fault(kit, asked, words):
    (problem,) = kit.install(**asked).unmet
    assert words in problem.cause
    assert kit.names(**asked) == []


def test_earlier_installs_stay(kit):
    kit.skill("plugins/old/skills/cedar")
    kit.write({"plugins/old/plugin.json": {"name": "old"}})
    before = kit.install(is_direct=True, path="plugins/old").disk.node("/w")
    assert isinstance(before, Folder)
    assert kit.names(before) == ["alder", "cedar"]


@pytest.mark.parametrize("content", ["{", catalog(source="./kit"), catalog(source=None)])
def test_a_broken_catalog_still_gives_the_plugin_that_seems_meant(kit, content):
    kit.write({CATALOG: content, MANIFEST: None})
    assert kit.plugins() == [("plugins/kit", True)]


def test_claudes_files_are_foreign_unless_copilots_catalog_lists_the_plugin(kit):
    kit.write({MANIFEST: None, "plugins/kit/.claude-plugin/plugin.json": {"name": "kit"}})
    assert kit.plugins() == [("plugins/kit", True)]
    kit.write({CATALOG: None, CLAUDES: catalog()})
    assert (kit.plugins(), kit.plugins(foreign=True)) == ([], [("plugins/kit", True)])


@pytest.mark.parametrize(
    ("content", "is_sign"),
    [
        ({"name": "kit"}, True),
        ("{", True),
        (PORTABLE, True),
        ({"id": "acme-panel", "type": "panel", "name": "Panel"}, False),
        ({"$schema": "https://example.com/plugin.schema.json", "commands": []}, False),
    ],
)
def test_a_top_level_manifest_counts_by_its_schema_or_when_asked_for(kit, content, is_sign):
    kit.write({CATALOG: None, MANIFEST: content, "other/plugin.json": {"name": "no skills"}})
    assert kit.plugins(foreign=True) == [("plugins/kit", False)] * is_sign
    assert kit.plugins() == [("plugins/kit", False)] * (content == PORTABLE)


def test_a_portable_manifest_that_only_codex_lists_is_foreign(kit):
    codex = catalog(source={"source": "local", "path": "./plugins/kit"})
    kit.write({CATALOG: None, MANIFEST: PORTABLE, ".agents/plugins/marketplace.json": codex})
    assert (kit.plugins(), kit.plugins(foreign=True)) == ([], [("plugins/kit", False)])
