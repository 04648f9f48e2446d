"""Claude Code's two boundaries for added directories, on the real releases on each side."""

import json
import os
import re
import select
import sys
import time

import pytest

from pytest_skills.base import limits, process
from pytest_skills.real.ask import Question, ask
from pytest_skills.real.client import real_client

pytestmark = pytest.mark.real


@pytest.fixture
def question(skill_world):
    skill_world.skill("../api/.claude/skills/close-out", description="Theirs.")
    skill_world.file("../api/.claude/commands/close-command.md", "A command.\n")
    skill_world.skill("~/.claude/skills/close-control", description="Ours.")

    def make(**options):
        world = {name: getattr(skill_world, name) for name in ("root", "home", "project")}
        return Question(**world, cwd=skill_world.project, **options)

    return make


@pytest.mark.parametrize(
    ("version", "added"),
    [
        ("2.1.31", []),
        ("2.1.32", ["close-out"]),
        ("2.1.168", ["close-out"]),
        ("2.1.169", ["close-command", "close-out"]),
    ],
)
def test_the_flag(skill_world, question, version, added):
    real = ask("claude-code", version, question(add_dirs=(skill_world.path("../api"),)))
    assert {answer.name for answer in real} == {"close-control", *added}
    simulated = skill_world.discover(f"claude-code@{version}", add_dirs=["../api"])
    assert simulated.listed == {"close-control", *added}


@pytest.mark.skipif(sys.platform == "win32", reason="types into a pseudo-terminal")
@pytest.mark.parametrize(("version", "loads"), [("2.1.168", False), ("2.1.169", True)])
def test_the_command_in_a_running_session(skill_world, question, version, loads):
    # No prompt is sent. The made-up key only gets us past the sign-in screen.
    state = {
        "hasCompletedOnboarding": True,
        "customApiKeyResponses": {"approved": ["none"]},
        "projects": {str(skill_world.project): {"hasTrustDialogAccepted": True}},
    }
    skill_world.file("~/.claude.json", json.dumps(state))
    env = {"ANTHROPIC_API_KEY": "none", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}
    outside, inside = os.openpty()
    with real_client("claude-code", version, question()) as client, open(outside, "r+b", 0) as tty:
        command, outer_env = client.command((), {**env, "TERM": "xterm"})
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), inside)
        with process.started(command, cwd=skill_world.project, env=outer_env, **streams):
            os.close(inside)
            type_and_await(tty, "", "for shortcuts")
            type_and_await(tty, "/add-dir ../api", "../api")
            type_and_await(tty, "\r", "Yes, for this session")
            type_and_await(tty, "\r", "as a working directory")
            menu = type_and_await(tty, "/close-", "Ours.")
    assert ("Theirs." in menu) == loads

    claude = skill_world.launch(f"claude-code@{version}")
    claude.add_dir("../api")
    assert ("close-out" in claude.discover()) == loads


def type_and_await(tty, keys, awaited):
    """All that is drawn until `awaited` has appeared and the screen has settled, without spaces."""
    tty.write(keys.encode())
    deadline = time.monotonic() + limits.ASK_SECONDS
    drawn = b""
    while True:
        text = re.sub(r"\x1b\[[0-9;?<>]*[A-Za-z]|\s", "", drawn.decode(errors="replace"))
        assert time.monotonic() < deadline, f"{awaited!r} never appeared in {text}"
        if select.select([tty], [], [], 2)[0]:
            drawn += tty.read(65536)
        elif awaited.replace(" ", "") in text:
            return text
