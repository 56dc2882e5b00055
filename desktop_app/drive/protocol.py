"""What Retinue asks of a Drive. A Drive only ever gains saves, so a repeated or late write is harmless."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from desktop_app.common.errors import RetinueError
from desktop_app.domain.plans import Save


class DriveError(RetinueError):
    pass


class SilenceError(DriveError):
    def __init__(self, address: str, seconds: float) -> None:
        super().__init__(f"The Drive at {address} did not answer in {seconds:g} s.")


@dataclass(frozen=True, slots=True)
class Listing:
    plan_id: str
    title: str
    versions: int
    author: str
    saved_at: float


class Drive(Protocol):
    """Every call raises DriveError when it fails. It can be cancelled at once, whatever its driver is doing."""

    @property
    def address(self) -> str:
        """Names the Drive, and holds no password."""

    async def revision(self) -> int:
        """A number that changes whenever the Drive does."""

    async def save_ids(self, plan_ids: Sequence[str]) -> dict[str, set[str]]:
        """The saves of each of these plans that is on the Drive."""

    async def read(self, save_ids: Sequence[str]) -> list[Save]: ...

    async def write(self, saves: Sequence[Save]) -> None:
        """Add the saves that are missing, all or none."""

    async def browse(self) -> list[Listing]:
        """Each plan by its latest save, newest first."""


@contextlib.asynccontextmanager
async def within(seconds: float, drive: Drive) -> AsyncIterator[Drive]:
    """One deadline for everything inside."""
    try:
        async with asyncio.timeout(seconds):
            yield drive
    except TimeoutError:
        raise SilenceError(drive.address, seconds) from None
