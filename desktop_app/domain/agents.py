"""An agent as it is requested, the lease under which it runs, and what it uses."""

import secrets
from dataclasses import dataclass

from desktop_app.domain.statuses import LaunchKind, Status


@dataclass(frozen=True, slots=True)
class Usage:
    input_tokens: int = 0  # cached ones included
    output_tokens: int = 0
    cached_tokens: int = 0
    cost: float | None = None  # in USD; None when no price is known

    @property
    def budget_tokens(self) -> int:
        return self.input_tokens - self.cached_tokens + self.output_tokens

    def __add__(self, other: "Usage") -> "Usage":
        costs = [cost for cost in (self.cost, other.cost) if cost is not None]
        return Usage(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cached_tokens + other.cached_tokens,
            sum(costs) if costs else None,
        )


@dataclass(frozen=True, slots=True)
class Child:
    """One agent that a launch asks for."""

    name: str
    prompt: str
    role: str = "worker"
    model: str | None = None
    after: tuple[str, ...] = ()  # names of siblings
    step_id: str | None = None
    step_digest: str | None = None  # of the step's text, so that a changed step runs again
    step_text: str | None = None
    effort: str | None = None
    continues: str | None = None  # the name of a sibling in `after`, whose conversation it starts from


@dataclass(frozen=True, slots=True)
class NewLaunch:
    kind: LaunchKind
    children: tuple[Child, ...]
    call_id: str | None = None
    plan_id: str | None = None
    fail_fast: bool = False
    detached: bool = False  # its parent works on meanwhile


@dataclass(frozen=True, slots=True)
class Lease:
    """A runner's right to write for one agent, void once the agent's epoch or status changes."""

    agent_id: str
    run_id: str
    epoch: int
    status: Status  # running, or merging for a runner of the merge queue


def new_id() -> str:
    return secrets.token_hex(8)
