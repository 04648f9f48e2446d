"""The repositories that the benchmark checks."""

import json
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import make_faults

WHO = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")


def tree(folder, files):
    make_faults.write(folder, files)
    return folder


def repository(folder, files):
    tree(folder, files)
    origin = ("remote", "add", "origin", "https://github.com/acme/kit.git")
    for arguments in (("init", "-q"), origin, ("add", "-A"), (*WHO, "commit", "-qm", "all")):
        subprocess.run(["git", *arguments], cwd=folder, check=True)
    return folder


def skills(count, folder_of, faulty=0):
    """The first `faulty` have an unquoted colon in the description."""
    files = {}
    for number in range(count):
        name = f"repair-{number:05}"
        text = make_faults.skill(name)
        if number < faulty:
            text = f"\n---\nname: {name}\ndescription: Use when: it is time\n---\nDo it.\n"
        files[f"{folder_of(number)}/{name}/SKILL.md"] = text
    return files


def project(count, faulty=0):
    return skills(count, lambda number: ".claude/skills", faulty)


def collection(count, faulty=0):
    readme = {"README.md": "```sh\nnpx skills add acme/kit\n```\n"}
    return skills(count, lambda number: "skills", faulty) | readme


def marketplace(count, faulty=0):
    """Twenty skills to a plugin."""
    names = [f"kit-{number}" for number in range(-(-count // 20))]
    entries = [{"name": name, "source": f"./plugins/{name}"} for name in names]
    catalog = {"name": "shop", "owner": {"name": "Acme"}, "plugins": entries}
    files = {f"plugins/{n}/.claude-plugin/plugin.json": json.dumps({"name": n}) for n in names}
    files[".claude-plugin/marketplace.json"] = json.dumps(catalog)
    return files | skills(count, lambda number: f"plugins/kit-{number // 20}/skills", faulty)


LAYOUTS = (project, collection, marketplace)


def one_package(without):
    return {k: v for k, v in make_faults.project().items() if not k.startswith(without)}


def with_install_command():
    """Return an npm package whose program copies its skills into the project."""
    manifest = {"name": "widget", "version": "1.0.0", "bin": "cli.js"}
    copy = 'require("fs").cpSync(__dirname + "/skills", ".claude/skills", {recursive: true});'
    files = {"package.json": json.dumps(manifest), "cli.js": f"#!/usr/bin/env node\n{copy}\n"}
    return files | skills(3, lambda number: "skills")


def workspace(count):
    files = {"package.json": json.dumps({"private": True, "workspaces": ["packages/*"]})}
    for name in (f"part-{number}" for number in range(count)):
        manifest = {"name": name, "version": "1.0.0", "scripts": {"prepack": "echo > built"}}
        files[f"packages/{name}/package.json"] = json.dumps(manifest)
        files[f"packages/{name}/data.txt"] = "x" * 500_000
        files[f"packages/{name}/skills/{name}/SKILL.md"] = make_faults.skill(name)
    return files
