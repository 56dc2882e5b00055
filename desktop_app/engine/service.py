"""An engine's life: it takes the lock, recovers what the last one left, follows the feed, and hands back."""

import asyncio
import contextlib
import functools
import logging
import time
from collections.abc import Collection, Sequence

from anyio import CapacityLimiter
from filelock import BaseFileLock

from desktop_app.common.threads import in_daemon_thread
from desktop_app.config import headers
from desktop_app.config.endpoints import provider_of
from desktop_app.config.settings import Settings, SettingsError
from desktop_app.domain.agents import new_id
from desktop_app.drive.publisher import Publisher
from desktop_app.drive.sql import open_drive
from desktop_app.engine import logs, scheduler
from desktop_app.engine.drivers.model.endpoints import Endpoints
from desktop_app.engine.drivers.model.reconnection import resume_when_reachable
from desktop_app.engine.executor import Executor
from desktop_app.engine.notifier import Notifier
from desktop_app.engine.services import Services
from desktop_app.engine.worktrees.stock import Stock
from desktop_app.providers import registry
from desktop_app.store import feed
from desktop_app.store.db import disk
from desktop_app.store.db.database import backend
from desktop_app.store.db.watch import Watch
from desktop_app.store.engines import engine_lock, engines
from desktop_app.store.engines.engines import Registration
from desktop_app.store.engines.node import folder_mark, node_name
from desktop_app.store.feed import Change, Kind
from desktop_app.workspace import sandbox
from desktop_app.workspace.process import environment
from desktop_app.workspace.process.cleanup import end_processes
from desktop_app.workspace.process.keep_awake import Wakefulness

log = logging.getLogger(__name__)
POLL_SECONDS = 0.05
IDLE_POLL_SECONDS = 0.15
PULSE_SECONDS = 1.0
FLUSH_SECONDS = 0.1
GRACE_SECONDS = 10.0  # for side effects in flight, when the engine leaves
IDLE_SECONDS = 1.0
CLIENTS_SECONDS = 2.0  # between looks for a window, which are most of what an idle engine does
NETWORK_PATIENCE = 3600.0  # how long an engine with no client stays for a run that has lost its network
# Only an agent's own steps and plans, which free no slot and make nothing ready.
_QUIET = {
    Kind.ACCESS,
    Kind.ENTRY,
    Kind.INTENT,
    Kind.CLAIMED,
    Kind.PLAN,
    Kind.PUBLISH,
    Kind.WARNING,
    Kind.MESSAGE,
    Kind.BRANCH,
    Kind.VERIFICATION,
}


class Engine:
    @classmethod
    def take_lock(
        cls, settings: Settings, *, takes_all: bool = False, on_demand: bool = False, key_is_for: str | None = None
    ) -> "Engine | None":
        """Make the data folder's engine, unless it has one.

        `key_is_for` is the key's endpoint when the settings name none.
        """
        life = new_id()
        lock = engine_lock.acquire(life)
        return None if lock is None else cls(lock, life, settings, takes_all, on_demand, key_is_for)

    def __init__(
        self,
        lock: BaseFileLock,
        life: str,
        settings: Settings,
        takes_all: bool,
        on_demand: bool,
        key_is_for: str | None,
    ) -> None:
        self._lock = lock
        self._life = life
        self._settings = settings
        self._takes_all = takes_all
        self._on_demand = on_demand
        self._key_is_for = key_is_for
        self.started = asyncio.Event()
        self._woken = asyncio.Event()
        self._stops = 0
        self._reconnecting: dict[str, asyncio.Task[None]] = {}
        self._closing: list[asyncio.Task[None]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._wakefulness = Wakefulness()
        self._stock = Stock()
        self._notifier = Notifier(lambda: self._settings.notify)
        self._services = Services(
            settings=settings,
            mark=folder_mark(),
            endpoints=Endpoints(self._endpoints_of_key, lambda route: self._settings.headers_for(route)),
            publisher=_publisher(settings),
            commands=CapacityLimiter(settings.command_limit),
        )
        self._executor = Executor(life, self._services, self._woken.set)
        self._scheduler = scheduler.choose(life, self._executor, self._woken.set)
        self._services.uses_remote = self._scheduler.uses_remote

    def stop(self, *, at_once: bool = False) -> None:
        """Have the engine leave. Side effects in flight may end first, unless `at_once` or this is a second call."""
        self._stops += 2 if at_once else 1
        self._scheduler.prepare_to_stop()
        self._woken.set()

    async def serve(self) -> None:
        with contextlib.ExitStack() as stack:
            stack.callback(self._lock.release)
            stack.callback(self._wakefulness.release)
            stack.callback(self._stock.close)
            stack.callback(self._scheduler.close)
            stack.enter_context(logs.logging_to_file())
            try:
                await self._start()
                await self._follow_feed()
                await self._finish_side_effects()
                if self._executor.busy:
                    engine_lock.pulse()
                    engines.note_interruption()
            except Exception:
                log.exception("The engine stopped on an error")
                raise
            finally:
                await self._hand_back()

    async def _start(self) -> None:
        log.info("Engine %s starts on %s", self._life, node_name())
        backend().patient = True
        environment.withhold(headers.variables_in(self._settings.headers))
        end_processes(self._services.mark)
        self._cursor = feed.Cursor()
        self._watch = Watch()
        engines.note_interruption()
        # A window's engine thus loads the SDK while its person still reads the plan.
        loading = in_daemon_thread(registry.load_sdk, provider_of(self._settings.model))
        self._services.sandbox_error, _ = await asyncio.gather(in_daemon_thread(sandbox.probe), loading)
        self._has_room = disk.keep_reserve()
        registration = Registration(self._life, self._takes_all, *self._own_settings(), self._services.sandbox_error)
        await self._scheduler.start(registration, self._settings)
        self._services.publisher.start()
        self._stock.start(self._settings.limit)
        self.started.set()

    async def _follow_feed(self) -> None:
        active_at = looked_at = pulsed_at = flushed_at = time.monotonic()
        while not self._stops:
            self._woken.clear()
            self._executor.tick()
            if changes := self._cursor.read() if self._watch.may_have_changed() else []:
                self._act_on(changes)
            await self._scheduler.tick()
            now = time.monotonic()
            if now - flushed_at >= FLUSH_SECONDS:
                flushed_at = now
                self._flush()
            if self._executor.busy or changes:
                active_at = now
            if self._executor.busy:
                self._wakefulness.hold()
                if now - pulsed_at > PULSE_SECONDS:
                    pulsed_at = now
                    engine_lock.pulse()
            elif now - active_at > IDLE_SECONDS and now - looked_at > CLIENTS_SECONDS:
                looked_at = now
                self._wakefulness.release()
                awaits_network = self._reconnecting and now - active_at < NETWORK_PATIENCE
                awaits = awaits_network or (self._on_demand and self._scheduler.awaits_others())
                if self._on_demand and not awaits and not engine_lock.has_clients():
                    return
            await self._nap(POLL_SECONDS if now - active_at < IDLE_SECONDS else IDLE_POLL_SECONDS)

    def _flush(self) -> None:
        """Sync the grouped commits. While agents run, a thread waits for the disk in their place."""
        if not self._executor.busy:
            backend().flush()
        elif self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(in_daemon_thread(backend().flush))

    async def _nap(self, seconds: float = POLL_SECONDS) -> None:
        timer = asyncio.get_running_loop().call_later(seconds, self._woken.set)
        await self._woken.wait()
        timer.cancel()

    def _act_on(self, changes: Sequence[Change]) -> None:
        kinds = {change.kind for change in changes}
        if kinds & {Kind.SETTINGS, Kind.RUN_STARTED, Kind.RUN_RESUMED}:  # the file may have been edited by hand
            self._reload_settings()
        if kinds & {Kind.RUN_STARTED, Kind.RUN_RESUMED, Kind.RUN_CHANGED}:
            self._services.endpoints.read_keys_again()
            self._has_room = disk.keep_reserve()
        self._notifier.note(changes)
        self._pause_on_full_disk()
        if kinds & {Kind.RUN_PAUSED, Kind.RUN_CHANGED, Kind.ENGINE}:
            self._watch_network()
        if kinds & {Kind.PLAN, Kind.ENGINE}:  # a machine that has gone may have left some unsent
            self._services.publisher.send_changes()
        for change in changes:
            if change.kind == Kind.PUBLISH and change.plan_id:
                self._services.publisher.hurry(change.plan_id)
        if Kind.ASK in kinds:
            self._stock.refill(self._settings.limit)
        if kinds - _QUIET:
            self._executor.act_on(changes)
            self._scheduler.claim(kinds)

    def _pause_on_full_disk(self) -> None:
        if disk.was_full or not self._has_room:
            disk.was_full = self._has_room = False
            self._scheduler.note_no_room()

    def _watch_network(self) -> None:
        for run in engines.awaiting_network(self._life):
            if run.id not in self._reconnecting:
                self._reconnecting[run.id] = asyncio.create_task(self._reconnect(run.id))

    async def _reconnect(self, run_id: str) -> None:
        try:
            await resume_when_reachable(run_id, self._services.endpoints)
        finally:
            del self._reconnecting[run_id]

    def _reload_settings(self) -> None:
        try:
            settings = self._settings.reloaded()
        except SettingsError as error:
            log.warning("Keeping the earlier settings: %s", error)
            return
        environment.withhold(headers.variables_in(settings.headers))
        before = self._own_settings()
        if settings.drive_url != self._settings.drive_url:
            self._closing.append(asyncio.create_task(self._services.publisher.close()))
            self._services.publisher = _publisher(settings)
            self._services.publisher.start()
            engines.configure(drive_connected=None, drive_error=None)
        if settings.limit != self._settings.limit:
            engines.set_cluster_limit(settings.limit)
        self._settings = self._services.settings = settings
        self._services.commands.total_tokens = settings.command_limit
        if self._own_settings() != before:
            limit, command_limit, drive = self._own_settings()
            engines.configure(limit=limit, command_limit=command_limit, drive=drive)

    def _own_settings(self) -> tuple[int, int, str]:
        return self._settings.limit, self._settings.command_limit, self._services.publisher.address

    def _endpoints_of_key(self) -> Collection[str]:
        own = self._settings.base_url or self._key_is_for
        return [own] if own else []

    async def _finish_side_effects(self) -> None:
        deadline = time.monotonic() + GRACE_SECONDS
        await self._scheduler.drain()
        while self._stops < 2 and time.monotonic() < deadline:
            self._woken.clear()
            changes = self._cursor.read()
            self._notifier.note(changes)
            self._executor.act_on(changes)
            if not self._executor.begin_leaving():
                break
            await self._nap()
        self._notifier.note(self._cursor.read())

    async def _hand_back(self) -> None:
        for task in list(self._reconnecting.values()):
            task.cancel()
        try:
            try:
                await self._scheduler.drain()
            finally:
                await self._executor.release()
            await self._scheduler.leave()
            self._services.publisher.send_changes()
            await asyncio.gather(self._services.publisher.close(), self._notifier.close(), *self._closing)
        finally:
            await asyncio.gather(self._services.endpoints.close(), self._services.servers.close())
            if self._flushing is not None:
                await self._flushing
            backend().flush()
            backend().patient = False
            log.info("Engine %s has left", self._life)


def _publisher(settings: Settings) -> Publisher:
    return Publisher(functools.cache(functools.partial(open_drive, settings.drive_url)), settings.publish_timeout)
