"""Prints an agent and its subtree."""

from desktop_app.cli.output import one_line, print_out
from desktop_app.client.plans import plan_views
from desktop_app.client.views import AgentView, Status, Usage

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
    for child in top.children:
        _print_subtree(child, 2)
    if outcome := top.result or top.error:
        print_out(f"\n{outcome}")


def _print_subtree(agent: AgentView, indent: int) -> None:
    print_out(_heading(agent), indent)
    if outcome := agent.result or agent.error:
        print_out(one_line(outcome), indent + 4)
    if agent.branch and agent.status.settled:
        print_out(f"Its changes are kept on {agent.branch}.", indent + 4)
    for child in agent.children:
        _print_subtree(child, indent + 2)


def _heading(agent: AgentView) -> str:
    return f"{STATUS_SYMBOLS[agent.status]} {one_line(agent.name)}  {agent.id}  {agent.status}"
