import compileall
import json
import os
import pkgutil
import subprocess
import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import settings
from loopback_registry import serving
from on_windows import (
    skip_if_recorded_for_linux,
    skip_unless_it_can_be_named,
    skipping_what_is_lacking,
)

import pytest_skills
from pytest_skills.cli import main

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=40)
settings.register_profile("long", database=None, deadline=None, max_examples=20_000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# Inner runs load only our plugin, which keeps them quick and their order fixed.
ALONE = ("-p", "no:cacheprovider", "-p", "skills")
IMPORTED_ON_DEMAND = (
    "concurrent.futures.thread",
    "markdown_it",
    "semver",
    "wcmatch.glob",
    "pathspec",
)
PROGRAMS = ("__main__", ".mount_overlay", ".enter_confinement", ".backend_call")

# Nearly every test in these starts a packer or a new pytest, or checks many random repositories.
SLOW = (
    "*/tests/artifacts/*",
    "*/tests/cases/*",
    "*/test_*properties.py",
    "*/test_agreement.py",
    "*/test_own_command.py",
    "*/test_reports.py",
)


def pytest_itemcollected(item):
    if any(map(item.path.match, SLOW)):
        item.add_marker("slow")


def pytest_sessionstart(session):
    # Each new interpreter would compile us again where bytecode is not written.
    if not hasattr(session.config, "workerinput"):
        compileall.compile_dir(Path(pytest_skills.__file__).parent, quiet=2)
    # pytester forgets what a test imports, which would cost time and leave two of each class.
    ours = pkgutil.walk_packages(pytest_skills.__path__, "pytest_skills.")
    for name in (*(module.name for module in ours), *IMPORTED_ON_DEMAND):
        if not name.endswith(PROGRAMS):
            import_module(name)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    skip_if_recorded_for_linux(item.nodeid)
    with skipping_what_is_lacking():
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    with skipping_what_is_lacking():
        return (yield)


@pytest.fixture(autouse=True)
def _outside_ci(monkeypatch):
    for variable in ("CI", "GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "PYTEST_ADDOPTS"):
        monkeypatch.delenv(variable, raising=False)


@dataclass
class Outcome:
    status: int
    output: str
    report: dict

    def findings(self, level=None):
        return [each for each in self.report["findings"] if level in (None, each["level"])]

    def codes(self, level=None):
        return {(each["skill"], each["code"]) for each in self.findings(level)}

    @property
    def purposes(self):
        return {skill["path"]: skill["purposes"] for skill in self.report["skills"]}


class Repo:
    """A folder to fill, and to run pytest in."""

    def __init__(self, pytester, tmp_path, monkeypatch):
        self.pytester = pytester
        self.path = tmp_path / "repo"
        self.report = tmp_path / "report.json"
        self.path.mkdir()
        monkeypatch.chdir(self.path)
        monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def file(self, name, content=""):
        if isinstance(content, dict):
            content = json.dumps(content, indent=2)
        path = self.path / name
        skip_unless_it_can_be_named(self.path, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def skill(self, folder, front=None, body="Do it.\n"):
        if front is None:
            front = f"name: {Path(folder).name}\ndescription: Does a thing.\n"
        return self.file(f"{folder}/SKILL.md", f"---\n{front}---\n{body}")

    def link(self, name, target):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        target = self.path / target
        path.symlink_to(os.path.relpath(target, path.parent), not target.is_file())

    def npm(self, folder=".", **manifest):
        self.file(f"{folder}/package.json", {"name": "widget", "version": "1.0.0", **manifest})

    def git(self, *arguments):
        command = ["git", *arguments]
        return subprocess.run(command, cwd=self.path, check=True, capture_output=True).stdout

    def commit(self):
        """Starts the repository acme/kit, if there is none."""
        if not (self.path / ".git").exists():
            self.git("init", "-qb", "main")
            self.git("remote", "add", "origin", "https://github.com/acme/kit.git")
        self.git("add", "-A")
        who = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
        self.git(*who, "-c", "commit.gpgSign=false", "commit", "-qm", "step", "--allow-empty")

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def contents(self):
        """Each file's bytes and each link's text, but for git's own."""
        paths = (each for each in self.path.rglob("*") if ".git" not in each.parts)
        return {
            each.relative_to(self.path).as_posix(): (
                os.readlink(each) if each.is_symlink() else each.is_file() and each.read_bytes()
            )
            for each in paths
        }

    def pytest(self, *arguments, fresh=False):
        """`fresh` starts a new interpreter."""
        self.report.unlink(missing_ok=True)
        arguments = (*ALONE, f"--basetemp={self.report.parent / 'inner'}", *arguments)
        if fresh:
            result = self.pytester.run(sys.executable, "-P", "-m", "pytest", *arguments)
        else:
            result = self.pytester.runpytest_inprocess(*arguments)
        report = json.loads(self.report.read_text()) if self.report.exists() else {}
        return Outcome(result.ret, "\n".join(result.outlines + result.errlines), report)

    def check(self, *arguments, fresh=False):
        return self.pytest("--skills-only", f"--skills-json={self.report}", *arguments, fresh=fresh)


@pytest.fixture
def repo(pytester, tmp_path, monkeypatch):
    return Repo(pytester, tmp_path, monkeypatch)


@pytest.fixture
def cli(repo, capsys):
    def run(*arguments):
        status = main(arguments)
        captured = capsys.readouterr()
        return status, captured.out + captured.err

    return run


@pytest.fixture
def as_json(repo, capsys):
    def run(*arguments):
        main([*arguments, "--json"])
        return json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def registry(monkeypatch, tmp_path):
    with serving(monkeypatch, tmp_path) as served:
        yield served
