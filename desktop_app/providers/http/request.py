"""The parts of a request's body that every format needs."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby

from desktop_app.domain.messages import Entry, EntryKind

# Many servers refuse a message with no content.
BLANK_REPLY = "(no reply)"
BLANK_RESULT = "(no output)"
BLANK_MESSAGE = "(no message)"


def encoded(body: object) -> bytes:
    """Encode a body as JSON. Equal histories give equal bytes, which a server's prompt cache matches on."""
    return json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def turns(history: Iterable[Entry]) -> Iterator[Entry]:
    """Yield the history with the user's neighbouring entries joined: some chat templates need alternating roles."""
    for from_user, entries in groupby(history, lambda entry: entry.kind not in (EntryKind.REPLY, EntryKind.RESULT)):
        if from_user:
            text = "\n\n".join(entry.text for entry in entries if entry.text.strip())
            yield Entry.of(EntryKind.MESSAGE, text or BLANK_MESSAGE)
        else:
            yield from entries


def result_text(result: Entry) -> str:
    return result.text if result.text.strip() else BLANK_RESULT
