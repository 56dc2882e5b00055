"""Keeping the start and the end of a command's output."""

KEPT_BYTES = 1_000_000
TAIL_BYTES = 4_000
_HALF = KEPT_BYTES // 2


class Capture:
    def __init__(self) -> None:
        self.total = 0
        self._kept = bytearray()

    def add(self, chunk: bytes) -> None:
        self.total += len(chunk)
        self._kept += chunk
        if len(self._kept) > 2 * KEPT_BYTES:
            del self._kept[_HALF:-_HALF]

    def tail(self) -> str:
        """Leaves out a character that is cut at either end."""
        return self._kept[-TAIL_BYTES:].decode(errors="ignore")

    def text(self) -> str:
        kept = self._kept
        if self.total > KEPT_BYTES:
            gap = f"\n[{self.total - KEPT_BYTES:,} bytes of output were left out here.]\n"
            kept = kept[:_HALF] + gap.encode() + kept[-_HALF:]
        return kept.decode(errors="replace")
