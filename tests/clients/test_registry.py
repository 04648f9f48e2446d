"""Which names a declared client may take, and what it owns."""

import pytest

from pytest_skills import declare_client
from pytest_skills.base.errors import SkillsError
from pytest_skills.clients import registry


def test_a_declared_client_replaces_a_later_one_of_ours(monkeypatch):
    monkeypatch.setattr(registry, "AGENTS", (*registry.AGENTS, "acme"))
    acme = declare_client("acme", folders=[".acme/skills"])
    clients = registry.Registry([acme])
    assert clients.get("acme") is acme
    assert (
        [each for each in clients.agents() if each.name == "acme"] == clients.declared() == [acme]
    )


def test_the_names_in_stored_reports_are_taken():
    with pytest.raises(SkillsError, match='two clients are called "codex"'):
        registry.Registry([declare_client("codex", folders=[".x/skills"])]).agents()


@pytest.mark.parametrize(
    ("folders", "owned"),
    [(["~/.a/skills", ".b/skills"], (".b",)), (["skills"], ()), (["./skills"], ()), (["~/.a"], ())],
)
def test_it_owns_the_hidden_top_of_its_first_project_folder(folders, owned):
    assert declare_client("acme", folders=folders).owns == owned
