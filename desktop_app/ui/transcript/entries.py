"""The widgets for the entries of a history."""

import functools
from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop_app.client.input import attachments
from desktop_app.client.runs import steering
from desktop_app.client.views import Entry, EntryKind, Image, Status, split_agent_message
from desktop_app.ui.core import theme
from desktop_app.ui.core.services import Navigation
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.text.markdown_view import MarkdownView
from desktop_app.ui.transcript.calls import CallFold
from desktop_app.ui.transcript.fold import Fold
from desktop_app.ui.transcript.images import Gallery
from desktop_app.ui.transcript.streaming import ending
from desktop_app.ui.widgets import (
    Button,
    Card,
    Choice,
    CopyButton,
    Icon,
    IconButton,
    Label,
    OffersChoices,
    PlainText,
    column,
    copying,
    discard,
    row,
)

MARGIN = 10  # left of every entry, where the one that was searched for has its mark
_EXCERPT_LENGTH = 600
_EXCERPT_LINES = 7
_NOTE_LENGTH = 4000
_MOST_PLANS = 6
_MOST_UNFOLDED = 4
_LONGEST_SPLIT = 16_000
_REST_MS = 30
_FORK = "Fork from here"


class Bubble(Card, OffersChoices):
    """A prompt or a person's message. The lines that name its plans become links to them."""

    def __init__(self, message: str, go_to: Navigation, images: Sequence[Image] = ()) -> None:
        super().__init__(Tone.MUTED)
        message, attached = steering.without_plans(message)
        self._whole, texts = attachments.without_texts(message)
        excerpt = formatting.excerpt(self._whole, _EXCERPT_LENGTH, _EXCERPT_LINES)
        self._text = PlainText(excerpt)
        self._more: Button | None = None
        self.body.setSpacing(4)
        self.body.setContentsMargins(13, 10, 13, 10)
        self.body.addWidget(self._text)
        self._text.setVisible(bool(self._whole))
        if excerpt != self._whole:
            self._more = Button("Show all", self.show_all, "link", small=True)
            self.body.addWidget(self._more)
        for name, text in texts:
            self.body.addWidget(Fold(name, "", functools.partial(PlainText, text, mono=True)))
        if images:
            self.body.addWidget(Gallery(images))
        for plan_id, title in list(attached.items())[:_MOST_PLANS]:
            if self._whole != f'Run the plan "{title}".':
                self.body.addWidget(_plan_link(plan_id, title, go_to))

    def show_all(self) -> None:
        if self._more is not None:
            self._text.set_text(self._whole)
            discard(self._more)
            self._more = None

    def choices(self) -> list[Choice]:
        return [copying("Copy message", self._whole)] if self._whole else []


class Note(Card):
    """A sentence from Retinue to the person."""

    def __init__(self, text: str = "", icon: str = "info", tone: Tone = Tone.MUTED) -> None:
        super().__init__()
        self._icon = Icon()
        self._text = PlainText()
        self.line = row()
        self.line.addLayout(column(self._icon, None, margins=(0, 1, 0, 0)))
        self.line.addWidget(self._text, 1)
        self.line.setAlignment(self._text, Qt.AlignmentFlag.AlignVCenter)
        self.body.setContentsMargins(13, 10, 13, 10)
        self.body.addLayout(self.line)
        self.show_note(text, icon, tone)

    def show_note(self, text: str, icon: str, tone: Tone) -> None:
        self._text.set_text(formatting.shortened(text, _NOTE_LENGTH))
        self._icon.show_icon(icon, tone)
        self.set_tone(tone if tone in (Tone.WARNING, Tone.DANGER) else Tone.TEXT)


class EntryRow(QWidget, OffersChoices):
    """One entry, with the results of its calls and the launches that they made."""

    def __init__(
        self, entry: Entry, go_to: Navigation, room: QSize | None = None, fork: Callable[[], None] | None = None
    ) -> None:
        """Build the row. With only `room` in sight, a long reply shows its end at once, and the rest a moment later."""
        super().__init__()
        self.entry = entry
        self._fork = fork if entry.kind == EntryKind.REPLY else None
        self._marked = False
        self.calls = {call.id: CallFold(call, entry.at) for call in entry.calls}
        self._box = column(spacing=0, on=self)
        self._body = self._add_reply(room) if entry.kind == EntryKind.REPLY else _body(entry, go_to)
        if entry.kind != EntryKind.REPLY and self._body is not None:
            self._box.addWidget(self._body)
        gap = 0 if isinstance(self._body, Fold | None) else 6  # a run of calls reads as one list
        self._box.setContentsMargins(MARGIN, gap, 0, 0 if entry.calls else gap)

    def show_stored_prompt(self, entry: Entry, go_to: Navigation) -> None:
        """Replace the prompt with its stored form, which may have gained the results of earlier steps."""
        earlier = self.entry
        self.entry = entry
        if entry.parts != earlier.parts and self._body is not None:
            discard(self._body)
            self._body = Bubble(entry.text, go_to, entry.images)
            self._box.insertWidget(0, self._body)

    def show_result(self, result: str) -> None:
        """If this entry sums up a plan's steps, show the run's result in its place, since an undo changes that."""
        if "launch" in self.entry.detail and isinstance(self._body, Fold):
            self._body.set_summary(result)

    def attach(self, widget: QWidget, call_id: str | None = None) -> None:
        widget.setContentsMargins(0, 6 if call_id else 10, 0, 6 if call_id else 0)
        self._box.insertWidget(self._box.indexOf(self.calls[call_id]) + 1 if call_id else -1, widget)
        widget.show()

    def unfold(self, call_id: str | None = None) -> None:
        for fold in [self.calls[call_id]] if call_id else list(self.calls.values())[:_MOST_UNFOLDED]:
            fold.toggle.setChecked(True)
        if isinstance(self._body, Bubble):
            self._body.show_all()
        elif isinstance(self._body, Fold) and call_id is None:
            self._body.toggle.setChecked(True)

    @property
    def marked(self) -> bool:
        return self._marked

    def mark(self, marked: bool) -> None:
        self._marked = marked
        self.update()

    def take_height(self) -> None:
        """Lay the row out now that it has a width. Qt would do so a pass later, and the page would be too short."""
        self._box.activate()

    def choices(self) -> list[Choice]:
        entry = self.entry
        texts = (
            ("Copy message", "" if isinstance(self._body, Bubble) else entry.text),
            ("Copy reasoning", entry.reasoning),
        )
        forking: list[Choice] = [(f"{_FORK}…", self._fork)] if self._fork else []
        return [*(copying(name, text) for name, text in texts if text.strip()), *forking]

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._marked:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour(Tone.ACCENT))
                painter.drawRoundedRect(QRectF(0, 4, 3, self.height() - 8), 1.5, 1.5)

    def _add_reply(self, room: QSize | None) -> QWidget | None:
        entry = self.entry
        body: QWidget | None = None
        if entry.reasoning.strip():
            body = text_fold("Reasoning", entry.reasoning)
            self._box.addWidget(body)
        if entry.text.strip():
            body = _reply_view(entry.text, room)
            self._box.addLayout(row(body, margins=(4, 3, 4, 4)))
            if not entry.calls:
                moment = Label(formatting.moment(entry.at), "small", Tone.MUTED)
                copy = CopyButton("Copy message", lambda: entry.text)
                forking = [IconButton("branch", _FORK, self._fork)] if self._fork else []
                self._box.addLayout(row(copy, *forking, moment, None, spacing=2))
        for fold in self.calls.values():
            self._box.addWidget(fold)
        return body


def _reply_view(text: str, room: QSize | None) -> MarkdownView:
    if room is None or len(text) > _LONGEST_SPLIT:
        return MarkdownView(text)
    view = MarkdownView(ending(text, lambda end: likely_text_height(end, room.width()) >= room.height()))
    QTimer.singleShot(_REST_MS, view, lambda: view.set_markdown(text))
    return view


def text_fold(title: str, text: str) -> Fold:
    return Fold(title, text, lambda: PlainText(text))


def likely_height(entry: Entry, width: int) -> int:
    """Estimate an entry's height, on the low side, to tell how many fill a screen before any is built."""
    if entry.kind == EntryKind.REPLY:
        folds = len(entry.calls) + bool(entry.reasoning)
        return likely_text_height(entry.text, width) + 25 * folds + (0 if entry.calls else 40)
    lines = _likely_lines(entry.text[:_EXCERPT_LENGTH], width)
    return 34 + 16 * min(lines, _EXCERPT_LINES) if entry.kind in (EntryKind.PROMPT, EntryKind.MESSAGE) else 25


def likely_text_height(markdown: str, width: int) -> int:
    return 18 * _likely_lines(markdown[:20_000], width)


def _likely_lines(text: str, width: int) -> int:
    return sum(1 + 6 * len(line) // max(width, 100) for line in text.split("\n") if line)


def _body(entry: Entry, go_to: Navigation) -> QWidget:
    match entry.kind:
        case EntryKind.PROMPT | EntryKind.MESSAGE:
            return Bubble(entry.text, go_to, entry.images)
        case EntryKind.AGENT_MESSAGE:
            sender, text = split_agent_message(entry.text)
            return text_fold(f"From {formatting.one_line(sender, 40)}", text)
        case EntryKind.WARNING:
            return Note(entry.text, Status.BLOCKED, Tone.WARNING)
        case EntryKind.RESTART:
            return Note(f"{entry.text} The model no longer sees what is above.".strip())
        case EntryKind.TRIM:
            return Note("Earlier tool results were shortened, to fit the model's context.")
        case EntryKind.SUMMARY:
            return text_fold("Earlier history was summarised", entry.text)
        case _ if entry.detail.get("cause") == "continues":
            return _continuation(entry, go_to)
        case _ if entry.detail.get("cause") == "forked":
            note = Note("The fork begins here. What is above is a copy.", "branch")
            original = Button("Open the original", lambda: go_to.agent.emit(entry.detail["source"]), "link", small=True)
            note.line.addWidget(original)
            return note
        case _ if "launch" in entry.detail:
            outcome = entry.detail.get("result", "Some did not complete.")
            return Fold("The steps ended", outcome, lambda: PlainText(entry.text))
        case _:
            return text_fold("Notice to the agent", entry.text)


def _continuation(notice: Entry, go_to: Navigation) -> QWidget:
    note = Note(f"It continues the conversation of “{formatting.one_line(notice.detail['name'], 60)}”.")
    note.line.addWidget(Button("Open it", lambda: go_to.agent.emit(notice.detail["source"]), "link", small=True))
    note.body.addWidget(text_fold("What it was told", notice.text))
    return note


def _plan_link(plan_id: str, title: str, go_to: Navigation) -> Button:
    return Button(formatting.shortened(title, 44), lambda: go_to.plan.emit(plan_id), "link", small=True, icon="file")
