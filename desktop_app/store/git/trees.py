"""Who holds which worktree."""

from typing import Any

from peewee import fn

from desktop_app.domain.agents import new_id
from desktop_app.store.db import sql
from desktop_app.store.db.database import now, snapshot, transaction
from desktop_app.store.db.tables import Branch, Run, Tree
from desktop_app.store.engines.node import here

REMOVAL = "removal"  # the holder of a worktree that is being deleted


def find(tree_id: str) -> Tree | None:
    return sql.first(Tree, "id = ?", tree_id)


@snapshot
def held_by(agent_id: str) -> Tree | None:
    return Tree.get_or_none(Tree.holder_id == agent_id, Tree.node == here())


def held_elsewhere(agent_id: str) -> list[Tree]:
    """What an agent held on a machine that has left the cluster without handing it over."""
    return sql.select(Tree, "holder_id = ? AND node != ?", agent_id, here())


def held() -> list[Tree]:
    return sql.select(Tree, "holder_id IN (SELECT id FROM agent) AND node = ?", here())


@snapshot
def of_branch(branch_id: str) -> list[Tree]:
    """Those on this machine."""
    return sql.select(Tree, "branch_id = ? AND node = ? ORDER BY freed_at DESC", branch_id, here())


@transaction
def take(branch_id: str, agent_id: str) -> Tree:
    """Give the one that this agent holds, or else the one freed last, or else a new one.

    One that a person has opened is theirs to go on editing, so it is not lent again.
    """
    if own := held_by(agent_id):
        return own
    tree = next((tree for tree in of_branch(branch_id) if tree.holder_id is None and not tree.opened), None)
    if tree is None:
        return Tree.create(id=new_id(), branch_id=branch_id, holder_id=agent_id, node=here())
    change(tree, holder_id=agent_id, commit=None)
    return tree


@transaction
def change(tree: Tree, **changes: Any) -> None:
    Tree.update(**changes).where(Tree.id == tree.id).execute()
    for name, value in changes.items():
        setattr(tree, name, value)


def free(tree: Tree) -> None:
    """Take a worktree back. Its files must equal its `commit`, if it has one."""
    change(tree, holder_id=None, freed_at=now(), **({"idle_commit": tree.commit} if tree.commit else {}))


@transaction
def condemn_free(branch_id: str, keep_one: bool) -> list[Tree]:
    """Take the free worktrees out of use, and return all that await removal.

    With `keep_one`, the one that was freed last stays, and so does any that a person has opened.
    """
    free = [tree for tree in of_branch(branch_id) if tree.holder_id is None]
    for tree in [tree for tree in free[1:] if not tree.opened] if keep_one else free:
        change(tree, holder_id=REMOVAL)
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
    """Of the branches that have more free worktrees here than are kept, or one whose removal was begun."""
    ours = Tree.select(Tree.branch_id).where(Tree.node == here())
    free = ours.where(Tree.holder_id.is_null())
    several = free.where(~Tree.opened).group_by(Tree.branch_id).having(fn.COUNT(Tree.id) > 1)
    unwanted = free.join(Branch, on=Branch.id == Tree.branch_id).where((Branch.node != here()) | Branch.discarded)
    spare = Run.branch_id.in_(several) | Run.branch_id.in_(unwanted)
    condemned = Run.branch_id.in_(ours.where(Tree.holder_id == REMOVAL))
    return [run.id for run in Run.select(Run.id).where(spare | condemned)]
