"""What a partial checkout hides is listed as not checked, and is never called lost."""

import pytest

from pytest_skills import check

CATALOG = ".claude-plugin/marketplace.json"


def readme(repo, *commands):
    repo.file("README.md", "\n".join(["```sh", *commands, "```", ""]))


def catalog(repo, **sources):
    plugins = [{"name": name, "source": source} for name, source in sources.items()]
    repo.file(CATALOG, {"name": "shop", "owner": {"name": "Acme"}, "plugins": plugins})


def sparse(repo, *patterns):
    """Commit, and check out only `patterns`. The whole checkout must have no finding."""
    repo.commit()
    assert check(repo.path).findings == []
    repo.git("sparse-checkout", "set", *patterns)
    return check(repo.path)


def hidden(report, kind="absent folder"):
    return [entry.path for entry in report.not_checked if entry.kind == kind]


def test_only_the_topmost_hidden_folders_are_listed(repo):
    for folder in ("skills/one", "skills/two", "api/.claude/skills/three"):
        repo.skill(folder)
    report = sparse(repo, "skills/one")
    assert (report.findings, hidden(report)) == ([], ["api", "skills/two"])
    assert hidden(check(repo.path / "skills/one")) == []


def test_a_command_may_name_a_hidden_skill(repo):
    readme(repo, "npx skills add acme/kit --skill two", "gh skill install acme/kit two")
    repo.skill("skills/one")
    repo.skill("skills/two")
    assert sparse(repo, "skills/one").findings == []


@pytest.mark.parametrize("shown", [("plugins/a",), ("plugins/a", ".claude-plugin")])
def test_a_catalog_or_one_of_its_plugins_may_be_hidden(repo, shown):
    installs = ("/plugin install a@shop", "/plugin install b@shop")
    readme(repo, "/plugin marketplace add acme/kit", *installs, "npx skills add acme/kit")
    catalog(repo, a="./plugins/a", b="./plugins/b")
    for name in "ab":
        repo.file(f"plugins/{name}/.claude-plugin/plugin.json", {"name": name})
        repo.skill(f"plugins/{name}/skills/in-{name}")
    assert sparse(repo, *shown).findings == []


def test_a_link_may_lead_to_what_is_hidden(repo):
    repo.skill(".claude/skills/one", body="See [this](../../../docs/guide.md).")
    repo.file("docs/guide.md")
    repo.skill("shared/two")
    repo.link(".claude/skills/two", "shared/two")
    assert sparse(repo, ".claude").findings == []


def test_a_file_of_a_skill_may_be_hidden(repo):
    readme(repo, "npx skills add acme/kit")
    repo.skill("skills/one", body="See [this](guide.md).")
    repo.file("skills/one/guide.md")
    report = sparse(repo, "--no-cone", "/*", "!guide.md")
    assert (report.findings, hidden(report, "absent file")) == ([], ["skills/one/guide.md"])


def test_a_loss_in_what_is_checked_out_still_fails(repo):
    catalog(repo, a="./plugins/a", b="./plugins/b")
    repo.skill("plugins/a/skills/one")
    repo.skill("plugins/a/skills/group/deep")
    repo.file("plugins/b/.claude-plugin/plugin.json", {"name": "b"})
    repo.commit()
    repo.git("sparse-checkout", "set", "plugins/a", ".claude-plugin")
    failures = {finding.skill for finding in check(repo.path).findings if finding.fails}
    assert failures == {"deep"}


def test_a_submodule_that_is_not_checked_out_is_listed(repo):
    repo.skill("skills/one")
    repo.file(".gitmodules", '[submodule "shared"]\n\tpath = skills/shared\n\turl = ../shared\n')
    (repo.path / "skills/shared").mkdir()
    report = check(repo.path)
    assert (report.findings, hidden(report)) == ([], ["skills/shared"])


def test_a_missing_git_is_told(repo, monkeypatch):
    repo.skill(".claude/skills/one")
    repo.commit()
    monkeypatch.setenv("PATH", "")
    (entry,) = check(repo.path).not_checked
    assert "git is not on PATH" in entry.reason
