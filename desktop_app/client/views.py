"""What clients see: frozen copies of stored state. Times are seconds since the epoch."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from desktop_app.domain.agents import Child, Usage
from desktop_app.domain.asks import AskKind, Rights
from desktop_app.domain.messages import Call, Entry, EntryKind, Image, ResultStatus, split_agent_message
from desktop_app.domain.statuses import LaunchKind, LaunchState, Pause, PlanState, Publication, Status, as_reported
from desktop_app.domain.verification import ChangedFile, Signal, SignalKind, VerificationState

__all__ = [
    "AgentView",
    "AppliedView",
    "AskKind",
    "AskView",
    "Call",
    "ChangedFile",
    "Changes",
    "Child",
    "DiscardView",
    "DrivePlanView",
    "Entry",
    "EntryKind",
    "FileView",
    "ForkView",
    "Image",
    "LaunchKind",
    "LaunchState",
    "LaunchView",
    "LiveView",
    "MachineView",
    "Overview",
    "Pause",
    "PlaceView",
    "PlanState",
    "PlanView",
    "PreparationView",
    "Publication",
    "PublicationView",
    "ResultStatus",
    "Rights",
    "RunView",
    "RunnerView",
    "Signal",
    "SignalKind",
    "Status",
    "StepView",
    "StepsView",
    "Usage",
    "VerificationState",
    "VerificationView",
    "VersionView",
    "WorkView",
    "split_agent_message",
]
_MOST_AWAITED = 10


@dataclass(frozen=True, slots=True)
class VerificationView:
    """How an agent's work in its latest turn was judged. A root's is the audit of its run."""

    state: VerificationState = VerificationState.UNVERIFIED  # never PENDING
    findings: tuple[str, ...] = ()
    signals: tuple[Signal, ...] = ()
    note: str | None = None  # why it is unverified
    is_under_way: bool = False  # a verifier is at work
    is_skipped: bool = False  # a person went on without the work
    is_undone: bool = False  # they took it off the branch, which is one way to do so


@dataclass(frozen=True, slots=True)
class AgentView:
    id: str
    run_id: str
    parent_id: str | None
    launch_id: str | None
    name: str
    role: str
    writes: bool  # it may change files
    model: str | None  # None for the run's own
    status: Status  # a paused run's root shows as paused, as does an agent whose engine has gone
    result: str | None
    error: str | None  # also the reason for a pause
    turn: int
    node: str | None
    usage: Usage  # of its subtree
    created_at: float
    started_at: float | None  # of its latest turn
    settled_at: float | None
    waits_for: tuple[str, ...]  # names of those that it starts after or, while it is waiting, of those it waits for
    step_id: str | None
    branch: str | None  # a root's is the run's; a subagent has one while it has work that is not merged
    merging: bool  # running, but in the merge queue, where it holds no slot
    check_passed: bool | None  # None if no check has run on its work
    children: tuple["AgentView", ...]  # in launch order
    machine: str | None = None  # its node, in a cluster
    verification: VerificationView = VerificationView()
    verifiers: tuple["AgentView", ...] = ()  # of its work, oldest first; their usage is in its own
    is_verifier: bool = False
    check_flaky: bool = False  # its check passed only at a second try
    is_held: bool = False  # it does not start until a person releases it
    is_reworded: bool = False  # its step was edited after it completed
    has_left: bool = False  # its step was taken out of the plan, so it no longer counts in the run
    orderers: tuple["AgentView", ...] = ()  # that were asked for the order of a root's steps
    is_orderer: bool = False
    earlier_seconds: float = 0  # that its turns before the latest took

    @property
    def reported_status(self) -> Status:
        return as_reported(self.status, self.result)

    @property
    def awaited(self) -> str:
        """Say what it waits for, as in "after A, B" or "waits for A". This is empty if it waits for no agent."""
        if not self.waits_for or self.status.settled:
            return ""
        names = ", ".join(self.waits_for[:_MOST_AWAITED]) + (", …" if len(self.waits_for) > _MOST_AWAITED else "")
        return f"waits for {names}" if self.status == Status.WAITING else f"after {names}"

    def seconds(self, now: float) -> float | None:
        """Add up the time of all its turns. Return None if it has never started."""
        latest = (self.settled_at or now) - self.started_at if self.started_at else None
        return self.earlier_seconds + (latest or 0) if self.earlier_seconds else latest

    @property
    def is_hidden(self) -> bool:
        """Tell whether Retinue started it for its own ends, so that it is not among its parent's children."""
        return self.is_verifier or self.is_orderer

    def everyone(self) -> list["AgentView"]:
        """List this agent and its subtree, without verifiers."""
        return [self, *(agent for child in self.children for agent in child.everyone())]

    def with_verifiers(self) -> list["AgentView"]:
        return [each for agent in self.everyone() for each in (agent, *agent.verifiers, *agent.orderers)]


@dataclass(frozen=True, slots=True)
class ForkView:
    """Where a fork comes from."""

    source_id: str
    source_run_id: str
    source_name: str | None  # None once that is deleted
    step_id: str | None
    reply: int  # how many of the source's it starts with; 0 for another try at its task
    kept: bool  # its work took the source's place

    @property
    def in_words(self) -> str:
        if self.source_name is None:
            return "fork of a deleted run"
        step = "" if self.source_id == self.source_run_id else self.step_id or self.source_name
        if not self.reply:
            return f"try at {step}"
        return f"fork of {step} at reply {self.reply}" if step else f"fork at reply {self.reply}"


@dataclass(frozen=True, slots=True)
class RunView:
    id: str  # also its root's
    name: str
    workspace: Path
    status: Status
    pause: Pause | None
    reason: str | None  # for the pause
    finished: bool  # every agent has settled
    busy: bool  # an agent is running, as one may be for a moment after a pause
    counts: Mapping[Status, int]  # of the root's own children
    usage: Usage
    model: str | None
    base_url: str | None
    branch: str | None  # None in a plain folder, before it starts, and once it is discarded
    max_tokens: int
    max_cost: float
    created_at: float
    archived: bool
    machine: str | None = None  # that its root runs on, if that is another of a cluster's
    resumes_at: float | None = None  # when it goes on by itself, if it waits for a quota
    ordinal: int = 1  # among the runs of its plan
    fork: ForkView | None = None

    @property
    def origin(self) -> str:
        """Say what tells it apart from runs of the same name, if anything need."""
        if self.fork:
            return "kept " * self.fork.kept + self.fork.in_words
        return f"run {self.ordinal}" if self.ordinal > 1 else ""


@dataclass(frozen=True, slots=True)
class LiveView:
    """What an agent has that is not in its transcript yet."""

    prompt: str | None  # until the agent first starts
    text: str  # of the reply being streamed
    reasoning: str
    activity: str  # a sentence while it retries, cools down or summarises
    until: float | None  # when it will try again
    queued: tuple[str, ...]  # messages that it has not taken
    output: str = ""  # the end of what its running command has printed


@dataclass(frozen=True, slots=True)
class PublicationView:
    plan_id: str
    title: str
    version: int
    outcome: Publication  # a failed one turns to published once a retry gets through
    started_at: float
    seconds: float | None  # None while waiting
    error: str | None


@dataclass(frozen=True, slots=True)
class LaunchView:
    id: str
    parent_id: str
    kind: LaunchKind
    call_id: str | None  # of the call that asked for it, if one did
    plan_id: str | None
    state: LaunchState
    ask_id: str | None  # while it awaits approval
    requested: tuple[Child, ...]  # until the children exist
    counts: Mapping[Status, int]  # of its children, which carry its ID in the tree
    publications: tuple[PublicationView, ...]
    created_at: float


@dataclass(frozen=True, slots=True)
class AskView:
    id: str
    run_id: str
    agent_id: str
    agent_name: str
    kind: AskKind
    text: str  # the command, the question, a sentence about the launch, or a wish and then its detail
    options: tuple[str, ...]  # of a question
    rights: Rights | None  # that a command asks for
    prefix: str | None  # what allowing it for the whole run covers
    launch_id: str | None
    created_at: float


@dataclass(frozen=True, slots=True)
class PlanView:
    id: str
    title: str
    version: int
    state: PlanState
    error: str | None
    owner_id: str | None
    run_id: str | None  # its owner's
    source: Path | None  # the file that it came from
    workspace: Path | None
    publishing_since: float | None
    publish_seconds: float | None  # how long its last publication took
    updated_at: float


@dataclass(frozen=True, slots=True)
class VersionView:
    number: int
    author: str
    saved_at: float
    current: bool


@dataclass(frozen=True, slots=True)
class StepView:
    id: str
    title: str
    section: str
    line: int
    after: tuple[str, ...]  # step IDs
    optional: bool
    done: bool  # ticked in the file, or completed with this same text
    changed: bool  # completed before, with another text
    chosen: bool  # would run, or will in the launch that awaits approval
    prompt: str
    status: Status | None  # of the latest agent for this step
    agent_id: str | None
    verification: VerificationView = VerificationView()
    waits_in: str | None = None  # the run in which it has yet to start, so that it can be held
    held: bool = False
    last_line: int = 0  # its text covers the lines from `line` to this one


@dataclass(frozen=True, slots=True)
class UncoveredView:
    """Text of a plan that looks like work and is in no step."""

    line: int
    last_line: int
    title: str
    warning: str  # as it stands among the plan's warnings


@dataclass(frozen=True, slots=True)
class StepsView:
    format: str
    steps: tuple[StepView, ...]
    warnings: tuple[str, ...]
    error: str | None  # why the text gives no steps, such as a cycle
    launch_id: str | None  # the launch of these steps that awaits approval
    role: str
    model: str | None
    uncovered: tuple[UncoveredView, ...] = ()


@dataclass(frozen=True, slots=True)
class DrivePlanView:
    id: str
    title: str
    versions: int
    author: str
    saved_at: float


@dataclass(frozen=True, slots=True)
class RunnerView:
    id: str  # its agent's
    name: str
    run_name: str
    merging: bool


@dataclass(frozen=True, slots=True)
class MachineView:
    name: str
    is_this: bool
    is_worker: bool  # if not, it is there for its own runs
    draining: bool
    running: tuple[RunnerView, ...]  # subagents
    version: str
    sandboxes: bool


@dataclass(frozen=True, slots=True)
class Overview:
    engine_alive: bool
    running: int  # subagents that hold a slot
    limit: int
    command_limit: int
    pending: int
    asks: int
    drive: str  # its address, with no password; empty while there is no engine
    drive_connected: bool | None  # None until an engine has tried it
    drive_error: str | None
    today: Usage
    no_sandbox: str | None = None  # why commands run without one
    cluster: str | None = None  # its database's address, with no password
    machines: tuple[MachineView, ...] = ()  # that are in the cluster now, workers first

    @property
    def workers(self) -> int:
        return sum(machine.is_worker and not machine.draining for machine in self.machines)


@dataclass(frozen=True, slots=True)
class PlaceView:
    """How a run would work in a workspace."""

    in_repository: bool  # if not, agents work in place
    checked_out: str | None  # the user's branch
    no_sandbox: str | None  # why commands would run without one
    untracked: tuple[str, ...] = ()  # from the top of the repository
    unrecorded: str | None = None  # why a plain folder cannot be recorded


@dataclass(frozen=True, slots=True)
class PreparationView:
    remembered: bool  # if not, this is a proposal from the lockfiles
    copy: Mapping[str, bool]  # each path on offer, and whether it is ticked
    setup: str
    check: str
    check_at: str
    fixed: frozenset[str]  # the keys that a flag, a variable or config.toml decides


@dataclass(frozen=True, slots=True)
class FileView:
    path: str  # from the top of the repository
    old_path: str | None  # if it was renamed
    status: str
    added: int
    removed: int
    binary: bool
    old: str  # the commits that its diff is between
    new: str
    authors: tuple[tuple[str, str], ...]  # the ID and name of each agent that changed it
    applied: bool  # the user's files have it as it now is


@dataclass(frozen=True, slots=True)
class WorkView:
    """What a run, or one agent, has changed."""

    branch: str | None
    files: tuple[FileView, ...]
    merged: bool  # a subagent has no work left outside its parent's branch
    applied: bool  # the user's files have everything on the run's branch
    discarded: bool
    folder: Path | None  # a worktree that holds it
    check_passed: bool | None
    check_output: str | None
    tip: str | None = None  # of the run's branch, as this shows it
    in_place: bool = False  # in a plain folder, so the user's files have it already
    can_undo: bool = False  # an apply can be taken back
    set_aside: tuple[str, ...] = ()  # the branches with a person's edits that could not join the run's
    rescued: Path | None = None  # the folder with files that no commit could hold

    @property
    def unapplied(self) -> int:
        return sum(not file.applied for file in self.files)


@dataclass(frozen=True, slots=True)
class AppliedView:
    files: tuple[str, ...]
    conflicts: tuple[str, ...]
    unheld: tuple[str, ...] = ()  # files that git does not hold, and that it did not delete unasked
    tip: str | None = None  # of the run's branch, for an apply


@dataclass(frozen=True, slots=True)
class DiscardView:
    """What discarding a run removes, and what stays."""

    files: tuple[str, ...]  # whose changes go
    branches: tuple[str, ...]  # that are deleted
    staying: tuple[str, ...]  # the branches that stay, since they hold a person's or another run's work
    kept_files: tuple[str, ...]  # that keep the run's changes, since later work stands on them
    in_place: bool = False  # the user's own files change
    tip: str | None = None  # of the run's branch, as this describes it
    backup: Path | None = None  # where the user's files are kept as they were, once they have changed

    def sections(self) -> list[tuple[str, tuple[str, ...]]]:
        """Word it for a confirmation, as headings with their lists."""
        where = "These of your files lose the run's changes:" if self.in_place else "The run's changes to these go:"
        sections = [
            (where, self.files),
            ("These branches are deleted:", self.branches),
            ("These branches stay, with your work or another run's:", self.staying),
            ("These files keep the run's changes, since later work stands on them:", self.kept_files),
        ]
        return [section for section in sections if section[1]] or [("It has no changes left to remove.", ())]


@dataclass(frozen=True, slots=True)
class Changes:
    """What changed since the last look. Streamed text has no event, so it changes none of the sets."""

    run_ids: frozenset[str]
    agent_ids: frozenset[str]
    plan_ids: frozenset[str]
    engine: bool  # an engine came or went, so any run's status may have changed
    warnings: tuple[tuple[str, str], ...]  # a run's ID, and a sentence for the person
