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
from desktop_app.errors import RetinueError

_POLL_MS = 50
_COLLECT_MS = 4
_KEEP_ENGINE_SECONDS = 0.25
_LOCK_SECONDS = 0.5
_EXIT_SECONDS = 0.5
_GIT_EXIT_SECONDS = 10  # an Apply that has begun should end
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Job = tuple[Callable[[], Any], "asyncio.Future[Any]"]


class Backend(QObject):
    changed = Signal(object)  # views.Changes
    failed = Signal(str)

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session = session
        self._feed = Feed(lock_seconds=_LOCK_SECONDS)
        self._tasks: set[asyncio.Future[Any]] = set()
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._git_jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        # A worker leaves callbacks here, since asyncio's own hand-over would emit a Qt signal from its thread.
        self._finished: collections.deque[Callable[[], None]] = collections.deque()
        self._unfinished = 0
        self._closed = False
        self._feed_error = ""
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._look)
        self._timer.start()
        self._collector = QTimer(self, interval=_COLLECT_MS)
        self._collector.timeout.connect(self._collect)
        self._worker = threading.Thread(target=self._work, name="retinue-writes", daemon=True)
        self._worker.start()
        self._git_worker = threading.Thread(target=self._work_on_git, name="retinue-git", daemon=True)
        self._git_worker.start()

    async def write(
        self, command: Callable[_Arguments, _Result], /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Result:
        """Run a blocking command after those before it. `changed` has told of its effects when this returns."""
        return await self._hand_over(self._jobs, functools.partial(command, *args, **kwargs))

    async def run_git(
        self, command: Callable[_Arguments, _Result], /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Result:
        """As `write`, on a thread of its own, so that a slow repository never holds up a Cancel."""
        return await self._hand_over(self._git_jobs, functools.partial(command, *args, **kwargs))

    async def _hand_over(self, jobs: queue.SimpleQueue[_Job | None], command: Callable[[], _Result]) -> _Result:
        future: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
        self._unfinished += 1
        jobs.put((command, future))
        self._collector.start()
        return await future

    def start(self, coroutine: Coroutine[Any, Any, Any], *, owner: QObject | None = None) -> "asyncio.Future[Any]":
        """A task ends with its `owner`, so that it never touches a deleted widget. Its writes still happen."""
        task = asyncio.ensure_future(coroutine)
        if owner is not None:
            owner.destroyed.connect(lambda: task.cancel())
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self._timer.stop()
        self._collector.stop()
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
        if self._finished:
            self._look()

    def _look(self) -> None:
        finished = [self._finished.popleft() for _ in range(len(self._finished))]
        try:
            if changes := self._feed.poll():
                self.changed.emit(changes)
        except RetinueError as error:
            if str(error) != self._feed_error:
                self._feed_error = str(error)
                self.failed.emit(str(error))
        finally:
            for callback in finished:
                callback()

    def _deliver(self, future: "asyncio.Future[Any]", result: Any, error: Exception | None) -> None:
        self._unfinished -= 1
        if not self._unfinished:
            self._collector.stop()
        if future.cancelled():
            if isinstance(error, RetinueError):
                self.failed.emit(str(error))
        elif error is None:
            future.set_result(result)
        else:
            future.set_exception(error)

    def _work(self) -> None:
        due, last_error = 0.0, ""
        while True:
            if time.monotonic() >= due and not self._closed:
                last_error = self._keep_engine(last_error)
                due = time.monotonic() + _KEEP_ENGINE_SECONDS
            try:
                job = self._jobs.get(timeout=_KEEP_ENGINE_SECONDS)
            except queue.Empty:
                continue
            if job is None:
                return
            self._do(*job)

    def _work_on_git(self) -> None:
        while (job := self._git_jobs.get()) is not None:
            self._do(*job)

    def _do(self, command: Callable[[], Any], future: "asyncio.Future[Any]") -> None:
        try:
            self._finished.append(functools.partial(self._deliver, future, command(), None))
        except Exception as error:
            self._finished.append(functools.partial(self._deliver, future, None, error))

    def _keep_engine(self, last_error: str) -> str:
        try:
            self.session.keep_engine()
        except Exception as error:  # this thread must outlive it, or no later command would run
            sentence = str(error) if isinstance(error, RetinueError) else f"The engine cannot be started: {error}."
            if sentence != last_error:
                self._finished.append(lambda: self.failed.emit(sentence))
            return sentence
        return last_error
