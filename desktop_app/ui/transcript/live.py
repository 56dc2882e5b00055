"""The end of a transcript: a streamed reply or output, what the agent waits for, and queued messages."""

import math
import time

from PySide6.QtWidgets import QWidget

from desktop_app.client.views import AgentView, LiveView, Status
from desktop_app.ui import formatting, theme
from desktop_app.ui.markdown import MarkdownView
from desktop_app.ui.services import Navigation
from desktop_app.ui.theme import Tone
from desktop_app.ui.transcript.entries import Bubble, Note
from desktop_app.ui.transcript.fold import Fold
from desktop_app.ui.widgets import Icon, Label, OutputView, PlainText, clear, column, row

_STREAMED_LENGTH = 10_000  # it is rendered again for each piece, so only the end of a longer reply is shown
_THOUGHT_LENGTH = 80


class LiveEnd(QWidget):
    def __init__(self, go_to: Navigation) -> None:
        super().__init__()
        self._go_to = go_to
        self._live = LiveView(None, "", "", "", None, ())
        self._thoughts: PlainText | None = None
        self._reasoning = Fold("Reasoning", "", self._new_thoughts)
        self._reasoning.toggle.toggled.connect(self._forget_thoughts)
        self._text, self._state = MarkdownView(), Note()
        self._working, self._queue = QWidget(), column(spacing=10)
        dot, word = Icon(Status.RUNNING, Tone.ACCENT, size=10), Label("Working…", "small", Tone.MUTED)
        row(dot, word, None, margins=(5, 0, 0, 0), on=self._working)
        self._output = OutputView("Output")
        streamed = row(self._text, margins=(4, 0, 4, 0))
        column(self._reasoning, streamed, self._working, self._state, self._output, self._queue, on=self)

    def show_live(self, live: LiveView, agent: AgentView, *, launching: bool) -> None:
        earlier, self._live = self._live, live
        running = agent.status == Status.RUNNING
        self._reasoning.setVisible(running and bool(live.reasoning))
        self._reasoning.set_summary(live.reasoning[-_THOUGHT_LENGTH:])
        if self._thoughts is not None:
            self._thoughts.set_text(_end_of(live.reasoning))
        self._text.setVisible(running and bool(live.text))
        self._text.set_markdown(_end_of(live.text))
        self._working.setVisible(running and not (live.text or live.activity or live.output or launching))
        if running and live.activity:
            sentence, icon, tone = _activity(live), "info", Tone.WARNING if live.until else Tone.MUTED
        else:
            sentence, icon, tone = "" if launching else _state(agent), agent.status, theme.STATUS_TONES[agent.status]
        sentence, prompt_sign, printed = sentence.partition("\n$ ")  # an error may quote a command and its output
        output = live.output if running else prompt_sign.lstrip() + printed
        self._output.setVisible(bool(output.strip()))
        self._output.show_output(output)
        self._state.show_note(sentence, icon, tone)
        self._state.setVisible(bool(sentence))
        if live.queued != earlier.queued:
            clear(self._queue)
            for message in live.queued:
                self._queue.addWidget(Bubble(message, self._go_to, queued=True))

    def _new_thoughts(self) -> PlainText:
        self._thoughts = PlainText(_end_of(self._live.reasoning))
        return self._thoughts

    def _forget_thoughts(self, unfolded: bool) -> None:
        if not unfolded:
            self._thoughts = None


def _end_of(text: str) -> str:
    return text if len(text) <= _STREAMED_LENGTH else "…" + text[-_STREAMED_LENGTH:]


def _activity(live: LiveView) -> str:
    if live.until is None:
        return live.activity
    seconds = math.ceil(live.until - time.time())
    wait = f"{seconds} s" if seconds < 60 else formatting.duration(seconds)
    return f"{live.activity} Next try {f'in {wait}' if seconds > 0 else 'now'}."


def _state(agent: AgentView) -> str:
    match agent.status:
        case Status.PENDING if agent.waits_for:
            return f"Starts after {', '.join(agent.waits_for[:10])}{', …' if len(agent.waits_for) > 10 else '.'}"
        case Status.PENDING if agent.parent_id:
            return "Waiting for a free slot."
        case Status.FAILED | Status.CANCELLED | Status.SKIPPED:
            return agent.error or agent.status.capitalize()
        case _:
            return ""
