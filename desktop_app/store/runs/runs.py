"""Runs: starting, pausing, resuming and steering them, and which engine advances them."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, Unpack

from desktop_app.domain.agents import Lease, new_id
from desktop_app.domain.asks import AskKind, AskState, AskSubject, Scope
from desktop_app.domain.messages import Entry, EntryKind, Image
from desktop_app.domain.statuses import Pause, Status
from desktop_app.store import feed
from desktop_app.store.agents import asks, entries, leases, models, transitions, verifications
from desktop_app.store.db import sql
from desktop_app.store.db.database import now, snapshot, transaction
from desktop_app.store.db.tables import (
    TABLES,
    Agent,
    Application,
    Branch,
    Dependency,
    Event,
    Grant,
    HistoryEntry,
    Live,
    Message,
    Plan,
    Run,
    Tree,
    tuples,
)
from desktop_app.store.engines.node import here
from desktop_app.store.feed import Kind
from desktop_app.store.runs import plans
from desktop_app.store.steps import notes


class RunFields(TypedDict, total=False):
    settings: dict[str, Any]
    archived: bool
    discarded: bool
    prepared: bool
    grants_all: bool
    allows_network: bool
    included: list[str]
    engine_life: str
    project_instructions: str


@transaction
def create(*, name: str, role: str, tools: Sequence[str], prompt: str, **run: Any) -> Agent:
    """Create a run, and return its root."""
    run_id = new_id()
    created_at = now()
    Run.insert(id=run_id, agents_created=1, created_at=created_at, **run).execute()
    feed.emit(Kind.RUN_STARTED, run_id, run_id)
    return Agent.create(
        id=run_id,
        run_id=run_id,
        number=0,
        depth=0,
        name=name,
        role=role,
        tools=list(tools),
        prompt=prompt,
        status=Status.PENDING,
        created_at=created_at,
        home=here(),
    )


def get(run_id: str) -> Run:
    return sql.get(Run, run_id)


def find(run_id: str) -> Run | None:
    return sql.first(Run, "id = ?", run_id)


def is_finished(run_id: str) -> bool:
    return not sql.exists(Agent, f"run_id = ? AND {sql.IS_UNSETTLED}", run_id)


@transaction
def delete_unstarted(run_id: str) -> bool:
    """Remove a run that still awaits its first approval, and so holds nothing but what was dropped."""
    if unstarted := is_unstarted(run_id):
        delete(run_id)
    return unstarted


@snapshot
def is_unstarted(run_id: str) -> bool:
    return Agent.select().where(Agent.id == run_id, Agent.epoch == 0, Agent.status == Status.BLOCKED).exists()


@transaction
def delete(run_id: str) -> None:
    """Remove every row of a run, and its branch's if no other run has that. Its plans stay, with no owner."""
    agents = Agent.select(Agent.id).where(Agent.run_id == run_id)
    branch_id = get(run_id).branch_id
    for of_agent in (Dependency, HistoryEntry, Message, Live):
        of_agent.delete().where(of_agent.agent_id.in_(agents)).execute()
    for (plan_id,) in tuples(Plan.select(Plan.id).where(Plan.owner_id.in_(agents))):
        plans.change(plan_id, owner_id=None)
    for table in TABLES:
        if table is not Event and "run_id" in table._meta.fields:
            sql.run(f'DELETE FROM "{table._meta.table_name}" WHERE run_id = ?', run_id)
    Grant.delete().where(Grant.scope == Scope.RUN, Grant.holder == run_id).execute()
    Run.delete().where(Run.id == run_id).execute()
    if branch_id and not Run.select().where(Run.branch_id == branch_id).exists():
        for of_branch in (Tree, Application):
            of_branch.delete().where(of_branch.branch_id == branch_id).execute()
        Branch.delete().where(Branch.id == branch_id).execute()
    for (fork_id,) in sql.rows("SELECT run_id FROM fork WHERE source_run_id = ?", run_id):
        feed.emit(Kind.RUN_CHANGED, fork_id, fork_id)
    # The news first: SQLite would reuse the IDs of the feed's last rows, and readers would miss their new ones.
    feed.emit(Kind.RUN_DELETED, run_id)
    Event.delete().where(Event.run_id == run_id, Event.kind != Kind.RUN_DELETED).execute()


@transaction
def rename(run_id: str, name: str) -> None:
    Agent.update(name=name).where(Agent.id == run_id).execute()
    feed.emit(Kind.RUN_CHANGED, run_id, run_id)


@transaction
def configure(run_id: str, **changes: Unpack[RunFields]) -> None:
    Run.update(**changes).where(Run.id == run_id).execute()
    feed.emit(Kind.RUN_CHANGED, run_id)


@transaction
def adopt(run_id: str, life: str) -> None:
    """Ask this engine to advance the run."""
    configure(run_id, engine_life=life)


@transaction
def pause(run_id: str, why: Pause, reason: str, model: str | None = None, until: float | None = None) -> None:
    """Pause a run. The first reason stands, except that a person's pause replaces one that would end by itself."""
    ends_by_itself = (Run.pause == Pause.NETWORK) | Run.resumes_at.is_null(False)
    replaceable = Run.pause.is_null() | ends_by_itself if why == Pause.PERSON else Run.pause.is_null()
    if Run.update(pause=why, pause_reason=reason, resumes_at=until).where(Run.id == run_id, replaceable).execute():
        feed.emit(Kind.RUN_PAUSED, run_id, why=why, model=model)


@transaction
def park_paused(lease: Lease, why: Pause | None, reason: str, until: float | None = None) -> None:
    """Pause a run and park one of its agents. With no `why`, the agent is only queued if the run has been resumed."""
    transitions.park(lease, Status.PAUSED if why or get(lease.run_id).pause else Status.PENDING)
    if why is not None:
        pause(lease.run_id, why, reason, models.own_model(lease.agent_id), until)


@transaction
def override_settings(lease: Lease, values: Mapping[str, object], *, prepared: bool = False) -> None:
    """Change some of a run's settings for its root, and with `prepared` record that the project has been tried."""
    leases.hold(lease)
    run = get(lease.run_id)
    settings = run.settings | {"values": run.settings["values"] | dict(values)}
    configure(run.id, settings=settings, prepared=prepared or run.prepared)


@transaction
def resume(run_id: str, *, only: Pause | None = None) -> None:
    if only is not None and get(run_id).pause != only:
        return
    Run.update(pause=None, pause_reason=None, resumes_at=None).where(Run.id == run_id).execute()
    feed.emit(Kind.RUN_RESUMED, run_id)
    transitions.resume_paused(run_id)


@transaction
def send(agent_id: str, text: str, images: Sequence[Image] = ()) -> None:
    """Deliver a person's message: as the answer to an open question, as a note, at the next step, or as a new turn."""
    agent = Agent.get_by_id(agent_id)
    for ask in asks.open_asks(agent.run_id):
        # Any other words would stop a run that asks about its check.
        can_answer = ask.subject != AskSubject.FAILED_CHECK or text in ask.options
        if ask.agent_id == agent_id and ask.kind == AskKind.QUESTION and can_answer:
            asks.close(ask, AskState.ALLOWED, text)
            if images:
                transitions.queue_message(agent, EntryKind.MESSAGE, "These images go with my answer.", images=images)
            return
    if notes.are_taken_by(agent):
        notes.add(agent.run_id, text, images)
        return
    transitions.queue_message(agent, EntryKind.MESSAGE, text, images=images)
    reopen(agent)


@transaction
def retry(agent_id: str, model: str | None) -> None:
    """Open a new turn in which the model sees the prompt afresh. Its transcript and its old branch stay."""
    agent = Agent.get_by_id(agent_id)
    Agent.update(model=model or agent.model, branch=None, incoming=None, conflicts=[]).where(
        Agent.id == agent_id
    ).execute()
    sql.run("UPDATE merge_request SET result = NULL WHERE agent_id = ?", agent_id)  # so its report starts afresh too
    entries.insert(agent_id, Entry.of(EntryKind.RESTART, "Started afresh."))
    reopen(agent)


@transaction
def mark_done(agent_id: str, result: str, note: str = verifications.MARKED) -> None:
    agent = Agent.get_by_id(agent_id)
    _revive(agent.run_id)
    transitions.mark_done(agent, result)
    verifications.overrule(sql.get(Agent, agent_id), note)


@transaction
def skip(agent_id: str) -> None:
    """Let a step's dependants go on without it. The step stays open for a later run."""
    mark_done(agent_id, verifications.SKIPPED, verifications.SKIPPED)
    sql.update(Agent, {"step_digest": None}, "id = ?", agent_id)


@transaction
def accept(agent: Agent, ref: str) -> None:
    _revive(agent.run_id)
    verifications.accept(agent, get(agent.run_id).branch_id, ref)


@transaction
def reopen(agent: Agent) -> None:
    """Open a new turn for a settled agent, in a run that may have ended."""
    _revive(agent.run_id)
    transitions.reopen(agent)


def _revive(run_id: str) -> None:
    """Take a run that had ended out of the archive, and lift its last pause."""
    if is_finished(run_id):
        Run.update(archived=False).where(Run.id == run_id).execute()
        resume(run_id)
