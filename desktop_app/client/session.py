"""A client's hold on a data folder: its settings, the runs that it follows, and the engine that they need."""

import os
import subprocess
import time
from collections.abc import Mapping
from typing import Any

from desktop_app.common import paths
from desktop_app.common.errors import RetinueError
from desktop_app.common.installation import own_command
from desktop_app.config.settings import LOCAL, Settings, save_settings, variable_name
from desktop_app.store.agents import queries
from desktop_app.store.db import database
from desktop_app.store.engines import engine_lock, engines
from desktop_app.store.engines.node import here
from desktop_app.store.runs import runs

then_closing = database.then_closing
_STEADY_SECONDS = 20  # an engine that lived this long did start
_QUICK_DEATHS = 5
_RETRY_SECONDS = 30


class Session:
    """Opens the data folder. In a window, a launch from a root waits for approval."""

    def __init__(self, settings: Settings, *, window: bool = False, verify: bool = True) -> None:
        database.open_database(settings.cluster_url, verify=verify)
        self.settings = settings
        self.window = window
        self.followed: frozenset[str] = frozenset()
        self._presence = engine_lock.announce_client() if window else None
        self._engine: subprocess.Popen[bytes] | None = None
        self._engine_started = 0.0
        self._quick_deaths = 0
        for run_id in queries.runs_with_pending_undos(here()):
            from desktop_app.workspace import undo_moves  # which a cancel has no time to load

            undo_moves.finish_pending_of(run_id)
        if verify and paths.deletions_folder().exists():
            from desktop_app.client.storage import leftovers

            leftovers.finish()

    def follow(self, run_id: str) -> None:
        """Have this run advanced, by the present engine and by any that replaces it."""
        self.followed |= {run_id}
        self.adopt_followed()

    def adopt_followed(self) -> None:
        """Ask for each followed run to be advanced, by the engine of the machine that its root runs on."""
        for run_id in self.followed:
            if runs.is_finished(run_id):
                self.followed -= {run_id} if self.window else set()
                continue
            engine = engines.of_machine(queries.home_of(run_id))
            if engine and not engine.takes_all and runs.get(run_id).engine_life != engine.life:
                runs.adopt(run_id, engine.life)
        if self.window and (own := engines.alive().get(here())):
            # It shows them, so it carries on with them if their engine dies.
            self.followed |= {run.id for run in engines.advanced_by(own.life) if queries.home_of(run.id) == here()}

    def keep_engine(self) -> None:
        """Start an engine if the lock is free. Call this a few times a second; it may wait for the database."""
        if self._engine is not None and (status := self._engine.poll()) is not None:
            died_young = status != 0 and time.monotonic() - self._engine_started < _STEADY_SECONDS
            self._engine = None
            self._quick_deaths = self._quick_deaths + 1 if died_young else 0
        if self._engine is None and not engine_lock.is_held():
            if self._quick_deaths >= _QUICK_DEATHS and time.monotonic() - self._engine_started < _RETRY_SECONDS:
                database.backend().verify()
                raise RetinueError(f"The engine stops as soon as it starts: see {paths.log_file()}.")
            self._engine = _start_engine(self.settings)
            self._engine_started = time.monotonic()
        self.adopt_followed()

    def save_settings(self, changes: Mapping[str, Any]) -> None:
        """Write to config.toml. The engine takes its own settings at once, and a run the others when it is resumed."""
        save_settings(changes)
        self.settings = self.settings.reloaded()
        if "limit" in changes:
            engines.set_cluster_limit(self.settings.limit)
        engines.announce_settings()

    def wait_for_database(self) -> None:
        """Have later calls wait for a cluster's database while it is away, in place of raising."""
        database.backend().patient = database.backend().shared or database.backend().patient

    def close(self) -> None:
        if self._presence is not None:
            self._presence.release()
        database.close_database()


def _start_engine(settings: Settings) -> subprocess.Popen[bytes]:
    # As variables, since a command line is public and a database's address can hold a password.
    environment = os.environ | {variable_name(key): str(value) for key, value in settings.flags.items()}
    environment[variable_name("database")] = settings.cluster_url or LOCAL  # the file may name another by now
    return subprocess.Popen(
        own_command("worker", "--on-demand"),
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
