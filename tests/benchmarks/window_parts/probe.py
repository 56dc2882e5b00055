"""The real `retinue` window, with a probe in it.

It prints when it first painted, and its CPU time. Then each line of standard input, a JSON list, names a method of
`Probe` and its arguments, and is answered by one line.
"""

import asyncio
import json
import sys
import time

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QSocketNotifier, Qt, QTimer
from PySide6.QtWidgets import QMainWindow

from desktop_app.cli.main import main

FRAME_MS = 16


def clocks():
    """Milliseconds, by the clock and of the window's thread."""
    return time.perf_counter() * 1000, time.thread_time() * 1000


def paint():
    for _ in range(3):  # a layout posts further layouts, and then the paint
        QCoreApplication.sendPostedEvents()


class Probe(QObject):
    def __init__(self, window):
        super().__init__(window)
        self._window = window
        window.installEventFilter(self)

    def eventFilter(self, window, event):
        if event.type() == QEvent.Type.Paint:
            window.removeEventFilter(self)
            QTimer.singleShot(0, self._listen)  # once its children have painted too
        return False

    def _listen(self):
        print(json.dumps([time.time(), time.process_time()]), flush=True)
        self._input = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read, self)
        self._input.activated.connect(self._read)
        self._window.activateWindow()

    def _read(self):
        if line := sys.stdin.readline():
            self._task = asyncio.ensure_future(self._answer(*json.loads(line)))
        else:
            self._input.setEnabled(False)
            self._window.close_now()

    async def _answer(self, name, *arguments):
        print(json.dumps(await getattr(self, name)(*arguments)), flush=True)

    async def filled(self):
        """When the last conversation was open and painted."""
        while self._window.central.agent is None:
            await asyncio.sleep(0.002)
        paint()
        return time.time(), time.process_time()

    async def timeline_rows(self):
        from desktop_app.ui.timeline import TimelinePane

        pane = self._window.findChild(TimelinePane)
        return len(pane.chart.positions.rows) if pane and pane.isVisible() else 0

    async def streamed_text(self):
        """What the open conversation shows of the reply that is being written."""
        from desktop_app.ui.text.markdown_view import MarkdownView
        from desktop_app.ui.transcript.streaming import StreamedText

        end = self._window.central.conversation.transcript.findChild(StreamedText)
        return "".join(view.markdown() for view in end.findChildren(MarkdownView) if view.isVisible())

    async def show(self, agent_id):
        """From the request until the conversation is laid out and painted."""
        began = clocks()
        self._window.services.go_to.agent.emit(agent_id)
        paint()
        return self._window.central.agent.id, *(now - then for now, then in zip(clocks(), began, strict=True))

    async def open_review(self):
        """From the request until the diff is painted. Its colours follow."""
        central = self._window.central
        began = clocks()
        self._window.services.go_to.changes.emit(central.agent.id)
        while not central.review.diff.sections:
            await asyncio.sleep(0.002)
        paint()
        took = [now - then for now, then in zip(clocks(), began, strict=True)]
        files = [section.file for section in central.review.diff.sections]
        return len(files), sum(file.added + file.removed for file in files), *took

    async def scroll_review(self, side_by_side, pixels, seconds):
        """Scrolls by so many pixels a frame, or with none through the whole diff, and gives each frame's lateness."""
        review = self._window.central.review
        review.comparison.set_side_by_side(side_by_side)
        bar = review.diff.verticalScrollBar()
        bar.setValue(0)
        await asyncio.sleep(1)
        step = pixels or round(bar.maximum() / seconds / 1000 * FRAME_MS)

        def scroll():
            bar.setValue(bar.value() + step)
            paint()

        return await self.lateness(seconds, scroll)

    async def lateness(self, seconds, each_frame=lambda: None):
        """For each tick, how much later it came than one interval after the last, and the CPU time between."""
        ticks, last = [], clocks()

        def tick():
            nonlocal last
            each_frame()
            before, last = last, clocks()
            ticks.append((max(0, last[0] - before[0] - FRAME_MS), last[1] - before[1]))

        timer = QTimer(interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(tick)
        timer.start()
        await asyncio.sleep(seconds)
        timer.stop()
        tick()  # or a stall at the end would be missed
        return ticks


def show_with_probe(window):
    Probe(window)
    show(window)


show, QMainWindow.show = QMainWindow.show, show_with_probe
main()
