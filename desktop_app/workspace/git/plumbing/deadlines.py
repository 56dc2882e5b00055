"""Ends a git that runs too long. One thread watches all, since starting a timer is a tenth of the cost of a git."""

import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_LOOK_SECONDS = 5.0


class _Deadlines:
    def __init__(self) -> None:
        self._due: dict[subprocess.Popen[bytes], float] = {}
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    @contextmanager
    def watching(self, process: subprocess.Popen[bytes], seconds: float) -> Iterator[None]:
        with self._lock:
            self._due[process] = time.monotonic() + seconds
            if self._thread is None or not self._thread.is_alive():
                self._thread = threading.Thread(target=self._watch, name="git deadlines", daemon=True)
                self._thread.start()
        try:
            yield
        finally:
            with self._lock:
                del self._due[process]

    def _watch(self) -> None:
        while True:
            time.sleep(_LOOK_SECONDS)
            with self._lock:
                if not self._due:
                    self._thread = None
                    return
                for process, due in self._due.items():
                    if time.monotonic() > due:
                        process.kill()


DEADLINES = _Deadlines()
