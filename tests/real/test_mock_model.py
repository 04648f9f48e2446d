"""The mock model, and asking for the model's list, with a script in the place of the client."""

import http.client
import json
import shutil
import threading
from contextlib import closing

import pytest

from pytest_skills.real import cache, isolation
from pytest_skills.real.ask import ClientFailed, NeedsNamespaces, ask_model
from pytest_skills.real.mock_model import PORT, MockModel
from pytest_skills.real.programs import program_named
from pytest_skills.real.question import empty_world

TURN = {"tools": [{"name": "Read"}]}


@pytest.fixture
def served(tmp_path):
    ended = threading.Event()
    calls = [{"name": "Read", "input": {"file_path": "a"}}]
    with MockModel(str(tmp_path / "log"), calls, port=0, end=ended.set) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        def post(path, request):
            with closing(http.client.HTTPConnection(*server.server_address)) as connection:
                connection.request("POST", path, json.dumps(request))
                reply = connection.getresponse()
                return reply.status, reply.read().decode()

        yield post, ended
        server.shutdown()


def test_it_makes_each_call_and_ends_at_the_turn_after(served, tmp_path):
    post, ended = served
    assert "tool_use" not in post("/v1/messages?beta=true", {"title": "é"})[1]
    assert '"name": "Read"' in post("/v1/messages?beta=true", TURN)[1]
    assert not ended.is_set()
    post("/v1/messages", TURN)
    assert ended.is_set()
    logged = (tmp_path / "log").read_text().splitlines()
    assert list(map(json.loads, logged)) == [{"title": "é"}, TURN, TURN]


@pytest.mark.parametrize(
    ("path", "body", "status", "part"),
    [
        ("/v1/chat/completions", {}, 200, "[DONE]"),
        ("/v1beta/models/m:streamGenerateContent?alt=sse", {}, 200, "candidates"),
        ("/v1/messages/count_tokens", TURN, 404, "Not Found"),
        ("/v1/messages", [], 404, "Not Found"),
    ],
)
def test_other_requests_are_answered_and_end_nothing(served, path, body, status, part):
    post, ended = served
    given, text = post(path, body)
    assert (given, part in text, ended.is_set()) == (status, True, False)


@pytest.fixture
def fake_opencode(tmp_path, monkeypatch):
    if reason := isolation.namespaces_missing():
        pytest.skip(f"needs Linux namespaces, but {reason}")
    if not shutil.which("bash", path="/bin"):
        pytest.skip("the fake is a bash script")
    monkeypatch.setenv("PYTEST_SKILLS_CACHE", str(tmp_path / "cache"))

    def install(script):
        folder = cache.cache_folder() / "clients/opencode/1.0.0"
        binary = folder / "node_modules" / program_named("opencode").native.replace("*", "fake")
        binary.parent.mkdir(parents=True)
        binary.write_text(f"#!/bin/bash\n{script}\n")
        binary.chmod(0o755)
        (folder / cache.COMPLETE).touch()

    return install


def offers():
    with empty_world() as question:
        return ask_model("opencode", "1.0.0", question)


def test_the_list_is_read_from_the_request_and_the_client_is_ended(fake_opencode):
    element = "<skill><name>{}</name><description>{}</description><location>{}</location></skill>"
    text = element.format("a", "x <b>\n y", "/a/SKILL.md") + element.format("b", "", "<built-in>")
    body = json.dumps({**TURN, "messages": [{"content": text}]})
    request = f"POST /v1/chat/completions HTTP/1.0\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    fake_opencode(f"exec 3<>/dev/tcp/127.0.0.1/{PORT}; printf %s '{request}' >&3; sleep 1000")
    assert offers() == [("a", "x <b>\n y")]


@pytest.mark.parametrize(("status", "what"), [(0, "sent its model nothing"), (3, "status 3")])
def test_no_request_is_an_error_and_not_an_empty_list(fake_opencode, status, what):
    fake_opencode(f"echo last words >&2; exit {status}")
    with pytest.raises(ClientFailed, match=rf"{what}\n  \| last words"):
        offers()


def test_without_a_private_network_nothing_is_asked(monkeypatch):
    monkeypatch.setattr(isolation, "_unshare", lambda: "they are turned off")
    with pytest.raises(NeedsNamespaces, match="private network, but they are turned off"):
        offers()
