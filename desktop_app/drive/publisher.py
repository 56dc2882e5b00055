"""Sends plans to the Drive and follows it, in the background. Nothing here holds anyone up past a deadline."""

import asyncio
import contextlib
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field

from desktop_app.drive.matching import match
from desktop_app.drive.protocol import Drive, DriveError, DriveTimeoutError, within
from desktop_app.store.engines import engines
from desktop_app.store.runs import plans

log = logging.getLogger(__name__)
THROTTLE_SECONDS = 2.0
WATCH_SECONDS = 2.0
EXIT_SECONDS = 2.0
_LONGEST_RETRY = 60.0


@dataclass(slots=True)
class _Sender:
    """The task that sends one plan, and those who wait for it. It lasts while there is something to send."""

    timeout: float
    hurry: asyncio.Event = field(default_factory=asyncio.Event)
    waiters: list[asyncio.Future[str | None]] = field(default_factory=list)
    failures: int = 0
    task: asyncio.Task[None] = field(init=False)

    def release(self, error: str | None) -> None:
        for waiter in self.waiters:
            if not waiter.done():
                waiter.set_result(error)
        self.waiters.clear()


class Publisher:
    def __init__(self, connect: Callable[[float], Drive], timeout: float) -> None:
        """Make a publisher for the Drive that `connect` opens. Its argument is the driver's timeout."""
        self.address = connect(timeout).address
        self._connect = connect
        self._timeout = timeout
        self._senders: dict[str, _Sender] = {}
        self._last_sent: dict[str, float] = {}
        self._attempts: Counter[str] = Counter()
        self._state: tuple[bool, str | None] | None = None
        self._watcher: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._watcher = asyncio.create_task(self._watch())
        self.send_changes()

    def send_changes(self) -> None:
        for plan_id in plans.being_published(self.address):
            self._sender(plan_id)

    def hurry(self, plan_id: str) -> None:
        """Send what a plan lacks now, past the throttle or the wait for a retry."""
        plan = plans.find(plan_id)
        if plan and plan.drive == self.address:
            self._sender(plan_id).hurry.set()

    async def created(self, plan_id: str, timeout: float) -> str | None:
        """Wait until a plan is on the Drive. Return None, or the reason why it did not arrive in time."""
        if plans.get(plan_id).on_drive:
            return None
        sender = self._sender(plan_id)
        waiter = asyncio.get_running_loop().create_future()
        sender.timeout = timeout
        sender.waiters.append(waiter)
        sender.hurry.set()
        try:
            error: str | None = await asyncio.wait_for(waiter, timeout)
        except TimeoutError:
            error = str(DriveTimeoutError(self.address, timeout))
            self._record_failure(plan_id, error)
        return error

    async def fetch(self, plan_ids: Sequence[str], timeout: float) -> None:
        async with self._connection(timeout) as drive:
            for found in await match(drive, plan_ids):
                found.store()

    async def close(self) -> None:
        for sender in self._senders.values():
            sender.hurry.set()
        tasks = [sender.task for sender in self._senders.values()]
        deadline = time.monotonic() + EXIT_SECONDS
        failures = {plan_id: sender.failures for plan_id, sender in self._senders.items()}
        while time.monotonic() < deadline and any(
            sender.failures <= failures.get(plan_id, 0) for plan_id, sender in self._senders.items()
        ):
            await asyncio.sleep(0.01)
        for task in filter(None, [*tasks, self._watcher]):
            task.cancel()

    def _sender(self, plan_id: str) -> _Sender:
        if plan_id not in self._senders:
            sender = _Sender(self._timeout)
            self._senders[plan_id] = sender
            sender.task = asyncio.create_task(self._send(plan_id, sender))
        return self._senders[plan_id]

    async def _send(self, plan_id: str, sender: _Sender) -> None:
        delay = self._last_sent.get(plan_id, -THROTTLE_SECONDS) + THROTTLE_SECONDS - time.monotonic()
        try:
            while plans.find(plan_id):
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(sender.hurry.wait(), max(delay, 0))
                sender.hurry.clear()
                self._last_sent[plan_id] = time.monotonic()
                self._attempts[plan_id] += 1
                try:
                    return await self._attempt(plan_id, sender)
                except DriveError as error:
                    self._record_failure(plan_id, str(error))
                    sender.release(str(error))
                    sender.failures += 1
                    delay = min(_LONGEST_RETRY, THROTTLE_SECONDS * 2 ** min(sender.failures - 1, 10))
        finally:
            del self._senders[plan_id]

    async def _attempt(self, plan_id: str, sender: _Sender) -> None:
        async with self._connection(sender.timeout) as drive:
            (found,) = await match(drive, [plan_id])
            found.update()
            if found.save_ids:
                sender.release(None)
            while saves := plans.unsent(plan_id):  # an edit made meanwhile goes too, before anyone is released
                await drive.write(saves)
                plans.mark_sent(plan_id, [save.id for save in saves])
            sender.release(None)

    def _record_failure(self, plan_id: str, error: str) -> None:
        plan = plans.find(plan_id)
        if plan and plan.publishing_since is not None and plan.error != error:
            log.warning("Could not publish the plan %s: %s", plan_id, error)
            plans.change(plan_id, error=error)

    async def _watch(self) -> None:
        seen = None
        while True:
            with contextlib.suppress(DriveError):
                async with self._connection(self._timeout) as drive:
                    revision = await drive.revision()
                    if revision != seen and await self._match_everything(drive):
                        seen = revision
            await asyncio.sleep(WATCH_SECONDS)

    async def _match_everything(self, drive: Drive) -> bool:
        """Match the followed plans with the Drive. Return False if one was left to its sender, whose view is newer."""
        attempts = self._attempts.copy()
        sending = set(self._senders)
        complete = True
        for found in await match(drive, plans.following(self.address)):
            plan_id = found.plan_id
            if plan_id in sending or plan_id in self._senders or self._attempts[plan_id] != attempts[plan_id]:
                complete = False
            else:
                found.update()
        return complete

    @contextlib.asynccontextmanager
    async def _connection(self, timeout: float) -> AsyncIterator[Drive]:
        """Connect with one deadline for the whole block, and record whether the Drive answered."""
        try:
            async with within(timeout, self._connect(timeout)) as drive:
                yield drive
        except DriveError as error:
            self._record_state(False, str(error))
            raise
        self._record_state(True, None)

    def _record_state(self, connected: bool, error: str | None) -> None:
        if self._state != (connected, error):
            self._state = connected, error
            engines.configure(drive_connected=connected, drive_error=error)
