"""The entries of an agent's history."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any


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


class ResultStatus(StrEnum):
    OK = "ok"
    ERROR = "error"
    UNKNOWN = "unknown"  # a side effect was begun and its end was not seen


class Finish(StrEnum):
    DONE = "done"
    LENGTH = "length"
    REFUSED = "refused"  # by the provider's content filter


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
    outcome: ResultStatus = ResultStatus.OK
    detail: dict[str, Any] = field(default_factory=dict)  # what the engine notes for itself
    id: int = 0
    at: float = 0.0


def clean_text(text: str) -> str:
    """Text that every database and encoder accepts: split surrogates joined, lone ones and NULs replaced."""
    if text.isascii() and "\0" not in text:
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "\ufffd")
