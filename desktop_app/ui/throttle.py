"""Keeps repeated work to a small share of the window's time."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

_REST_FACTOR = 4
_LONGEST_REST_SECONDS = 0.5


class Throttle(QObject):
    """Cheap work runs at once. After costly work it rests, and the requests made meanwhile become one."""

    def __init__(self, work: Callable[[], None], parent: QObject) -> None:
        super().__init__(parent)
        self._work = work
        self._rested_at = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._run)

    def request(self) -> None:
        rest = self._rested_at - time.monotonic()
        if rest <= 0:
            self._run()
        elif not self._timer.isActive():
            self._timer.start(round(rest * 1000))

    def flush(self) -> None:
        if self._timer.isActive():
            self._run()

    def cancel(self) -> None:
        self._timer.stop()

    def _run(self) -> None:
        self._timer.stop()
        began = time.monotonic()
        self._work()
        ended = time.monotonic()
        self._rested_at = ended + min(_REST_FACTOR * (ended - began), _LONGEST_REST_SECONDS)
