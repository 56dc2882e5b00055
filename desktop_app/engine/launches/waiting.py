"""Waits in the middle of a turn: for the agents that a call names, and for children that were not waited for."""

from collections.abc import Iterable, Sequence

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.domain.outcomes import CONTINUE, AwaitAgents, Outcome, Park, Rebased
from desktop_app.domain.statuses import Status
from desktop_app.engine.job import Job
from desktop_app.engine.launches.launching import WorkspaceError
from desktop_app.engine.launches.reports import report
from desktop_app.store.agents import journal, launches, queries, relatives, waits
from desktop_app.store.db.tables import Agent
from desktop_app.store.git import authorship, trees
from desktop_app.workspace import locations
from desktop_app.workspace.git import GitError, Repository
from desktop_app.workspace.git.plumbing import gc

_LONGEST_CYCLE = 12  # links that a refusal spells out


async def answer_call(job: Job, call_id: str, agent_ids: Sequence[str]) -> Outcome:
    """Park until these agents have settled, or give their results and bring in their work."""
    found = queries.agents(agent_ids)
    awaited = [found[agent_id] for agent_id in agent_ids if agent_id in found]
    if unsettled := tuple(agent.id for agent in awaited if not Status(agent.status).settled):
        refuse_cycle(job, unsettled)
        await job.end_servers()
        return Park(AwaitAgents(unsettled, call_id))
    has_work = any(_has_merged(agent) and agent.parent_id != job.agent.id for agent in awaited)
    try:
        with job.excused():
            rebased = await _merge_siblings_work(job) if has_work else None
    except GitError as error:
        raise WorkspaceError(str(error)) from error
    result = Entry.result(report(awaited) + _about_files(job, awaited, rebased), call_id=call_id)
    await _renew_files(job, awaited)
    if stored := relatives.end_wait(job.lease, result, awaited, rebased):
        job.conversation.add(stored)
    return CONTINUE


def refuse_cycle(job: Job, agent_ids: Sequence[str]) -> None:
    """Raise, with each link, if a wait for these agents could never end."""
    cycle = waits.cycle(job.run.id, job.agent.id, agent_ids)
    if not cycle:
        return
    shown = cycle if len(cycle) <= _LONGEST_CYCLE else [*cycle[: _LONGEST_CYCLE - 1], cycle[-1]]
    agents = queries.agents({agent_id for link in shown for agent_id in (link.agent_id, link.other_id)})
    names = {agent.id: agent.step_id or agent.name for agent in agents.values()}
    links = "; ".join(f"{names[link.agent_id]} {link.how} {names[link.other_id]}" for link in shown)
    raise RetinueError(
        f"This wait was refused, since it would close a cycle and never end: {links}. You are {names[job.agent.id]}. "
        "Go on without that work, and say in your result what is missing."
    )


def before_finishing(job: Job) -> Outcome | None:
    """Hold an answer back while the agent has unsettled children, or has yet to hear how they ended."""
    if not job.conversation.call_ids or not launches.undelivered_detached(job.agent.id):
        return None
    if unsettled := launches.close_detached(job.lease):
        return Park(AwaitAgents(tuple(unsettled)))
    return CONTINUE if journal.has_messages(job.agent.id) else None


async def after_input(job: Job, taken: Sequence[Entry]) -> None:
    """Bring in the work of the children whose notices the agent has just taken."""
    if child_ids := {entry.sender_id for entry in taken if entry.kind == EntryKind.NOTICE and entry.sender_id}:
        await _renew_files(job, queries.agents(child_ids).values())


def _has_merged(agent: Agent) -> bool:
    return agent.writes and agent.reported_status == Status.COMPLETED


async def _renew_files(job: Job, settled: Iterable[Agent]) -> None:
    """Have the next step open the agent's files again, which brings in what these agents have merged."""
    tree = job.tree
    if tree is None or not any(map(_has_merged, settled)):
        return
    await job.end_servers()
    if not job.agent.writes and job.agent.parent_id is not None and tree.holder_id == job.agent.id:
        trees.stop_saving(tree.id)  # a reader's own copy, which is checked out afresh
    job.has_files = False


async def _merge_siblings_work(job: Job) -> Rebased | None:
    """Save the agent's files, and merge them with the branch that its siblings' work has gone to."""
    branch = job.branch
    if branch is None or job.tree_id is None or not job.agent.writes:
        return None
    pool = job.services.worktrees
    job.reload_agent()
    onto = await pool.tip(branch, locations.target_ref(branch, job.agent))
    if onto == job.agent.origin:
        return None
    await job.end_servers()
    job.agent = await pool.save(branch, job.agent.id, job.tree_id, job.copied, always=job.agent.branch is None)
    own = trees.get(job.tree_id).commit or ""
    rebased = await uninterrupted_thread(_merge, locations.repository(branch), job.agent, own, onto)
    if rebased.commit not in (own, onto):
        authorship.note_commits(job.run.id, [rebased.commit])
    return rebased


def _merge(repository: Repository, agent: Agent, own: str, onto: str) -> Rebased:
    with gc.paused(repository):
        labels = f"yours: {agent.name}", "merged while you worked"
        merged = repository.merge(own, onto, "Bring in the other agents' work", base=agent.origin, labels=labels)
        repository.pin({f"agents/{agent.id}/merged": merged.commit})
    repository.share(merged.commit)
    return Rebased(merged.commit, onto, merged.conflicts)


def _about_files(job: Job, awaited: Sequence[Agent], rebased: Rebased | None) -> str:
    writers = [agent for agent in awaited if agent.writes]
    if job.branch is None or not writers:
        return ""
    remarks = []
    if any(_has_merged(agent) and not agent.lost for agent in writers):
        remarks.append("The work of those that completed is now in your files, beside your own changes.")
    if not all(map(_has_merged, writers)):
        remarks.append("You have none of the changes of those that did not complete.")
    if undone := [agent.name for agent in writers if agent.lost]:
        remarks.append(f"A person has taken the work of {', '.join(undone)} off the branch.")
    if rebased and rebased.conflicts:
        remarks.append(
            f"There is a conflict with your changes in: {', '.join(rebased.conflicts)}. In a text file it is between "
            "markers: keep what both sides meant, and remove the markers."
        )
    return f"\n\n{' '.join(remarks)}"
