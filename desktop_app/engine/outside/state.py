"""How far an outside program has got with an agent, as `Agent.outside` stores it."""

import dataclasses
from dataclasses import dataclass, field
from typing import Any

from desktop_app.engine.job import Job
from desktop_app.store import transitions
from desktop_app.store.records import Call, Entry, EntryKind, Outcome

UNSEEN_END = "The program did not report how this call ended, so it may have done all, part or none of its work."


@dataclass(slots=True)
class Step:
    """One of the program's calls that has no result in the history yet, with the words that led up to it."""

    action_id: str
    call_id: str
    text: str
    reasoning: str
    name: str = ""
    arguments: str = "{}"
    result: str = UNSEEN_END
    outcome: str | None = None
    stored: bool = False  # its reply is in the history

    @property
    def reply(self) -> Entry:
        return Entry(EntryKind.REPLY, self.text, self.reasoning, (Call(self.call_id, self.name, self.arguments),))

    @property
    def ending(self) -> Entry:
        outcome = Outcome(self.outcome or Outcome.UNKNOWN)
        return Entry(EntryKind.RESULT, self.result, call_id=self.call_id, outcome=outcome)


@dataclass(slots=True)
class State:
    model: str = ""
    task: int = 0  # the prompt's entry, which a retry replaces
    session: str | None = None  # the program's ID for its conversation
    folder: str = ""
    told: int = 0  # the last entry that the program is known to have had
    sent: int = 0  # the last entry that it was sent
    turn: int = 0  # the agent's turn in which it has work under way, or 0
    prompted: bool = False  # a prompt has been sent, and its end has not been seen
    steps: list[Step] = field(default_factory=list)
    ask: str | None = None  # the call ID of an ask whose answer the program has yet to get
    ask_about: str = ""  # what a request must match to get that answer
    gave_up: str | None = None

    @classmethod
    def of(cls, stored: dict[str, Any] | None) -> "State":
        return cls(**stored | {"steps": [Step(**step) for step in stored["steps"]]}) if stored else cls()

    @classmethod
    def current(cls, job: Job) -> "State":
        """What an earlier try or another program left does not count."""
        state, task = cls.of(job.agent.outside), job.conversation.prompt.id if job.conversation.prompt else 0
        return state if (state.model, state.task) == (job.model, task) else cls(job.model, task)

    def save(self, job: Job) -> None:
        stored = dataclasses.asdict(self)
        transitions.hold(job.lease, outside=stored)
        job.agent.outside = stored
