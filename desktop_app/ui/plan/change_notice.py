"""Says what changed in a plan since the person last saw it."""

from collections import Counter

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_app.client.plans import plan_views, plans, steps
from desktop_app.client.views import PlanView
from desktop_app.plans import PlanError, Step, read_outline
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.core.refresh import Refresher
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.diffs.lines import compare
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, column
from desktop_app.ui.widgets.notes import Note


class ChangeNotice(QWidget):
    comparison_requested = Signal(int, int)

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._plan: PlanView | None = None
        self._seen = {plan.id: plan.version for plan in plan_views.every_plan()}
        self._shown_change: tuple[str, int, int] | None = None
        self._refresher = Refresher(backend, self._load)
        self.note = Note(Tone.ACCENT, Button("Compare", self._compare, "link", small=True), closable=True)
        self.note.dismissed.connect(self._dismiss)
        column(self.note, on=self)
        self.hide()

    def show_plan(self, plan: PlanView) -> None:
        if self._shown_change and self._shown_change[0] != plan.id:
            self.acknowledge(self._shown_change[0], self._shown_change[2])
        self._plan = plan
        self._seen.setdefault(plan.id, plan.version)
        self._refresher.request()

    def acknowledge(self, plan_id: str, version: int) -> None:
        """Mark a version as seen, since the person made it or was told of it."""
        self._seen[plan_id] = version
        if self._shown_change and self._shown_change[0] == plan_id:
            self._shown_change = None
            self.hide()
        self._refresher.request()

    def _unshown_change(self) -> tuple[str, int, int] | None:
        plan = self._plan
        return (plan.id, self._seen[plan.id], plan.version) if plan and self._seen[plan.id] != plan.version else None

    async def _load(self) -> None:
        if self._plan is None or (change := self._unshown_change()) in (None, self._shown_change):
            return
        sentence = await in_thread(_describe, self._plan, self._seen[self._plan.id])
        if change == self._unshown_change():
            self._shown_change = change
            self.note.say(sentence)
            self.show()

    def _dismiss(self) -> None:
        if self._shown_change:
            self.acknowledge(self._shown_change[0], self._shown_change[2])

    def _compare(self) -> None:
        if self._shown_change:
            self.comparison_requested.emit(*self._shown_change[1:])
            self._dismiss()


def _describe(plan: PlanView, seen: int) -> str:
    author = next(version.author for version in plans.history(plan.id) if version.number == plan.version)
    name = plan.source.name if plan.source else ""
    change = describe_change(plans.text(plan.id, seen), plans.text(plan.id, plan.version), name)
    return f"v{seen} → v{plan.version}, by {formatting.one_line(author, 40)}\n{change}"


def describe_change(old_text: str, new_text: str, file_name: str = "") -> str:
    """Say in one line how two versions differ. This parses both, so it can be slow."""
    lines = compare(old_text, new_text)
    if not lines.added and not lines.removed:
        return "No line changed."
    counts = [(count, verb) for count, verb in _step_changes(old_text, new_text, file_name) if count]
    parts = [f"{count:,} {verb}" for count, verb in counts]
    if counts:
        count, verb = counts[0]
        parts[0] = f"{count:,} {'step' if count == 1 else 'steps'} {verb}"
    return " · ".join(filter(None, [", ".join(parts), f"+{lines.added:,} −{lines.removed:,} lines"]))


def _step_changes(old_text: str, new_text: str, file_name: str) -> list[tuple[int, str]]:
    try:
        old, new = (read_outline(text, name=file_name).steps for text in (old_text, new_text))
    except PlanError:
        return []
    old_words = [steps.digest(step) for step in old]
    new_words = [steps.digest(step) for step in new]
    gone = _unmatched(old, old_words, new_words)
    fresh = _unmatched(new, new_words, old_words)
    titles = {step.title for step in gone} & {step.title for step in fresh}
    ids = {step.id for step in gone if step.title not in titles} & {
        step.id for step in fresh if step.title not in titles
    }
    changed = len(titles) + len(ids)
    were_open = {words for step, words in zip(old, old_words, strict=True) if not step.done}
    ticked = sum(step.done and words in were_open for step, words in zip(new, new_words, strict=True))
    return [(len(fresh) - changed, "added"), (len(gone) - changed, "removed"), (changed, "changed"), (ticked, "ticked")]


def _unmatched(these: tuple[Step, ...], their_words: list[str], other_words: list[str]) -> list[Step]:
    spare = Counter(other_words)
    unmatched = []
    for step, words in zip(these, their_words, strict=True):
        spare[words] -= 1
        if spare[words] < 0:
            unmatched.append(step)
    return unmatched
