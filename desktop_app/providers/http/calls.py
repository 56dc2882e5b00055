"""Assembles tool calls from fragments whose index and ID cannot be trusted."""

import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NoReturn

from desktop_app.domain.messages import Call, Finish, clean_text
from desktop_app.providers.http.values import Json, mapping, overlay, string

_STANDARD_FIELDS = ("index", "id", "type", "function")
_UNNAMED = "unnamed"
_QUOTED_CHARACTERS = 200


@dataclass(slots=True)
class _Part:
    """One fragment, or the call that the fragments so far add up to."""

    index: int | None
    id: str
    name: str
    arguments: str
    native: Json = field(default_factory=dict)

    @property
    def whole(self) -> bool:
        return self.arguments.rstrip().endswith("}") and _parse(self.arguments) is not None


class CallAssembler:
    def __init__(self) -> None:
        self._calls: list[_Part] = []

    def add(self, fragment: Json) -> bool:
        """Take one item of `tool_calls`, and say whether it held a name or arguments."""
        part = _read(fragment)
        call = self._candidate(part)
        if call is None:
            self._calls.append(part)
        elif _starts_another(call, part):
            if part.arguments and not part.name:  # its name came in a fragment that looked like a repeat
                part.name = call.name
            self._calls.append(part)
        else:
            _extend(call, part)
        return bool(part.name or part.arguments)

    def finish(self, finish: Finish, used_ids: Iterable[str]) -> tuple[Call, ...]:
        parts = [part for part in self._calls if part.name or part.arguments.strip()]
        taken = set(used_ids) if parts else set()
        calls = []
        for part in parts:
            call_id = clean_text(part.id)
            while not call_id or call_id in taken:
                call_id = secrets.token_hex(5)[:9]  # Mistral's chat templates take nine letters and digits, no more
            taken.add(call_id)
            arguments = _valid_arguments(part.arguments)
            fault = _fault(part, arguments, finish, last=part is parts[-1])
            name = clean_text(part.name) or _UNNAMED
            calls.append(Call(call_id, name, arguments if arguments and not fault else "{}", fault, part.native))
        return tuple(calls)

    def _candidate(self, part: _Part) -> _Part | None:
        """Find the call that a fragment would continue, going by its index and ID."""
        calls = [call for call in self._calls if part.index in (None, call.index)]
        if not calls and not part.name:  # a new index on the rest of an unfinished call
            calls = [call for call in self._calls[-1:] if part.id in ("", call.id) and not call.whole]
        calls = [call for call in calls if part.id and call.id == part.id] or calls
        return calls[-1] if calls else None


def _read(fragment: Json) -> _Part:
    function = mapping(fragment.get("function"))
    index = fragment.get("index")
    arguments = function.get("arguments")
    if not isinstance(arguments, str):
        arguments = "" if arguments is None else json.dumps(arguments, ensure_ascii=False)
    native = {name: value for name, value in fragment.items() if name not in _STANDARD_FIELDS and value is not None}
    name = string(function.get("name"))
    return _Part(index if isinstance(index, int) else None, string(fragment.get("id")), name, arguments, native)


def _starts_another(call: _Part, part: _Part) -> bool:
    new_id = bool(part.id and call.id and part.id != call.id)
    if part.name and call.name and part.name != call.name:
        rest_of_name = call.id and not part.id and not call.arguments
        return not rest_of_name
    arguments = part.arguments.strip()
    if not arguments:
        return new_id
    if not arguments.startswith("{"):  # the middle of some arguments, unless it is a whole call with bad ones
        return bool(part.name) and call.whole
    if new_id and part.name:
        return True
    return call.whole and not _restates(call, part)


def _restates(call: _Part, part: _Part) -> bool:
    """Tell whether a fragment gives a call's arguments afresh: after a placeholder, or once more at the end."""
    if call.arguments == "{}" and not part.name:
        return True
    same_call = part.id == call.id if part.id else not part.name
    return same_call and part.arguments == call.arguments


def _extend(call: _Part, part: _Part) -> None:
    call.id = call.id or part.id
    if part.name != call.name:
        call.name += part.name
    if part.arguments.lstrip().startswith("{") and call.whole:
        call.arguments = part.arguments
    else:
        call.arguments += part.arguments
    overlay(call.native, part.native)


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


def _parse(arguments: str) -> Json | None:
    try:
        parsed = json.loads(arguments, parse_constant=_refuse_constant)
    except (ValueError, RecursionError):
        return None
    return parsed if isinstance(parsed, dict) else None


def _valid_arguments(arguments: str) -> str | None:
    """Return arguments that are a JSON object, or None. Their spelling is kept, so that a prompt cache matches."""
    if not arguments.strip():
        return "{}"
    parsed = _parse(arguments)
    if parsed is None:
        return None
    unescaped = json.dumps(parsed, ensure_ascii=False)
    cleaned = clean_text(unescaped)
    return arguments if cleaned == unescaped else cleaned


def _fault(part: _Part, arguments: str | None, finish: Finish, *, last: bool) -> str:
    if finish is Finish.REFUSED:
        return "This call was not run, because the provider's content filter stopped the reply."
    # Even if it parses: a server may close the brackets of a call that it cut.
    if finish is Finish.LENGTH and last:
        return "This call was cut off by the output length limit and was not run; make it again in smaller parts."
    if not part.name:
        return "This call named no tool and was not run; make it again with a tool's name."
    if arguments is None:
        start = clean_text(part.arguments[:_QUOTED_CHARACTERS])
        return f"This call was not run, because its arguments are not a valid JSON object. They began: {start}"
    return ""
