"""The window's link to the client: a change feed in, and commands out on threads that may block."""

import asyncio
import collections
import functools
import queue
import threading
import time
from collections.abc import Callable, Coroutine
from typing import Any, ParamSpec, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from desktop_app.client.feed import Feed
from desktop_app.client.session import Session
from desktop_app.client.views import Changes
from desktop_app.common.errors import RetinueError

_POLL_MS = 40
_QUIET_POLL_MS = 250
_QUIET_SECONDS = 3.0  # after the last change, when the slower poll begins
_KEEP_ENGINE_MS = 250
_LOCK_SECONDS = 1.9
_EXIT_SECONDS = 0.5
_GIT_EXIT_SECONDS = 10  # an Apply that has begun should end
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Jobs = queue.SimpleQueue[Callable[[], None] | None]


class Backend(QObject):
    changed = Signal(object)  # views.Changes
    failed = Signal(str)
    away = Signal(str, str)  # a sentence that says the database is, and the reason, which is empty once it is back

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session = session
        self._feed = Feed(lock_seconds=_LOCK_SECONDS)
        self._tasks: set[asyncio.Future[Any]] = set()
        # Two standing threads, not one for each call, because commands must take effect in the order given.
        self._jobs = _Jobs()
        self._git_jobs = _Jobs()
        # Run after the next poll, so that the window has heard of a command's effects before it gets the result.
        self._finished: collections.deque[Callable[[], None]] = collections.deque()
        self._closed = False
        self._feed_error = self._engine_error = ""
        self._away: tuple[str, str] | None = None
        self._changed_at = time.monotonic()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()
        self._engine_check_queued = False
        self._engine_timer = QTimer(self, interval=_KEEP_ENGINE_MS, singleShot=True)
        self._engine_timer.timeout.connect(self._request_engine_check)
        self._request_engine_check()
        self._worker = threading.Thread(target=_work, args=[self._jobs], name="retinue-writes", daemon=True)
        self._worker.start()
        self._git_worker = threading.Thread(target=_work, args=[self._git_jobs], name="retinue-git", daemon=True)
        self._git_worker.start()

    async def write(
        self, command: Callable[_Arguments, _Result], /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Result:
        """Run a blocking command after those before it. `changed` has reported its effects when this returns."""
        return await self._submit(self._jobs, functools.partial(command, *args, **kwargs))

    async def run_git(
        self, command: Callable[_Arguments, _Result], /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Result:
        """Run a command like `write`, in a queue of its own, so that a slow repository never holds up a Cancel."""
        return await self._submit(self._git_jobs, functools.partial(command, *args, **kwargs))

    async def _submit(self, jobs: _Jobs, command: Callable[[], _Result]) -> _Result:
        future: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
        jobs.put(functools.partial(self._execute, command, future))
        return await future

    def start(self, coroutine: Coroutine[Any, Any, Any], *, owner: QObject | None = None) -> "asyncio.Future[Any]":
        """Run a coroutine as a task, and report its errors through `failed`.

        The task is cancelled when `owner` is deleted, so that it never touches a dead widget. Its writes still happen.
        """
        task = asyncio.ensure_future(coroutine)
        if owner is not None:
            owner.destroyed.connect(lambda: task.cancel())
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        if self._closed:  # no thread is left to answer it
            task.cancel()
        return task

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        for timer in (self._timer, self._engine_timer):
            timer.stop()
        for task in self._tasks:
            task.cancel()
        self._jobs.put(None)
        self._git_jobs.put(None)
        self._worker.join(_EXIT_SECONDS)
        self._git_worker.join(_GIT_EXIT_SECONDS)
        self.session.close()

    def _ended(self, task: "asyncio.Future[Any]") -> None:
        self._tasks.discard(task)
        if task.cancelled() or (error := task.exception()) is None:
            return
        if not isinstance(error, RetinueError):
            raise error
        if not self._closed:
            self.failed.emit(str(error))

    def _collect(self) -> None:
        if self._finished and not self._closed:
            self._poll()

    def _poll(self) -> None:
        finished = [self._finished.popleft() for _ in range(len(self._finished))]
        try:
            away = self._feed.away
            if away != self._away:
                self.away.emit(*away or (self._away[0] if self._away else "", ""))
                self._away = away
            changes = self._feed.poll()
            self._adjust_poll_rate(changes)
            if changes:
                self.changed.emit(changes)
        except RetinueError as error:
            if str(error) != self._feed_error:
                self._feed_error = str(error)
                self.failed.emit(str(error))
        finally:
            for callback in finished:
                callback()

    def _adjust_poll_rate(self, changes: Changes | None) -> None:
        """Poll slowly while nothing changes, and check on the engine only when there is a reason to."""
        now = time.monotonic()
        if changes:
            self._changed_at = now
        interval = _POLL_MS if now - self._changed_at < _QUIET_SECONDS else _QUIET_POLL_MS
        if interval != self._timer.interval():
            self._timer.setInterval(interval)
        news = changes is not None and bool(changes.engine or changes.run_ids)
        if (news or self._engine_error or not self._feed.has_engine) and not self._engine_timer.isActive():
            self._engine_timer.start()

    def _request_engine_check(self) -> None:
        if not self._engine_check_queued:  # or calls would pile up behind a locked database
            self._engine_check_queued = True
            self._jobs.put(self._keep_engine)

    def _deliver(self, future: "asyncio.Future[Any]", result: Any, error: Exception | None) -> None:
        if future.cancelled():
            if isinstance(error, RetinueError):
                self.failed.emit(str(error))
        elif error is None:
            future.set_result(result)
        else:
            future.set_exception(error)

    def _execute(self, command: Callable[[], Any], future: "asyncio.Future[Any]") -> None:
        try:
            self._finished.append(functools.partial(self._deliver, future, command(), None))
        except Exception as error:
            self._finished.append(functools.partial(self._deliver, future, None, error))
        future.get_loop().call_soon_threadsafe(self._collect)

    def _keep_engine(self) -> None:
        self._engine_check_queued = False
        try:
            if not self._closed:
                self.session.keep_engine()
        except Exception as error:  # this thread must outlive it, or no later command would run
            sentence = str(error) if isinstance(error, RetinueError) else f"The engine cannot be started: {error}."
            if sentence != self._engine_error:
                self._finished.append(lambda: self.failed.emit(sentence))
            self._engine_error = sentence
        else:
            if self._feed.has_engine:
                self._engine_error = ""


def _work(jobs: _Jobs) -> None:
    while (job := jobs.get()) is not None:
        job()
