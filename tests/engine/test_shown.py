"""Budgets, manual-only switches and long bodies, in a check."""

import re

from pytest_skills import check

MANUAL = "name: wipe\ndescription: Wipes it\ndisable-model-invocation: true\n"


def crowd(repo, folder, number, length=500):
    for each in range(number):
        name = f"{folder.replace('/', '-').strip('.')}-{each:03}"
        repo.skill(f"{folder}/{name}", f"name: {name}\ndescription: {'w' * length}\n")


def found(report, code):
    return {(each.client, each.level) for each in report.findings if each.code == code}


def test_a_full_list_warns_once_and_its_fix_works(repo):
    crowd(repo, ".github/skills", 40)
    outcome = repo.check()
    assert (outcome.status, outcome.output.count("fix:")) == (0, 1)
    affected = {each["skill"] for each in outcome.findings("warn")}
    assert affected == {
        e["skill"] for e in outcome.report["outcomes"] if e["code"] == "over-budget"
    }
    assert 10 < len(affected) < 20
    assert {skill["clients"]["copilot"] for skill in outcome.report["skills"]} == {"found"}
    crowd(repo, ".github/skills", 40, int(re.search(r"of over (\d+) char", outcome.output)[1]))
    outcome = repo.check()
    assert outcome.findings() == []
    assert re.search(r"copilot needs 1[45],\d+ of 15,000 characters", outcome.output)


def test_the_model_sets_the_budget(repo):
    crowd(repo, ".claude/skills", 10)
    assert found(check(repo.path), "over-budget") == set()
    small = check(repo.path, model="claude-haiku-4-5")
    assert found(small, "over-budget") == {("claude-code", "warn")}


def test_each_plugin_has_the_budget_to_itself(repo):
    plugins = [{"name": name, "source": f"./{name}"} for name in "ab"]
    catalog = {"name": "shop", "owner": {"name": "us"}, "plugins": plugins}
    repo.file(".claude-plugin/marketplace.json", catalog)
    for name in "ab":
        crowd(repo, f"{name}/skills", 30)
    assert check(repo.path).findings == []
    crowd(repo, "b/skills", 60)
    assert {each.path[0] for each in check(repo.path).findings} == {"b"}


def test_a_client_that_sends_no_description_gets_one_line(repo):
    repo.skill(".codex/skills/one")
    outcome = repo.check()
    assert outcome.findings() == []
    assert outcome.output.count("codex sends its model no description") == 1


def test_a_guard_that_another_target_ignores(repo):
    repo.skill(".agents/skills/wipe", MANUAL)
    assert check(repo.path).findings == []
    repo.link(".claude/skills", ".agents/skills")
    assert found(check(repo.path), "guard-lost") == {("codex", "warn")}
    repo.file(
        ".agents/skills/wipe/agents/openai.yaml", "policy:\n  allow_implicit_invocation: false"
    )
    assert check(repo.path).findings == []


def test_a_body_that_a_target_cuts_short(repo):
    repo.skill(".agents/skills/long", body="Step.\n" * 15_000)
    assert check(repo.path).findings == []
    report = check(repo.path, clients=["gemini", "opencode", "codex"])
    assert found(report, "body-cut") == {("gemini", "warn"), ("opencode", "warn")}


def test_a_client_without_a_budget_is_said_to_send_only_names(repo):
    repo.skill(".cline/skills/one")
    outcome = repo.check()
    assert "cline sends its model no description by default" in outcome.output
    assert "cline" not in {each["client"] for each in outcome.report["budgets"]}


def test_a_copied_skill_brings_its_own_switch(repo):
    repo.skill("wipe", "name: wipe\ndescription: Wipes.\ndisable-model-invocation: true\n")
    named = "--skills-client=claude-code,codex"
    assert repo.check(named).codes() == {("wipe", "guard-lost")}
    repo.file("wipe/agents/openai.yaml", "policy:\n  allow_implicit_invocation: false\n")
    assert repo.check(named).codes() == set()
