"""A skill that arrives must have its files, and its scripts must be able to run."""

import os

import pytest

from pytest_skills import check

POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'1' * 64}\nsize 12345\n"
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no run bit")


@pytest.fixture(autouse=True)
def _is_acme_kit(repo):
    repo.git("init", "-q")
    repo.git("remote", "add", "origin", "https://github.com/acme/kit")


def found(report):
    return sorted({(f.level, f.code, os.path.basename(f.about or "")) for f in report.findings})


def copied_alone(repo, body, files):
    """Return the findings when the README copies the SKILL.md and `scripts/run.*` alone."""
    repo.skill("skills/one", body=body)
    for name, text in files.items():
        repo.file(f"skills/one/{name}", text)
    lines = [
        "git clone https://github.com/acme/kit",
        "mkdir -p ~/.claude/skills/one/scripts",
        "cp kit/skills/one/SKILL.md ~/.claude/skills/one/",
        *(
            f"cp kit/skills/one/{name} ~/.claude/skills/one/scripts/"
            for name in files
            if name.startswith("scripts/run.")
        ),
    ]
    repo.file("README.md", "```sh\n" + "\n".join(lines) + "\n```\n")
    return found(check())


@pytest.mark.parametrize(
    ("body", "lost"),
    [
        ("Read the right page in `references/`.", "references/a.md"),
        ("Read `references/<topic>.md`.", "references/a.md"),
        ("Run `python -m tools.go`.", "tools/go.py"),
        ("Run `pip install -r requirements.txt`.", "requirements.txt"),
        ("See [it](my%20notes.md).", "my notes.md"),
    ],
)
def test_a_lost_file_fails_however_it_is_named(repo, body, lost):
    expected = [("fail", "file-not-installed", os.path.basename(lost))]
    assert copied_alone(repo, body, {lost: "x"}) == expected


@pytest.mark.parametrize(
    ("script", "text", "lost"),
    [
        ("run.py", "from lib import helper", "lib/helper.py"),
        ("run.py", "from . import helper", "helper.py"),
        ("run.mjs", 'import { a } from "./lib/helper.mjs"', "lib/helper.mjs"),
        ("run.js", 'const a = require("./helper")', "helper.js"),
        ("run.sh", 'source "$(dirname "$0")/helper.sh"', "helper.sh"),
    ],
)
def test_a_lost_import_fails(repo, script, text, lost):
    files = {f"scripts/{script}": text, f"scripts/{lost}": ""}
    expected = [("fail", "file-not-installed", os.path.basename(lost))]
    assert copied_alone(repo, f"Use `scripts/{script}`.", files) == expected


def test_other_lost_files_warn_once_for_each_folder(repo):
    files = {"evals/a.json": "{}", "evals/b.json": "{}", "assets/.gitkeep": ""}
    assert copied_alone(repo, "Do it.", files) == [("warn", "file-not-installed", "evals")]


def test_what_an_installer_always_drops_is_silent(repo):
    repo.skill("skills/one")
    repo.file("skills/one/metadata.json", {})
    repo.file("README.md", "```\nnpx skills add acme/kit\n```\n")
    assert found(check()) == []


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Read `data/notes.md`.", [("fail", "file-not-installed", "notes.md")]),
        ("Save your notes to `data/notes.md`.", []),
        ("Do it.", []),
    ],
)
def test_a_project_skill_is_judged_as_a_commit_holds_it(repo, body, expected):
    repo.skill(".claude/skills/one", body=body)
    repo.file(".claude/skills/one/data/notes.md", "x")
    repo.file(".gitignore", "data/\n")
    repo.commit()
    assert found(check()) == expected


@posix_only
def test_an_absolute_link_fails_and_a_relative_one_passes(repo):
    repo.skill("skills/two")
    os.makedirs(".claude/skills")
    os.symlink(os.path.abspath("skills/two"), ".claude/skills/two")
    repo.commit()
    (finding,) = (f for f in check().findings if f.fails)
    assert "absolute target" in finding.cause
    os.remove(".claude/skills/two")
    os.symlink("../../skills/two", ".claude/skills/two")
    assert found(check()) == []


@posix_only
@pytest.mark.parametrize(
    ("body", "fails"),
    [
        ("```sh\n./scripts/go.py --all\n```", True),
        ("```sh\nscripts/go.py input\n```", True),
        ("Run `./scripts/go.py`.", True),
        ("```sh\npython3 ./scripts/go.py\n```", False),
        ('```sh\nTOOL="python3 ./scripts/go.py"\n```', False),
        ("```sh\nchmod +x scripts/go.py\n./scripts/go.py\n```", False),
        ("```\nscripts/go.py   # Does it.\n```", False),
        ("It is made by `scripts/go.py --all`.", False),
    ],
)
def test_a_script_needs_its_run_bit_only_if_it_is_run_directly(repo, body, fails):
    repo.skill(".claude/skills/one", body=body)
    repo.file(".claude/skills/one/scripts/go.py", "#!/usr/bin/env python3\n")
    repo.commit()
    assert found(check()) == ([("fail", "not-executable", "go.py")] if fails else [])


@pytest.mark.parametrize("folder", [".claude/skills/one", "skills/one"])
@pytest.mark.parametrize(
    ("script", "attributes", "fails"),
    [
        (b"#!/bin/sh\r\necho\r\n", "", True),
        (b"#!/bin/sh\necho\n", "* text eol=crlf\n", True),
        (b"#!/bin/sh\r\necho\r\n", "* text=auto\n", False),
    ],
)
def test_a_shell_script_with_crlf(repo, folder, script, attributes, fails):
    repo.skill(folder, body="Run `sh scripts/go.sh`.")
    repo.file(f"{folder}/scripts/go.sh", script)
    repo.file(".gitattributes", attributes)
    repo.file("README.md", "```\nnpx skills add acme/kit\n```\n")
    repo.commit()
    assert found(check()) == ([("fail", "line-ends", "go.sh")] if fails else [])


@pytest.mark.parametrize(("attributes", "fails"), [("", True), ("*.pptx filter=lfs\n", False)])
def test_a_pointer_fails_unless_a_clone_replaces_it(repo, attributes, fails):
    repo.skill(".claude/skills/one", body="Open [the deck](deck.pptx).")
    repo.file(".claude/skills/one/deck.pptx", POINTER)
    repo.file(".gitattributes", attributes)
    assert found(check()) == ([("fail", "file-not-installed", "deck.pptx")] if fails else [])


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("See [it](references/gone.md).", ("fail", "broken-link", "gone.md")),
        ("For long jobs, see references/gone.md.", ("warn", "names-missing-file", "gone.md")),
        ("Keep it apart, for example in `references/gone.md`.", None),
        ("See the other skill's `references/gone.md`.", None),
        ("If the project has `scripts/build.sh`, run it.", None),
        ("Finish with `references/done.md`.", ("fail", "file-not-installed", "done.md")),
        ("Run `python ../../tools/go.py`.", ("fail", "file-not-installed", "go.py")),
        ("Run `python tools/go.py`.", ("warn", "file-not-installed", "go.py")),
        ("Source: [the tool](../../tools/go.py)", None),
        ("```py\n# tools/go.py\n```", None),
    ],
)
def test_a_path_that_is_not_in_the_skill(repo, body, expected):
    repo.skill("skills/one", body=body)
    for file in ("skills/one/references/a.md", "references/done.md", "tools/go.py"):
        repo.file(file, "x")
    repo.file("README.md", "```\nnpx skills add acme/kit\n```\n")
    assert found(check()) == ([expected] if expected else [])


@pytest.mark.parametrize("deleted", ["run.py", "helper.py"])
def test_a_change_that_deletes_a_needed_file_fails(repo, deleted):
    repo.skill(".claude/skills/one", body="Run `python scripts/run.py`.")
    repo.file(".claude/skills/one/scripts/run.py", "import helper\n")
    for name in ("helper.py", "unused.py"):
        repo.file(f".claude/skills/one/scripts/{name}", "")
    repo.commit()
    for name in (deleted, "unused.py"):
        os.remove(f".claude/skills/one/scripts/{name}")
    assert found(check(since="HEAD")) == [("fail", "names-missing-file", deleted)]
    assert repo.check("--skills-since=HEAD").status == 1


def test_a_package_that_is_a_skill_need_not_ship_the_projects_own_files(repo):
    repo.skill(".", "name: widget\ndescription: Does it.\n", body="The code is in `src/`.")
    repo.npm(files=["SKILL.md"])
    for name in ("src/a.ts", "Makefile", "references/a.md"):
        repo.file(name, "x")
    assert found(check()) == [("warn", "file-not-in-artifact", "references")]


def test_the_skills_own_file_by_the_path_of_a_copy_is_told_once(repo):
    for folder in ("skills/one", "plugins/kit/skills/one"):
        repo.skill(folder, body="Run `python skills/one/scripts/go.py`.")
        repo.file(f"{folder}/scripts/go.py", "")
    repo.file("plugins/kit/.claude-plugin/plugin.json", {"name": "kit"})
    assert {finding.code for finding in check().findings} == {"path-does-not-hold"}
