"""What fails and warns on each route. Archives are made by hand, so that no packer runs."""

import io
import os
import shutil
import tarfile
import zipfile

import pytest
from test_grading import (
    COLON,
    OTHER,
    TOO_BIG,
    Link,
    Script,
    case,
    graded,
    skill,
    table,
    text_of,
    write,
)

from pytest_skills import check

PLUGIN = {".claude-plugin/plugin.json": {"name": "kit"}}
GEMINI = {"gemini-extension.json": {"name": "kit", "version": "1.0.0"}}
ONE = skill("skills/one")
BARE = {"skills/one/SKILL.md": "# Title\n"}
GUIDED = skill("skills/one", body="Read [it](references/a.md).\n")
GUIDE = {"skills/one/references/a.md": "Text."}
PYPROJECT = {
    "pyproject.toml": '[project]\nname = "widget"\nversion = "1.0.0"\n'
    '[build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"\n',
    "widget/__init__.py": "",
}
IMPORTED = "widget/.agents/skills/one"
PRIVATE = PYPROJECT | {
    "pyproject.toml": '[project]\nname = "widget"\nclassifiers = ["Private :: Do Not Upload"]\n'
}
CONTRIBUTED = skill(".claude/skills/one")
IGNORING = skill("skills/one", body="Copy `./.gitignore`.\n") | {"skills/one/.gitignore": "x"}
AT_TOP = {"SKILL.md": GUIDED["skills/one/SKILL.md"]}


def catalog(**sources):
    plugins = [{"name": name, "source": source} for name, source in sources.items()]
    content = {"name": "shop", "owner": {"name": "us"}, "plugins": plugins}
    return {".claude-plugin/marketplace.json": content}


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def npm(**keys):
    return {"package.json": {"name": "widget", "version": "1.0.0", **keys}}


WORKSPACE = npm(name="top", private=True, workspaces=["kit", "zed"])
INTENT = npm(intent={}, repository="us/widget")


def tarball(folder, files):
    path = folder / "widget-1.0.0.tgz"
    with tarfile.open(path, "w:gz") as archive:
        for name, content in (npm() | files).items():
            data = text_of(content).encode()
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size, entry.mode = len(data), getattr(content, "mode", 0o644)
            archive.addfile(entry, io.BytesIO(data))
    return path


def wheel(folder, files):
    path = folder / "widget-1.0.0-py3-none-any.whl"
    metadata = {
        "METADATA": "Metadata-Version: 2.1\nName: widget\nVersion: 1.0.0\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files = {"widget/__init__.py": ""} | files | under("widget-1.0.0.dist-info", metadata)
    record = "widget-1.0.0.dist-info/RECORD"
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
        archive.writestr(record, "".join(f"{name},,\n" for name in [*files, record]))
    return path


@pytest.fixture
def run(tmp_path):
    def run(files, *, tgz=None, whl=None, **options):
        given = [(tarball, tgz), (wheel, whl)]
        artifacts = [make(tmp_path, inside) for make, inside in given if inside is not None]
        if artifacts and files:
            # A run fails for that alone if no given artifact has a skill.
            (tmp_path / "other").mkdir()
            other = npm(name="other", repository="us/other")
            artifacts.append(tarball(tmp_path / "other", other | skill("skills/sound")))
        return graded(check(write(tmp_path / "repo", files), artifacts=artifacts, **options))

    return run


@table(
    case("in a subfolder", skill("apps/web/.gemini/skills/one"), 0),
    case("one copy is enough", skill(".claude/skills/one") | skill(".agents/skills/one"), 0,
         clients=["claude-code", "codex"]),
    case("the copy that is read tells the cause",
         skill(".claude/skills/one", "") | skill(".agents/skills/one", ""), 1,
         "fail missing-description codex", clients=["codex"]),
    case("a namesake is taken",
         skill(".claude/skills/one") | skill(".agents/skills/one", OTHER), 1,
         "fail outside-search-path codex", *["warn mirror-drift"] * 2, clients=["codex"]),
    case("each subfolder has its own start",
         skill("a/.gemini/skills/one") | skill("b/.gemini/skills/two"), 0),
    case("a copy loses to a rival, and another copy wins",
         skill(".claude/skills/one") | skill(".github/skills/one")
         | skill(".agents/skills/rival", OTHER, name="one"), 0, clients=["copilot"],
         ignore=[".agents"]),
    case("the later copy is the one that is read",
         skill(".agents/skills/group/one") | skill(".claude/skills/group/one"), 1,
         "fail too-deep claude-code", clients=["claude-code"]),
    case("in a package with nothing to pack", npm() | skill(".claude/skills/one"), 0),
)  # fmt: skip
def test_project(run, files, options, expected):
    assert run(files, **options) == expected


@table(
    case("arrives", ONE, 0),
    case("one agent is enough", skill("one", COLON), 0, "warn bad-frontmatter",
         "warn bad-frontmatter copilot"),
    case("no agent has a description", skill("one", ""), 1, "fail missing-description"),
    case("a named agent drops it", skill("one", COLON), 1, "fail bad-frontmatter copilot",
         clients=["claude-code", "copilot"]),
    case("a hidden folder", skill(".one", name="one"), 0, clients=["codex", "gemini"]),
    case("a link to nothing", {"skills/one/SKILL.md": Link("gone.md")}, 1, "fail broken-link"),
    case("the copy is named after its folder", skill("one", name="a/b"), 0,
         clients=["claude-code"]),
    case("a link to a file that is too big",
         {"one/SKILL.md": Link("big.txt"), "one/big.txt": TOO_BIG["big/SKILL.md"]}, 3,
         "fail could-not-check"),
)  # fmt: skip
def test_copy(run, files, options, expected):
    assert run(files, **options) == expected


@table(
    case("arrives", PLUGIN | ONE, 0),
    case("its client drops it", GEMINI | BARE, 1, "fail bad-frontmatter gemini"),
    case("other agents are not asked", PLUGIN | skill("skills/one", COLON), 0, clients=["gemini"]),
    case("each client is asked", PLUGIN | GEMINI | skill("skills/group/one"), 1,
         "fail too-deep claude-code", "fail too-deep gemini"),
    case("in a folder of drafts", under("kit", PLUGIN | skill("skills/_drafts/one")), 1,
         "fail too-deep claude-code"),
    case("only named like a draft", PLUGIN | skill("skills/group/wip"), 1,
         "fail too-deep claude-code"),
    case("below a draft folder", under("wip", PLUGIN | skill("skills/group/one")), 1,
         "fail too-deep claude-code"),
    case("a page of another",
         PLUGIN | skill("skills/one", body="Read page/SKILL.md.") | skill("skills/one/page"), 0),
    case("a refused manifest", {".claude-plugin/plugin.json": "{,"} | skill("skills/wip/one"), 1,
         "fail bad-config claude-code"),
    case("not in the catalog",
         catalog(a="./plugins/a") | under("plugins/a", ONE) | under("plugins/b", PLUGIN | ONE), 1,
         "fail outside-search-path claude-code"),
    case("a draft that the catalog leaves out",
         {".claude-plugin/marketplace.json": {"name": "shop", "owner": {"name": "us"}, "plugins": [
             {"name": "a", "source": "./", "strict": False, "skills": ["./skills/one"]}]}}
         | ONE | skill("skills/wip/two"), 1, "fail outside-search-path claude-code"),
    case("two plugins", under("a", PLUGIN | ONE) | under("b", PLUGIN | skill("skills/two")), 0),
    case("inside another plugin", PLUGIN | under("skills/inner", GEMINI | ONE), 0),
    case("inside a client's folder", under(".claude/plugins/kit", PLUGIN | ONE), 0,
         clients=["codex"]),
    case("also a project skill",
         PLUGIN | ONE | {".claude/skills/one": Link("../../skills/one")}, 1,
         "fail outside-search-path codex", clients=["codex"]),
    case("a draft beside a listed skill",
         {".claude-plugin/plugin.json": {"name": "kit", "skills": ["./wip"]}}
         | skill("wip/a") | skill("wip/group/b"), 1, "fail too-deep claude-code"),
    case("nearly named like a draft", PLUGIN | skill("skills/wipX/one"), 1,
         "fail too-deep claude-code"),
    case("a catalog with a wrong source", catalog(kit="./plugin/kit") | under("plugins/kit", ONE),
         1, "fail bad-config claude-code"),
    case("a project skill that is a plugin too",
         under(".claude/skills/one", PLUGIN) | skill(".claude/skills/one"), 1,
         "fail outside-search-path gemini", clients=["gemini"]),
)  # fmt: skip
def test_plugin(run, files, options, expected):
    assert run(files, **options) == expected


@table(
    case("arrives", npm() | GUIDED | GUIDE, 0, tgz=GUIDED | GUIDE),
    case("left out", npm() | ONE, 1, "fail not-in-artifact", tgz={}),
    case("left out and exempt", npm() | ONE, 0, tgz={}, ignore=["not-in-artifact:skills/one"]),
    case("exempt, so it must load when copied", npm() | skill("skills/one", ""), 1,
         "fail missing-description", tgz={}, ignore=["not-in-artifact:skills/one"]),
    case("owed, so it is not copied", npm() | skill("skills/one", ""), 1, "fail not-in-artifact",
         tgz={}),
    case("not owed", npm() | skill("docs/one"), 0, tgz={}),
    case("not owed, so it must load when copied", npm() | skill("docs/one", ""), 1,
         "fail missing-description", tgz={}),
    case("a plugin does not excuse a given artifact", npm() | PLUGIN | ONE, 1,
         "fail not-in-artifact", tgz={}),
    case("named by the manifest", npm(files=["docs"]) | skill("docs/one"), 1,
         "fail not-in-artifact", tgz={}),
    case("named by ship", npm() | skill("docs/one"), 1, "fail not-in-artifact", tgz={},
         ship=["docs/*"]),
    case("for contributors", npm() | skill(".claude/skills/one"), 0, tgz={}),
    case("for a subfolder's contributors", npm() | skill("app/.claude/skills/one"), 0, tgz={}),
    case("in a hidden folder", npm() | skill(".hidden/one"), 0, tgz={}),
    case("a workspace member",
         WORKSPACE | under("kit", npm() | ONE), 1,
         "fail not-in-artifact", tgz={}),
    case("shipped from outside the package",
         WORKSPACE | under("kit", npm()) | ONE, 1,
         "fail not-in-artifact", tgz={}, ship=["skills/*"]),
    case("a file that it refers to", npm() | GUIDED | GUIDE, 1, "fail file-not-in-artifact",
         tgz=GUIDED),
    case("a file that it does not refer to", npm() | ONE | GUIDE, 0,
         "warn file-not-in-artifact", tgz=ONE),
    case("the most complete copy counts", npm() | GUIDED | GUIDE, 0,
         tgz=GUIDED | under("web", GUIDED | GUIDE)),
    case("its consumer drops it", npm(intent={}) | ONE, 1, "fail bad-config intent",
         tgz=npm(intent={}) | ONE),
    case("the consumer that it chose", INTENT | ONE, 0, tgz=INTENT | ONE),
    case("a named consumer", npm() | ONE, 1, "fail bad-config intent", tgz=ONE, clients=["intent"]),
    case("some consumer finds it", npm() | skill("docs/one"), 0, tgz=skill("docs/one")),
    case("promised and never made", npm(files=["skills"]) | skill(".claude/skills/one"), 0,
         "warn not-in-artifact", tgz={}),
    case("in a group", npm() | skill("skills/group/one"), 1, "fail not-in-artifact", tgz={}),
    case("owed to no consumer, so it must load when copied",
         npm(files=["docs"]) | skill("docs/one", ""), 1,
         "fail missing-description", "fail not-in-artifact", tgz={}),
    case("a contributors' skill that ships", npm() | CONTRIBUTED, 0, tgz=CONTRIBUTED,
         ship=[".claude/skills/*"]),
    case("it arrives from outside", WORKSPACE | under("kit", npm()) | ONE, 0, tgz=ONE,
         ship=["skills/*"]),
    case("named from outside", WORKSPACE | under("kit", npm(files=["../skills"])) | ONE, 1,
         "fail not-in-artifact", tgz={}),
    case("named from outside, and exempt", WORKSPACE | under("kit", npm(files=["../skills"])) | ONE,
         0, tgz={}, ignore=["not-in-artifact:skills/one"]),
    case("a package that did not opt in fails only what it owes the consumer",
         npm(intent={}) | ONE | skill("docs/two"), 1, "fail bad-config intent",
         tgz=npm(intent={}) | ONE | skill("docs/two")),
    case("other consumers are not in use", npm() | BARE, 1, "fail bad-frontmatter codex",
         "fail bad-frontmatter pmcp", tgz=BARE),
    case("a manifest with a BOM", npm() | ONE, 1, "fail bad-config intent",
         tgz=ONE | {"package.json": "\ufeff" + text_of(npm(intent={})["package.json"])}),
    case("npm renames .gitignore", npm() | IGNORING, 0, tgz=IGNORING),
    case("no skill is promised", npm(files=["dist"]) | CONTRIBUTED, 0, tgz={}),
    case("promised in a subfolder", npm(files=["dist/skills"]) | CONTRIBUTED, 0,
         "warn not-in-artifact", tgz={}),
    case("promised as a file", npm(files=["SKILL.md"]) | CONTRIBUTED, 0, "warn not-in-artifact",
         tgz={}),
    case("the folder holds other things", npm(files=["skills"]) | CONTRIBUTED, 0,
         tgz={"skills/index.js": ""}),
    case("made too late",
         npm(files=["skills"], scripts={"prepublishOnly": "cp -r src skills"}) | CONTRIBUTED, 1,
         "fail not-in-artifact", tgz={}),
    case("a plugin's skill is checked without its artifact", npm(files=["skills"]) | GEMINI | BARE,
         1, "fail bad-frontmatter gemini", whl=skill(IMPORTED)),
    case("a project's skill is checked without its artifact",
         npm(files=[".claude"]) | skill(".claude/skills/group/one"), 1, "fail too-deep claude-code",
         whl=skill(IMPORTED), clients=["claude-code"]),
)  # fmt: skip
def test_npm(run, files, options, expected):
    assert run(files, **options) == expected


class RunByOthers(str):
    mode = 0o645


@pytest.mark.skipif(os.name == "nt", reason="Windows has no run bit")
@pytest.mark.parametrize(
    ("body", "source", "packed", "expected"),
    [
        ("Run `./run.sh`.", Script, str, [1, "fail not-executable"]),
        ("Run `run.sh`.", Script, str, [1, "fail not-executable"]),
        ("Run `./run.sh`.", Script, Script, [0]),
        ("Run `./run.sh`.", RunByOthers, RunByOthers, [1, "fail not-executable"]),
        ("Run `bash run.sh`.", Script, str, [0]),
        ("Run run.sh, like this: `bash run.sh`.", Script, str, [0]),
        ("The work is done by `run.sh`.", Script, str, [0]),
    ],
)
def test_run_bit(run, body, source, packed, expected):
    path = "skills/one/run.sh"
    skill = {file: text + body for file, text in ONE.items()}
    assert run(npm() | skill | {path: source("x")}, tgz=skill | {path: packed("x")}) == expected


@table(
    case("arrives", PYPROJECT | skill(IMPORTED), 0, whl=skill(IMPORTED)),
    case("left out", PYPROJECT | skill(IMPORTED), 1, "fail not-in-artifact", whl={}),
    case("not a project skill", PYPROJECT | skill(IMPORTED), 0, whl=skill(IMPORTED),
         clients=["claude-code"]),
    case("its consumer drops it", PYPROJECT | skill(IMPORTED, ""), 1,
         "fail missing-description library-skills", whl=skill(IMPORTED, "")),
    case("no consumer finds it", PYPROJECT | skill("widget/one"), 0, "warn outside-search-path",
         whl=skill("widget/one")),
    case("no consumer, and broken once packed", PYPROJECT | skill("widget/one"), 1,
         "fail missing-description", "warn outside-search-path", "warn stale-artifact",
         whl=skill("widget/one", "")),
    case("either package may bring it", PYPROJECT | npm() | ONE, 0, tgz=ONE, whl={}),
    case("neither brings it", PYPROJECT | npm() | ONE, 1, "fail not-in-artifact", tgz={}, whl={}),
    case("the other may bring it", PYPROJECT | npm() | ONE, 0, whl={}),
    case("a private package", PRIVATE | skill(IMPORTED), 0, clients=["claude-code"]),
    case("its artifact is not given", PYPROJECT | skill(IMPORTED, body="[a](gone.md)"), 0, tgz=ONE),
    case("not given and not owed", PYPROJECT | skill("docs/two", ""), 1,
         "fail missing-description", tgz=ONE),
    case("each folder's package owes it",
         PYPROJECT | WORKSPACE | under("kit", npm(files=["../skills"])) | ONE
         | {"pyproject.toml": PYPROJECT["pyproject.toml"]
            + '[tool.hatch.build]\ninclude = ["skills", "widget"]\n'}, 1,
         "fail not-in-artifact", tgz={}, whl=skill(IMPORTED)),
    case("beside a workspace", PYPROJECT | WORKSPACE | under("zed", npm()) | skill(IMPORTED), 1,
         "fail not-in-artifact", whl={}),
    case("a wheel keeps .gitignore", PYPROJECT | under("widget/.agents", IGNORING), 0,
         whl=under("widget/.agents", IGNORING)),
)  # fmt: skip
def test_wheel(run, files, options, expected):
    assert run(files, **options) == expected


@table(
    case("arrives", {}, 0, tgz=GUIDED | GUIDE),
    case("a lost resource", {}, 1, "fail file-not-in-artifact", tgz=GUIDED),
    case("another dead link", {}, 0, "warn broken-link",
         tgz=skill("skills/one", body="[a](package.json) [b](gone.md)\n")),
    case("only a sample", {}, 1, "fail no-such-skill", tgz=skill("tests/fixtures/one")),
    case("required", {}, 0, tgz=skill("skills/one", name="two"), require=["two"]),
    case("exempt", {}, 0, tgz=GUIDED, ignore=["file-not-in-artifact:skills/one"]),
    case("one link twice, then another", {}, 1, *["fail file-not-in-artifact"] * 2,
         tgz=skill("skills/one", body="[a](assets/a.md) [a](assets/a.md) [b](assets/b.md)\n")),
    case("no name", {}, 1, "fail bad-frontmatter codex", "fail bad-frontmatter pmcp", tgz=BARE),
    case("any folder name", {}, 0, tgz=skill("skills/X")),
    case("no consumer finds it", {}, 0, "warn outside-search-path", whl=skill("widget/one")),
    case("the package is the skill", {}, 1, "fail file-not-in-artifact", tgz=AT_TOP),
    case("that skill is exempt", {}, 0, tgz=AT_TOP, ignore=["file-not-in-artifact:/SKILL.md"]),
)  # fmt: skip
def test_an_artifact_alone(run, files, options, expected):
    assert run(files, **options) == expected


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such folder")
def test_a_folder_with_no_name_to_copy(run):
    assert run(skill("...", name="one")) == [0]


def test_a_manifest_that_cannot_be_read(run):
    assert run({"package.json": "{,"} | skill("docs/one")) == [3, "fail could-not-check"]


@pytest.mark.skipif(not shutil.which("npm"), reason="npm is not installed")
def test_a_real_packer(run):
    files = npm(files=["dist"]) | ONE
    assert run(files) == [1, "fail not-in-artifact"]
