"""`fix --apply` changes all or nothing, and only in the repository."""

import errno
import os
import signal
import sys
from pathlib import Path

import pytest

from pytest_skills.fixing import applying

COLON = "name: {}\ndescription: Use when: x\n"
OPTIONS = ("fix", "--apply", "--client=claude-code,copilot,codex")


@pytest.fixture
def faulty(repo):
    for name in "abc":
        repo.skill(f".claude/skills/{name}", COLON.format(name))
    repo.file(".claude/skills/d.md", "---\nname: d\ndescription: Does it.\n---\nDo.\n")
    return repo


def failing_at(monkeypatch, owner, name, call, fault):
    """The `call`th use of a function, in the user's repository, meets `fault`."""
    real, here, calls = getattr(owner, name), Path.cwd(), []

    def stand_in(path, *arguments):
        calls.extend([path] * path.is_relative_to(here))
        if len(calls) == call and path == calls[-1]:
            calls.append(None)
            fault()
        return real(path, *arguments)

    monkeypatch.setattr(owner, name, stand_in)


def disk_full():
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("call", [1, 4, 5])
@pytest.mark.parametrize(("owner", "name"), [(applying, "write_entry"), (Path, "replace")])
def test_a_full_disk_changes_nothing(faulty, cli, monkeypatch, owner, name, call):
    before = faulty.contents()
    failing_at(monkeypatch, owner, name, call, disk_full)
    status, output = cli(*OPTIONS)
    assert (status, faulty.contents()) == (2, before)
    assert "nothing was changed" in output


@pytest.mark.skipif(sys.platform == "win32", reason="signals cannot be held back there")
@pytest.mark.parametrize(
    ("owner", "name", "left"), [(applying, "write_entry", 1), (Path, "replace", 0)]
)
def test_an_interrupt_leaves_all_or_nothing(faulty, cli, monkeypatch, request, owner, name, left):
    # A run in the background inherits an ignored SIGINT.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, earlier))
    before = faulty.contents()
    failing_at(monkeypatch, owner, name, 2, lambda: signal.raise_signal(signal.SIGINT))
    assert cli(*OPTIONS)[0] == 130
    assert (faulty.contents() == before) == bool(left)
    assert not list(faulty.path.glob(".pytest-skills*"))
    assert cli("check", OPTIONS[-1])[0] == left


def test_a_file_that_changed_since_the_check_is_refused(repo, cli):
    file = repo.skill(".claude/skills/b", COLON.format("b"))
    repo.skill("skills/a")
    repo.npm(files=["dist"])
    change = f"import sys; open({str(file)!r}, 'a').write('More.')"
    repo.file("change.py", change)
    repo.file("pytest.ini", f"[pytest]\nskills_build = {sys.executable} change.py\n")
    status, output = cli("fix", "--apply")
    assert (status, "has changed since the check" in output) == (2, True)
    assert "skills" not in repo.read("package.json")
    assert file.read_text().startswith(f"---\n{COLON.format('b')}")


def test_nothing_is_written_through_a_link_that_leads_out(repo, cli, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    repo.skill(".claude/skills/one")
    repo.link(".agents", "../outside")
    status, output = cli("fix", "--apply", "--client=claude-code,codex")
    assert list(outside.iterdir()) == []
    assert status == cli("check", "--client=claude-code,codex")[0], output


def test_a_file_keeps_its_mode_and_its_link(repo, cli):
    file = repo.skill("store/one", COLON.format("one"))
    file.chmod(0o640)
    repo.link(".claude/skills/one/SKILL.md", "store/one/SKILL.md")
    mode = file.stat().st_mode
    assert cli("fix", "--apply", "--client=copilot")[0] == 0
    assert (file.stat().st_mode, os.path.islink(".claude/skills/one/SKILL.md")) == (mode, True)
