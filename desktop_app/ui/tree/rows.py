"""What a row of the tree says about a run or an agent."""

from dataclasses import dataclass

from desktop_app.client.views import AgentView, Pause, RunView, Status
from desktop_app.ui.core import marks
from desktop_app.ui.core.marks import Mark
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting


@dataclass(frozen=True, slots=True)
class Row:
    run_id: str
    name: str
    status: Status
    mark: Mark
    detail: str
    clock_since: float | None = None  # the detail is then a running clock
    needs_you: bool = False  # somewhere below it, which matters while it is folded
    facts: str = ""  # a run's second line
    began: float = 0
    progress: tuple[tuple[Status, int], ...] = ()  # of a run that is under way
    is_fork: bool = False

    @property
    def tone(self) -> Tone:
        return self.mark.tone if self.mark.tone in (Tone.DANGER, Tone.WARNING) else Tone.MUTED

    @property
    def description(self) -> str:
        words = formatting.status_word(self.status), self.mark.word, self.detail, "needs you" * self.needs_you
        return formatting.dotted(*dict.fromkeys(words))


def run_row(run: RunView, needs_you: bool, *, is_auditing: bool = False) -> Row:
    mark = marks.AUDITING if is_auditing else marks.of_status(run.status)
    if run.pause == Pause.INTERRUPTED:
        detail = "interrupted"
    elif is_auditing:
        detail = mark.word
    elif run.counts and run.status not in (Status.BLOCKED, Status.PAUSED, Status.CANCELLED):
        detail = f"{run.counts.get(Status.COMPLETED, 0):,}/{sum(run.counts.values()):,}"
    else:
        detail = "" if run.status == Status.COMPLETED else formatting.status_word(run.status)
    tokens = run.usage.input_tokens + run.usage.output_tokens
    failed = run.counts.get(Status.FAILED)
    facts = formatting.dotted(
        formatting.one_line(run.origin, 60),
        "archived" * run.archived,
        run.machine or "",
        formatting.cost(run.usage.cost) or (f"{formatting.tokens(tokens)} tokens" if tokens else ""),
        f"{failed:,} failed" if failed else "",
        formatting.one_line(run.workspace.name or str(run.workspace)),
    )
    progress = (
        ()
        if run.finished
        else tuple((each, run.counts[each]) for each in formatting.STATUS_ORDER if each in run.counts)
    )
    return Row(
        run.id,
        formatting.one_line(run.name),
        run.status,
        mark,
        detail,
        None,
        needs_you,
        facts,
        run.created_at,
        progress,
        run.fork is not None,
    )


def agent_row(agent: AgentView) -> Row:
    mark = marks.of_agent(agent)
    detail = mark.word
    clock_since = None
    if agent.is_reworded:
        detail = "edited since"
    elif mark in (marks.VERIFIED, marks.COMPLETED):
        detail = formatting.agent_time(agent) or "done"
    elif mark == marks.of_status(Status.RUNNING):
        clock_since = agent.started_at and agent.started_at - agent.earlier_seconds
    elif mark == marks.of_status(Status.WAITING) and agent.waits_for:
        detail = f"waits for {_awaited(agent)}"
    elif mark == marks.of_status(Status.WAITING):
        detail = f"waiting on {sum(not child.status.settled for child in agent.children):,}"
    elif mark == marks.of_status(Status.PENDING):
        detail = f"after {_awaited(agent)}" if agent.waits_for else "queued"
    needs_you = any(each.status == Status.BLOCKED for child in agent.children for each in child.with_verifiers())
    return Row(agent.run_id, formatting.one_line(agent.name), agent.status, mark, detail, clock_since, needs_you)


def summary(agent: AgentView) -> str:
    """Describe an agent for a tooltip, with what its row has no room for."""
    spent = formatting.usage(agent.usage) if agent.usage.input_tokens else ""
    state = formatting.dotted(agent.role, marks.of_agent(agent).word, formatting.agent_time(agent), spent)
    outcome = agent.result if agent.status == Status.COMPLETED else agent.error
    lines = (
        formatting.one_line(agent.name, 160),
        state,
        formatting.where(agent),
        agent.awaited,
        agent.verification.note,
        outcome,
    )
    return "\n".join(formatting.one_line(line, 200) for line in lines if line)


def _awaited(agent: AgentView) -> str:
    first = agent.waits_for[0].partition(" ")[0] if agent.step_id else agent.waits_for[0]
    others = len(agent.waits_for) - 1
    return formatting.one_line(first, 12) + (f" +{others}" if others else "")
