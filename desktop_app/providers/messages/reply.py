"""Assembles one reply from a stream's events or from a whole message."""

from dataclasses import dataclass, field

from desktop_app.domain.messages import Finish
from desktop_app.providers.http.reply import WINDOW_FULL, Assembler, Counts
from desktop_app.providers.http.values import Json, count, mapping, mappings, overlay, string
from desktop_app.providers.messages.request import THINKING_BLOCKS
from desktop_app.providers.protocol import Listener

_FINISHES = {
    **dict.fromkeys(("end_turn", "tool_use", "stop_sequence"), Finish.DONE),
    "max_tokens": Finish.LENGTH,
    "refusal": Finish.REFUSED,
}
_BLOCK_SIZE = 40  # bytes, so that endless empty blocks reach the limit too
_STREAMED = ("text", "thinking", "signature", "partial_json")


@dataclass(slots=True)
class _Block:
    start: Json
    pieces: dict[str, list[str]] = field(default_factory=dict)

    def whole(self, name: str) -> str:
        return "".join(self.pieces.get(name, ()))


class MessageAssembler(Assembler):
    def __init__(self, listener: Listener, prefix: str) -> None:
        super().__init__(listener)
        self._prefix = prefix
        self._blocks: list[_Block] = []
        self._open: dict[int, _Block] = {}
        self._usage: Json = {}

    def error_in(self, payload: Json) -> object:
        if payload.get("error"):
            return payload
        reason = (mapping(payload.get("delta")) or payload).get("stop_reason")
        if reason == "model_context_window_exceeded":
            overlay(self._usage, mapping(payload.get("usage")))  # the reply is paid for all the same
            return WINDOW_FULL
        return f"the reply ended with the reason {reason!r}" if reason == "schema_enforcement_failed" else None

    def is_whole_reply(self, payload: Json) -> bool:
        return payload.get("type") == "message"

    def add(self, payload: Json) -> bool:
        match payload.get("type"):
            case "message_start":
                overlay(self._usage, mapping(mapping(payload.get("message")).get("usage")))
            case "content_block_start":
                self._start(count(payload.get("index")), mapping(payload.get("content_block")))
            case "content_block_delta" if block := self._open.get(count(payload.get("index"))):
                return self._extend(block, mapping(payload.get("delta")))
            case "message_delta":
                self._end(mapping(payload.get("delta")), payload)
            case "message_stop":
                if not self.finished:
                    self._stop("", _FINISHES)
                self.closed = True
            case "message":
                for index, whole in enumerate(mappings(payload.get("content"))):
                    self._start(index, whole)
                self._end(payload, payload)
                if not self.finished:
                    self._stop("", _FINISHES)
            case _:
                return False
        return True

    def _start(self, index: int, start: Json) -> None:
        block = _Block(start)
        self._blocks.append(block)
        self._open[index] = block
        self._size += _BLOCK_SIZE + len(str(start.get("input") or start.get("data") or ""))
        self._extend(block, start)

    def _extend(self, block: _Block, delta: Json) -> bool:
        pieces = {name: piece for name in _STREAMED if (piece := string(delta.get(name)))}
        # Neighbouring text blocks are parts of one passage.
        follows_text = "text" in pieces and len(self._blocks) > 1 and self._blocks[-2].start.get("type") == "text"
        emit = self._emit if block.pieces or follows_text else self._emit_paragraph
        emit(pieces.get("text", ""), pieces.get("thinking", ""))
        self._size += len(pieces.get("partial_json", "")) + len(pieces.get("signature", ""))
        for name, piece in pieces.items():
            block.pieces.setdefault(name, []).append(piece)
        return bool(pieces)

    def _end(self, ending: Json, payload: Json) -> None:
        overlay(self._usage, mapping(payload.get("usage")))  # counts are running totals
        if reason := string(ending.get("stop_reason")):
            self._stop(reason, _FINISHES)
            self._emit_paragraph(string(mapping(ending.get("stop_details")).get("explanation")))

    def _conclude(self) -> tuple[Json, Counts]:
        kept = [stored for number, block in enumerate(self._blocks) if (stored := self._keep(number, block))]
        has_thinking = any(block["type"] in THINKING_BLOCKS for block in kept)
        fresh, reads, writes, output = (
            count(self._usage.get(f"{name}_tokens"))
            for name in ("input", "cache_read_input", "cache_creation_input", "output")
        )
        native = {"prefix": self._prefix, "blocks": kept} if has_thinking else {}
        return native, Counts(fresh + reads + writes, output, reads, writes)

    def _keep(self, number: int, block: _Block) -> Json | None:
        """Return the part of a block to send back later. A call is stored apart, so only its place is kept."""
        start = block.start
        match kind := start.get("type"):
            case "text":
                return {"type": kind, "text": block.whole("text")}
            case "thinking" if block.whole("signature") or self._finish is Finish.DONE:  # one that was cut is unsigned
                return {"type": kind, "thinking": block.whole("thinking"), "signature": block.whole("signature")}
            case "redacted_thinking":
                return {"type": kind, "data": string(start.get("data"))}
            case "tool_use":
                function = {"name": start.get("name"), "arguments": block.whole("partial_json") or start.get("input")}
                self._calls.add({"index": number, "id": start.get("id"), "function": function})
                return {"type": kind}
        return None
