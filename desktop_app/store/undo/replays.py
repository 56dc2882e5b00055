"""Records how a step's earlier work goes back into the merge queue, after a step before it was redone."""

from collections.abc import Sequence

from desktop_app.domain.agents import Lease
from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.domain.verification import ChangedFile
from desktop_app.store.agents import entries, journal, leases, queries, transitions, verifications
from desktop_app.store.db import sql
from desktop_app.store.db.database import transaction
from desktop_app.store.undo import undos


@transaction
def keep(lease: Lease, branch: str, origin: str, commit: str, files: Sequence[ChangedFile]) -> None:
    """Give the agent a branch with its earlier work, for which its earlier verdict holds."""
    leases.update(lease, {"branch": branch, "origin": origin})
    verifications.carry_over(lease, origin, commit, files)


@transaction
def give_up(lease: Lease, branch_id: str) -> None:
    """Have the agent start afresh, with what a person has told it, since its earlier work no longer applies."""
    leases.update(lease, {"replay": None, "notes": 0})
    agent = queries.get(lease.agent_id)
    sql.run("DELETE FROM message WHERE agent_id = ? AND about IS NOT NULL", agent.id)
    for message in entries.messages_since_restart(agent.id):
        transitions.queue_message(agent, EntryKind.MESSAGE, message.text, images=message.images)
    journal.append(lease, Entry.of(EntryKind.RESTART, "Started afresh, since its earlier work no longer applies."))
    undos.close_drops(branch_id, agent.id)
