"""The end of a transcript: a streamed reply or output, what the agent waits for, and queued messages."""

import math
from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from desktop_app.client.queries.status import now
from desktop_app.client.views import AgentView, LiveView, Status
from desktop_app.ui.core import theme
from desktop_app.ui.core.services import Navigation
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.transcript.entries import MARGIN, Bubble, Note
from desktop_app.ui.transcript.fold import Fold
from desktop_app.ui.transcript.streaming import StreamedText
from desktop_app.ui.widgets import ElidingLabel, Icon, Label, OutputView, Pill, PlainText, clear, column, row

_THOUGHTS_LENGTH = 4_000
_THOUGHT_LENGTH = 80
_MOST_QUEUED = 10
_TAKEN = {
    Status.RUNNING: "at its next step",
    Status.WAITING: "when the agents that it waits for have settled",
    Status.BLOCKED: "once you have answered it",
    Status.PAUSED: "when the run is resumed",
    Status.PENDING: "when it starts",
}


class LiveEnd(QWidget):
    """The live end of a transcript. Each part is made when it is first needed, since most are rare."""

    def __init__(self, go_to: Navigation) -> None:
        super().__init__()
        self._go_to = go_to
        self._reasoning_text = ""
        self._queued: tuple[object, ...] = ()
        self._thoughts: PlainText | None = None
        self._state: Note | None = None
        self._output: OutputView | None = None
        self._reasoning = Fold("Reasoning", "", self._new_thoughts)
        self._reasoning.toggle.toggled.connect(self._forget_thoughts)
        self._text = StreamedText()
        self._working = QWidget()
        self._news = column()
        self._queue = column(spacing=10)
        dot = Icon(Status.RUNNING, Tone.ACCENT, size=10)
        word = Label("Working…", "small", Tone.MUTED)
        row(dot, word, None, margins=(5, 0, 0, 0), on=self._working)
        column(self._reasoning, self._text, self._working, self._news, self._queue, margins=(MARGIN, 6, 0, 0), on=self)

    def show_live(self, live: LiveView, agent: AgentView, sending: Sequence[str], *, launching: bool) -> None:
        running = agent.status == Status.RUNNING
        self._show_reasoning(live.reasoning if running else "")
        self._text.show_text(live.text if running else "")
        self._working.setVisible(running and not (live.text or live.activity or live.output or launching))
        if running and live.activity:
            sentence = _activity(live)
            icon = "info"
            tone = Tone.WARNING if live.until else Tone.MUTED
        else:
            sentence = "" if launching else _state(agent)
            icon = agent.status
            tone = theme.STATUS_TONES[agent.status]
        sentence, prompt_sign, printed = sentence.partition("\n$ ")  # an error may quote a command and its output
        self._show_state(sentence, icon, tone)
        self._show_output(live.output if running else prompt_sign.lstrip() + printed)
        self._show_queue(live.queued, sending, agent.status)

    def _show_reasoning(self, text: str) -> None:
        self._reasoning.setVisible(bool(text))
        if text != self._reasoning_text:
            self._reasoning_text = text
            self._reasoning.set_summary(text[-_THOUGHT_LENGTH:])
            if self._thoughts is not None:
                self._thoughts.set_text(_end_of(text))

    def _show_state(self, sentence: str, icon: str, tone: Tone) -> None:
        if sentence and self._state is None:
            self._state = Note()
            self._news.insertWidget(0, self._state)
        if self._state is not None:
            self._state.show_note(sentence, icon, tone)
            self._state.setVisible(bool(sentence))

    def _show_output(self, output: str) -> None:
        if output.strip() and self._output is None:
            self._output = OutputView("Output")
            self._news.addWidget(self._output)
        if self._output is not None:
            self._output.setVisible(bool(output.strip()))
            self._output.show_output(output)

    def _show_queue(self, queued: Sequence[str], sending: Sequence[str], status: Status) -> None:
        when = f"The agent takes it {_TAKEN[status]}." if status in _TAKEN else "It waits for the agent's next turn."
        messages = (*((text, "Queued", when) for text in queued), *((text, "Sending", "") for text in sending))
        if messages == self._queued:
            return
        self._queued = messages
        clear(self._queue)
        if len(messages) > _MOST_QUEUED:
            more = formatting.counted(len(messages) - _MOST_QUEUED, "earlier message")
            self._queue.addWidget(Label(f"{more} in the queue", "small", Tone.MUTED))
        for text, state, hint in messages[-_MOST_QUEUED:]:
            bubble = Bubble(text, self._go_to)
            bubble.body.addLayout(row(Pill(state, Tone.ACCENT), ElidingLabel(hint, "small", Tone.MUTED), None))
            self._queue.addWidget(bubble)

    def _new_thoughts(self) -> PlainText:
        self._thoughts = PlainText(_end_of(self._reasoning_text))
        return self._thoughts

    def _forget_thoughts(self, unfolded: bool) -> None:
        if not unfolded:
            self._thoughts = None


def _end_of(text: str) -> str:
    return text if len(text) <= _THOUGHTS_LENGTH else "…" + text[-_THOUGHTS_LENGTH:]


def _activity(live: LiveView) -> str:
    if live.until is None:
        return live.activity
    seconds = math.ceil(live.until - now())
    wait = f"{seconds} s" if seconds < 60 else formatting.duration(seconds)
    return f"{live.activity} Next try {f'in {wait}' if seconds > 0 else 'now'}."


def _state(agent: AgentView) -> str:
    match agent.status:
        case Status.PENDING if agent.is_held:
            return "It is held, and does not start until you release it."
        case Status.PENDING if agent.waits_for:
            return f"Starts after {', '.join(agent.waits_for[:10])}{', …' if len(agent.waits_for) > 10 else '.'}"
        case Status.WAITING if agent.waits_for:
            return f"It {agent.awaited}, and holds no slot meanwhile."
        case Status.PENDING if agent.parent_id:
            return "Waiting for a free slot."
        case Status.FAILED | Status.CANCELLED | Status.SKIPPED:
            return agent.error or agent.status.capitalize()
        case _:
            return ""
