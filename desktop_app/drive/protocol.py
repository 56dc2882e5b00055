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


class DriveTimeoutError(DriveError):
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
    """A store of published plans. A call raises DriveError if it fails, and can be cancelled at once."""

    @property
    def address(self) -> str:
        """The Drive's name, which holds no password."""

    async def revision(self) -> int:
        """Return a number that changes whenever the Drive does."""

    async def save_ids(self, plan_ids: Sequence[str]) -> dict[str, set[str]]:
        """List the IDs of the saves, for each of these plans that is on the Drive."""

    async def read(self, save_ids: Sequence[str]) -> list[Save]: ...

    async def write(self, saves: Sequence[Save]) -> None:
        """Add the saves that are missing, all or none."""

    async def browse(self) -> list[Listing]:
        """List each plan by its latest save, newest first."""


@contextlib.asynccontextmanager
async def within(seconds: float, drive: Drive) -> AsyncIterator[Drive]:
    """Set one deadline for all the calls inside the block. Raise DriveTimeoutError once it has passed."""
    try:
        async with asyncio.timeout(seconds):
            yield drive
    except TimeoutError:
        raise DriveTimeoutError(drive.address, seconds) from None
