"""Records each run of the project's `check`."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from desktop_app.domain.agents import Lease
from desktop_app.store import feed
from desktop_app.store.agents import leases
from desktop_app.store.db import sql
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import CheckRun, MergeRequest
from desktop_app.store.feed import Kind
from desktop_app.store.git import merge_requests

# A check says nothing about work that its agent merged later with no check, and a shared failure may be another's.
_IS_CURRENT = """outdated = 0 AND (passed OR shared_with = '[]') AND NOT EXISTS (
    SELECT 1 FROM merge_request WHERE agent_id = check_run.agent_id AND state = 'merged' AND id > check_run.request_id
)"""


class Attempt(NamedTuple):
    """What a check is run on."""

    content: str = ""
    others: Sequence[MergeRequest] = ()  # that share it
    is_retry: bool = False  # it has failed on the same files


class Result(NamedTuple):
    passed: bool
    flaky: bool


@transaction
def record(lease: Lease, commit: str | None, passed: bool, output: str, attempt: Attempt | None = None) -> None:
    """Record a check for its agent, and for each that shared it and is still in the queue."""
    content, others, is_retry = attempt or Attempt()
    leases.update(lease, {"deaths": 0})  # a long halving is advancing
    own = merge_requests.open_of(lease.agent_id)
    everyone = [lease.agent_id, *(request.agent_id for request in others)]
    requests = {lease.agent_id: own.id if own else None}
    requests |= {each.agent_id: each.id for each in others if merge_requests.are_waiting([each.id])}
    for agent_id, request_id in requests.items():
        sql.insert(
            CheckRun,
            run_id=lease.run_id,
            agent_id=agent_id,
            request_id=request_id,
            commit=commit,
            passed=passed,
            output=output,
            content=content,
            shared_with=[other for other in everyone if other != agent_id],
            flaky=passed and is_retry,
        )
        feed.emit(Kind.BRANCH, lease.run_id, agent_id)


@transaction
def record_of_result(run_id: str, commit: str, passed: bool, output: str) -> None:
    """Record a check that a person ran on a finished run's branch."""
    sql.insert(CheckRun, run_id=run_id, agent_id=run_id, commit=commit, passed=passed, output=output)
    feed.emit(Kind.BRANCH, run_id, run_id)


def of_request(request: MergeRequest) -> list[CheckRun]:
    return sql.select(CheckRun, "agent_id = ? AND request_id = ? ORDER BY id", request.agent_id, request.id)


def of_agent(agent_id: str) -> list[CheckRun]:
    return sql.select(CheckRun, "agent_id = ? ORDER BY id", agent_id)


def names(agent_ids: Collection[str]) -> dict[str, str]:
    """Look up the names of agents that shared a check."""
    query = f"SELECT id, name FROM agent WHERE {sql.one_of('id', agent_ids)}"
    return dict(sql.rows(query, *agent_ids)) if agent_ids else {}


def latest(agent_id: str) -> CheckRun | None:
    """Find the check that speaks for an agent's work as it now is."""
    return sql.first(CheckRun, f"agent_id = ? AND {_IS_CURRENT} ORDER BY id DESC", agent_id)


def results(run_id: str) -> dict[str, Result]:
    """Give the result of the `latest` check of each of a run's agents."""
    query = f"SELECT agent_id, passed, flaky FROM check_run WHERE run_id = ? AND {_IS_CURRENT} ORDER BY id"
    return {agent_id: Result(bool(passed), bool(flaky)) for agent_id, passed, flaky in sql.rows(query, run_id)}
