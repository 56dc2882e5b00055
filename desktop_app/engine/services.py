"""What all of an engine's jobs share."""

from dataclasses import dataclass, field

from anyio import CapacityLimiter

from desktop_app.config.settings import Settings
from desktop_app.drive.publisher import Publisher
from desktop_app.engine.drivers.model.endpoints import Endpoints
from desktop_app.engine.worktrees.pool import WorktreePool
from desktop_app.engine.worktrees.recordings import Recordings
from desktop_app.mcp.pool import Servers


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
