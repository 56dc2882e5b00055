"""A line that unfolds to show more."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from desktop_app.ui import formatting
from desktop_app.ui.theme import Tone
from desktop_app.ui.widgets import Card, ElidingLabel, Icon, clear, column, restyle, row


class Fold(QWidget):
    """Its content is only built when it is unfolded."""

    def __init__(self, title: str, summary: str, build: Callable[[], QWidget], *, mono: bool = False) -> None:
        super().__init__()
        self._build = build
        self._card: Card | None = None
        self._chevron = Icon("chevron-right", size=11)
        self._summary = ElidingLabel(summary, "mono" if mono else "small", Tone.MUTED)
        self._summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.toggle = QPushButton(autoDefault=False)
        self.toggle.setCheckable(True)
        self.toggle.setAccessibleName(formatting.one_line(title))
        self.toggle.setCursor(Qt.CursorShape.PointingHandCursor)
        self.toggle.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        restyle(self.toggle, kind="fold")
        self.line = row(self._chevron, ElidingLabel(title, "small"), spacing=7, margins=(4, 0, 6, 0), on=self.toggle)
        self.line.addWidget(self._summary, 1)
        self._box = column(self.toggle, spacing=4, on=self)
        self.toggle.toggled.connect(self.rebuild)

    def set_summary(self, summary: str) -> None:
        self._summary.setText(summary)

    def rebuild(self) -> None:
        unfolded = self.toggle.isChecked()
        self._chevron.show_icon("chevron-down" if unfolded else "chevron-right", Tone.MUTED)
        if unfolded and self._card is None:
            self._card = Card(Tone.MUTED)
            self._box.addWidget(self._card)
        if self._card is not None:
            clear(self._card.body)
            if unfolded:
                self._card.body.addWidget(self._build())
            self._card.setVisible(unfolded)
