"""An agent and its subtree, as JSON for programs and as Markdown for people."""

import dataclasses
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from desktop_app.client.plans import ordering, plan_views
from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.client.views import AgentView, Entry, EntryKind, PlanView, ResultStatus
from desktop_app.common import markdown
from desktop_app.common.errors import RetinueError
from desktop_app.domain.messages import clean_text

_SPEAKERS = {
    EntryKind.PROMPT: "Prompt",
    EntryKind.MESSAGE: "Message",
    EntryKind.AGENT_MESSAGE: "Another agent",
    EntryKind.REPLY: "Reply",
}
_OUTCOMES = {ResultStatus.OK: "", ResultStatus.ERROR: " (failed)", ResultStatus.UNKNOWN: " (interrupted)"}
_CALL_LENGTH = 200


def save(session: Session, agent_id: str, path: Path) -> None:
    """Write an agent's subtree to a file: as JSON if its name says so, and otherwise as Markdown."""
    text = as_json(session, agent_id) if path.suffix.lower() == ".json" else as_markdown(session, agent_id)
    try:
        path.write_text(clean_text(text), encoding="utf-8")
    except OSError as error:
        raise RetinueError(f"{path} cannot be written: {error.strerror}.") from None


def as_json(session: Session, agent_id: str) -> str:
    return json.dumps(as_values([reading.tree(session, agent_id)])[0], indent=2, ensure_ascii=False) + "\n"


def as_values(agents: Sequence[AgentView]) -> list[dict[str, Any]]:
    owned: dict[str | None, list[PlanView]] = defaultdict(list)
    for plan in reversed(plan_views.every_plan()):
        owned[plan.owner_id].append(plan)
    return [_value(agent, owned) for agent in agents]


def _value(agent: AgentView, owned: Mapping[str | None, Sequence[PlanView]]) -> dict[str, Any]:
    usage = agent.usage
    return {
        "id": agent.id,
        "name": agent.name,
        "role": agent.role,
        "status": agent.reported_status,
        "result": agent.result,
        "error": agent.error,
        "waits_for": [] if agent.status.settled else list(agent.waits_for),
        "branch": agent.branch,
        "node": agent.node,
        "held": agent.is_held,
        "undone": agent.verification.is_undone,
        "removed": agent.has_left,
        "usage": {"input_tokens": usage.input_tokens, "output_tokens": usage.output_tokens, "cost": usage.cost},
        "verification": {
            "state": agent.verification.state,
            "findings": list(agent.verification.findings),
            "signals": list(dict.fromkeys(signal.kind for signal in agent.verification.signals)),
        },
        "plans": [
            {"id": plan.id, "title": plan.title, "version": plan.version, "state": plan.state}
            for plan in owned.get(agent.id, ())
        ],
        "children": [_value(child, owned) for child in agent.children],
    } | (_order(agent.id) if agent.parent_id is None else {})


def _order(run_id: str) -> dict[str, Any]:
    order = ordering.of_run(run_id)
    return {"order": dataclasses.asdict(order.gain) if order and order.gain else None}


def as_markdown(session: Session, agent_id: str) -> str:
    """Write an agent's subtree as Markdown.

    What people and models wrote stands in code blocks, so no viewer takes it for markup or loads anything.
    """
    return "\n\n".join(_sections(reading.tree(session, agent_id), 1)) + "\n"


def _sections(agent: AgentView, depth: int) -> Iterator[str]:
    yield f"{'#' * min(depth, 6)} {markdown.inline(agent.name)}"
    facts = [agent.reported_status, agent.role, agent.model, f"{_tokens(agent)} tokens", _cost(agent)]
    yield markdown.inline(" · ".join(filter(None, [*facts, agent.branch and f"branch {agent.branch}"])))
    if agent.children:
        yield _table(agent.children)
    history = reading.transcript(agent.id) or [Entry.of(EntryKind.PROMPT, reading.prompt(agent.id))]
    last = history[-1]
    if last.kind == EntryKind.REPLY and not last.calls and last.text.strip() == (agent.result or "").strip():
        history.pop()  # it follows, as the result
    yield from _conversation(history)
    for title, text in (("Result", agent.result), ("Reason", agent.error)):
        if text:
            yield f"**{title}**\n\n{markdown.block(text)}"
    for child in agent.children:
        yield from _sections(child, depth + 1)


def _conversation(history: Sequence[Entry]) -> Iterator[str]:
    outcomes = {entry.call_id: _OUTCOMES[entry.status] for entry in history if entry.kind == EntryKind.RESULT}
    for entry in history:
        if entry.kind in _SPEAKERS and entry.text.strip():
            yield f"**{_SPEAKERS[entry.kind]}**\n\n{markdown.block(entry.text)}"
        for image in entry.images:  # in the file itself, so that it stays one file and loads nothing
            yield f"![An image](data:{image.media_type};base64,{image.data})"
        for call in entry.calls:
            cut = "…" if len(call.arguments) > _CALL_LENGTH else ""
            quoted = markdown.code(f"{call.name} {call.arguments[:_CALL_LENGTH]}{cut}")
            yield f"- Called {quoted}{outcomes.get(call.id, '')}"


def _table(children: Sequence[AgentView]) -> str:
    rows = [("Agent", "Status", "Seconds", "Tokens", "Cost"), ("---", "---", "---:", "---:", "---:")]
    for child in children:
        took = child.settled_at and child.seconds(child.settled_at)
        seconds = "" if took is None else f"{took:,.0f}"
        rows.append((markdown.inline(child.name), child.reported_status, seconds, _tokens(child), _cost(child)))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _tokens(agent: AgentView) -> str:
    return f"{agent.usage.input_tokens + agent.usage.output_tokens:,}"


def _cost(agent: AgentView) -> str:
    return "" if agent.usage.cost is None else f"{agent.usage.cost:,.2f} USD"
