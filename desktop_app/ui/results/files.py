"""The files that each settled agent changed, read in the background when they are first wanted."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from desktop_app.client.changes import results
from desktop_app.client.views import AgentView
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.refresh import Refresher
from desktop_app.ui.text import formatting

_BATCH = 200
_LISTED = 12


class ChangedFiles(QObject):
    loaded = Signal()

    def __init__(self, backend: Backend, parent: QObject) -> None:
        super().__init__(parent)
        self._backend = backend
        self._run_id = ""
        self._known: dict[str, tuple[object, tuple[str, ...] | None]] = {}  # by agent ID, with its `_version`
        self._wanted: dict[str, AgentView] = {}
        self._refresher = Refresher(backend, self._load)

    def of(self, agent: AgentView) -> tuple[str, ...] | None:
        """Return the paths that an agent changed. If they are not known yet, start reading them and return None."""
        if not agent.status.settled or not agent.started_at:
            return None
        if not agent.writes:
            return ()
        if agent.run_id != self._run_id:
            self._run_id = agent.run_id
            self._known = {}
            self._wanted = {}
        version, paths = self._known.get(agent.id, (None, None))
        if version != _version(agent):
            self._known[agent.id] = (_version(agent), paths)
            self._wanted[agent.id] = agent
            self._refresher.request()
        return paths

    async def _load(self) -> None:
        batch = [self._wanted.popitem()[1] for _ in range(min(_BATCH, len(self._wanted)))]  # the latest wanted first
        if self._wanted:
            self._refresher.request()
        try:
            found = await self._backend.run_git(results.changed_files, batch)
        except RetinueError:  # the review says what is wrong with the repository
            return
        for agent in batch:
            if agent.id in self._known:
                self._known[agent.id] = self._known[agent.id][0], found[agent.id]
        self.loaded.emit()


def _version(agent: AgentView) -> object:
    return agent.turn, agent.settled_at, agent.branch, agent.verification.note  # which an undo changes


def listing(paths: Iterable[str], separator: str = "\n") -> str:
    names = [formatting.revealed(path) for path in paths]
    return separator.join([*names[:_LISTED], *([f"and {len(names) - _LISTED:,} more"] if names[_LISTED:] else [])])
