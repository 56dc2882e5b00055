"""Shows which text each step covers, and lets a person make a step or drop one."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from desktop_app.client.plans import plans, reshaping
from desktop_app.client.plans.reshaping import Coverage
from desktop_app.client.views import Changes, PlanView, StepsView, StepView
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.core.refresh import Refresher
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.plan.coverage.marked_text import MarkedText, Passage
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, ElidingLabel, column, row
from desktop_app.ui.widgets.notes import Note


class CoverageTab(QWidget):
    saved = Signal(str, int)  # a plan's ID and its new version
    split_requested = Signal()

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend = backend
        self._plan: PlanView | None = None
        self._shown: Coverage | None = None
        self._undoable: tuple[str, int, int] | None = None  # a plan's ID, and its versions before and after a change
        self._refresher = Refresher(backend, self._load)
        self.text = MarkedText()
        self._summary = ElidingLabel(look="small", tone=Tone.MUTED)
        self._next = Button("Next", self.go_to_left_out, "link", small=True)
        self._next.setToolTip("Go to the next text that is in no step")
        split = Button("Split with a model…", self.split_requested.emit, "link", small=True)
        self.changed = Note(Tone.SUCCESS, Button("Undo", lambda: backend.start(self._undo()), "link", small=True))
        self._place = ElidingLabel(look="small", tone=Tone.MUTED)
        self._make = Button("Make a step", lambda: backend.start(self._make_step()), "primary", small=True)
        self._drop = Button("Drop step", lambda: backend.start(self._drop_step()), small=True)
        top = row(self._summary, self._next, None, split)
        bottom = row(self._place, None, self._make, self._drop, spacing=6)
        column(top, self.text, self.changed, bottom, spacing=6, margins=(0, 8, 0, 0), on=self).setStretch(1, 1)
        self.text.cursorPositionChanged.connect(self._show_place)
        self.text.selectionChanged.connect(self._show_place)
        backend.changed.connect(self._follow)
        self._show_place()

    def show_plan(self, plan: PlanView) -> None:
        if self._shown and self._shown.plan_id != plan.id:
            self._shown = None
            self.text.mark([])
            self.text.clear()
        if self._undoable and (self._undoable[0] != plan.id or self._undoable[2] < plan.version):
            self.changed.hide()
        self._plan = plan
        self._refresher.request()

    def go_to_left_out(self) -> None:
        starts = [passage.line for passage in self.text.passages if passage.step_id is None]
        if starts:
            self.text.go_to(next((line for line in starts if line > self.text.selected_lines()[0]), starts[0]))
            self.text.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresher.request()

    def _follow(self, changes: Changes) -> None:
        if self._plan and self._plan.run_id in changes.run_ids:
            self._refresher.request()

    async def _load(self) -> None:
        plan = self._plan
        if plan is None or not self.isVisible():
            return
        found = await in_thread(reshaping.coverage, plan.id)
        earlier = self._shown
        if earlier is None or earlier.text != found.text:
            line = self.text.selected_lines()[0]
            scrolled = self.text.verticalScrollBar().value()
            self._shown = None
            await self.text.show_text(found.text)
            if earlier:
                self.text.go_to(line)
                self.text.verticalScrollBar().setValue(scrolled)
        if self._plan is None or self._plan.id != plan.id:
            return
        self._shown = found
        self.text.mark(_passages(found.view))
        if earlier is None:
            self.go_to_left_out()
        left_out = len(found.view.uncovered)
        counted = formatting.counted(len(found.view.steps), "step")
        self._summary.setText(f"{left_out:,} in no step" if left_out else found.view.error or counted)
        self._summary.set_tone(Tone.WARNING if left_out or found.view.error else Tone.MUTED)
        self._next.setVisible(left_out > 0)
        self._show_place()

    def _selected_step(self) -> StepView | None:
        passage = self.text.passage_at(self.text.selected_lines()[0])
        steps = self._shown.view.steps if self._shown and passage else ()
        return next((step for step in steps if passage and step.id == passage.step_id), None)

    def _lines_to_make(self) -> tuple[int, int] | None:
        """Find the lines that would become a step: those selected, or else the marked text at the cursor."""
        first, last = self.text.selected_lines()
        if self._shown is None or any(step.line <= last and first <= step.last_line for step in self._shown.view.steps):
            return None
        if self.text.textCursor().hasSelection():
            return first, last
        passage = self.text.passage_at(first)
        return (passage.line, passage.last_line) if passage else None

    def _show_place(self) -> None:
        step = self._selected_step()
        lines = self._lines_to_make()
        self._drop.setVisible(step is not None)
        self._make.setVisible(step is None)
        self._make.setEnabled(lines is not None)
        if step:
            state = "done" if step.done else "optional" if step.optional else ""
            self._place.setText(formatting.dotted(step.id, state, _lines_in_words(step.line, step.last_line)))
        elif lines:
            self._place.setText(formatting.dotted("In no step", _lines_in_words(*lines)))
        else:
            self._place.setText("Click a step, or select other text.")

    async def _make_step(self) -> None:
        if self._shown and (lines := self._lines_to_make()):
            await self._change(self._shown, f"Made a step of {_lines_in_words(*lines)}", reshaping.make_step, *lines)

    async def _drop_step(self) -> None:
        shown = self._shown
        step = self._selected_step()
        if shown is None or step is None:
            return
        name = formatting.one_line(step.id, 40)
        is_in_a_run = step.status is not None and not step.status.settled
        sentence = "It is part of the run under way, and leaves that too."
        if not is_in_a_run or await dialogs.confirm(self, f"Drop {name}?", sentence, "Drop", danger=True):
            await self._change(shown, f"Dropped {name}", reshaping.drop_step, step.id)

    async def _change(self, shown: Coverage, words: str, change: Callable[..., int], *arguments: object) -> None:
        version = await self._backend.write(change, shown.plan_id, shown.version, *arguments)
        self.saved.emit(shown.plan_id, version)
        if self._plan and self._plan.id == shown.plan_id:
            self._undoable = shown.plan_id, shown.version, version
            self.changed.say(f"{words}, in version {version}.{' The file is unchanged.' if self._plan.source else ''}")

    async def _undo(self) -> None:
        if self._undoable:
            plan_id, before, _ = self._undoable
            self.changed.hide()
            self.saved.emit(plan_id, await self._backend.write(plans.restore, plan_id, before))


def _passages(view: StepsView) -> list[Passage]:
    def tone(step: StepView) -> Tone:
        return Tone.SUCCESS if step.done else Tone.MUTED if step.optional else Tone.ACCENT

    return [
        *(Passage(step.line, step.last_line, tone(step), step.id) for step in view.steps),
        *(Passage(text.line, text.last_line, Tone.WARNING, None) for text in view.uncovered),
    ]


def _lines_in_words(first: int, last: int) -> str:
    return f"line {first:,}" if first == last else f"lines {first:,}–{last:,}"
