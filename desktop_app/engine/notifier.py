"""Runs the user's `notify` command when a run needs a person, pauses or settles."""

import asyncio
import json
import logging
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil

from desktop_app.common.threads import in_daemon_thread
from desktop_app.config.endpoints import KEY_VARIABLES
from desktop_app.domain.statuses import Pause, Status
from desktop_app.store.agents import asks, queries
from desktop_app.store.db.database import snapshot
from desktop_app.store.engines import engines
from desktop_app.store.engines.node import here
from desktop_app.store.feed import Change, Kind
from desktop_app.store.runs import runs
from desktop_app.store.steps import holds
from desktop_app.workspace.process.environment import search_path_outside

log = logging.getLogger(__name__)
COMMAND_SECONDS = 30.0
LEAVING_SECONDS = 5.0  # that an engine waits for its last notices
_DETAIL_LENGTH = 2000


@dataclass(frozen=True, slots=True)
class Notice:
    event: str
    message: str
    run: str
    name: str
    workspace: str
    agent: str
    status: str
    detail: str


class Notifier:
    """Sends notices one at a time and in order. No run waits for one, or fails for one."""

    def __init__(self, command: Callable[[], str | None]) -> None:
        self._command = command
        self._waiting: asyncio.Queue[Notice] = asyncio.Queue()
        self._sender: asyncio.Task[None] | None = None
        self._at_holds: set[str] = set()

    def note(self, changes: Iterable[Change]) -> None:
        if not self._command():
            return
        changes = [change for change in changes if change.run_id]
        notices = [notice for change in changes if (notice := _notice(change))]
        for run_id in {change.run_id or "" for change in changes if change.kind in (Kind.FINISHED, Kind.PARKED)}:
            notices += self._about_holds(run_id)
        for notice in filter(_is_ours, notices):
            self._waiting.put_nowait(notice)
            self._sender = self._sender or asyncio.create_task(self._send())

    async def close(self) -> None:
        if self._sender is not None:
            try:
                await asyncio.wait_for(self._waiting.join(), LEAVING_SECONDS)
            except TimeoutError:
                log.warning("notify is slow: leaving it to run, with %d notices unsent", self._waiting.qsize())
            self._sender.cancel()

    def _about_holds(self, run_id: str) -> list[Notice]:
        was_at_rest = run_id in self._at_holds
        self._at_holds.discard(run_id)
        if not holds.are_all_that_is_left(run_id):
            return []
        self._at_holds.add(run_id)
        names = ", ".join(step.name for step in holds.held(run_id))
        return [] if was_at_rest else [_of_run(run_id, "needs_you", "waits for you to release a step", names)]

    async def _send(self) -> None:
        while True:
            notice = await self._waiting.get()
            if (command := self._command()) and (failure := await in_daemon_thread(_run, command, notice)):
                log.warning("notify failed: %s", failure)
            self._waiting.task_done()


@snapshot
def _notice(change: Change) -> Notice | None:
    detail = change.detail or {}
    if change.kind not in (Kind.ASK, Kind.RUN_PAUSED, Kind.FINISHED) or not (run := runs.find(change.run_id or "")):
        return None
    if change.kind == Kind.ASK:
        ask = asks.find_open(detail.get("opened", ""))
        if ask is None or runs.is_unstarted(run.id):  # its person has only just dropped the plan
            return None
        return _of_run(run.id, "needs_you", "needs you", ask.text, ask.agent_id, Status.BLOCKED)
    if change.kind == Kind.RUN_PAUSED and detail["why"] != Pause.PERSON:
        return _of_run(run.id, "paused", f"is paused ({detail['why']})", run.pause_reason, status=Status.PAUSED)
    if change.kind == Kind.FINISHED and change.agent_id == run.id:
        root = queries.get(run.id)
        ending = "was cancelled" if detail["status"] == Status.CANCELLED else detail["status"]
        return _of_run(run.id, "settled", ending, root.error or root.result, status=detail["status"])
    return None


def _of_run(
    run_id: str, event: str, words: str, detail: str | None, agent_id: str | None = None, status: str | None = None
) -> Notice:
    root = queries.get(run_id)
    return Notice(
        event=event,
        message=f"{' '.join(root.name.split())} {words}.",
        run=run_id,
        name=root.name,
        workspace=runs.get(run_id).workspace,
        agent=agent_id or run_id,
        status=status or root.status,
        detail=(detail or "")[:_DETAIL_LENGTH],
    )


def _is_ours(notice: Notice) -> bool:
    """Tell whether this engine sends it. In a cluster the root's machine does, or while that is off, the first."""
    home = queries.home_of(notice.run)
    alive = engines.alive()
    return home == here() or (home not in alive and min(alive, default=here()) == here())


def _run(command: str, notice: Notice) -> str | None:
    """Return why it failed. It finds no program in the workspace, where agents may have written."""
    environment = {name: value for name, value in os.environ.items() if name not in KEY_VARIABLES}
    environment["PATH"] = search_path_outside(os.environ.get("PATH", os.defpath), [Path(notice.workspace)])
    try:
        with tempfile.TemporaryFile() as event, tempfile.TemporaryFile() as errors:
            event.write(f"{json.dumps(asdict(notice))}\n".encode())
            event.seek(0)
            shell = psutil.Popen(
                command,
                shell=True,
                cwd=Path.home(),
                env=environment,
                stdin=event,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                start_new_session=True,
            )
            try:
                status = shell.wait(COMMAND_SECONDS)
            except psutil.TimeoutExpired:
                for process in (*shell.children(recursive=True), shell):
                    process.kill()
                shell.wait()
                return f"it did not end in {COMMAND_SECONDS:g} s"
            errors.seek(0)
            return f"exit code {status:d}: {errors.read(500).decode(errors='replace').strip()}" if status else None
    except (OSError, ValueError, psutil.Error) as error:
        return str(error)
