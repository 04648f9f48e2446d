"""The table of installers' words agrees with the programs, which get a README's own words."""

import re

import pytest

from pytest_skills.base import process
from pytest_skills.installers.commands import grammar
from pytest_skills.real.cache import cache_folder
from pytest_skills.real.executable import find_executable
from pytest_skills.real.installer import real_installer, usual_version
from pytest_skills.real.isolation import offline_in_place
from pytest_skills.real.programs import program_named

pytestmark = pytest.mark.real

CACHE = str(cache_folder())
ROUTES = {"skills": "skills-add", "gh": "gh-skill", "gemini": "gemini-skills"}
STRICT = [rules for rules in grammar.GRAMMARS if not rules.ignores_unknown_options]
VERBS = ("add", "install", "i")
REFUSED = re.compile(r"unknown (option|flag|command|argument)|unexpected arg|unrecognized", re.I)
URL = "https://github.com/acme/kit"


@pytest.fixture(autouse=True)
def _same_cache(repo, monkeypatch):
    monkeypatch.setenv("PYTEST_SKILLS_CACHE", CACHE)


@pytest.fixture
def run(tmp_path):
    """Return a function that gives the output of a program, run offline in an empty home."""
    home, scratch = tmp_path / "words", tmp_path / "scratch"
    home.mkdir()
    scratch.mkdir()

    def output(program, *words):
        installer = real_installer(ROUTES.get(program, f"{program}-plugin"))
        name = installer.program
        found = find_executable(name, usual_version(name), program_named(name))
        kept = found.kept_folder() or home
        namespaces = offline_in_place(name, home, scratch, [found.folder, *found.runtime], [kept])
        env = {key: value.format(kept=kept) for key, value in installer.env.items()}
        env |= {"HOME": str(home), "TMPDIR": str(home), "PATH": "/usr/bin:/bin"}
        command = namespaces.wrap([*map(str, found.command), *words], home, env)
        return process.run(command, cwd=scratch, seconds=60, env={}).last_lines(1000)

    return output


@pytest.mark.parametrize("rules", STRICT, ids=lambda rules: rules.command)
def test_the_options_are_those_of_the_program(run, rules):
    command = rules.command.split()
    shown = run(*command, "--help")
    rows = re.findall(r"^ {2,6}(?:(-\w), )?(--[\w-]+)(?: <| [a-z]+  |  |$)", shown, re.MULTILINE)
    listed = {name for row in rows for name in row} - {"", "-h", "--help"}
    assert listed <= set(rules.options)
    for hidden in set(rules.options) - listed:
        value = [] if hidden in rules.switches.split() else ["value"]
        assert not REFUSED.search(run(*command, "./absent", hidden, *value))
    assert REFUSED.search(run(*command, "./absent", "--invented"))


@pytest.mark.parametrize("rules", grammar.GRAMMARS, ids=lambda rules: rules.command)
def test_the_subcommands_are_those_of_the_program(run, rules):
    usual = rules.command.split()[1:]
    source = ["./absent", "--from-local"] if rules.program == "gh" else ["./absent"]
    for place, names in enumerate(map(str.split, rules.subcommands)):
        plural = names[0].removesuffix("s") + "s"
        others = VERBS if place == len(usual) - 1 else [plural]
        for word in dict.fromkeys([*names[1:], *others]):
            said = run(rules.program, *usual[:place], word, *usual[place + 1 :], *source)
            assert bool(REFUSED.search(said)) == (word not in names), (word, said)


@pytest.mark.parametrize("program", ["codex", "copilot"])
def test_a_plugin_needs_its_catalog(run, program):
    rules = grammar.INSTALL_PLUGIN[program]
    assert rules.needs_one_full_name
    assert re.search("requires --market|Invalid plugin spec", run(*rules.command.split(), "kit"))


def check_real(repo, cli, *commands):
    repo.git("init", "-q")
    repo.git("remote", "add", "origin", f"{URL}.git")
    repo.skill("skills/tides")
    repo.file(".claude-plugin/plugin.json", {"name": "kit"})
    catalog = {
        "name": "shop",
        "owner": {"name": "us"},
        "plugins": [{"name": "kit", "source": "./"}],
    }
    repo.file(".claude-plugin/marketplace.json", catalog)
    repo.file("README.md", "```sh\n{}\n```\n".format("\n".join(commands)))
    return cli("check", "--real")


def test_a_wrong_word_that_the_table_lets_through_shows(repo, cli, monkeypatch):
    monkeypatch.setattr(grammar, "wrong_words", lambda rules, written: ())
    commands = ["codex plugin marketplace add acme/kit", "codex plugin install kit@shop"]
    assert "unrecognized subcommand 'install'" in str(check_real(repo, cli, *commands))
