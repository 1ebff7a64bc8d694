"""A server of the Messages and Message Batches APIs on 127.0.0.1, for the real SDK to talk to.

Tests script it with answers: a `Say`, a `Fail`, or one of the broken answers below.
"""

import json
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

KEY = "dummy-key"
ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    404: "not_found_error",
    429: "rate_limit_error",
    529: "overloaded_error",
}


@dataclass
class Say:
    text: str
    stop_reason: str = "end_turn"
    thinking: str | None = None
    stop_details: dict | None = None
    delay: float = 0
    breaks: str | None = None
    """How a stream fails half way: `drop`, `end` or `error`."""

    def message(self, model):
        thinking = [{"type": "thinking", "thinking": self.thinking, "signature": "signed"}] if self.thinking else []
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": model,
            "content": thinking + ([{"type": "text", "text": self.text}] if self.text else []),
            "stop_reason": self.stop_reason,
            "stop_sequence": None,
            "stop_details": self.stop_details,
            "usage": {"input_tokens": 90, "cache_read_input_tokens": 10, "output_tokens": 500},
        }


@dataclass
class Fail:
    status: int
    message: str = "it failed"
    headers: dict = field(default_factory=lambda: {"retry-after-ms": "1"})
    code: str | None = None

    def body(self):
        error = {"type": ERROR_TYPES.get(self.status, "api_error"), "message": self.message}
        return {"type": "error", "error": error | ({"details": {"error_code": self.code}} if self.code else {})}


@dataclass
class Raw:
    body: str
    status: int = 200
    content_type: str = "text/html"


REFUSAL = Say("", "refusal", stop_details={"type": "refusal", "category": "general_harms", "explanation": "No."})
CUT_OFF = Say("My prediction is that", "max_tokens")
HTML = Raw("<html><body>Sign in to the campus network</body></html>")
DROP = "drop"
"""Close the connection unanswered. A new batch is created all the same."""
EXPIRED = "expired"


@dataclass
class StoredBatch:
    id: str
    requests: list
    created_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    archived: bool = False
    polls: int = 0
    results: list | None = None


class Loopback(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answer = answer
        """A function of the request, used once `script` has run out."""
        self.script = deque()
        self.batch_script = {route: deque() for route in ("create", "retrieve", "results", "list")}
        self.polls_until_ended = 0
        self.page_size = 1000
        self.requests, self.calls, self.batches = [], [], {}
        self.in_flight = self.most_in_flight = 0
        self.lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def next_answer(self, request):
        with self.lock:
            self.requests.append(request)
            answer = self.script.popleft() if self.script else self.answer(request)
        return Say(answer) if isinstance(answer, str) and answer not in (DROP, EXPIRED) else answer

    def add_batch(self, requests):
        batch = StoredBatch(f"msgbatch_{len(self.batches) + 1}", requests)
        self.batches[batch.id] = batch
        return batch

    def describe(self, batch):
        ended = batch.polls > self.polls_until_ended
        counts = dict.fromkeys(("processing", "succeeded", "errored", "canceled", "expired"), 0)
        return {
            "id": batch.id,
            "type": "message_batch",
            "processing_status": "ended" if ended else "in_progress",
            "request_counts": counts | {"succeeded" if ended else "processing": len(batch.requests)},
            "created_at": batch.created_at.isoformat(),
            "archived_at": batch.created_at.isoformat() if batch.archived else None,
            "results_url": f"{self.url}/v1/messages/batches/{batch.id}/results" if ended else None,
        }

    def results_of(self, batch):
        """Last request first, since the API promises no order."""
        if batch.results is None:
            batch.results = [batch_result(each, self.next_answer(each["params"])) for each in batch.requests][::-1]
        return batch.results


def batch_result(request, answer):
    if isinstance(answer, Say):
        result = {"type": "succeeded", "message": answer.message(request["params"]["model"])}
    else:
        result = {"type": "errored", "error": answer.body()} if isinstance(answer, Fail) else {"type": answer}
    return {"custom_id": request["custom_id"], "result": result}


def _events(message):
    yield {"type": "message_start", "message": message | {"content": [], "stop_reason": None, "stop_details": None}}
    for index, block in enumerate(message["content"]):
        kind, text = block["type"], block[block["type"]]
        yield {"type": "content_block_start", "index": index, "content_block": block | {kind: ""}}
        for start in range(0, len(text), 40):
            delta = {"type": f"{kind}_delta", kind: text[start : start + 40]}
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    ending = {key: message[key] for key in ("stop_reason", "stop_sequence", "stop_details")}
    yield {"type": "message_delta", "delta": ending, "usage": {"output_tokens": message["usage"]["output_tokens"]}}
    yield {"type": "message_stop"}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):  # Tests time out, interrupt and kill their clients.
            super().handle()

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        address = urlsplit(self.path)
        self.server.calls.append(f"{self.command} {address.path}")
        if self.headers.get("authorization") != f"Bearer {KEY}":
            return self.send_answer(Fail(401, "invalid API key"))
        match self.command, address.path.split("/")[1:]:
            case "POST", ["v1", "messages"]:
                return self.create_message(json.loads(body))
            case "POST", ["v1", "messages", "batches"]:
                return self.create_batch(json.loads(body)["requests"])
            case "GET", ["v1", "messages", "batches"]:
                return self.list_batches(parse_qs(address.query).get("after_id", [None])[0])
            case "GET", ["v1", "messages", "batches", id] if id in self.server.batches:
                self.server.batches[id].polls += 1
                return self.send_answer(self.scripted("retrieve") or self.server.describe(self.server.batches[id]))
            case "GET", ["v1", "messages", "batches", id, "results"]:
                return self.send_results(self.server.batches[id])
        return self.send_answer(Fail(404, "Not found"))

    do_POST = do_GET  # noqa: N815

    def scripted(self, route):
        script = self.server.batch_script[route]
        return script.popleft() if script else None

    def create_message(self, request):
        server = self.server
        answer = server.next_answer(request)
        if not isinstance(answer, Say):
            return self.send_answer(answer)
        with server.lock:
            server.in_flight += 1
            server.most_in_flight = max(server.most_in_flight, server.in_flight)
        time.sleep(answer.delay)
        with server.lock:
            server.in_flight -= 1
        message = answer.message(request["model"])
        return self.send_stream(message, answer.breaks) if request.get("stream") else self.send_answer(message)

    def create_batch(self, requests):
        fault = self.scripted("create")
        if isinstance(fault, Fail):
            return self.send_answer(fault)
        batch = self.server.add_batch(requests)
        return self.send_answer(fault or self.server.describe(batch))

    def list_batches(self, after):
        ids = list(reversed(self.server.batches))
        rest = ids[ids.index(after) + 1 :] if after else ids
        page = [self.server.describe(self.server.batches[id]) for id in rest[: self.server.page_size]]
        self.send_answer(self.scripted("list") or {"data": page, "has_more": len(rest) > len(page)})

    def send_results(self, batch):
        lines = "".join(json.dumps(result) + "\n" for result in self.server.results_of(batch))
        self.send_body(200, "application/x-jsonl", lines, drops=self.scripted("results") == DROP)

    def send_stream(self, message, breaks):
        events = list(_events(message))
        if breaks in ("end", "error"):
            events = events[: len(events) // 2] + ([Fail(529, "Overloaded").body()] if breaks == "error" else [])
        body = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
        self.send_body(200, "text/event-stream", body, drops=breaks == "drop")

    def send_answer(self, answer):
        if isinstance(answer, Fail):
            self.send_body(answer.status, "application/json", json.dumps(answer.body()), answer.headers)
        elif isinstance(answer, Raw):
            self.send_body(answer.status, answer.content_type, answer.body, {"retry-after-ms": "1"})
        elif answer == DROP:
            self.close_connection = True
        else:
            self.send_body(200, "application/json", json.dumps(answer))

    def send_body(self, status, content_type, text, headers=None, drops=False):
        body = text.encode()
        self.send_response(status)
        for name, value in {"content-type": content_type, "content-length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if drops else body)
        self.close_connection = drops


def isolated(environment, empty_folder):
    """`environment` with a dummy key, and with nothing that could lead the SDK to a real account or a proxy."""
    kept = {
        name: value
        for name, value in environment.items()
        if not name.upper().startswith("ANTHROPIC_") and not name.upper().endswith("_PROXY")
    }
    return kept | {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_CONFIG_DIR": str(empty_folder), "NO_PROXY": "*"}
