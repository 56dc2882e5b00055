"""Two ways of telling a person something: a tinted note, and a placeholder for an empty space."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets.buttons import Button, IconButton
from desktop_app.ui.widgets.containers import Card, column, row
from desktop_app.ui.widgets.labels import Icon, Label

_NOTE_LENGTH = 260
_ICONS = {Tone.DANGER: "failed", Tone.WARNING: "blocked", Tone.SUCCESS: "completed"}


class Note(Card):
    """A tinted note, hidden until it has something to say."""

    dismissed = Signal()

    def __init__(self, tone: Tone, *actions: Button, closable: bool = False) -> None:
        super().__init__(tone)
        self.label = Label(look="small", wrap=True)
        words = column(self.label, spacing=2, margins=(0, 1, 0, 0))
        if actions:
            words.addLayout(row(*actions, None, spacing=14))
        content = row(column(2, Icon(_ICONS.get(tone, "info"), tone), None, spacing=0), spacing=7)
        content.addLayout(words, 1)
        if closable:
            content.addWidget(IconButton("close", "Dismiss", self._dismiss), alignment=Qt.AlignmentFlag.AlignTop)
        self.body.setContentsMargins(9, 7, 5 if closable else 9, 7)
        self.body.addLayout(content)
        self.hide()

    def say(self, text: str | None) -> None:
        self.label.setText(formatting.shortened(text or "", _NOTE_LENGTH))
        self.label.setToolTip(formatting.tooltip(text) if text and len(text) > _NOTE_LENGTH else "")
        self.setVisible(bool(text))

    def _dismiss(self) -> None:
        self.hide()
        self.dismissed.emit()


class Placeholder(QWidget):
    def __init__(self, *actions: Button) -> None:
        super().__init__()
        self._icon = Icon("file", size=28)
        self.heading = Label(look="strong", wrap=True)
        self.sentence = Label(tone=Tone.MUTED, wrap=True)
        for label in (self.heading, self.sentence):
            label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        parts = row(None, self._icon, None), 2, self.heading, self.sentence, 4, row(None, *actions, None)
        column(None, *parts, None, spacing=6, margins=(20, 12, 20, 36), on=self)

    def say(self, icon: str, heading: str, sentence: str = "", tone: Tone = Tone.MUTED) -> None:
        self._icon.show_icon(icon, tone)
        self.heading.setText(heading)
        self.sentence.setText(formatting.shortened(sentence, 2 * _NOTE_LENGTH))
