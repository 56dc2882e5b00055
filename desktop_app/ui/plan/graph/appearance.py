"""How a step, or a folded section of steps, is shown. Each state has its own icon, so colour is never the only sign."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt

from desktop_app.client.views import Status, StepView
from desktop_app.ui.core import theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting

_URGENCY = (Status.BLOCKED, Status.FAILED, Status.RUNNING, Status.WAITING, Status.PAUSED, Status.CANCELLED)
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


def _state(step: StepView, ticked: bool | None) -> tuple[str, Tone, str]:
    if step.status and not step.status.settled:
        return step.status, theme.STATUS_TONES[step.status], formatting.status_word(step.status)
    if step.done and (step.status in (None, Status.COMPLETED) or ticked is False):
        return Status.COMPLETED, Tone.SUCCESS, "done, runs again" if ticked else "done"
    if step.status and ticked is not False:
        return step.status, theme.STATUS_TONES[step.status], formatting.status_word(step.status)
    if not ticked and step.optional:
        return "plus", Tone.MUTED, OPTIONAL
    if not ticked:
        return "minus", Tone.MUTED, NOT_IN_RUN if ticked is None else LEFT_OUT
    if step.changed:
        return "info", Tone.WARNING, CHANGED
    return Status.PENDING, Tone.MUTED, OPTIONAL if step.optional else ""


def section_look(title: str, steps: Sequence[StepView], ticks: Sequence[bool] | None) -> Look:
    counts = Counter(step.status or (Status.COMPLETED if step.done else Status.PENDING) for step in steps)
    finished = counts[Status.COMPLETED] == len(steps)
    status = next(filter(counts.__contains__, _URGENCY), Status.COMPLETED if finished else Status.PENDING)
    begun = [each for each in formatting.STATUS_ORDER if counts[each] and each != Status.PENDING]
    return Look(
        icon=status,
        tone=theme.STATUS_TONES[status],
        label=f"{counts[Status.COMPLETED]}/{len(steps)}",
        title=formatting.one_line(title).replace("`", ""),
        state=f"{counts[status]} {formatting.status_word(status)}" if status in _URGENCY else "",
        tick=None if ticks is None else _tick(ticks),
        filled=status != Status.PENDING,
        shares=tuple((theme.STATUS_TONES[each], counts[each] / len(steps)) for each in begun if not finished),
    )


def _tick(ticks: Sequence[bool]) -> Qt.CheckState:
    if all(ticks):
        return Qt.CheckState.Checked
    return Qt.CheckState.PartiallyChecked if any(ticks) else Qt.CheckState.Unchecked
