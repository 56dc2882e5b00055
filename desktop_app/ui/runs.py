"""One copy of the runs, their trees and the inbox, shared by every part of the window."""

from PySide6.QtCore import QObject, QTimer, Signal

from desktop_app.client import reading
from desktop_app.client.views import AgentView, AskView, Changes, RunView, Status
from desktop_app.ui.backend import Backend
from desktop_app.ui.throttle import Throttle

_TICK_MS = 500
_MOST_READ_SINGLY = 4


class Runs(QObject):
    updated = Signal(object)  # the IDs of the runs that may have changed, as a set
    ticked = Signal()  # for clocks, while some agent is running

    def __init__(self, backend: Backend, parent: QObject) -> None:
        super().__init__(parent)
        self._session = backend.session
        self.by_id: dict[str, RunView] = {}  # newest first
        self.asks: list[AskView] = []
        self._readers: dict[str, reading.TreeReader] = {}
        self._trees: dict[str, dict[str, AgentView]] = {}
        self._stale: set[str] = set()
        self._all_stale = True
        self._throttle = Throttle(self._refresh, self)
        self._clock = QTimer(self, interval=_TICK_MS)
        self._clock.timeout.connect(self.ticked)
        self._refresh()
        backend.changed.connect(self._note)

    def agents(self, run_id: str) -> dict[str, AgentView]:
        """A run's agents by ID, parents first. Its tree is read when it is first asked for."""
        if run_id not in self._trees:
            if run_id not in self.by_id:
                return {}
            root = self._readers.setdefault(run_id, reading.TreeReader(run_id)).read(self._session)
            self._trees[run_id] = {agent.id: agent for agent in root.everyone()} if root else {}
        return self._trees[run_id]

    def active(self) -> list[RunView]:
        """The runs that would go on with no window."""
        return [run for run in self.unfinished() if run.pause is None and not self.is_unstarted(run.id)]

    def unfinished(self) -> list[RunView]:
        return [run for run in self.by_id.values() if not run.finished]

    def is_unstarted(self, run_id: str) -> bool:
        """Whether it still awaits its first approval."""
        run = self.by_id.get(run_id)
        if run is None or run.status != Status.BLOCKED or run.counts:
            return False
        root = self.agents(run_id).get(run_id)
        return root is not None and root.started_at is None

    def catch_up(self) -> None:
        self._throttle.flush()

    def stop(self) -> None:
        self._throttle.cancel()
        self._clock.stop()

    def _note(self, changes: Changes) -> None:
        if changes.run_ids or changes.plan_ids or changes.engine:
            self._all_stale |= changes.engine
            self._stale |= changes.run_ids
            if changes.plan_ids:  # a launch shows its plans' publication
                self._stale |= self._trees.keys()
            for run_id in changes.run_ids & self._readers.keys():
                self._readers[run_id].note(changes.agent_ids)
            self._throttle.request()

    def _refresh(self) -> None:
        changed = self._read_runs()
        self.asks = reading.inbox()
        self.overview = reading.overview(self._session)
        for run_id in changed:
            self._trees.pop(run_id, None)
            if run_id not in self.by_id:
                self._readers.pop(run_id, None)
        if not any(run.busy for run in self.by_id.values()):
            self._clock.stop()
        elif not self._clock.isActive():
            self._clock.start()
        self.updated.emit(changed)

    def _read_runs(self) -> set[str]:
        changed, self._stale = self._stale, set()
        if self._all_stale or len(changed) > _MOST_READ_SINGLY:
            runs = reading.conversations(self._session)
            changed |= self.by_id.keys() | {run.id for run in runs}
        else:
            runs = [run for run in self.by_id.values() if run.id not in changed]
            runs += [run for run_id in changed for run in reading.conversations(self._session, run_id)]
        self.by_id = {run.id: run for run in sorted(runs, key=lambda run: -run.created_at)}
        self._all_stale = False
        return changed
