"""What all of an engine's jobs share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from anyio import CapacityLimiter

from desktop_app.config.settings import Settings
from desktop_app.drive.publisher import Publisher
from desktop_app.engine.drivers.model.endpoints import Endpoints
from desktop_app.engine.worktrees.pool import WorktreePool
from desktop_app.engine.worktrees.recordings import Recordings
from desktop_app.mcp.pool import Servers
from desktop_app.store.db.tables import Run


@dataclass(slots=True)
class Services:
    settings: Settings  # the engine's own
    mark: str  # on this data folder's commands
    endpoints: Endpoints
    publisher: Publisher
    commands: CapacityLimiter
    worktrees: WorktreePool = field(default_factory=WorktreePool)
    recordings: Recordings = field(default_factory=Recordings)
    servers: Servers = field(default_factory=Servers)
    have_run_commands: set[str] = field(default_factory=set)  # agents that may have processes in the background
    sandbox_error: str | None = None  # why this machine has no working sandbox
    uses_remote: bool = False  # machines exchange code through the setting `remote`
    _last_rebuilt: tuple[Mapping[str, Any], Settings] | None = None

    def settings_of(self, run: Run) -> Settings:
        """Rebuild a run's settings. Siblings start one after another, and so share the result."""
        if self._last_rebuilt is None or self._last_rebuilt[0] != run.settings:
            self._last_rebuilt = run.settings, Settings.of_run(run.settings)
        return self._last_rebuilt[1]
