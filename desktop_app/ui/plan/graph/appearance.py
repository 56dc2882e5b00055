"""How a step, or a folded section of steps, is shown. Each state has its own icon, so colour is never the only sign."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt

from desktop_app.client.views import Status, StepView
from desktop_app.ui.core import marks
from desktop_app.ui.core.marks import Mark
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting

_PENDING = marks.of_status(Status.PENDING)
_DONE = (marks.UNVERIFIED, marks.COMPLETED, marks.VERIFIED)  # a section is as sure as its least sure step
_URGENCY = (
    marks.of_status(Status.BLOCKED),
    marks.REJECTED,
    *map(marks.of_status, (Status.FAILED, Status.RUNNING)),
    marks.HELD,
    marks.SENT_BACK,
    marks.VERIFYING,
    *map(marks.of_status, (Status.WAITING, Status.PAUSED, Status.CANCELLED)),
)
LEFT_OUT = "left out"
NOT_IN_RUN = "not in run"
OPTIONAL = "optional"
CHANGED = "changed"


@dataclass(frozen=True, slots=True)
class Look:
    icon: str
    tone: Tone
    label: str
    title: str
    state: str
    tick: Qt.CheckState | None = None  # None while there is nothing to choose
    filled: bool = False
    dashed: bool = False
    critical: bool = False  # it is on the longest chain of steps
    shares: tuple[tuple[Tone, float], ...] | None = None  # of a folded section's progress bar


def step_look(step: StepView, ticked: bool | None, *, own_prompt: bool = False, model: str | None = None) -> Look:
    """Choose a step's icon, colour and labels. `ticked` is None while the plan runs."""
    icon, tone, state = _state(step, ticked)
    return Look(
        icon=icon,
        tone=tone,
        label=formatting.one_line(step.id),
        title=formatting.one_line(step.title).replace("`", ""),
        state=formatting.dotted(state, "own prompt" if own_prompt else "", model and formatting.one_line(model)),
        tick=None if ticked is None else _tick([ticked]),
        filled=tone != Tone.MUTED or (step.status is not None and icon == step.status),
        dashed=step.optional or state in (LEFT_OUT, NOT_IN_RUN),
    )


def _mark(step: StepView) -> Mark:
    if step.held and step.status in (None, Status.PENDING):
        return marks.HELD
    if step.status is None:
        return marks.COMPLETED if step.done else _PENDING
    return marks.of_work(step.status, step.verification, is_step=True)


def _state(step: StepView, ticked: bool | None) -> tuple[str, Tone, str]:
    mark = _mark(step)
    if (step.status and not step.status.settled) or (step.held and ticked):
        return mark
    if step.done and (step.status in (None, Status.COMPLETED) or ticked is False):
        icon, tone, word = mark if step.status == Status.COMPLETED else marks.COMPLETED._replace(word="done")
        return icon, tone, f"{word}, runs again" if ticked else word
    if step.status and ticked is not False:
        return mark
    if step.changed and step.agent_id and ticked is None:
        return "info", Tone.WARNING, CHANGED
    if not ticked and step.optional:
        return "plus", Tone.MUTED, OPTIONAL
    if not ticked:
        return "minus", Tone.MUTED, NOT_IN_RUN if ticked is None else LEFT_OUT
    if step.changed:
        return "info", Tone.WARNING, CHANGED
    return Status.PENDING, Tone.MUTED, OPTIONAL if step.optional else ""


def section_look(title: str, steps: Sequence[StepView], ticks: Sequence[bool] | None) -> Look:
    counts = Counter(map(_mark, steps))
    done = sum(counts[each] for each in _DONE)
    finished = done == len(steps)
    mark = next(filter(counts.__contains__, _DONE if finished else _URGENCY), _PENDING)
    begun = [each for each in marks.ORDER if counts[each] and each != _PENDING]
    return Look(
        icon=mark.icon,
        tone=mark.tone,
        label=f"{done}/{len(steps)}",
        title=formatting.one_line(title).replace("`", ""),
        state=f"{counts[mark]} {mark.word}" if mark in (*_URGENCY, marks.UNVERIFIED) else "",
        tick=None if ticks is None else _tick(ticks),
        filled=mark != _PENDING,
        shares=tuple((each.tone, counts[each] / len(steps)) for each in begun if not finished),
    )


def _tick(ticks: Sequence[bool]) -> Qt.CheckState:
    if all(ticks):
        return Qt.CheckState.Checked
    return Qt.CheckState.PartiallyChecked if any(ticks) else Qt.CheckState.Unchecked
