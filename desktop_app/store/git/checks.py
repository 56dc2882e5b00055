"""Records each run of the project's `check`."""

from desktop_app.domain.agents import Lease
from desktop_app.store import feed
from desktop_app.store.agents import leases
from desktop_app.store.db import sql
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import CheckRun
from desktop_app.store.feed import Kind
from desktop_app.store.git import merge_requests

# A check says nothing about work that its agent merged later with no check.
_IS_CURRENT = """NOT EXISTS (
    SELECT 1 FROM merge_request WHERE agent_id = check_run.agent_id AND state = 'merged' AND id > check_run.request_id
)"""


@transaction
def record(lease: Lease, commit: str | None, passed: bool, output: str) -> None:
    leases.hold(lease)
    request = merge_requests.open_of(lease.agent_id)
    sql.insert(
        CheckRun,
        run_id=lease.run_id,
        agent_id=lease.agent_id,
        request_id=request and request.id,
        commit=commit,
        passed=passed,
        output=output,
    )
    feed.emit(Kind.BRANCH, lease.run_id, lease.agent_id)


def latest(agent_id: str) -> CheckRun | None:
    """Find the check that speaks for an agent's work as it now is."""
    return sql.first(CheckRun, f"agent_id = ? AND {_IS_CURRENT} ORDER BY id DESC", agent_id)


def results(run_id: str) -> dict[str, bool]:
    """Tell for each of a run's agents whether its `latest` check passed."""
    rows = sql.rows(f"SELECT agent_id, passed FROM check_run WHERE run_id = ? AND {_IS_CURRENT} ORDER BY id", run_id)
    return {agent_id: bool(passed) for agent_id, passed in rows}
