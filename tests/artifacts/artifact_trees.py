"""Small repositories, written from dicts of paths."""

import json
import os
import shutil
import subprocess
import tomllib
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

import pytest
import tomli_w

from pytest_skills.artifacts.find import find_packages
from pytest_skills.artifacts.pack import pack
from pytest_skills.base.edits import AppendLine, SetKey

SKILL = """\
---
name: runbook
description: Repairs the widget cache. Use when a widget build is stale.
---

Read [the guide](references/guide.md), then run `scripts/fix.sh`.
"""

BACKENDS = {
    "setuptools": "setuptools.build_meta",
    "hatchling": "hatchling.build",
    "flit-core": "flit_core.buildapi",
    "poetry-core": "poetry.core.masonry.api",
    "pdm-backend": "pdm.backend",
    "uv_build": "uv_build",
}

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX modes, FIFOs or byte names")


@dataclass(frozen=True)
class Link:
    target: str


class Script(str):
    """Text for a file with the run bit."""


def skill(folder):
    return {
        f"{folder}/SKILL.md": SKILL,
        f"{folder}/references/guide.md": "Clear, then build.\n",
        f"{folder}/scripts/fix.sh": Script("#!/bin/sh\necho fixed\n"),
    }


def package_json(**fields):
    return json.dumps({"name": "widget", "version": "1.0.0", **fields}, indent=2) + "\n"


def pyproject(backend="hatchling", settings=""):
    """`settings` start on line 9."""
    return (
        f'[build-system]\nrequires = ["{backend}"]\nbuild-backend = "{BACKENDS[backend]}"\n\n'
        f'[project]\nname = "widget"\nversion = "1.0.0"\ndescription = "Widgets"\n{settings}\n'
    )


def write(root, tree):
    """None removes a path."""
    for name, content in tree.items():
        path = root / name
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)
        if content is None:
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Link):
            try:
                path.symlink_to(content.target)
            except OSError:
                pytest.skip("needs permission to make links")
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
            if isinstance(content, Script):
                path.chmod(0o755)
    return root


def run(*command, cwd):
    program = shutil.which(command[0]) or command[0]
    done = subprocess.run([program, *command[1:]], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def git(cwd, *arguments):
    settings = ("user.name=test", "user.email=test@example.invalid", "protocol.file.allow=always")
    return run("git", *(word for each in settings for word in ("-c", each)), *arguments, cwd=cwd)


def repository(root, tree):
    write(root, tree)
    git(root, "init", "-q")
    git(root, "add", "-A")
    git(root, "commit", "-q", "--no-gpg-sign", "-m", "First")
    return root


def packed(folder, out):
    [package] = find_packages(folder)
    return pack(package, out)


def apply(edit):
    file = Path(edit.file)
    if isinstance(edit, AppendLine):
        file.write_text(f"{file.read_text()}{edit.text}\n")
        return
    reader, writer = (json, json) if file.suffix == ".json" else (tomllib, tomli_w)
    data = reader.loads(file.read_text())
    table = reduce(lambda table, key: table.setdefault(key, {}), edit.key[:-1], data)
    if isinstance(edit, SetKey):
        table[edit.key[-1]] = edit.value
    else:
        table.setdefault(edit.key[-1], []).append(edit.item)
    file.write_text(writer.dumps(data))


def snapshot(root):
    """Every file's content and run bit, and every link's target."""
    found = {}
    for parent, folders, files in os.walk(root):
        for path in (Path(parent, name) for name in folders + files):
            name = path.relative_to(root).as_posix()
            if path.is_symlink():
                found[name] = Link(os.readlink(path))
            elif path.is_file():
                found[name] = (path.read_bytes(), bool(path.stat().st_mode & 0o100))
    return found
