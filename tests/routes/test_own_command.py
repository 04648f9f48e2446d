"""The route `command`, and the fixtures that run a package's own command."""

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from pytest_skills import SkillsError, check
from pytest_skills.base import limits

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the commands are for a POSIX shell")

COPY_ALL = "mkdir -p ~/.claude/skills && cp -r skills/* ~/.claude/skills/"
CLI = """#!/usr/bin/env node
require("fs").cpSync(__dirname + "/skills", require("os").homedir() + "/.claude/skills",
                     {recursive: true});
"""


@pytest.fixture
def kit(repo, tmp_path, monkeypatch):
    for variable in ("HOME", "TMPDIR"):
        (tmp_path / variable).mkdir()
        monkeypatch.setenv(variable, str(tmp_path / variable))
    monkeypatch.setattr(tempfile, "tempdir", None)
    repo.skill("skills/one")
    repo.commit()
    return repo


@pytest.fixture
def confined(kit):
    if any("for want of namespaces" in note for note in check(install=[COPY_ALL]).notes):
        pytest.skip("this system allows no namespaces")


def graded(command, **options):
    return [(f.level, f.code, f.skill) for f in check(install=[command], **options).findings]


def test_the_agents_in_whose_folders_something_appears_are_asked(kit):
    report = check(
        install=[f"{COPY_ALL}; mkdir -p .gemini/skills; cp -r skills/one .gemini/skills"]
    )
    asked = {(o.route, o.client, o.code) for o in report.outcomes}
    assert asked == {("command", "claude-code", "found"), ("command", "gemini", "found")}
    assert graded(COPY_ALL, clients=["codex"]) == [("fail", "outside-search-path", "one")]


def test_the_clones_own_skills_are_no_work_of_the_command(kit):
    kit.link(".claude/skills/one", "skills/one")
    assert ("fail", "not-installed", "one") in graded("true")


def test_links_into_the_clone_count(kit):
    assert graded('mkdir -p ~/.claude && ln -s "$PWD/skills" ~/.claude/skills') == []


def test_a_skill_that_is_skipped_is_left_out_unless_the_command_names_another(kit):
    kit.skill("skills/two")
    kit.file("get.sh", "mkdir -p ~/.claude/skills; cp -r skills/${1:-one} ~/.claude/skills/\n")
    [finding] = check(install=["sh get.sh"]).findings
    assert (finding.skill, finding.left_out) == ("two", True)
    assert graded("sh get.sh two") == []


def test_a_skill_one_folder_too_deep_says_where_it_went(kit):
    [finding] = check(
        install=["mkdir -p ~/.claude/skills; cp -r skills ~/.claude/skills/kit"]
    ).findings
    assert (finding.code, "~/.claude/skills/kit/one/SKILL.md" in finding.cause) == (
        "too-deep",
        True,
    )


def test_a_file_that_is_not_copied_fails(kit):
    kit.skill("skills/one", body="Read [it](references/a.md).")
    kit.file("skills/one/references/a.md")
    command = "mkdir -p ~/.claude/skills/one; cp skills/one/SKILL.md ~/.claude/skills/one"
    assert graded(command) == [("fail", "file-not-installed", "one")]


def test_a_skill_that_the_command_makes_is_checked(kit):
    made = "cp -r ~/.claude ~/.codex; mkdir ~/.codex/skills/made; echo Body > $_/SKILL.md"
    assert graded(f"{COPY_ALL}; {made}", clients=["codex"]) == [("fail", "bad-frontmatter", "made")]


def test_a_missing_toolchain_could_not_be_checked(kit):
    assert check(install=["no-such-toolchain run"]).exit_code == 3


def test_secrets_and_agents_variables_do_not_reach_the_command(kit, monkeypatch):
    for name in ("DEPLOY_THING", "GITHUB_TOKEN", "CLAUDE_CONFIG_DIR", "CARGO_HTTP_TOKEN"):
        monkeypatch.setenv(name, "/a/private-value")
    assert graded(f"env | grep private-value && exit 1; {COPY_ALL}") == []


def test_a_command_that_waits_for_input_ends_at_once(kit):
    [finding] = check(install=["echo Which agent; read agent < /dev/tty || read agent"]).findings
    assert "Which agent" in finding.cause


def test_a_command_that_never_ends_is_stopped(kit, monkeypatch):
    monkeypatch.setenv("PYTEST_SKILLS_PACK_SECONDS", "0.5")
    [finding] = check(install=["sleep 100"]).findings
    assert (finding.code, "time limit of 0.5 seconds" in finding.cause) == ("could-not-check", True)


@pytest.mark.parametrize(("command", "verb"), [("yes > ~/big", "wrote"), ("yes", "printed")])
def test_a_command_that_writes_without_end_is_stopped(kit, monkeypatch, tmp_path, command, verb):
    monkeypatch.setattr(limits, "COMMAND_BYTES", limits.MIB)
    monkeypatch.setattr(limits, "COMMAND_OUTPUT_BYTES", limits.MIB)
    [finding] = check(install=[command]).findings
    assert f"it {verb} more than 1 MiB" in finding.cause
    assert list((tmp_path / "TMPDIR").iterdir()) == []


def test_a_child_that_is_left_running_is_ended(confined, tmp_path):
    mark = f"{os.getpid()}.5"
    report = check(install=[f"{COPY_ALL}; setsid sleep {mark} & sleep 0.1"])
    assert (report.exit_code, "left a program running" in report.notes[0]) == (0, True)
    running = (path / "cmdline" for path in Path("/proc").glob("[0-9]*"))
    assert subprocess.run(["grep", "-qsa", f"^sleep.{mark}", *running]).returncode != 0


def test_the_password_database_leads_to_the_throwaway_home(confined, kit):
    find_home = "import os, pwd; print(pwd.getpwuid(os.getuid()).pw_dir)"
    python = os.path.realpath(sys.executable)
    command = f'test "$({python} -c \'{find_home}\')" = "$HOME" && {COPY_ALL}'
    assert graded(command) == []


def test_nothing_outside_the_world_can_be_written(confined, kit, tmp_path):
    outside = [tmp_path / "HOME/written", kit.path / "written"]
    check(install=[f"touch {path}" for path in outside])
    assert [path for path in outside if path.exists()] == []


def test_a_file_that_the_artifact_lacks_is_mended_in_the_manifest(repo, cli):
    repo.npm(bin="cli.js", files=["cli.js"])
    repo.file("cli.js", CLI)
    repo.skill("skills/one")
    assert cli("fix", "--apply", "--install=npx -y widget@latest init")[0] == 0
    assert '"skills' in repo.read("package.json")


def test_a_published_package_runs_only_a_command_that_is_given_for_it(repo, registry, cli):
    repo.file(".npmrc", f"registry={registry.url}/\n")
    repo.file("pytest.ini", "[pytest]\nskills_install = widget init\n")
    files = {
        "cli.js": CLI.replace('"/skills"', '"/skills/one"').replace('skills",\n', 'skills/one",\n'),
        **{
            f"skills/{n}/SKILL.md": f"---\nname: {n}\ndescription: Does.\n---\n"
            for n in ("one", "two")
        },
    }
    registry.npm("widget", files, bin="cli.js")
    assert cli("check", "npm:widget")[0] == 0
    status, output = cli("check", "npm:widget", "--install=widget init")
    assert (status, "two/SKILL.md is not installed with `widget init`" in output) == (1, True)


def test_the_fixtures_run_a_packages_command(skill_world):
    source = skill_world.npm_package("widget", skills=["skills/one"], bin="cli.js")
    source.file("cli.js", CLI)
    artifact = source.pack()
    assert artifact.skills == {"one"}
    skill_world.install(artifact, dependencies=True)
    assert skill_world.run("widget init").status == 0
    assert skill_world.discover("claude-code") == {"one"}
    failed = skill_world.run("echo Sorry >&2; exit 4")
    assert (failed.status, failed.output) == (4, "Sorry\n")
    with pytest.raises(SkillsError, match="one string"):
        skill_world.run(["widget", "init"])


def test_a_host_that_cannot_be_reached_could_not_be_checked(kit):
    [finding] = check(install=["echo dial tcp: lookup a.invalid: no such host; exit 1"]).findings
    assert (finding.code, "could not reach a host" in finding.cause) == ("could-not-check", True)


def test_a_question_is_answered_by_an_option_and_gos_counters_are_not_named(kit):
    counters = "mkdir -p ~/.config/go/telemetry/local; touch $_/count"
    [finding] = check(install=[f"{counters}; echo 'Proceed? [Y/n]'; read answer"]).findings
    assert ("--yes" in finding.fix, "wrote nothing" in finding.cause) == (True, True)


def test_a_program_that_the_artifact_lacks_is_named(repo):
    repo.npm(bin={"widget": "./dist/cli.js"})
    [finding] = check(install=["widget init"]).findings
    assert (finding.level, finding.code) == ("fail", "bad-install-command")
    assert "lacks dist/cli.js, which is its program widget" in finding.cause


@pytest.mark.parametrize("status", [0, 1])
def test_the_manifest_is_not_blamed_if_the_command_has_another_source(repo, status):
    repo.npm(bin="cli.sh", files=["cli.sh"])
    text = "---\\nname: one\\ndescription: Does.\\n---\\n"
    write = f"mkdir -p .claude/skills/one; printf -- '{text}' > .claude/skills/one/SKILL.md"
    repo.file("cli.sh", f"#!/bin/sh\n{write}; exit {status}\n")
    repo.skill("skills/one")
    repo.skill("skills/two")
    causes = [f.cause for f in check(install=["widget init"]).findings if f.level == "fail"]
    assert causes
    assert [cause for cause in causes if "lacks" in cause] == []


def test_an_npm_package_gets_its_unpublished_sibling(repo, registry, monkeypatch):
    monkeypatch.setenv("npm_config_registry", registry.url)
    repo.npm(name="root", private=True, workspaces=["packages/*"])
    repo.npm("packages/cli", bin="cli.js", dependencies={"widget-core": "1.0.0"})
    repo.file("packages/cli/cli.js", '#!/usr/bin/env node\nrequire("widget-core");\n')
    repo.npm("packages/core", name="widget-core")
    repo.file("packages/core/index.js", CLI)
    repo.skill("packages/core/skills/one")
    report = check(install=["widget init"])
    assert report.exit_code == 0
    assert ("command", "found") in {(o.route, o.code) for o in report.outcomes}


def test_a_wheel_gets_a_sibling_that_is_given_with_it(repo, cli, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("UV_OFFLINE", "1")
    copy = "import shutil; shutil.copytree(__path__[0] + '/.agents/skills', '.claude/skills')"
    skill = "---\nname: one\ndescription: Does.\n---\n"
    wheels = {
        "widget": ("Requires-Dist: Widget.Core==1\n", {"__main__.py": "import widget_core"}),
        "widget_core": ("", {"__init__.py": copy, ".agents/skills/one/SKILL.md": skill}),
    }
    for name, (requires, files) in wheels.items():
        with zipfile.ZipFile(repo.path / f"{name}-1-py3-none-any.whl", "w") as wheel:
            metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n{requires}"
            wheel.writestr(f"{name}-1.dist-info/METADATA", metadata)
            wheel.writestr(f"{name}-1.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
            wheel.writestr(f"{name}-1.dist-info/RECORD", "")
            for path, text in files.items():
                wheel.writestr(f"{name}/{path}", text)
    given = [f"{name}-1-py3-none-any.whl" for name in wheels]
    status, output = cli("check", *given, "--install=python -m widget")
    assert (status, "run (widget-1-py3-none-any.whl): 1 skill" in output) == (0, True), output


def made(*folders):
    write = "printf -- '---\\nname: %s\\ndescription: Does.\\n---\\n' ${f##*/} > $f/SKILL.md"
    return f"for f in {' '.join(folders)}; do mkdir -p $f; {write}; done"


def test_each_agent_may_get_a_variant_under_a_name_of_its_own(repo):
    repo.file("README.md")
    repo.commit()
    assert graded(made(".claude/skills/for-claude", ".gemini/skills/for-gemini")) == []
    one_is_skipped = made(".claude/skills/a", ".claude/skills/b", ".gemini/skills/a")
    assert graded(one_is_skipped) == [("fail", "outside-search-path", "b")]


def test_a_variant_need_not_have_a_file_that_it_does_not_refer_to(kit):
    kit.skill("skills/one", body="Read [it](references/a.md).")
    kit.file("skills/one/references/a.md")
    assert graded(f"{COPY_ALL}; {made('.gemini/skills/one')}") == []


def test_a_readme_line_that_is_run_is_not_listed_as_not_followed(repo, cli):
    repo.npm(name="@acme/kit", bin={"widget": "cli.js"})
    repo.file("cli.js", CLI)
    repo.file("install.sh", COPY_ALL)
    repo.skill("skills/one")
    lines = ["npx -y @acme/kit@latest skill install", "./install.sh", "widget skill install --pi"]
    repo.file("README.md", "\n".join(["## Install", "```sh", *lines, "```", ""]))
    repo.commit()
    output = cli("check", "--install=widget skill install", "--install=sh install.sh")[1]
    [listed] = [line for line in output.splitlines() if "was not followed" in line]
    assert "`widget skill install --pi`" in listed


def test_another_agents_variant_is_not_said_to_be_installed(kit):
    kit.skill(".gemini/skills/one", body="For Gemini.")
    outcomes = check(install=[COPY_ALL]).outcomes
    assert len([outcome for outcome in outcomes if outcome.route == "command"]) == 1


def test_a_package_without_the_skills_warns_until_its_command_is_named(repo):
    repo.npm(bin={"widget": "cli.js"}, files=["cli.js", "data"], repository="github:acme/kit")
    repo.skill("skills/one")
    repo.file("README.md", "```\nnpx skills add acme/kit\n```\n")
    repo.file("data/one.txt", repo.read("skills/one/SKILL.md"))
    copy = CLI.replace('"/skills"', '"/data/one.txt"').replace(
        'skills",\n', 'skills/one/SKILL.md",\n'
    )
    repo.file("cli.js", copy)
    assert [finding.code for finding in check().findings] == ["not-in-artifact"]
    assert graded("widget") == []


def test_a_failing_install_script_is_not_blamed_on_the_command(repo):
    repo.npm(bin="cli.js", scripts={"postinstall": "exit 4"})
    repo.file("cli.js", CLI)
    repo.skill("skills/one")
    (finding,) = check(install=["widget"]).findings
    assert finding.cause.startswith("an install script of the package")
