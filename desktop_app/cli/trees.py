"""Prints an agent and its subtree."""

from desktop_app.cli.output import one_line, print_out
from desktop_app.client.plans import plan_views
from desktop_app.client.queries import steered
from desktop_app.client.views import AgentView, Status, Usage, VerificationState

STATUS_SYMBOLS = {
    Status.PENDING: "○",
    Status.RUNNING: "●",
    Status.WAITING: "◐",
    Status.BLOCKED: "▲",
    Status.PAUSED: "‖",
    Status.COMPLETED: "✓",
    Status.FAILED: "✗",
    Status.CANCELLED: "■",
    Status.SKIPPED: "⊘",
}


def symbol(agent: AgentView) -> str:
    """Choose an agent's sign. A step gets the tick only if it was verified."""
    if agent.verification.is_skipped:
        return STATUS_SYMBOLS[Status.SKIPPED]
    return "?" if _is_unverified(agent) else STATUS_SYMBOLS[agent.status]


def standing(agent: AgentView) -> str:
    """Word an agent's status, with how its work was judged."""
    if agent.has_left:
        return f"{agent.status}, removed from the plan"
    if agent.is_held:
        return f"{agent.status}, held"
    if agent.verification.is_skipped:
        return "undone by a person" if agent.verification.is_undone else "skipped by a person"
    if agent.verification.is_under_way:
        return f"{agent.status}, being verified"
    is_judged = agent.parent_id is not None and agent.verification.state != VerificationState.UNVERIFIED
    return f"{agent.status}, {agent.verification.state}" if is_judged or _is_unverified(agent) else agent.status


def _is_unverified(agent: AgentView) -> bool:
    needs_verdict = agent.parent_id is not None and bool(agent.step_id or agent.verification.note)
    return needs_verdict and agent.status == Status.COMPLETED and agent.verification.state != VerificationState.VERIFIED


def spending(usage: Usage) -> str:
    tokens = f"{usage.input_tokens + usage.output_tokens:,} tokens"
    return tokens if usage.cost is None else f"{tokens}, ${usage.cost:,.2f}"


def print_tree(top: AgentView) -> None:
    print_out(f"{_heading(top)}  {spending(top.usage)}")
    for plan in plan_views.owned_by(top.id):
        print_out(
            f"plan {one_line(plan.title)}  {plan.id}  {plan.state} v{plan.version}  {plan.error or ''}".rstrip(), 2
        )
    if top.branch:
        print_out(f"branch {top.branch}", 2)
    for note in steered.view(top.id).notes:
        print_out(f"note “{one_line(note.text)}”  {note.reach}", 2)
    for child in top.children:
        _print_subtree(child, 2)
    if outcome := top.result or top.error:
        print_out(f"\n{outcome}")


def _print_subtree(agent: AgentView, indent: int) -> None:
    print_out(_heading(agent), indent)
    if outcome := agent.result or agent.error:
        print_out(one_line(outcome), indent + 4)
    for signal in agent.verification.signals:
        print_out(f"Signal: {one_line(signal.text, 200)}", indent + 4)
    if agent.status.settled and agent.verification.state == VerificationState.REJECTED:
        print_out(f"To merge it all the same: retinue accept {agent.id}", indent + 4)
    if agent.is_reworded:
        print_out(f"Its step was edited since. To do it with its new words: retinue redo {agent.id}", indent + 4)
    if agent.branch and agent.status.settled:
        print_out(f"Its changes are kept on {agent.branch}.", indent + 4)
    for child in agent.children:
        _print_subtree(child, indent + 2)


def _heading(agent: AgentView) -> str:
    awaited = f" ({one_line(agent.awaited, 200)})" if agent.awaited else ""
    return f"{symbol(agent)} {one_line(agent.name)}  {agent.id}  {standing(agent)}{awaited}"
