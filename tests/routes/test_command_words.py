"""A README's command is judged by its own words, and mended where the right ones are plain."""

import pytest

from pytest_skills import check

URL = "https://github.com/acme/kit"
CATALOG = {"name": "shop", "owner": {"name": "us"}, "plugins": [{"name": "kit", "source": "./kit"}]}
ADDS = [f"{program} plugin marketplace add acme/kit" for program in ("claude", "codex", "copilot")]


@pytest.fixture
def kit(repo):
    repo.git("init", "-q")
    repo.git("remote", "add", "origin", f"{URL}.git")
    repo.skill("kit/skills/tides")
    repo.file("kit/.claude-plugin/plugin.json", {"name": "kit"})
    repo.file(".claude-plugin/marketplace.json", CATALOG)
    return repo


def faults(repo, *commands):
    repo.file("README.md", "```sh\n{}\n```\n".format("\n".join(commands)))
    return [found for found in check(repo.path).findings if found.code == "bad-install-command"]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("codex plugin install kit", "codex plugin add kit@shop"),
        ("codex plugins add kit@shop", "codex plugin add kit@shop"),
        ("copilot plugin i kit", "copilot plugin install kit@shop"),
        ("claude plugin add kit --scope=global", "claude plugin install kit --scope=user"),
        ("claude plugin market add acme/kit", "claude plugin marketplace add acme/kit"),
        (f"gemini skills add {URL} --path kit", f"gemini skills install {URL} --path kit"),
        ("npx skills add acme/kit/old/tides", "npx skills add acme/kit/kit/skills/tides"),
        (
            "npx skills add acme/kit/tides --skill tides",
            "npx skills add acme/kit/kit/skills/tides --skill tides",
        ),
    ],
)
def test_a_wrong_word_is_mended(kit, wrong, right):
    (found,) = faults(kit, *ADDS, wrong)
    assert found.fix == f"in README.md:5, write `{right}`"
    assert not faults(kit, *ADDS, right)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("claude plugin install kit@shop --force", "has no option --force"),
        ("claude plugin install acme/kit", "and not a repository"),
        ("claude plugin install kit@acme/kit", "and not a repository"),
        ("codex plugin add kit -m acme/kit", "and not its address"),
        ("codex plugin add kit@shop other@shop", "takes only one plugin"),
        ("gh skill install acme/kit --skill tides", "has no option --skill"),
        (f"gemini extensions install {URL} --path kit", "has no option --path"),
    ],
)
def test_a_wrong_word_with_no_plain_remedy_only_fails(kit, command, cause):
    (found,) = faults(kit, *ADDS, command)
    assert cause in found.cause
    assert "README.md" not in found.fix


@pytest.mark.parametrize(
    "command",
    [
        "/plugin add kit --force",
        "codex plugin add kit -m shop",
        "codex plugin add <plugin>",
        "codex plugin install theirs@openai-curated",
        "copilot plugins add kit@shop",
        "claude plugin i kit -s <scope>",
        "npx skills add acme/kit --unknown",
    ],
)
def test_what_works_or_was_not_measured_passes(kit, command):
    assert not faults(kit, *ADDS, command)


def test_a_catalog_must_be_added_to_the_client_that_installs_from_it(kit):
    (found,) = faults(kit, ADDS[0], "codex plugin add kit@shop")
    assert 'no command adds the marketplace "shop"' in found.cause
    assert not faults(kit, "/plugin install kit@shop")
    assert not faults(kit, "codex plugin marketplace add .", "codex plugin add kit@shop")
    assert not faults(kit, "# Add our marketplace first", "claude plugin install kit@shop")


def test_two_catalogs_of_one_name_leave_no_doubt(kit):
    kit.file(".agents/plugins/marketplace.json", CATALOG)
    (found,) = faults(kit, *ADDS, "codex plugin add kit")
    assert "codex plugin add kit@shop" in found.fix


def test_a_path_is_not_guessed_among_namesakes(kit):
    kit.skill("other/tides")
    (found,) = faults(kit, "npx skills add acme/kit/tides")
    assert found.fix == "correct the path in the install command"
