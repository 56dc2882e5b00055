"""Runs blocking calls from asyncio. The threads are daemons, so a call that is stuck never holds up the exit."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from typing import ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


async def in_daemon_thread(
    work: Callable[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> _Result:
    """Run a blocking call on a new thread. A cancel ends the wait at once, but the call goes on."""
    outcome: Future[_Result] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work(*args, **kwargs))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name=getattr(work, "__qualname__", None), daemon=True).start()
    return await asyncio.wrap_future(outcome)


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
    """Run a blocking call on a new thread. A cancel takes effect only once the call has ended."""
    return await uninterrupted(in_daemon_thread(work, *args, **kwargs))
