"""The schema as it is today. A change here needs a migration."""

import json
from typing import TYPE_CHECKING, Any

from peewee import (
    AutoField,
    BigIntegerField,
    BooleanField,
    DatabaseProxy,
    DoubleField,
    Field,
    IntegerField,
    Model,
)

from desktop_app.domain.agents import Child, Lease, Usage
from desktop_app.domain.messages import clean_text
from desktop_app.domain.statuses import Status, as_reported
from desktop_app.instructions import roles

db = DatabaseProxy()
CHAIN_RANGE = 100_000  # in an urgency, below the depth
_as_json = json.JSONEncoder(separators=(",", ":")).encode


class _CleanText(Field):
    field_type = "TEXT"

    def db_value(self, value: Any) -> Any:
        return None if value is None else clean_text(value)


class Json(Field):
    field_type = "TEXT"

    def db_value(self, value: Any) -> Any:
        return None if value is None else _as_json(value)

    def python_value(self, value: Any) -> Any:
        return None if value is None else json.loads(value)


if TYPE_CHECKING:  # which then tells a nullable column from the others
    from peewee import TextField as Text
else:
    Text = _CleanText


class Table(Model):
    class Meta:
        database = db
        legacy_table_names = False


class Spender(Table):
    input_tokens = BigIntegerField(default=0)
    output_tokens = BigIntegerField(default=0)
    cached_tokens = BigIntegerField(default=0)
    cost = DoubleField(null=True)

    @property
    def usage(self) -> Usage:
        return Usage(self.input_tokens, self.output_tokens, self.cached_tokens, self.cost)


class Engine(Table):
    """The engine that last started on a data folder. Only a cluster has more than one row."""

    node = Text(primary_key=True)
    life = Text()  # new at each start
    takes_all = BooleanField()
    limit = BigIntegerField()
    command_limit = BigIntegerField()
    drive = Text()
    drive_connected = BooleanField(null=True)
    drive_error = Text(null=True)
    sandbox_error = Text(null=True)  # why this machine has no working sandbox
    version = Text(default="")
    lease_until = DoubleField(null=True)  # infinite outside a cluster; null once it has left or been given up
    draining = BooleanField(default=False)
    machine = Text(default="")  # as other rows name it: its node in a cluster, and otherwise empty


class Cluster(Table):
    """One row on PostgreSQL, and none on SQLite."""

    id = Text(primary_key=True)
    limit = BigIntegerField(null=True)


class Receipt(Table):
    """The last transaction that each connection to a cluster has committed."""

    writer = Text(primary_key=True)
    number = BigIntegerField()
    at = DoubleField()


class Run(Spender):
    id = Text(primary_key=True)  # also its root's
    workspace = Text()
    settings = Json()
    search_path = Text()
    project_instructions = Text()  # read once, so that every request keeps its prefix
    archived = BooleanField(default=False)
    asks_to_launch = BooleanField()
    grants_all = BooleanField()
    allows_network = BooleanField(default=False)
    allowed_prefixes = Json(default=list)  # pairs of rights and a prefix
    branch_id = Text(null=True, index=True)  # null in a plain folder
    prepared = BooleanField(default=False)  # its branch is made, and setup and check have been tried
    engine_life = Text(null=True, index=True)  # the engine that a client asked to advance it
    pause = Text(null=True)
    pause_reason = Text(null=True)
    resumes_at = DoubleField(null=True)  # when the quota that paused it is renewed, if that is known
    agents_created = IntegerField(default=0)
    agents_counted = IntegerField(default=0)  # toward max_agents
    served_at = DoubleField(default=0)
    created_at = DoubleField()
    included = Json(default=list)  # untracked paths that the person put on its branch
    discarded = BooleanField(default=False)
    unpriced = Json(default=list)  # tokens of hosted models whose price is not known yet, by model and day
    notes = IntegerField(default=0)  # how many it has


class Equipment(Table):
    """A run's roles from files and the tools of its MCP servers. Apart from Run, which is read at every step."""

    run_id = Text(primary_key=True)
    roles = Json()
    servers = Json()


class Agent(Spender):
    """An agent as it stands in its latest turn. Its usage is that of all its turns."""

    id = Text(primary_key=True)
    run_id = Text()
    number = IntegerField()  # in order of creation within the run
    parent_id = Text(null=True, index=True)
    launch_id = Text(null=True)
    depth = IntegerField()
    name = Text()
    role = Text()
    tools = Json()
    model = Text(null=True)
    effort = Text(null=True)  # a step's own
    prompt = Text()
    step_id = Text(null=True)
    step_digest = Text(null=True)  # of the step's text, so that a changed step runs again

    status = Text()
    epoch = IntegerField(default=0)  # moves at each claim, which voids earlier leases
    turn = IntegerField(default=1)
    unmet = IntegerField(default=0)  # prerequisites that have yet to complete
    urgency = IntegerField(default=0)  # lowest first
    open_calls = Json(default=list)  # IDs of the calls that have no result yet
    intent = Text(null=True)  # the open call whose side effect has begun
    deaths = IntegerField(default=0)  # of its runner, since it last advanced
    running_seconds = DoubleField(default=0)
    node = Text(null=True)
    outside = Json(null=True)  # how far an outside program has got with it
    branch = Text(null=True)  # a subagent's own, while it has work that is not merged
    origin = Text(null=True)  # the commit of its parent's that its work is built on
    incoming = Text(null=True)  # a merge that came back to it, which its branch has yet to take
    conflicts = Json(default=list)  # paths that may still hold markers
    left_out = Json(default=list)  # paths that it changed in this turn, and no commit can hold
    result = Text(null=True)
    error = Text(null=True)
    created_at = DoubleField()
    started_at = DoubleField(null=True)
    settled_at = DoubleField(null=True)
    home = Text(null=True)  # the only machine that may run it, while there is one
    ticket = Text(null=True)  # its entry in a cluster's queue
    step_text = Text(null=True)
    judges = Text(null=True)  # for a verifier, the agent whose work it judges; for an orderer, its root
    model_seconds = DoubleField(default=0)
    lost = BooleanField(default=False)  # its work is neither on the branch, applied nor merged, so its step is open
    unpriced = Json(default=list)  # tokens of hosted models whose price is not known yet, by model and day
    held = BooleanField(default=False)  # it does not start until a person releases it
    removed = BooleanField(default=False)  # its step was taken out of the running plan
    reworded = BooleanField(default=False)  # its step was edited after it completed
    notes = IntegerField(default=0)  # how many of its run's it has been sent
    first_turn = IntegerField(default=1)  # whose work counts: that of earlier ones was taken off the branch
    generated = Json(default=list)  # the by-products that were left out of its commits
    replay = Json(null=True)  # its result, and the commits that took its work off, while that waits to be put back

    @property
    def has_left(self) -> bool:
        """Tell whether its step was removed with no work landed, so that it no longer counts in the run."""
        return self.removed and self.status != Status.COMPLETED

    @property
    def reported_status(self) -> Status:
        return as_reported(Status(self.status), self.result)

    @property
    def chain(self) -> int:
        """How many agents wait behind it, one after another."""
        return -self.urgency % CHAIN_RANGE

    @property
    def is_splitter(self) -> bool:
        return self.parent_id is None and self.role == roles.SPLITTER.name

    @property
    def is_orderer(self) -> bool:
        return self.judges is not None and self.role == roles.ORDERER.name

    @property
    def is_verifier(self) -> bool:
        return self.judges is not None and not self.is_orderer

    @property
    def writes(self) -> bool:
        """Tell whether its changes are kept. A verifier's are not."""
        return self.judges is None and roles.writes(self.tools)

    @property
    def lease(self) -> Lease:
        return Lease(self.id, self.run_id, self.epoch, Status(self.status))

    class Meta:
        indexes = (
            (("run_id", "status", "unmet", "urgency", "number"), False),
            (("status", "depth", "run_id"), False),
            (("launch_id", "status"), False),
        )


class Turn(Spender):
    """A settled turn. It is written once, so reopening its agent erases nothing."""

    id = AutoField()
    run_id = Text(index=True)
    agent_id = Text()
    number = IntegerField()
    prompt_id = BigIntegerField(null=True)  # the entry that opened it: the task, or a person's message
    last_entry_id = BigIntegerField(null=True)
    status = Text()
    result = Text(null=True)
    error = Text(null=True)
    commit = Text(null=True)  # that merged its work
    started_at = DoubleField(null=True)
    settled_at = DoubleField()
    running_seconds = DoubleField()

    class Meta:
        indexes = ((("agent_id", "number"), True),)


class Dependency(Table):
    id = AutoField()
    agent_id = Text(index=True)
    prerequisite_id = Text(index=True)
    met = BooleanField(default=False)


class HistoryEntry(Table):
    id = AutoField()
    agent_id = Text()
    kind = Text()
    parts = Json()
    call_id = Text(null=True)  # that it answers
    extra = Json(null=True)  # an Entry's finish, native and detail
    at = DoubleField()
    commit = Text(null=True)  # of its agent's files, for a reply

    class Meta:
        indexes = ((("agent_id", "id"), False), (("agent_id", "call_id"), True))  # one result for a call


class Message(Table):
    """Input that its agent has yet to take."""

    id = AutoField()
    agent_id = Text(index=True)
    turn = IntegerField()  # its agent's, when it was queued
    kind = Text()
    text = Text()
    about = Text(null=True)  # "edit" for its step's new words, or "note N" for one of its run's
    sender_id = Text(null=True)  # the agent that wrote it, or whose end it reports
    images = Json(default=list)  # pairs of a media type and base64


class Live(Table):
    """A reply while it streams. It is never acted on."""

    agent_id = Text(primary_key=True)
    text = Text()
    reasoning = Text()
    output = Text()  # the end of a running command's
    activity = Text()
    until = DoubleField(null=True)


class Launch(Table):
    id = Text(primary_key=True)
    run_id = Text(index=True)
    parent_id = Text()
    kind = Text()
    turn = IntegerField()  # its parent's
    call_id = Text(null=True)  # of the call that asked for it, if one did
    plan_id = Text(null=True, index=True)
    state = Text()
    requested = Json(null=True)  # until the children exist
    fail_fast = BooleanField(default=False)
    reason = Text(null=True)  # for declining it
    delivered = BooleanField(default=False)  # its parent has the results
    outdated = BooleanField(default=False)  # a step was reopened after that, while the root was still at work
    publications = Json(default=dict)
    ordering = Json(null=True)  # the order of a plan's steps, or what an orderer is asked about
    created_at = DoubleField()
    plan_version = IntegerField(null=True)  # that its steps have their IDs and words from
    model = Text(null=True)  # for a step that joins it
    last_edit = Text(null=True)  # what came of the latest edit to its plan, in words for a person
    holds = Json(default=list)  # the IDs of the steps that are held, until the children exist
    detached = BooleanField(default=False)  # its parent works on meanwhile

    @property
    def children(self) -> tuple[Child, ...]:
        return tuple(Child(**child | {"after": tuple(child["after"])}) for child in self.requested or ())

    class Meta:
        indexes = ((("parent_id", "call_id"), True),)


class Ask(Table):
    id = Text(primary_key=True)
    run_id = Text()
    agent_id = Text()
    subject = Text()
    key = Text(null=True)
    kind = Text()
    state = Text(index=True)
    text = Text()
    options = Json(default=list)
    rights = Text(null=True)
    prefix = Text(null=True)
    launch_id = Text(null=True)
    answer = Text(null=True)
    created_at = DoubleField()
    needs_person = BooleanField(default=False)  # so `--yes` does not answer it

    class Meta:
        indexes = ((("agent_id", "subject", "key"), True),)


class Plan(Table):
    id = Text(primary_key=True)
    owner_id = Text(null=True, index=True)
    workspace = Text(null=True)
    source = Text(null=True)
    title = Text()
    version = IntegerField()
    launch_settings = Json(default=dict)
    drive = Text(null=True)  # the Drive that it is shared to; null for a draft
    on_drive = BooleanField(default=False)
    error = Text(null=True)
    publishing_since = DoubleField(null=True)
    publish_seconds = DoubleField(null=True)
    created_at = DoubleField()
    updated_at = DoubleField()
    node = Text(default="")  # the machine that it was made on
    split = Json(null=True)  # the latest request to split it into steps, with the text that was proposed

    class Meta:
        indexes = ((("node", "workspace", "source"), True),)


class PlanVersion(Table):
    id = Text(primary_key=True)
    plan_id = Text()
    number = IntegerField()
    title = Text()
    author = Text()
    saved_at = DoubleField()
    sent = BooleanField(default=False)
    content = Text()

    class Meta:
        indexes = ((("plan_id", "number"), True),)


class Branch(Table):
    """A run's branch, which later runs of the same plan continue."""

    id = Text(primary_key=True)
    repository = Json()
    name = Text()
    start = Text()  # the user's files, when it began or last took in their changes
    base = Text()  # what the user's files already have of it
    checked = Text()  # its last commit that needs no check
    discarded = BooleanField(default=False)
    node = Text(default="")  # the machine that has the user's repository
    remote = Text(null=True)  # the URL through which a cluster's machines exchange its commits
    untracked = Json(default=list)  # for each `start` so far, that commit and one of the untracked files, or null
    filters = Json(default=list)  # the names of the git filters that the user's repository has set up

    @property
    def ref(self) -> str:
        return f"refs/heads/{self.name}"


class Tree(Table):
    """A worktree."""

    id = Text(primary_key=True)
    branch_id = Text(index=True)
    holder_id = Text(null=True, index=True)  # an agent; null while it is free
    commit = Text(null=True)  # what its files are built on; null until a checkout has ended
    copied = BooleanField(default=False)
    setup_digest = Text(null=True)
    freed_at = DoubleField(default=0)
    node = Text(default="")
    saved_at = DoubleField(default=0)  # when its files last had nothing that its holder's branch lacked
    idle_commit = Text(null=True)  # what its files equalled when it was freed, so a difference is a person's edit
    opened = BooleanField(default=False)  # by a person, so it is lent to nobody else


class MergeRequest(Table):
    """One attempt to merge an agent's work. The open ones are the merge queue: mended work first, then by ID."""

    id = AutoField()
    run_id = Text(index=True)
    agent_id = Text(index=True)
    turn = IntegerField()
    branch_id = Text(null=True, index=True)  # null in a plain folder
    ref = Text()
    state = Text(index=True)
    taken = BooleanField(default=False)  # by a runner
    notice = Text(null=True)  # with which it was sent back
    gate = Text(null=True)  # that sent it back
    result = Text(null=True)  # until its agent has completed with it, or with more added to it
    source = Text(default="")  # the tip of its agent's branch as it lands, or the merge that went back to it
    old = Text(default="")  # the ref's tip before and after; empty until it lands
    new = Text(default="")
    mends = BigIntegerField(null=True)  # the first request of its turn that came back
    leader_id = BigIntegerField(null=True)  # the request that moves the ref for it, if they land together
    tip = Text(default="")  # the last commit of those that land together, to which the ref moves
    checked = BooleanField(default=False)  # `check` has passed on that tip
    place = BigIntegerField(default=0)  # in the order in which its branch's merges landed


class CheckRun(Table):
    """One run of the project's `check`. One that was shared has a row for each agent."""

    id = AutoField()
    run_id = Text(index=True)
    agent_id = Text(index=True)
    request_id = BigIntegerField(null=True)  # null for a root's, which is on the whole result
    commit = Text(null=True)
    passed = BooleanField()
    output = Text()
    content = Text(default="")  # in the merge queue, a digest of the command and the files
    shared_with = Json(default=list)  # the IDs of the other agents whose work it checked
    flaky = BooleanField(default=False)  # it passed on files on which it had failed
    outdated = IntegerField(default=0)  # how many undos have changed what it checked


class RunCommit(Table):
    """A commit that Retinue made for a run. Any other on its branches is a person's."""

    id = AutoField()
    run_id = Text(index=True)
    commit = Text()


class Application(Table):
    """An Apply that can be taken back."""

    id = AutoField()
    branch_id = Text(index=True)
    base = Text()  # the branch's, until then
    before = Text()  # commits of the user's files
    after = Text()


class Verification(Table):
    """A judgement of one state of an agent's work. A root's is the audit of its whole run."""

    id = AutoField()
    run_id = Text(index=True)
    agent_id = Text(index=True)
    turn = IntegerField()
    reply_id = BigIntegerField()  # its final message; 0 for an audit
    claim = Text()
    verifier_id = Text(null=True, index=True)  # null if no model judges it
    base = Text(null=True)  # the commits between which the work lies; null in a folder that was not recorded
    commit = Text(null=True)
    state = Text()
    files = Json()
    signals = Json()
    findings = Json()
    note = Text(null=True)  # why it has no verdict, or that a person accepted it
    at = DoubleField()


class CommandRun(Table):
    """A command that really ran, as the engine saw it."""

    id = AutoField()
    run_id = Text(index=True)
    agent_id = Text(index=True)
    turn = IntegerField()
    source = Text()  # "command", "setup", "check", or "reported" for an outside agent's
    text = Text()
    ended_for = Text()  # why Retinue ended it, if it did
    exit_code = IntegerField(null=True)  # null if it was ended
    output = Text()
    seconds = DoubleField()


class Proposal(Table):
    """A proposed order for one version of a plan."""

    version_id = Text(primary_key=True)
    plan_id = Text(index=True)
    steps = Json()  # for each, what it waits for and why, its files, and the step that it continues


class Wait(Table):
    """One agent that a call of another's waits for."""

    id = AutoField()
    run_id = Text(index=True)
    agent_id = Text()
    call_id = Text()
    awaited_id = Text(index=True)


class RunNote(Table):
    """A person's message to every step of a run that is running or starts later."""

    id = AutoField()
    run_id = Text(index=True)
    text = Text()
    at = DoubleField()
    images = Json(default=list)  # as in a message


class Fork(Table):
    """An agent that starts from another's history and files: a fork's root, or a step that continues another."""

    agent_id = Text(primary_key=True)
    run_id = Text(index=True)
    source_id = Text(index=True)
    entry_id = BigIntegerField()  # the last entry that it shares; 0 until a step that is to continue another starts
    # The rest is null for a step that continues another. A fork has a copy of the entries, so it outlives its source.
    source_run_id = Text(null=True)
    reply = IntegerField(null=True)  # how many of its source's it starts with; 0 for another try at a step
    tip = Text(null=True)  # at which its run's branch begins
    kept = BooleanField(default=False)  # its work took its source's place


class Undo(Table):
    """One change of mind on a run's branch: a step undone or redone, a file or hunk dropped, or one put back."""

    id = AutoField()
    run_id = Text(index=True)
    agent_id = Text()  # the step, or the agent in whose changes something was dropped
    kind = Text()
    state = Text()
    node = Text()  # the machine that made its commits
    path = Text(null=True)
    old = Text()  # the branch's tip before and after
    new = Text()
    effects = Json()  # what it does to agents, and once it is done, what putting it back must restore


class Comment(Table):
    """A person's comment on a line of a diff."""

    id = AutoField()
    run_id = Text(index=True)
    agent_id = Text()
    commit = Text()
    path = Text()
    line = IntegerField(null=True)
    text = Text()
    turn = IntegerField(null=True)  # in which its agent answers it; null until it is sent
    removed = BooleanField(default=False)  # its line is one that the change took out
    quote = Text(default="")  # the lines that it is about, which end with `line`
    thread_id = BigIntegerField(null=True)  # the comment that it follows up
    after_entry = BigIntegerField(null=True)  # its agent's last, when it was sent


class ViewedFile(Table):
    """A change to a file that a person has marked as viewed."""

    id = AutoField()
    run_id = Text(index=True)
    path = Text()
    before = Text()  # the file's mode and blob at each end of the change
    after = Text()
    commit = Text()  # that has it as it was viewed


class PullRequest(Table):
    """An ordinary branch that was made of a run's, and its pull request."""

    id = AutoField()
    run_id = Text(index=True)
    branch = Text()
    commit = Text()  # the last that was made for it, which the branch may not have yet
    url = Text(null=True)  # null until it is opened
    made = Json(default=list)  # every commit that was made for it; any other on it is a person's
    pushed = Text(null=True)  # the tip that was last sent to a remote
    answered = Json(default=list)  # the keys of the comments and failed checks that the run was sent


class Preparation(Table):
    """What a person chose for a workspace's worktrees."""

    workspace = Text(primary_key=True)
    settings = Json()


class ApprovedServer(Table):
    """An MCP server of a workspace that a person let start, for as long as its definition stays the same."""

    id = AutoField()
    workspace = Text()
    name = Text()
    digest = Text()

    class Meta:
        indexes = ((("workspace", "name"), True),)


class Access(Table):
    """A host that a sandbox reached, or something that it was refused."""

    id = AutoField()
    run_id = Text(index=True)
    agent_id = Text()
    source = Text()  # "command", "setup", "check" or a program's name
    program = Text(null=True)
    kind = Text()
    subject = Text()  # what allowing it would open
    state = Text(index=True)
    detail = Text()
    local = BooleanField()  # on this machine or its network
    ask_id = Text(null=True)  # the approval in which its agent waited for it
    at = DoubleField()


class Grant(Table):
    """A host, a path or the index logins, allowed for a run, a workspace or a program."""

    id = AutoField()
    scope = Text()
    holder = Text()
    kind = Text()
    subject = Text()
    learned = BooleanField()  # so no person named it

    class Meta:
        table_name = "access_grant"  # GRANT is a word of SQL's
        indexes = ((("scope", "holder", "kind", "subject"), True),)


class FirstSetup(Table):
    """A workspace whose hosts have been learned."""

    workspace = Text(primary_key=True)


class DailyUsage(Spender):
    day = Text(primary_key=True)


class Event(Table):
    """The change feed: each transition adds its event in its own transaction."""

    id = AutoField()
    kind = Text()
    run_id = Text(null=True, index=True)
    agent_id = Text(null=True)
    plan_id = Text(null=True)
    detail = Json(null=True)
    at = DoubleField()


TABLES = (
    Engine,
    Cluster,
    Receipt,
    Run,
    Equipment,
    Agent,
    Turn,
    Dependency,
    HistoryEntry,
    Message,
    Live,
    Launch,
    Ask,
    Plan,
    PlanVersion,
    Branch,
    Tree,
    MergeRequest,
    CheckRun,
    RunCommit,
    Application,
    Verification,
    CommandRun,
    Proposal,
    Wait,
    RunNote,
    Fork,
    Undo,
    Comment,
    ViewedFile,
    PullRequest,
    Preparation,
    ApprovedServer,
    Access,
    Grant,
    FirstSetup,
    DailyUsage,
    Event,
)


def tuples(query: Any) -> list[Any]:
    """Run a query, and return its rows as tuples. peewee's types take them for models."""
    return list(query.tuples())
