"""Shows how a plan's run is being steered: its notes and who has them, its holds, and its latest edit."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from desktop_app.client.queries import steered
from desktop_app.client.queries.steered import NoteView, SteeringView
from desktop_app.client.views import AgentView, RunView, Status
from desktop_app.ui.actions import agent_actions
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Card, ElidingLabel, Icon, IconButton, Label, clear, column, row

_MOST_LISTED = 2  # of the notes, and of the steps to do again
_NOTE_LENGTH = 300


class SteeringCard(Card):
    """It stands on a root's page, and is hidden while it has nothing to say."""

    def __init__(self, services: Services) -> None:
        super().__init__(Tone.MUTED)
        self._services = services
        self._shown: object = None
        self._subject: tuple[AgentView, RunView] | None = None
        self._dismissed: set[tuple[str, str]] = set()  # a run's ID, and what was said of an edit
        self._has_room = True
        self.view = SteeringView()
        self._lines = column(spacing=6)
        self.body.setContentsMargins(12, 7, 6, 7)
        self.body.addLayout(self._lines)
        self.setAccessibleName("Steering")
        self.hide()

    def show_run(self, agent: AgentView, run: RunView) -> None:
        self._subject = agent, run
        is_root = agent.id == run.id
        view = steered.view(run.id) if is_root and not run.finished else SteeringView()
        self.view = view
        reworded = [step for step in agent.children if step.is_reworded] if is_root else []
        edit = view.last_edit if view.takes_notes and (run.id, view.last_edit) not in self._dismissed else None
        shown = run.id, view, edit, [(step.id, step.name) for step in reworded]
        if shown == self._shown:
            return
        self._shown = shown
        clear(self._lines)
        if view.takes_notes:
            self._show_notes(view.notes)
        if edit:
            self._add("info", Tone.MUTED, edit, IconButton("close", "Dismiss", lambda: self._dismiss(run.id, edit)))
        for step in reworded[:_MOST_LISTED]:
            redo = dict(agent_actions.steering(self._services, step))[agent_actions.REDO]
            words = f"Step {formatting.one_line(step.step_id or '', 40)} was edited after it completed."
            self._add("info", Tone.WARNING, words, _button(agent_actions.REDO, redo))
        if view.held:
            release = _button(agent_actions.RELEASE, lambda: self._services.commands.release(run.id))
            self._add(Status.PAUSED, Tone.WARNING, f"The run is held before {steered.listed(view.held)}.", release)
        self.set_room(self._has_room)

    def set_room(self, has_room: bool) -> None:
        """Give way to a table or a diff, or come back."""
        self._has_room = has_room
        self.setVisible(has_room and self._lines.count() > 0)

    def _show_notes(self, notes: tuple[NoteView, ...]) -> None:
        for note in notes[-_MOST_LISTED:]:
            text = ElidingLabel(f"Note: {formatting.one_line(note.text, _NOTE_LENGTH)}", "strong")
            reach = Label(note.reach, "small", Tone.MUTED, wrap=True)
            self._lines.addLayout(column(text, reach, spacing=1))
        if len(notes) > _MOST_LISTED:
            whole = "\n\n".join(f"{note.text}\n({note.reach})" for note in notes)
            every = Button(
                f"All {len(notes):,} notes",
                lambda: dialogs.show_text(self.window(), "Notes", whole),
                "link",
                small=True,
            )
            self._lines.addLayout(row(every, None))

    def _add(self, icon: str, tone: Tone, words: str, button: QWidget) -> None:
        line = row(Icon(icon, tone), Label(words, "small", wrap=True), button, spacing=7)
        line.setStretch(1, 1)
        self._lines.addLayout(line)

    def _dismiss(self, run_id: str, edit: str) -> None:
        self._dismissed.add((run_id, edit))
        if self._subject:
            self.show_run(*self._subject)


def _button(name: str, act: Callable[[], object]) -> Button:
    return Button(name, act, small=True)
