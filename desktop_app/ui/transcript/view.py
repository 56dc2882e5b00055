"""One agent's transcript. Only what is in sight or near it has widgets, so its length does not matter."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from desktop_app.client.queries import reading
from desktop_app.client.views import AgentView, Entry, EntryKind, LaunchKind, LaunchState, LaunchView, RunView, Status
from desktop_app.ui.core.refresh import Throttle
from desktop_app.ui.core.services import Services
from desktop_app.ui.forks import actions as fork_actions
from desktop_app.ui.launch.card import LaunchBlock
from desktop_app.ui.results.files import ChangedFiles
from desktop_app.ui.transcript.entries import EntryRow, likely_text_height
from desktop_app.ui.transcript.fold import Fold
from desktop_app.ui.transcript.live import LiveEnd
from desktop_app.ui.transcript.loaded_rows import LoadedRows
from desktop_app.ui.transcript.scroller import Scroller
from desktop_app.ui.widgets import Button, Choice, OffersChoices, column, discard, restyle, show_context_menu

_STEP = 120  # pixels of entries that are built between two frames
_STEP_MS = 12
_READY_SCREENS = 1.5
_KEPT_SCREENS = 4  # above and below the view
_REVEALED_AT = 40
_OPEN = (LaunchState.APPROVAL, LaunchState.PUBLISHING, LaunchState.RUNNING)


class Transcript(Scroller, OffersChoices):
    def __init__(
        self, services: Services, files: ChangedFiles, agent: AgentView, run: RunView, copy_all: Callable[[], None]
    ) -> None:
        super().__init__(self._parts)
        self._services = services
        self._files = files
        self._copy_all = copy_all
        self.agent = agent
        self._run = run
        self.sending: list[str] = []  # messages that are not stored yet
        self._launches: list[LaunchView] = []
        self._blocks: dict[str, tuple[LaunchBlock, EntryRow]] = {}  # by launch ID
        self._head: EntryRow | None = None
        self._opened = False
        self._head_box = column()
        rows = column(spacing=0)
        self.loaded = LoadedRows(agent.id, rows, self._new_row)
        self._end = LiveEnd(services.go_to)
        column(self._head_box, rows, self._end, None, spacing=0, margins=(0, 6, 10, 8), on=self.page)
        self._latest = Button("Jump to latest", self.follow, small=True, icon="arrow-down")
        restyle(self._latest, floating=True)
        self._latest.setParent(self)
        self._latest.hide()
        self.setAccessibleName("Transcript")
        self._streaming = Throttle(self._show_live, self)
        self._filling = QTimer(self, singleShot=True, interval=_STEP_MS)
        self._filling.timeout.connect(self._fill)
        self.moved.connect(self._fill_soon)
        self.verticalScrollBar().sliderReleased.connect(self._fill_soon)

    def refresh(self, agent: AgentView, run: RunView) -> None:
        self.agent = agent
        self._run = run
        if self._opened and self.isVisible():
            was_asking = self._awaits_approval()
            self._launches = reading.launches(agent.id)
            self._show_live()
            self._show_launches()
            if was_asking:
                self._keep_plan_in_sight()

    def stream(self) -> None:
        if self.isVisible():
            self._streaming.request()

    def follow(self) -> None:
        if self.loaded.has_later or not self._opened:
            streamed = likely_text_height(reading.live(self.agent.id).text, self._screen().width())
            self._restart(None, max(1, self._screen().height() - streamed))
        self.keep_to_end()

    def go_to_start(self) -> None:
        if self.loaded.has_earlier:
            self._restart(0, 0)
        if self._head is not None:
            self.hold(self._head, self._head.y())

    def reveal_entry(self, entry_id: int) -> None:
        self._restart(entry_id, 1)
        found = self._row_of(entry_id)
        if found is None:
            self.follow()
            return
        row, call_id = found
        row.mark(True)
        row.unfold(call_id)
        self.hold(row.calls[call_id] if call_id else row, _REVEALED_AT)

    def choices(self) -> list[Choice]:
        return [("Copy conversation", self._copy_all)]

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        show_context_menu(self.page.childAt(self.page.mapFromGlobal(event.globalPos())) or self, event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Home:
            self.go_to_start()
        elif event.key() == Qt.Key.Key_End:
            self.follow()
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        if self._opened:
            self.refresh(self.agent, self._run)
            return
        self.follow()
        self._keep_plan_in_sight()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fill_soon()

    def _screen(self) -> QSize:
        """Return the visible size, from the parent, which has it before this widget is laid out."""
        return (self.parentWidget() or self).size()

    def _parts(self) -> list[QWidget]:
        return [*filter(None, [self._head]), *self.loaded.rows]

    def _new_row(self, entry: Entry, room: QSize | None = None) -> EntryRow:
        def fork() -> None:
            fork_actions.fork(self._services, self.agent, self.window(), entry.id)

        can_fork = fork_actions.can_fork(self._services, self.agent)
        row = EntryRow(entry, self._services.go_to, room, fork if can_fork else None)
        for fold in row.findChildren(Fold):  # or following would carry off the line that was just unfolded
            fold.toggle.pressed.connect(lambda line=fold.toggle: self.hold(line))
        return row

    def _row_of(self, entry_id: int) -> tuple[EntryRow, str | None] | None:
        for row in filter(None, [self._head, *self.loaded.rows]):
            if row.entry.id == entry_id:
                return row, None
            for call_id, fold in row.calls.items():
                if fold.result is not None and fold.result.id == entry_id:
                    return row, call_id
        return None

    def _restart(self, entry_id: int | None, height_above: int) -> None:
        self._opened = True
        self._launches = reading.launches(self.agent.id)
        screen = self._screen()
        self.following = False
        self.loaded.restart_at(entry_id)
        self.loaded.grow_up(height_above, screen.width())
        if entry_id is not None:
            self.loaded.grow_down(screen.height(), screen.width())
        self._show_edges()
        self._show_launches()
        self._show_live()

    def _fill_soon(self) -> None:
        if not self._filling.isActive():
            self._filling.start()

    def _fill(self) -> None:
        """Load or drop a few rows, so that those around the view are ready."""
        self.follow_if_at_end()
        self._offer_latest()
        if not self._opened or not self.isVisible() or self.verticalScrollBar().isSliderDown():
            return  # a range that changed under the pointer would throw the view about
        self.hold_view()
        loaded = self.loaded
        rows = self.loaded.rows
        screen = self.viewport().height()
        if loaded.has_later and self.below < _READY_SCREENS * screen:
            loaded.grow_down(_STEP, self.width())
        elif loaded.has_earlier and self.above < _READY_SCREENS * screen:
            loaded.grow_up(_STEP, self.width())
        elif len(rows) > 1 and self.above - rows[1].y() > _KEPT_SCREENS * screen:
            loaded.drop_first()
        elif len(rows) > 1 and rows[-1].y() - self.above - screen > _KEPT_SCREENS * screen:
            loaded.drop_last()
        else:
            return
        self._show_edges()
        self._show_launches(only_new=True)
        self._show_live()
        self._fill_soon()

    def _offer_latest(self) -> None:
        away = self.loaded.has_later or (self.below > 0 and not self.following and not self._is_plan_alone())
        self._latest.setVisible(away)
        self._latest.adjustSize()
        self._latest.move((self.width() - self._latest.width()) // 2, self.height() - self._latest.height() - 8)

    def _show_edges(self) -> None:
        """Show or hide the prompt and the live end. The prompt shows even before it is in the history."""
        loaded = self.loaded
        opening = self.loaded.opening
        self.has_end = not loaded.has_later
        self._end.setVisible(self.has_end)
        if self._head is not None and opening is not None and opening.id != self._head.entry.id:
            self._head.show_stored_prompt(opening, self._services.go_to)
        if self._head is not None and loaded.has_earlier:
            self._head_box.removeWidget(self._head)
            discard(self._head)
            self._head = None
        if self._head is None and not loaded.has_earlier:
            self._head = self._new_row(opening or Entry.of(EntryKind.PROMPT, reading.prompt(self.agent.id)))
            self._head_box.addWidget(self._head)
            self._head.show()

    def _show_live(self) -> None:
        """Show the stream and any new entries together, so that a finished reply replaces its streamed form at once."""
        loaded = self.loaded
        screen = self._screen()
        if loaded.has_later:
            return
        live = reading.live(self.agent.id)
        self.hold_view()
        if loaded.grow_down(screen.height(), screen.width()):
            if loaded.has_later and self.following:  # it fell far behind
                self.follow()
                return
            live = reading.live(self.agent.id)
            self._show_edges()
            self._show_launches(only_new=True)
        for position, call in enumerate(loaded.open_calls.values()):  # they are answered in order
            call.show_progress(Status.PENDING if position else self.agent.status)
        if loaded.rows and self.agent.result and self.agent.status == Status.COMPLETED:
            loaded.rows[-1].show_result(self.agent.result)
        self._end.show_live(live, self.agent, self.sending, launching=self._launch_card_shows_status())

    def _show_launches(self, *, only_new: bool = False) -> None:
        present = set(self._parts())
        self._blocks = {key: placed for key, placed in self._blocks.items() if placed[1] in present}
        by_call = {call_id: row for row in self.loaded.rows for call_id in row.calls}
        for launch in self._launches:
            if is_new := launch.id not in self._blocks:
                row = by_call.get(launch.call_id or "") or self._row_before(launch)
                if row is None:
                    continue
                self._blocks[launch.id] = LaunchBlock(self._services, self._files, launch), row
            block, row = self._blocks[launch.id]
            if is_new or not only_new:
                block.show_launch(launch, self.agent, self._run)
            if is_new:
                row.attach(block, launch.call_id if launch.call_id in by_call else None)

    def _row_before(self, launch: LaunchView) -> EntryRow | None:
        """Find the row under which to show a launch that no call made."""
        if launch.kind == LaunchKind.PLAN:
            return self._head
        earlier = [row for row in self.loaded.rows if row.entry.at <= launch.created_at]
        may_be_later = self.loaded.has_later and len(earlier) == len(self.loaded.rows)
        if may_be_later or launch.kind == LaunchKind.CALL:
            return None
        return earlier[-1] if earlier else self._head

    def _keep_plan_in_sight(self) -> None:
        """Scroll to the card of a plan's run, which has no stream to follow. Until approval the end stays in sight."""
        if self._head is not None and self._is_plan_alone() and not self._awaits_approval():
            self.hold(self._head, 6)

    def _awaits_approval(self) -> bool:
        return any(launch.state == LaunchState.APPROVAL for launch in self._launches)

    def _is_plan_alone(self) -> bool:
        return not self.loaded.rows and any(launch.kind == LaunchKind.PLAN for launch in self._launches)

    def _launch_card_shows_status(self) -> bool:
        """Tell whether a launch's card already shows the agent's state, so that no note need repeat it."""
        agent = self.agent
        if agent.status == Status.FAILED and (not agent.children or agent.check_passed is False):
            return False  # no card tells of a failed setup or check
        return self._is_plan_alone() or any(launch.state in _OPEN for launch in self._launches)
