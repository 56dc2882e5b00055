"""The project's own commands, `setup` and `check`: their approval, their first trial, and running them."""

import contextlib
from collections.abc import AsyncIterator

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.asks import AskKind, AskState, AskSubject, Rights
from desktop_app.domain.outcomes import (
    AskPerson,
    Fail,
    Park,
    Stop,
)
from desktop_app.engine.commands import shells
from desktop_app.engine.drivers import acp
from desktop_app.engine.job import Job
from desktop_app.store.agents import asks
from desktop_app.store.db.tables import Branch
from desktop_app.store.git import branches, checks, trees
from desktop_app.store.runs import runs
from desktop_app.store.undo import records
from desktop_app.workspace.git.plumbing.program import explaining
from desktop_app.workspace.project import approval, copy_paths, manifest_digest

_AT_THE_END = "Check at the end"
_CHOICES = {"Go on without the check": {"check": ""}, _AT_THE_END: {"check_at": "end"}}


def take_remembered_settings(job: Job) -> None:
    stored = job.run.settings
    remembered = branches.remembered(job.run.workspace) or {}
    if changes := {key: value for key, value in remembered.items() if key not in stored["given"]}:
        runs.override_settings(job.lease, changes)
        job.reload_run()


def approve_commands(job: Job) -> Stop | None:
    """Have a person allow `setup` and `check` once, where there is no sandbox: they run code that agents wrote."""
    commands = approval.commands(job.settings)
    if not commands or job.sandboxed:
        return None
    prefix = approval.prefix(job.settings)
    if asks.is_allowed(job.run, Rights.UNSANDBOXED, prefix):
        return None
    key = f"{prefix}:{job.agent.turn}"
    ask = asks.about(job.agent.id, AskSubject.PROJECT_COMMANDS, key)
    if ask is None:
        text = f"# The project's own commands, which will run on the agents' work\n{commands}"
        return Park(AskPerson(AskSubject.PROJECT_COMMANDS, key, AskKind.COMMAND, text, rights=Rights.UNSANDBOXED))
    if ask.state != AskState.ALLOWED:
        return Fail(f"With no sandbox, setup and check need approval, and they were denied. {ask.answer or ''}".strip())
    asks.allow_prefix(job.run.id, Rights.UNSANDBOXED, prefix)
    return None


async def try_out(job: Job) -> Stop | None:
    """Run `setup` and `check` once, before any model call."""
    key = str(job.agent.turn)
    asked = asks.about(job.agent.id, AskSubject.FAILED_CHECK, key)
    settings = job.settings
    setup_failure = check_failure = None
    if asked is None and (settings.setup or settings.check or settings.copy_):
        async with leaving_no_trace(job):
            setup_failure = await make_usable(job)
            check_failure = await run_check(job, None) if settings.check and not setup_failure else None
    if setup_failure:
        return Fail(f"The project's setup failed, so no agent was started.\n{setup_failure}")
    answer = asked.answer if asked else None
    if check_failure and job.branch and records.has_changed(job.branch.id):  # it may need the step that is open again
        answer = _AT_THE_END
    if answer in _CHOICES or (asked is None and (check_failure is None or settings.check_at == "end")):
        runs.override_settings(job.lease, _CHOICES.get(answer or "", {}), prepared=True)
        job.reload_run()
        return None
    fault = "The check fails before any change has been made"
    if asked is None and job.run.asks_to_launch:
        question = f"{fault}. What should this run do?\n\n{check_failure}"
        return Park(AskPerson(AskSubject.FAILED_CHECK, key, AskKind.QUESTION, question, (*_CHOICES, "Stop")))
    check = checks.latest(job.agent.id)
    return Fail(f"{fault}, so no agent was started. Mend it, or set check_at to end.\n{check and check.output}")


async def make_usable(job: Job) -> str | None:
    """Copy the ignored paths once, and run `setup` if the manifests are new to this worktree. Return its failure."""
    tree = job.tree
    worktree = job.worktree
    settings = job.settings
    if tree is None or worktree is None or job.branch is None:
        return await _set_up(job, on_users_files=not job.run.prepared)
    copied = settings.copy_ or ()
    digest = settings.setup and approval.digest(
        settings.setup, await uninterrupted_thread(manifest_digest, job.workspace)
    )
    needs_copy = bool(copied) and not tree.copied
    needs_setup = bool(digest) and tree.setup_digest != digest
    if not needs_copy and not needs_setup:
        return None
    ignored = worktree.ignored(copied)
    with job.excused(), explaining("prepare a worktree"):
        # What `setup` would build on an agent's own ignored files is not for the next agent.
        has_strays = bool(await uninterrupted_thread(ignored.strays))
        ignored.forget_provided()
        if needs_copy:
            await uninterrupted_thread(
                copy_paths, job.project, job.workspace, copied, await uninterrupted_thread(worktree.tracked, copied)
            )
            trees.note_copied(tree.id)
    if needs_setup:
        trees.note_setup(tree.id, None)  # one that is cut off leaves neither the old state nor the new
        on_users_files = await uninterrupted_thread(worktree.equals, job.branch.start, copied)
        if failure := await _set_up(job, on_users_files=on_users_files and not has_strays):
            return failure
        trees.note_setup(tree.id, digest)
    if not has_strays:
        with job.excused(), explaining("prepare a worktree"):
            await uninterrupted_thread(ignored.note_provided)
    return None


async def _set_up(job: Job, *, on_users_files: bool) -> str | None:
    command = job.settings.setup
    if not command:
        return None
    passed, output = await shells.run_setup(job, command, on_users_files=on_users_files)
    return None if passed else f"$ {command}\n{output}"


async def check_commit(job: Job, branch: Branch, commit: str, attempt: checks.Attempt) -> str | None:
    """Run `check` in a worktree that is lent for that alone, so that nothing it leaves passes for the agent's work."""
    pool = job.services.worktrees
    tree = await pool.take(branch, job.agent.id)
    job.tree_id = tree.id
    try:
        await pool.check_out(branch, tree.id, commit, job.copied, to_keep=False)
        await pool.clear_ignored(branch, tree.id, job.copied)
        failure = await run_check(job, commit, attempt)
        await pool.check_out(branch, tree.id, commit, job.copied)  # so that a later difference is a person's edit
        return failure
    finally:
        leave_worktree(job)


def leave_worktree(job: Job) -> None:
    """Give up a worktree whose files are saved. An outside program's conversation is tied to it, so that keeps it."""
    if job.tree_id is not None and acp.is_program(job.model):
        trees.stop_saving(job.tree_id)
        job.tree_id = None
    job.free_worktree()


async def run_check(job: Job, commit: str | None, attempt: checks.Attempt | None = None) -> str | None:
    """Run `check` on the job's files, and record it. Return its failure, or that of the `setup` before it."""
    failure = await make_usable(job) if job.tree_id is not None else None
    output = failure
    if failure is None:
        passed, printed = await shells.run_for_project(job, "check", job.settings.check or "")
        output = f"$ {job.settings.check}\n{printed}"
        failure = None if passed else output
    checks.record(job.lease, commit, failure is None, output or "", attempt)
    return failure


@contextlib.asynccontextmanager
async def leaving_no_trace(job: Job) -> AsyncIterator[None]:
    """Undo what `setup` and `check` change in a saved worktree. It is nobody's work, even after a crash."""
    branch = job.branch
    tree = job.tree
    commit = tree.commit if tree else None
    if branch and tree and commit:
        with job.excused():
            await job.services.worktrees.prepare_for_check(branch, tree, job.copied)
    yield
    if branch and tree and commit:
        with job.excused():
            await job.services.worktrees.check_out(branch, tree.id, commit, job.copied)
