"""Before a launch: the user's untracked files, each with a tick that puts it on the run's branch."""

from collections import Counter
from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.transcript.fold import Fold
from desktop_app.ui.widgets import Button, Label, column, row

_EXPLANATION = "Agents can use these. One goes on the run's branch only if you tick it, or an agent changes it."
_MOST_ROWS = 200  # past this, files are listed by their folders
_ROWS_IN_SIGHT = 6
_PATH = Qt.ItemDataRole.UserRole


class UntrackedFiles(QWidget):
    def __init__(self, files: Sequence[str], ticked: Collection[str] = ()) -> None:
        super().__init__()
        self.files = tuple(files)
        self._counts = _grouped(files)
        self.ticked = self._counts.keys() & ticked
        self._fold = Fold("Untracked files", self._summary(), self._listing)
        column(self._fold, on=self)

    def _summary(self) -> str:
        on_branch = sum(self._counts[path] for path in self.ticked)
        kept_off = f"{len(self.files) - on_branch:,} kept off the branch"
        names = ", ".join([path for path in self._counts if path not in self.ticked][:5])
        return formatting.dotted(f"{on_branch:,} ticked" if on_branch else "", kept_off, names)

    def _listing(self) -> QWidget:
        listing = QListWidget()
        listing.setAccessibleName("Untracked files")
        listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        listing.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        files = set(self.files)
        for path, count in self._counts.items():
            text = path if path in files else f"{path}/  ({formatting.counted(count, 'file')})"
            item = QListWidgetItem(formatting.one_line(text), listing)
            item.setData(_PATH, path)
            item.setCheckState(Qt.CheckState.Checked if path in self.ticked else Qt.CheckState.Unchecked)
        listing.itemChanged.connect(self._note_tick)
        listing.ensurePolished()
        rows = min(listing.count(), _ROWS_IN_SIGHT)
        listing.setFixedHeight(rows * listing.sizeHintForRow(0) + 2 * listing.frameWidth())

        def tick_all(state: Qt.CheckState) -> None:
            for number in range(listing.count()):
                listing.item(number).setCheckState(state)

        buttons = row(
            Button("Tick all", lambda: tick_all(Qt.CheckState.Checked), "link", small=True),
            Button("Tick none", lambda: tick_all(Qt.CheckState.Unchecked), "link", small=True),
            None,
        )
        content = QWidget()
        column(Label(_EXPLANATION, "small", Tone.MUTED, wrap=True), listing, buttons, spacing=5, on=content)
        return content

    def _note_tick(self, item: QListWidgetItem) -> None:
        if item.checkState() == Qt.CheckState.Checked:
            self.ticked.add(item.data(_PATH))
        else:
            self.ticked.discard(item.data(_PATH))
        self._fold.set_summary(self._summary())


def _grouped(files: Sequence[str]) -> dict[str, int]:
    """Count the files by their paths, cut to the greatest depth at which the list stays short."""
    paths = [file.split("/") for file in files]
    for depth in range(max(map(len, paths)), 0, -1):
        counts = Counter("/".join(parts[:depth]) for parts in paths)
        if len(counts) <= _MOST_ROWS:
            break
    return counts
