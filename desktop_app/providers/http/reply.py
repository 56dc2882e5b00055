"""The base of the assemblers, which build one reply from a response's payloads."""

import dataclasses
import json
import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from desktop_app.domain.agents import Usage
from desktop_app.domain.messages import Entry, Finish, clean_text
from desktop_app.providers.http.calls import CallAssembler
from desktop_app.providers.http.values import Json
from desktop_app.providers.protocol import Listener, Response

_BYTES_PER_TOKEN = 4


@dataclass(frozen=True, slots=True)
class Counts:
    """Token counts as the server reported them. No prompt is empty, so an input of zero is a placeholder."""

    input: int  # cache reads and writes included
    output: int
    cache_reads: int = 0
    cache_writes: int = 0
    cost: float | None = None


class Assembler(ABC):
    done_is_enough = False  # "[DONE]" ends a reply that had no finish reason

    def __init__(self, listener: Listener) -> None:
        self.begun = False  # the model has written something
        self.finished = False  # a finish reason has come
        self.closed = False  # and so has the stream's last event
        self._listener = listener
        self._finish = Finish.DONE
        self._text: list[str] = []
        self._reasoning: list[str] = []
        self._calls = CallAssembler()

    @abstractmethod
    def add(self, payload: Json) -> bool:
        """Take one event or a whole reply, and say whether it moved the reply on."""

    @abstractmethod
    def error_in(self, payload: Json) -> object:
        """Return the error that a payload carries in spite of a successful status, or None."""

    @abstractmethod
    def is_whole_reply(self, payload: Json) -> bool:
        """Tell whether a body that is no stream is a reply in this format."""

    @abstractmethod
    def _conclude(self) -> tuple[Json, Counts]:
        """Hand over any calls that are still held, and give the provider fields and the counts."""

    def finish(self, history: Sequence[Entry], request_bytes: int) -> Response:
        native, counts = self._conclude()
        reply = Entry.reply(
            text=clean_text("".join(self._text)),
            reasoning=clean_text("".join(self._reasoning)),
            calls=self._calls.finish(self._finish, (call.id for entry in history for call in entry.calls)),
            finish=self._finish,
            # A character may have been split between two pieces of a field.
            native=json.loads(clean_text(json.dumps(native, ensure_ascii=False))) if native else {},
        )
        output = counts.output or _estimate(_size(reply))
        if not counts.input:
            return Response(reply, Usage(_estimate(request_bytes), output, cost=counts.cost), usage_reported=False)
        usage = Usage(counts.input, output, counts.cache_reads, counts.cost)
        return Response(reply, usage, cache_writes=counts.cache_writes)

    def partial(self, request_bytes: int) -> Response:
        """Give what there is of a reply that broke off. An output count from its start is out of date."""
        response = self.finish((), request_bytes)
        output = max(response.usage.output_tokens, _estimate(_size(response.reply)))
        return dataclasses.replace(response, usage=dataclasses.replace(response.usage, output_tokens=output))

    def _emit(self, text: str = "", reasoning: str = "") -> bool:
        if not text and not reasoning:
            return False
        self._text.append(text)
        self._reasoning.append(reasoning)
        self._listener(clean_text(text), clean_text(reasoning))
        return True

    def _emit_paragraph(self, text: str = "", reasoning: str = "") -> bool:
        """Begin a passage, with a blank line after any earlier one."""
        return self._emit(
            f"\n\n{text}" if text and any(self._text) else text,
            f"\n\n{reasoning}" if reasoning and any(self._reasoning) else reasoning,
        )


def _size(reply: Entry) -> int:
    texts = (reply.text, reply.reasoning, *(call.name + call.arguments for call in reply.calls))
    return sum(len(text.encode()) for text in texts)


def _estimate(size: int) -> int:
    return math.ceil(size / _BYTES_PER_TOKEN)
