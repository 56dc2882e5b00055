"""How a person has steered a plan's run: its notes and who has them, its holds, and its edits."""

from dataclasses import dataclass

from desktop_app.domain.statuses import Status
from desktop_app.store.agents import launches, transitions
from desktop_app.store.db.database import snapshot
from desktop_app.store.db.tables import Agent, RunNote
from desktop_app.store.steps import holds, notes

_MOST_NAMED = 6


@dataclass(frozen=True, slots=True)
class NoteView:
    """A note for a whole run. Steps are named by their IDs in the plan."""

    text: str
    at: float
    taken_by: tuple[str, ...]
    queued_for: tuple[str, ...]  # they are at work, and read it before their next reply
    to_come: int | None  # how many get it when they start or go on; None until the steps have agents

    @property
    def reach(self) -> str:
        """Say who has it."""
        if self.to_come is None:
            return "Every step gets it when it starts."
        parts = [f"Read by {listed(self.taken_by)}."] * bool(self.taken_by)
        parts += [f"On its way to {listed(self.queued_for)}."] * bool(self.queued_for)
        if self.to_come:
            parts.append("1 step gets it later." if self.to_come == 1 else f"{self.to_come:,} steps get it later.")
        return " ".join(parts) or "It reached no step."


@dataclass(frozen=True, slots=True)
class SteeringView:
    takes_notes: bool = False  # a message to its root is a note
    notes: tuple[NoteView, ...] = ()
    held: tuple[str, ...] = ()  # step IDs
    last_edit: str | None = None  # what came of the latest edit to its plan


def listed(names: tuple[str, ...]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


@snapshot
def view(run_id: str) -> SteeringView:
    launch = launches.of_plan(run_id)
    held = tuple(map(_label, holds.held(run_id)))
    if launch is None:
        return SteeringView(held=held)
    is_ahead = launch.state in holds.BEFORE_AGENTS
    every = notes.of_run(run_id)
    counts = notes.counts_taken(run_id) if every and not is_ahead else None
    return SteeringView(
        takes_notes=launch.state in transitions.OPEN_LAUNCH,
        notes=tuple(_note(note, number, counts) for number, note in enumerate(every, 1)),
        held=tuple(launch.holds) if is_ahead else held,
        last_edit=launch.last_edit,
    )


def last_edit(run_id: str) -> str | None:
    launch = launches.of_plan(run_id)
    return launch.last_edit if launch else None


def _note(note: RunNote, number: int, counts: list[tuple[Agent, int]] | None) -> NoteView:
    if counts is None:
        return NoteView(note.text, note.at, (), (), None)
    lacking = [agent for agent, taken in counts if taken < number and not Status(agent.status).settled]
    queued_for = tuple(_label(agent) for agent in lacking if agent.notes >= number)
    taken_by = tuple(_label(agent) for agent, taken in counts if taken >= number)
    return NoteView(note.text, note.at, taken_by, queued_for, len(lacking) - len(queued_for))


def _label(agent: Agent) -> str:
    return agent.step_id or agent.name
