"""A file tree beside a diff, for any two commits."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QSplitter, QWidget

from desktop_app.client.changes import diffs
from desktop_app.client.changes.diffs import FileDiff
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.review.diff.section import HEADER, Inset, Shown
from desktop_app.ui.review.diff.view import FilesDiff
from desktop_app.ui.review.file_tree import FileTree
from desktop_app.ui.review.keys import KeyBar
from desktop_app.ui.widgets import Button, IconButton, Label, column, restyle, row

_FOLLOW_MS = 80
_TREE_WIDTH = 250
_FOUR_COLUMNS_WIDTH = 1300  # the tree, both sides and the pane of whoever holds this


class Comparison(QWidget):
    """Whoever holds it can add to both ends of its bar, to `panes`, and to its keys."""

    side_by_side_chosen = Signal(bool)

    def __init__(self, services: Services, keys_within: QWidget | None = None) -> None:
        super().__init__()
        self._backend = services.backend
        self._agent_id = ""
        self._commits: tuple[str, str] | None = None
        self._files: Sequence[Shown] = ()
        self._insets: Sequence[Inset] = ()
        self._why_empty = ""
        self._at_top: FileDiff | None = None
        self._following = QTimer(self, singleShot=True, interval=_FOLLOW_MS)
        self.diff = FilesDiff(services.backend, self._read)
        self.tree = FileTree()
        self.keys = KeyBar(services.backend, keys_within or self)
        self._filter = _field("Filter files")
        self._finder = _field("Find in the changes")
        self._not_found = Label(look="small", tone=Tone.WARNING)
        self._finding = QWidget()
        closer = IconButton("close", "Stop finding", self._stop_finding)
        row(self._finder, self._not_found, closer, margins=(10, 6, 6, 6), on=self._finding)
        self._finding.hide()
        self._empty = Label(tone=Tone.MUTED, wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._modes = [_mode("Unified", "first"), _mode("Side by side", "last")]
        self.bar_start = row(spacing=6)
        self.bar_end = row(spacing=6)
        self._lay_out()
        self._connect()
        self._add_keys()
        self.set_side_by_side(False)
        self.setFocusProxy(self.diff)

    def show_commits(self, agent_id: str, old: str, new: str) -> None:
        """Compare two commits, given by their IDs, of the repository that this agent works in."""
        self.show_files(agent_id, (), why_empty="Reading the changes…")
        self._commits = old, new
        self._backend.start(self._compare(agent_id, old, new), owner=self)

    def show_files(
        self, agent_id: str, files: Sequence[Shown], insets: Sequence[Inset] = (), *, why_empty: str = ""
    ) -> None:
        self._agent_id = agent_id
        self._commits = None
        self._files = files
        self._insets = insets
        self._why_empty = why_empty
        self._fill()

    def start_afresh(self) -> None:
        self._files = ()
        self._insets = ()
        self._filter.clear()
        self._finding.hide()
        self._fill()

    def set_side_by_side(self, wanted: bool) -> None:
        self._modes[0].setChecked(not wanted)
        self._modes[1].setChecked(wanted)
        self.diff.set_side_by_side(wanted)
        self.make_room()

    def make_room(self) -> None:
        """Hide the tree while both sides and a further pane leave no room for it."""
        has_third = (third := self.panes.widget(2)) is not None and not third.isHidden()
        is_crowded = self.diff.side_by_side and has_third and self.width() < _FOUR_COLUMNS_WIDTH
        is_in_use = self._filter.hasFocus() or self.tree.hasFocus() or bool(self._filter.text())
        self._side.setVisible(is_in_use or not is_crowded)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.make_room()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and _is_find(event):  # or the window's menu would take it
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_find(event):
            self._start_finding()
        elif event.key() == Qt.Key.Key_Escape and not self._finding.isHidden() and not self._filter.hasFocus():
            self._stop_finding()
        elif event.key() == Qt.Key.Key_Escape and (self._filter.hasFocus() or self._filter.text()):
            self._filter.clear()
            self.diff.setFocus()
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        bar = QWidget()
        bar.setObjectName("reviewBar")
        bar.setMinimumWidth(1)
        row(self.bar_start, None, self.bar_end, row(*self._modes, spacing=0), margins=(14, 6, 14, 8), on=bar)
        self._side = QWidget()
        self._side.setObjectName("sidebar")
        self._side.setMinimumWidth(150)
        column(row(self._filter, margins=(2, 0, 2, 0)), self.tree, spacing=6, margins=(8, 8, 8, 4), on=self._side)
        middle = QWidget()
        middle.setMinimumWidth(320)
        column(self._finding, self.diff, spacing=0, on=middle)
        column(self._empty, margins=(40, 0, 40, 0), on=self.diff.viewport())
        self.panes = QSplitter()
        self.panes.setHandleWidth(1)
        self.panes.setChildrenCollapsible(False)
        self.panes.addWidget(self._side)
        self.panes.addWidget(middle)
        self.panes.setStretchFactor(1, 1)
        self.panes.setSizes([_TREE_WIDTH, 1])
        column(bar, self.panes, self.keys, spacing=0, on=self).setStretchFactor(self.panes, 1)

    def _connect(self) -> None:
        self.tree.chosen.connect(self.diff.go_to_file)
        self.tree.entered_file.connect(self.diff.setFocus)
        self.diff.moved.connect(self._follow_cursor)
        self.diff.scrolled.connect(self._follow_soon)
        self._following.timeout.connect(self._follow_scrolling)
        self._filter.textChanged.connect(self._fill)
        self._filter.returnPressed.connect(self.diff.setFocus)
        self._finder.returnPressed.connect(self._find)
        self._finder.textChanged.connect(self._not_found.clear)
        self._modes[0].clicked.connect(lambda: self._choose_mode(False))
        self._modes[1].clicked.connect(lambda: self._choose_mode(True))

    def _add_keys(self) -> None:
        diff = self.diff
        add = self.keys.add
        add("Next, previous line", {"J": lambda: diff.step(1), "K": lambda: diff.step(-1)})
        add("Select lines", {"Shift+Down": None, "Shift+Up": None})
        add("Old side, new side", {"Left": None, "Right": None})
        add("Page down, up", {"Space": None, "Shift+Space": None})
        add("Next, previous change", {"N": lambda: diff.next_change(1), "P": lambda: diff.next_change(-1)}, "change")
        add("Next, previous file", {"]": lambda: diff.next_file(1), "[": lambda: diff.next_file(-1)}, "file")
        add("More lines, the whole file", {"E": diff.expand_here, "Shift+E": lambda: diff.expand_here(whole=True)})
        add("Fold or unfold the file", {"X": diff.toggle_fold})
        add("Unified or side by side", {"S": lambda: self._choose_mode(not diff.side_by_side)})
        add("Filter files", {"T": self._start_filtering})
        add("Find in the changes", {"/": self._start_finding, "Ctrl+F": None})
        add("The menu for this file or hunk", {"Ctrl+Shift+H": diff.show_choices})

    def _fill(self) -> None:
        words = self._filter.text().casefold().split()
        files = [shown for shown in self._files if all(word in shown.file.path.casefold() for word in words)]
        listed = {shown.file for shown in files}
        insets = [inset for inset in self._insets if inset.file in listed]
        self.tree.show_files(files, Counter(inset.file for inset in insets))
        self.diff.show_files(files, insets)
        self._empty.show_text(None if files else "No file's path has that." if self._files else self._why_empty)
        if self.tree.currentItem() is None:
            self._follow_scrolling()

    def _follow_soon(self) -> None:
        """Have the tree follow once a file has stayed at the top, and not while files fly past."""
        spot = self.diff.spot_at(HEADER - 1)
        if spot and spot.section.file is not self._at_top:
            self._at_top = spot.section.file
            self._following.start()

    def _follow_scrolling(self) -> None:
        if spot := self.diff.spot_at(HEADER - 1):
            self.tree.follow(spot.section.file)

    def _follow_cursor(self, file: FileDiff) -> None:
        self._following.stop()
        self._at_top = None
        self.tree.follow(file)

    def _choose_mode(self, side_by_side: bool) -> None:
        self.set_side_by_side(side_by_side)
        self.side_by_side_chosen.emit(side_by_side)

    def _start_filtering(self) -> None:
        self._side.show()
        self._filter.setFocus()

    def _start_finding(self) -> None:
        self._finding.show()
        self._finder.selectAll()
        self._finder.setFocus()

    def _stop_finding(self) -> None:
        self.diff.setFocus()
        self._finding.hide()

    def _find(self) -> None:
        if self._finder.text():
            self._not_found.setText("" if self.diff.find_text(self._finder.text()) else "Not found")

    async def _compare(self, agent_id: str, old: str, new: str) -> None:
        files: Sequence[FileDiff] = ()
        why_empty = "They have the same files."
        try:
            files = await self._backend.run_git(diffs.between, agent_id, old, new)
        except RetinueError as error:
            why_empty = str(error)
        if self._commits == (old, new):
            self.show_files(agent_id, [Shown(file) for file in files], why_empty=why_empty)

    async def _read(self, file: FileDiff) -> Sequence[str] | None:
        return await self._backend.run_git(diffs.new_lines, self._agent_id, file)


def _is_find(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Find)


def _field(name: str) -> QLineEdit:
    field = QLineEdit(placeholderText=name)
    field.setObjectName("filter")
    field.setAccessibleName(name)
    return field


def _mode(name: str, end: str) -> Button:
    button = Button(name, small=True)
    button.setCheckable(True)
    button.setToolTip(f"{name} · S")
    restyle(button, segment=end)
    return button
