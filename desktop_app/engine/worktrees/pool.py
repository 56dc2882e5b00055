"""Lends worktrees to agents, and saves their files to their branches.

Refs are the truth about commits, and a worktree's row about what its files are built on. Any step here can be cut
off and begun again.
"""

import asyncio
import contextlib
import logging
import os
from collections.abc import Sequence
from weakref import WeakValueDictionary

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.statuses import Status
from desktop_app.engine.worktrees import holding_back, lost_changes
from desktop_app.store.agents import launches, queries
from desktop_app.store.db.database import then_closing, transaction
from desktop_app.store.db.tables import Agent, Branch, Tree
from desktop_app.store.git import agent_branches, authorship, trees
from desktop_app.workspace import free_worktrees, locations
from desktop_app.workspace.git import GitError, Merged, RefMovedError, Repository
from desktop_app.workspace.git.plumbing import gc
from desktop_app.workspace.git.plumbing.program import explaining
from desktop_app.workspace.project import is_manifest

log = logging.getLogger(__name__)


class WorktreePool:
    """`copied` is always the run's setting `copy`."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # More first checkouts at once than there are cores would only have every agent wait for the last.
        self._making = asyncio.Semaphore(os.cpu_count() or 1)

    def lock(self, name: str) -> asyncio.Lock:
        """Return this engine's lock on a ref, or on an agent's files."""
        return self._locks.setdefault(name, asyncio.Lock())

    async def tip(self, branch: Branch, ref: str) -> str:
        """Read a ref that must exist."""
        tip = await uninterrupted_thread(locations.repository(branch).tip, ref)
        if tip is None:
            raise await uninterrupted_thread(_deleted, branch, ref)
        return tip

    async def move(self, branch: Branch, ref: str, new: str, old: str | None) -> None:
        await self.refuse_if_checked_out(branch, ref)
        await uninterrupted_thread(locations.repository(branch).move, ref, new, old)

    async def refuse_if_checked_out(self, branch: Branch, ref: str) -> None:
        if await uninterrupted_thread(locations.repository(branch).is_checked_out, ref):
            name = ref.removeprefix("refs/heads/")
            raise GitError(f"You have {name} checked out, so Retinue cannot add to it. Switch away, then resume.")

    async def take(self, branch: Branch, agent_id: str) -> Tree:
        """Lend a worktree, once any edits that a person left in it have been saved."""
        tree = trees.take(branch.id, agent_id)
        if tree.idle_commit is not None:
            await uninterrupted_thread(then_closing, free_worktrees.save_edits, branch, tree.id, closing=True)
        return trees.get(tree.id)

    async def open(self, branch: Branch, agent_id: str, parent_ref: str, copied: Sequence[str]) -> str:
        """Give an agent its files, with whatever has reached its branch since. Return the worktree's ID."""
        async with self.lock(agent_id):
            tree = await self.take(branch, agent_id)
            agent = queries.get(agent_id)
            for abandoned in trees.held_elsewhere(agent_id):
                _give_up(agent, abandoned)
            tip = await self._own_tip(branch, agent)
            if tree.commit:
                await self._rebuild_if_gone(branch, agent, tree)
                if tip not in (None, tree.commit):
                    await self._save(branch, agent_id, tree.id, copied, always=False)
                return tree.id
            if tip is None:
                tip = await self.tip(branch, parent_ref)
                if agent.parent_id is not None and agent.writes:
                    agent_branches.set_origin(agent, tip)
            await self.check_out(branch, tree.id, tip, copied, to_keep=False)
            await self.clear_ignored(branch, tree.id, copied)
            trees.note_saved(tree.id, tip)
            return tree.id

    async def check_out(
        self, branch: Branch, tree_id: str, commit: str, copied: Sequence[str], *, to_keep: bool = True
    ) -> None:
        """Make a worktree's files those of a commit. Unless `to_keep`, changes to them are never saved."""
        tree = trees.get(tree_id)
        if tree.commit is not None:
            trees.stop_saving(tree_id)
        worktree = locations.worktree(branch, tree_id)
        async with contextlib.nullcontext() if tree.freed_at or tree.commit else self._making:
            await uninterrupted_thread(worktree.check_out, commit, copied, rescue=tree.opened)
        if to_keep:
            trees.note_saved(tree_id, commit)

    async def prepare_for_check(self, branch: Branch, tree: Tree, copied: Sequence[str]) -> None:
        """Stop saving a worktree's files, and clear the ignored ones that its own agent made."""
        if tree.commit and tree.opened:  # a person's are rescued
            await self.check_out(branch, tree.id, tree.commit, copied, to_keep=False)
        else:
            trees.stop_saving(tree.id)
        await self.clear_ignored(branch, tree.id, copied)

    async def clear_ignored(self, branch: Branch, tree_id: str, copied: Sequence[str]) -> None:
        """Delete the ignored files that `copy` and `setup` did not make. If theirs were changed, both run again."""
        with explaining("clear a worktree"):
            is_intact = await uninterrupted_thread(locations.worktree(branch, tree_id).ignored(copied).clear)
        tree = trees.get(tree_id)
        if not is_intact and (tree.copied or tree.setup_digest):
            trees.forget_preparation(tree_id)

    async def save(
        self, branch: Branch, agent_id: str, tree_id: str, copied: Sequence[str], *, always: bool = False
    ) -> Agent:
        """Commit the files to the agent's branch, and return its new row.

        A subagent gets a branch once it has changes, or if `always`. Unless `always`, a parent whose children are
        merging into its branch holds its changes back.
        """
        async with self.lock(agent_id):
            await self._save(branch, agent_id, tree_id, copied, always)
        return queries.get(agent_id)

    async def _save(self, branch: Branch, agent_id: str, tree_id: str, copied: Sequence[str], always: bool) -> None:
        agent = queries.get(agent_id)
        tree = trees.get(tree_id)
        if tree.commit is None:
            return
        await self._rebuild_if_gone(branch, agent, tree)
        worktree = locations.worktree(branch, tree_id)
        commit = await uninterrupted_thread(worktree.commit, tree.commit, agent.name, copied)
        if generated := worktree.generated().difference(agent.generated):
            agent = agent_branches.note_generated(agent, generated)
        if unseen := worktree.unseen():
            agent_branches.note_unseen(agent, lost_changes.of_unseen_files(unseen, tree.commit))
            worktree.forget_unseen()
        has_changes = commit != tree.commit
        if (
            has_changes
            and tree.setup_digest
            and await uninterrupted_thread(_alters_manifest, branch, tree.commit, commit)
        ):
            trees.note_setup(tree_id, None)  # the agent may have changed what is installed, too
        if locations.ref_of(branch, agent) is None:
            if commit == agent.origin and not always:
                return
            agent = agent_branches.name_branch(agent, locations.new_branch_name(branch, agent))
        if has_changes:  # before the ref moves, or a crash between the two would commit these changes twice
            _note_saved(agent, tree_id, commit)
        own = locations.ref_of(branch, agent) or ""
        if not always and launches.has_detached(agent):
            new = await holding_back.merge(branch, agent, commit, await self.tip(branch, own))
        else:
            new = await self._add_to(branch, own, agent, commit)
            if agent.incoming is not None:
                new = await self._own_tip(branch, agent) or new
        if new != commit:
            await self.check_out(branch, tree_id, new, copied)

    async def _own_tip(self, branch: Branch, agent: Agent) -> str | None:
        """Read the tip of an agent's own branch, once that has taken any merge that came back to it."""
        own = locations.ref_of(branch, agent)
        repository = locations.repository(branch)
        if own is None:
            return None
        if agent.incoming is None:
            return await uninterrupted_thread(repository.tip, own)
        if launches.has_detached(agent):
            return await holding_back.merge(branch, agent, agent.incoming, await self.tip(branch, own))
        tip = await self._add_to(branch, own, agent, agent.incoming)
        agent_branches.set_incoming(agent, None)
        await uninterrupted_thread(repository.delete_refs, repository.passing_refs(agent.incoming))
        return tip

    async def _rebuild_if_gone(self, branch: Branch, agent: Agent, tree: Tree) -> None:
        """Rebuild a deleted worktree, whose missing files would otherwise be committed as deletions."""
        worktree = locations.worktree(branch, tree.id)
        if tree.commit is None or worktree.is_complete():
            return
        if agent.writes and not Status(agent.status).settled:
            agent_branches.notify(agent, lost_changes.of_deleted_worktree(agent, tree))
        trees.forget_preparation(tree.id)
        await uninterrupted_thread(worktree.rebuild, tree.commit)

    async def _add_to(self, branch: Branch, ref: str, agent: Agent, commit: str) -> str:
        """Move a branch to a commit, or merge that into it if it has others. Return its new tip."""
        repository = locations.repository(branch)
        async with self.lock(ref):
            while True:
                tip = (
                    await self.tip(branch, ref)
                    if ref == branch.ref
                    else await uninterrupted_thread(repository.tip, ref)
                )
                merged = await uninterrupted_thread(_merged, repository, tip, commit, agent)
                if merged.commit not in (tip, commit):
                    authorship.note_commits(agent.run_id, [merged.commit])
                if merged.conflicts:
                    paths = ", ".join(merged.conflicts)
                    notice = (
                        f"Other work reached your branch, and there is a conflict with yours in: {paths}. Resolve it."
                    )
                    agent_branches.note_conflict(agent, merged.conflicts, notice)
                try:
                    if merged.commit != tip:
                        await self.move(branch, ref, merged.commit, tip)
                    return merged.commit
                except RefMovedError:
                    log.info("%s moved while the files of agent %s were saved", ref, agent.id)


def _deleted(branch: Branch, ref: str) -> GitError:
    name = ref.removeprefix("refs/heads/")
    repository = locations.repository(branch)
    last = ref == branch.ref and (repository.tip(f"{repository.pin_prefix}tip") or branch.start)
    way = f" with `git branch {name} {last[:12]}`" if last else ""
    return GitError(f"The branch {name} has been deleted. Restore it{way}, then resume.")


def _merged(repository: Repository, tip: str | None, commit: str, agent: Agent) -> Merged:
    with gc.paused(repository):
        merged = repository.merge(tip, commit, f"Merge the changes of {agent.name}") if tip else Merged(commit)
        if agent.parent_id is None:
            repository.pin({"tip": merged.commit})
        elif merged.commit not in (tip, commit):
            repository.pin({f"agents/{agent.id}/saved": merged.commit})
    return merged


@transaction
def _note_saved(agent: Agent, tree_id: str, commit: str) -> None:
    authorship.note_commits(agent.run_id, [commit])
    trees.note_saved(tree_id, commit)


def _alters_manifest(branch: Branch, old: str, new: str) -> bool:
    changes = locations.repository(branch).changes(old, new)
    return any(is_manifest(file.path) or is_manifest(file.old_path or "") for file in changes)


@transaction
def _give_up(agent: Agent, tree: Tree) -> None:
    """Take back a worktree on a machine that has gone, and tell its agent what it lost."""
    notice = lost_changes.of_lost_machine(agent, tree) if agent.writes and tree.commit else None
    if notice:
        agent_branches.notify(agent, notice)
    trees.abandon(tree.id)
