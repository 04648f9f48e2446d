"""Asking, with shell scripts in the place of the clients."""

import dataclasses
import json
import os
import shlex
import sys
import time
import uuid
from pathlib import Path

import pytest

from pytest_skills.base import limits
from pytest_skills.base.errors import SkillsError
from pytest_skills.real import cache, isolation
from pytest_skills.real.ask import Answer, ClientFailed, NeedsNamespaces, Question, ask
from pytest_skills.real.programs import program_named

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the fakes are shell scripts")

# Makes the fake OpenCode list one skill, named by what `$1` holds.
REPORT = """report() { printf '[{"name": "%s", "location": "%s/SKILL.md"}]' "$1" "$PWD"; }\n"""


@pytest.fixture
def fake(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_SKILLS_CACHE", str(tmp_path / "cache"))

    def install(name, script, version="1.0.0"):
        folder = cache.cache_folder() / "clients" / name / version
        binary = folder / "node_modules" / program_named(name).native.replace("*", "fake")
        binary.parent.mkdir(parents=True)
        binary.write_text(f"#!/bin/sh\n{REPORT}{script}\n")
        binary.chmod(0o755)
        (folder / cache.COMPLETE).touch()

    return install


@pytest.fixture
def question(tmp_path):
    root = tmp_path.resolve() / "above" / "world"
    home, project = root / "home", root / "project"
    home.mkdir(parents=True)
    project.mkdir()
    return Question(root=root, home=home, project=project, cwd=project)


@pytest.fixture
def namespaces():
    if reason := isolation.namespaces_missing():
        pytest.skip(f"needs Linux namespaces, but {reason}")


@pytest.fixture
def no_namespaces(monkeypatch):
    monkeypatch.setattr(isolation, "_unshare", lambda: "they are turned off")
    # Whatever this machine keeps above its temporary folder is not under test.
    monkeypatch.setattr(isolation, "_SOUGHT_ABOVE", ("planted",))


@pytest.fixture(params=["namespaces", "no_namespaces"])
def either_way(request):
    request.getfixturevalue(request.param)


def reported(question):
    (answer,) = ask("opencode", "1.0.0", question)
    return answer.name


def test_absent_client_gives_the_install_command_though_one_is_on_path(
    fake, question, tmp_path, monkeypatch
):
    (tmp_path / "opencode").write_text("#!/bin/sh\necho []")
    (tmp_path / "opencode").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    with pytest.raises(SkillsError, match=r"pytest-skills clients install opencode@1\.0\.0"):
        ask("opencode", "1.0.0", question)


def test_environment_is_the_questions_alone(fake, question, either_way, monkeypatch):
    monkeypatch.setenv("OUTER", "leaked")
    fake("opencode", 'report "$OUTER|$INNER|$HOME"')
    question = dataclasses.replace(question, env={"INNER": "a b;$(c)"})
    assert reported(question) == f"|a b;$(c)|{question.home}"


def test_world_is_left_as_it_was(fake, question, either_way):
    (question.project / "kept").write_text("before")
    absolute = shlex.quote(str(question.project / "kept"))
    fake("opencode", f'report "$(cat {absolute})"; rm kept; touch new "$HOME/new"')
    before = sorted(question.root.parent.rglob("*"))
    assert [reported(question), reported(question)] == ["before", "before"]
    assert sorted(question.root.parent.rglob("*")) == before


@pytest.mark.parametrize("name", ["opencode", "claude-code"])
@pytest.mark.parametrize("script", ["echo last words >&2; exit 3", "echo last words"])
def test_crash_or_garbage_is_an_error_with_the_output(fake, question, either_way, name, script):
    fake(name, script)
    with pytest.raises(ClientFailed, match=rf"the real {name} 1.0.0 .*\n  \| last words"):
        ask(name, "1.0.0", question)
    assert question.project.is_dir()


@pytest.mark.parametrize("reply", ['{"error": 1}', "[{}]", "null", ""])
def test_reply_of_the_wrong_shape_is_an_error(fake, question, either_way, reply):
    fake("opencode", f"echo '{reply}'")
    with pytest.raises(ClientFailed, match="cannot be read"):
        ask("opencode", "1.0.0", question)


@pytest.mark.parametrize("name", ["opencode", "claude-code"])
def test_hang_meets_the_time_limit(fake, question, either_way, monkeypatch, name):
    monkeypatch.setattr(limits, "ASK_SECONDS", 0.2)
    fake(name, "sleep 60")
    with pytest.raises(ClientFailed, match=r"did not answer in 0\.2 seconds"):
        ask(name, "1.0.0", question)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_no_process_is_left(fake, question, either_way):
    mark = uuid.uuid4().hex

    def marked(process):
        try:
            return mark.encode() in (process / "cmdline").read_bytes()
        except OSError:
            return False

    fake(
        "opencode",
        f"sh -c 'touch began; sleep 60; :' {mark} & until [ -e began ]; do :; done; report x",
    )
    assert reported(question) == "x"
    deadline = time.monotonic() + 5
    while any(map(marked, Path("/proc").glob("[0-9]*"))):
        assert time.monotonic() < deadline


def test_namespaces_hide_what_is_above_the_world(fake, question, namespaces):
    (question.root.parent / ".claude").mkdir()
    fake("opencode", 'report "$(ls -A ../..)"')
    assert reported(question) == "world"


def test_namespaces_leave_only_the_loopback_device(fake, question, namespaces):
    fake("opencode", "report $(grep -c : /proc/net/dev)")
    assert reported(question) == "1"


def test_namespaces_show_the_worlds_etc_and_its_relative_links(fake, question, namespaces):
    (question.root / "etc/opencode").mkdir(parents=True)
    (question.home / "note").write_text("seen")
    (question.root / "etc/opencode/link").symlink_to("../../home/note")
    fake("opencode", 'report "$(cat /etc/opencode/link)"')
    assert reported(question) == "seen"


def test_without_namespaces_only_the_clients_own_etc_is_refused(fake, question, no_namespaces):
    fake("opencode", "report asked")
    (question.root / "etc/codex").mkdir(parents=True)
    assert reported(question) == "asked"
    (question.root / "etc/opencode").mkdir()
    with pytest.raises(NeedsNamespaces, match="the world's /etc/opencode, but they are turned off"):
        reported(question)


def test_without_namespaces_a_leak_from_above_is_refused(fake, question, no_namespaces):
    fake("opencode", "report asked")
    (question.root.parent / "planted").mkdir()
    with pytest.raises(NeedsNamespaces, match=r"hide .*planted"):
        reported(question)


def claude_reply(*commands):
    reply = {"type": "control_response", "response": {"response": {"commands": commands}}}
    return f"echo {shlex.quote(json.dumps(reply))}"


def test_claude_folders_come_from_descriptions(fake, question, either_way):
    (question.home / "real").mkdir()
    (question.project / "link").symlink_to("../home/real")
    menu = claude_reply(
        {"name": "a", "description": "Skill in link (project)"},
        {"name": "kit:b", "description": "(kit) Skill in ~/real"},
        {"name": "c", "description": "Deploys (user)"},
        {"name": "clear", "description": "Clears", "builtin": True},
    )
    fake("claude-code", menu)
    assert ask("claude-code", "1.0.0", question) == [
        Answer("a", question.home / "real", "Skill in link"),
        Answer("c", None, "Deploys"),
        Answer("kit:b", question.home / "real", "Skill in ~/real"),
    ]


def test_old_claude_has_an_empty_projects_menu_subtracted(fake, question, either_way):
    own = {"name": "review", "description": "Reviews"}
    ours = {"name": "review", "description": "Ours (project)"}
    (question.project / "full").touch()
    script = f"if [ -e full ]; then {claude_reply(own, ours)}; else {claude_reply(own)}; fi"
    fake("claude-code", script, version="0.0.1")
    assert ask("claude-code", "0.0.1", question) == [Answer("review", None, "Ours")]


def test_old_node_is_explained(fake, question, tmp_path, monkeypatch):
    folder = cache.cache_folder() / "clients/skills-cli/1.0.0"
    folder.mkdir(parents=True)
    (folder / cache.COMPLETE).touch()
    (tmp_path / "node").write_text("""#!/bin/sh\necho '["node", "20.1.0"]'""")
    (tmp_path / "node").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    with pytest.raises(SkillsError, match=r"needs Node\.js 22\.20, but .* is 20\.1\.0"):
        ask("skills-cli", "1.0.0", question)
