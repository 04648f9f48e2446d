import sys

import pytest

from pytest_skills import check

ADD = "npx skills add acme/kit"
GO = "scripts/go.py"


def shell(*lines):
    return "```sh\n" + "\n".join(lines) + "\n```\n"


@pytest.fixture
def warnings(repo):
    def of(body, way=ADD, folder="skills/tides", **options):
        repo.skill(folder, body=body)
        repo.file(f"{folder}/{GO}", "print(1)\n")
        if way == "plugin":
            repo.file(".claude-plugin/plugin.json", {"name": "kit"})
            way = "claude plugin install kit"
        elif way == "extension":
            repo.file("gemini-extension.json", {"name": "kit", "version": "1.0.0"})
            way = "gemini extensions install https://github.com/acme/kit"
        if way:
            repo.file("README.md", shell(way))
        repo.commit()
        findings = check(repo.path, **options).findings
        return [finding for finding in findings if finding.code == "path-does-not-hold"]

    return of


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (shell(f"python3 skills/tides/{GO}"), "folder is then .agents/skills/tides"),
        (f"Use `uv run ./skills/tides/{GO} --all`.", "folder is then"),
        (f"Run `skills/tides/{GO}`.", "folder is then"),
        (shell("python3 \\", f"  skills/tides/{GO}"), "SKILL.md:7 uses"),
        (shell("cd skills/tides && python3 scripts/go.py"), "uses skills/tides, but"),
        (shell(f'GO="$HOME/.claude/skills/tides/{GO}"'), "folder is then"),
        (shell(f"python3 ~/.claude/skills/tides/{GO}"), "folder is then"),
        (shell(f"python3 /Users/ann/kit/skills/tides/{GO}"), "a place on one machine"),
        (shell(r"python C:\kit\skills\tides\scripts\go.py"), "a place on one machine"),
        (shell(f'python3 "${{CLAUDE_SKILL_DIR}}/{GO}"'), "only claude-code replaces"),
        (shell(f"python3 $CLAUDE_SKILL_DIR/{GO}"), "with the braces"),
        (shell(f"python3 ${{CLAUDE_PLUGIN_ROOT}}/skills/tides/{GO}"), "only in a plugin's skill"),
        (f"Today: !`python3 {GO}`", "in the project's folder"),
    ],
)
def test_a_path_that_fails_warns(warnings, body, cause):
    (finding,) = warnings(body)
    assert finding.level == "warn"
    assert cause in finding.cause


@pytest.mark.parametrize(
    "body",
    [
        shell(f"python3 {GO}", f"python3 ./{GO} -v", f"python3 ../tides/{GO} -q"),
        shell(f"python3 .agents/skills/tides/{GO}"),
        shell(f"python3 <skill dir>/{GO}", f"python3 {{baseDir}}/{GO} -v"),
        shell(f"python3 /path/to/skills/tides/{GO}"),
        shell(f"python3 $KIT/skills/tides/{GO}"),
        shell(f"python3 ${{CLAUDE_SKILL_DIR:-.}}/{GO}"),
        shell(f"python3 ${{CLAUDE_SKILL_DIR}}/{GO}") + "`CLAUDE_SKILL_DIR` is this folder.",
        shell(f"python3 ~/.claude/skills/tides/{GO}") + "The path may vary.",
        "On claude.ai:\n" + shell(f"python3 /mnt/skills/user/tides/{GO}"),
        shell(f"python3 ~/.claude/skills/tides/{GO}", f"python3 .agents/skills/tides/{GO}"),
        shell(f"[ -f skills/tides/{GO} ] && python3 skills/tides/{GO}"),
        shell("cd ~/kit", f"python3 skills/tides/{GO}"),
        shell(f"# python3 skills/tides/{GO}", f"git add skills/tides/{GO}"),
        f"<!-- `python3 skills/tides/{GO}` -->",
        f"The source is `skills/tides/{GO}`.\n```\nskills/tides/{GO}\n```\n",
        shell("python3 skills/tides/scripts/other.py", f"python3 skills/waves/{GO}"),
    ],
)
def test_a_path_that_holds_or_is_no_command_is_silent(warnings, body):
    assert warnings(body) == []


@pytest.mark.parametrize(
    ("way", "prefix", "cause"),
    [
        ("plugin", "${CLAUDE_SKILL_DIR}", None),
        ("plugin", "${CLAUDE_PLUGIN_ROOT}/skills/tides", None),
        ("plugin", "${CLAUDE_PLUGIN_ROOT}", "is at ${CLAUDE_PLUGIN_ROOT}/skills/tides/scripts"),
        ("plugin", ".claude/skills/tides", "~/.claude/plugins/cache/"),
        ("extension", "${extensionPath}/skills/tides", None),
        ("extension", "${extensionPath}", "is at ${extensionPath}/skills/tides/scripts"),
        (f"{ADD} -g", "~/.agents/skills/tides", None),
        (f"{ADD} -a codex", ".claude/skills/tides", "folder is then .agents/skills/tides"),
    ],
)
def test_the_install_decides(warnings, way, prefix, cause):
    found = warnings(shell(f"python3 {prefix}/{GO}"), way)
    assert [cause in finding.cause for finding in found] == ([True] if cause else [])


@pytest.mark.parametrize(
    ("prefix", "count"),
    [
        (".claude/skills/tides", 0),
        ("${CLAUDE_SKILL_DIR}", 0),
        ("${CLAUDE_PROJECT_DIR}/.claude/skills/tides", 0),
        ("~/.claude/skills/tides", 1),
        ("skills/tides", 1),
    ],
)
def test_a_project_skill(warnings, prefix, count):
    assert len(warnings(shell(f"python3 {prefix}/{GO}"), None, ".claude/skills/tides")) == count


def test_a_plugins_own_file_of_the_same_name_is_not_the_skills(repo, warnings):
    repo.file(GO, "print(2)\n")
    assert warnings(shell(f"python3 ${{CLAUDE_PLUGIN_ROOT}}/{GO}")) == []


def test_variables_are_not_replaced_in_a_page(repo, warnings):
    for page in ("more", "unused"):
        repo.file(f"skills/tides/{page}.md", shell(f"python3 ${{CLAUDE_SKILL_DIR}}/{GO}"))
    (finding,) = warnings("See [more](more.md).", "plugin")
    assert (finding.file, finding.line) == ("skills/tides/more.md", 2)
    assert "only in SKILL.md" in finding.cause
    assert "more line" not in finding.cause


def test_alternatives_that_all_fail_are_one_warning(warnings):
    body = shell(*(f"python3 ~/.{agent}/skills/tides/{GO}" for agent in ("claude", "codex")))
    (finding,) = warnings(body)
    assert not finding.fixable


@pytest.mark.parametrize(
    ("prefix", "count"),
    [
        ("skills/tides", 1),
        ("~/Development/widget/skills/tides", 1),
        ("~/.claude/skills/tides", 0),
        ("node_modules/widget/skills/tides", 0),
    ],
)
def test_a_skill_in_a_package(repo, warnings, prefix, count):
    repo.npm(files=["skills"])
    found = warnings(shell(f"python3 {prefix}/{GO}"), None)
    assert [finding.route for finding in found].count("npm") == count


@pytest.mark.skipif(sys.platform == "win32", reason="the command is a shell script")
def test_a_skill_that_the_projects_command_installs(repo, warnings):
    repo.file("install.sh", "mkdir -p ~/.claude && cp -r skills ~/.claude/\n")
    repo.file("pytest.ini", "[pytest]\nskills_install = sh install.sh\n")
    found = warnings(shell(f"python3 .claude/skills/tides/{GO}"), None)
    assert "folder is then ~/.claude/skills/tides" in found[0].cause


def test_fix_makes_each_path_relative(repo, warnings, cli):
    (finding,) = warnings(shell(f"python3 skills/tides/{GO}", f'python3 "skills/tides/{GO}" -v'))
    assert "1 more line has" in finding.cause
    cli("fix", "--apply")
    text = (repo.path / "skills/tides/SKILL.md").read_text()
    assert text.endswith(shell(f"python3 {GO}", f'python3 "{GO}" -v'))
