"""Adapts a history that several models have written to the model that gets it next."""

import dataclasses
import hashlib
import re
from collections.abc import Iterable

from desktop_app.domain.messages import Call, Entry, EntryKind

_AUTHOR = "author"  # among a stored reply's provider fields
_PORTABLE_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")
_MISTRAL_ID = re.compile(r"[A-Za-z0-9]{9}")
_NOT_IN_A_NAME = re.compile(r"[^A-Za-z0-9_-]")
_LONGEST_NAME = 64
_REPLY = EntryKind.REPLY  # looking a member up costs more than the rest of the loop that compares with it


def signed(reply: Entry, author: str) -> Entry:
    """Mark a reply with its author, which names the model together with its endpoint."""
    return dataclasses.replace(reply, native={**reply.native, _AUTHOR: author})


def for_model(history: Iterable[Entry], author: str) -> list[Entry]:
    """Adapt a history to the model `author`.

    Its own replies go back as they came. Another's lose their reasoning and signatures, which it would refuse.
    Nothing stored changes, so a model that the conversation returns to finds its own again.
    """
    fitted: list[Entry] = []
    new_ids: dict[str | None, str] = {}
    for entry in history:
        if entry.kind == _REPLY:
            if author not in entry.forms:
                entry.forms[author] = _reply_for(entry, author)
            entry, renamed = entry.forms[author]
            if renamed:
                new_ids |= renamed
        elif entry.call_id in new_ids:
            entry = entry.with_call_id(new_ids[entry.call_id])
        fitted.append(entry)
    return fitted


def _reply_for(reply: Entry, author: str) -> tuple[Entry, dict[str, str]]:
    """Adapt one reply, and give the new IDs of its calls that needed one."""
    native = dict(reply.native)
    new_ids = {}
    if native.pop(_AUTHOR, None) != author:
        reply = without_native(reply)
        native = {}
        acceptable = _MISTRAL_ID if "stral" in author.lower() else _PORTABLE_ID
        new_ids = {call.id: _short_id(call.id) for call in reply.calls if not acceptable.fullmatch(call.id)}
    calls = tuple(_with_valid_names(call, new_ids.get(call.id, call.id)) for call in reply.calls)
    return dataclasses.replace(reply.with_calls(calls), native=native), new_ids


def without_native(entry: Entry) -> Entry:
    calls = tuple(dataclasses.replace(call, native={}) for call in entry.calls)
    return dataclasses.replace(entry.with_calls(calls), native={})


def _with_valid_names(call: Call, call_id: str) -> Call:
    """Give a call this ID and a valid name. A model can invent a name that even its own provider refuses."""
    name = _NOT_IN_A_NAME.sub("_", call.name)[:_LONGEST_NAME]
    return call if (call_id, name) == (call.id, call.name) else dataclasses.replace(call, id=call_id, name=name)


def _short_id(call_id: str) -> str:
    return hashlib.sha256(call_id.encode()).hexdigest()[:9]
