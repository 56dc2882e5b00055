"""The words and values that are stored, free of any database library."""

import secrets
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple


class Status(StrEnum):
    PENDING = "pending"
    RUNNING = "running"
    WAITING = "waiting"  # on its children
    BLOCKED = "blocked"  # on a person
    PAUSED = "paused"
    COMPLETED = "completed"
    FAILED = "failed"
    CANCELLED = "cancelled"
    SKIPPED = "skipped"

    @property
    def settled(self) -> bool:
        return self not in UNSETTLED


UNSETTLED = (Status.PENDING, Status.RUNNING, Status.WAITING, Status.BLOCKED, Status.PAUSED)


class Pause(StrEnum):
    """Why a run is paused, which decides the way on."""

    INTERRUPTED = "interrupted"  # never stored: no engine is advancing the run
    PERSON = "person"
    BUDGET = "budget"
    QUOTA = "quota"
    KEY = "key"
    NETWORK = "network"  # goes on by itself when the endpoint answers
    PROVIDER = "provider"
    DISK = "disk"
    WORKSPACE = "workspace"  # it has gone, or git cannot work in it


class LaunchState(StrEnum):
    APPROVAL = "approval"
    PUBLISHING = "publishing"
    RUNNING = "running"
    SETTLED = "settled"
    CANCELLED = "cancelled"
    DECLINED = "declined"


class AskKind(StrEnum):
    LAUNCH = "launch"
    COMMAND = "command"
    PERMISSION = "permission"  # its text's first line goes on from "wants to", and the rest is the detail
    QUESTION = "question"


class Rights(StrEnum):
    """What is asked for beyond the sandbox."""

    NETWORK = "network"  # the hosts and logins that its agent was refused
    UNSANDBOXED = "unsandboxed"
    PROGRAM = "program"  # for another program, such as an outside agent


class AskState(StrEnum):
    OPEN = "open"
    ALLOWED = "allowed"  # or, for a question, answered
    DENIED = "denied"
    WITHDRAWN = "withdrawn"


class AccessKind(StrEnum):
    HOST = "host"
    PATH = "path"
    LOGINS = "logins"  # those in the user's package managers' settings


INDEX_LOGINS = "index-logins"  # the one subject of that kind


class AccessState(StrEnum):
    REACHED = "reached"
    UNREACHABLE = "unreachable"  # though allowed
    REFUSED = "refused"  # and no person has answered
    ALLOWED = "allowed"  # after it was refused
    DISMISSED = "dismissed"
    WITHHELD = "withheld"  # a path that is not offered, such as a credential's


class Scope(StrEnum):
    RUN = "run"
    WORKSPACE = "workspace"
    PROGRAM = "program"


class Holder(NamedTuple):
    """Whom a grant is for."""

    scope: Scope
    name: str  # a run's ID, a workspace's path or a program's name


class PlanState(StrEnum):
    DRAFT = "draft"
    PUBLISHING = "publishing"
    PUBLISHED = "published"
    FAILED = "failed"


class Publication(StrEnum):
    """How a launch's wait for one plan went."""

    WAITING = "waiting"
    PUBLISHED = "published"
    ALREADY = "already"
    FAILED = "failed"


class EntryKind(StrEnum):
    PROMPT = "prompt"  # the task
    MESSAGE = "message"  # from a person
    NOTICE = "notice"  # from Retinue to the model
    REPLY = "reply"
    RESULT = "result"  # of a tool call
    SUMMARY = "summary"  # stands in for older entries in later requests
    TRIM = "trim"  # caps earlier results in later requests
    RESTART = "restart"  # later requests leave out everything before it
    WARNING = "warning"  # for the person alone


class Outcome(StrEnum):
    OK = "ok"
    ERROR = "error"
    UNKNOWN = "unknown"  # a side effect was begun and its end was not seen


class Finish(StrEnum):
    DONE = "done"
    LENGTH = "length"
    REFUSED = "refused"  # by the provider's content filter


@dataclass(frozen=True, slots=True)
class Usage:
    input_tokens: int = 0  # cached ones included
    output_tokens: int = 0
    cached_tokens: int = 0
    cost: float | None = None  # in USD; None when no price is known

    @property
    def budget_tokens(self) -> int:
        return self.input_tokens - self.cached_tokens + self.output_tokens

    def __add__(self, other: "Usage") -> "Usage":
        costs = [cost for cost in (self.cost, other.cost) if cost is not None]
        return Usage(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cached_tokens + other.cached_tokens,
            sum(costs) if costs else None,
        )


@dataclass(frozen=True, slots=True)
class Call:
    id: str  # unique within its agent's history
    name: str
    arguments: str  # always a JSON object
    fault: str = ""  # why the call must not run; the model gets this as its result
    native: dict[str, Any] = field(default_factory=dict)  # provider fields, sent back unchanged


@dataclass(frozen=True, slots=True)
class Entry:
    """One item of an agent's history."""

    kind: EntryKind
    text: str = ""
    reasoning: str = ""
    calls: tuple[Call, ...] = ()
    finish: Finish = Finish.DONE
    native: dict[str, Any] = field(default_factory=dict)  # provider fields, sent back unchanged
    call_id: str | None = None
    outcome: Outcome = Outcome.OK
    detail: dict[str, Any] = field(default_factory=dict)  # what the engine notes for itself
    id: int = 0
    at: float = 0.0


@dataclass(frozen=True, slots=True)
class Child:
    """One agent that a launch asks for."""

    name: str
    prompt: str
    role: str = "worker"
    model: str | None = None
    after: tuple[str, ...] = ()  # names of siblings
    step_id: str | None = None
    step_digest: str | None = None  # of the step's text, so that a changed step runs again


@dataclass(frozen=True, slots=True)
class Lease:
    """A runner's right to write for one agent, void once the agent's epoch moves on."""

    agent_id: str
    run_id: str
    epoch: int


@dataclass(frozen=True, slots=True)
class Save:
    """One version of a plan, the same wherever it is copied. The latest by `rank` is the plan's text."""

    id: str
    plan_id: str
    title: str
    content: str
    author: str
    saved_at: float

    @property
    def rank(self) -> tuple[float, str]:
        return self.saved_at, self.id


def clean_text(text: str) -> str:
    """Text that every database and encoder accepts: split surrogates joined, lone ones and NULs replaced."""
    if text.isascii() and "\0" not in text:
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "\ufffd")


def new_id() -> str:
    return secrets.token_hex(8)
