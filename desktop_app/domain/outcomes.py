"""What a driver's step returns. The step only says what happened: `store/agents/outcomes.py` stores it."""

from collections.abc import Mapping
from dataclasses import dataclass

from desktop_app.domain.agents import Child, NewLaunch
from desktop_app.domain.asks import AskKind, AskSubject, Rights
from desktop_app.domain.messages import Entry
from desktop_app.domain.statuses import Pause
from desktop_app.domain.verification import Submission


@dataclass(frozen=True, slots=True)
class Requeue:
    """Wait for another runner."""


@dataclass(frozen=True, slots=True)
class PauseRun:
    """Wait until the run is resumed. With no `why`, it is paused already."""

    why: Pause | None = None
    reason: str = ""
    until: float | None = None  # when a spent quota is renewed, in seconds since the epoch; the run goes on then


@dataclass(frozen=True, slots=True)
class AskPerson:
    """Wait for an approval or an answer."""

    subject: AskSubject
    key: str
    kind: AskKind
    text: str
    options: tuple[str, ...] = ()
    rights: Rights | None = None
    prefix: str | None = None  # what allowing it for the whole run covers
    needs_person: bool = False  # so `--yes` does not answer it
    refusal_ids: tuple[int, ...] = ()  # the sandbox's refusals that allowing it lifts


@dataclass(frozen=True, slots=True)
class AskToLaunch:
    """Create a launch, and wait for its approval."""

    launch: NewLaunch


@dataclass(frozen=True, slots=True)
class FanOut:
    """Create a launch's children, and wait for them."""

    launch_id: str
    tools: Mapping[str, tuple[str, ...]]  # by role
    models: Mapping[str, str | None]  # by role, for a child that names none


@dataclass(frozen=True, slots=True)
class AwaitChildren:
    """Wait again for a launch, one of whose children has been reopened."""

    launch_id: str


@dataclass(frozen=True, slots=True)
class AwaitAgents:
    """Wait until these siblings or children have settled."""

    agent_ids: tuple[str, ...]
    call_id: str | None = None  # None for a parent that has answered before its children


@dataclass(frozen=True, slots=True)
class Submit:
    """Put the agent's work in the merge queue."""

    branch_id: str | None  # None in a plain folder
    ref: str  # empty if it has nothing to merge, and is only judged
    result: str


@dataclass(frozen=True, slots=True)
class AwaitRef:
    """Wait for a turn on the ref, having passed the review."""


@dataclass(frozen=True, slots=True)
class AwaitVerifier:
    """Start a verifier on the agent's work, and wait for it."""

    work: Submission
    verifier: Child
    tools: tuple[str, ...]
    note: str | None = None  # why the agent's work as a whole stays unverified, even if this part is accepted


@dataclass(frozen=True, slots=True)
class Rebased:
    """An agent's work merged with the tip of the branch that it is going to."""

    commit: str
    onto: str
    conflicts: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SendBack:
    """Return the work to its agent, which needs a slot again to mend it."""

    gate: str
    notice: str
    rebased: Rebased | None = None  # what its files become
    model: str | None = None  # that takes over
    result: str | None = None  # its report so far, if it never reached the queue


@dataclass(frozen=True, slots=True)
class Continue:
    """Take another step."""


@dataclass(frozen=True, slots=True)
class Park:
    """Give up the slot without settling."""

    to: (
        Requeue
        | PauseRun
        | AskPerson
        | AskToLaunch
        | FanOut
        | AwaitChildren
        | AwaitAgents
        | Submit
        | AwaitVerifier
        | AwaitRef
        | SendBack
    )


@dataclass(frozen=True, slots=True)
class Complete:
    result: str


@dataclass(frozen=True, slots=True)
class Fail:
    reason: str
    last_entry: Entry | None = None  # stored in the same transaction


Stop = Park | Complete | Fail
Outcome = Continue | Stop

CONTINUE = Continue()
