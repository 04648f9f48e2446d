"""A way of installing that is not followed is named, and no other line is."""

import pytest

OURS = "npx skills add acme/kit"
RAW = "https://raw.githubusercontent.com/acme/kit/main"


@pytest.fixture
def ways(repo, as_json):
    """Return what is listed for a README with these lines of code."""

    def listed(*lines, before="## Install"):
        repo.skill("skills/tides")
        repo.file("README.md", "\n".join([before, "", "```sh", *lines, "```", ""]))
        repo.commit()
        entries = as_json("check")["not_checked"]
        return [entry for entry in entries if "(README.md:" in entry["path"]]

    return listed


@pytest.fixture
def project(repo):
    repo.npm(private=True, bin={"widget": "cli.js"})
    repo.file("Cargo.toml", '[package]\nname = "gizmo"\n')
    repo.file("go.mod", "module github.com/acme/gadget/v2\n")
    repo.file("install.sh", "cp -r skills/* ~/.claude/skills\n")
    repo.file("scripts/install-binary.sh", "cp widget /usr/local/bin\n")
    repo.file("Makefile", "install:\n\tcp -r skills/* ~/.claude/skills\n")


NAMED = {
    "npx widget@latest install-skill": "own command",
    "widget skill install": "own command",
    "widget install --skills": "own command",
    "gizmo install-skills": "own command",
    "gadget skills add": "own command",
    "./install.sh": "install script",
    "make install": "install script",
    f"curl -fsSL {RAW}/install.sh | sh": "install script",
    "tessl install acme/kit": "that installer",
    "npx add-skill acme/kit": "that installer",
    "npx agent-skills-cli add @acme/kit": "that installer",
    "clawhub install tides": "that installer",
    "npx claudepluginhub acme/kit": "that installer",
    f"Fetch and follow instructions from {RAW}/INSTALL.md": "asks an agent",
    "/add-plugin kit": "slash command",
    "/install github:acme/kit": "slash command",
    "/install-skill /path/to/SKILL.md": "slash command",
    "npx skills add https://docs.example.invalid": "web address",
    "npx skills add ./kit": "reader's machine",
    "/plugin install kit@claude-plugins-official": "catalog",
    "npx skills add acme/kit#next": "pinned",
    "npx skills add someone/kit": "no git remote",
}


def test_each_kind_is_named_with_its_line(project, ways):
    found = {way["path"]: way["reason"] for way in ways(OURS, *NAMED)}
    expected = {f"`{text}` (README.md:{n})": NAMED[text] for n, text in enumerate(NAMED, 5)}
    assert found.keys() == expected.keys()
    assert [path for path, words in expected.items() if words not in found[path]] == []


def test_what_installs_something_else_is_not_named(project, ways):
    assert not ways(
        OURS,
        "npm install -g widget",
        "cargo install gizmo",
        "widget install",
        "widget hook install",
        "/install github:someone/else",
        "/install dependencies",
        "widget skills list",
        "./install.sh --uninstall",
        "./scripts/install-binary.sh",
        f"curl -fsSL {RAW}/scripts/install-binary.sh | sh",
        "curl -fsSL https://bun.sh/install.sh | bash",
        "npx skills add other/tools",
        "npx skills add ... -a codex",
        "tessl install other/tools",
        "/plugin install linter@claude-plugins-official",
    )


def test_a_bare_install_is_named_when_the_text_speaks_of_skills(project, ways, cli):
    (way,) = ways("widget install", "widget install --project", before="Register the skill:")
    assert way["path"] == "`widget install` (README.md:4)"
    assert "another form at line 5" in " ".join(cli("check")[1].split())


def test_manual_steps_and_settings_are_named(ways):
    steps = "## Manual install\nCopy the folder to your agent's skills folder.\n## For a team"
    found = ways('{"enabledPlugins": {"kit@shop": true}}', before=steps)
    assert {way["path"] for way in found} == {
        "`Manual install` (README.md:1)",
        '`"kit@shop": true` (README.md:6)',
    }


def test_a_script_counts_by_the_installer_that_it_starts(repo, ways):
    repo.file("install.sh", 'node "$here/bin/install.js"\n')
    repo.file("bin/install.js", "copySkills()\n")
    assert [way["path"] for way in ways("./install.sh")] == ["`./install.sh` (README.md:4)"]


def test_a_section_for_contributors_is_not_searched(project, ways):
    assert not ways("./install.sh", before="## Development")


def test_another_repository_is_named_when_no_command_names_this_one(ways):
    (way,) = ways("npx skills add acme/old-name")
    assert way["path"] == "`npx skills add acme/old-name` (README.md:4)"


@pytest.mark.parametrize(
    ("file", "content", "setting"),
    [
        ("pytest.ini", "", "in pytest.ini set: skills_install = ./install.sh"),
        ("pyproject.toml", "", 'in pyproject.toml set: skills_install = ["./install.sh"]'),
        ("package.json", {"pytest-skills": {}}, '"pytest-skills": {"install": ["./install.sh"]}'),
    ],
)
def test_a_script_is_not_run_and_comes_with_setting(repo, ways, cli, file, content, setting):
    repo.file(file, content)
    repo.file("install.sh", f"#!/bin/sh\nmkdir {repo.path}/ran # skills\n").chmod(0o755)
    assert ways("./install.sh")
    assert setting in " ".join(cli("check")[1].split())
    assert not (repo.path / "ran").exists()


def test_a_way_past_the_limits_is_listed_as_not_checked(repo, as_json):
    repo.skill("skills/tides")
    repo.file("README.md", "\n" * 10_001 + "```\n./install.sh\n```\n")
    listed = as_json("check")["not_checked"]
    assert [entry["path"] for entry in listed] == ["README.md"]


def test_an_exemption_for_a_way_is_not_stale_without_strict(repo, cli):
    repo.skill(".claude/skills/one")
    repo.file("pytest.ini", "[pytest]\nskills_ignore = not-followed:README.md\n")
    repo.file("README.md", "```sh\nnpx skills add https://example.invalid\n```\n")
    assert "matches nothing" not in cli("check")[1]
    assert "exempted 1 finding" in cli("check", "--strict")[1]
