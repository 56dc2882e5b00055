"""The states of agents, runs, launches, merges and plans."""

from enum import StrEnum


class Status(StrEnum):
    PENDING = "pending"
    RUNNING = "running"
    MERGING = "merging"  # its work is in the merge queue, where it holds no slot
    WAITING = "waiting"  # on its children, or on siblings
    BLOCKED = "blocked"  # on a person
    PAUSED = "paused"
    COMPLETED = "completed"
    FAILED = "failed"
    CANCELLED = "cancelled"
    SKIPPED = "skipped"

    @property
    def settled(self) -> bool:
        return self not in UNSETTLED

    @property
    def shown(self) -> "Status":
        """The status that people and programs see, for whom a merging agent is still running."""
        return Status.RUNNING if self == Status.MERGING else self


UNSETTLED = (Status.PENDING, Status.RUNNING, Status.MERGING, Status.WAITING, Status.BLOCKED, Status.PAUSED)
SKIPPED_BY_PERSON = "A person skipped it, so its work is not on the branch."


def as_reported(status: Status, result: str | None) -> Status:
    """Tell a step that a person skipped from one that was done. It is stored as completed, so that others go on."""
    return Status.SKIPPED if status == Status.COMPLETED and result == SKIPPED_BY_PERSON else status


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
    VERIFY = "verify"  # one verifier
    ORDER = "order"  # one orderer
    REPAIR = "repair"  # of a check that fails on the whole result


class LaunchState(StrEnum):
    APPROVAL = "approval"
    PUBLISHING = "publishing"
    RUNNING = "running"
    SETTLED = "settled"
    CANCELLED = "cancelled"
    DECLINED = "declined"


class MergeState(StrEnum):
    IN_REVIEW = "in_review"  # at the gates that need no turn on the ref
    VERIFYING = "verifying"  # until its verifier has settled
    QUEUED = "queued"  # for its turn on the ref
    LANDING = "landing"  # its new commit is recorded, so it is merged whatever happens
    MERGED = "merged"
    PASSED = "passed"  # with nothing to merge
    SENT_BACK = "sent_back"
    FAILED = "failed"
    WITHDRAWN = "withdrawn"  # its agent was cancelled, paused or messaged
    UNDONE = "undone"  # it was merged, and a person has taken it off the branch


class UndoKind(StrEnum):
    STEP = "step"
    FILE = "file"
    HUNK = "hunk"
    REDO = "redo"
    PUT_BACK = "put_back"  # of a step, a file or a hunk


class UndoState(StrEnum):
    PENDING = "pending"  # its commits are recorded, and the branch may not have moved yet
    STANDING = "standing"  # it can be put back
    CLOSED = "closed"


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
