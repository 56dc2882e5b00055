"""Runs that start from an agent of another. Each has a copy of the history, so it outlives its source."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from desktop_app.common.errors import RetinueError
from desktop_app.domain.agents import Child
from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.domain.outcomes import FanOut
from desktop_app.domain.statuses import LaunchState, Status
from desktop_app.instructions import roles
from desktop_app.store import feed
from desktop_app.store.agents import entries, launches
from desktop_app.store.db import sql
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Agent, Branch, Equipment, Fork, Launch, Run, RunCommit
from desktop_app.store.engines.node import here
from desktop_app.store.feed import Kind
from desktop_app.store.git import branches
from desktop_app.store.runs import runs
from desktop_app.store.steps import notes

FORKED = "forked"  # the cause of the notice at which a fork's own history begins


@dataclass(frozen=True, slots=True)
class NewBranch:
    source: Branch
    name: str
    starts: Sequence[tuple[str, str | None]]
    base: str
    tip: str
    files: str  # the commit that the forked agent starts with
    inherited: Sequence[str]  # the commits that it has from its source


@dataclass(frozen=True, slots=True)
class NewFork:
    name: str
    source: Agent
    replies: int
    history: Sequence[Entry]
    model: str | None
    branch: NewBranch | None
    run: Mapping[str, Any]  # the new run's columns


@transaction
def create(new: NewFork) -> str:
    """Store a fork's run, and return its ID. Its refs are made when it first runs."""
    source = new.source
    old_root = sql.get(Agent, source.run_id)
    is_root = source.parent_id is None
    prompt = source.prompt if is_root else f"Run a fork of “{source.name}”, from the run “{old_root.name}”."
    role = source.role if is_root else roles.ORCHESTRATOR
    root = runs.create(name=new.name, role=role, tools=old_root.tools, prompt=prompt, **new.run)
    if kit := sql.first(Equipment, "run_id = ?", source.run_id):
        sql.insert_many(Equipment, [{**kit.__data__, "run_id": root.id}])
    if new.branch:
        _add_branch(root.id, new.branch, is_checked=not is_root)
    agent_id = root.id if is_root else _add_step(root, new)
    sql.update(Agent, {"model": new.model}, "id = ?", agent_id)
    copy_history(agent_id, new.history)
    last = max((entry.id for entry in new.history), default=0)
    origin = {"source_id": source.id, "source_run_id": source.run_id, "entry_id": last, "reply": new.replies}
    tip = new.branch.tip if new.branch else None
    sql.insert_many(Fork, [{"agent_id": root.id, "run_id": root.id, "tip": tip, **origin}])
    return root.id


def copy_history(agent_id: str, history: Sequence[Entry]) -> None:
    """Add copies of entries to an agent's history, inside a transaction."""
    new_ids: dict[int, int] = {}
    for entry in history:
        if entry.kind == EntryKind.SUMMARY:
            through = max((new for old, new in new_ids.items() if old <= entry.detail["through"]), default=0)
            entry = replace(entry, detail=entry.detail | {"through": through})
        new_ids[entry.id] = entries.insert(agent_id, entry).id


def latest_attempt(history: Sequence[Entry]) -> Sequence[Entry]:
    """Give an agent's latest attempt at its task, without the copy that a fork has of a history before that."""
    starts = (at for at, entry in enumerate(history) if entry.kind in (EntryKind.RESTART, EntryKind.PROMPT))
    return history[max(starts, default=0) :]


def _add_branch(run_id: str, new: NewBranch, *, is_checked: bool) -> None:
    if new.name in branches.names():
        raise RetinueError(f"Another run has just taken the name {new.name}. Try again.")
    source = new.source
    start = new.starts[-1][0]
    checked = new.tip if is_checked or new.tip == source.checked else start
    place = {"repository": source.repository, "node": source.node, "remote": source.remote, "filters": source.filters}
    commits = {"start": start, "base": new.base, "checked": checked, "untracked": new.starts}
    sql.insert_many(Branch, [{"id": run_id, "name": new.name, **place, **commits}])
    sql.update(Run, {"branch_id": run_id}, "id = ?", run_id)
    # They are copies, which go when the fork is discarded, whoever first made them.
    sql.insert_many(RunCommit, [{"run_id": run_id, "commit": commit} for commit in new.inherited])


def _add_step(root: Agent, new: NewFork) -> str:
    """Make a subagent's fork the one step of its run, whose root waits for it."""
    source = new.source
    step = {name: getattr(source, name) for name in ("step_id", "step_digest", "step_text", "effort")}
    child = Child(source.name, source.prompt, source.role, **step)
    launch_id = launches.create_for_plan(root, None, [child], ask=False)
    sql.update(Launch, {"state": LaunchState.RUNNING, "requested": None}, "id = ?", launch_id)
    sql.update(Agent, {"status": Status.WAITING}, "id = ?", root.id)
    order = FanOut(launch_id, {source.role: tuple(source.tools)}, {source.role: None})
    (step_id,) = launches.create_children(root, [child], order)
    columns: dict[str, object] = {"home": here()}  # where its commits are, until it has made its refs
    if new.branch and new.branch.files != new.branch.tip:
        columns |= {"branch": f"{new.branch.name}--{step_id[:8]}", "incoming": new.branch.files}
        columns |= {"origin": new.branch.tip, "conflicts": source.conflicts}
    sql.update(Agent, columns, "id = ?", step_id)
    if not new.replies:
        notes.restore(root.id, notes.of_run(source.run_id))
    return step_id


def of_run(run_id: str) -> Fork | None:
    return sql.first(Fork, "agent_id = ? AND reply IS NOT NULL", run_id)


def origins(run_ids: Collection[str] | None) -> dict[str, tuple[str, str, str | None, str | None, int, bool]]:
    """Find where the forks among these runs, or among all, come from.

    Each has its source's ID, run, name and step, the number of the reply, and whether it was kept.
    """
    columns = "fork.run_id, source_id, source_run_id, name, step_id, reply, kept"
    theirs = "" if run_ids is None else f"AND {sql.one_of('fork.agent_id', run_ids)}"
    query = f"SELECT {columns} FROM fork LEFT JOIN agent ON agent.id = source_id WHERE reply IS NOT NULL {theirs}"
    return {row[0]: (row[1], row[2], row[3], row[4], row[5], bool(row[6])) for row in sql.rows(query, *run_ids or ())}


def of_source(agent_id: str) -> list[Fork]:
    """List the forks that were made of an agent."""
    return sql.select(Fork, "source_id = ? AND reply IS NOT NULL", agent_id)


def of_sources(run_ids: Collection[str]) -> list[Fork]:
    """List the forks that were made of these runs' agents."""
    return [fork for fork in sql.select(Fork, "reply IS NOT NULL") if fork.source_run_id in run_ids]


def forked_agent(run_id: str) -> Agent:
    """Find the agent that has the copied history: the run's step if a subagent was forked, and else its root."""
    launch = launches.of_plan(run_id)
    step = sql.first(Agent, "launch_id = ? ORDER BY number", launch.id) if launch else None
    return step or sql.get(Agent, run_id)


@transaction
def mark_kept(fork: Fork) -> None:
    """Record whose work is in the source's place now."""
    for each in of_source(fork.source_id):
        sql.update(Fork, {"kept": each.run_id == fork.run_id}, "agent_id = ?", each.agent_id)
        feed.emit(Kind.RUN_CHANGED, each.run_id, each.run_id)
