"""`check --home`, and `list` and `why` with a home."""

import json

import pytest

HOME = "--home-dir=../home"
CLAUDE = "--client=claude-code"


def crowd(repo, folder, prefix, number, length=800):
    for index in range(10, 10 + number):
        name = f"{prefix}{index}"
        repo.skill(f"{folder}/{name}", f"name: {name}\ndescription: {'w' * length}\n")


def install_plugin(repo, *, enabled=True):
    """Install sea@shop for Claude Code from a folder outside the home, and return its skills."""
    shop = (repo.path.parent / "shop").resolve().as_posix()
    catalog = {"name": "shop", "owner": {"name": "a"}, "plugins": [{"name": "sea", "source": "./"}]}
    repo.file("../shop/.claude-plugin/marketplace.json", catalog)
    repo.file("../shop/.claude-plugin/plugin.json", {"name": "sea"})
    known = {"shop": {"source": {"source": "directory", "path": shop}, "installLocation": shop}}
    repo.file("../home/.claude/plugins/known_marketplaces.json", known)
    repo.file("../home/.claude/settings.json", {"enabledPlugins": {"sea@shop": enabled}})
    return "../shop/skills"


def found(report):
    return {(f["level"], f["code"], f["skill"], f["client"]) for f in report["findings"]}


def test_a_sound_home_passes_for_the_agents_that_are_set_up(repo, cli):
    repo.skill("../home/.claude/skills/one")
    repo.skill("../home/.claude/skills/one/examples/sample")
    repo.file("../home/.claude/skills/README.md", "My skills.")
    repo.skill("../home/.codex/skills/.system/imagegen")
    repo.skill("skills/unpublished", "name: [")
    status, output = cli("check", HOME)
    assert status == 0
    assert output.endswith("Passed: nothing is amiss with 1 skill for claude-code, codex.\n")


def test_check_list_and_why_agree_on_who_loses_a_description(repo, cli, as_json):
    crowd(repo, "../home/.claude/skills", "s", 40)
    report = as_json("check", HOME)
    (agent,) = report["home"]["agents"]
    assert agent["name_only"] == [f"s{index}" for index in range(39, 50)]
    assert found(report) == {("warn", "over-budget", n, "claude-code") for n in agent["name_only"]}
    listed = as_json("list", HOME)["skills"]
    over = [skill["name"] for skill in listed if skill["clients"]["claude-code"] == "over-budget"]
    assert over == agent["name_only"]
    assert "claude-code: over-budget" in cli("why", "s49", HOME)[1]
    status, output = cli("check", HOME)
    assert status == 0
    assert "budget of 30,000" in output
    assert "in ~/.claude/settings.json" in output
    assert cli("check", HOME, "--strict")[0] == 1


def test_removals_are_ranked_by_the_room_that_they_really_free(repo, as_json):
    crowd(repo, install_plugin(repo), "p", 20)
    crowd(repo, "../home/.claude/skills", "own", 3)
    crowd(repo, "../home/.agents/skills", "k", 12)
    names = [f"k{index}" for index in range(10, 22)]
    for name in names:
        repo.link(f"../home/.claude/skills/{name}", f"../home/.agents/skills/{name}")
    lock = {"skills": {name: {"source": "acme/kit"} for name in names}}
    repo.file("../home/.agents/.skill-lock.json", lock)
    repo.skill("../clone/skills/cloned")
    repo.file("../clone/.git/HEAD")
    repo.link("../home/.claude/skills/cloned", "../clone/skills/cloned")
    before = as_json("check", HOME)
    removals = before["home"]["agents"][0]["removals"]
    assert [(r["kind"], r["name"], r["skills"]) for r in removals] == [
        ("plugin", "sea@shop", 20),
        ("collection", "acme/kit", 12),
        ("folder", "~/.claude/skills", 3),
        ("collection", "../clone", 1),
    ]
    assert [bool(r["still_over_budget"]) for r in removals] == [False, False, True, True]
    install_plugin(repo, enabled=False)
    after = as_json("check", HOME)
    assert before["budgets"][0]["needed"] - after["budgets"][0]["needed"] == removals[0]["frees"]


def test_a_plugin_that_is_turned_off_is_named_with_its_line(repo, cli):
    repo.skill(f"{install_plugin(repo, enabled=False)}/tides")
    for command in (("check", "--strict"), ("why", "tides")):
        status, output = cli(*command, HOME)
        assert status == 0
        assert "~/.claude/settings.json:3" in output


@pytest.mark.parametrize(
    ("rule", "blocked"),
    [
        ("Skill(deploy)", {"deploy"}),
        ("Skill(/deploy)", {"deploy"}),
        ("Skill(deploy *)", {"deploy", "deploy-all"}),
        ("Skill(deploy:*)", {"deploy", "deploy-all"}),
        ("Skill(skill:*all)", {"deploy-all"}),
        ("Skill(dep*)", set()),
        ("Skill(dep)", set()),
        ("Read(deploy)", set()),
    ],
)
def test_a_permission_rule_blocks_the_skills_that_it_names(repo, as_json, rule, blocked):
    for name in ("deploy", "deploy-all", "other"):
        repo.skill(f"../home/.claude/skills/{name}")
    repo.file("../home/.claude/settings.json", {"permissions": {"deny": ["Bash", rule]}})
    findings = as_json("check", HOME)["findings"]
    places = {(f["skill"], f["code"], f["file"], f["line"]) for f in findings}
    assert places == {(name, "disabled", "~/.claude/settings.json", 5) for name in blocked}


def test_clashes_warn_and_losses_fail_and_nothing_is_written(repo, cli, as_json):
    repo.skill("../home/.claude/skills/one")
    repo.skill(".claude/skills/one", body="The project's.")
    repo.skill("../home/.codex/skills/two")
    repo.skill("../home/.agents/skills/two")
    repo.link("../home/.claude/skills/stale", "../home/gone")
    repo.file("../home/.claude/skills/loose.md", "---\nname: loose\ndescription: A file.\n---\n")
    repo.skill("../home/.claude/skills/group/deep")
    repo.skill("../clone/skills/linked")
    repo.link("../home/.claude/skills/pack", "../clone/skills")

    def state():
        return {path: path.lstat().st_mtime_ns for path in (repo.path.parent / "home").rglob("*")}

    before = state()
    assert found(as_json("check", HOME)) == {
        ("warn", "shadowed", "one", "claude-code"),
        ("warn", "duplicate", "two", "codex"),
        ("fail", "too-deep", "linked", "claude-code"),
        ("fail", "broken-link", "stale", "claude-code"),
        ("fail", "wrong-file-name", "loose", "claude-code"),
        ("fail", "too-deep", "deep", "claude-code"),
    }
    status, output = cli("check", HOME)
    assert (status, output.splitlines()[-1][:7]) == (1, "Failed:")
    assert state() == before


def test_an_agent_that_does_not_start_fails(repo, as_json):
    repo.skill("../home/.agents/skills/one")
    repo.file("../home/.codex/config.toml", "model = \n")
    (finding,) = as_json("check", HOME)["findings"]
    assert (finding["level"], finding["file"]) == ("fail", "~/.codex/config.toml")


def test_a_dead_link_in_place_of_the_skills_folder_fails(repo, as_json):
    repo.link("../home/.claude/skills", "../home/dotfiles/skills")
    assert found(as_json("check", HOME)) == {("fail", "broken-link", "skills", "claude-code")}


@pytest.mark.parametrize("start", [".", "../home"])
def test_advice_names_a_folder_in_the_home(repo, cli, start):
    repo.skill("../home/.claude/skills/sheets")
    output = cli("why", "sheets", start, HOME, "--client=codex")[1]
    assert "add a link at ~/.agents/skills/sheets that leads to ~/.claude/skills/sheets" in output


def test_advice_for_a_plugins_skill_is_to_install_the_plugin(repo, cli):
    repo.skill(f"{install_plugin(repo)}/tides")
    output = cli("why", "tides", HOME, "--client=claude-code,codex")[1]
    assert "claude-code: found" in output
    assert "install that plugin in codex too" in output


def test_home_reads_the_environment_and_home_dir_does_not(repo, cli, monkeypatch):
    repo.skill("../home/.claude/skills/one")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(repo.path.parent / "home"))
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)
    monkeypatch.delenv("CLAUDE_CODE_PLUGIN_CACHE_DIR", raising=False)
    monkeypatch.setenv("SLASH_COMMAND_TOOL_CHAR_BUDGET", "100")
    for option, size in (("--home", 100), (HOME, 30_000)):
        assert json.loads(cli("check", option, CLAUDE, "--json")[1])["budgets"][0]["budget"] == size


@pytest.mark.parametrize("option", ["--real", "--since=main", "--html=page.html", "--route=upload"])
def test_an_option_for_repositories_is_refused(repo, cli, option):
    repo.skill("../home/.claude/skills/one")
    status, output = cli("check", HOME, option)
    assert (status, "is for a repository" in output) == (2, True)
