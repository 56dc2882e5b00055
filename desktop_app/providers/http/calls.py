"""Assembles tool calls from fragments whose index and ID cannot be trusted."""

import json
import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NoReturn

from desktop_app.domain.messages import Call, Finish, clean_text
from desktop_app.providers.http.values import Json, mapping, overlay, string

_STANDARD_FIELDS = ("index", "id", "type", "function")
_UNNAMED = "unnamed"
_QUOTED_CHARACTERS = 200
_SIGNIFICANT = re.compile(r'\\.?|["{}]', re.DOTALL)


class _Arguments:
    """Arguments that arrive in pieces. Each piece is scanned once, so asking whether they are whole stays cheap."""

    def __init__(self, text: str) -> None:
        self.pieces = [text] if text else []
        self._scanned = 0
        self._depth = 0
        self._closings = 0  # of the outermost brace
        self._in_string = False
        self._escape = ""

    def close_once(self) -> bool:
        for piece in self.pieces[self._scanned :]:
            marks = _SIGNIFICANT.findall(self._escape + piece)
            self._escape = "\\" if marks[-1:] == ["\\"] else ""
            for mark in marks:
                if mark == '"':
                    self._in_string = not self._in_string
                elif not self._in_string and mark in "{}":
                    self._depth += 1 if mark == "{" else -1
                    self._closings += self._depth == 0
        self._scanned = len(self.pieces)
        return self._depth == 0 and self._closings == 1


@dataclass(slots=True)
class _Part:
    """One fragment, or the call that the fragments so far add up to."""

    index: int | None
    id: str
    name: str
    held: _Arguments
    native: Json = field(default_factory=dict)

    @property
    def arguments(self) -> str:
        return "".join(self.held.pieces)

    @property
    def whole(self) -> bool:
        return self.held.close_once() and _parse(self.arguments) is not None


class CallAssembler:
    def __init__(self) -> None:
        self.size = 0  # in characters
        self._calls: list[_Part] = []
        self._latest: dict[tuple[int | None, str], _Part] = {}  # by index and ID, where None and "" stand for any

    @property
    def is_empty(self) -> bool:
        return not any(part.name or part.held.pieces for part in self._calls)

    def add(self, fragment: Json) -> bool:
        """Take one item of `tool_calls`, and say whether it held a name or arguments."""
        part = _read(fragment)
        call = self._candidate(part)
        if call is None or _starts_another(call, part):
            if call and part.arguments and not part.name:  # its name came in a fragment that looked like a repeat
                part.name = call.name
            self._calls.append(part)
            self.size += len(repr(fragment))
            self._latest |= {(index, name): part for index in (None, part.index) for name in ("", part.id)}
        else:
            self.size += len(part.arguments) + (len(part.name) if part.name != call.name else 0)
            _extend(call, part)
            for index in (None, call.index):  # its ID may have come only now
                self._latest.setdefault((index, call.id), call)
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
        call = self._latest.get((part.index, part.id)) or self._latest.get((part.index, ""))
        if call is None and self._calls and not part.name:  # a new index on the rest of an unfinished call
            last = self._calls[-1]
            return last if part.id in ("", last.id) and not last.whole else None
        return call


def _read(fragment: Json) -> _Part:
    function = mapping(fragment.get("function"))
    index = fragment.get("index")
    arguments = function.get("arguments")
    if not isinstance(arguments, str):
        arguments = "" if arguments is None else json.dumps(arguments, ensure_ascii=False)
    native = {name: value for name, value in fragment.items() if name not in _STANDARD_FIELDS and value is not None}
    name = string(function.get("name"))
    index = index if isinstance(index, int) else None
    return _Part(index, string(fragment.get("id")), name, _Arguments(arguments), native)


def _starts_another(call: _Part, part: _Part) -> bool:
    new_id = bool(part.id and call.id and part.id != call.id)
    if part.name and call.name and part.name != call.name:
        rest_of_name = call.id and not part.id and not call.held.pieces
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
        call.held = part.held
    else:
        call.held.pieces += part.held.pieces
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
    if finish is Finish.UNKNOWN and last:
        return "This call was not run, because the server stopped the reply before its end; make it again."
    if not part.name:
        return "This call named no tool and was not run; make it again with a tool's name."
    if arguments is None:
        start = clean_text(part.arguments[:_QUOTED_CHARACTERS])
        return f"This call was not run, because its arguments are not a valid JSON object. They began: {start}"
    return ""
