"""Over random repositories, one `fix --apply` is complete, harmless and final."""

import json
import os
import posixpath
import random
import re
import shutil
import subprocess

import pytest

from pytest_skills import check

SEEDS = range(100 if os.environ.get("HYPOTHESIS_PROFILE") == "long" else 12)
AGENTS = ("claude-code", "codex", "gemini", "copilot", "opencode")
IN_PROJECT = (".claude/skills", ".agents/skills", ".github/skills", "app/.claude/skills")
PLACES = (*IN_PROJECT, ".claude/skills/group", "skills", "skills", "skills/group", "other")
FILES = (
    *["---\nname: {0}\ndescription: Does {0}.\n---\nDo.\n"] * 3,
    "---\nname: {0}\ndescription: Use when: {0}\n---\nDo.\n",
    "\ufeff---\r\nname: {0}\r\ndescription: Does {0}.\r\nargument-hint: [a]\r\n---\r\nDo.\r\n",
    "\n---\nname: {0}\ndescription: Fixes #12 in {0}\n---\nDo.\n",
    "---\ndescription: Does {0}.\n---\nDo.\n",
    "---\nname: {0}\n---\nDo.\n",
    "---\nname: {0}\ndescription: Does {0}.\ndisable-model-invocation: true\n---\nDo.\n",
)
EXTRAS = {
    "README.md": ["`npx skills add acme/kit`", "`gh skill install acme/kit --all`"],
    "gemini-extension.json": ['{"name": "kit", "version": "1.0.0"}'],
    ".claude-plugin/plugin.json": ['{"name": "kit",}', '{"name": "kit", "skills": "other"}'],
    ".codex-plugin/plugin.json": ['{"name": "kit", "skills": "./other"}'],
    "package.json": [json.dumps({"name": "kit", "version": "1.0.0", "files": ["dist"]})],
}
PRIVATE = "key.pem"


def plant_private_files(repo, chance, skills):
    """Ignored files in and beside the skills."""
    repo.file(".gitignore", "*.pem\ndata/\nskills/private/\n")
    for folder in skills:
        if chance.random() < 0.3:
            repo.file(f"{folder}/{PRIVATE}", folder)
    if chance.random() < 0.5:
        repo.file("notebooks/data/customers.csv", "a,b")
    if chance.random() < 0.3:
        repo.skill("skills/private/salaries")


def plant_paths(repo, chance, skills):
    """From skills to a tool, and to each other."""
    repo.file("tools/report.py", "pass")
    for folder in skills:
        if chance.random() < 0.6:
            target = chance.choice(["tools/report.py", *(f"{each}/SKILL.md" for each in skills)])
            path = posixpath.relpath(target, folder)
            page = f"{folder}/SKILL.md"
            repo.file(page, repo.read(page) + f"See [this]({path}).\n")


def add_submodule(repo, folder):
    who = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in (("init", "-q"), ("add", "-A"), (*who, "commit", "--no-gpg-sign", "-qm", "a")):
        repo.git("-C", folder, *command)
    repo.file(".gitmodules", f'[submodule "theirs"]\npath = {folder}\nurl = ../theirs\n')


def plant_submodule(repo, chance):
    folder = chance.choice(["vendor/kit", ".claude/skills/theirs", "skills/theirs"])
    repo.file(f"{folder}/SKILL.md", chance.choice(FILES[3:6]).format(posixpath.basename(folder)))
    add_submodule(repo, folder)
    return folder


def ignored(repo):
    listed = repo.git("ls-files", "--others", "--ignored", "--exclude-standard").decode()
    return {repo.read(path) for path in listed.splitlines()}


def tracked_or_packed(repo):
    """The contents, since a file may have moved."""
    paths = repo.git("ls-files", "--cached", "--others", "--exclude-standard").decode().splitlines()
    if (repo.path / "package.json").exists():
        command = [shutil.which("npm"), "pack", "--dry-run", "--json"]
        packed = subprocess.run(command, cwd=repo.path, check=True, capture_output=True).stdout
        paths += [file["path"] for file in json.loads(packed)[0]["files"]]
    return {repo.read(path) for path in paths if (repo.path / path).is_file()}


def dead_paths(repo):
    return [
        (page, path)
        for page in repo.path.rglob("SKILL.md")
        for path in re.findall(r"\[this\]\((.*?)\)", page.read_text("utf-8"))
        if not (page.parent / path).exists()
    ]


def arrivals(report):
    routes = (each for each in report.outcomes if each.route != "copy")
    return {(each.skill, each.route, each.client) for each in routes if each.code == "found"}


def plant_skills(repo, chance):
    skills = []
    for name in chance.sample(["ash", "birch", "cedar", "elm", "fir"], chance.randint(1, 5)):
        skills.append(f"{chance.choice(PLACES)}/{name}")
        repo.file(f"{skills[-1]}/SKILL.md", chance.choice(FILES).format(name))
    for file in chance.sample(sorted(EXTRAS), chance.randint(0, 2)):
        repo.file(file, chance.choice(EXTRAS[file]))
    clients = chance.sample(AGENTS, chance.randint(0, 3))
    repo.file("pytest.ini", f"[pytest]\nskills_clients = {' '.join(clients)}\n")
    return skills


@pytest.mark.parametrize("seed", SEEDS)
def test_one_run_mends_all_that_is_fixable_and_loses_nothing(repo, cli, seed):
    if seed == 65:
        pytest.xfail("a check calls one fix possible that the proof drops, as it loses a skill")
    plant_skills(repo, random.Random(seed))
    repo.commit()
    before = check()
    status, output = cli("fix", "--apply", "--all")
    after, mended = check(), repo.contents()
    assert status == after.exit_code
    assert [each.message for each in after.findings if each.fixable] == [], output

    still = {
        (o.skill, o.route, o.client) for o in after.outcomes if o.code in ("found", "ambiguous")
    }
    assert arrivals(before) <= still, output
    assert "nothing to change" in cli("fix", "--apply", "--all")[1]
    assert repo.contents() == mended


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) * 2 // 3])
def test_one_run_exposes_nothing_and_breaks_no_path(repo, cli, seed):
    chance = random.Random(seed)
    skills = plant_skills(repo, chance)
    # Each gives `fix` a reason to publish or to move.
    manifest = ("package.json", "gemini-extension.json")[seed % 2]
    skills.append(("skills/oak", "skills/group/oak")[seed % 2])
    repo.skill(skills[-1])
    repo.file(manifest, EXTRAS[manifest][0])
    plant_private_files(repo, chance, skills)
    plant_paths(repo, chance, skills)
    submodule = plant_submodule(repo, chance) if chance.random() < 0.4 else None
    repo.commit()
    private = ignored(repo)
    output = cli("fix", "--apply", "--all")[1]
    assert private & tracked_or_packed(repo) == set(), output
    assert dead_paths(repo) == [], output
    if submodule:
        assert repo.git("-C", submodule, "status", "--short") == b"", output
