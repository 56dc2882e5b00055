"""A semaphore whose size can change while it is in use."""

import asyncio


class Gate:
    def __init__(self, size: int) -> None:
        self._size = size
        self._inside = 0
        self._changed = asyncio.Event()

    @property
    def full(self) -> bool:
        return self._inside >= self._size

    def resize(self, size: int) -> None:
        self._size = size
        self._changed.set()

    async def enter(self) -> None:
        while self.full:
            self._changed.clear()
            await self._changed.wait()
        self._inside += 1

    def leave(self) -> None:
        self._inside -= 1
        self._changed.set()
