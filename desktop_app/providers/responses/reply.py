"""Assembles one reply from a stream's events or from a whole response."""

from desktop_app.domain.messages import Finish
from desktop_app.providers.http.reply import WINDOW_FULL, Assembler, Counts
from desktop_app.providers.http.values import Json, count, mapping, mappings, string
from desktop_app.providers.protocol import Listener

_TEXT_DELTAS = ("response.output_text.delta", "response.refusal.delta")
_REASONING_DELTAS = ("response.reasoning_summary_text.delta", "response.reasoning_text.delta")
_ENDINGS = ("response.completed", "response.incomplete")
_FINISHES = {
    "completed": Finish.DONE,
    "max_output_tokens": Finish.LENGTH,
    "max_tokens": Finish.LENGTH,
    "content_filter": Finish.REFUSED,
}


class ResponseAssembler(Assembler):
    """Builds the reply from the finished items, whose encrypted content alone is whole. Deltas are only shown."""

    def __init__(self, listener: Listener) -> None:
        super().__init__(listener)
        self._items: list[Json] = []
        self._usage: Json = {}
        self._passage: object = None
        self._items_size = 0

    @property
    def size(self) -> int:
        return max(self._size, self._items_size)  # the items repeat the deltas

    def error_in(self, payload: Json) -> object:
        response = mapping(payload.get("response")) or payload
        if response.get("error"):
            return {"error": response["error"]}
        if payload.get("type") == "error":
            return payload
        if "context_window" in _why_incomplete(response):
            return WINDOW_FULL
        status = response.get("status")
        return f"the reply ended with the status {status!r}" if status in ("failed", "cancelled") else None

    def is_whole_reply(self, payload: Json) -> bool:
        return payload.get("object") == "response"

    def add(self, payload: Json) -> bool:
        kind = payload.get("type")
        delta = string(payload.get("delta"))
        if kind in _TEXT_DELTAS or kind in _REASONING_DELTAS:
            passage = (kind, payload.get("output_index"), payload.get("summary_index"))
            emit = self._emit if passage == self._passage else self._emit_paragraph
            self._passage = passage
            return emit(delta) if kind in _TEXT_DELTAS else emit(reasoning=delta)
        if kind == "response.output_item.done":
            self._items.append(mapping(payload.get("item")))
            self._items_size += len(repr(self._items[-1]))
        elif kind in _ENDINGS or self.is_whole_reply(payload):
            self._end(mapping(payload.get("response")) or payload, string(kind).removeprefix("response."))
        else:
            self._size += len(delta) or int(kind == "response.output_item.added")
            return bool(delta) or kind == "response.output_item.added"
        return True

    def _end(self, response: Json, event: str) -> None:
        self.closed = True
        self._usage = mapping(response.get("usage"))
        # An item that the length limit cut is only in the response.
        self._items = max(self._items, mappings(response.get("output")), key=len)
        self._items_size = len(repr(self._items))
        self._stop(_why_incomplete(response) or string(response.get("status")) or event, _FINISHES)

    def _conclude(self) -> tuple[Json, Counts]:
        kept = [stored for number, item in enumerate(self._items) if (stored := self._keep(number, item))]
        if texts := [_text_of(item["content"]) for item in kept if item["type"] == "message"]:
            self._text = ["\n\n".join(filter(None, texts))]
        elif any(self._text):  # a server that finished no item
            kept = []
        if not any(self._reasoning):
            thoughts = (item for item in self._items if item.get("type") == "reasoning")
            parts = (part for item in thoughts for part in mappings(item.get("summary") or item.get("content")))
            self._reasoning = ["\n\n".join(string(part.get("text")) for part in parts)]
        usage = self._usage
        details = mapping(self._usage.get("input_tokens_details"))
        cache = count(details.get("cached_tokens")), count(details.get("cache_write_tokens"))
        counts = Counts(count(usage.get("input_tokens")), count(usage.get("output_tokens")), *cache)
        return {"items": kept} if kept else {}, counts

    def _keep(self, number: int, item: Json) -> Json | None:
        """Return the part of an item to send back later. A call is stored apart, so only its place and ID are kept."""
        match item.get("type"):
            case "message":
                content = mappings(item.get("content"))
                if any(part.get("type") == "refusal" for part in content):
                    self._finish = Finish.REFUSED
                return _only(item, "type", "id", "role", "status", "phase") | {"content": content}
            case "reasoning" if item.get("encrypted_content") or item.get("content"):  # an ID alone names nothing
                return {"summary": []} | _only(item, "type", "id", "summary", "content", "encrypted_content")
            case "function_call":
                function = _only(item, "name", "arguments")
                self._calls.add({"index": number, "id": item.get("call_id"), "function": function})
                return _only(item, "type", "id")
        return None


def _why_incomplete(response: Json) -> str:
    return string(mapping(response.get("incomplete_details")).get("reason"))


def _only(item: Json, *names: str) -> Json:
    return {name: item[name] for name in names if item.get(name)}


def _text_of(content: list[Json]) -> str:
    return "".join(string(part.get("text")) or string(part.get("refusal")) for part in content)
