"""Each delivery is judged on its own, and one that works does not excuse another."""

import pytest

from pytest_skills import check


def test_a_folder_that_works_does_not_excuse_one_with_broken_settings(repo):
    repo.skill("a/.gemini/skills/one")
    repo.file("a/.gemini/settings.json", "{")
    assert check(repo.path).exit_code == 1
    repo.link("b/.gemini/skills/one", "a/.gemini/skills/one")
    assert [(f.code, f.delivery) for f in check(repo.path).findings] == [("bad-config", "folder a")]


def test_a_refused_entry_beside_one_that_works(repo):
    def catalog(*sources):
        plugins = [{"name": f"p{n}", "source": source} for n, source in enumerate(sources)]
        content = {"name": "shop", "owner": {"name": "us"}, "plugins": plugins}
        repo.file(".claude-plugin/marketplace.json", content)
        return check(repo.path).exit_code

    repo.skill("plugins/kit/skills/one")
    assert catalog("./plugin/kit") == 1
    assert catalog("./plugin/kit", "./plugins/kit") == 1
    assert catalog("./plugins/kit") == 0


def test_a_skill_linked_into_a_plugin_is_judged_by_its_place_there(repo):
    repo.file("kit/.claude-plugin/plugin.json", {"name": "kit"})
    repo.skill("kit/skills/fine")
    repo.skill("a-store/one")
    repo.link("kit/skills/drafts/one", "a-store/one")
    assert [finding.level for finding in check(repo.path).findings] == ["fail"]


@pytest.mark.parametrize("folder", [".one", "..."])
@pytest.mark.parametrize("name", ["name: one\n", ""])
def test_a_copy_is_not_hidden_by_the_dots_of_its_source(repo, folder, name):
    repo.skill(f"skills/{folder}", f"{name}description: Does it.\n")
    assert check(repo.path, clients=["codex"]).exit_code == 0
