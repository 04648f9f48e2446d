"""Claude Code's two boundaries for added directories, and `/add-dir`, on the real releases."""

import json
import os
import re
import select
import sys
import time
from contextlib import contextmanager, suppress

import pytest

from pytest_skills.base import limits, process
from pytest_skills.discovery.result import scan_of
from pytest_skills.real.ask import Question, ask
from pytest_skills.real.client import real_client
from pytest_skills.real.compare_offers import offer_differences
from pytest_skills.real.mock_model import KEY
from pytest_skills.real.model_requests import PROMPT, mock_model
from pytest_skills.real.probes.claude_code import WITH_MOCK_MODEL, offers_in

pytestmark = pytest.mark.real

DOWN = "\x1b[B"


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
    skip_first_questions(skill_world)
    with real_client("claude-code", version, question()) as client, terminal(client) as tty:
        type_and_await(tty, "", "for shortcuts")
        type_and_await(tty, "/add-dir ../api", "../api")
        type_and_await(tty, "\r", "Yes, for this session")
        type_and_await(tty, "\r", "as a working directory")
        menu = type_and_await(tty, "/close-", "Ours.")
    assert ("Theirs." in menu) == loads

    claude = skill_world.launch(f"claude-code@{version}")
    claude.add_dir("../api")
    assert ("close-out" in claude.discover()) == loads


@pytest.mark.skipif(sys.platform == "win32", reason="types into a pseudo-terminal")
def test_the_model_is_then_offered_the_added_skills(skill_world, question):
    skip_first_questions(skill_world)
    claude = skill_world.launch("claude-code")
    claude.add_dir("../api")
    scan = scan_of(claude.discover())
    with real_client("claude-code", scan.client.version, question()) as client:
        with mock_model(client) as turns, terminal(client) as tty:
            type_and_await(tty, "", "effort")
            type_and_await(tty, "/add-dir ../api", "../api")
            type_and_await(tty, "\r", "Yes, add it")
            type_and_await(tty, DOWN, "")
            type_and_await(tty, "\r", "Yes, for this session")
            type_and_await(tty, "\r", "as a working directory")
            type_and_await(tty, PROMPT, PROMPT)
            # The terminal closes when the mock model has the request.
            with suppress(OSError):
                type_and_await(tty, "\r", "nothing that is drawn")
        offers = offers_in(turns[0], client)
    assert {offer.name for offer in offers} == {"close-control", "close-command", "close-out"}
    assert offer_differences(offers, scan) == []


def skip_first_questions(skill_world):
    state = {
        "hasCompletedOnboarding": True,
        "customApiKeyResponses": {"approved": [KEY]},
        "projects": {str(skill_world.project): {"hasTrustDialogAccepted": True}},
    }
    skill_world.file("~/.claude.json", json.dumps(state))


@contextmanager
def terminal(client):
    outside, inside = os.openpty()
    command, outer_env = client.command((), {**WITH_MOCK_MODEL, "TERM": "xterm"})
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), inside)
    with (
        open(outside, "r+b", 0) as tty,
        process.started(command, cwd=client.question.cwd, env=outer_env, **streams),
    ):
        os.close(inside)
        yield tty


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
        elif shows(text, awaited.replace(" ", "")):
            return text


def shows(text, awaited):
    """A letter that is already in its place on the screen is not drawn again."""
    any_of_its_letters = "".join(f"{re.escape(letter)}?" for letter in awaited)
    return max(map(len, re.findall(any_of_its_letters, text))) >= 0.75 * len(awaited)
