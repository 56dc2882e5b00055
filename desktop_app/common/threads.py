"""Runs blocking calls from asyncio. The threads are daemons, so a call that is stuck never holds up the exit."""

import asyncio
import contextlib
import functools
import os
import sys
import threading
from collections.abc import Awaitable, Callable
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeVar

_MOST_IDLE = 16
_Task = tuple[str, Callable[[], Any], "asyncio.Future[Any]"]
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class _Workers:
    """Daemon threads that are used again, since starting one costs more than most calls. There is no upper bound."""

    def __init__(self) -> None:
        self._idle: list[SimpleQueue[_Task]] = []

    def start(self, name: str, work: Callable[[], Any], outcome: "asyncio.Future[Any]") -> None:
        try:
            tasks = self._idle.pop()
        except IndexError:
            tasks = SimpleQueue()
            threading.Thread(target=self._serve, args=(tasks,), daemon=True).start()
        tasks.put((name, work, outcome))

    def forget(self) -> None:
        self._idle.clear()

    def _serve(self, tasks: "SimpleQueue[_Task]") -> None:
        while self._run(tasks, *tasks.get()):
            pass

    def _run(
        self, tasks: "SimpleQueue[_Task]", name: str, work: Callable[[], Any], outcome: "asyncio.Future[Any]"
    ) -> bool:
        """Run one call and hand over its outcome. Return whether the thread stays for another."""
        thread = threading.current_thread()
        thread.name = name
        try:
            settle = functools.partial(outcome.set_result, work())
        except Exception as error:
            settle = functools.partial(outcome.set_exception, error)
        thread.name = "idle"
        stays = len(self._idle) < _MOST_IDLE
        if stays:
            self._idle.append(tasks)
        with contextlib.suppress(RuntimeError):  # the loop has closed
            outcome.get_loop().call_soon_threadsafe(lambda: outcome.done() or settle())
        return stays


_workers = _Workers()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_workers.forget)  # a fork has none of the threads


async def in_daemon_thread(
    work: Callable[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> _Result:
    """Run a blocking call on a thread of its own. A cancel ends the wait at once, but the call goes on."""
    outcome: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
    _workers.start(getattr(work, "__qualname__", "call"), functools.partial(work, *args, **kwargs), outcome)
    return await outcome


async def uninterrupted(work: Awaitable[_Result]) -> _Result:
    """Await work, and put off a cancel until it has ended, so that nobody takes over something half done."""
    task = asyncio.ensure_future(work)
    cancelled = False
    while not task.done():
        try:
            await asyncio.wait([task])
        except asyncio.CancelledError:
            cancelled = True
    if cancelled:
        raise asyncio.CancelledError from (None if task.cancelled() else task.exception())
    return task.result()


async def uninterrupted_thread(
    work: Callable[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> _Result:
    """Run a blocking call on a thread of its own. A cancel takes effect only once the call has ended."""
    return await uninterrupted(in_daemon_thread(work, *args, **kwargs))
