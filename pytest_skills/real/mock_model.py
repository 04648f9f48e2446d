"""A stand-in for a model's server: it records what a client sends, and has no model.

`enter.py` runs it inside the private network, so it imports the standard library only.
"""

import json
import os
import socketserver
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from typing import Any

# Any port is free in a new network.
PORT = 8471
ADDRESS = f"http://127.0.0.1:{PORT}"
KEY = "dummy"
# A tool's `name` and its `input`. Only the Messages API makes such calls.
ToolCall = Mapping[str, Any]


class MockModel(socketserver.ThreadingTCPServer):
    """Answers each turn with the next of `calls`, and calls `end` at the turn after the last.

    A turn is a request that offers tools, as one for a title does not. Each request is
    appended to `log` as a line of JSON.
    """

    daemon_threads = True

    def __init__(
        self,
        log: str,
        calls: Sequence[ToolCall] = (),
        port: int = PORT,
        end: Callable[[], None] = lambda: os._exit(0),
    ) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.log, self.calls, self.end = log, list(calls), end

    def reply_to(self, path: str, request: dict[str, Any]) -> str:
        with open(self.log, "ab", buffering=0) as log:
            log.write(json.dumps(request).encode() + b"\n")
        call = None
        if is_turn(request):
            if self.calls:
                call = self.calls.pop(0)
            else:
                self.end()
        if "/messages" in path:
            events = _messages(request, call, f"toolu_{len(self.calls)}")
            return "".join(f"event: {each['type']}\n{_data(each)}" for each in events)
        if "/chat/completions" in path:
            delta = {"role": "assistant", "content": "ok"}
            choice = {"index": 0, "delta": delta, "finish_reason": "stop"}
            return _data({"id": "1", "choices": [choice]}) + "data: [DONE]\n\n"
        content = {"role": "model", "parts": [{"text": "ok"}]}
        return _data({"candidates": [{"content": content, "finishReason": "STOP"}]})


def is_turn(request: Mapping[str, Any]) -> bool:
    return bool(request.get("tools"))


class _Handler(BaseHTTPRequestHandler):
    server: MockModel

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = None
        with suppress(ValueError):
            request = json.loads(body)
        is_for_model = self.path.partition("?")[0].endswith(
            ("/messages", "/chat/completions", ":streamGenerateContent")
        )
        if not is_for_model or not isinstance(request, dict):
            self.send_error(404)
            return
        reply = self.server.reply_to(self.path, request).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def do_GET(self) -> None:
        self.send_error(404)

    do_HEAD = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        """The output is the client's alone."""


def _data(event: Mapping[str, Any]) -> str:
    return f"data: {json.dumps(event)}\n\n"


def _messages(
    request: Mapping[str, Any], call: ToolCall | None, call_id: str
) -> Iterator[dict[str, Any]]:
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{call_id}", "type": "message", "role": "assistant", "content": []}
    block: dict[str, Any] = {"type": "text", "text": ""}
    delta = {"type": "text_delta", "text": "ok"}
    if call:
        block = {"type": "tool_use", "id": call_id, "name": call["name"], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call["input"])}
    started = {**message, "model": request.get("model"), "usage": usage}
    yield {"type": "message_start", "message": started}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    stop = {"stop_reason": "tool_use" if call else "end_turn"}
    yield {"type": "message_delta", "delta": stop, "usage": usage}
    yield {"type": "message_stop"}
