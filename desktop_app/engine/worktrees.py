"""Lends worktrees to agents, and saves their files to their branches.

Refs are the truth about commits, and a worktree's row about what its files are built on. Any step here can be cut
off and begun again.
"""

import asyncio
import logging
from collections.abc import Sequence
from weakref import WeakValueDictionary

from desktop_app.engine import losses
from desktop_app.errors import RetinueError
from desktop_app.settings import Settings
from desktop_app.store import branches, queries, runs, trees
from desktop_app.store.database import now, transaction
from desktop_app.store.node import here, in_cluster
from desktop_app.store.records import Status
from desktop_app.store.tables import Agent, Branch, Tree
from desktop_app.threads import uninterrupted_thread as git
from desktop_app.workspace import places
from desktop_app.workspace.git import GitError, RefMovedError, Repository
from desktop_app.workspace.preparation import is_manifest

log = logging.getLogger(__name__)


class Worktrees:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def lock(self, name: str) -> asyncio.Lock:
        """First come, first served: for a ref, this is its merge queue."""
        return self._locks.setdefault(name, asyncio.Lock())

    async def tip(self, branch: Branch, ref: str) -> str:
        if (tip := await git(places.repository(branch).tip, ref)) is None:
            raise GitError(f"The branch {ref.removeprefix('refs/heads/')} has been deleted. Restore it, then resume.")
        return tip

    async def move(self, branch: Branch, ref: str, new: str, old: str | None) -> None:
        await self.refuse_if_checked_out(branch, ref)
        await git(places.repository(branch).move, ref, new, old)

    async def refuse_if_checked_out(self, branch: Branch, ref: str) -> None:
        if await git(places.repository(branch).is_checked_out, ref):
            name = ref.removeprefix("refs/heads/")
            raise GitError(f"You have {name} checked out, so Retinue cannot add to it. Switch away, then resume.")

    async def open(self, branch: Branch, agent: Agent, parent_ref: str, copied: Sequence[str]) -> Tree:
        """The agent's worktree, with its unsaved changes and whatever has reached its branch since."""
        async with self.lock(agent.id):
            tree = trees.take(branch.id, agent.id)
            for abandoned in trees.held_elsewhere(agent.id):
                _give_up(agent, abandoned)
            own = places.ref_of(branch, agent)
            tip = await git(places.repository(branch).tip, own) if own else None
            if own and agent.incoming:
                await self.move(branch, own, agent.incoming, tip)
                tip, repository = agent.incoming, places.repository(branch)
                branches.change_agent(agent, incoming=None)
                await git(repository.delete_refs, repository.passing_refs(tip))
            if tree.commit and places.worktree(branch, tree).is_complete():
                if tip not in (None, tree.commit):
                    await self._save(branch, agent, tree, copied, always=False)
                return tree
            if tree.commit:
                lost = "Your worktree was deleted, so the changes that you made since Retinue last saved it are lost."
                branches.notify(agent, lost)
                trees.change(tree, copied=False, setup_digest=None)
            if tip is None:
                tip = await self.tip(branch, parent_ref)
                if agent.parent_id is not None and agent.writes:
                    branches.change_agent(agent, origin=tip)
            await self.check_out(branch, tree, tip, copied)
            return tree

    async def check_out(
        self, branch: Branch, tree: Tree, commit: str, copied: Sequence[str], *, to_keep: bool = True
    ) -> None:
        """Unless `to_keep`, changes to these files are never saved."""
        if tree.commit is not None:
            trees.change(tree, commit=None)
        await git(places.worktree(branch, tree).check_out, commit, copied)
        if to_keep:
            trees.change(tree, commit=commit, saved_at=now())

    async def save(
        self, branch: Branch, agent: Agent, tree: Tree, copied: Sequence[str], *, always: bool = False
    ) -> None:
        """Commit the files to the agent's branch. A subagent gets one once it has changes, or if `always`."""
        async with self.lock(agent.id):
            await self._save(branch, agent, tree, copied, always)

    async def _save(self, branch: Branch, agent: Agent, tree: Tree, copied: Sequence[str], always: bool) -> None:
        if tree.commit is None:
            return
        repository, worktree = places.repository(branch), places.worktree(branch, tree)
        commit = await git(worktree.commit, tree.commit, agent.name, copied)
        if tree.setup_digest and commit != tree.commit and await git(_alters_manifest, repository, tree.commit, commit):
            trees.change(tree, setup_digest=None)  # the agent may have changed what is installed, too
        if places.ref_of(branch, agent) is None:
            if commit == agent.origin and not always:
                return
            branches.change_agent(agent, branch=places.new_branch_name(branch, agent))
        ref, parent = places.ref_of(branch, agent) or "", tree.commit
        if commit != parent:  # before the ref moves, or a crash between the two would commit these changes twice
            trees.change(tree, commit=commit)
        async with self.lock(ref):
            while (new := await self._add_to(branch, ref, agent, commit, parent)) is None:
                log.info("%s moved while the files of agent %s were saved", ref, agent.id)
        if new != commit:
            await self.check_out(branch, tree, new, copied)
        elif in_cluster():
            trees.change(tree, saved_at=now())

    async def _add_to(self, branch: Branch, ref: str, agent: Agent, commit: str, parent: str) -> str | None:
        """Returns the ref's new tip, or None if another machine moved it first."""
        repository = places.repository(branch)
        tip, new = await git(repository.tip, ref), commit
        if tip not in (None, parent):
            merged = await git(repository.merge, tip or "", commit, f"Merge the changes of {agent.name}")
            new = merged.commit
            if merged.conflicts:
                _tell_of_conflict(agent, merged.conflicts)
        try:
            if new != tip:
                await self.move(branch, ref, new, tip)
        except RefMovedError:
            return None
        return new

    async def hand_over_all(self) -> None:
        """Save and free the worktrees of subagents that will go on elsewhere."""
        for tree in trees.held():
            if (agent := queries.agent(tree.holder_id or "")) and agent.parent_id is not None:
                try:
                    await self._save_and_free(branches.get(tree.branch_id), agent, tree)
                except RetinueError as error:  # the next machine tells the agent what it lost
                    log.warning("Could not hand over the files of agent %s: %s", agent.id, error)

    async def _save_and_free(self, branch: Branch, agent: Agent, tree: Tree) -> None:
        # An agent that has run elsewhere since has newer files there.
        current = agent.node == tree.node or not in_cluster()
        if agent.writes and current and not branch.discarded and places.worktree(branch, tree).is_complete():
            await self.save(branch, agent, tree, Settings.of_run(runs.get(agent.run_id).settings).copy_ or ())
        trees.free(tree)

    async def put_away(self, agent_id: str) -> None:
        """Save what a settled agent left in its worktree, and free it. A run that is over keeps one, to look at."""
        agent, tree = queries.agent(agent_id), trees.held_by(agent_id)
        if agent is None or not Status(agent.status).settled:
            return
        branch = branches.of_run(runs.get(agent.run_id))
        try:
            if branch and tree:
                await self._save_and_free(branch, agent, tree)
            if branch and not branches.is_in_use(branch.id):
                looked_at = branch.node == here() and not branch.discarded
                spares = trees.condemn_free(branch.id, keep=1 if looked_at else 0)
                await git(places.remove_worktrees, branch, spares)
                for spare in spares:
                    trees.forget(spare)
        except RetinueError as error:  # it keeps its worktree, and the next engine tries again
            log.warning("Could not put away the worktree of agent %s: %s", agent_id, error)


def _alters_manifest(repository: Repository, old: str, new: str) -> bool:
    return any(is_manifest(file.path) or is_manifest(file.old_path or "") for file in repository.changes(old, new))


@transaction
def _give_up(agent: Agent, tree: Tree) -> None:
    if agent.writes and tree.commit and (notice := losses.notice(agent, tree)):
        branches.notify(agent, notice)
    trees.change(tree, holder_id=None, commit=None)


def _tell_of_conflict(agent: Agent, paths: Sequence[str]) -> None:
    notice = f"Other work reached your branch, and there is a conflict with yours in: {', '.join(paths)}. Resolve it."
    branches.notify(agent, notice, conflicts=list(dict.fromkeys([*agent.conflicts, *paths])))
