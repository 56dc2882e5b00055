"""The parts of a request's body that every format needs."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby

import pydantic_core

from desktop_app.domain.messages import Entry, EntryKind, Image

# Many servers refuse a message with no content.
BLANK_REPLY = "(no reply)"
BLANK_RESULT = "(no output)"
BLANK_MESSAGE = "(no message)"
ONLY_IMAGES = "(an image)"


def encoded(body: object) -> bytes:
    """Encode a body as JSON. Equal histories give equal bytes, which a server's prompt cache matches on."""
    try:
        return pydantic_core.to_json(body)  # several times as fast
    except pydantic_core.PydanticSerializationError:  # half of a surrogate pair, from a file's name or a schema
        return json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def turns(history: Iterable[Entry]) -> Iterator[Entry]:
    """Yield the history with the user's neighbouring entries joined: some chat templates need alternating roles."""
    for from_user, entries in groupby(history, lambda entry: entry.kind not in (EntryKind.REPLY, EntryKind.RESULT)):
        if from_user:
            joined = list(entries)
            text = "\n\n".join(entry.text for entry in joined if entry.text.strip())
            images = [image for entry in joined for image in entry.images]
            yield Entry.of(EntryKind.MESSAGE, text or (ONLY_IMAGES if images else BLANK_MESSAGE), images=images)
        else:
            yield from entries


def result_text(result: Entry) -> str:
    if result.text.strip():
        return result.text
    return ONLY_IMAGES if result.images else BLANK_RESULT


def data_url(image: Image) -> str:
    return f"data:{image.media_type};base64,{image.data}"
