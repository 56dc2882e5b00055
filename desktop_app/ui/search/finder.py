"""Turns what a person types into results: the window's commands at once, and the rest from another thread."""

import functools
import itertools
from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction

from desktop_app.client.queries import search
from desktop_app.client.queries.search import Group, Hit
from desktop_app.common.errors import RetinueError
from desktop_app.ui.actions.menu_bar import keys_of, name_of
from desktop_app.ui.core import marks, theme
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.core.refresh import Refresher
from desktop_app.ui.core.services import Services
from desktop_app.ui.search.results import Result
from desktop_app.ui.text import formatting

COMMANDS = "Commands"
_RECENT = 5
_ICONS = {Group.PLANS: "file", Group.MESSAGES: "message", Group.COMMANDS: "terminal", Group.OUTPUT: "terminal"}


class Finder(QObject):
    changed = Signal()

    def __init__(self, services: Services, actions: Sequence[QAction], parent: QObject) -> None:
        super().__init__(parent)
        self._services = services
        self._actions = actions
        self._typed = self._answered = self.problem = ""
        self._hits: list[Hit] = []
        self.indexing = False
        self._indexer = Refresher(services.backend, self._index)
        self._searcher = Refresher(services.backend, self._search)

    @property
    def is_current(self) -> bool:
        return self._answered == self._typed

    def begin(self) -> None:
        self._typed = self._answered = self.problem = ""
        self._hits = []
        self.indexing = True
        self._indexer.request()

    def look_for(self, typed: str) -> None:
        self._typed = typed.strip()
        self._searcher.request()
        self.changed.emit()

    def results(self) -> list[Result]:
        if not self._typed:
            return [*self._recent(), *self._commands()]
        return [*self._commands(), *map(self._result_of, self._hits)]

    async def _index(self) -> None:
        try:
            while self.indexing:
                self.indexing = not await in_thread(search.catch_up)
                self._searcher.request()
        except RetinueError as error:
            self.indexing = False
            self.problem = str(error)
            self.changed.emit()

    async def _search(self) -> None:
        typed = self._typed
        was_indexing = self.indexing
        try:
            hits = await in_thread(search.find, typed) if typed else []
        except RetinueError as error:
            hits = []
            self.problem = str(error)
        if typed == self._typed:
            self._hits = hits
            if hits or not was_indexing:
                self._answered = typed
            self.changed.emit()

    def _commands(self) -> list[Result]:
        def fits(action: QAction) -> bool:
            own = f"{name_of(action)} {_command_name(action)}".casefold().split()
            return all(any(each.startswith(word) for each in own) for word in self._typed.casefold().split())

        offered = (action for action in self._actions if action.isEnabled() and action.isVisible() and fits(action))
        return [Result(COMMANDS, _command_name(action), action.trigger, aside=keys_of(action)) for action in offered]

    def _recent(self) -> list[Result]:
        runs = itertools.islice((run for run in self._services.runs.by_id.values() if not run.archived), _RECENT)
        hits = (Hit(Group.AGENTS, run.id, run.name, status=run.status) for run in runs)
        return [self._result_of(hit, "Latest conversations") for hit in hits]

    def _result_of(self, hit: Hit, group: str | None = None) -> Result:
        go_to = self._services.go_to
        if hit.entry_id is not None:
            opening = functools.partial(go_to.entry.emit, hit.target_id, hit.entry_id)
        else:
            opening = functools.partial((go_to.plan if hit.group == Group.PLANS else go_to.agent).emit, hit.target_id)
        icon = _ICONS.get(hit.group, "")
        tone = theme.Tone.MUTED
        if hit.group == Group.AGENTS and hit.status:
            run = self._services.runs.by_id.get(hit.target_id)
            icon, tone, _ = marks.of_status(run.status if run else hit.status)
        title = formatting.one_line(hit.title)
        aside = formatting.one_line(hit.conversation)
        excerpt = tuple(map(formatting.revealed, hit.excerpt))
        mono = hit.group in (Group.COMMANDS, Group.OUTPUT)
        return Result(group or hit.group.value, title, opening, icon, tone, aside, excerpt, mono)


def _command_name(action: QAction) -> str:
    return name_of(action).replace("Show", "Hide") if action.isChecked() else name_of(action)
