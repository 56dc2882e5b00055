"""A run's timeline, folded from its events a batch at a time."""

import heapq
import math
from collections.abc import Iterable

from desktop_app.client.queries.lanes import Activity, Lane, Span, Subject
from desktop_app.domain.statuses import Pause, Publication, Status
from desktop_app.store.feed import Kind
from desktop_app.store.runs import timeline
from desktop_app.store.runs.timeline import Move, PlanWait

_BATCH = 800  # moves, which take a few milliseconds
_MOST_WAIT_ROWS = 3
_SHORTEST_LULL = 15.0
_SAME_MOMENT = 0.25  # one cancel ends a whole subtree, in several batches
_WORK = (Activity.ROOT, Activity.SLOT, Activity.MERGE)
_WAITS = {Status.WAITING: Activity.CHILDREN, Status.BLOCKED: Activity.PERSON}
_MARKS = {Status.FAILED: Activity.FAILURE, Status.CANCELLED: Activity.CANCEL}


class Timeline:
    """Slots are numbered within the run: a subagent takes the first that its run has free."""

    def __init__(self, run_id: str) -> None:
        self.run_id = run_id
        self.lanes = {each: Lane(each, None if each == Activity.SLOT else _MOST_WAIT_ROWS) for each in Activity}
        self.start = self.latest = 0.0
        self.caught_up = False
        self._lulls: list[tuple[float, float]] = []
        self._idle_since: float | None = None
        self._after = 0
        self._turns: dict[str, Subject] = {}  # the open ones, by agent
        self._ended_turns: dict[str, int] = {}
        self._open: dict[str, tuple[Lane, Span]] = {}  # by agent
        self._launchers: dict[str, list[Span]] = {}  # the work in which each agent made its launches
        self._working = 0
        self._pause: Span | None = None
        self._plans_stale = self._awaits_plan = False

    @property
    def is_open(self) -> bool:
        return bool(self._turns)

    def lulls_until(self, now: float) -> list[tuple[float, float]]:
        """List the long stretches in which no agent worked."""
        if self._idle_since is not None and now - self._idle_since > _SHORTEST_LULL:
            return [*self._lulls, (self._idle_since, now)]
        return self._lulls

    def advance(self) -> bool:
        """Take in the next batch, and return whether anything changed."""
        moves, self._after = timeline.moves(self.run_id, self._after, _BATCH)
        self.caught_up = len(moves) < _BATCH
        for move in moves:
            if not self.start:
                self.start = self._idle_since = move.at
            self.latest = max(self.latest, move.at)  # a clock can be set back
            self._take(move, self.latest)
        self._plans_stale |= self._awaits_plan and bool(moves)
        if self._plans_stale and self.caught_up:
            self._lay_out_plans()
            return True
        return bool(moves)

    def _take(self, move: Move, at: float) -> None:
        match move.kind:
            case Kind.CLAIMED:
                self._go_on(at)
                self._move(move, at, Status.RUNNING, Activity.ROOT if move.agent_id == self.run_id else Activity.SLOT)
            case Kind.FINISHED:
                self._finish(move, at)
            case Kind.PARKED | Kind.QUEUED | Kind.RUN_STARTED:
                status = Status(move.detail.get("status", Status.PENDING)).shown
                self._move(move, at, status, _WAITS.get(status))
            case Kind.MERGE:
                self._go_on(at)
                self._move(move, at, Status.RUNNING, Activity.MERGE)
            case Kind.LAUNCH:
                self._plans_stale = True
                if move.agent_id in self._open:
                    self._launchers.setdefault(move.agent_id, []).append(self._open[move.agent_id][1])
            case Kind.RUN_PAUSED:
                self._begin_pause(Pause(move.detail["why"]), at)
            case Kind.RUN_RESUMED:
                self._end_pause(at)
            case Kind.ENGINE:
                self._interrupt(min(at, move.detail.get("stopped_at", at)), move.detail.get("agents", self._open))

    def _move(self, move: Move, at: float, status: Status, activity: Activity | None) -> Subject:
        agent_id = move.agent_id
        turn = self._turns.get(agent_id)
        if turn is None:
            turn = self._turns[agent_id] = Subject(agent_id, move.name, status, self._ended_turns.get(agent_id, 0) + 1)
        turn.status = status
        self._end_span(agent_id, at)
        if activity is not None:
            own_lane = activity == Activity.CHILDREN and agent_id == self.run_id
            lane = self.lanes[Activity.ROOT if own_lane else activity]
            self._open[agent_id] = lane, lane.begin(Span(activity, turn, at))
        if activity in _WORK:
            self._lulls = self.lulls_until(at)
            self._working = self._working + 1
            self._idle_since = None
        return turn

    def _end_span(self, agent_id: str, at: float) -> None:
        if agent_id in self._open:
            lane, span = self._open.pop(agent_id)
            lane.end(span, at)
            if span.activity in _WORK:
                self._working -= 1
                self._idle_since = None if self._working else at

    def _finish(self, move: Move, at: float) -> None:
        turn = self._move(move, at, Status(move.detail["status"]), None)
        del self._turns[turn.id]
        turn.number = self._ended_turns[turn.id] = move.detail["turn"]
        turn.error = move.error
        if turn.status in _MARKS:
            lane = self.lanes[_MARKS[turn.status]]
            if lane.rows and at - lane.rows[0][-1].start < _SAME_MOMENT:
                lane.rows[0][-1].others += 1
            else:
                lane.end(lane.begin(Span(lane.activity, turn, at)), at)
        if not self._turns:
            self._end_pause(at)

    def _interrupt(self, at: float, agent_ids: Iterable[str]) -> None:
        spans = {agent_id: self._open[agent_id][1] for agent_id in agent_ids if agent_id in self._open}
        cut_off = {agent_id: span for agent_id, span in spans.items() if span.activity in _WORK}
        at = max([at, *(span.start for span in cut_off.values())])
        for agent_id, span in cut_off.items():
            span.pause = Pause.INTERRUPTED
            self._end_span(agent_id, at)
        if cut_off and not self._working and self._pause is None:
            self._begin_pause(Pause.INTERRUPTED, at)

    def _go_on(self, at: float) -> None:
        if self._pause is not None and self._pause.pause == Pause.INTERRUPTED:
            self._end_pause(at)

    def _begin_pause(self, why: Pause, at: float) -> None:
        self._end_pause(at)
        span = Span(Activity.PAUSE, Subject(self.run_id, "", Status.PAUSED), at, pause=why)
        self._pause = self.lanes[Activity.PAUSE].begin(span)

    def _end_pause(self, at: float) -> None:
        if self._pause is not None:
            self.lanes[Activity.PAUSE].end(self._pause, at)
            self._pause = None

    def _lay_out_plans(self) -> None:
        lane = self.lanes[Activity.PLAN] = Lane(Activity.PLAN, _MOST_WAIT_ROWS)
        ends: list[tuple[float, int, Span]] = []
        for number, wait in enumerate(timeline.plan_waits(self.run_id)):
            while ends and ends[0][0] < wait.at:
                at, _, span = heapq.heappop(ends)
                lane.end(span, at)
            status, end = self._outcome_of(wait)
            plan = Subject(wait.plan_id, wait.title, status, wait.version, wait.error)
            heapq.heappush(ends, (end, number, lane.begin(Span(Activity.PLAN, plan, wait.at))))
        for at, _, span in sorted(ends):
            if at < math.inf:
                lane.end(span, at)
        self._plans_stale = False
        self._awaits_plan = any(at == math.inf for at, _, _ in ends)

    def _outcome_of(self, wait: PlanWait) -> tuple[Status, float]:
        if wait.outcome != Publication.WAITING:
            status = Status.FAILED if wait.outcome == Publication.FAILED else Status.COMPLETED
            return status, wait.at + (wait.seconds or 0)
        # A launch that is cancelled, or whose engine dies, stops waiting when its parent stops running.
        works = (span for span in reversed(self._launchers.get(wait.parent_id, ())) if span.start <= wait.at)
        end = next((span.end for span in works), None)
        if end is None and wait.awaited:
            return Status.RUNNING, math.inf
        return Status.CANCELLED, end or wait.at
