"""The project's own commands, `setup` and `check`: their approval, their first trial, and running them."""

import contextlib
import hashlib
from collections.abc import AsyncIterator

from desktop_app.common.threads import uninterrupted_thread as blocking
from desktop_app.domain.asks import AskKind, AskState, Rights
from desktop_app.engine.commands import shells
from desktop_app.engine.job import Job
from desktop_app.store.agents import asks, transitions
from desktop_app.store.db.database import transaction
from desktop_app.store.git import branches, trees
from desktop_app.store.runs import runs
from desktop_app.workspace.git.plumbing.program import explaining
from desktop_app.workspace.project import copy_paths, manifest_digest

_CHOICES = {"Go on without the check": {"check": ""}, "Check at the end": {"check_at": "end"}}
_APPROVED_AT_LAUNCH = "setup and check"


def take_remembered_settings(job: Job) -> None:
    stored = job.run.settings
    remembered = branches.remembered(job.run.workspace) or {}
    if changes := {key: value for key, value in remembered.items() if key not in stored["given"]}:
        _configure(job, changes)


def commands_approved(job: Job) -> bool:
    """Outside a sandbox, `setup` and `check` run code that agents wrote, so a person allows them first, once."""
    commands = "\n".join(filter(None, [job.settings.setup, job.settings.check]))
    prefix = f"{_APPROVED_AT_LAUNCH} {_digest(commands)}"
    if not commands or job.sandboxed or asks.is_allowed(job.run, Rights.UNSANDBOXED, prefix):
        return True
    ask_id = f"retinue:{prefix}:{job.agent.turn}"
    ask = asks.about(job.agent.id, ask_id)
    if ask is None:
        text = f"# The project's own commands, which will run on the agents' work\n{commands}"
        asks.block(job.agent, ask_id, AskKind.COMMAND, text, rights=Rights.UNSANDBOXED)
    elif ask.state == AskState.ALLOWED:
        asks.allow_prefix(job.run.id, Rights.UNSANDBOXED, prefix)
        return True
    else:
        denied = "With no sandbox, setup and check need approval, and they were denied."
        transitions.fail(job.lease, f"{denied} {ask.answer or ''}".strip())
    return False


async def try_out(job: Job) -> bool:
    """Run `setup` and `check` once, before any model call."""
    question_id = f"retinue:check:{job.agent.turn}"
    asked = asks.about(job.agent.id, question_id)
    settings = job.settings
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


async def make_usable(job: Job) -> str | None:
    """Copy the ignored paths once, and run `setup` if the manifests are new to this worktree. Return its failure."""
    tree = job.tree
    worktree = job.worktree
    settings = job.settings
    if tree is None or worktree is None or job.branch is None:
        return await _set_up(job, on_users_files=not job.run.prepared)
    copied = settings.copy_ or ()
    digest = settings.setup and _digest(settings.setup, await blocking(manifest_digest, job.workspace))
    needs_copy = bool(copied) and not tree.copied
    needs_setup = bool(digest) and tree.setup_digest != digest
    if not needs_copy and not needs_setup:
        return None
    ignored = worktree.ignored(copied)
    with job.excused(), explaining("prepare a worktree"):
        # What `setup` would build on an agent's own ignored files is not for the next agent.
        has_strays = bool(await blocking(ignored.strays))
        ignored.forget_provided()
        if needs_copy:
            await blocking(copy_paths, job.project, job.workspace, copied, await blocking(worktree.tracked, copied))
            trees.change(tree, copied=True)
    if needs_setup:
        trees.change(tree, setup_digest=None)  # one that is cut off leaves neither the old state nor the new
        on_users_files = await blocking(worktree.equals, job.branch.start, copied)
        if failure := await _set_up(job, on_users_files=on_users_files and not has_strays):
            return failure
        trees.change(tree, setup_digest=digest)
    if not has_strays:
        with job.excused(), explaining("prepare a worktree"):
            await blocking(ignored.note_provided)
    return None


async def _set_up(job: Job, *, on_users_files: bool) -> str | None:
    command = job.settings.setup
    if not command:
        return None
    passed, output = await shells.run_setup(job, command, on_users_files=on_users_files)
    return None if passed else f"$ {command}\n{output}"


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


@contextlib.asynccontextmanager
async def leaving_no_trace(job: Job) -> AsyncIterator[None]:
    """For a worktree that is saved. What `setup` and `check` change in it is nobody's work, even after a crash."""
    branch = job.branch
    tree = job.tree
    commit = tree.commit if tree else None
    if branch and tree and commit:
        with job.excused():
            await job.services.worktrees.prepare_for_check(branch, tree, job.settings.copy_ or ())
    yield
    if branch and tree and commit:
        with job.excused():
            await job.services.worktrees.check_out(branch, tree, commit, job.settings.copy_ or ())


@transaction
def _configure(job: Job, values: dict[str, str], **run: bool) -> None:
    transitions.hold(job.lease)
    stored = runs.get(job.run.id).settings
    runs.configure(job.run.id, settings=stored | {"values": stored["values"] | values}, **run)
    job.reload_run()


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:16]
