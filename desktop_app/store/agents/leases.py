"""Guards a runner's writes. Each transaction of a runner's starts with one of these calls."""

from collections.abc import Mapping

from desktop_app.domain.agents import Lease
from desktop_app.domain.statuses import Status
from desktop_app.store.db import sql
from desktop_app.store.db.errors import StaleLeaseError
from desktop_app.store.db.tables import Agent


def hold(lease: Lease) -> None:
    """Raise StaleLeaseError unless the lease is still good."""
    update(lease, {"epoch": lease.epoch})


def update(lease: Lease, columns: Mapping[str, object]) -> None:
    """Check the lease and change its agent's row, in one statement. It is for the store's own modules."""
    if not sql.update(Agent, columns, "id = ? AND epoch = ? AND status = ?", lease.agent_id, lease.epoch, lease.status):
        raise StaleLeaseError(lease.agent_id)


def held() -> set[Lease]:
    """List every lease that is still good."""
    rows = sql.rows("SELECT id, run_id, epoch, status FROM agent WHERE status IN ('running', 'merging')")
    return {Lease(agent_id, run_id, epoch, Status(status)) for agent_id, run_id, epoch, status in rows}
