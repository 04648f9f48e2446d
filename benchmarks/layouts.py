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
# What a README says to install one skill.
COMMANDS = {
    "npx skills add": "npx skills add acme/kit --skill {name}",
    "gh skill install": "gh skill install acme/kit {name}",
    "/plugin install": "/plugin install {name}@shop",
}
SECTION = """
## Step {step}: check the records

Read the input/output notes first, and keep the `--dry-run` option until the result looks right.
A record that has **no owner** is passed over, as [the guide](https://example.com/guide) explains.
See [page {page}](PAGES/page-{page}.md) for each field, and use `SCRIPTS/tool-{page}.py` for a list.

- Compare each total with the one in `report.json`, and note what differs.
- Ask before you delete anything, e.g. a row in the user's `data/records.csv`.

| Field | Meaning |
|---|---|
| `id` | The number of the record |
| `state` | Either `open` or `closed` |

```sh
python SCRIPTS/tool-{page}.py --step {step} --out /tmp/result.json
```
"""


def page(name, sections, pages, scripts):
    text = "".join(SECTION.format(step=step, page=step % 3) for step in range(sections))
    return f"# {name}\n" + text.replace("PAGES", pages).replace("SCRIPTS", scripts)


def full_size(count):
    """Return a collection in which each skill has 7 KB of text, three pages and three scripts."""
    files = collection(count)
    for file in [file for file in files if file.endswith("/SKILL.md")]:
        folder = file.removesuffix("/SKILL.md")
        files[file] += page(folder, 12, "references", "scripts")
        for number in range(3):
            files[f"{folder}/references/page-{number}.md"] = page(folder, 10, ".", "scripts")
            script = f'"""A tool of {folder}."""\nimport json\n' + "print(json.dumps({}))\n" * 150
            files[f"{folder}/scripts/tool-{number}.py"] = script
    return files


def command_each(count, command):
    """Return skills whose README has a command for each. For plugins, each skill is one."""
    names = [f"repair-{number:05}" for number in range(count)]
    lines = [COMMANDS[command].format(name=name) for name in names]
    files = skills(count, lambda number: "skills")
    if command == "/plugin install":
        lines.insert(0, "/plugin marketplace add acme/kit")
        entries = [{"name": name, "source": f"./plugins/{name}"} for name in names]
        catalog = {"name": "shop", "owner": {"name": "Acme"}, "plugins": entries}
        files = skills(count, lambda number: f"plugins/{names[number]}/skills")
        files[".claude-plugin/marketplace.json"] = json.dumps(catalog)
    return files | {"README.md": "".join(f"```sh\n{line}\n```\n\n" for line in lines)}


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
