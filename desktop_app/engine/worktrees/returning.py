"""Takes worktrees back from agents that have settled or will go on elsewhere, and saves their files first."""

import logging

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import uninterrupted_thread
from desktop_app.config.settings import Settings
from desktop_app.domain.statuses import Status
from desktop_app.engine.services import Services
from desktop_app.engine.worktrees.pool import WorktreePool
from desktop_app.store.agents import queries
from desktop_app.store.db.database import then_closing
from desktop_app.store.db.tables import Agent, Branch, Tree
from desktop_app.store.engines.node import here
from desktop_app.store.git import branches, trees
from desktop_app.store.runs import runs
from desktop_app.workspace import free_worktrees, locations

log = logging.getLogger(__name__)


async def put_away(services: Services, agent_id: str) -> None:
    """Save what a settled agent left in its worktree, and free it. A run that is over keeps one, to look at."""
    agent = queries.agent(agent_id)
    if agent is None or not Status(agent.status).settled:
        return
    run = runs.get(agent.run_id)
    branch = branches.of_run(run)
    try:
        if branch is None:
            await services.recordings.end_if_idle(run)
            return
        if tree := trees.held_by(agent_id):
            await _save_and_free(services.worktrees, branch, agent, tree)
        if not branches.is_in_use(branch.id):
            is_looked_at = branch.node == here() and not branch.discarded
            await uninterrupted_thread(then_closing, free_worktrees.remove, branch, keep_one=is_looked_at)
    except RetinueError as error:  # it keeps its worktree, and the next engine tries again
        log.warning("Could not put away the worktree of agent %s: %s", agent_id, error)


async def hand_over_all(pool: WorktreePool) -> None:
    """Save and free the worktrees of subagents that will go on elsewhere."""
    for tree in trees.held():
        agent = queries.agent(tree.holder_id or "")
        if agent is not None and agent.parent_id is not None:
            try:
                await _save_and_free(pool, branches.get(tree.branch_id), agent, tree)
            except RetinueError as error:  # the next machine tells the agent what it lost
                log.warning("Could not hand over the files of agent %s: %s", agent.id, error)


async def _save_and_free(pool: WorktreePool, branch: Branch, agent: Agent, tree: Tree) -> None:
    run = runs.get(agent.run_id)
    has_run_elsewhere = tree.node not in ("", agent.node)  # so its newer files are there
    if has_run_elsewhere or run.discarded:
        trees.abandon(tree.id)
        return
    if agent.writes and locations.worktree(branch, tree.id).path.exists():
        await pool.save(branch, agent.id, tree.id, Settings.of_run(run.settings).copy_ or ())
    trees.free(tree.id)
