import asyncio
import threading

import pytest

from desktop_app.common.threads import in_daemon_thread


def test_a_thread_is_used_again_and_an_error_reaches_the_caller():
    async def main():
        first = await in_daemon_thread(threading.current_thread)
        with pytest.raises(ValueError, match="brick"):
            await in_daemon_thread(int, "brick")
        return first, await in_daemon_thread(threading.current_thread)

    first, second = asyncio.run(main())
    assert first is second and first.daemon


def test_stuck_calls_hold_up_no_other_and_may_outlive_their_loop():
    release = threading.Event()
    ended = threading.Semaphore(0)

    def stuck():
        release.wait()
        ended.release()

    async def main():
        waits = [asyncio.create_task(in_daemon_thread(stuck)) for _ in range(40)]
        await asyncio.sleep(0)
        answer = await in_daemon_thread(int, "7")
        for wait in waits:
            wait.cancel()
        return answer

    assert asyncio.run(main()) == 7
    release.set()
    assert all(ended.acquire(timeout=30) for _ in range(40))
    assert asyncio.run(in_daemon_thread(int, "8")) == 8
