"""Asks a model to split a plan, says how far it has got, and puts its text before the person."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_app.client.plans import plans, splitting, steps
from desktop_app.client.plans.splitting import SplitState, SplitView
from desktop_app.client.views import Changes, PlanView
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.core.refresh import Refresher
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.diffs.lines import Row, compare
from desktop_app.ui.diffs.view import DiffView
from desktop_app.ui.plan.change_notice import describe_change
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, ButtonKind, column
from desktop_app.ui.widgets.notes import Note

_MOST_ROWS = 20_000
_REMARK_LENGTH = 400
_SENTENCES = {
    SplitState.UNDER_WAY: "A model is splitting this plan…",
    SplitState.PAUSED: "The split is paused. {remark}",
    SplitState.PROPOSED: "A model has split this plan. Nothing changes until you approve.",
    SplitState.OUTDATED: "The plan has changed since a model split it.",
    SplitState.FAILED: "No split was proposed. {remark}",
}


class SplitNotice(QWidget):
    agent_opened = Signal(str)
    saved = Signal(str, int)  # a plan's ID and its new version

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend = backend
        self._plan_id: str | None = None
        self._split: SplitView | None = None
        self._refresher = Refresher(backend, self._load)
        self._review = Button("Review…", lambda: backend.start(self._look_over()), "primary", small=True)
        self._again = Button("Split again…", lambda: backend.start(self.ask()), "link", small=True)
        self._open = Button("Open", self._open_run, "link", small=True)
        self._open.setToolTip("Open the conversation in which the plan is split")
        self._discard = Button("Discard", self._forget, "link", small=True)
        self.note = Note(Tone.ACCENT, self._review, self._again, self._open, self._discard)
        column(self.note, on=self)
        backend.changed.connect(self._follow)
        self.hide()

    def show_plan(self, plan: PlanView) -> None:
        if plan.id != self._plan_id:
            self._show(None)
        self._plan_id = plan.id
        self._refresher.request()

    async def ask(self) -> None:
        plan_id = self._plan_id
        sentence = (
            "A model rewrites the plan so that all its work is in steps, and you approve its text or not. "
            "It changes no file, and has a run's budget."
        )
        hint = "Anything that it should know (optional)"
        wish = await dialogs.ask_line(self.window(), "Split this plan into steps?", sentence, "Split", placeholder=hint)
        if plan_id and wish is not None:
            await self._backend.write(splitting.ask, self._backend.session, plan_id, wish)

    def _follow(self, changes: Changes) -> None:
        if self._split and (changes.engine or self._split.run_id in changes.run_ids):
            self._refresher.request()

    async def _load(self) -> None:
        if plan_id := self._plan_id:
            split = await in_thread(splitting.view, self._backend.session, plan_id)
            if plan_id == self._plan_id:
                is_new = split is not None and (self._split is None or self._split.run_id != split.run_id)
                self._show(split)
                if is_new:  # its run was not followed while it was being read
                    self._refresher.request()

    def _show(self, split: SplitView | None) -> None:
        self._split = split
        self.setVisible(split is not None)
        if split:
            self.note.say(_SENTENCES[split.state].format(remark=split.remark))
            self._review.setVisible(split.state is SplitState.PROPOSED)
            self._again.setVisible(split.state in (SplitState.OUTDATED, SplitState.FAILED))
            self._open.setVisible(split.run_id is not None)
            self._discard.setText("Stop" if split.state in (SplitState.UNDER_WAY, SplitState.PAUSED) else "Discard")

    def _open_run(self) -> None:
        if self._split and self._split.run_id:
            self.agent_opened.emit(self._split.run_id)

    def _forget(self) -> None:
        if self._split:
            self._backend.start(self._backend.write(splitting.discard, self._split.plan_id))

    async def _look_over(self) -> None:
        split = self._split
        if split is None:
            return
        sentence, rows = await in_thread(_described, split)
        diff = DiffView()
        diff.setMinimumSize(680, 400)
        diff.show_rows(rows)
        choices: list[tuple[str, ButtonKind]] = [("Approve", "primary")]
        if await dialogs.open(dialogs.Prompt(self, "Use this as the plan's text?", sentence, choices, field=diff)):
            self.saved.emit(split.plan_id, await self._backend.write(splitting.approve, split))


def _described(split: SplitView) -> tuple[str, tuple[Row, ...]]:
    old = plans.text(split.plan_id, split.version)
    new = split.text or ""
    name = plans.stored_text(split.plan_id).file_name
    left_out = [text.warning for text in steps.parse(new, name, False).uncovered[:3]]
    remark = formatting.one_line(split.remark, _REMARK_LENGTH)
    sentence = "\n".join(filter(None, [describe_change(old, new, name), remark, *left_out]))
    return sentence, compare(old, new, _MOST_ROWS).rows
