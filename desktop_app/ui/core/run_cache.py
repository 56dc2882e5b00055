"""One copy of the runs at hand, their trees and the inbox, shared by every part of the window."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, QTimer, Signal

from desktop_app.client.queries import filters, reading
from desktop_app.client.queries.status import overview
from desktop_app.client.runs import access
from desktop_app.client.runs.access import AccessView
from desktop_app.client.views import AgentView, AskView, Changes, Pause, RunView, Status
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.refresh import Throttle

PAGE = 60
_TICK_MS = 500
_KEPT_TREES = 12
_NEEDS_NOBODY = (None, Pause.PERSON, Pause.INTERRUPTED, Pause.NETWORK)


class RunCache(QObject):
    updated = Signal(object)  # the IDs of the runs that may have changed, as a set
    ticked = Signal()  # for clocks, while some agent is running

    def __init__(self, backend: Backend, parent: QObject) -> None:
        super().__init__(parent)
        self._session = backend.session
        self.by_id: dict[str, RunView] = {}  # newest first: the unfinished, the latest, and those asked for
        self.asks: list[AskView] = []
        self.refusals: list[AccessView] = []  # that no person has answered
        self._readers: dict[str, reading.TreeReader] = {}  # the one used last is at the end
        self._trees: dict[str, dict[str, AgentView]] = {}
        self._stale = filters.at_hand(PAGE)
        self._throttle = Throttle(self._refresh, self)
        self._clock = QTimer(self, interval=_TICK_MS)
        self._clock.timeout.connect(self.ticked)
        self._refresh()
        backend.changed.connect(self._note)

    def include(self, run_ids: Iterable[str]) -> None:
        if missing := set(run_ids) - self.by_id.keys():
            self._read_runs(missing)
            self.refusals = access.refusals(self.by_id)

    def agents(self, run_id: str) -> dict[str, AgentView]:
        """Return a run's agents and verifiers by ID, parents first. Its tree is read when it is first asked for."""
        self.include([run_id])
        if run_id not in self.by_id:
            return {}
        reader = self._readers.pop(run_id) if run_id in self._readers else reading.TreeReader(run_id)
        self._readers[run_id] = reader  # last, as the most recently used
        if run_id not in self._trees:
            root = reader.read(self._session)
            self._trees[run_id] = {agent.id: agent for agent in root.with_verifiers()} if root else {}
            for unused in [each for each in self._readers if self.by_id[each].finished][:-_KEPT_TREES]:
                self._forget_tree(unused)
        return self._trees[run_id]

    def active(self) -> list[RunView]:
        """List the runs that would go on with no window."""
        return [run for run in self.own() if run.pause is None and not self.is_unstarted(run.id)]

    def own(self) -> list[RunView]:
        """List the unfinished runs that began on this machine."""
        return [run for run in self.unfinished() if run.machine is None]

    def unfinished(self) -> list[RunView]:
        return [run for run in self.by_id.values() if not run.finished]

    def stuck(self) -> list[RunView]:
        """List the runs paused by something that only a person can fix."""
        return [run for run in self.by_id.values() if run.pause not in _NEEDS_NOBODY and not run.resumes_at]

    def live_refusals(self) -> list[AccessView]:
        """List the sandbox's refusals in unfinished runs. Those of a finished run show only on its page."""
        unfinished = {run.id for run in self.unfinished()}
        return [refusal for refusal in self.refusals if refusal.run_id in unfinished]

    def needs(self) -> int:
        return len(self.asks) + len(self.stuck()) + len(self.live_refusals())

    def is_unstarted(self, run_id: str) -> bool:
        """Tell whether a run still awaits its first approval."""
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
            self._stale |= changes.run_ids
            if changes.engine:
                self._stale |= {run.id for run in self.unfinished()}
            if changes.plan_ids:  # a launch shows its plans' publication
                self._stale |= self._trees.keys()
            for run_id in changes.run_ids & self._readers.keys():
                self._readers[run_id].note(changes.agent_ids)
            self._throttle.request()

    def _refresh(self) -> None:
        if changed := self._stale:
            self._read_runs(changed)
        self.asks = reading.inbox()
        self.refusals = access.refusals(self.by_id)
        self.overview = overview(self._session)
        self._stale = set()  # only now, since a cluster's database may have gone away
        for run_id in changed:
            self._trees.pop(run_id, None)
            if run_id not in self.by_id:
                self._forget_tree(run_id)
        if not any(run.busy for run in self.by_id.values()):
            self._clock.stop()
        elif not self._clock.isActive():
            self._clock.start()
        self.updated.emit(changed)

    def _read_runs(self, run_ids: set[str]) -> None:
        runs = [run for run in self.by_id.values() if run.id not in run_ids]
        runs += reading.conversations(self._session, run_ids)
        self.by_id = {run.id: run for run in sorted(runs, key=lambda run: -run.created_at)}

    def _forget_tree(self, run_id: str) -> None:
        self._readers.pop(run_id, None)
        self._trees.pop(run_id, None)
