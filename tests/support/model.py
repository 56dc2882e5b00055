"""A scripted Chat Completions server on a loopback port, as strict about histories as a real provider.

    model.script = {"root": [launch("a", "b"), say("all done")], "a": [call("list_files")]}

A script maps an agent's name, or "*", to its replies by turn or to one function of the request. An item may be such
a function too. Where the script has no reply, the agent says "<name> done".

Verifiers have no name. `model.verifier` is their script, in the same forms, and where it has no reply they accept.
An agent that is asked for a plan's order goes by the name "orderer", and one that splits a plan by "splitter".
"""

import contextlib
import json
import re
import selectors
import socket
import threading
import time
import traceback
import uuid
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

POLL = 0.01


def _text(message):
    content = message.get("content")
    return "".join(part.get("text", "") for part in content) if isinstance(content, list) else content or ""


@dataclass
class Request:
    body: dict
    headers: dict  # names in lower case
    content: bytes = field(repr=False)  # the body as it was sent
    at: float = field(default_factory=time.monotonic)

    def _texts(self, role):
        return [_text(message) for message in self.messages if message["role"] == role]

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def prompt(self):
        """The first user message that names an agent, or failing that the first of all."""
        texts = self._texts("user")
        return next((text for text in texts if re.search(r"@\w", text)), texts[0] if texts else "")

    @property
    def agent(self):
        if "propose_order" in self.tools:
            return "orderer"
        if "propose_split" in self.tools:
            return "splitter"
        return "verifier" if self.is_verification else next(iter(re.findall(r"@(\w+)", self.prompt)), "?")

    @property
    def turn(self):
        return len(self._texts("assistant"))

    @property
    def system(self):
        return "\n".join(self._texts("system"))

    @property
    def last(self):
        """The results and user messages since the last reply."""
        news = []
        for message in self.messages:
            news = [] if message["role"] in ("assistant", "system") else [*news, _text(message)]
        return "\n".join(news)

    @property
    def text(self):
        return "\n".join(_text(message) for message in self.messages)

    @property
    def is_verification(self):
        return "verdict" in self.tools

    @property
    def results(self):
        return self._texts("tool")

    @property
    def tools(self):
        return {tool["function"]["name"] for tool in self.body.get("tools", ())}


def history_fault(messages):
    """Why a real provider would refuse these messages, or None."""
    used, awaited = set(), set()
    for position, message in enumerate(messages):
        tool_calls = message.get("tool_calls") or ()
        if message["role"] == "tool":
            if message.get("tool_call_id") not in awaited:
                return f"message {position} is a result for {message.get('tool_call_id')!r}, which awaits none"
            awaited.discard(message["tool_call_id"])
        elif awaited:
            return f"message {position} comes before the results of {sorted(awaited)}"
        if not tool_calls and not _text(message).strip():
            return f"message {position} is empty"
        for tool_call in tool_calls:
            if not tool_call.get("id") or tool_call["id"] in used:
                return f"message {position} has a missing or repeated call ID: {tool_call.get('id')!r}"
            if not tool_call["function"].get("name"):
                return f"message {position} has a call with no name"
            try:
                json.loads(tool_call["function"]["arguments"])
            except (TypeError, ValueError):
                return f"message {position} has arguments that are not JSON"
            used.add(tool_call["id"])
            awaited.add(tool_call["id"])
    return f"the calls {sorted(awaited)} have no results" if awaited else None


def chunk(delta=None, finish=None, **fields):
    """One streamed chunk, for `raw`."""
    return {"choices": [{"index": 0, "delta": delta or {}, "finish_reason": finish}], **fields}


@dataclass(frozen=True)
class _Completion:
    text: str
    calls: tuple
    finish: str | None
    gate: threading.Event | None = None
    usage: dict | None = None

    def _deltas(self):
        for piece in re.findall(r"\S+\s*|\s+", self.text):
            yield {"content": piece}
        for index, (tool, arguments) in enumerate(self.calls):
            encoded = arguments if isinstance(arguments, str) else json.dumps(arguments)
            half = len(encoded) // 2
            # The ID is made at each sending, so that one reply can serve many turns.
            opening = {"index": index, "id": f"call_{uuid.uuid4().hex[:12]}", "type": "function"}
            yield {"tool_calls": [{**opening, "function": {"name": tool, "arguments": encoded[:half]}}]}
            yield {"tool_calls": [{"index": index, "function": {"arguments": encoded[half:]}}]}

    def play(self, request):
        first, *rest = list(self._deltas()) or [{"content": ""}]
        steps = [chunk({"role": "assistant", **first}), *([self.gate] if self.gate else []), *map(chunk, rest)]
        if self.finish is None:
            return _Answer([*steps, None])
        usage = {"prompt_tokens": len(request.content) // 4, "completion_tokens": 5, **(self.usage or {})}
        return _Answer([*steps, chunk(finish=self.finish), {"choices": [], "usage": usage}, "[DONE]"])


@dataclass(frozen=True)
class _Answer:
    steps: list
    status: int = 200
    headers: dict = field(default_factory=lambda: {"content-type": "text/event-stream"})

    def play(self, request):
        return self


def say(text, *, finish="stop", **options):
    """A reply in words. `gate` holds it after its first piece, `finish=None` cuts it, `usage` overrides counts."""
    return _Completion(text, (), finish, **options)


def calls(*pairs, text="", finish="tool_calls", **options):
    """A reply of (tool, arguments) pairs, with the options of `say`. Arguments given as a string go as they are."""
    return _Completion(text, pairs, finish, **options)


def call(tool, /, **arguments):
    return calls((tool, arguments))


def accept():
    return call("verdict", accept=True)


def reject(*findings):
    return call("verdict", accept=False, findings=list(findings))


def child(name, prompt="", **options):
    return {"name": name, "prompt": f"@{name} {prompt}".rstrip(), **options}


def launch(*children, **options):
    return call("run_agents", agents=[child(one) if isinstance(one, str) else one for one in children], **options)


def raw(*steps):
    """A stream, step by step.

    A dict or a string is the data of one event, and bytes go out as they are. An Event is waited for, a float is a
    silence of that many seconds, and None cuts the connection. Nothing is added, not even "[DONE]".
    """
    return _Answer(list(steps))


def document(status, content, headers=None):
    """An answer that is no stream: text as an HTML page, anything else as JSON."""
    kind, text = ("text/html", content) if isinstance(content, str) else ("application/json", json.dumps(content))
    return _Answer([text.encode()], status, {"content-type": kind, **(headers or {})})


def refuse(status, message, code=None, headers=None):
    return document(status, {"error": {"message": message, "type": code, "code": code}}, headers)


def in_turn(*replies):
    """Successive requests get successive replies, and the last one repeats."""
    queue, lock = list(replies), threading.Lock()

    def next_reply(request):
        with lock:
            return queue.pop(0) if len(queue) > 1 else queue[0]

    return next_reply


def _encoded(step):
    if isinstance(step, bytes):
        return step
    return f"data: {step if isinstance(step, str) else json.dumps(step)}\n\n".encode()


class _Connection(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.model = self.server.model
        self.model._sockets.add(self.connection)
        with contextlib.suppress(OSError):  # the client went away
            super().handle()
        self.model._sockets.discard(self.connection)

    def log_message(self, *arguments):
        pass

    def do_GET(self):
        listing = document(200, {"object": "list", "data": [{"id": "scripted", "object": "model"}]})
        self._send(listing if self.path == "/v1/models" else refuse(404, f"Nothing is at {self.path}."))

    def do_POST(self):
        size = int(self.headers["content-length"])
        content = self.rfile.read(size)
        if len(content) != size:
            raise ConnectionAbortedError
        if self.path != "/v1/chat/completions":
            self._send(refuse(404, f"Nothing is at {self.path}."))
            return
        request = Request(json.loads(content), {name.lower(): value for name, value in self.headers.items()}, content)
        self.model._opened(self, request)
        try:
            self._send(self.model._reply_to(request).play(request))
        finally:
            self.model._closed(self)

    def _send(self, answer):
        self.send_response(answer.status)
        for name, value in {**answer.headers, "transfer-encoding": "chunked"}.items():
            self.send_header(name, str(value))
        self.end_headers()
        unsent = b""
        for step in answer.steps:
            if isinstance(step, dict | str | bytes):
                unsent += _encoded(step)
                continue
            self._write(unsent)
            unsent = b""
            if step is None:
                raise ConnectionAbortedError
            self._hold(step)
        # Counted as closed before its last bytes leave, or the client's next request could be seen to overlap it.
        self.model._closed(self)
        self._write(unsent, ending=b"0\r\n\r\n")

    def _write(self, data, ending=b""):
        self.wfile.write((f"{len(data):x}\r\n".encode() + data + b"\r\n" if data else b"") + ending)

    def _hold(self, until):
        end = time.monotonic() + until if isinstance(until, float) else None
        with selectors.DefaultSelector() as selector:
            selector.register(self.connection, selectors.EVENT_READ)
            while time.monotonic() < end if end else not until.is_set():
                if selector.select(POLL):  # a client that awaits a reply sends nothing, so this is its hanging up
                    raise ConnectionAbortedError


class _Server(ThreadingHTTPServer):
    request_queue_size = 1024


class ScriptedModel:
    def __init__(self, port=0):
        self.script = {}
        self.verifier = None
        self.requests = []
        self.faults = []  # refused histories, and errors raised by the script
        self.peak = 0  # the most requests open at once, those of "root" aside
        self._agents = {}  # of the open requests, by connection
        self._sockets = set()
        self._lock = threading.Lock()
        self._server = _Server(("127.0.0.1", port), _Connection)
        self._server.model = self
        self.port = self._server.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}/v1"
        self._closing, self._close = socket.socketpair()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self):
        """`serve_forever` would poll, and take the interpreter from the engine each time."""
        self._server.timeout = 0
        with self._closing, selectors.DefaultSelector() as selector:
            selector.register(self._server, selectors.EVENT_READ)
            closing = selector.register(self._closing, selectors.EVENT_READ)
            while closing not in dict(selector.select()):
                self._server.handle_request()

    @property
    def open(self):
        return len(self._agents)

    @property
    def verifications(self):
        return self.requests_of("verifier")

    def requests_of(self, name):
        return [request for request in self.requests if request.agent == name]

    def close(self):
        """Stop listening and drop every connection, as a server that went down would."""
        with self._close, contextlib.suppress(OSError):  # it was closed before
            self._close.send(b".")
        self._listener.join()
        self._server.server_close()
        for connection in list(self._sockets):
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def _opened(self, connection, request):
        agent = request.agent
        with self._lock:
            self._agents[connection] = agent
            self.peak = max(self.peak, sum(name != "root" for name in self._agents.values()))
            self.requests.append(request)

    def _closed(self, connection):
        with self._lock:
            self._agents.pop(connection, None)

    def _reply_to(self, request):
        fault = history_fault(request.messages)
        if fault is None:
            try:
                return self._scripted(request)
            except Exception:
                fault = f"the script failed: {traceback.format_exc()}"
        self.faults.append(fault)
        return refuse(400, fault, "invalid_request_error")

    def _scripted(self, request):
        reply = self.verifier if request.is_verification else self.script.get(request.agent, self.script.get("*"))
        if isinstance(reply, list):
            reply = reply[request.turn] if request.turn < len(reply) else None
        while callable(reply):
            reply = reply(request)
        if isinstance(reply, str):
            return say(reply)
        return reply or (accept() if request.is_verification else say(f"{request.agent} done"))
