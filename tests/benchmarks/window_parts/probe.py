"""The real `retinue` window, with a probe in it.

It prints when it has first painted. Then each line of standard input, a JSON list, names a method of `Probe` and its
arguments, and is answered by one line.
"""

import asyncio
import json
import sys
import time

from PySide6.QtCore import QCoreApplication, QSocketNotifier, Qt, QTimer

from desktop_app.cli.main import main
from desktop_app.ui.window import MainWindow

FRAME_MS = 16


class Probe:
    def __init__(self, window):
        print(time.time(), flush=True)
        self._window = window
        self._input = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read, window)
        self._input.activated.connect(self._read)
        window.activateWindow()

    def _read(self):
        if line := sys.stdin.readline():
            self._task = asyncio.ensure_future(self._answer(*json.loads(line)))
        else:
            self._input.setEnabled(False)
            self._window.close_now()

    async def _answer(self, name, *arguments):
        print(json.dumps(await getattr(self, name)(*arguments)), flush=True)

    async def show(self, agent_id):
        """Milliseconds from the request until the conversation is laid out and painted."""
        began = time.perf_counter()
        self._window.services.go_to.agent.emit(agent_id)
        for _ in range(3):  # a layout posts further layouts, and then the paint
            QCoreApplication.sendPostedEvents()
        took = (time.perf_counter() - began) * 1000
        return took if self._window.stage.agent.id == agent_id else None

    async def lateness(self, seconds):
        """Milliseconds by which each tick of a timer came later than one interval after the last."""
        late, last = [], time.perf_counter()

        def tick():
            nonlocal last
            before, last = last, time.perf_counter()
            late.append(max(0, (last - before) * 1000 - FRAME_MS))

        timer = QTimer(interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(tick)
        timer.start()
        await asyncio.sleep(seconds)
        timer.stop()
        return late


def attach_once(window, event):
    if not hasattr(window, "probe"):
        window.probe = None
        QTimer.singleShot(0, lambda: setattr(window, "probe", Probe(window)))


MainWindow.paintEvent = attach_once
main()
