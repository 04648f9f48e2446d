"""Settings and declared clients, as the command reads them without pytest."""

import inspect
import sys

import pytest

from pytest_skills import check
from pytest_skills.base.errors import SkillsError
from pytest_skills.base.limits import FILE_BYTES
from pytest_skills.settings.declared_clients import load_declared
from pytest_skills.settings.files import read_settings
from pytest_skills.settings.values import SETTINGS, Settings

# In pytest's order of precedence.
FILES = {
    "pytest.toml": '[pytest]\nskills_ship = ["a b", "{}"]\n',
    ".pytest.toml": '[pytest]\nskills_ship = ["a b", "{}"]\n',
    "pytest.ini": "[pytest]\nskills_ship = 'a b' {}\n",
    ".pytest.ini": "[pytest]\nskills_ship =\n  'a b'\n  # no\n  {}\n",
    "pyproject.toml": "[tool.pytest.ini_options]\nskills_ship = \"'a b' {}\"\n",
    "tox.ini": "[pytest]\nskills_ship = 'a b' {}\n",
    "setup.cfg": "[tool:pytest]\nskills_ship = 'a b' {}\n",
}
needs_pytest_9 = pytest.mark.skipif(pytest.version_tuple < (9,), reason="pytest.toml is new in 9")


@needs_pytest_9
def test_the_file_and_its_values_are_those_that_pytest_takes(repo, pytester):
    start = repo.file("sub/pyproject.toml", "[project]\n").parent
    for name, text in FILES.items():
        repo.file(name, text.format(name))
    for name in [*FILES, None]:
        config = pytester.parseconfig("-p", "skills", start)
        settings, rootdir = read_settings(start)
        assert (
            list(settings.ship) == config.getini("skills_ship") == (["a b", name] if name else [])
        )
        assert (rootdir, (start / settings.file).resolve()) == (config.rootpath, config.inipath)
        if name:
            (repo.path / name).unlink()


def test_every_setting_is_a_key_that_pytest_knows(repo, pytester):
    config = pytester.parseconfig("-p", "skills")
    assert not any(config.getini(f"skills_{name}") for name in SETTINGS)


def test_every_setting_is_a_keyword_of_check():
    assert set(inspect.signature(check).parameters) == {"path", "artifacts", *SETTINGS}


def test_pytests_file_wins_key_by_key(repo):
    given = {"clients": "codex gemini", "require": ["one"], "strict": True, "ship": ["a"]}
    repo.npm(**{"pytest-skills": given})
    repo.file("pytest.ini", "[pytest]\nskills_strict = no\nskills_ship =\nabsent = 1\n")
    assert read_settings(repo.path)[0] == Settings(clients=("codex", "gemini"), require=("one",))


def test_the_root_package_json_has_the_key_and_is_in_the_repository(repo):
    repo.npm(**{"pytest-skills": {"clients": ["codex"]}})
    repo.npm("app", devDependencies={"pytest-skills": "1"})
    app = repo.path / "app"
    assert read_settings(app)[0] == Settings(clients=("codex",), file="../package.json")
    (app / ".git").mkdir()
    assert read_settings(app)[0] == Settings(file="package.json")


def test_an_exemption_belongs_where_it_hides_no_others(repo):
    repo.file("pytest.ini", "[pytest]\nskills_clients = codex\n")
    repo.npm(**{"pytest-skills": {"ignore": ["old"]}})
    assert read_settings(repo.path)[0].file == "package.json"


@pytest.mark.parametrize("name", ["pytest.ini", "pyproject.toml"])
def test_a_file_may_be_saved_as_on_windows(repo, name):
    repo.file(name, "\ufeff" + FILES[name].format("c").replace("\n", "\r\n"))
    assert read_settings(repo.path)[0].ship == ("a b", "c")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("tox.ini", "[pytest]\n# skills_client = a\nskills_client = a", '3: .*"skills_clients"'),
        ("pytest.ini", "[pytest]\nskills_file = a", "2: unknown setting"),
        ("pytest.ini", "[pytest]\nskills_strict = maybe", "2: skills_strict must be true or false"),
        ("pytest.ini", "[pytest]\nskills_ship = it's", "2: .*no closing quotation"),
        ("pytest.ini", "[pytest]\n\noops", "3: unexpected line"),
        ("pytest.ini", b"[pytest]\n# caf\xe9", "2: .*not UTF-8"),
        ("pytest.toml", "skills_ship = []", r"1: .*under \[pytest\]"),
        ("pyproject.toml", "[tool.pytest]\nskills_ship = [1]", "2: .*list of strings"),
        ("pyproject.toml", "[tool.pytest]\n\nskills_ship = oops\n", "3: .*not valid TOML"),
        ("pyproject.toml", "[tool]\npytest = 1", "2: pytest must be a table"),
        ("package.json", '{"client": 1,\n"pytest-skills": {\n"client": []}}', '3: .*"clients"'),
        ("package.json", '{\n"pytest-skills": []}', "2: .*must be an object"),
        ("package.json", '{"pytest-skills": {},\n oops}', "2: .*not valid JSON"),
    ],
)
def test_a_mistake_is_told_with_its_file_and_line(repo, name, content, message):
    repo.file(name, content)
    with pytest.raises(SkillsError, match=f"^{name}:{message}"):
        read_settings(repo.path)


@pytest.mark.parametrize("line", ["SKILLS_CLIENTS = a", "skills_client = a", "skills_strict = a"])
def test_the_plugin_refuses_a_mistake_in_the_same_words(repo, line):
    repo.file("pytest.ini", f"[pytest]\n{line}\n")
    with pytest.raises(SkillsError, match=r"^pytest\.ini:2: ") as refusal:
        read_settings(repo.path)
    outcome = repo.check()
    assert outcome.status == pytest.ExitCode.USAGE_ERROR
    assert str(refusal.value) in outcome.output


def test_an_override_wins_over_both_files(repo):
    repo.skill(".claude/skills/one")
    repo.npm(private=True, **{"pytest-skills": {"clients": ["codex"]}})
    assert repo.check().status == 1
    repo.file("pytest.ini", "[pytest]\nskills_clients = gemini\n")
    assert repo.check("-o", "skills_clients=claude-code").status == 0


@pytest.mark.parametrize("name", ["pytest.ini", "package.json"])
def test_a_file_past_the_limit_is_told_so(repo, name):
    repo.file(name, " " * FILE_BYTES + '{"pytest-skills": {}}')
    with pytest.raises(SkillsError, match=f"^{name}:1: .*4 MiB"):
        read_settings(repo.path)


@pytest.mark.parametrize("content", ["", "{oops", "[]"])
def test_a_broken_package_json_without_the_key_is_left_to_the_checks(repo, content):
    repo.file("package.json", content)
    assert read_settings(repo.path)[0] == Settings(file="package.json")


def test_declared_clients_are_read_without_a_trace(repo, capfd):
    repo.file("conftest.py", "import os\nos.write(1, b'early')\nfrom acme_hooks import *\n")
    repo.file(
        "acme_hooks.py",
        "from pytest_skills import declare_client\n"
        "def pytest_skills_clients():\n"
        "    print('late')\n"
        "    yield declare_client('acme', folders=['.acme/skills'])\n",
    )
    search_path = list(sys.path)
    clients, notes = load_declared(repo.path)
    assert ([client.name for client in clients], notes) == (["acme"], [])
    assert (sys.path, capfd.readouterr().out) == (search_path, "")
    assert not (repo.path / "__pycache__").exists()


def test_a_conftest_is_run_only_if_it_may_declare_a_client(repo):
    repo.file("conftest.py", "import absent\n")
    assert load_declared(repo.path) == ([], [])
    repo.file("conftest.py", "import absent, pytest_skills\n")
    [note] = load_declared(repo.path)[1]
    assert note.startswith("conftest.py could not be imported (ModuleNotFoundError")


def test_a_hook_that_fails_is_told_with_its_line(repo):
    repo.file("conftest.py", "def pytest_skills_clients():\n    return [oops]\n")
    with pytest.raises(SkillsError, match=r"^conftest\.py:2: .*NameError"):
        load_declared(repo.path)
