"""Cards for what an agent needs from a person: something allowed, a question answered, a launch looked at."""

import functools
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QSizePolicy, QWidget

from desktop_app.client.runs import access, steering
from desktop_app.client.views import AskKind, AskView, Rights, Status
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.inbox.access_card import describe
from desktop_app.ui.inbox.decision_card import DecisionCard
from desktop_app.ui.text import formatting
from desktop_app.ui.text.markdown_view import MarkdownView
from desktop_app.ui.widgets import (
    Button,
    ElidingLabel,
    Icon,
    Label,
    OutputView,
    PlainText,
    column,
    move_into,
    row,
)
from desktop_app.ui.widgets.deny_form import DenyForm

_REQUEST_TEXTS = {
    AskKind.COMMAND: "wants to run a command",
    AskKind.QUESTION: "asks",
    AskKind.LAUNCH: "wants to launch agents",
}
_RIGHTS = {Rights.NETWORK: " with network access", Rights.UNSANDBOXED: " outside the sandbox"}
_APPROVALS = (AskKind.COMMAND, AskKind.PERMISSION)
_MOST_OPTIONS = 20
_OPTION_LENGTH = 1000
_REQUEST_LENGTH = 300
_NAME_WIDTH = 300
_QUOTED_LINES = 6
_QUOTED_LENGTH = 700
_ONE_LINE_WIDTH = 600


class AskCard(DecisionCard):
    def __init__(self, services: Services, ask: AskView) -> None:
        super().__init__(services.backend)
        self.ask = ask
        self._session = services.backend.session
        name = ElidingLabel(ask.agent_name, "strong")
        request, detail = _request_and_detail(ask)
        self._request = Label(request, wrap=ask.kind in _APPROVALS)
        self.setAccessibleName(f"{name.text()} {formatting.one_line(request)}")
        self._top = top = row(Icon(Status.BLOCKED, Tone.WARNING), name, self._request, None)
        self.body.addLayout(top)
        self._answers = row(spacing=14)
        self._covers: Label | None = None
        match ask.kind:
            case AskKind.COMMAND if ask.options:
                self._add_refusals(detail)
            case AskKind.COMMAND | AskKind.PERMISSION:
                self._add_approval(detail)
            case AskKind.QUESTION:
                self._add_question()
            case AskKind.LAUNCH:
                top.addWidget(Button("Review", lambda: services.go_to.agent.emit(ask.agent_id), "primary", small=True))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.ask.kind in _APPROVALS:  # a long request would leave no room for the name
            wanted = self._request.fontMetrics().horizontalAdvance(self._request.text()) + 2
            beside = self.width() - wanted >= _NAME_WIDTH
            self._request.setWordWrap(not beside)
            if beside:
                move_into(self._top, 2, self._request)
            else:
                move_into(self.body, 1, self._request)
        if self._covers is not None:
            move_into(self._answers if self.width() >= _ONE_LINE_WIDTH else self.body, -1, self._covers, 1)

    def _add_approval(self, detail: str) -> None:
        ask = self.ask
        deny_form = DenyForm("Deny", lambda reason: self._decide(steering.deny, reason))
        buttons = QWidget()
        line = row(Button("Allow", lambda: self._decide(steering.allow), "primary"), on=buttons)
        if ask.prefix:
            line.addWidget(Button("Allow for this run", lambda: self._decide(steering.allow, for_run=True)))
        line.addWidget(Button("Deny…", deny_form.open))
        line.addStretch()
        deny_form.replaces(buttons)
        if detail.strip():
            self.body.addWidget(_quoted(formatting.revealed(detail)))
        self._answers.addWidget(buttons)
        self._answers.addWidget(deny_form, 2)
        self.body.addLayout(self._answers)
        if ask.prefix:
            what = "commands that start with" if ask.kind == AskKind.COMMAND else "requests of this kind"
            covers = f"“For this run” covers {what}:\n{formatting.revealed(ask.prefix)}"
            self._covers = Label(covers, "small", Tone.MUTED, wrap=True)
            self.body.addWidget(self._covers)

    def _add_refusals(self, command: str) -> None:
        for refused in access.asked_for(self.ask.id):
            describe(self.body, refused)
        self.body.addWidget(Label("It will then run:"))
        self.body.addWidget(_quoted(formatting.revealed(command)))
        deny_form = DenyForm("Deny", lambda reason: self._decide(access.deny_asked, reason))
        buttons = QWidget()
        for_run = Button("Allow for this run", lambda: self._decide(access.allow_asked, always=False), "primary")
        always = Button("Allow for this workspace", lambda: self._decide(access.allow_asked, always=True))
        row(for_run, always, Button("Deny…", deny_form.open), None, on=buttons)
        deny_form.replaces(buttons)
        self._answers.addWidget(buttons)
        self._answers.addWidget(deny_form, 2)
        self.body.addLayout(self._answers)

    def _add_question(self) -> None:
        question, prompt_sign, printed = self.ask.text.partition("\n\n$ ")
        self.body.addWidget(MarkdownView(question))
        if printed:  # a command and its output, which Markdown would garble
            output = OutputView("Output", most_lines=_QUOTED_LINES)
            output.show_output(prompt_sign.lstrip() + printed)
            self.body.addWidget(output)
        for option in self.ask.options[:_MOST_OPTIONS]:
            button = _Option(option)
            button.clicked.connect(functools.partial(self._answer, option))
            self.body.addWidget(button)
        # The question about a failed check is Retinue's own, and no model is there to read other words.
        if not (printed and self.ask.options and self.ask.agent_id == self.ask.run_id):
            self._add_free_answer()

    def _add_free_answer(self) -> None:
        field = QLineEdit(placeholderText="Or answer in your own words" if self.ask.options else "Your answer")
        field.setAccessibleName("Your answer")
        send = Button("Answer", lambda: self._answer(field.text()), "primary")
        send.setEnabled(False)
        field.textChanged.connect(lambda text: send.setEnabled(bool(text.strip())))
        field.returnPressed.connect(send.click)
        leave = Button("Let it decide", lambda: self._decide(steering.deny))
        self.body.addLayout(row(field, send, leave))

    def _answer(self, text: str, *_: object) -> None:
        self._decide(steering.answer, text)

    def _decide(self, command: Callable[..., None], *arguments: Any, **options: Any) -> None:
        self.submit(functools.partial(command, self._session, self.ask.id, *arguments, **options))


def _quoted(detail: str) -> QWidget:
    """Show a command as plain text. A long one scrolls, so that the buttons stay in sight, and gives its size."""
    lines = detail.count("\n") + 1
    if lines <= _QUOTED_LINES and len(detail) <= _QUOTED_LENGTH:
        return PlainText(detail, mono=True)
    holder = QWidget()
    view = OutputView("What it asks for", most_lines=_QUOTED_LINES, follows=False)
    view.show_output(detail)
    size = formatting.dotted(formatting.counted(lines, "line"), formatting.counted(len(detail), "character"))
    column(view, Label(f"{size}. Scroll to read it all.", "small", Tone.WARNING), spacing=4, on=holder)
    return holder


def _request_and_detail(ask: AskView) -> tuple[str, str]:
    if ask.kind == AskKind.COMMAND and ask.options:
        return "waits for you to allow what the sandbox refused", ask.text
    if ask.kind != AskKind.PERMISSION:
        return _REQUEST_TEXTS[ask.kind] + (_RIGHTS.get(ask.rights, "") if ask.rights else ""), ask.text
    request, _, detail = ask.text.partition("\n")
    if len(request) > _REQUEST_LENGTH:  # what is allowed must be there to read, all of it
        request = formatting.shortened(request, _REQUEST_LENGTH)
        detail = ask.text
    return f"wants to {formatting.revealed(request)}", detail.strip("\n")


class _Option(QPushButton):
    """A button whose text wraps, since an option can be a whole sentence."""

    def __init__(self, text: str) -> None:
        super().__init__()
        label = Label(formatting.breakable(formatting.shortened(text, _OPTION_LENGTH)), wrap=True)
        label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        row(Icon("arrow-right", Tone.ACCENT), label, margins=(10, 6, 10, 6), on=self).setStretch(1, 1)
        self.setAccessibleName(formatting.one_line(text))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
