import contextlib
import time

import psutil

from tests.support.forked import Forked


class Look:
    def __init__(self, condition):
        began = time.thread_time()
        self.value = condition()
        self._cost = time.thread_time() - began

    def pause(self, least):
        """So that waiting takes a small share of a core from what is waited for."""
        return min(max(least, 30 * self._cost), 0.25)


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (look := Look(condition)).value:
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(look.pause(0.02))
    return look.value


def processes_of(home):
    """The living processes that this test started on a data folder, such as a window's engine."""
    found, forked = [], {each.pid for each in Forked.started if each.home == str(home) and each.poll() is None}
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            started = process.environ().get("RETINUE_HOME") == str(home) and "desktop_app" in process.cmdline()
            if started or process.pid in forked:
                found.append(process)
    return found


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
