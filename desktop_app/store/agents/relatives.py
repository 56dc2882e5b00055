"""What an agent does with its parent, siblings and children in the middle of a turn: name, await and message them."""

from collections.abc import Sequence

from desktop_app.common.errors import RetinueError
from desktop_app.domain.agents import Lease
from desktop_app.domain.messages import Entry, EntryKind, from_agent
from desktop_app.domain.outcomes import AwaitAgents, Rebased
from desktop_app.domain.statuses import LaunchKind, Status
from desktop_app.store.agents import entries, journal, leases, transitions, waits
from desktop_app.store.db import sql
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Agent, Launch

MOST_MESSAGES = 10  # from one agent to another, in one turn of the other's
_MOST_LISTED = 30
_LONG = ("prompt", "step_text", "tools", "result")
_STILL_AT_WORK = (
    "Your turn could not end while your subagents were at work, so you waited. Once they have all settled, give your "
    "result again, with theirs."
)
_READ_WHEN: dict[str, str] = {
    Status.RUNNING: "at its next step",
    Status.WAITING: "when its own wait has ended",
}


def named(agent: Agent, names: Sequence[str]) -> list[Agent]:
    """Find relatives by ID, name or step ID. A group's ID stands for its steps. Raise for a name that fits none.

    Of two with one name, a child goes before a sibling, and a later one before an earlier.
    """
    parent_id = agent.parent_id or ""
    related = "(parent_id IN (?, ?) OR id = ?) AND judges IS NULL AND NOT removed AND id != ?"
    related += " ORDER BY depth DESC, number DESC"
    relatives = sql.select(Agent, related, agent.id, parent_id, parent_id, agent.id, without=_LONG)
    found = [match for name in names for match in _matching(agent, relatives, name.strip())]
    return list({match.id: match for match in found}.values())


def _matching(agent: Agent, relatives: Sequence[Agent], name: str) -> list[Agent]:
    key = name.casefold()
    exact = [other for other in relatives if name in (other.id, other.name, other.step_id)]
    similar = [other for other in relatives if key in _keys(other)]
    parent = [other for other in relatives if other.id == agent.parent_id and key == "parent"]
    if found := exact or similar or parent:
        return found[:1]
    if key in _keys(agent):
        raise RetinueError(f"{name} is you.")
    if group := [other for other in relatives if (other.step_id or "").casefold().startswith(f"{key}.")]:
        return group[::-1]
    others = [other.step_id or other.name for other in reversed(relatives) if other.id != agent.parent_id]
    listing = ", ".join(others[:_MOST_LISTED]) + (", …" if len(others) > _MOST_LISTED else "")
    hint = " A step that was done before this run, or left out of it, has no agent." if agent.step_id else ""
    raise RetinueError(f"No sibling or child of yours is named {name}. You have {listing or 'none'}.{hint}")


def _keys(agent: Agent) -> set[str]:
    return {key.casefold() for key in (agent.id, agent.name, agent.step_id) if key}


@transaction
def wait(lease: Lease, wanted: AwaitAgents) -> None:
    """Park an agent until these have settled. If they have, or the wait closes a cycle, queue it to look again."""
    ids = wanted.agent_ids
    unsettled = f"SELECT id FROM agent WHERE {sql.one_of('id', ids)} AND {sql.IS_UNSETTLED} ORDER BY number"
    awaited = [agent_id for (agent_id,) in sql.rows(unsettled, *ids)]
    has_answered = wanted.call_id is None
    has_mail = has_answered and transitions.has_mail(lease.agent_id)
    if has_answered:
        journal.notify(lease, _STILL_AT_WORK)
    if not awaited or has_mail or waits.cycle(lease.run_id, lease.agent_id, awaited):
        transitions.park(lease, Status.PENDING)
        return
    transitions.park(lease, Status.WAITING)
    waits.add(lease.run_id, lease.agent_id, wanted.call_id or waits.NO_CALL, awaited)


@transaction
def end_wait(lease: Lease, result: Entry, awaited: Sequence[Agent], rebased: Rebased | None) -> Entry | None:
    """Store a wait's result, with the merge that the waiter's files are to become.

    Return None if one of the agents has been reopened meanwhile.
    """
    ids = [agent.id for agent in awaited]
    turns = dict(sql.rows(f"SELECT id, turn FROM agent WHERE {sql.one_of('id', ids)}", *ids))
    if turns != {agent.id: agent.turn for agent in awaited}:
        return None
    reported = f"agent_id = ? AND kind = ? AND {sql.one_of('sender_id', ids)}"
    sql.run(f"DELETE FROM message WHERE {reported}", lease.agent_id, EntryKind.NOTICE, *ids)
    if rebased is not None:
        conflicts = list(dict.fromkeys([*sql.get(Agent, lease.agent_id).conflicts, *rebased.conflicts]))
        leases.update(lease, {"incoming": rebased.commit, "origin": rebased.onto, "conflicts": conflicts})
    return journal.append(lease, result)


@transaction
def send(sender_id: str, name: str, text: str) -> str:
    """Queue one agent's message for another, and say when it will be read. Raise if it cannot be.

    It never opens a turn, and a turn takes only so many, so agents cannot keep each other going.
    """
    sender = sql.get(Agent, sender_id)
    recipient, *others = named(sender, [name])
    if others:
        raise RetinueError(f"{name} is a group of steps. Name one of them, such as {recipient.step_id}.")
    is_parent = recipient.id == sender.parent_id
    if is_parent and not sql.exists(Launch, "id = ? AND kind = ?", sender.launch_id, LaunchKind.CALL):
        raise RetinueError("Retinue itself launched you, so you have no parent to read this. Put it in your result.")
    if recipient.status == Status.MERGING or Status(recipient.status).settled:
        state = "has given its result" if recipient.status == Status.MERGING else f"has ended as {recipient.status}"
        raise RetinueError(f"{recipient.name} {state}, so it takes no more messages. Nothing was sent.")
    if _sent_in_turn(sender, recipient) >= MOST_MESSAGES:
        raise RetinueError(
            f"You have sent {recipient.name} {MOST_MESSAGES} messages, which is the limit. Put the rest in your result."
        )
    relation = "subagent" if is_parent else "parent" if recipient.parent_id == sender.id else "sibling"
    transitions.queue_message(recipient, EntryKind.AGENT_MESSAGE, from_agent(sender.name, relation, text), sender.id)
    when = _READ_WHEN.get(sql.get(Agent, recipient.id).status, "when it next runs")
    return f"Sent. {recipient.name} reads it {when}."


def _sent_in_turn(sender: Agent, recipient: Agent) -> int:
    queued = "SELECT count(*) FROM message WHERE agent_id = ? AND kind = ? AND sender_id = ?"
    ((waiting,),) = sql.rows(queued, recipient.id, EntryKind.AGENT_MESSAGE, sender.id)
    ((turn_began,),) = sql.rows("SELECT coalesce(max(last_entry_id), 0) FROM turn WHERE agent_id = ?", recipient.id)
    taken = entries.agent_messages(recipient.id, sender.id)
    return int(waiting) + sum(entry.id > turn_began for entry in taken)
