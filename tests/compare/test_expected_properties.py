"""Random repositories stay green after `accept`, until a change takes a skill from a client.

Whether a change takes something is known from how it is made, and never from a comparison.
Set EXPECTED_SEEDS to try more seeds.
"""

import json
import os
import random
import shutil

import pytest

from pytest_skills import check

SEEDS = int(os.environ.get("EXPECTED_SEEDS", "20"))
CLAUDE, AGENTS = ".claude/skills", ".agents/skills"
APP = "apps/web"
CATALOG = ".claude-plugin/marketplace.json"
COMMAND = "npx skills add acme/kit"


class Project:
    """A random repository. Each change returns False, untried, if there is nothing to change."""

    def __init__(self, repo, seed):
        self.repo, self.random = repo, random.Random(seed)
        self.names = self.random.sample([f"{a}-{b}" for a in "abcdef" for b in "uvwxyz"], 36)
        self.at_root = self.fill(CLAUDE, 0) + self.fill(AGENTS, 0)
        self.in_app = self.fill(f"{APP}/{self.random.choice([CLAUDE, AGENTS])}", 0)
        repo.file(f"{APP}/main.js")
        self.plugins = {name: f"plugins/{name}" for name in self.some(["red", "blue"])}
        self.in_plugins = []
        for name, folder in self.plugins.items():
            repo.file(f"{folder}/.claude-plugin/plugin.json", {"name": name})
            self.in_plugins += self.fill(f"{folder}/skills", 1)
            self.in_plugins += [self.skill(f"{folder}/skills/setup") for _ in self.some([1])]
        self.has_catalog = bool(self.plugins and self.random.random() < 0.7)
        self.write_catalog()
        self.has_package = seed == 0
        self.has_command = not self.has_package and self.random.random() < 0.6
        self.shared = self.fill("skills", 2) if self.has_command or self.has_package else []
        repo.file("README.md", f"```\n{COMMAND}\n```\n" if self.has_command else "Hello.\n")
        if self.has_package:
            repo.npm(files=["skills"])
        if not self.working:
            self.at_root = self.fill(CLAUDE, 1)
        # These are findings for `accept` to record.
        for _ in self.some([1]):
            repo.skill(f"{AGENTS}/undescribed", "name: undescribed\n")
        for _ in self.some([1]):
            repo.skill(f"{CLAUDE}/linked", body="Read [this](references/gone.md).\n")
        repo.commit()

    @property
    def working(self):
        return self.at_root + self.in_app + self.in_plugins + self.shared

    def some(self, choices):
        return [choice for choice in choices if self.random.random() < 0.6]

    def one(self, choices):
        return self.random.choice(choices) if choices else None

    def skill(self, folder):
        self.repo.skill(folder)
        return folder

    def fill(self, parent, least):
        count = self.random.randint(least, 2)
        return [self.skill(f"{parent}/{self.names.pop()}") for _ in range(count)]

    def write_catalog(self):
        if self.has_catalog:
            entries = [{"name": name, "source": f"./{at}"} for name, at in self.plugins.items()]
            self.repo.file(CATALOG, {"name": "shop", "owner": {"name": "A"}, "plugins": entries})

    def replace(self, file, old, new):
        assert old in self.repo.read(file)
        return self.repo.file(file, self.repo.read(file).replace(old, new))

    def move(self, source, target):
        os.renames(self.repo.path / source, self.repo.path / target)
        return True


def delete_a_skill(project):
    shutil.rmtree(project.one(project.working))
    return True


def rename_a_skill(project):
    folder = project.one(project.working)
    shutil.rmtree(folder)
    return project.skill(f"{folder}-renamed")


def misname_a_skill_file(project):
    folder = project.one(project.working)
    return project.move(f"{folder}/SKILL.md", f"{folder}/NOTES.md")


def make_a_skill_manual(project):
    folder = project.one([folder for folder in project.working if AGENTS not in folder])
    switch = "disable-model-invocation: true\ndescription:"
    is_for_claude = folder and not (project.has_package and folder in project.shared)
    return is_for_claude and project.replace(f"{folder}/SKILL.md", "description:", switch)


def move_to_the_other_clients(project):
    folder = project.one(project.at_root)
    old, new = (CLAUDE, AGENTS) if folder and CLAUDE in folder else (AGENTS, CLAUDE)
    return folder and project.move(folder, folder.replace(old, new))


def move_into_the_app(project):
    folder = project.one(project.at_root)
    return folder and project.move(folder, f"{APP}/{folder}")


def move_above_where_gemini_starts(project):
    # Of the clients that read this folder, Gemini alone does not look in the directories above.
    folder = project.one([folder for folder in project.in_app if AGENTS in folder])
    return folder and project.move(folder, folder.removeprefix(f"{APP}/"))


def keep_a_skill_out_of_git(project):
    folder = project.one(project.working)
    project.repo.git("rm", "-rq", "--cached", folder)
    return project.repo.file(".gitignore", f"/{folder}\n")


def drop_a_plugin_from_the_catalog(project):
    if not project.has_catalog:
        return False
    del project.plugins[project.one(list(project.plugins))]
    project.write_catalog()
    return True


def delete_the_catalog(project):
    return project.has_catalog and project.move(CATALOG, "old-catalog.txt")


def move_a_skill_to_the_other_plugin(project):
    folder = project.one([f for f in project.in_plugins if "/red/" in f and "setup" not in f])
    has_both = folder and "blue" in project.plugins
    return has_both and project.move(folder, folder.replace("/red/", "/blue/"))


def name_one_agent_in_the_command(project):
    return project.has_command and project.replace("README.md", COMMAND, f"{COMMAND} -a codex")


def pack_one_skill(project):
    return project.has_package and project.replace(
        "package.json", '"skills"', json.dumps(project.shared[0])
    )


def edit_a_description(project):
    return project.replace(f"{project.one(project.working)}/SKILL.md", "a thing", "another thing")


def add_a_skill(project):
    return project.skill(f"{project.one(project.working)}-sibling")


def add_a_file_to_a_skill(project):
    return project.repo.file(f"{project.one(project.working)}/references/more.md", "More.\n")


def move_from_the_app_to_the_root(project):
    folder = project.one([folder for folder in project.in_app if CLAUDE in folder])
    return folder and project.move(folder, folder.removeprefix(f"{APP}/"))


def move_a_plugin_with_its_entry(project):
    if not project.has_catalog:
        return False
    name = project.one(list(project.plugins))
    project.move(project.plugins[name], f"bundles/{name}")
    project.plugins[name] = f"bundles/{name}"
    project.write_catalog()
    return True


def add_a_catalog(project):
    if project.has_catalog or not project.plugins:
        return False
    project.has_catalog = True
    project.write_catalog()
    return True


def reword_the_readme(project):
    text = project.repo.read("README.md").replace("npx skills", "npx -y skills@latest")
    return project.repo.file("README.md", f"# Kit\n\nInstall it.\n\n{text}")


LOSING = [
    delete_a_skill,
    rename_a_skill,
    misname_a_skill_file,
    make_a_skill_manual,
    move_to_the_other_clients,
    move_into_the_app,
    move_above_where_gemini_starts,
    keep_a_skill_out_of_git,
    drop_a_plugin_from_the_catalog,
    delete_the_catalog,
    move_a_skill_to_the_other_plugin,
    name_one_agent_in_the_command,
]
HARMLESS = [
    edit_a_description,
    add_a_skill,
    add_a_file_to_a_skill,
    move_from_the_app_to_the_root,
    move_a_plugin_with_its_entry,
    add_a_catalog,
    reword_the_readme,
]


def accepted_project(repo, cli, seed):
    if seed == 0 and not shutil.which("npm"):
        pytest.skip("this seed has a package, and npm is not installed")
    project = Project(repo, seed)
    status, output = cli("accept")
    assert status == 0, output
    repo.commit()
    return project


def change(project, changes, seed):
    """Make the first change that applies. Each seed starts at another, so that all are tried."""
    start = seed % len(changes)
    return next(make.__name__ for make in changes[start:] + changes[:start] if make(project))


def failures():
    return [finding for finding in check().findings if finding.fails]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_an_accepted_project_passes_until_a_change_takes_a_skill(repo, cli, seed):
    project = accepted_project(repo, cli, seed)
    assert [finding for finding in check().findings if not finding.known] == []
    assert cli("accept")[0] == 0
    assert repo.git("status", "--porcelain") == b""

    made = change(project, [pack_one_skill, *LOSING] if seed == 0 else LOSING, seed)
    assert "no-longer-arrives" in {finding.code for finding in failures()}, made

    assert cli("accept")[0] == 0
    assert failures() == [], made


@pytest.mark.parametrize("seed", range(1, SEEDS))
def test_a_change_that_takes_nothing_passes(repo, cli, seed):
    made = change(accepted_project(repo, cli, seed), HARMLESS, seed)
    assert failures() == [], made
