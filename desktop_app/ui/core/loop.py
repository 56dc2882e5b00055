"""The window's event loop."""

import asyncio
import concurrent.futures
import threading
from collections.abc import Callable
from typing import Any

import qasync

from desktop_app.client.session import then_closing

_LOOK_SECONDS = 0.004


class WindowLoop(qasync.QEventLoop):  # type: ignore[misc]
    """`asyncio.to_thread` gets a daemon thread: qasync's own are joined at exit, however long they are blocked."""

    def run_in_executor(self, executor: Any, work: Callable[..., Any], *args: Any) -> Any:
        if executor is not None:
            return super().run_in_executor(executor, work, *args)
        outcome: concurrent.futures.Future[Any] = concurrent.futures.Future()

        def run() -> None:
            try:
                outcome.set_result(then_closing(work, *args))
            except Exception as error:
                outcome.set_exception(error)

        async def collect() -> Any:
            while not outcome.done():  # polled, so that the thread never emits a Qt signal
                await asyncio.sleep(_LOOK_SECONDS)
            return outcome.result()

        threading.Thread(target=run, daemon=True).start()
        return self.create_task(collect())
