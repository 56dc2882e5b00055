"""The states of agents, runs, launches and plans."""

from enum import StrEnum


class Status(StrEnum):
    PENDING = "pending"
    RUNNING = "running"
    WAITING = "waiting"  # on its children
    BLOCKED = "blocked"  # on a person
    PAUSED = "paused"
    COMPLETED = "completed"
    FAILED = "failed"
    CANCELLED = "cancelled"
    SKIPPED = "skipped"

    @property
    def settled(self) -> bool:
        return self not in UNSETTLED


UNSETTLED = (Status.PENDING, Status.RUNNING, Status.WAITING, Status.BLOCKED, Status.PAUSED)


class Pause(StrEnum):
    """Why a run is paused, which decides the way on."""

    INTERRUPTED = "interrupted"  # never stored: no engine is advancing the run
    PERSON = "person"
    BUDGET = "budget"
    QUOTA = "quota"
    KEY = "key"
    NETWORK = "network"  # goes on by itself when the endpoint answers
    PROVIDER = "provider"
    DISK = "disk"
    WORKSPACE = "workspace"  # it has gone, or git cannot work in it


class LaunchKind(StrEnum):
    CALL = "call"  # a model asked for it
    PLAN = "plan"  # a plan's steps
    REPAIR = "repair"  # of a check that fails on the whole result


class LaunchState(StrEnum):
    APPROVAL = "approval"
    PUBLISHING = "publishing"
    RUNNING = "running"
    SETTLED = "settled"
    CANCELLED = "cancelled"
    DECLINED = "declined"


class PlanState(StrEnum):
    DRAFT = "draft"
    PUBLISHING = "publishing"
    PUBLISHED = "published"
    FAILED = "failed"


class Publication(StrEnum):
    """How a launch's wait for one plan went."""

    WAITING = "waiting"
    PUBLISHED = "published"
    ALREADY = "already"
    FAILED = "failed"
