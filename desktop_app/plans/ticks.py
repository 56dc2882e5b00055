"""Marks steps done in a plan file, and leaves every other byte as it was."""

import codecs
from collections.abc import Iterable

from desktop_app.plans.draft import Edit
from desktop_app.plans.files import BYTE_ORDER_MARK, LINE_END, decode
from desktop_app.plans.graph.identifiers import unique_ids
from desktop_app.plans.outline import PlanError
from desktop_app.plans.reader import read_draft

# These codecs write a byte order mark in front of every piece, so name the byte order instead.
_BYTE_ORDERS = {
    "utf-8-sig": ("utf_8",),
    "utf-16": ("utf_16_le", "utf_16_be"),
    "utf-32": ("utf_32_le", "utf_32_be"),
}


def tick_steps(data: bytes, step_ids: Iterable[str]) -> bytes:
    """Return a plan file's bytes with these steps ticked. Unknown IDs and ticked steps change nothing."""
    text, encoding = decode(data, "The plan")
    text = text.lstrip(BYTE_ORDER_MARK)
    steps = read_draft(text).steps()
    wanted = set(step_ids)
    ids, _ = unique_ids(steps)
    edits = {edit for step, id in zip(steps, ids, strict=True) if id in wanted and not step.done for edit in step.ticks}
    if not edits:
        return data
    orders = _BYTE_ORDERS.get(encoding, ())
    codec = next((order for order in orders if data.startswith(BYTE_ORDER_MARK.encode(order))), encoding)
    return _splice(data, text, codec, sorted(edits))


def _splice(data: bytes, text: str, codec: str, edits: list[Edit]) -> bytes:
    """Apply edits to the original bytes. Encoding the text afresh could respell a character that has two forms."""
    line_ends = list(LINE_END.finditer(text))
    line_starts = [0, *(found.end() for found in line_ends)]
    newline = line_ends[0][0] if line_ends else "\n"
    encoder = codecs.getincrementalencoder(codec)("replace")
    offset = max(0, len(data) - len(text.encode(codec, "replace")))  # past a byte order mark
    pieces = []
    copied = 0
    position = 0
    for edit in edits:
        start = line_starts[edit.line] + edit.column
        offset += len(encoder.encode(text[position:start]))
        position = start + edit.length
        old = encoder.encode(text[start:position])
        if not data.startswith(old, offset):
            raise PlanError(
                f"Line {edit.line + 1} cannot be ticked in the encoding {codec}, so save the plan as UTF-8."
            )
        pieces += [data[copied:offset], edit.replacement.replace("\n", newline).encode(codec)]
        offset += len(old)
        copied = offset
    return b"".join([*pieces, data[copied:]])
