"""An agent and its subtree, as text."""

from desktop_app.cli.output import one_line, say
from desktop_app.client.plans import plan_views
from desktop_app.client.views import AgentView, Status, Usage

MARKS = {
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


def say_tree(top: AgentView) -> None:
    say(f"{_heading(top)}  {spending(top.usage)}")
    for plan in plan_views.owned_by(top.id):
        say(f"plan {one_line(plan.title)}  {plan.id}  {plan.state} v{plan.version}  {plan.error or ''}".rstrip(), 2)
    if top.branch:
        say(f"branch {top.branch}", 2)
    for child in top.children:
        _say_branch(child, 2)
    if outcome := top.result or top.error:
        say(f"\n{outcome}")


def _say_branch(agent: AgentView, indent: int) -> None:
    say(_heading(agent), indent)
    if outcome := agent.result or agent.error:
        say(one_line(outcome), indent + 4)
    if agent.branch and agent.status.settled:
        say(f"Its changes are kept on {agent.branch}.", indent + 4)
    for child in agent.children:
        _say_branch(child, indent + 2)


def _heading(agent: AgentView) -> str:
    return f"{MARKS[agent.status]} {one_line(agent.name)}  {agent.id}  {agent.status}"
