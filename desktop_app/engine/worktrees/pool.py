"""Lends worktrees to agents, and saves their files to their branches.

Refs are the truth about commits, and a worktree's row about what its files are built on. Any step here can be cut
off and begun again.
"""

import asyncio
import logging
from collections.abc import Sequence
from weakref import WeakValueDictionary

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import uninterrupted_thread as git
from desktop_app.config.settings import Settings
from desktop_app.domain.statuses import Status
from desktop_app.engine.worktrees import lost_changes
from desktop_app.engine.worktrees.recordings import Recordings
from desktop_app.store.agents import queries
from desktop_app.store.db.database import now, then_closing, transaction
from desktop_app.store.db.tables import Agent, Branch, Tree
from desktop_app.store.engines.node import here, in_cluster
from desktop_app.store.git import authorship, branches, trees
from desktop_app.store.runs import runs
from desktop_app.workspace import free_worktrees, locations
from desktop_app.workspace.git import GitError, Merged, RefMovedError, Repository
from desktop_app.workspace.git.plumbing import gc
from desktop_app.workspace.git.plumbing.program import explaining
from desktop_app.workspace.project import is_manifest

log = logging.getLogger(__name__)


class Worktrees:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.recordings = Recordings()

    def lock(self, name: str) -> asyncio.Lock:
        """First come, first served: for a ref, this is its merge queue."""
        return self._locks.setdefault(name, asyncio.Lock())

    async def tip(self, branch: Branch, ref: str) -> str:
        tip = await git(locations.repository(branch).tip, ref)
        if tip is None:
            raise await git(_deleted, branch, ref)
        return tip

    async def move(self, branch: Branch, ref: str, new: str, old: str | None) -> None:
        await self.refuse_if_checked_out(branch, ref)
        await git(locations.repository(branch).move, ref, new, old)

    async def refuse_if_checked_out(self, branch: Branch, ref: str) -> None:
        if await git(locations.repository(branch).is_checked_out, ref):
            name = ref.removeprefix("refs/heads/")
            raise GitError(f"You have {name} checked out, so Retinue cannot add to it. Switch away, then resume.")

    async def take(self, branch: Branch, agent_id: str) -> Tree:
        """Lend a worktree, once any edits that a person left in it have been saved."""
        tree = trees.take(branch.id, agent_id)
        if tree.idle_commit is not None:
            await git(then_closing, free_worktrees.save_edits, branch, tree.id, closing=True)
            tree = trees.find(tree.id) or tree
        return tree

    async def open(self, branch: Branch, agent: Agent, parent_ref: str, copied: Sequence[str]) -> Tree:
        """Give the agent's worktree, with its unsaved changes and whatever has reached its branch since."""
        async with self.lock(agent.id):
            tree = await self.take(branch, agent.id)
            for abandoned in trees.held_elsewhere(agent.id):
                _give_up(agent, abandoned)
            own = locations.ref_of(branch, agent)
            tip = await git(locations.repository(branch).tip, own) if own else None
            if own and agent.incoming:
                tip = await self._take_incoming(branch, agent, own, agent.incoming)
            if tree.commit:
                await self._rebuild_if_gone(branch, agent, tree)
                if tip not in (None, tree.commit):
                    await self._save(branch, agent, tree, copied, always=False)
                return tree
            if tip is None:
                tip = await self.tip(branch, parent_ref)
                if agent.parent_id is not None and agent.writes:
                    branches.change_agent(agent, origin=tip)
            await self.check_out(branch, tree, tip, copied, to_keep=False)
            await self.clear_ignored(branch, tree, copied)
            trees.change(tree, commit=tip, saved_at=now())
            return tree

    async def _take_incoming(self, branch: Branch, agent: Agent, own: str, incoming: str) -> str:
        """Move an agent's branch to the merge that came back to it, keeping what a person has committed there since."""
        repository = locations.repository(branch)
        tip = await self._add_to(branch, own, agent, incoming)
        branches.change_agent(agent, incoming=None)
        await git(repository.delete_refs, repository.passing_refs(incoming))
        return tip

    async def _rebuild_if_gone(self, branch: Branch, agent: Agent, tree: Tree) -> None:
        """Without this, the files that a deleted worktree lacks would be committed as deletions."""
        worktree = locations.worktree(branch, tree)
        if tree.commit is None or worktree.is_complete():
            return
        if agent.writes and not Status(agent.status).settled:
            branches.notify(agent, lost_changes.of_deleted_worktree(agent, tree))
        trees.change(tree, copied=False, setup_digest=None)
        await git(worktree.rebuild, tree.commit)

    async def check_out(
        self, branch: Branch, tree: Tree, commit: str, copied: Sequence[str], *, to_keep: bool = True
    ) -> None:
        """Make a worktree's files those of a commit. Unless `to_keep`, changes to them are never saved."""
        if tree.commit is not None:
            trees.change(tree, commit=None)
        worktree = locations.worktree(branch, tree)
        await git(worktree.check_out, commit, copied, rescue=(trees.find(tree.id) or tree).opened)
        if to_keep:
            trees.change(tree, commit=commit, saved_at=now())

    async def prepare_for_check(self, branch: Branch, tree: Tree, copied: Sequence[str]) -> None:
        """Stop saving a worktree's files, and clear the ignored ones that its own agent made."""
        if tree.commit and (trees.find(tree.id) or tree).opened:  # a person's are rescued
            await self.check_out(branch, tree, tree.commit, copied, to_keep=False)
        else:
            trees.change(tree, commit=None)
        await self.clear_ignored(branch, tree, copied)

    async def clear_ignored(self, branch: Branch, tree: Tree, copied: Sequence[str]) -> None:
        """Delete the ignored files that `copy` and `setup` did not make. If theirs were changed, both run again."""
        with explaining("clear a worktree"):
            is_intact = await git(locations.worktree(branch, tree).ignored(copied).clear)
        if not is_intact and (tree.copied or tree.setup_digest):
            trees.change(tree, copied=False, setup_digest=None)

    async def save(
        self, branch: Branch, agent: Agent, tree: Tree, copied: Sequence[str], *, always: bool = False
    ) -> None:
        """Commit the files to the agent's branch. A subagent gets one once it has changes, or if `always`."""
        async with self.lock(agent.id):
            await self._save(branch, agent, tree, copied, always)

    async def _save(self, branch: Branch, agent: Agent, tree: Tree, copied: Sequence[str], always: bool) -> None:
        if tree.commit is None:
            return
        repository = locations.repository(branch)
        worktree = locations.worktree(branch, tree)
        await self._rebuild_if_gone(branch, agent, tree)
        commit = await git(worktree.commit, tree.commit, agent.name, copied)
        if tree.setup_digest and commit != tree.commit and await git(_alters_manifest, repository, tree.commit, commit):
            trees.change(tree, setup_digest=None)  # the agent may have changed what is installed, too
        if locations.ref_of(branch, agent) is None:
            if commit == agent.origin and not always:
                return
            branches.change_agent(agent, branch=locations.new_branch_name(branch, agent))
        if commit != tree.commit:  # before the ref moves, or a crash between the two would commit these changes twice
            _note_saved(agent, tree, commit)
        new = await self._add_to(branch, locations.ref_of(branch, agent) or "", agent, commit)
        if new != commit:
            await self.check_out(branch, tree, new, copied)

    async def _add_to(self, branch: Branch, ref: str, agent: Agent, commit: str) -> str:
        """Move a branch to a commit, or merge that into it if it has others. Return its new tip."""
        repository = locations.repository(branch)
        async with self.lock(ref):
            while True:
                tip = await git(repository.tip, ref) if ref != branch.ref else await self.tip(branch, ref)
                merged = await git(_merged, repository, tip, commit, agent)
                if merged.commit not in (tip, commit):
                    authorship.note_commits(agent.run_id, [merged.commit])
                if merged.conflicts:
                    _tell_of_conflict(agent, merged.conflicts)
                try:
                    if merged.commit != tip:
                        await self.move(branch, ref, merged.commit, tip)
                    return merged.commit
                except RefMovedError:
                    log.info("%s moved while the files of agent %s were saved", ref, agent.id)

    async def hand_over_all(self) -> None:
        """Save and free the worktrees of subagents that will go on elsewhere."""
        for tree in trees.held():
            agent = queries.agent(tree.holder_id or "")
            if agent and agent.parent_id is not None:
                try:
                    await self._save_and_free(branches.get(tree.branch_id), agent, tree)
                except RetinueError as error:  # the next machine tells the agent what it lost
                    log.warning("Could not hand over the files of agent %s: %s", agent.id, error)

    async def _save_and_free(self, branch: Branch, agent: Agent, tree: Tree) -> None:
        # An agent that has run elsewhere since has newer files there.
        current = agent.node == tree.node or not in_cluster()
        run = runs.get(agent.run_id)
        if not current or run.discarded:
            trees.change(tree, commit=None)
        elif agent.writes and locations.worktree(branch, tree).path.exists():
            await self.save(branch, agent, tree, Settings.of_run(run.settings).copy_ or ())
        trees.free(tree)

    async def put_away(self, agent_id: str) -> None:
        """Save what a settled agent left in its worktree, and free it. A run that is over keeps one, to look at."""
        agent = queries.agent(agent_id)
        tree = trees.held_by(agent_id)
        if agent is None or not Status(agent.status).settled:
            return
        run = runs.get(agent.run_id)
        branch = branches.of_run(run)
        try:
            if branch is None:
                await self.recordings.end_if_idle(run)
            if branch and tree:
                await self._save_and_free(branch, agent, tree)
            if branch and not branches.is_in_use(branch.id):
                looked_at = branch.node == here() and not branch.discarded
                await git(then_closing, free_worktrees.remove, branch, keep_one=looked_at)
        except RetinueError as error:  # it keeps its worktree, and the next engine tries again
            log.warning("Could not put away the worktree of agent %s: %s", agent_id, error)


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
def _note_saved(agent: Agent, tree: Tree, commit: str) -> None:
    authorship.note_commits(agent.run_id, [commit])
    trees.change(tree, commit=commit, saved_at=now())


def _alters_manifest(repository: Repository, old: str, new: str) -> bool:
    return any(is_manifest(file.path) or is_manifest(file.old_path or "") for file in repository.changes(old, new))


@transaction
def _give_up(agent: Agent, tree: Tree) -> None:
    if agent.writes and tree.commit and (notice := lost_changes.of_lost_machine(agent, tree)):
        branches.notify(agent, notice)
    trees.change(tree, holder_id=None, commit=None)


def _tell_of_conflict(agent: Agent, paths: Sequence[str]) -> None:
    notice = f"Other work reached your branch, and there is a conflict with yours in: {', '.join(paths)}. Resolve it."
    branches.notify(agent, notice, conflicts=list(dict.fromkeys([*agent.conflicts, *paths])))
