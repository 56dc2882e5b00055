"""Views of runs and agents. No read waits for a writer."""

import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from desktop_app.client.session import Session
from desktop_app.client.views import (
    AgentView,
    AskView,
    ForkView,
    LaunchView,
    LiveView,
    PublicationView,
    RunView,
    VerificationState,
    VerificationView,
)
from desktop_app.common import resets
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import Settings
from desktop_app.domain.asks import AskKind, Rights
from desktop_app.domain.messages import Entry
from desktop_app.domain.statuses import LaunchKind, LaunchState, MergeState, Pause, PlanState, Publication, Status
from desktop_app.store.agents import asks, entries, queries, turns, verifications, waits
from desktop_app.store.db.database import snapshot
from desktop_app.store.db.tables import Agent, Launch, Run, Verification
from desktop_app.store.engines import engines
from desktop_app.store.engines.node import here
from desktop_app.store.git import branches, checks, merge_requests, pull_requests
from desktop_app.store.runs import forked_runs, inventory, plans, runs
from desktop_app.store.steps import holds

HELD = "It has come to a hold, and goes on when the step is released."
INTERRUPTED = "It was interrupted, and nothing is spent until it is resumed."
ELSEWHERE = "Its root runs on {}, and goes on when it is resumed there."
_WAITS_IN_QUEUE: dict[str, str] = {
    MergeState.VERIFYING: "A verifier is judging its work.",
    MergeState.QUEUED: "Waiting to merge.",
}
_NOT_JUDGED = VerificationView()
_MOST_NAMED = 5000  # a query takes only so many values


def resolve(typed: str) -> str:
    """Find an agent's ID from the whole of it, or from a start that no other has."""
    matches = queries.ids_starting_with(typed.strip().lower()) if typed.strip() else []
    if len(matches) != 1:
        raise RetinueError(f"Several agents have an ID that starts with {typed}." if matches else _unknown(typed))
    return matches[0]


def run_id_of(agent_id: str) -> str:
    return require(agent_id).run_id


def require(agent_id: str) -> Agent:
    agent = queries.agent(agent_id)
    if agent is None:
        raise RetinueError(_unknown(agent_id))
    return agent


def _unknown(agent_id: str) -> str:
    return f"No agent has the ID {agent_id}."


@snapshot
def conversations(session: Session, run_id: str | Collection[str] | None = None) -> list[RunView]:
    """List every run, or those with these IDs, newest first."""
    unsettled = queries.unsettled_counts()
    counts = queries.root_children_counts(run_id)
    for each, number in verifications.left_open(list(counts) if len(counts) < _MOST_NAMED else None).items():
        if each in counts:
            counts[each] += Counter({Status.COMPLETED: -number, Status.SKIPPED: number})
    alive = engines.alive()
    has_workers = any(engine.takes_all for engine in alive.values())

    def advanced(run: Run, root: Agent) -> bool:
        engine = alive.get(home := root.home or "")
        if (home == here() and run.id in session.followed) or (
            engine is not None and (engine.takes_all or run.engine_life == engine.life)
        ):
            return True
        subagents = unsettled.get(run.id, Counter()).total() - (not Status(root.status).settled)
        return has_workers and subagents > 0  # which carry on while their root's machine is off

    views = [
        _run_view(run, root, unsettled.get(run.id, Counter()), counts.get(run.id, {}), advanced(run, root))
        for run, root in queries.runs_with_roots(run_id)
    ]
    named = [view.id for view in views] if len(views) < _MOST_NAMED else None
    ordinals = inventory.ordinals(named)
    forks = {fork_id: ForkView(*origin) for fork_id, origin in forked_runs.origins(named).items()}
    return [replace(view, ordinal=ordinals.get(view.id, 1), fork=forks.get(view.id)) for view in views]


def run(session: Session, run_id: str) -> RunView:
    found = conversations(session, run_id)
    if not found:
        raise RetinueError(_unknown(run_id))
    return found[0]


def _run_view(
    run: Run, root: Agent, unsettled: Counter[Status], counts: Mapping[Status, int], advanced: bool
) -> RunView:
    pause = None
    reason = None
    machine = root.home if root.home and root.home != here() else None
    if unsettled and run.pause:
        pause = Pause(run.pause)
        reason = run.pause_reason
        if run.resumes_at:
            news = "It goes on by itself" if advanced else "The quota is renewed"
            reason = f"{reason} {news} {resets.in_words(run.resumes_at)}."
    elif unsettled and not advanced and (root.status != Status.BLOCKED or unsettled.total() > 1):
        pause = Pause.INTERRUPTED
        reason = ELSEWHERE.format(machine) if machine else HELD if holds.are_all_that_is_left(run.id) else INTERRUPTED
    settings = Settings.of_run(run.settings)
    return RunView(
        id=run.id,
        name=root.name,
        workspace=Path(run.workspace),
        status=Status.PAUSED if pause else Status(root.status).shown,
        pause=pause,
        reason=reason,
        finished=not unsettled,
        busy=advanced and bool(unsettled[Status.RUNNING]),
        counts=dict(counts),
        usage=run.usage,
        model=settings.model,
        base_url=settings.base_url,
        branch=branch.name if (branch := branches.of_run(run)) and not (branch.discarded or run.discarded) else None,
        max_tokens=settings.max_tokens,
        max_cost=settings.max_cost,
        created_at=run.created_at,
        archived=run.archived,
        machine=machine,
        resumes_at=run.resumes_at if pause and advanced else None,
    )


@snapshot
def tree(session: Session, agent_id: str) -> AgentView:
    """Read an agent with its whole subtree."""
    root = TreeReader(run_id_of(agent_id)).read(session)
    assert root is not None  # its run was found in this same snapshot
    return next(agent for agent in root.with_verifiers() if agent.id == agent_id)


@snapshot
def some_agents(session: Session, run_id: str, agent_ids: Collection[str]) -> list[AgentView]:
    """Read some of a run's agents, oldest first, each without its subtree and what it waits for."""
    whole = run(session, run_id)
    named = agent_ids if len(agent_ids) < _MOST_NAMED else None
    found = [agent for agent in queries.agents_of(run_id, named, sys.maxsize) if agent.id in agent_ids]
    passed = checks.results(run_id)
    judged = verifications.latest_in_run(run_id, None if named is None else list(named))
    return [
        _agent_view(agent, whole, (), (), passed.get(agent.id), judged.get(agent.id))
        for agent in sorted(found, key=lambda agent: agent.number)
    ]


def retries(run_id: str) -> list[tuple[str, str, str, float]]:
    """List the agents that wait to try again: each one's ID and name, why, and until when."""
    return queries.retries(run_id)


def publishers(run_id: str) -> set[str]:
    return queries.publishers(run_id)


class TreeReader:
    """Reads a run's tree again and again. The view of an agent that has not changed stays the same object."""

    def __init__(self, run_id: str) -> None:
        self._run_id = run_id
        self._agents: dict[str, Agent] = {}  # oldest first
        self._views: dict[str, AgentView] = {}
        self._judged: dict[str, Verification] = {}
        self._changed: set[str] = set()
        self._pause: tuple[str | None, bool] | None = None

    def note(self, agent_ids: Iterable[str]) -> None:
        """Mark the agents that a `Feed` has named, so that the next read loads them again."""
        self._changed.update(agent_ids)

    @snapshot
    def read(self, session: Session) -> AgentView | None:
        found = conversations(session, self._run_id)
        if not found:
            return None
        whole = found[0]
        changed = self._changed & self._agents.keys()
        loaded = queries.agents_of(whole.id, changed if len(changed) < _MOST_NAMED else None, len(self._agents))
        loaded_ids = [agent.id for agent in loaded]
        self._judged |= verifications.latest_in_run(whole.id, loaded_ids if len(loaded) < _MOST_NAMED else None)
        for agent in loaded:
            self._agents[agent.id] = agent
            self._views.pop(agent.id, None)
        self._changed = set()
        pause = (whole.reason, whole.busy) if whole.pause else None
        if pause != self._pause:
            self._pause = pause
            self._views = {}
        unmet = queries.unmet_prerequisites(whole.id) | waits.of_run(whole.id)
        passed = checks.results(whole.id)
        children: dict[str | None, list[AgentView]] = defaultdict(list)
        for agent_id, agent in reversed(self._agents.items()):  # a child is always newer than its parent
            below = tuple(reversed(children.get(agent_id, ())))
            waits_for = tuple(self._agents[earlier].name for earlier in unmet.get(agent_id, ()))
            view = self._views.get(agent_id)
            if view is None or view.waits_for != waits_for or not _has_below(view, below):
                view = _agent_view(agent, whole, below, waits_for, passed.get(agent_id), self._judged.get(agent_id))
                self._views[agent_id] = view
            children[view.parent_id].append(view)
        return self._views[whole.id]


def _has_below(view: AgentView, below: tuple[AgentView, ...]) -> bool:
    return (view.children, view.verifiers, view.orderers) == _by_kind(below)


def _by_kind(below: tuple[AgentView, ...]) -> tuple[tuple[AgentView, ...], ...]:
    """Sort the agents beneath one into its children, its verifiers and its orderers."""
    if not below:
        return (), (), ()
    hidden = [each for each in below if each.is_hidden]
    return (
        tuple(each for each in below if not each.is_hidden),
        tuple(each for each in hidden if each.is_verifier),
        tuple(each for each in hidden if each.is_orderer),
    )


def verification_view(agent: Agent, judgement: Verification | None) -> VerificationView:
    if judgement is None or judgement.turn != agent.turn:
        return _NOT_JUDGED
    return VerificationView(
        state=verifications.state_of(agent, judgement),
        findings=tuple(judgement.findings),
        signals=verifications.signals_of(judgement),
        note=judgement.note,
        is_under_way=judgement.state == VerificationState.PENDING,
        is_skipped=judgement.note in (verifications.SKIPPED, *verifications.TAKEN_OFF),
        is_undone=judgement.note in verifications.TAKEN_OFF,
    )


def _agent_view(
    agent: Agent,
    whole: RunView,
    below: tuple[AgentView, ...],
    waits_for: tuple[str, ...],
    check: checks.Result | None,
    judgement: Verification | None,
) -> AgentView:
    children, verifiers, orderers = _by_kind(below)
    status = Status(agent.status).shown
    error = agent.error
    abandoned = status == Status.RUNNING and not whole.busy
    if whole.pause and (agent.id == whole.id or status == Status.PAUSED or abandoned):
        status = Status.PAUSED
        error = whole.reason
    return AgentView(
        id=agent.id,
        run_id=agent.run_id,
        parent_id=agent.parent_id,
        launch_id=agent.launch_id,
        name=agent.name,
        role=agent.role,
        writes=agent.writes,
        model=agent.model,
        status=status,
        result=agent.result,
        error=error,
        turn=agent.turn,
        node=agent.node,
        usage=sum((child.usage for child in below), agent.usage),
        created_at=agent.created_at,
        started_at=agent.started_at,
        settled_at=agent.settled_at,
        waits_for=waits_for,
        step_id=agent.step_id,
        branch=whole.branch and (whole.branch if agent.parent_id is None else agent.branch),
        merging=agent.status == Status.MERGING and status == Status.RUNNING,
        check_passed=check.passed if check else None,
        check_flaky=bool(check and check.flaky),
        children=children,
        verification=verification_view(agent, judgement),
        verifiers=verifiers,
        is_verifier=agent.is_verifier,
        is_held=agent.held and status in (Status.PENDING, Status.SKIPPED),
        is_reworded=agent.reworded and status == Status.COMPLETED,
        has_left=agent.has_left,
        orderers=orderers,
        is_orderer=agent.is_orderer,
        earlier_seconds=turns.seconds_before(agent.id, agent.turn) if agent.turn > 1 else 0,
        machine=agent.node if here() else None,
    )


def prompt(agent_id: str) -> str:
    return require(agent_id).prompt


def has_replied(agent_id: str) -> bool:
    return bool(entries.last_reply_id(agent_id))


def has_forks(agent_id: str) -> bool:
    return bool(forked_runs.of_source(agent_id))


def first_entry(agent_id: str) -> Entry | None:
    return entries.first(agent_id)


def transcript(agent_id: str, after: int = 0) -> list[Entry]:
    """Read the entries after an ID. They are only ever added, so a reader passes the last ID that it has."""
    return entries.history(agent_id, after)


@snapshot
def live(agent_id: str) -> LiveView:
    now = queries.live(agent_id)
    request = merge_requests.open_of(agent_id) if now is None else None
    idle = _WAITS_IN_QUEUE.get(request.state, "") if request else ""
    return LiveView(
        prompt=None if queries.has_history(agent_id) else require(agent_id).prompt,
        text=now.text if now else "",
        reasoning=now.reasoning if now else "",
        output=now.output if now else "",
        activity=now.activity if now else idle,
        until=now.until if now else None,
        queued=tuple(queries.queued_messages(agent_id)),
    )


@snapshot
def launches(agent_id: str) -> list[LaunchView]:
    """List the launches that this agent made, oldest first."""
    counts = queries.launch_counts(agent_id)
    asking = {ask.launch_id: ask.id for ask in asks.open_asks() if ask.launch_id}
    return [
        LaunchView(
            id=launch.id,
            parent_id=launch.parent_id,
            kind=LaunchKind(launch.kind),
            call_id=launch.call_id if launch.kind == LaunchKind.CALL else None,
            plan_id=launch.plan_id,
            state=_launch_state(launch, counts.get(launch.id, ())),
            ask_id=asking.get(launch.id),
            requested=launch.children,
            counts=dict(counts.get(launch.id, {})),
            publications=tuple(_publication(launch, plan_id) for plan_id in launch.publications),
            created_at=launch.created_at,
        )
        for launch in queries.launches_of(agent_id)
    ]


def _launch_state(launch: Launch, statuses: Iterable[Status]) -> LaunchState:
    """Give a launch's state. A detached one is open until its parent ends, but shows as settled with its children."""
    is_over = launch.detached and launch.state == LaunchState.RUNNING and all(status.settled for status in statuses)
    return LaunchState.SETTLED if is_over else LaunchState(launch.state)


def _publication(launch: Launch, plan_id: str) -> PublicationView:
    noted = launch.publications[plan_id]
    plan = plans.get(plan_id)
    outcome = Publication(noted["outcome"])
    seconds = noted["seconds"]
    error = noted["error"]
    # The Drive goes on after the launch has stopped waiting for it, or has been cancelled.
    left_behind = outcome == Publication.WAITING and launch.state != LaunchState.PUBLISHING
    if outcome == Publication.FAILED or left_behind:
        if plan.on_drive:
            outcome = Publication.PUBLISHED
            seconds = plan.publish_seconds
            error = None
        elif plans.state(plan) == PlanState.PUBLISHING:
            outcome = Publication.WAITING
            seconds = None
            error = None
        else:
            outcome = Publication.FAILED
            error = plan.error or error
    started_at = plan.publishing_since if outcome == Publication.WAITING else None
    return PublicationView(plan_id, plan.title, noted["version"], outcome, started_at or noted["at"], seconds, error)


@snapshot
def inbox(run_id: str | None = None) -> list[AskView]:
    """Open approvals and questions from every depth, oldest first."""
    return [
        AskView(
            id=ask.id,
            run_id=ask.run_id,
            agent_id=ask.agent_id,
            agent_name=require(ask.agent_id).name,
            kind=AskKind(ask.kind),
            text=ask.text,
            options=tuple(ask.options),
            rights=Rights(ask.rights) if ask.rights else None,
            prefix=ask.prefix,
            launch_id=ask.launch_id,
            created_at=ask.created_at,
        )
        for ask in asks.open_asks(run_id)
    ]


@snapshot
def pull_request_of(run_id: str) -> str | None:
    """Give the address of the latest pull request that was made of a run's branch."""
    branch_id = runs.get(run_id).branch_id
    return next((row.url for row in pull_requests.of_branch(branch_id) if row.url), None) if branch_id else None
