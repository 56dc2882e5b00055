"""Which conversations the tree lists: those that pass its filter, a page at a time."""

import itertools

from PySide6.QtCore import QObject, Signal

from desktop_app.client.queries import filters
from desktop_app.client.queries.filters import Filter, Show
from desktop_app.client.views import RunView
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.core.refresh import Refresher
from desktop_app.ui.core.run_cache import PAGE, RunCache


class Listing(QObject):
    changed = Signal(object)  # the IDs of the runs whose rows may differ, as a set
    filtered = Signal()  # another filter has taken effect

    def __init__(self, backend: Backend, runs: RunCache, parent: QObject) -> None:
        super().__init__(parent)
        self._runs = runs
        self._finder = Refresher(backend, self._find)
        self.filter = self._asked = Filter()
        self._found = filters.run_ids(self.filter)
        self._matches: dict[str, bool] = {}  # for the runs that have changed since they were looked for
        self._most = PAGE
        self._page: set[str] = set()
        self._open_id: str | None = None
        self._apply_filter({run.id for run in runs.unfinished()})
        runs.updated.connect(self._follow)

    def listed(self) -> list[RunView]:
        """List the runs to show. The open one is among them, even if old or archived, unless a filter leaves it out."""
        pinned = self._open_id if self.filter == Filter() else None
        every = self._runs.by_id.values()
        return [run for run in every if run.id == pinned or self._matches.get(run.id, run.id in self._page)]

    def passing(self, run_id: str) -> set[str] | None:
        """Return the IDs of a run's agents that pass the filter, or None for all."""
        return self.filter.passing(self._runs.agents(run_id)) if self.filter.picks_agents else None

    def set_filter(self, wanted: Filter) -> None:
        self._asked = wanted
        self._finder.request()

    def set_open(self, run_id: str | None) -> None:
        if run_id != self._open_id:
            self._open_id = run_id
            self.changed.emit(set())

    def show_more(self) -> None:
        if len(self._page) == self._most:
            self._most += PAGE
            self._follow(set())

    async def _find(self) -> None:
        wanted = self._asked
        changed = set[str]()
        watching = self._runs.updated.connect(lambda run_ids: changed.update(run_ids))
        try:
            found = await in_thread(filters.run_ids, wanted)
        finally:
            QObject.disconnect(watching)
        if wanted == self._asked:
            self.filter = wanted
            self._found = found
            self._matches = {}
            self._most = PAGE
            self._apply_filter(changed | {run.id for run in self._runs.unfinished()})
            self.changed.emit(set(self._runs.by_id))
            self.filtered.emit()

    def _follow(self, run_ids: set[str]) -> None:
        self._apply_filter(run_ids)
        self.changed.emit(run_ids)

    def _apply_filter(self, run_ids: set[str]) -> None:
        for run_id in run_ids:
            run = self._runs.by_id.get(run_id)
            in_place = run is not None and run.archived == (self.filter.show == Show.ARCHIVED)
            self._matches[run_id] = in_place and self.passing(run_id) != set()
        still_passing = (run_id for run_id in self._found if self._matches.get(run_id, True))
        self._page = set(itertools.islice(still_passing, self._most))
        self._runs.include(self._page)
