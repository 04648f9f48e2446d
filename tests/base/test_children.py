import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from pytest_skills.base import process

ECHO = [sys.executable, "-c", "print(input())"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}


def test_stopping_ends_only_its_own_children():
    ours, theirs, running = process.Children(), process.Children(), threading.Event()

    def wait_for_ever():
        with ours.owning(), process.started(ECHO, **PIPES) as child:
            running.set()
            child.wait()

    with theirs.owning(), process.started(ECHO, **PIPES) as other, ThreadPoolExecutor() as pool:
        waiting = pool.submit(wait_for_ever)
        running.wait(60)
        ours.stop()
        assert isinstance(waiting.exception(60), process.Stopped)
        assert other.communicate(b"alive\n")[0].strip() == b"alive"


def test_nothing_starts_under_a_stopped_run(tmp_path):
    children, command = process.Children(), [sys.executable, "-c", "open('ran', 'w')"]
    children.stop()
    with children.owning(), pytest.raises(process.Stopped):
        process.run(command, cwd=tmp_path, seconds=60)
    assert not (tmp_path / "ran").exists()
    assert process.run(command, cwd=tmp_path, seconds=60).status == 0
