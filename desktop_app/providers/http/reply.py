"""The base of the assemblers, which build one reply from a response's payloads."""

import dataclasses
import json
import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from desktop_app.domain.agents import Usage
from desktop_app.domain.messages import Call, Entry, Finish, clean_text
from desktop_app.providers.http.calls import CallAssembler
from desktop_app.providers.http.values import Json
from desktop_app.providers.protocol import Listener, Response, ToolSpec
from desktop_app.providers.text import stray_calls, thinking

BYTES_PER_TOKEN = 4
# What a stop for want of context is reported as, so that it is sorted like any other overflow.
WINDOW_FULL = {"code": "context_length_exceeded", "message": "the reply reached the end of the context window"}
_UNCLEAR_CALL = (
    "This call was not run, because it was written in the text of your reply. Make it again as a real tool call, "
    "with nothing after it. If you only meant to quote it, put it in a code block."
)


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
        self._reason = ""  # the server's own word for the finish
        self._size = 0  # in bytes, of all but the calls
        self._shown = thinking.Splitter()

    @property
    def size(self) -> int:
        return self._size + self._calls.size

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

    def note_missing_reason(self) -> None:
        """Take the end of a reply that has no finish reason, from a model that usually gives one."""
        self._stop("", {})

    def finish(self, history: Sequence[Entry], request_bytes: int, tools: Sequence[ToolSpec] = ()) -> Response:
        native, counts = self._conclude()
        reasoning = "".join(self._reasoning)
        whole = "".join(self._text)
        text, thought = thinking.split(whole, may_lack_opening=not reasoning)
        text, calls = self._with_calls(text, history, tools)
        if text != whole:  # the formats' own copies of the text would bring the tags back
            native = {name: value for name, value in native.items() if name not in ("items", "blocks", "prefix")}
        reply = Entry.reply(
            text=clean_text(text),
            reasoning=clean_text("\n\n".join(filter(None, [reasoning, thought]))),
            calls=calls,
            finish=self._finish,
            # A character may have been split between two pieces of a field.
            native=json.loads(clean_text(json.dumps(native, ensure_ascii=False))) if native else {},
        )
        warnings: tuple[str, ...] = ()
        if self._finish is Finish.UNKNOWN:
            reason = f"the reason {self._reason[:60]!r}" if self._reason else "no reason"
            warnings = (f"The server stopped a reply with {reason}, so it was not taken as finished.",)
        output = counts.output or _estimate(_size(reply))
        if not counts.input:
            usage = Usage(_estimate(request_bytes), output, cost=counts.cost)
            return Response(reply, usage, usage_reported=False, warnings=warnings)
        usage = Usage(counts.input, output, counts.cache_reads, counts.cost)
        return Response(reply, usage, cache_writes=counts.cache_writes, warnings=warnings)

    def _with_calls(
        self, text: str, history: Sequence[Entry], tools: Sequence[ToolSpec]
    ) -> tuple[str, tuple[Call, ...]]:
        """Finish the calls. A reply with none may have some in its text, which are taken out of it."""
        stray = stray_calls.find(text, tools) if tools and self._calls.is_empty else None
        if stray:
            self._calls = CallAssembler()
            for index, (name, arguments) in enumerate(stray.calls):
                self._calls.add({"index": index, "function": {"name": name, "arguments": arguments}})
        calls = self._calls.finish(self._finish, (call.id for entry in history for call in entry.calls))
        if stray is None:
            return text, calls
        if stray.is_clear:
            return stray.before, calls
        return text, tuple(dataclasses.replace(call, fault=call.fault or _UNCLEAR_CALL) for call in calls)

    def _stop(self, reason: str, finishes: Mapping[str, Finish]) -> None:
        """Take the server's finish reason. Only one that is listed as such means a finished reply."""
        self.finished = True
        if self._finish is Finish.DONE:  # a gateway may close with "stop" after the real reason
            self._reason = reason
            self._finish = finishes.get(reason.partition(":")[0], Finish.UNKNOWN)

    def partial(self, request_bytes: int) -> Response:
        """Give what there is of a reply that broke off. An output count from its start is out of date."""
        response = self.finish((), request_bytes)
        output = max(response.usage.output_tokens, _estimate(_size(response.reply)))
        return dataclasses.replace(response, usage=dataclasses.replace(response.usage, output_tokens=output))

    def _emit(self, text: str = "", reasoning: str = "") -> bool:
        if not text and not reasoning:
            return False
        if text:
            self._text.append(text)
        if reasoning:
            self._reasoning.append(reasoning)
        self._size += len((text + reasoning).encode(errors="replace"))
        text, thought = self._shown.feed(text)
        self._listener(clean_text(text), clean_text(reasoning + thought))
        return True

    def _emit_paragraph(self, text: str = "", reasoning: str = "") -> bool:
        """Begin a passage, with a blank line after any earlier one."""
        return self._emit(
            f"\n\n{text}" if text and self._text else text,
            f"\n\n{reasoning}" if reasoning and self._reasoning else reasoning,
        )


def _size(reply: Entry) -> int:
    texts = (reply.text, reply.reasoning, *(call.name + call.arguments for call in reply.calls))
    return sum(len(text.encode()) for text in texts)


def _estimate(size: int) -> int:
    return math.ceil(size / BYTES_PER_TOKEN)
