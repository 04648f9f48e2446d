"""Each way to lose a skill from an npm tarball, with each packer that loses it."""

import json
import os

import pytest
from artifact_trees import SKILL, Link, package_json, skill
from packing_traps import Trap, spring

ALL = ("npm", "pnpm@10", "pnpm@12", "yarn@1", "yarn@4", "bun@1")
NOT_YARN_1 = tuple(packer for packer in ALL if packer != "yarn@1")
RUNBOOK = skill("skills/runbook")
COMPANION = "file-not-in-artifact"
GENERATOR = {
    "make-skills.js": "require('fs').cpSync('templates/skills', 'skills', {recursive: true})\n",
    **skill("templates/skills/runbook"),
}

CASES = []


def lost_by(*packers):
    def register(trap):
        for packer in packers:
            marks = [] if packer == "npm" else [pytest.mark.packers]
            CASES.append(pytest.param(trap, packer, id=f"{trap.__name__}-{packer}", marks=marks))
        return trap

    return register


def workspace(manifest, **member):
    tree = {
        "package.json": manifest(name="root", private=True, workspaces=["packages/*"]),
        "packages/widget/package.json": package_json(**member),
    }
    if "pnpm" in tree["package.json"]:
        tree["pnpm-workspace.yaml"] = "packages:\n  - packages/*\n"
    return tree


@lost_by(*ALL)
def files_omits_skills(manifest):
    return Trap(
        {"package.json": manifest(files=["dist"]), **RUNBOOK},
        'package.json:4 "files" is ["dist"]',
        'add "skills" to "files"',
        {"package.json": manifest(files=["dist", "skills"])},
    )


def partial_glob(manifest, glob):
    return Trap(
        {"package.json": manifest(files=["dist", glob]), **RUNBOOK},
        f'package.json:6 "files" has "{glob}"',
        'add "skills" to "files"',
        {"package.json": manifest(files=["dist", glob, "skills"])},
        COMPANION,
    )


@lost_by(*ALL)
def only_skill_files(manifest):
    return partial_glob(manifest, "skills/*/SKILL.md")


@lost_by(*ALL)
def only_markdown(manifest):
    return partial_glob(manifest, "skills/**/*.md")


@lost_by("yarn@4")
def wildcard_for_folders(manifest):
    return Trap(
        {"package.json": manifest(files=["skills/*"]), **RUNBOOK},
        'package.json:5 "files" has "skills/*", and Yarn does not look inside',
        'replace "skills/*" with "skills"',
        {"package.json": manifest(files=["skills"])},
    )


@lost_by(*NOT_YARN_1)
def negation(manifest):
    script = "skills/runbook/scripts/fix.sh"
    is_ordered = "yarn" not in manifest() and "bun@" not in manifest()
    return Trap(
        {"package.json": manifest(files=["skills", "!**/scripts"]), **RUNBOOK},
        'package.json:6 "files" has "!**/scripts"',
        f'add "{script}" at the end of "files"' if is_ordered else 'remove "!**/scripts"',
        {"package.json": manifest(files=["skills", *["!**/scripts", script] * is_ordered])},
        COMPANION,
    )


def excepted(tree, file, rules, lines, remark="", code="not-in-artifact"):
    return Trap(
        {**tree, file: "".join(f"{rule}\n" for rule in rules)},
        f'{file}:{len(rules)} ignores "{rules[-1]}"{remark}',
        ", ".join(f'"{line}"' for line in lines) + " at its end",
        {file: "".join(f"{line}\n" for line in rules + lines)},
        code,
    )


@lost_by(*ALL)
def npmignore_markdown(manifest):
    lines = ["!/skills/runbook/SKILL.md", "!/skills/runbook/references/guide.md"]
    return excepted(
        {"package.json": manifest(), **RUNBOOK}, ".npmignore", ["coverage", "*.md"], lines
    )


@lost_by(*ALL)
def npmignore_scripts(manifest):
    tree, lines = {"package.json": manifest(), **RUNBOOK}, ["!/skills/runbook/scripts/"]
    return excepted(tree, ".npmignore", ["coverage", "scripts"], lines, code=COMPANION)


@lost_by(*ALL)
def npmignore_allow_list(manifest):
    tree = {"package.json": manifest(), **RUNBOOK}
    return excepted(tree, ".npmignore", ["**/*"], ["!/skills/", "!/skills/**"])


@lost_by(*ALL)
def gitignored(manifest):
    return excepted(
        {"package.json": manifest(), **RUNBOOK}, ".gitignore", ["skills/"], ["!/skills/"]
    )


@lost_by(*NOT_YARN_1)
def ignore_file_inside_skills(manifest):
    tree, lines = {"package.json": manifest(files=["skills"]), **RUNBOOK}, ["!runbook/scripts/"]
    return excepted(
        tree, "skills/.gitignore", ["scripts"], lines, ', which beats "files"', COMPANION
    )


def linked(manifest, path, target):
    real = {name: text for name, text in RUNBOOK.items() if not name.startswith(path)}
    tree = {"package.json": manifest(files=["skills"]), **skill("shared/runbook"), **real}
    return Trap(
        {**tree, path: Link(target)},
        f"{path} is a link to",
        "replace the link with the real files",
        {"shared": None, "skills": None, **RUNBOOK},
    )


@lost_by(*ALL)
def linked_folder(manifest):
    return linked(manifest, "skills/runbook", "../shared/runbook")


@lost_by(*ALL)
def linked_file(manifest):
    return linked(manifest, "skills/runbook/SKILL.md", "../../shared/runbook/SKILL.md")


def generated(manifest, script):
    return manifest(files=["skills"], scripts={script: "node make-skills.js"})


def run_before_packing(manifest):
    packer = json.loads(manifest()).get("packageManager", "npm").partition("@")[0]
    return {"pytest.ini": f"[pytest]\nskills_build = {packer} run prepack\n"}


@lost_by("npm", "pnpm@10", "bun@1")
def scripts_disabled(manifest):
    return Trap(
        {"package.json": generated(manifest, "prepack"), ".npmrc": "ignore-scripts=true\n"}
        | GENERATOR,
        '.npmrc:1 turns scripts off, so "prepack" never makes skills',
        "run prepack` before you publish, and set skills_build to that command",
        run_before_packing(manifest),
    )


def generated_too_late(manifest, script):
    return Trap(
        {"package.json": generated(manifest, script), **GENERATOR},
        f'package.json:8 leaves skills to "{script}"',
        f'move that step from "{script}" to "prepack"',
        {"package.json": generated(manifest, "prepack")},
    )


@lost_by("yarn@4")
def generated_by_prepare(manifest):
    return generated_too_late(manifest, "prepare")


@lost_by(*ALL)
def build_makes_nothing(manifest):
    return Trap(
        {"package.json": generated(manifest, "build"), **GENERATOR, "make-skills.js": ""},
        "package.json:5 names skills, but nothing there was packed even after its build script ran",
        'have "build" put the skills there',
        GENERATOR,
    )


@lost_by("bun@1")
def scripts_disabled_in_bunfig(manifest):
    settings = {"bunfig.toml": "[install]\nignoreScripts = true\n"}
    return Trap(
        {"package.json": generated(manifest, "prepack"), **settings, **GENERATOR},
        'bunfig.toml:2 turns scripts off, so "prepack" never makes skills',
        "run `bun run prepack` before you publish",
        run_before_packing(manifest),
    )


@lost_by("bun@1")
def name_that_bun_never_packs(manifest):
    sample, text = "skills/runbook/references/bunfig.toml", "[test]\n"
    linking = {"skills/runbook/SKILL.md": SKILL + "See [the sample](references/bunfig.toml).\n"}
    return Trap(
        {"package.json": manifest(files=["skills"]), **RUNBOOK, **linking, sample: text},
        'bun never packs "bunfig.toml"',
        "give it another name",
        {sample: None, sample.replace("bunfig", "sample"): text, **RUNBOOK},
        COMPANION,
    )


@lost_by("npm", "yarn@1", "bun@1")
def changesets_directory(manifest):
    outer = manifest(publishConfig={"directory": "dist"})
    tree = {"package.json": outer, "dist/package.json": package_json(), **RUNBOOK}
    return Trap(
        {**tree, ".changeset/config.json": "{}"},
        'package.json:5 "publishConfig.directory" is "dist", so Changesets packs only',
        "copy skills to dist/skills",
        skill("dist/skills/runbook"),
    )


@lost_by(*ALL)
def member_lists_parent_folder(manifest):
    fixed = workspace(manifest, files=["skills"], scripts={"prepack": "node copy.js"})
    copy = "require('fs').cpSync('../../skills', 'skills', {recursive: true})\n"
    return Trap(
        {**workspace(manifest, files=["../../skills"]), **RUNBOOK},
        'packages/widget/package.json:5 "files" has "../../skills"',
        'copy ../../skills into the package in a "prepack" script, and list "skills"',
        {**fixed, "packages/widget/copy.js": copy},
    )


@lost_by("npm", "pnpm@12")
def workspace_root_gitignores(manifest):
    tree = {**workspace(manifest), **skill("packages/widget/skills/runbook")}
    return Trap(
        {**tree, ".gitignore": "skills\n"},
        '.gitignore:1 ignores "skills"',
        'add the line "!/skills/" at the end of packages/widget/.gitignore',
        {"packages/widget/.gitignore": "!/skills/\n"},
    )


@lost_by("pnpm@10", "pnpm@12")
def publish_directory(manifest):
    outer = manifest(publishConfig={"directory": "dist"})
    return Trap(
        {"package.json": outer, "dist/package.json": package_json(), **RUNBOOK},
        'package.json:5 "publishConfig.directory" is "dist"',
        "copy skills to dist/skills",
        skill("dist/skills/runbook"),
    )


@lost_by("pnpm@10", "yarn@4")
def run_bit(manifest):
    if os.name == "nt":
        pytest.skip("Windows has no run bit")
    script = "./skills/runbook/scripts/fix.sh"
    return Trap(
        {"package.json": manifest(files=["skills"]), **RUNBOOK},
        "clears its run bit",
        f'add "{script}" to "publishConfig.executableFiles"',
        {"package.json": manifest(files=["skills"], publishConfig={"executableFiles": [script]})},
        "not-executable",
    )


@pytest.mark.parametrize(("trap", "packer"), CASES)
def test_trap_is_explained_and_its_fix_works(trap, packer, use_packer, pytester, monkeypatch):
    declaration = use_packer(packer)
    spring(trap(lambda **fields: package_json(**fields, **declaration)), pytester, monkeypatch)
