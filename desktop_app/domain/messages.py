"""The entries of an agent's history. Each is a list of typed parts."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

_NOT_THE_PERSON = " (not from the person):"


class EntryKind(StrEnum):
    PROMPT = "prompt"  # the task
    MESSAGE = "message"  # from a person
    AGENT_MESSAGE = "agent_message"  # from another agent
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
    UNKNOWN = "unknown"  # the server stopped it for a reason that is not known to mean "finished"


@dataclass(frozen=True, slots=True)
class Text:
    text: str


@dataclass(frozen=True, slots=True)
class Image:
    media_type: str
    data: str  # in base64


@dataclass(frozen=True, slots=True)
class Reasoning:
    text: str


@dataclass(frozen=True, slots=True)
class Call:
    id: str  # unique within its agent's history
    name: str
    arguments: str  # always a JSON object
    fault: str = ""  # why the call must not run; the model gets this as its result
    native: dict[str, Any] = field(default_factory=dict)  # provider fields, sent back unchanged


@dataclass(frozen=True, slots=True)
class Result:
    """Marks an entry as the answer to a call. The entry's other parts are the answer's content."""

    call_id: str
    status: ResultStatus = ResultStatus.OK


Part = Text | Image | Reasoning | Call | Result


@dataclass(frozen=True)
class Entry:
    """One message of an agent's history."""

    kind: EntryKind
    parts: tuple[Part, ...] = ()
    finish: Finish = Finish.DONE
    native: dict[str, Any] = field(default_factory=dict)  # provider fields, sent back unchanged
    detail: dict[str, Any] = field(default_factory=dict)  # what the engine notes for itself
    commit: str | None = None  # of the agent's files when it gave this reply
    id: int = 0
    at: float = 0.0

    @classmethod
    def of(
        cls, kind: EntryKind, text: str = "", *, images: Iterable[Image] = (), detail: dict[str, Any] | None = None
    ) -> Self:
        """Make an entry that is neither a reply nor a result."""
        return cls(kind, (*_text_parts(text), *images), detail=detail or {})

    @classmethod
    def reply(
        cls,
        text: str = "",
        reasoning: str = "",
        calls: Iterable[Call] = (),
        finish: Finish = Finish.DONE,
        native: dict[str, Any] | None = None,
    ) -> Self:
        thoughts = (Reasoning(reasoning),) if reasoning else ()
        return cls(EntryKind.REPLY, (*thoughts, *_text_parts(text), *calls), finish, native or {})

    @classmethod
    def result(
        cls,
        text: str = "",
        *,
        call_id: str,
        status: ResultStatus = ResultStatus.OK,
        images: Iterable[Image] = (),
        detail: dict[str, Any] | None = None,
    ) -> Self:
        return cls(EntryKind.RESULT, (Result(call_id, status), *_text_parts(text), *images), detail=detail or {})

    @cached_property
    def text(self) -> str:
        return "".join([part.text for part in self.parts if isinstance(part, Text)])

    @property
    def reasoning(self) -> str:
        return "".join([part.text for part in self.parts if isinstance(part, Reasoning)])

    @cached_property
    def calls(self) -> tuple[Call, ...]:
        return tuple([part for part in self.parts if isinstance(part, Call)])

    @cached_property
    def images(self) -> tuple[Image, ...]:
        return tuple([part for part in self.parts if isinstance(part, Image)])

    @cached_property
    def forms(self) -> dict[object, Any]:
        """What this entry has been turned into for a request, by purpose. Every later request sends it again."""
        return {}

    @cached_property
    def call_id(self) -> str | None:
        """The call that this entry answers, if it is a result."""
        return self.parts[0].call_id if self.parts and isinstance(self.parts[0], Result) else None

    @property
    def sender_id(self) -> str | None:
        """The agent that wrote this message, or whose end this notice reports."""
        return self.detail.get("sender_id")

    @property
    def status(self) -> ResultStatus:
        return self.parts[0].status if self.parts and isinstance(self.parts[0], Result) else ResultStatus.OK

    def with_text(self, text: str) -> Self:
        leading = [part for part in self.parts if isinstance(part, Result | Reasoning)]
        trailing = [part for part in self.parts if isinstance(part, Image | Call)]
        return replace(self, parts=(*leading, *_text_parts(text), *trailing))

    def without_images(self, note: str) -> Self:
        """Put a note in place of the images, if there are any."""
        if not self.images:
            return self
        bare = replace(self, parts=tuple([part for part in self.parts if not isinstance(part, Image)]))
        return bare.with_text(f"{self.text}\n{note}".lstrip("\n"))

    def with_calls(self, calls: Iterable[Call]) -> Self:
        return replace(self, parts=(*(part for part in self.parts if not isinstance(part, Call)), *calls))

    def with_call_id(self, call_id: str) -> Self:
        """Make this result the answer to another call."""
        return replace(self, parts=(Result(call_id, self.status), *self.parts[1:]))


def _text_parts(text: str) -> tuple[Text, ...]:
    return (Text(text),) if text else ()


def from_agent(name: str, relation: str, text: str) -> str:
    """Word an agent's message. Every line is quoted, so that none can pass for the person's or Retinue's."""
    heading = f"Message from your {relation}, the agent {' '.join(name.split())}{_NOT_THE_PERSON}"
    return "\n".join([heading, *(f"> {line}" for line in text.strip().splitlines())])


def split_agent_message(message: str) -> tuple[str, str]:
    """Undo `from_agent`, and return who wrote it and the text."""
    heading, *quoted = message.split("\n")
    sender = heading.removesuffix(_NOT_THE_PERSON).partition(", the agent ")[2]
    return sender, "\n".join(line.removeprefix("> ") for line in quoted)


def clean_text(text: str) -> str:
    """Make text safe for every database and encoder: join split surrogates, and replace lone ones and NULs."""
    if text.isascii() and "\0" not in text:
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "\ufffd")
