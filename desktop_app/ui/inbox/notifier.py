"""Tells the desktop when a run needs a person, or ends, while the window is in the background."""

import functools
import logging
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from desktop_app.client.views import AgentView, AskKind, AskView, RunView, Status
from desktop_app.common.paths import RESOURCES
from desktop_app.ui.core import marks
from desktop_app.ui.core.services import Services
from desktop_app.ui.text import formatting

if TYPE_CHECKING:
    from desktop_notifier import DesktopNotifier

_GATHER_MS = 500
_REQUEST_TEXTS = {
    AskKind.LAUNCH: "It wants to launch agents.",
    AskKind.COMMAND: "It wants to run a command.",
    AskKind.PERMISSION: "It asks for a permission.",
    AskKind.QUESTION: "It has a question.",
}


class _News(NamedTuple):
    agent_id: str
    title: str
    body: str  # only Retinue's own words, since a desktop reads a body as markup


class Notifier(QObject):
    clicked = Signal(str)  # an agent's ID

    def __init__(self, services: Services, window: QWidget) -> None:
        super().__init__(window)
        self._runs = services.runs
        self._backend = services.backend
        self._window = window
        self._needs = self._present_needs()
        self._unfinished = {run.id for run in self._runs.unfinished()}
        self._untold_needs: set[str] = set()
        self._untold_ends: set[str] = set()
        self._gathering = QTimer(self, singleShot=True, interval=_GATHER_MS)
        self._gathering.timeout.connect(self._tell)
        services.runs.updated.connect(self._note)

    def _present_needs(self) -> set[str]:
        return {need.id for needs in (self._runs.asks, self._runs.stuck()) for need in needs}

    def _note(self) -> None:
        needs = self._present_needs()
        unfinished = {run.id for run in self._runs.unfinished()}
        new_needs = needs - self._needs
        ended = self._unfinished - unfinished
        self._needs = needs
        self._unfinished = unfinished
        if (new_needs or ended) and QApplication.activeWindow() is None:
            self._untold_needs |= new_needs
            self._untold_ends |= ended
            if not self._gathering.isActive():
                self._gathering.start()

    def _tell(self) -> None:
        runs = self._runs
        asks = [ask for ask in runs.asks if ask.id in self._untold_needs]
        news = [_of_asks(asks)] if asks else []
        news += [_of_pause(run) for run in runs.stuck() if run.id in self._untold_needs]
        ended = (run for run in runs.by_id.values() if run.id in self._untold_ends and run.finished)
        unasked = (run for run in ended if run.status != Status.CANCELLED)  # a person did that
        news += [_of_end(run, runs.agents(run.id)[run.id]) for run in unasked]
        self._untold_needs = set()
        self._untold_ends = set()
        if news and QApplication.activeWindow() is None:
            QApplication.alert(self._window)
            self._backend.start(self._send(news), owner=self)

    async def _send(self, news: list[_News]) -> None:
        for agent_id, title, body in news:
            await self._desktop.send(title, body, on_clicked=functools.partial(self.clicked.emit, agent_id))

    @functools.cached_property
    def _desktop(self) -> "DesktopNotifier":
        from desktop_notifier import DesktopNotifier, Icon

        logging.getLogger("desktop_notifier").setLevel(logging.ERROR)  # a desktop that shows none is no fault
        return DesktopNotifier("Retinue", Icon(path=RESOURCES / "icons" / "retinue.svg"))


def _name(name: str) -> str:
    return formatting.one_line(formatting.revealed(formatting.one_line(name, 60)), 80)


def _of_asks(asks: list[AskView]) -> _News:
    first = asks[0]
    others = f" {len(asks) - 1:,} more wait in the inbox." * (len(asks) > 1)
    return _News(first.agent_id, f"{_name(first.agent_name)} needs you", _REQUEST_TEXTS[first.kind] + others)


def _of_pause(run: RunView) -> _News:
    return _News(run.id, f"{_name(run.name)} is paused", "It cannot go on without you.")


def _of_end(run: RunView, root: AgentView) -> _News:
    tally = marks.tally(marks.count(root.children))
    body = formatting.dotted(tally, formatting.usage(run.usage).replace("<", "under "))
    return _News(run.id, f"{_name(run.name)} {run.status.value}", body)
