"""Follows a run to its end or its pause, hosting the engine whenever the lock is free."""

import asyncio
import shlex
import signal
import time
from types import FrameType

from desktop_app.cli import trees
from desktop_app.cli.asking import Asker
from desktop_app.cli.output import say_json, tell, tell_cluster_news
from desktop_app.cli.progress import Progress
from desktop_app.client.feed import Feed
from desktop_app.client.plans.plans import drive_address
from desktop_app.client.queries import export, reading
from desktop_app.client.queries.status import overview
from desktop_app.client.runs import prices, steering
from desktop_app.client.session import Session
from desktop_app.client.views import Pause, RunView, Status
from desktop_app.engine.service import Engine

EXIT_STATUS = {Status.COMPLETED: 0, Status.FAILED: 1, Status.PAUSED: 3, Status.CANCELLED: 130}
POLL_SECONDS = 0.05
_LOOKING_SHARE = 0.02  # of the time, so that a large run does not slow the engine that shares this process
_LONGEST_PAUSE = 0.5


def follow(session: Session, run_id: str, *, yes: bool, as_json: bool) -> int:
    """Print the run's tree at the end, and return the exit status."""
    _tell_engine_settings(session)
    tell_cluster_news()
    session.wait_for_database()
    asyncio.run(_Follower(session, run_id, yes).follow())
    run = reading.run(session, run_id)
    tree = reading.tree(session, run_id)
    if as_json:
        say_json(export.as_values([tree])[0])
    else:
        trees.say_tree(tree)
    if run.status == Status.PAUSED:
        reason = f" {run.reason}" if as_json else ""
        tell(f"Paused.{reason} To go on: retinue resume {run_id}{_remedy(run)}")
    elif tree.branch and not as_json:
        tell(f"To review it: git log -p ..{tree.branch}\nTo merge it into your files: retinue apply {run_id}")
    return EXIT_STATUS.get(run.status, EXIT_STATUS[Status.PAUSED])  # left to another engine


def _remedy(run: RunView) -> str:
    if run.pause != Pause.BUDGET:
        return ""
    if run.usage.budget_tokens >= run.max_tokens:
        return f" --max-tokens {2 * run.usage.budget_tokens}"
    known = run.usage.cost or 0
    assumed = prices.assumed(run.id)
    if assumed.models and known < run.max_cost:
        return " --prices " + shlex.quote(",".join(f"{model}=INPUT/OUTPUT" for model in assumed.models))
    return f" --max-cost {2 * max(run.max_cost, known + assumed.cost):.4g}"


def _tell_engine_settings(session: Session) -> None:
    engine = overview(session)
    settings = session.settings
    for key, value in {
        "limit": settings.limit,
        "command_limit": settings.command_limit,
        "drive": drive_address(session),
    }.items():
        if not settings.asked_for(key) or value == getattr(engine, key):
            continue
        if key == "limit" and engine.machines:
            tell(f"The cluster's limit applies: {engine.limit}.")
        elif engine.engine_alive:
            tell(f"An engine is already running, and its {key} applies: {getattr(engine, key)}.")


class _Follower:
    def __init__(self, session: Session, run_id: str, yes: bool) -> None:
        self._session = session
        self._run_id = run_id
        self._feed = Feed(lock_seconds=1)
        self._progress = Progress(session, run_id)
        self._asker = Asker(session, run_id, yes)
        self._engine: Engine | None = None
        self._serving: asyncio.Task[None] | None = None
        self._cancelling = self._leaving = False
        self._changed: set[str] = set()

    async def follow(self) -> None:
        signal.signal(signal.SIGINT, self._on_signal)
        signal.signal(signal.SIGTERM, self._on_signal)
        try:
            await self._watch()
        finally:
            self._session.followed = frozenset()
            if self._engine and self._serving:
                self._engine.stop()
                await self._serving
        self._note_changes()
        self._progress.tell_changes(self._changed | {self._run_id})

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        """Ctrl-C cancels the run, while SIGTERM leaves it to be resumed. A second signal ends the process."""
        signal.signal(number, signal.SIG_DFL)
        self._cancelling = number == signal.SIGINT
        self._leaving = True

    async def _watch(self) -> None:
        stale = True
        next_look = 0.0
        while not self._leaving:
            if stale and ((began := time.monotonic()) >= next_look or self._run_id in self._changed):
                if self._look():
                    return None
                stale = False
                next_look = began + min((time.monotonic() - began) / _LOOKING_SHARE, _LONGEST_PAUSE)
            await asyncio.sleep(POLL_SECONDS)
            if self._serving is not None and self._serving.done():
                return self._serving.result()
            self._asker.take_answer()
            stale |= self._note_changes() or self._engine is None
        if self._cancelling:
            steering.cancel(self._run_id)
        return None

    def _note_changes(self) -> bool:
        if changes := self._feed.poll():
            self._progress.tell_warnings(changes)
            self._changed |= changes.agent_ids
        return changes is not None

    def _look(self) -> bool:
        """Returns whether there is no more to wait for."""
        run = reading.run(self._session, self._run_id)
        self._host_if_free(run)  # even for a run that is over, whose engine may have died before tidying up
        if run.finished or (run.pause and not run.busy):
            return True
        self._session.adopt_followed()
        if not self._asker.is_asking:
            self._progress.tell_changes(self._changed)
            self._changed = set()
        self._asker.look()
        return False

    def _host_if_free(self, run: RunView) -> None:
        if self._engine is None:
            self._engine = Engine.take_lock(self._session.settings, key_is_for=run.base_url)
            if self._engine is not None:
                self._serving = asyncio.create_task(self._engine.serve())
