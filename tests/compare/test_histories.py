"""Changes that public repositories have made, each checked against the file accepted before it."""

import json

import pytest

LINK = "See the [list of tools](../../tools/REGISTRY.md).\n"


def catalog(repo, *names):
    entries = [{"name": name, "source": f"./plugins/{name}"} for name in names]
    shop = {"name": "shop", "owner": {"name": "Acme"}, "plugins": entries}
    repo.file(".claude-plugin/marketplace.json", json.dumps(shop))


@pytest.fixture
def after_commit(repo, cli):
    """Commit and check, then accept. The function returns the status and output of the check."""

    def run():
        repo.commit()
        checked = cli("check")
        assert cli("accept")[0] == 0
        assert cli("check")[0] == 0
        return checked

    return run


@pytest.fixture
def collection(repo, after_commit):
    """A collection in which one skill has an accepted link out of its folder."""
    repo.file("README.md", "```sh\nnpx skills add acme/kit\n```\n")
    repo.file("tools/REGISTRY.md", "The tools.\n")
    repo.skill("skills/ads", body=LINK)
    repo.skill("skills/pr")
    assert after_commit()[0] == 1
    return repo


def test_an_accepted_failure_stays_known_when_its_lines_move(collection, after_commit):
    before = collection.read("expected-skills.txt")
    collection.file("README.md", "# Kit\n\nInstall it:\n\n```sh\nnpx skills add acme/kit\n```\n")
    collection.skill("skills/ads", body=f"Plan first.\n\n{LINK}\n{LINK}")
    assert after_commit()[0] == 0
    assert collection.read("expected-skills.txt") == before


def test_an_accepted_failure_stays_known_under_a_second_command(collection, after_commit):
    commands = "npx skills add acme/kit\nnpx skills add acme/kit -a claude-code"
    collection.file("README.md", f"```sh\n{commands}\n```\n")
    assert after_commit()[0] == 0


def test_a_new_skill_that_copies_an_accepted_failure_fails(collection, after_commit):
    collection.skill("skills/influence", body=LINK)
    status, output = after_commit()
    assert status == 1
    assert "skills/influence/SKILL.md" in output
    assert "skills/ads/SKILL.md" not in output


def test_a_renamed_skill_is_lost_under_its_old_name(collection, after_commit):
    collection.git("rm", "-r", "skills/pr")
    collection.skill("skills/public-relations")
    status, output = after_commit()
    assert status == 1
    assert "pr no longer reaches claude-code, codex" in output
    assert "+ public-relations |" in output


def test_a_plugin_that_keeps_its_entry_and_drops_its_skill_fails(repo, after_commit):
    for name in ("audit", "defaults"):
        repo.file(f"plugins/{name}/.claude-plugin/plugin.json", json.dumps({"name": name}))
        repo.skill(f"plugins/{name}/skills/{name}")
    catalog(repo, "audit", "defaults")
    assert after_commit()[0] == 0
    repo.git("rm", "-r", "plugins/defaults/skills")
    repo.file("plugins/defaults/workflows/audit.js", "export default {}\n")
    status, output = after_commit()
    assert status == 1
    assert "defaults no longer reaches claude-code" in output
    assert "audit no longer reaches" not in output


def test_a_command_that_is_narrowed_to_one_skill_loses_the_other(repo, cli):
    repo.skill("skills/one")
    repo.skill("skills/two")
    repo.file("README.md", "```\nnpx skills add acme/kit\n```\n")
    repo.commit()
    cli("accept")
    repo.file("README.md", "```\nnpx skills add acme/kit --skill one\n```\n")
    assert repo.check().codes("fail") == {("two", "no-longer-arrives")}
