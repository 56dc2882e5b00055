"""Stores how a runner stopped. This is the one way in which a runner settles or parks its agent."""

from typing import assert_never

from desktop_app.domain.agents import Lease
from desktop_app.domain.outcomes import (
    AskPerson,
    AskToLaunch,
    AwaitAgents,
    AwaitChildren,
    AwaitRef,
    AwaitVerifier,
    Complete,
    Fail,
    FanOut,
    Park,
    PauseRun,
    Requeue,
    SendBack,
    Stop,
    Submit,
)
from desktop_app.domain.statuses import MergeState, Status
from desktop_app.store.agents import asks, journal, launches, relatives, transitions, verifications
from desktop_app.store.db.database import transaction
from desktop_app.store.git import merge_requests
from desktop_app.store.runs import runs


def finish(lease: Lease, outcome: Stop, running_seconds: float = 0) -> None:
    """Store an outcome in one transaction, or raise StaleLeaseError.

    If what the agent meant to wait for has happened meanwhile, it is queued for another runner.
    """
    match outcome:
        case Complete(result) if lease.status == Status.MERGING:
            merge_requests.complete(lease, result)
        case Complete(result):
            transitions.complete(lease, result, running_seconds)
        case Fail():
            _fail(lease, outcome, running_seconds)
        case Park():
            _park(lease, outcome)


@transaction
def _fail(lease: Lease, failure: Fail, running_seconds: float) -> None:
    if failure.last_entry is not None:
        journal.append(lease, failure.last_entry)
    transitions.fail(lease, failure.reason, running_seconds)


def _park(lease: Lease, park: Park) -> None:
    match park.to:
        case Requeue():
            transitions.park(lease, Status.PENDING)
        case PauseRun(why, reason, until):
            runs.park_paused(lease, why, reason, until)
        case AskPerson():
            asks.block(lease, park.to)
        case AskToLaunch(launch):
            launches.propose(lease, launch)
        case FanOut():
            launches.fan_out(lease, park.to)
        case AwaitChildren(launch_id):
            launches.await_children(lease, launch_id)
        case AwaitAgents():
            relatives.wait(lease, park.to)
        case Submit():
            merge_requests.submit(lease, park.to)
        case AwaitVerifier():
            verifications.start(lease, park.to)
        case AwaitRef():
            transitions.requeue_merge(lease, MergeState.QUEUED)
        case SendBack():
            merge_requests.send_back(lease, park.to)
        case _:
            assert_never(park.to)
