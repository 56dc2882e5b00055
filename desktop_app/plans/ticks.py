"""Marks steps done in a plan file, and leaves every other byte as it was."""

import codecs
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from desktop_app.plans.draft import Edit
from desktop_app.plans.files import BYTE_ORDER_MARK, LINE_END, decode, plain_text
from desktop_app.plans.folders import joined
from desktop_app.plans.folders.opening import plan_files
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
    edits = set(_ticks(plain_text(text), set(step_ids)))
    if not edits:
        return data
    orders = _BYTE_ORDERS.get(encoding, ())
    codec = next((order for order in orders if data.startswith(BYTE_ORDER_MARK.encode(order))), encoding)
    return _splice(data, text, codec, sorted(edits))


def tick_files(path: Path, step_ids: Collection[str]) -> dict[Path, bytes]:
    """Return the new bytes of each file that changes when these steps of a file's or a folder's plan are ticked."""
    files = plan_files(path)
    shares = _shares([joined.Part(file.name, "") for file in files], step_ids) if path.is_dir() else [set(step_ids)]
    return {file: tick_steps(file.read_bytes(), ids) for file, ids in zip(files, shares, strict=True) if ids}


def _shares(parts: Sequence[joined.Part], step_ids: Collection[str]) -> list[set[str]]:
    """Sort steps into their files, by the IDs that they have there."""
    prefixes = [f"{key}." for key in joined.keys_of(parts)]
    shares: dict[str, set[str]] = {prefix: set() for prefix in prefixes}
    for id in step_ids:
        if prefix := max(filter(id.startswith, prefixes), key=len, default=""):
            shares[prefix].add(id.removeprefix(prefix))
    return list(shares.values())


def _ticks(text: str, wanted: set[str]) -> Iterator[Edit]:
    if joined.is_joined(text):
        parts = joined.split(text)
        for part, share in zip(parts, _shares(parts, wanted), strict=True):
            yield from (edit._replace(line=edit.line + part.offset) for edit in _ticks(part.text, share))
        return
    steps = read_draft(text).steps()
    for step, id in zip(steps, unique_ids(steps)[0], strict=True):
        if id in wanted and not step.done:
            yield from step.ticks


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
