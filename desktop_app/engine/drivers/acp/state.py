"""How far an outside program has got with an agent, as `Agent.outside` stores it."""

import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from desktop_app.acp.meter import Meter
from desktop_app.domain.agents import new_id
from desktop_app.domain.messages import Call, Entry, ResultStatus
from desktop_app.engine.job import Job
from desktop_app.store.agents import journal
from desktop_app.store.db import sql
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Agent

UNSEEN_END = (
    "This call was interrupted, or the program did not report its end, so its outcome is unknown: "
    "it may have done all, part or none of its work."
)
WAIT_PREFIX = "wait_"  # of the ID of a call that Retinue makes for a program
NEVER_ALLOWED = "This call was still waiting for permission, so it was not run."


@dataclass(slots=True)
class OpenCall:
    """A call under way. A program runs several at once, so each enters the history only with its result."""

    action_id: str
    name: str = ""
    arguments: str = "{}"
    awaits_permission: bool = False

    def entries(self, result: str, outcome: ResultStatus) -> list[Entry]:
        call = Call(f"call_{new_id()}", self.name, self.arguments)
        return [
            Entry.reply(calls=(call,)),
            Entry.result(result, call_id=call.id, status=outcome),
        ]

    def cut_off(self) -> list[Entry]:
        if self.awaits_permission:
            return self.entries(NEVER_ALLOWED, ResultStatus.ERROR)
        return self.entries(UNSEEN_END, ResultStatus.UNKNOWN)


@dataclass(slots=True)
class State:
    model: str = ""
    task: int = 0  # the prompt's entry, which a retry replaces
    session: str | None = None  # the program's ID for its conversation
    folder: str = ""
    told: int = 0  # the last entry that the program is known to have had
    turn: int | None = None  # the agent's turn in which it has work under way
    calls: list[OpenCall] = field(default_factory=list)
    ask: str | None = None  # the key of an ask whose answer the program has yet to get
    gave_up: str | None = None
    wait: str | None = None  # the arguments of a wait_for that begins once the program has stopped
    meter: Meter = field(default_factory=Meter)  # of that conversation

    @classmethod
    def of(cls, agent: Agent) -> "State":
        stored: dict[str, Any] = dict(agent.outside or {})
        stored["calls"] = [OpenCall(**call) for call in stored.get("calls", ())]
        stored["meter"] = Meter.from_stored(stored.get("meter", {}))
        return cls(**stored)

    def is_for(self, job: Job) -> bool:
        """Tell whether this state is of the agent's present task and program."""
        prompt = job.conversation.prompt
        return prompt is not None and (self.model, self.task) == (job.model, prompt.id)

    def save(self, job: Job, entries: Sequence[Entry] = (), then: Callable[[], None] = lambda: None) -> None:
        """Store the state with these entries, and whatever `then` writes, in one transaction."""
        stored = dataclasses.asdict(self)

        @transaction
        def write() -> list[Entry]:
            written = journal.save_outside_state(job.lease, stored, entries)
            then()
            return written

        for entry in write():
            job.conversation.add(entry)
        job.agent = sql.changed(job.agent, outside=stored)

    def take_open_calls(self) -> list[Entry]:
        calls = self.calls
        self.calls = []
        return [entry for call in calls for entry in call.cut_off()]

    def take_wait(self) -> Entry:
        """Turn the program's wait into an open call, which is answered as a model's is. Its prompt is then over."""
        call = Call(f"{WAIT_PREFIX}{new_id()}", "wait_for", self.wait or "{}")
        self.wait = self.turn = self.ask = None
        return Entry.reply(calls=(call,))


def close_calls_of_settled(agent: Agent) -> None:
    """Give results to the calls that were under way when a cancel or a timeout settled the agent."""
    state = State.of(agent)
    if entries := state.take_open_calls():
        journal.close_outside_calls(agent, dataclasses.asdict(state), entries)
