"""The parts of a request's body that every format needs."""

import json
from collections.abc import Iterable, Iterator

import pydantic_core

from desktop_app.domain.messages import Entry, EntryKind, Image
from desktop_app.providers.http.values import Json

# Many servers refuse a message with no content.
BLANK_REPLY = "(no reply)"
BLANK_RESULT = "(no output)"
BLANK_MESSAGE = "(no message)"
ONLY_IMAGES = "(an image)"
_NOT_THE_USERS = (EntryKind.REPLY, EntryKind.RESULT)


def encoded(body: object) -> bytes:
    """Encode a body as JSON. Equal histories give equal bytes, which a server's prompt cache matches on."""
    try:
        return pydantic_core.to_json(body)  # several times as fast
    except pydantic_core.PydanticSerializationError:  # half of a surrogate pair, from a file's name or a schema
        return json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def with_list(body: Json, name: str, items: Iterable[bytes]) -> bytes:
    """Encode a body that is not empty, with one more field: a list of items that are already encoded."""
    return b"".join([encoded(body)[:-1], b',"', name.encode(), b'":[', b",".join(items), b"]}"])


def turns(history: Iterable[Entry]) -> Iterator[Entry]:
    """Yield the history with the user's neighbouring entries joined: some chat templates need alternating roles."""
    users: list[Entry] = []
    for entry in history:
        if entry.kind not in _NOT_THE_USERS:
            users.append(entry)
            continue
        if users:
            yield _joined(users)
            users = []
        yield entry
    if users:
        yield _joined(users)


def _joined(entries: list[Entry]) -> Entry:
    text = "\n\n".join(entry.text for entry in entries if entry.text.strip())
    images = [image for entry in entries for image in entry.images]
    return Entry.of(EntryKind.MESSAGE, text or (ONLY_IMAGES if images else BLANK_MESSAGE), images=images)


def result_text(result: Entry) -> str:
    if result.text.strip():
        return result.text
    return ONLY_IMAGES if result.images else BLANK_RESULT


def data_url(image: Image) -> str:
    return f"data:{image.media_type};base64,{image.data}"
