"""Records how an agent's files stand to git.

Files are also saved after their agent has settled, so these writes need no lease: the agent must hold a worktree.
"""

from collections.abc import Collection, Mapping

from desktop_app.domain.messages import EntryKind
from desktop_app.store import feed
from desktop_app.store.agents import transitions
from desktop_app.store.db import sql
from desktop_app.store.db.database import transaction
from desktop_app.store.db.errors import StaleLeaseError
from desktop_app.store.db.tables import Agent, Message
from desktop_app.store.engines.node import here
from desktop_app.store.feed import Kind

_UNSEEN = "unseen files"


@transaction
def set_origin(agent: Agent, commit: str) -> Agent:
    """Record the commit of its parent's that an agent's work is built on."""
    return _update(agent, {"origin": commit})


@transaction
def name_branch(agent: Agent, name: str) -> Agent:
    return _update(agent, {"branch": name})


@transaction
def set_incoming(agent: Agent, commit: str | None) -> Agent:
    """Record the merge that the agent's branch has yet to take, or with None that it has taken it."""
    return _update(agent, {"incoming": commit})


@transaction
def note_left_out(agent: Agent, paths: Collection[str]) -> Agent:
    return _update(agent, {"left_out": sorted({*agent.left_out, *paths})})


@transaction
def note_generated(agent: Agent, paths: Collection[str]) -> Agent:
    return _update(agent, {"generated": sorted({*agent.generated, *paths})})


@transaction
def note_generated_in_place(run_id: str, paths: Collection[str]) -> None:
    """Record a plain folder's by-products for its run's root, since all agents share the folder."""
    if root := sql.first(Agent, "id = ?", run_id):
        sql.update(Agent, {"generated": sorted({*root.generated, *paths})}, "id = ?", run_id)
        feed.emit(Kind.BRANCH, run_id, run_id)


@transaction
def note_conflict(agent: Agent, paths: Collection[str], notice: str) -> None:
    earlier = sql.get(Agent, agent.id).conflicts
    _update(agent, {"conflicts": list(dict.fromkeys([*earlier, *paths]))})
    notify(agent, notice)


@transaction
def notify(agent: Agent, text: str) -> None:
    """Tell an agent what happened to its files: once, even if the step is cut off and begun again."""
    if not sql.exists(Message, "agent_id = ? AND text = ?", agent.id, text):
        transitions.queue_message(agent, EntryKind.NOTICE, text)


@transaction
def note_unseen(agent: Agent, notice: str) -> None:
    """Leave an agent a notice of files that it replaced unread. It cannot finish until it has had that."""
    message = {"kind": EntryKind.NOTICE, "text": notice, "about": _UNSEEN}
    sql.insert_many(Message, [{"agent_id": agent.id, "turn": agent.turn, **message}])


def has_unseen(agent: Agent) -> bool:
    return sql.exists(Message, "agent_id = ? AND about = ?", agent.id, _UNSEEN)


@transaction
def mark_lost(agent: Agent, lost: bool) -> None:
    """Record whether a settled step's work has gone from the branch. Clients call this."""
    sql.update(Agent, {"lost": lost}, "id = ?", agent.id)
    feed.emit(Kind.BRANCH, agent.run_id, agent.id)


def _update(agent: Agent, columns: Mapping[str, object]) -> Agent:
    holds_worktree = "id = ? AND EXISTS (SELECT 1 FROM tree WHERE holder_id = agent.id AND node = ?)"
    if not sql.update(Agent, columns, holds_worktree, agent.id, here()):
        raise StaleLeaseError(agent.id)
    feed.emit(Kind.BRANCH, agent.run_id, agent.id)
    return sql.get(Agent, agent.id)
