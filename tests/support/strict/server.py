"""Loopback servers that refuse what a provider's documentation and its SDK's types say it refuses.

    server.script = {"root": [Turn(thinking="Hm.", calls=[("list_files", {})]), Turn("done")]}

A script is as `ScriptedModel`'s, with a `Turn` for each reply, the same in every wire format.
"""

import functools
import hashlib
import json
import re
import typing
from dataclasses import dataclass, field

from tests.support.model import ScriptedModel, _Connection, document, raw

KEY = "right-key"
NAME = re.compile(r"[a-zA-Z0-9_-]{1,64}")


@dataclass(frozen=True)
class Turn:
    text: str = ""
    calls: tuple = ()  # pairs of a tool and its arguments
    thinking: str = ""
    finish: str = "done"  # or "length", "refused", or a reason to send as it is
    cut: bool = False  # the connection breaks before the reply ends
    trouble: str | None = None  # a key of the server's `troubles`
    midway: bool = False  # the trouble comes inside the stream


@dataclass
class Seen:
    """A request that passed, in no format's terms."""

    body: dict
    headers: dict
    said: list = field(default_factory=list)  # by the user
    replies: list = field(default_factory=list)
    reasoning: list = field(default_factory=list)  # what was sent back, its signatures checked
    call_ids: list = field(default_factory=list)
    results: list = field(default_factory=list)
    tools: list = field(default_factory=list)
    images: list = field(default_factory=list)  # in base64
    turn: int = 0
    tokens: int = 0
    cache_reads: int = 0
    cache_writes: int = 0

    @property
    def agent(self):
        return next(iter(re.findall(r"@(\w+)", " ".join(self.said))), "?")


class Refusal(Exception):
    def __init__(self, message, status=400, code=None):
        self.message, self.status, self.code = message, status, code


def require(condition, message, status=400, code=None):
    if not condition:
        raise Refusal(message, status, code)


def conform(value, kind):
    """To one of an SDK's TypedDicts: no unknown field, no missing one, and no value outside a Literal."""
    hints = _hints(kind)
    require(isinstance(value, dict), f"{kind.__name__}: Input should be an object")
    require(not value.keys() - hints.keys(), f"{value.keys() - hints.keys()}: Extra inputs are not permitted")
    for name, hint in hints.items():
        if typing.get_origin(hint) is typing.Required:
            require(name in value, f"{kind.__name__}.{name}: Field required")
            (hint,) = typing.get_args(hint)
        if name in value and typing.get_origin(hint) is typing.Literal:
            require(value[name] in typing.get_args(hint), f"{kind.__name__}.{name}: {value[name]!r} is not allowed")
        if name in value and hint in (str, int, bool):
            require(isinstance(value[name], hint), f"{kind.__name__}.{name}: Input should be a {hint.__name__}")


@functools.cache
def _hints(kind):
    return typing.get_type_hints(kind, include_extras=True)


def nested(schema):
    """A schema, and those of its properties, items, options and definitions."""
    yield schema
    named = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values()]
    for child in filter(None, [*named, *schema.get("anyOf", ()), schema.get("items")]):
        yield from nested(child)


def check_arrays(name, schema):
    for node in nested(schema):
        has_items = "array" not in node.get("type", "") or "items" in node
        require(has_items, f"Invalid schema for function '{name}': array schema missing items.")


def check_schema(schema):
    require(schema.get("type") == "object" and "properties" in schema, "A tool's schema must be an object.")
    require(schema.keys().isdisjoint({"oneOf", "anyOf", "allOf"}), "A schema cannot be a union at the top level.")


def digest(*values):
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:24]


def tokens_in(units):
    return sum(len(json.dumps(unit)) // 4 for unit in units)


def halves(text):
    return [text[: len(text) // 2], text[len(text) // 2 :]]


class _StrictConnection(_Connection):
    def do_GET(self):
        self._answer(None)

    def do_POST(self):
        self._answer(json.loads(self.rfile.read(int(self.headers["content-length"]))))

    def _answer(self, body):
        headers = {name.lower(): value for name, value in self.headers.items()}
        with self.model._lock:  # reading a request keeps state until its reply is made
            answer = self.model.answer(self.path.partition("?")[0], body, headers)
        self._send(answer)


class StrictServer(ScriptedModel):
    provider = model = path = key_variable = None
    troubles: typing.ClassVar = {}  # by name: status, code, message and headers

    def __init__(self, port=0):
        super().__init__(port)
        self._server.RequestHandlerClass = _StrictConnection
        self.key = KEY
        self.account = "first"  # signatures hold for one account
        self.window = 1_000_000
        self.refusals = []
        self.rule = lambda seen: None  # one more, which raises Refusal
        self.keys_seen = set()
        self.events = []  # of the last stream
        self._cached = set()
        self._made = 0

    @property
    def name(self):
        return f"{self.provider}:{self.model}"

    def answer(self, path, body, headers):
        self.keys_seen.add(key := headers.get("authorization", "").removeprefix("Bearer "))
        try:
            require(path == ("/v1/models" if body is None else self.path), "Not found", 404, "not_found_error")
            require(key == self.key, f"Incorrect API key provided: {key}", 401, "authentication_error")
            if body is None:
                return document(200, {"data": [{"id": self.model}, {"id": "text-embedding-3-small"}]})
            seen = Seen(body, headers)
            units = self.read(seen)
            self.rule(seen)
            seen.tokens = tokens_in(units)
            require(seen.tokens <= self.window, self.overflow(seen.tokens), code="context_length_exceeded")
            self.use_cache(seen, units)
        except Refusal as refusal:
            self.refusals.append(refusal.message)
            return document(refusal.status, self.error(refusal.code, refusal.message))
        self.requests.append(seen)
        return self._play(self._turn_for(seen), seen)

    def use_cache(self, seen, units):
        """Without being asked, for the longest prefix that an earlier request had."""
        prefixes = [digest(units[:end]) for end in range(len(units) + 1)]
        seen.cache_reads = tokens_in(
            units[: max(end for end, p in enumerate(prefixes) if not end or p in self._cached)]
        )
        self._cached.update(prefixes)

    def new_id(self, prefix):
        self._made += 1
        return f"{prefix}{self.port}n{self._made}"

    def _turn_for(self, seen):
        turn = self.script.get(seen.agent, self.script.get("*"))
        if isinstance(turn, list):
            turn = turn[seen.turn] if seen.turn < len(turn) else None
        while callable(turn):
            turn = turn(seen)
        return turn or Turn(f"{seen.agent} done")

    def _play(self, turn, seen):
        self.events = events = list(self.stream(turn, seen))
        if turn.trouble:
            status, code, message, headers = self.troubles[turn.trouble]
            if not turn.midway:
                return document(status, self.error(code, message), headers)
            events = [*events[:2], self.error_event(code, message)]
        elif turn.cut:
            return raw(*map(self.framed, events[: self.events_before_the_end(events)]), None)
        return raw(*map(self.framed, events))

    def framed(self, event):
        return f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode()


OPENAI_TROUBLES = {
    "rate limit": (429, "rate_limit_exceeded", "Rate limit reached on tokens per min. Try again in 20ms.", {}),
    "no credit": (429, "insufficient_quota", "You exceeded your current quota, please check your plan.", {}),
    "spending limit": (400, "billing_hard_limit_reached", "Billing hard limit has been reached.", {}),
    "overloaded": (503, "server_error", "The engine is currently overloaded, please try again later.", {}),
}


def openai_error(code, message):
    return {"error": {"message": message, "type": code or "invalid_request_error", "param": None, "code": code}}
