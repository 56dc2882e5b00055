"""Assembles a reply's provider fields from their streamed pieces, so that they can be sent back."""

import re

from desktop_app.providers.http.values import Json, mappings, overlay, string

# Not every unknown field: servers also stream ones of their own that they refuse in a request.
_KEPT = re.compile("reasoning|thinking|thought|signature|encrypted|extra_content|provider_specific_fields")
_REASONING_TEXTS = ("reasoning_content", "reasoning", "reasoning_text", "thinking")
_BLOCK_TEXTS = ("text", "summary", "thinking")


class NativeFields:
    def __init__(self) -> None:
        self._texts: dict[str, list[str]] = {}
        self._fields: Json = {}
        self._blocks: dict[tuple[str, str], tuple[Json, dict[str, list[str]]]] = {}  # the latest, by field and index
        self._pieces: list[tuple[Json, dict[str, list[str]]]] = []  # each block, with the pieces of its texts
        self.size = 0  # of the blocks, in characters

    def add(self, delta: Json) -> bool:
        """Take the provider fields of one delta, and say whether any held something."""
        found = False
        for name, value in delta.items():
            if value is None or not _KEPT.search(name):
                continue
            found |= bool(value)
            if name in _REASONING_TEXTS and isinstance(value, str):
                self._texts.setdefault(name, []).append(value)
            elif isinstance(value, list) and isinstance(self._fields.get(name, []), list):
                for block in mappings(value):
                    self._add_block(name, block)
            else:
                overlay(self._fields, {name: value})
        return found

    def _add_block(self, field: str, piece: Json) -> None:
        """Join a piece to its block, or start a new one. A signature covers its block's whole text."""
        key = (field, repr(piece.get("index")))
        if key in self._blocks and _continues(self._blocks[key][0], piece):
            self.size += len(_block_text(piece))
        else:
            self._blocks[key] = (dict(piece), {})
            self._pieces.append(self._blocks[key])
            self._fields.setdefault(field, []).append(self._blocks[key][0])
            self.size += len(repr(piece))
        block, texts = self._blocks[key]
        overlay(block, piece)
        for name in _BLOCK_TEXTS:
            if text := string(piece.get(name)):
                texts.setdefault(name, []).append(text)

    def finish(self) -> Json:
        for block, texts in self._pieces:
            block.update({name: "".join(pieces) for name, pieces in texts.items()})
        return {name: "".join(pieces) for name, pieces in self._texts.items()} | self._fields


def reasoning_in(delta: Json) -> str:
    """Extract a delta's readable reasoning. Servers repeat it under several names, so only the first counts."""
    for name in _REASONING_TEXTS:
        if text := string(delta.get(name)):
            return text
    return "".join(_block_text(block) for block in mappings(delta.get("reasoning_details")))


def _block_text(block: Json) -> str:
    return "".join(string(block.get(name)) for name in _BLOCK_TEXTS)


def _continues(block: Json, piece: Json) -> bool:
    if "data" in piece:  # an encrypted block comes whole
        return False
    if block.get("signature") and _block_text(piece):
        return False
    differs = (block.get(name) and piece.get(name) and block[name] != piece[name] for name in ("type", "id"))
    return not any(differs)
