"""Follows a run to its end or its pause, hosting the engine whenever the lock is free."""

import asyncio
import shlex
import signal
import time
from collections.abc import Sequence
from types import FrameType

from desktop_app.cli import terminal, trees
from desktop_app.cli.asking import Asker
from desktop_app.cli.output import print_cluster_warnings, print_err, print_json
from desktop_app.cli.progress import Progress
from desktop_app.client.changes import review
from desktop_app.client.feed import Feed
from desktop_app.client.plans.plans import drive_address
from desktop_app.client.queries import export, reading, steered
from desktop_app.client.queries.status import overview
from desktop_app.client.runs import holding, prices, steering
from desktop_app.client.session import Session
from desktop_app.client.views import Pause, RunView, Status
from desktop_app.engine.service import Engine
from desktop_app.store.engines.node import folder_mark
from desktop_app.workspace.process.cleanup import end_processes

EXIT_STATUS = {Status.COMPLETED: 0, Status.FAILED: 1, Status.PAUSED: 3, Status.CANCELLED: 130}
POLL_SECONDS = 0.05
_POLLING_SHARE = 0.02  # of the time, so that a large run does not slow the engine that shares this process
_LONGEST_PAUSE = 0.5


def follow(session: Session, run_id: str, *, yes: bool, as_json: bool) -> int:
    """Follow a run until it ends, pauses or comes to a hold, print its tree, and return the exit status."""
    _warn_of_ignored_settings(session)
    print_cluster_warnings()
    session.wait_for_database()
    asyncio.run(_Follower(session, [run_id], yes).follow())
    run = reading.run(session, run_id)
    tree = reading.tree(session, run_id)
    if as_json:
        print_json(export.as_values([tree])[0])
    else:
        trees.print_tree(tree)
    if run.pause in (None, Pause.INTERRUPTED) and holding.is_at_rest(run_id):
        print_err(f"Held before {steered.listed(steered.view(run_id).held)}. To go on: retinue release {run_id}")
    elif run.status == Status.PAUSED:
        reason = f" {run.reason}" if as_json else ""
        print_err(f"Paused.{reason} To go on: retinue resume {run_id}{_flags_to_resume(run)}")
    elif not as_json and review.has_unapplied(run_id):
        print_err(f"To review it: retinue diff {run_id}\nTo merge it into your files: retinue apply {run_id}")
    return EXIT_STATUS.get(run.status, EXIT_STATUS[Status.PAUSED])  # left to another engine


def follow_all(session: Session, run_ids: Sequence[str], *, yes: bool) -> int:
    """Follow runs that go on side by side, until each has ended or paused. Return the best exit status among them."""
    _warn_of_ignored_settings(session)
    print_cluster_warnings()
    session.wait_for_database()
    asyncio.run(_Follower(session, run_ids, yes).follow())
    runs = [reading.run(session, run_id) for run_id in run_ids]
    for run in runs:
        if run.status == Status.PAUSED:
            print_err(f"{run.name} is paused. {run.reason} To go on: retinue resume {run.id}{_flags_to_resume(run)}")
    return min(EXIT_STATUS.get(run.status, EXIT_STATUS[Status.PAUSED]) for run in runs)


def _flags_to_resume(run: RunView) -> str:
    if run.pause != Pause.BUDGET:
        return ""
    if run.usage.budget_tokens >= run.max_tokens:
        return f" --max-tokens {2 * run.usage.budget_tokens}"
    known = run.usage.cost or 0
    assumed = prices.assumed(run.id)
    if assumed.models and known < run.max_cost:
        return " --prices " + shlex.quote(",".join(f"{model}=INPUT/OUTPUT" for model in assumed.models))
    return f" --max-cost {2 * max(run.max_cost, known + assumed.cost):.4g}"


def _warn_of_ignored_settings(session: Session) -> None:
    engine = overview(session)
    settings = session.settings
    if engine.engine_alive and settings.overridden("headers"):
        print_err(
            "An engine is already running, and its headers apply: those of config.toml, unless it was given others."
        )
    if engine.engine_alive and settings.overridden("notify"):
        print_err("An engine is already running, and its notify applies: that of config.toml, unless it was given one.")
    for key, value in {
        "limit": settings.limit,
        "command_limit": settings.command_limit,
        "drive": drive_address(session),
    }.items():
        if not settings.asked_for(key) or value == getattr(engine, key):
            continue
        if key == "limit" and engine.machines:
            print_err(f"The cluster's limit applies: {engine.limit}.")
        elif engine.engine_alive:
            print_err(f"An engine is already running, and its {key} applies: {getattr(engine, key)}.")


class _Follower:
    """Reports on one run after another. The engine advances them all meanwhile."""

    def __init__(self, session: Session, run_ids: Sequence[str], yes: bool) -> None:
        self._session = session
        self._run_ids = run_ids
        self._yes = yes
        self._feed = Feed(lock_seconds=1)
        self._engine: Engine | None = None
        self._serving: asyncio.Task[None] | None = None
        self._cancelling = False
        self._leaving = False
        self._turn_to(run_ids[0])

    def _turn_to(self, run_id: str) -> None:
        self._run_id = run_id
        self._progress = Progress(self._session, run_id)
        self._asker = Asker(self._session, run_id, self._yes)
        self._changed: set[str] = set()

    async def follow(self) -> None:
        signal.signal(signal.SIGINT, self._on_signal)
        signal.signal(signal.SIGTERM, self._on_signal)
        terminal.on_hangup(self._on_hangup)
        try:
            await self._watch()
            for run_id in self._run_ids[1:]:
                self._progress.print_changes(self._changed | {self._run_id})
                self._turn_to(run_id)
                await self._watch()
        finally:
            self._session.followed = frozenset()
            if self._engine and self._serving:
                self._engine.stop()
                await self._serving
        self._note_changes()
        self._progress.print_changes(self._changed | {self._run_id})

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        """Stop following. Ctrl-C cancels the run, SIGTERM leaves it to be resumed, and a second signal kills."""
        signal.signal(number, self._die)
        self._cancelling = number == signal.SIGINT
        self._leaving = True

    def _on_hangup(self, number: int, frame: FrameType | None) -> None:
        """End the commands now, since nobody is left to stop one. The run can be resumed."""
        self._leaving = True
        if self._engine is not None:
            self._engine.stop(at_once=True)

    def _die(self, number: int, frame: FrameType | None) -> None:
        signal.signal(number, signal.SIG_DFL)
        if self._serving is not None and not self._serving.done():
            end_processes(folder_mark())
        signal.raise_signal(number)

    async def _watch(self) -> None:
        stale = True
        next_poll = 0.0
        while not self._leaving and not terminal.reader_gone.is_set():
            began = time.monotonic()
            if stale and (began >= next_poll or self._run_id in self._changed):
                if self._poll():
                    return None
                stale = False
                next_poll = began + min((time.monotonic() - began) / _POLLING_SHARE, _LONGEST_PAUSE)
            await asyncio.sleep(POLL_SECONDS)
            if self._serving is not None and self._serving.done():
                return self._serving.result()
            if not self._leaving:  # or a closed terminal would pass for a denial
                self._asker.take_answer()
            stale |= self._note_changes() or self._engine is None
        if self._cancelling:
            steering.cancel(self._run_id)
        return None

    def _note_changes(self) -> bool:
        changes = self._feed.poll()
        if changes:
            self._progress.print_warnings(changes)
            self._changed |= changes.agent_ids
        return changes is not None

    def _poll(self) -> bool:
        """Report progress and answer questions. Return whether the run has ended, paused or come to a hold."""
        run = reading.run(self._session, self._run_id)
        self._host_if_free(run)  # even for a run that is over, whose engine may have died before tidying up
        if run.finished or (not run.busy and (run.pause or holding.is_at_rest(run.id))):
            return True
        self._session.adopt_followed()
        if not self._asker.is_asking:
            self._progress.print_changes(self._changed)
            self._changed = set()
        self._asker.poll()
        return False

    def _host_if_free(self, run: RunView) -> None:
        if self._engine is None:
            self._engine = Engine.take_lock(self._session.settings, key_is_for=run.base_url)
            if self._engine is not None:
                self._serving = asyncio.create_task(self._engine.serve())
