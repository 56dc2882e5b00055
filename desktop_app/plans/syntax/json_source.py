"""JSON values together with where they stand in the text."""

import json
import re
from bisect import bisect_right
from typing import NamedTuple

from desktop_app.plans.draft import Edit
from desktop_app.plans.limits import MAX_DEPTH
from desktop_app.plans.outline import PlanError

# Numbers stay as written, or the ID 1.10 would become 1.1.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
_PUNCTUATION = re.compile(r"[\s,:]*")


class Value(NamedTuple):
    data: object
    start: int
    end: int

    @property
    def text(self) -> str:
        return as_text(self.data)


def as_text(data: object) -> str:
    # JSON can spell half a surrogate pair, which nothing downstream could store.
    return data.encode(errors="replace").decode().strip() if isinstance(data, str) else ""


class JsonSource:
    def __init__(self, text: str, first_line: int = 0) -> None:
        self._text = text
        self._first_line = first_line
        try:
            data = _DECODER.decode(text)
        except json.JSONDecodeError as error:
            line = first_line + error.lineno
            reason = error.msg.removesuffix(" at").removesuffix(" starting")
            raise PlanError(f"The JSON is broken at line {line}, column {error.colno}: {reason}.") from None
        except RecursionError:
            raise self._too_deep() from None
        self._check_depth(data)
        self.root = Value(data, len(text) - len(text.lstrip()), len(text))
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def elements(self, value: Value) -> list[Value]:
        return self._read_inside(value) if isinstance(value.data, list) else []

    def members(self, value: Value) -> dict[str, Value]:
        if not isinstance(value.data, dict):
            return {}
        parts = self._read_inside(value)
        return {key.text: member for key, member in zip(parts[::2], parts[1::2], strict=True)}

    def line(self, value: Value) -> int:
        return self._first_line + bisect_right(self._line_starts, value.start) - 1

    def edit(self, start: int, end: int, replacement: str) -> Edit:
        line = bisect_right(self._line_starts, start) - 1
        return Edit(self._first_line + line, start - self._line_starts[line], end - start, replacement)

    def _read_inside(self, container: Value) -> list[Value]:
        values = []
        position = container.start + 1
        while (gap := _PUNCTUATION.match(self._text, position)) and self._text[gap.end()] not in "]}":
            data, position = _DECODER.raw_decode(self._text, gap.end())
            values.append(Value(data, gap.end(), position))
        return values

    def _check_depth(self, data: object) -> None:
        level = [data]
        for _ in range(MAX_DEPTH + 1):
            containers = [
                item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list)
            ]
            if not containers:
                return
            level = [item for container in containers for item in container]
        raise self._too_deep()

    def _too_deep(self) -> PlanError:
        return PlanError(f"The JSON from line {self._first_line + 1} is nested more than {MAX_DEPTH} levels deep.")
