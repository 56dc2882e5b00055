"""Records who holds each worktree, and what its files are."""

from peewee import fn

from desktop_app.domain.agents import new_id
from desktop_app.store.db import sql
from desktop_app.store.db.database import now, snapshot, transaction
from desktop_app.store.db.tables import Branch, Run, Tree
from desktop_app.store.engines.node import here

REMOVAL = "removal"  # the holder of a worktree that is being deleted
BORROWER = "borrower"  # with a branch's ID, a client that runs hooks or the check
OPENER = "opener"  # likewise, one that prepares a worktree for a person


def find(tree_id: str) -> Tree | None:
    return sql.first(Tree, "id = ?", tree_id)


def get(tree_id: str) -> Tree:
    return sql.get(Tree, tree_id)


def held_by(agent_id: str) -> Tree | None:
    return sql.first(Tree, "holder_id = ? AND node = ?", agent_id, here())


def held_elsewhere(agent_id: str) -> list[Tree]:
    """List what an agent held on a machine that has left the cluster without handing it over."""
    return sql.select(Tree, "holder_id = ? AND node != ?", agent_id, here())


def held() -> list[Tree]:
    return sql.select(Tree, "holder_id IN (SELECT id FROM agent) AND node = ?", here())


@snapshot
def of_branch(branch_id: str) -> list[Tree]:
    """List a branch's worktrees on this machine, the one that was freed last first."""
    return sql.select(Tree, "branch_id = ? AND node = ? ORDER BY freed_at DESC", branch_id, here())


@transaction
def take(branch_id: str, agent_id: str) -> Tree:
    """Lend a worktree: the one that this agent holds, or else the one freed last, or else a new one.

    One that a person has opened is theirs to go on editing, so it is not lent again.
    """
    if own := held_by(agent_id):
        return own
    for tree in of_branch(branch_id):
        if tree.holder_id is None and not tree.opened:
            _update(tree.id, holder_id=agent_id, commit=None)
            return get(tree.id)
    return get(Tree.create(id=new_id(), branch_id=branch_id, holder_id=agent_id, node=here()).id)


@transaction
def hold(tree_id: str, holder_id: str) -> None:
    """Lend this very worktree, if it is free and the holder has none."""
    if held_by(holder_id) is None:
        sql.update(Tree, {"holder_id": holder_id, "commit": None}, "id = ? AND holder_id IS NULL", tree_id)


@transaction
def give_back(tree_id: str, commit: str, *, opened: bool = False) -> None:
    """Free a worktree that a client has left with this commit's files."""
    note_saved(tree_id, commit)
    if opened:
        note_opened(tree_id)
    free(tree_id)


@transaction
def note_saved(tree_id: str, commit: str) -> None:
    """Record that a worktree's files equal this commit."""
    _update(tree_id, commit=commit, saved_at=now())


@transaction
def stop_saving(tree_id: str) -> None:
    """Record that a worktree's files are nobody's work, as during a checkout or a check."""
    _update(tree_id, commit=None)


@transaction
def note_copied(tree_id: str) -> None:
    _update(tree_id, copied=True)


@transaction
def note_setup(tree_id: str, digest: str | None) -> None:
    """Record the digest of the manifests that `setup` has run on. With None, it runs again."""
    _update(tree_id, setup_digest=digest)


@transaction
def forget_preparation(tree_id: str) -> None:
    """Have both `copy` and `setup` run again."""
    _update(tree_id, copied=False, setup_digest=None)


@transaction
def note_opened(tree_id: str) -> None:
    _update(tree_id, opened=True)


@transaction
def note_idle(tree_id: str, commit: str | None) -> None:
    """Record the commit that a free worktree's files equal, so that a difference is a person's edit."""
    _update(tree_id, idle_commit=commit)


@transaction
def free(tree_id: str) -> None:
    """Take a worktree back. Its files must equal its `commit`, if it has one."""
    freeing = 'holder_id = NULL, freed_at = ?, idle_commit = coalesce("commit", idle_commit)'
    sql.run(f"UPDATE tree SET {freeing} WHERE id = ?", now(), tree_id)


@transaction
def abandon(tree_id: str) -> None:
    """Take back a worktree whose files are not to be saved."""
    stop_saving(tree_id)
    free(tree_id)


def _update(tree_id: str, **columns: object) -> None:
    sql.update(Tree, columns, "id = ?", tree_id)


@transaction
def condemn_free(branch_id: str, keep_one: bool) -> list[Tree]:
    """Take the free worktrees out of use, and return all that await removal.

    With `keep_one`, the one that was freed last stays, and so does any that a person has opened.
    """
    free = [tree for tree in of_branch(branch_id) if tree.holder_id is None]
    for tree in [tree for tree in free[1:] if not tree.opened] if keep_one else free:
        _update(tree.id, holder_id=REMOVAL)
    return [tree for tree in of_branch(branch_id) if tree.holder_id == REMOVAL]


@transaction
def forget(tree: Tree) -> None:
    Tree.delete().where(Tree.id == tree.id).execute()


@snapshot
def settled_holders() -> list[str]:
    holding = "id IN (SELECT holder_id FROM tree WHERE node = ?)"
    holders = sql.rows(f"SELECT id FROM agent WHERE {holding} AND NOT {sql.IS_UNSETTLED}", here())
    return [agent_id for (agent_id,) in holders]


@snapshot
def roots_with_spares() -> list[str]:
    """List the runs whose branch has more free worktrees here than are kept, or one that is half removed."""
    ours = Tree.select(Tree.branch_id).where(Tree.node == here())
    free = ours.where(Tree.holder_id.is_null())
    several = free.where(~Tree.opened).group_by(Tree.branch_id).having(fn.COUNT(Tree.id) > 1)
    unwanted = free.join(Branch, on=Branch.id == Tree.branch_id).where((Branch.node != here()) | Branch.discarded)
    spare = Run.branch_id.in_(several) | Run.branch_id.in_(unwanted)
    condemned = Run.branch_id.in_(ours.where(Tree.holder_id == REMOVAL))
    return [run.id for run in Run.select(Run.id).where(spare | condemned)]
