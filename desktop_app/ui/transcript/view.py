"""One agent's transcript, kept up to date by adding to it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from desktop_app.client import reading
from desktop_app.client.views import AgentView, Entry, EntryKind, LaunchState, RunView, Status
from desktop_app.ui.launch.card import LaunchBlock
from desktop_app.ui.services import Services
from desktop_app.ui.throttle import Throttle
from desktop_app.ui.transcript.calls import CallFold
from desktop_app.ui.transcript.entries import Bubble, Reply, entry_widget
from desktop_app.ui.transcript.live import LiveEnd
from desktop_app.ui.widgets import Button, clear, column, restyle, row

PAGE = 40  # entries loaded at a time
_MOST_WIDGETS = 200  # past this, a transcript that follows its stream goes back to its tail
_NEAR_END = 12
_OWN_CALL = "retinue:"  # of a launch that no model asked for, such as a repair
_OPEN = (LaunchState.APPROVAL, LaunchState.PUBLISHING, LaunchState.RUNNING)


class Transcript(QScrollArea):
    def __init__(self, services: Services, agent: AgentView, run: RunView) -> None:
        super().__init__()
        self._services, self.agent, self._run = services, agent, run
        self._opening: Entry | None = None
        self._oldest = self._newest = 0
        self._replies: dict[str, Reply] = {}  # by call ID
        self._launches: dict[str, LaunchBlock] = {}
        self._launching = self.following = False
        self._distance_from_end: int | None = None  # held while earlier entries are added above
        self._open_calls: dict[str, CallFold] = {}
        self._prompt, self._entries = column(), column()
        self._head = column(self._prompt, spacing=10)
        self._earlier = Button("Show earlier messages", self._show_earlier, small=True)
        self._end = LiveEnd(services.go_to)
        self._streaming = Throttle(self._show_live, self)
        page = QWidget()
        parts = self._head, row(None, self._earlier, None), self._entries, self._end, None
        column(*parts, spacing=10, margins=(0, 12, 10, 8), on=page)
        self.setWidget(page)
        page.setAutoFillBackground(False)
        self.setWidgetResizable(True)
        self.setAccessibleName("Transcript")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._show_opening()
        self._show_page(reading.transcript_tail(agent.id, PAGE))
        self.refresh(agent, run)
        # A plan's run has no stream to follow, and its launch card at the top says the most.
        self.following = not self._runs_plan() or bool(self._replies) or self._entries.count() > 1
        self.verticalScrollBar().rangeChanged.connect(self._keep_place)
        self.verticalScrollBar().actionTriggered.connect(self._note_place)
        self._keep_place()

    def refresh(self, agent: AgentView, run: RunView) -> None:
        self.agent, self._run = agent, run
        self._show_live()
        self._show_launches()

    def stream(self) -> None:
        self._streaming.request()

    def follow(self) -> None:
        self.following, self._distance_from_end = True, None
        self._keep_place()

    def reveal(self, launch_id: str) -> None:
        if block := self._launches.get(launch_id):
            self.ensureWidgetVisible(block.card)

    def reveal_entry(self, entry_id: int) -> None:
        while self._oldest > entry_id and not self._earlier.isHidden():
            self._show_earlier()

    def _runs_plan(self) -> bool:
        return any(block.card.launch.call_id is None for block in self._launches.values())

    def _show_opening(self) -> None:
        self._opening = reading.first_entry(self.agent.id)
        if self._opening is not None and self._opening.kind != EntryKind.PROMPT:
            self._opening = None
        prompt = self._opening.text if self._opening else reading.prompt(self.agent.id)
        clear(self._prompt)
        self._prompt.addWidget(Bubble(prompt, self._services.go_to))

    def _is_opening(self, entry: Entry) -> bool:
        """The first prompt stands at the top from the start, before it is in the history."""
        if self._opening is None and entry.kind == EntryKind.PROMPT and entry == reading.first_entry(self.agent.id):
            self._show_opening()
        return self._opening is not None and entry.id == self._opening.id

    def _show_page(self, entries: list[Entry]) -> None:
        """Put entries above those that are shown."""
        while entries and entries[0].kind == EntryKind.RESULT:  # a result is never parted from its call
            if not (earlier := reading.transcript_tail(self.agent.id, 1, entries[0].id)):
                break
            entries = earlier + entries
        position = 0
        for entry in entries:
            position += self._add(entry, position)
        self._oldest = entries[0].id if entries else self._oldest
        above = reading.transcript_tail(self.agent.id, 1, self._oldest) if entries else []
        self._earlier.setVisible(bool(above) and not self._is_opening(above[0]))

    def _add(self, entry: Entry, position: int) -> bool:
        """Whether it took a place of its own."""
        self._newest = max(self._newest, entry.id)
        if self._is_opening(entry):
            return False
        if entry.kind == EntryKind.RESULT and entry.call_id in self._open_calls:
            self._open_calls.pop(entry.call_id).show_result(entry)
            return False
        widget = entry_widget(entry, self._services.go_to)
        if isinstance(widget, Reply):
            self._replies |= dict.fromkeys(widget.calls, widget)
            self._open_calls |= widget.calls
        self._entries.insertWidget(position, widget)
        return True

    def _show_earlier(self) -> None:
        bar = self.verticalScrollBar()
        self.following, self._distance_from_end = False, bar.maximum() - bar.value()
        self._show_page(reading.transcript_tail(self.agent.id, PAGE, self._oldest))
        self._show_launches()

    def _show_live(self) -> None:
        """New entries are read with the stream, so that a finished reply replaces its streamed form at once."""
        live, added = reading.live(self.agent.id), reading.transcript(self.agent.id, self._newest)
        if added:
            self._distance_from_end = None
            live = reading.live(self.agent.id)
        if added and self._entries.count() + len(added) > _MOST_WIDGETS and self.following:
            self._return_to_tail()
        else:
            for entry in added:
                self._add(entry, self._entries.count())
        for position, call in enumerate(self._open_calls.values()):  # they are answered in order
            call.show_progress(Status.PENDING if position else self.agent.status)
        self._end.show_live(live, self.agent, launching=self._launching)

    def _return_to_tail(self) -> None:
        clear(self._entries)
        self._replies, self._open_calls = {}, {}
        self._launches = {key: block for key, block in self._launches.items() if block.card.launch.call_id is None}
        self._show_page(reading.transcript_tail(self.agent.id, PAGE))
        self._show_launches()

    def _show_launches(self) -> None:
        launches = reading.launches(self.agent.id)
        for launch in launches:
            if launch.id not in self._launches:
                own = launch.call_id is not None and launch.call_id.startswith(_OWN_CALL)
                if launch.call_id is not None and launch.call_id not in self._replies and not own:
                    continue
                self._launches[launch.id] = LaunchBlock(self._services, launch)
                if launch.call_id is None:
                    self._head.addWidget(self._launches[launch.id])
                elif own:
                    self._entries.addWidget(self._launches[launch.id])
                else:
                    self._replies[launch.call_id].place_after(launch.call_id, self._launches[launch.id])
            self._launches[launch.id].show_launch(launch, self.agent, self._run)
        # The card of an open launch, or of a plan that is all there is, already says how things stand.
        launching = any(launch.state in _OPEN for launch in launches) or (
            self._runs_plan() and not self._entries.count()
        )
        if self.agent.status == Status.FAILED and (not self.agent.children or self.agent.check_passed is False):
            launching = False  # no card tells of a failed setup or check
        if launching != self._launching:
            self._launching = launching
            self._show_live()

    def _note_place(self) -> None:
        bar = self.verticalScrollBar()
        self.following, self._distance_from_end = bar.sliderPosition() >= bar.maximum() - _NEAR_END, None

    def _keep_place(self) -> None:
        bar = self.verticalScrollBar()
        restyle(bar, idle=bar.maximum() == 0)  # it stays, so that text is not wrapped anew when it is needed
        if self.following:
            bar.setValue(bar.maximum())
        elif self._distance_from_end is not None:
            bar.setValue(bar.maximum() - self._distance_from_end)
