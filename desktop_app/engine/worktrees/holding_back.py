"""Keeps a parent's changes off its branch while its children are merging into that.

Half-done work there would fail their checks. So its files are merged with the branch in `Agent.incoming`, which the
branch takes when the parent launches again or ends.
"""

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Agent, Branch
from desktop_app.store.git import agent_branches, authorship
from desktop_app.workspace import locations
from desktop_app.workspace.git import Merged, Repository
from desktop_app.workspace.git.plumbing import gc


async def merge(branch: Branch, agent: Agent, commit: str, tip: str) -> str:
    """Merge a commit of the agent's files with what it holds back and with its branch's tip, and hold that back."""
    repository = locations.repository(branch)
    own, merged = await uninterrupted_thread(_merged, repository, agent, commit, tip)
    incoming = None if merged.commit == tip else merged.commit
    if incoming != agent.incoming:
        if incoming is not None:
            await uninterrupted_thread(repository.share, incoming)
        _record(agent, incoming, {own, merged.commit} - {commit, tip}, merged.conflicts)
        if agent.incoming is not None:
            await uninterrupted_thread(repository.delete_refs, repository.passing_refs(agent.incoming))
    return merged.commit


def _merged(repository: Repository, agent: Agent, commit: str, tip: str) -> tuple[str, Merged]:
    with gc.paused(repository):
        own = repository.merge(commit, agent.incoming or commit, f"Merge the changes of {agent.name}")
        whole = repository.merge(own.commit, tip, "Bring in the subagents' work", labels=("yours", "your subagents'"))
        repository.pin({f"agents/{agent.id}/saved": whole.commit})
    return own.commit, Merged(whole.commit, tuple(dict.fromkeys(own.conflicts + whole.conflicts)))


@transaction
def _record(agent: Agent, incoming: str | None, made: set[str], conflicts: tuple[str, ...]) -> None:
    agent_branches.set_incoming(agent, incoming)
    authorship.note_commits(agent.run_id, made)
    if conflicts:
        notice = (
            f"Your subagents' work has a conflict with your own changes in: {', '.join(conflicts)}. In a text file it "
            "is between markers: keep what both sides meant, and remove the markers."
        )
        agent_branches.note_conflict(agent, conflicts, notice)
