"""The scratch copy: what it keeps, what it leaves out, and how packing fails."""

import errno
import json
import os
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from artifact_trees import (
    Link,
    Script,
    git,
    package_json,
    packed,
    posix_only,
    pyproject,
    repository,
    run,
    skill,
    snapshot,
    write,
)

from pytest_skills.artifacts.explain import why_missing, why_no_skills
from pytest_skills.artifacts.find import find_packages
from pytest_skills.artifacts.install import install
from pytest_skills.artifacts.pack import pack
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.scratch.folder import open_scratch

RUNBOOK = skill("skills/runbook")
WIDGET = {"src/widget/__init__.py": "", **skill("src/widget/.agents/skills/runbook")}


@pytest.fixture
def source(tmp_path):
    return tmp_path / "source"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def temp(tmp_path, monkeypatch):
    folder = tmp_path / "parking"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def with_prepack(code, **fields):
    manifest = package_json(**fields, scripts={"prepack": "node prepack.js"})
    prelude = "const fs = require('fs'), {execSync} = require('child_process');\n"
    return {"package.json": manifest, "prepack.js": prelude + code}


def shipped_text(built, name):
    return (install(built.artifact, built.artifact.path.parent / "project") / name).read_text()


def test_scripts_write_only_to_the_copy(source, out, temp, monkeypatch):
    code = """
        for (const path of ['made', 'absolute/made', 'round-trip/made', 'node_modules/dep/made',
                            process.env.INIT_CWD + '/here']) fs.writeFileSync(path, '')
        fs.mkdirSync('node_modules/.cache', {recursive: true})
        fs.writeFileSync('node_modules/.cache/old', 'new')
        execSync('git config core.hooksPath hooks && git add made && git tag packed')
    """
    links = {"absolute": Link(str(source / "data")), "round-trip": Link("../source/data")}
    repository(source, with_prepack(code) | links | {"data/kept": ""})
    write(source, {"node_modules/.cache/old": "", "node_modules/dep/index.js": ""})
    before = snapshot(source)
    # As in a git hook.
    monkeypatch.setenv("GIT_DIR", str(source / ".git"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(source / ".git/index"))

    assert {"made", "data/made", "here"} <= packed(source, out).artifact.files
    assert snapshot(source) == before
    assert os.listdir(out) == ["widget-1.0.0.tgz"]
    assert not list(temp.glob("pytest-skills-*"))


@posix_only
def test_tools_start_while_the_environment_changes(tmp_path):
    """Packing runs in threads, while pytest sets and clears PYTEST_CURRENT_TEST."""

    def start_tools():
        with open_scratch("widget") as scratch:
            return {scratch.attempt("true", ["true"], tmp_path).status for _ in range(30)}

    with ThreadPoolExecutor(1) as pool:
        statuses = pool.submit(start_tools)
        while not statuses.done():
            with pytest.MonkeyPatch.context() as patch:
                for number in range(20):
                    patch.setenv(f"PASSING_{number}", "1")
    assert statuses.result() == {0}


@pytest.mark.parametrize("checkout", ["plain", "worktree", "submodule", "shallow"])
def test_git_sees_tags_and_a_clean_tree(tmp_path, out, checkout):
    code = "fs.writeFileSync('../seen', execSync('git describe --tags --dirty && git ls-files'));"
    code += "fs.renameSync('../seen', 'seen')"
    tree = {f"js/{name}": text for name, text in with_prepack(code).items()}
    origin = top = repository(tmp_path / "origin", tree | {"README": ""})
    git(origin, "tag", "v2.3.4")
    if checkout == "worktree":
        git(origin, "worktree", "add", "-q", top := tmp_path / "worktree")
    elif checkout == "shallow":
        git(tmp_path, "clone", "-q", "--depth=1", origin.as_uri(), top := tmp_path / "shallow")
    elif checkout == "submodule":
        outer = repository(tmp_path / "outer", {"README": ""})
        git(outer, "submodule", "add", "-q", origin.as_uri(), "inner")
        top = outer / "inner"
    before = snapshot(tmp_path)
    built = packed(top / "js", out)
    assert shipped_text(built, "seen").split() == ["v2.3.4", "package.json", "prepack.js"]
    shutil.rmtree(out)
    assert snapshot(tmp_path) == before


def test_scripts_find_siblings_and_a_large_node_modules(source, out):
    code = "fs.writeFileSync('seen', require('@acme/tool') + require('sibling'));"
    code += "fs.writeFileSync(require.resolve('sibling'), '')"
    tree = {
        "package.json": package_json(name="root", private=True, workspaces=["packages/*"]),
        **{f"packages/widget/{name}": text for name, text in with_prepack(code).items()},
        "packages/sibling/index.js": "module.exports = 'sibling'",
        "node_modules/sibling": Link("../packages/sibling"),
        "node_modules/@acme/tool/index.js": "module.exports = 'tool '",
        **{f"node_modules/bulk/{number}.js": "" for number in range(600)},
    }
    before = snapshot(repository(source, tree))
    assert shipped_text(packed(source / "packages/widget", out), "seen") == "tool sibling"
    assert snapshot(source) == before


def test_members_are_packed_side_by_side_even_without_versions(source, out):
    members = {f"libs/{name}/package.json": json.dumps({"name": f"@acme/{name}"}) for name in "ab"}
    write(source, {"package.json": '{"workspaces": ["libs/*"]}', **members})
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda package: pack(package, out), find_packages(source)[1:]))
    assert sorted(os.listdir(out)) == ["acme-a-0.0.0.tgz", "acme-b-0.0.0.tgz"]


def test_scripts_run_whatever_the_user_prefers(source, out, monkeypatch):
    monkeypatch.setenv("npm_config_ignore_scripts", "true")
    write(source, with_prepack("fs.writeFileSync('made', '')"))
    assert "made" in packed(source, out).artifact.files


def test_build_leftovers_and_environments_are_left_out(source, out):
    repository(source, {"pyproject.toml": pyproject(), "src/widget/build/lib/a.py": "", **WIDGET})
    stale = {"build/lib/a.py": "", "src/widget.egg-info/SOURCES.txt": "", "env/pyvenv.cfg": ""}
    built = packed(write(source, stale), out)
    assert not built.sdist.files & set(stale)
    assert "widget/build/lib/a.py" in built.artifact.files
    git(source, "add", "build")
    assert "build/lib/a.py" in packed(source, out).sdist.files


@pytest.mark.parametrize("matched", ["parking", "source"])
def test_hatchling_reads_gitignore_as_it_would_in_place(source, out, temp, matched):
    """It drops the whole file when a pattern matches the project's own path."""
    tree = {"pyproject.toml": pyproject(), ".gitignore": f"{matched}/\nscripts/\n", **WIDGET}
    folder = write(source / "project", tree)
    files = packed(folder, out).sdist.files
    assert ("src/widget/.agents/skills/runbook/scripts/fix.sh" in files) is (matched == "source")


def test_hatchling_finds_no_gitignore_above_the_copy(source, out, temp):
    write(temp, {".gitignore": ".agents\n"})
    files = packed(write(source, {"pyproject.toml": pyproject(), **WIDGET}), out).artifact.files
    assert "widget/.agents/skills/runbook/SKILL.md" in files


def test_manifests_as_editors_save_them(source, out):
    def saved(text):
        return "\ufeff" + text.replace("  ", "\t").replace("\n", "\r\n")

    settings = '[tool.hatch.build]\nexclude = [\n  ".agents",\n]'
    manifests = {
        "package.json": package_json(files=[]),
        "pyproject.toml": pyproject(settings=settings),
    }
    write(source, {name: saved(text) for name, text in manifests.items()} | WIDGET)
    lost = source / "src/widget/.agents/skills/runbook/SKILL.md"
    causes = [why_missing(each, lost, pack(each, out)) for each in find_packages(source)]
    assert [(os.path.basename(cause.at.file), cause.at.line) for cause in causes] == [
        ("package.json", 4),
        ("pyproject.toml", 11),
    ]


@posix_only
def test_odd_files_do_not_stop_the_copy(source, out):
    write(source, {"package.json": package_json(), "loop": Link("loop"), "shut/a": "", **RUNBOOK})
    pipe, misnamed = (source / "skills/runbook" / name for name in ("pipe", os.fsdecode(b"\xff")))
    os.mkfifo(pipe)
    try:
        misnamed.touch()
    except OSError:
        pytest.skip("this disk takes only UTF-8 names")
    (source / "shut").chmod(0)
    [package] = find_packages(source)
    built = pack(package, out)
    (source / "shut").chmod(0o700)
    assert set(RUNBOOK) <= built.artifact.files
    assert "is not a regular file" in why_missing(package, pipe, built).cause
    assert "not UTF-8" in why_missing(package, misnamed, built).cause


def test_an_unknown_cause_is_not_guessed(source, out):
    code = "fs.rmSync('skills', {recursive: true})"
    [package] = find_packages(write(source, with_prepack(code, files=["skills"]) | RUNBOOK))
    cause = why_missing(package, source / "skills/runbook/SKILL.md", pack(package, out))
    assert "cannot tell why" in cause.cause
    assert cause.at.file is None


def test_an_unrelated_script_is_not_blamed_for_an_absent_folder(source):
    manifest = package_json(files=["skills"], scripts={"prepublishOnly": "npm test"})
    [package] = find_packages(write(source, {"package.json": manifest}))
    assert why_no_skills(package, "skills") is None


def test_failed_script_without_dependencies(source, out):
    write(source, with_prepack("require('builder')", devDependencies={"builder": "1"}))
    (source / "node_modules").mkdir()
    with pytest.raises(CouldNotCheck, match="Cannot find module 'builder'") as failure:
        packed(source, out)
    assert "`npm install`" in failure.value.fix
    assert not out.exists()


def test_failed_python_build_quotes_the_backend(source, out):
    write(source, {"pyproject.toml": pyproject(settings='readme = "ABSENT.md"'), **WIDGET})
    with pytest.raises(CouldNotCheck, match=r"ABSENT\.md") as failure:
        packed(source, out)
    assert "python -m build" in failure.value.fix


def test_hanging_packer_meets_the_time_limit(source, out, temp, monkeypatch):
    monkeypatch.setenv("PYTEST_SKILLS_PACK_SECONDS", "1")
    write(source, with_prepack("setInterval(() => {}, 1000)"))
    with pytest.raises(CouldNotCheck, match="time limit of 1 seconds"):
        packed(source, out)
    assert not list(temp.glob("pytest-skills-*"))


def test_full_disk_leaves_no_part_of_an_artifact(source, out, monkeypatch):
    def fill_the_disk(_, target):
        target.write_text("half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(shutil, "move", fill_the_disk)
    with pytest.raises(CouldNotCheck, match="free some disk space"):
        packed(write(source, {"package.json": package_json()}), out)
    assert os.listdir(out) == []


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ({}, "npm is not on PATH"),
        ({"package.json": package_json(packageManager="pnpm@10.0.0")}, "json calls for pnpm 10"),
        ({"yarn.lock": "# yarn lockfile v1\n"}, "yarn.lock calls for yarn 1"),
    ],
)
def test_missing_packer(source, out, monkeypatch, tree, message):
    monkeypatch.setenv("PATH", str(source))
    with pytest.raises(CouldNotCheck, match=message) as failure:
        packed(write(source, {"package.json": package_json()} | tree), out)
    assert failure.value.fix.startswith("install")


@posix_only
def test_packer_without_a_shebang_is_run_by_the_shell(tmp_path, source, out, monkeypatch):
    write(tmp_path, {"bin/pnpm": Script("echo started by sh; exit 1\n")})
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    with pytest.raises(CouldNotCheck, match="started by sh"):
        packed(write(source, {"package.json": package_json(), "pnpm-lock.yaml": ""}), out)


@pytest.mark.packers
def test_pnpm_workspace_needs_no_install(source, out, use_packer):
    tree = {
        "package.json": package_json(name="root", private=True, **use_packer("pnpm@10")),
        "pnpm-workspace.yaml": "packages: [libs/*]\n",
        "libs/sibling/package.json": package_json(name="@acme/sibling"),
        "libs/widget/package.json": package_json(dependencies={"@acme/sibling": "workspace:^"}),
    }
    built = packed(repository(source, tree) / "libs/widget", out)
    assert '"@acme/sibling": "^1.0.0"' in shipped_text(built, "package.json")


@pytest.mark.packers
def test_version_plugin_reads_the_tag(source, out):
    settings = pyproject(settings='[tool.hatch.version]\nsource = "vcs"')
    settings = settings.replace('version = "1.0.0"', 'dynamic = ["version"]')
    settings = settings.replace('["hatchling"]', '["hatchling", "hatch-vcs"]')
    git(repository(source, {"pyproject.toml": "\ufeff" + settings, **WIDGET}), "tag", "v2.3.4")
    assert packed(source, out).artifact.version == "2.3.4"


@pytest.mark.packers
@pytest.mark.parametrize("prepack", [False, True], ids=["plain", "prepack"])
@pytest.mark.parametrize("packer", ["pnpm@10", "pnpm@12", "yarn@1", "yarn@4"])
def test_installed_workspace_is_packed_and_left_alone(source, out, use_packer, packer, prepack):
    sibling = {"dependencies": {"sibling": "1.0.0" if packer == "yarn@1" else "workspace:*"}}
    widget = with_prepack("fs.writeFileSync('made', require('sibling'))", **sibling)
    if not prepack:
        widget = {"package.json": package_json(**sibling), "made": "sibling"}
    root = {"name": "root", "private": True, "workspaces": ["libs/*"], **use_packer(packer)}
    tree = {
        "package.json": "\ufeff" + package_json(**root),
        "pnpm-workspace.yaml": "packages: [libs/*]\n",
        "libs/sibling/package.json": package_json(name="sibling"),
        "libs/sibling/index.js": "module.exports = 'sibling'",
        **{f"libs/widget/{name}": text for name, text in widget.items()},
    }
    lock_may_change = {"yarn@4": ["--no-immutable"]}.get(packer, [])
    run(packer.partition("@")[0], "install", *lock_may_change, cwd=repository(source, tree))
    before = snapshot(source)
    built = packed(source / "libs/widget", out)
    assert shipped_text(built, "made") == "sibling"
    assert json.loads(shipped_text(built, "package.json"))["dependencies"] == {"sibling": "1.0.0"}
    assert snapshot(source) == before
