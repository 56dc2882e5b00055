"""Gives an agent files that it can work in. For a root, this first makes the run's branch and tries the project."""

import contextlib
import hashlib
from collections.abc import AsyncIterator
from pathlib import Path

from desktop_app.engine import equipping, limits, shells
from desktop_app.engine.job import Job
from desktop_app.errors import RetinueError
from desktop_app.store import asks, branches, launches, queries, runs, transitions
from desktop_app.store.database import transaction
from desktop_app.store.node import here, in_cluster
from desktop_app.store.records import AskKind, AskState, EntryKind, LaunchState, Rights
from desktop_app.store.tables import Agent, Branch
from desktop_app.threads import uninterrupted_thread as blocking
from desktop_app.workspace import places
from desktop_app.workspace.git import Repository, mirror
from desktop_app.workspace.preparation import copy_paths, manifest_digest

_CHOICES = {"Go on without the check": {"check": ""}, "Check at the end": {"check_at": "end"}}
_APPROVED_AT_LAUNCH = "setup and check"


async def enter(job: Job) -> bool:
    """False when the agent has been parked or failed instead."""
    first = job.agent.parent_id is None and job.agent.writes and not job.run.prepared
    if job.is_away:
        await blocking(_require_files, job)
    if not limits.may_act(job):
        return False
    if job.agent.parent_id is None and not await equipping.equip(job):
        return False
    if first:
        _take_remembered_settings(job)
    if job.agent.writes and not _project_commands_approved(job):
        return False
    with job.excused():
        if first:
            await _make_branch(job)
        await _take_worktree(job)
    job.has_files = True
    if first:
        return await _try_project(job)
    if job.agent.writes and job.tree is not None and (failure := await make_usable(job)):
        transitions.queue_message(
            job.agent, EntryKind.NOTICE, f"The project's setup failed in your worktree:\n{failure}"
        )
    return True


def _require_files(job: Job) -> None:
    branch, there = job.branch, Path(job.run.workspace).is_dir()
    if branch is not None and branch.remote is None:
        repository = places.repository(branch)
        there = there and repository.git_dir.is_dir() and repository.tip(branch.ref) is not None
    if not there and not (branch and branch.remote):
        way_on = "Set remote to a git remote that every machine can reach" if branch else "Share that folder with it"
        lacks = f"{here()} has neither the workspace {job.run.workspace} nor a git remote to get its code from"
        raise RetinueError(f"{lacks}. {way_on}, then start the run again.")


def parent_waiting_for(agent: Agent) -> Agent | None:
    if agent.parent_id and agent.launch_id and launches.get(agent.launch_id).state == LaunchState.RUNNING:
        return queries.agent(agent.parent_id)
    return None


def target_ref(branch: Branch, agent: Agent) -> str:
    """Where an agent's work goes: to its parent, or to the run's branch once its parent no longer waits for it."""
    parent = parent_waiting_for(agent)
    return (parent and places.ref_of(branch, parent)) or branch.ref


async def make_usable(job: Job) -> str | None:
    """Copy the ignored paths once, and run `setup` if the manifests are new to this worktree. Returns its failure."""
    tree, settings = job.tree, job.settings
    if tree is not None and settings.copy_ and not tree.copied:
        with job.excused():
            await blocking(copy_paths, job.project, job.workspace, settings.copy_)
        branches.change_tree(tree, copied=True)
    if not settings.setup:
        return None
    digest = _digest(settings.setup, await blocking(manifest_digest, job.workspace))
    if tree is not None and tree.setup_digest == digest:
        return None
    if tree is not None:
        branches.change_tree(tree, setup_digest=None)  # one that is cut off leaves neither the old state nor the new
    passed, output = await shells.run_for_project(job, "setup", settings.setup, Rights.NETWORK)
    if passed and tree is not None:
        branches.change_tree(tree, setup_digest=digest)
    return None if passed else f"$ {settings.setup}\n{output}"


async def run_check(job: Job) -> str | None:
    """Returns its failure, or that of the `setup` before it."""
    failure = await make_usable(job) if job.tree is not None else None
    output = failure
    if failure is None:
        passed, printed = await shells.run_for_project(job, "check", job.settings.check or "")
        output = f"$ {job.settings.check}\n{printed}"
        failure = None if passed else output
    transitions.hold(job.lease)
    branches.change_agent(job.agent, check_passed=failure is None, check_output=output)
    return failure


async def _take_worktree(job: Job) -> None:
    if (branch := job.branch) is None:
        return
    job.show("Preparing its worktree." if job.agent.writes else "")
    owner = job.agent
    while not owner.writes and (parent := parent_waiting_for(owner)):  # a reader sees its parent's
        owner = parent
    source = target_ref(branch, owner)
    if owner is not job.agent and (owner.home or "") != here():  # on another machine, so the reader gets a copy
        owner, source = job.agent, places.ref_of(branch, owner) or source
    job.tree = await job.services.worktrees.open(branch, owner, source, job.settings.copy_ or ())
    job.show()


async def _make_branch(job: Job) -> None:
    if job.branch is None:
        repository = await blocking(Repository.open, Path(job.run.workspace))
        if repository is None:
            return
        earlier = branches.of_earlier_run(job.run.id)
        named = job.settings.remote if in_cluster() else None
        remote = await blocking(mirror.remote_url, repository, named) if named else None
        if earlier is not None and await blocking(_has_unapplied_work, earlier, repository):
            if remote and not earlier.remote:
                await _put_on_remote(earlier, remote)
            branches.join(job.lease, earlier.id)
        else:
            start = await blocking(repository.snapshot, "Your uncommitted changes")
            async with job.services.worktrees.lock("naming"):
                taken = await blocking(mirror.branch_names, repository, remote) if remote else []
                name = await blocking(repository.free_branch_name, job.agent.name, {*taken, *branches.names()})
                branches.create(job.lease, repository.to_record(), name, start, remote)
        job.reload_run()
    if (branch := job.branch) and await blocking(places.repository(branch).tip, branch.ref) is None:
        await job.services.worktrees.move(branch, branch.ref, branch.start, None)


async def _put_on_remote(branch: Branch, remote: str) -> None:
    tip = await blocking(places.repository(branch).tip, branch.ref)
    branch.remote = remote
    await blocking(places.repository(branch).move, branch.ref, tip or branch.start, None)
    branches.change(branch.id, remote=remote)


def _has_unapplied_work(branch: Branch, repository: Repository) -> bool:
    if branch.discarded or branch.node != here() or Repository.from_record(branch.repository) != repository:
        return False
    if (tip := places.repository(branch).tip(branch.ref)) is None:
        return False
    head = repository.tip("HEAD")
    merged_by_hand = head is not None and repository.merge_base(head, tip) == tip
    return not merged_by_hand and bool(repository.changes(branch.base, tip))


async def _try_project(job: Job) -> bool:
    """Run `setup` and `check` once, before any model call."""
    question_id = f"retinue:check:{job.agent.turn}"
    asked, settings = asks.about(job.agent.id, question_id), job.settings
    setup_failure = check_failure = None
    if asked is None and (settings.setup or settings.check or settings.copy_):
        async with leaving_no_trace(job):
            setup_failure = await make_usable(job)
            check_failure = await run_check(job) if settings.check and not setup_failure else None
    if setup_failure:
        transitions.fail(job.lease, f"The project's setup failed, so no agent was started.\n{setup_failure}")
        return False
    answer = asked.answer if asked else None
    if answer in _CHOICES or (asked is None and (check_failure is None or settings.check_at == "end")):
        _configure(job, _CHOICES.get(answer or "", {}), prepared=True)
        return True
    trouble = "The check fails before any change has been made"
    if asked is None and job.run.asks_to_launch:
        question = f"{trouble}. What should this run do?\n\n{check_failure}"
        asks.block(job.agent, question_id, AskKind.QUESTION, question, options=[*_CHOICES, "Stop"])
    else:
        way_on = "Mend it, or set check_at to end."
        transitions.fail(job.lease, f"{trouble}, so no agent was started. {way_on}\n{job.agent.check_output}")
    return False


@contextlib.asynccontextmanager
async def leaving_no_trace(job: Job) -> AsyncIterator[None]:
    """For a worktree that is saved. What `setup` and `check` change in it is nobody's work, even after a crash."""
    branch, tree = job.branch, job.tree
    commit = tree.commit if tree else None
    if tree:
        branches.change_tree(tree, commit=None)
    yield
    if branch and tree and commit:
        with job.excused():
            await job.services.worktrees.check_out(branch, tree, commit, job.settings.copy_ or ())


def _take_remembered_settings(job: Job) -> None:
    stored = job.run.settings
    remembered = branches.remembered(job.run.workspace) or {}
    if changes := {key: value for key, value in remembered.items() if key not in stored["given"]}:
        _configure(job, changes)


@transaction
def _configure(job: Job, values: dict[str, str], **run: bool) -> None:
    transitions.hold(job.lease)
    stored = runs.get(job.run.id).settings
    runs.configure(job.run.id, settings=stored | {"values": stored["values"] | values}, **run)
    job.reload_run()


def _project_commands_approved(job: Job) -> bool:
    """Outside a sandbox, `setup` and `check` run code that agents wrote, so a person allows them first, once."""
    commands = "\n".join(filter(None, [job.settings.setup, job.settings.check]))
    prefix = f"{_APPROVED_AT_LAUNCH} {_digest(commands)}"
    if not commands or job.sandboxed or asks.is_allowed(job.run, Rights.UNSANDBOXED, prefix):
        return True
    ask_id = f"retinue:{prefix}:{job.agent.turn}"
    if (ask := asks.about(job.agent.id, ask_id)) is None:
        text = f"# The project's own commands, which will run on the agents' work\n{commands}"
        asks.block(job.agent, ask_id, AskKind.COMMAND, text, rights=Rights.UNSANDBOXED)
    elif ask.state == AskState.ALLOWED:
        asks.allow_prefix(job.run.id, Rights.UNSANDBOXED, prefix)
        return True
    else:
        denied = "With no sandbox, setup and check need approval, and they were denied."
        transitions.fail(job.lease, f"{denied} {ask.answer or ''}".strip())
    return False


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:16]
