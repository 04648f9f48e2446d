"""What `fix` mends, and what it leaves to a person."""

import json

import pytest
from on_windows import expects_links

from pytest_skills import check

MANUAL = "name: wipe\ndescription: Wipes.\ndisable-model-invocation: true\n"
THREE = "--client=claude-code,codex,gemini"


@pytest.fixture
def mend(repo, cli):
    """Applies the fixes, which must leave a green check; gives the paths that changed."""

    def run(*options):
        repo.commit()
        before = repo.contents()
        status, output = cli("fix", "--apply", *options)
        assert (status, cli("check", *options)[0]) == (0, 0), output
        after = repo.contents()
        paths = before.keys() | after.keys()
        return {path for path in paths if (before.get(path) or None) != (after.get(path) or None)}

    return run


def install_command(repo, command="npx skills add acme/kit"):
    repo.file("README.md", f"# kit\n\n```sh\n{command}\n```\n")


def test_without_apply_it_prints_the_diff_and_exits_as_the_check_does(repo, cli):
    repo.npm(files=["dist"])
    repo.skill("skills/one")
    before = repo.contents()
    status, output = cli("fix")
    assert (status, repo.contents()) == (1, before)
    assert '+++ b/package.json\n@@ -4,3 +4,4 @@\n   "files": [\n-    "dist"\n+    "dist",' in output


@expects_links
def test_a_monorepo_takes_one_link_for_each_project_and_check_says_so(repo, cli, mend):
    for number in range(12):
        repo.skill(f"apps/app{number % 3}/.claude/skills/s{number}")
    assert (
        "add a link to apps/app1/.claude/skills at apps/app1/.agents/skills"
        in cli("check", THREE)[1]
    )
    assert mend(THREE) == {f"apps/app{number}/.agents/skills" for number in range(3)}


def test_two_folders_are_each_linked_whole(repo, mend):
    for name in "ab":
        repo.skill(f".claude/skills/{name}")
        repo.skill(f".agents/skills/{name}2")
    assert mend("--client=claude-code,codex") == {
        ".codex/skills",
        ".claude/skills/a2",
        ".claude/skills/b2",
    }


def test_an_exempt_skill_is_not_brought_along(repo, mend):
    repo.file("pytest.ini", "[pytest]\nskills_ignore = .claude/skills/own\n")
    repo.skill(".claude/skills/own")
    repo.skill(".claude/skills/shared")
    assert mend(THREE) == {".agents/skills/shared"}


def test_windows_gets_copies(repo, mend):
    repo.skill(".claude/skills/one")
    assert mend(THREE, "--windows") == {".agents/skills/one/SKILL.md"}


def test_a_manual_only_skill_goes_where_no_other_model_finds_it(repo, mend):
    repo.skill(".claude/skills/wipe", MANUAL)
    changed = mend("--client=claude-code,codex")
    assert changed == {".codex/skills", ".claude/skills/wipe/agents/openai.yaml"}


def test_a_client_without_a_switch_gets_no_manual_only_skill(repo, cli):
    repo.skill(".claude/skills/wipe", MANUAL)
    repo.skill(".claude/skills/one")
    status, output = cli("fix", "--apply", "--client=claude-code,gemini")
    assert (status, "gemini has no such switch" in output.partition("needs a person")[2]) == (
        1,
        True,
    )
    codes = {each.name: each.clients["gemini"] for each in check().skills}
    assert codes == {"one": "found", "wipe": "outside-search-path"}


def test_opencodes_switch_is_added_to_its_own_file(repo, mend):
    repo.skill(".claude/skills/wipe", MANUAL)
    repo.file("opencode.jsonc", '{\n  // Ours.\n  "share": "disabled"\n}\n')
    assert mend("--client=claude-code,opencode") == {"opencode.jsonc"}
    assert '// Ours.\n  "share": "disabled",\n  "permission"' in repo.read("opencode.jsonc")


@pytest.mark.parametrize(
    ("front", "settings"),
    [
        ("name: b\ndescription: B.\nmetadata:\n  internal: true\n", "not-in-artifact:nothing"),
        (None, "skills/b"),
        (None, "not-in-artifact:skills/b"),
    ],
)
def test_a_skill_that_is_kept_back_stays_out_of_the_package(repo, cli, front, settings):
    repo.npm(files=["dist"])
    repo.file("pytest.ini", f"[pytest]\nskills_ignore = {settings}\n")
    repo.skill("skills/a")
    repo.skill("skills/b", front)
    cli("fix", "--apply")
    assert json.loads(repo.read("package.json"))["files"] == ["dist", "skills/a"]


def test_a_lost_file_does_not_publish_the_skills_beside_it(repo, cli):
    repo.npm(files=["skills/a/SKILL.md"])
    repo.skill("skills/a", body="Read [it](more.md).")
    repo.file("skills/a/more.md")
    repo.skill("skills/b")
    assert "made only with --all" in cli("fix", "--apply")[1]
    assert json.loads(repo.read("package.json"))["files"] == ["skills/a/SKILL.md", "skills/a"]


def test_a_file_outside_the_skill_is_published_alone(repo, mend):
    repo.npm(files=["skills"])
    repo.skill("skills/a", body="Read [it](../../docs/a.md).")
    repo.file("docs/a.md")
    repo.file("docs/private.md")
    mend()
    assert json.loads(repo.read("package.json"))["files"] == ["skills", "docs/a.md"]


def test_a_misnamed_file_in_a_collection(repo, mend):
    repo.file("one/SKILL.MD", "---\nname: one\ndescription: Does it.\n---\nDo.\n")
    assert mend() == {"one/SKILL.MD", "one/SKILL.md"}


def test_a_fix_that_would_publish_more_is_dropped_and_the_others_stay(repo, cli):
    repo.npm(files=["dist"])
    repo.skill("skills/a")
    repo.file("skills/a/.env", "KEY=1")
    repo.file(".gitignore", ".env\n")
    repo.skill(".claude/skills/b", "name: b\ndescription: Use when: x\n")
    status, output = cli("fix", "--apply")
    assert (status, json.loads(repo.read("package.json"))["files"]) == (1, ["dist"])
    assert "not made: it was tried on a copy, and it would publish skills/a/.env, which" in output
    assert '"Use when: x"' in repo.read(".claude/skills/b/SKILL.md")


@pytest.mark.parametrize(
    ("files", "ignored"),
    [(None, "*.md\n"), (None, "a\nskills\nb\n"), (None, "docs\n"), (["skills", "!**/*.md"], None)],
)
def test_npm_rules(repo, mend, files, ignored):
    repo.npm(**({"files": files} if files else {}))
    repo.skill("skills/docs")
    if ignored:
        repo.file(".npmignore", ignored)
    assert mend() == {".npmignore" if ignored else "package.json"}


@pytest.mark.parametrize("rule", ["skills/own-notes", "own-notes/", "skills/own-*/**"])
def test_a_skill_that_an_ignore_rule_names_is_not_published(repo, rule):
    repo.npm()
    repo.file(".npmignore", f"{rule}\n")
    repo.skill("skills/own-notes")
    repo.skill("skills/public")
    assert [(each.skill, each.fixable) for each in check().findings] == [("own-notes", False)]


def test_a_move_takes_the_pages_that_name_it_along(repo, mend):
    repo.file("gemini-extension.json", {"name": "kit", "version": "1.0.0"})
    repo.skill("skills/sea/tides")
    repo.file("README.md", "See [it](./skills/sea/tides/SKILL.md), or skills/sea/tides-two.\n")
    mend()
    assert repo.read("README.md") == "See [it](./skills/tides/SKILL.md), or skills/sea/tides-two.\n"
    assert not (repo.path / "skills/sea").exists()


def test_a_folder_that_code_names_is_not_moved(repo, cli):
    repo.file("gemini-extension.json", {"name": "kit", "version": "1.0.0"})
    repo.skill("skills/sea/tides")
    repo.file("install.js", 'copy(join(here, "skills", "sea", "tides"))')
    before = repo.contents()
    status, output = cli("fix", "--apply")
    assert (status, repo.contents()) == (1, before)
    assert "move it to skills/tides, and change install.js, which names it" in output


def test_one_fault_behind_another(repo, mend):
    install_command(repo, "npx skills add acme/kit")
    repo.file("skills/tides/SKILL.md", "\n---\nname: tides\ndescription: When: x\n---\nDo.\n")
    repo.skill("skills/knots")
    assert mend() == {"skills/tides/SKILL.md"}
    assert repo.read("skills/tides/SKILL.md").startswith('---\nname: tides\ndescription: "When')


def test_each_copy_of_a_command_is_mended(repo, mend):
    install_command(repo, "npx skills add acme/kit\nnpx skills add acme/kit")
    repo.skill(".", "name: kit\ndescription: All.\n")
    repo.skill("skills/one")
    assert mend() == {"README.md"}
    assert repo.read("README.md").count("acme/kit --full-depth\n") == 2


def test_a_script_keeps_its_line_ends_on_windows(repo, mend):
    install_command(repo)
    repo.skill("skills/one", body="Run `scripts/go.sh`.")
    repo.file("skills/one/scripts/go.sh", "#!/bin/sh\necho\n").chmod(0o755)
    assert mend("--windows") == {".gitattributes"}


@pytest.mark.packers
@pytest.mark.parametrize(
    ("backend", "settings", "folder"),
    [
        ("hatchling.build", "", "skills/one"),
        ("hatchling.build", '[tool.hatch.build]\nexclude = ["*.md"]', "kit/.agents/skills/one"),
        ("setuptools.build_meta", '[tool.setuptools]\npackages = ["kit"]', "skills/one"),
    ],
)
def test_wheels(repo, mend, backend, settings, folder):
    system = f'[build-system]\nrequires = ["{backend.split(".")[0]}"]\nbuild-backend = "{backend}"'
    project = '[project]\nname = "kit"\nversion = "1"'
    ours = '[tool.pytest.ini_options]\nskills_ship = ["**"]'
    repo.file("pyproject.toml", f"{system}\n{project}\n{ours}\n{settings}\n")
    repo.file("kit/__init__.py")
    repo.skill(folder)
    assert "pyproject.toml" in mend()


def test_a_list_that_is_too_full_already_does_not_stop_a_fix(repo, mend):
    for number in range(20):
        repo.skill(f".github/skills/s{number}", f"name: s{number}\ndescription: {'x' * 900}\n")
    repo.skill(".github/skills/a", f"name: a\ndescription: When: {'x' * 900}\n")
    assert mend() == {".github/skills/a/SKILL.md"}


@expects_links
def test_two_folders_that_want_the_same_link_get_it_by_their_order(repo):
    # Several, since chance would settle one of them rightly half of the time.
    apps = [f"apps/{name}" for name in "abcdefgh"]
    for app in apps:
        repo.skill(f"{app}/.github/skills/deploy")
        repo.skill(f"{app}/.opencode/skills/deploy", body="Do it otherwise.\n")
    fixes = {each.fix for each in check(clients=["codex"]).findings if each.level == "fail"}
    assert fixes == {
        f"add a link to {app}/{source}/skills at {app}/{link}/skills"
        for app in apps
        for source, link in ((".github", ".agents"), (".opencode", ".codex"))
    }
