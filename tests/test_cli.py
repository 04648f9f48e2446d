import json
import sys
import tarfile
from importlib.metadata import version

import pytest

from pytest_skills.cli import main


def outcomes(report, client):
    mine = (each for each in report["outcomes"] if each["client"] == client)
    return {(each["skill"], each["route"], each["code"]) for each in mine}


def add_plugin(repo):
    repo.skill("plugins/kit/skills/one")
    repo.file("plugins/kit/.claude-plugin/plugin.json", {"name": "kit"})
    entry = {"name": "kit", "source": "./plugins/kit"}
    catalog = {"name": "shop", "owner": {"name": "Acme"}, "plugins": [entry]}
    repo.file(".claude-plugin/marketplace.json", catalog)


def test_check_exits_by_the_gravest_finding(repo, cli):
    assert cli("check")[0] == 1
    repo.skill(".claude/skills/one", "name: one\ndescription: Does it.\nargument-hint: [a]\n")
    assert cli("check")[0] == 0
    assert cli("check", "--strict")[0] == 1
    assert cli("check", "--client=codex")[0] == 1
    repo.skill("skills/two")
    repo.file("package.json", "{ oops")
    assert cli("check")[0] == 3
    assert cli("check", "--client=codex")[0] == 1


def test_check_takes_an_archive_with_no_source(repo, cli, as_json, tmp_path):
    repo.npm(tmp_path / "package")
    repo.skill(tmp_path / "package/skills/one")
    with tarfile.open(repo.path / "widget-1.0.0.tgz", "w:gz") as tar:
        tar.add(tmp_path / "package", "package")
    status, output = cli("check", "widget-1.0.0.tgz")
    assert status == 0
    assert "widget-1.0.0.tgz" in output
    assert outcomes(as_json("check", "widget-1.0.0.tgz"), "pmcp") == {("one", "npm", "found")}
    repo.file("cut.tgz", "not an archive")
    assert cli("check", "cut.tgz")[0] == 3


def test_check_takes_several_folders(repo, cli, as_json):
    repo.skill("a/.agents/skills/one")
    repo.skill("b/.agents/skills/one", "name: one\n")
    repo.skill("c/.agents/skills/other")
    report = as_json("check", "a", "b")
    paths = ["a/.agents/skills/one", "b/.agents/skills/one"]
    assert [each["path"] for each in report["skills"]] == paths
    assert {each["path"] for each in report["findings"]} == {paths[1]}
    assert (cli("check", "a", "b")[0], cli("check", "a", "c")[0]) == (1, 0)


@pytest.mark.parametrize("command", [["check"], ["list"], ["why", "one"], ["why", "absent"]])
def test_json_is_all_that_is_printed(repo, as_json, monkeypatch, command):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    repo.skill(".agents/skills/one", "name: one\n")
    hook = "print('noise')\ndef pytest_skills_clients():\n    print('noise')\n    return []\n"
    repo.file("conftest.py", hook)
    assert as_json(*command)["format"] == 1


@pytest.mark.parametrize(
    ("path", "route"),
    [
        ("plugins/kit", "claude-plugin"),
        ("plugins/kit/skills", "claude-plugin"),
        ("plugins/kit/skills/one", "claude-plugin"),
        (".claude", "project"),
        (".claude/skills", "project"),
        (".claude/skills/two", "project"),
    ],
)
@pytest.mark.parametrize("command", ["check", "list"])
def test_a_path_inside_a_plugin_or_a_clients_folder_keeps_its_route(
    repo, as_json, command, path, route
):
    repo.git("init", "-q")
    add_plugin(repo)
    repo.skill(".claude/skills/two")
    name = "two" if route == "project" else "one"
    found = outcomes(as_json(command, path), "claude-code")
    assert [each for each in found if each[0] == name] == [(name, route, "found")]


def test_all_names_every_client(repo, cli, as_json):
    repo.skill(".agents/skills/one")
    every = {line.split()[0] for line in cli("clients")[1].splitlines()[1:]}
    report = as_json("check", "--client=all")
    assert {"claude-code", "codev"} <= {each["client"] for each in report["outcomes"]} <= every
    assert ("fail", "claude-code") in {(f["level"], f["client"]) for f in report["findings"]}


@pytest.mark.parametrize("sign", [".codev/notes.md", "codev.json"])
@pytest.mark.parametrize("command", ["check", "list"])
def test_a_client_comes_into_use_by_its_own_folder_or_settings(repo, as_json, sign, command):
    repo.skill(".claude/skills/one")
    report = as_json(command)
    assert "codev" in report["skills"][0]["clients"]
    assert not outcomes(report, "codev")
    repo.file(sign, {})
    assert outcomes(as_json(command), "codev")


def test_real_leaves_out_the_agents_that_were_not_named(repo, as_json, monkeypatch, tmp_path):
    monkeypatch.setenv("PYTEST_SKILLS_CACHE", str(tmp_path / "empty"))
    repo.skill(".agents/skills/one")
    report = as_json("check", "--real", "--client=codex")
    assert [each["code"] for each in report["findings"]] == ["could-not-check"]
    assert "clients install codex" in report["findings"][0]["message"]
    assert report["not_checked"] == []


def test_only_an_unused_exemption_is_named(repo, cli):
    repo.skill(".claude/skills/one")
    repo.skill(".agents/skills/old", "name: old\n")
    repo.npm(private=True, **{"pytest-skills": {"ignore": [".agents/**", "shadowed:long-gone"]}})
    status, output = cli("check")
    assert status == 0
    (line,) = [each for each in output.splitlines() if "long-gone" in each]
    assert ".agents/**" not in line


@pytest.mark.parametrize("entry", ["shadowed:", ":skills/a", "shadowd:skills/a", "!skills/a"])
@pytest.mark.parametrize("command", ["check", "list"])
def test_a_malformed_exemption_is_wrong_usage(repo, cli, entry, command):
    repo.skill(".claude/skills/one")
    repo.file("pytest.ini", f"[pytest]\nskills_ignore = {entry}\n")
    status, output = cli(command)
    assert status == 2
    assert "skills_ignore" in output


@pytest.mark.parametrize("workers", [(), ("-p", "xdist", "-n", "1")], ids=["alone", "xdist"])
def test_a_test_id_that_matches_nothing_is_wrong_usage(repo, workers):
    repo.skill(".claude/skills/one")
    result = repo.check(".claude/skills::one", ".claude/skills::absent", *workers, fresh=True)
    assert result.status == pytest.ExitCode.USAGE_ERROR
    assert ".claude/skills::absent" in result.output


def test_list_shows_who_sees_what_and_packs_nothing(repo, cli, as_json):
    repo.npm(scripts={"prepack": "exit 1"})
    repo.skill(".claude/skills/one")
    repo.skill("skills/two")
    status, output = cli("list", "--client=claude-code,codex")
    assert status == 0
    rows = [line.split() for line in output.splitlines()]
    assert ["one", "yes", "not", "seen"] in rows
    assert not any(row[:1] == ["two"] and "yes" in row for row in rows)
    assert "not checked" in output
    report = as_json("list", str(repo.path))
    assert [s["clients"]["copilot"] for s in report["skills"]] == ["found", "outside-search-path"]
    assert outcomes(report, "pmcp") == {("two", "npm", "not-checked")}
    assert [each["path"] for each in report["not_checked"]] == ["skills/two"]


def test_list_from_a_subfolder_covers_the_repository(repo, as_json, monkeypatch):
    repo.git("init", "-q")
    repo.skill(".agents/skills/top")
    repo.skill("web/.agents/skills/near")
    repo.skill("api/.agents/skills/far")
    by_path = as_json("list", "web")
    monkeypatch.chdir("web")
    assert as_json("list") == by_path
    for client, seen in (("codex", {"top", "near"}), ("gemini", {"near"})):
        assert {name for name, _, code in outcomes(by_path, client) if code == "found"} == seen
    assert {each["name"] for each in by_path["skills"]} == {"top", "near", "far"}


def test_list_includes_what_consumers_find_in_installed_packages(repo, cli):
    repo.npm("node_modules/widget")
    repo.skill("node_modules/widget/docs/one")
    assert json.loads(cli("list", "--json")[1])["skills"][0]["clients"]["pmcp"] == "found"


def test_why_gives_each_verdict_and_fix(repo, cli):
    repo.skill(".agents/skills/one")
    status, output = cli("why", "one")
    assert status == 0
    assert "  codex: found" in output
    assert "    fix:   move it to .claude/skills/one" in output
    (skill,) = json.loads(cli("why", ".agents/skills/one", "--json")[1])["skills"]
    assert skill["verdicts"]["claude-code"]["code"] == "outside-search-path"
    status, output = cli("why", "onee")
    assert status == 1
    assert 'did you mean "one"' in output


@pytest.mark.parametrize("name", ["one", "kit:one", "plugins/kit/skills/one/SKILL.md"])
def test_why_says_to_install_a_plugin(repo, cli, name):
    add_plugin(repo)
    output = cli("why", name)[1]
    assert "kit@shop" in output
    assert "no route brings it to codex" in output
    assert "move it" not in output


def test_why_says_where_to_start_for_a_nested_project(repo, cli):
    repo.skill("apps/web/.agents/skills/one")
    output = cli("why", "one", "--client=codex")[1]
    assert "start the client in apps/web" in output
    assert "move it" not in output
    assert "fix:" not in cli("why", "one", "apps/web", "--client=codex")[1]


def test_why_says_to_trust_the_folder(repo, cli, tmp_path):
    repo.skill(".gemini/skills/one")
    trust = tmp_path / "home/.gemini/trustedFolders.json"
    asked = ("why", "one", "--client=gemini", f"--home-dir={tmp_path / 'home'}")
    repo.file(trust, {str(repo.path): "DO_NOT_TRUST"})
    output = cli(*asked)[1]
    assert "gemini: untrusted" in output
    assert "trust" in output.partition("fix:")[2]
    repo.file(trust, {str(repo.path): "TRUST_FOLDER"})
    assert "gemini: found" in cli(*asked)[1]


@pytest.mark.parametrize(
    ("client", "file", "content"),
    [
        ("claude-code", ".claude/settings.local.json", {"skillOverrides": {"one": "off"}}),
        ("gemini", ".gemini/settings.json", {"skills": {"disabled": ["one"]}}),
    ],
)
def test_why_names_the_file_that_disables_a_skill(repo, cli, client, file, content):
    repo.skill(f"{file.partition('/')[0]}/skills/one")
    repo.file(file, content)
    output = cli("why", "one", f"--client={client}")[1]
    assert f"{client}: disabled" in output
    assert file in output


def test_a_skill_of_a_collection_does_not_read_as_seen_in_place(repo, cli, as_json):
    repo.skill("library/one")
    assert "only if copied" in cli("why", "one")[1]
    assert cli("list")[1].count("copied") == 1
    report = as_json("why", "one")
    assert outcomes(report, "codex") == {("one", "copy", "found"), ("one", "skills-add", "found")}
    assert report["skills"][0]["verdicts"]["codex"]["code"] == "outside-search-path"


def test_add_dir_brings_another_folders_skills(repo, cli, tmp_path):
    repo.skill(tmp_path / "shared/.claude/skills/one")
    assert cli("why", "one")[0] == 1
    assert "claude-code: found" in cli("why", "one", "--add-dir=../shared")[1]
    assert "1 skill" in cli("list", "--add-dir", "../shared")[1]


def test_home_dir_stands_in_for_the_real_home(repo, as_json, pytester, tmp_path):
    repo.skill(pytester.path / ".claude/skills/real")
    repo.skill(tmp_path / "other/.claude/skills/given")
    skills = as_json("list", "--home-dir=../other")["skills"]
    assert [(each["path"], each["clients"]["claude-code"]) for each in skills] == [
        ("~/.claude/skills/given", "found")
    ]


def test_the_home_is_read_only_when_asked(repo, cli, pytester):
    repo.skill(".claude/skills/one")
    for folder in (".claude/skills/one", ".claude/skills/group/mine"):
        repo.skill(pytester.path / folder, "description: Personal\n")
    assert "claude-code: found" in cli("why", "one", "--client=claude-code")[1]
    assert "claude-code: shadowed" in cli("why", "one", "--client=claude-code", "--home")[1]
    assert cli("why", "mine")[0] == 1
    assert "claude-code: too-deep" in cli("why", "mine", "--home")[1]


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"pytest-skills {version('pytest-skills')}\n"


@pytest.mark.parametrize("arguments", [[], ["chek"], ["fix", "--home"], ["why"]])
def test_wrong_arguments_exit_with_2(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)


def test_clients(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("PYTEST_SKILLS_CACHE", str(tmp_path / "empty"))
    rows = {line.split()[0]: line for line in cli("clients")[1].splitlines()}
    assert rows["codex"].endswith(" no")
    assert rows["codev"].endswith("simulated only")
    assert "measured" in rows["codex"]
    assert "documented" in rows["agents"]
    assert rows["skills-add"].split()[1::2] == ["skills-cli", "no"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["list", "absent"], "absent is not a folder"),
        (["list", "--home-dir=absent"], "absent is not a folder"),
        (["why", "one", "--add-dir=absent"], "absent is not a folder"),
        (["check", "absent"], "not found: absent"),
        (["check", "--client=codx"], 'did you mean "codex"'),
        (["list", "--client=codx"], 'did you mean "codex"'),
        (["clients", "install", "pmcp"], "simulated only"),
    ],
)
def test_a_mistake_is_one_line(cli, arguments, message):
    status, output = cli(*arguments)
    assert status == 2
    assert message in output
    assert output.count("\n") == 1


def test_a_check_imports_the_rules_of_no_client_that_it_does_not_start(repo):
    repo.skill(".claude/skills/one")
    script = "import sys, pytest_skills.cli as c; c.main(['check']); print(*sys.modules)"
    imported = repo.pytester.run(sys.executable, "-c", script).outlines[-1].split()
    started = {name.split(".")[-2] for name in imported if name.endswith(".loading")}
    assert started == {"claude_code", "codex", "opencode", "gemini", "copilot"}
