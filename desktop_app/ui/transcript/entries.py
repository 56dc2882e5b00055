"""The widgets for the entries of a history."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop_app.client import steering
from desktop_app.client.views import Entry, EntryKind, Status
from desktop_app.ui import formatting
from desktop_app.ui.markdown import MarkdownView
from desktop_app.ui.services import Navigation
from desktop_app.ui.theme import Tone
from desktop_app.ui.transcript.calls import CallFold
from desktop_app.ui.transcript.fold import Fold
from desktop_app.ui.widgets import Button, Card, Icon, Label, Pill, PlainText, column, row

_EXCERPT_LENGTH = 600
_EXCERPT_LINES = 7
_MOST_PLANS = 6


class Bubble(Card):
    """A prompt or a person's message. The lines that name its plans become links to them."""

    def __init__(self, message: str, go_to: Navigation, *, queued: bool = False) -> None:
        super().__init__(Tone.MUTED)
        self._whole, attached = steering.without_plans(message)
        excerpt = formatting.excerpt(self._whole, _EXCERPT_LENGTH, _EXCERPT_LINES)
        self._text = PlainText(excerpt)
        self._more = Button("Show all", self._show_all, "link", small=True)
        self.body.setSpacing(4)
        self.body.setContentsMargins(13, 10, 13, 10)
        self.body.addLayout(row(self._text, Pill("Queued", Tone.ACCENT) if queued else 0))
        self.body.addWidget(self._more)
        self._text.setVisible(bool(self._whole))
        self._more.setVisible(excerpt != self._whole)
        for plan_id, title in list(attached.items())[:_MOST_PLANS]:
            if self._whole != f'Run the plan "{title}".':
                self.body.addWidget(_plan_link(plan_id, title, go_to))

    def _show_all(self) -> None:
        self._text.set_text(self._whole)
        self._more.hide()


class Reply(QWidget):
    def __init__(self, entry: Entry) -> None:
        super().__init__()
        self.calls = {call.id: CallFold(call) for call in entry.calls}
        self._box = column(spacing=2, on=self)
        if entry.reasoning.strip():
            self._box.addWidget(text_fold("Reasoning", entry.reasoning))
        if entry.text.strip():
            self._box.addLayout(row(MarkdownView(entry.text), margins=(4, 2, 4, 4 if entry.calls else 2)))
        for fold in self.calls.values():
            self._box.addWidget(fold)

    def place_after(self, call_id: str, widget: QWidget) -> None:
        widget.setContentsMargins(0, 4, 0, 2)
        self._box.insertWidget(self._box.indexOf(self.calls[call_id]) + 1, widget)


class Note(Card):
    """A sentence from Retinue to the person."""

    def __init__(self, text: str = "", icon: str = "info", tone: Tone = Tone.MUTED) -> None:
        super().__init__()
        self._icon, self._text = Icon(), Label(wrap=True)
        self.line = row()
        self.line.addLayout(column(self._icon, None, margins=(0, 1, 0, 0)))
        self.line.addWidget(self._text, 1)
        self.line.setAlignment(self._text, Qt.AlignmentFlag.AlignVCenter)
        self.body.setContentsMargins(13, 10, 13, 10)
        self.body.addLayout(self.line)
        self.show_note(text, icon, tone)

    def show_note(self, text: str, icon: str, tone: Tone) -> None:
        self._text.setText(text)
        self._icon.show_icon(icon, tone)
        self.set_tone(tone if tone in (Tone.WARNING, Tone.DANGER) else Tone.TEXT)


def text_fold(title: str, text: str) -> Fold:
    return Fold(title, formatting.one_line(text), lambda: PlainText(text))


def entry_widget(entry: Entry, go_to: Navigation) -> QWidget:
    match entry.kind:
        case EntryKind.PROMPT | EntryKind.MESSAGE:
            return Bubble(entry.text, go_to)
        case EntryKind.REPLY:
            return Reply(entry)
        case EntryKind.WARNING:
            return Note(entry.text, Status.BLOCKED, Tone.WARNING)
        case EntryKind.RESTART:
            return Note(f"{entry.text} The model no longer sees what is above.".strip())
        case EntryKind.TRIM:
            return Note("Earlier tool results were shortened, to fit the model's context.")
        case EntryKind.SUMMARY:
            return text_fold("Earlier history was summarised", entry.text)
        case EntryKind.NOTICE:
            return text_fold("Notice to the agent", entry.text)
        case EntryKind.RESULT:
            return text_fold("Result of an earlier call", entry.text)


def _plan_link(plan_id: str, title: str, go_to: Navigation) -> Button:
    return Button(formatting.shortened(title, 44), lambda: go_to.plan.emit(plan_id), "link", small=True, icon="file")
