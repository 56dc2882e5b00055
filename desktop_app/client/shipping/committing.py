"""Makes an ordinary branch of a run's changes, on the user's own commit."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from enum import StrEnum

from desktop_app.client.changes import review
from desktop_app.client.changes.applying import ChangedSinceError
from desktop_app.client.queries import reading
from desktop_app.common.errors import RetinueError
from desktop_app.store.db.tables import Branch, Run
from desktop_app.store.engines.node import here
from desktop_app.store.git import branches, pull_requests
from desktop_app.store.runs import runs
from desktop_app.workspace import free_worktrees, locations, run_branch
from desktop_app.workspace.git import Repository
from desktop_app.workspace.git.plumbing import commits, gc, references
from desktop_app.workspace.git.plumbing.program import exclusively, explaining
from desktop_app.workspace.shipping import drafts, hooks, ordinary_branch, project_commands, worktrees
from desktop_app.workspace.shipping.drafts import NeedsFilesError
from desktop_app.workspace.shipping.hooks import HookRefusedError, HooksNeedTrustError
from desktop_app.workspace.shipping.ordinary_branch import Plan
from desktop_app.workspace.shipping.worktrees import Progress

__all__ = ["Committed", "HookRefusedError", "HookUse", "HooksNeedTrustError", "NeedsFilesError", "Options", "commit"]


class HookUse(StrEnum):
    SANDBOXED = "sandboxed"
    TRUSTED = "trusted"  # outside the sandbox, as a person has asked
    SKIPPED = "skipped"


@dataclass(frozen=True, slots=True)
class Options:
    single: bool = False  # one commit for all
    message: str = ""  # of that one
    onto: str | None = None  # in place of the commit that the run began from
    hooks: HookUse = HookUse.SANDBOXED
    shown: str | None = None  # the run's tip that the person looked at; no other is committed


@dataclass(frozen=True, slots=True)
class Committed:
    branch: str
    tip: str
    base: str
    added: int  # the commits that the branch has gained
    left_out: tuple[str, ...]  # uncommitted and untracked files that the agents saw

    def __str__(self) -> str:
        if not self.added:
            return f"{self.branch} already has all of the run's changes."
        return f"Made {self.added:,} commit{'s' * (self.added != 1)} on {self.branch}. Your checkout is as it was."


def no_progress(sentence: str) -> None:
    pass


def commit(agent_id: str, name: str, options: Options | None = None, progress: Progress = no_progress) -> Committed:
    """Make the branch, or bring it up to date. Commits that were pushed, or that a person added, stay as they are."""
    options = options or Options()
    run, branch = at_home(agent_id)
    repository = locations.repository(branch)
    with _alone(branch):
        source, plan = _plan(run, branch, name.strip(), options)
        tip = _commit_each(run, branch, plan, options.hooks, progress)
        added = 0
        if tip != plan.tip:
            run_branch.refuse_if_checked_out(branch, plan.ref)
            added = int(repository.git.line("rev-list", "--count", tip, f"^{plan.base}", f"^{plan.tip or plan.base}"))
            references.move(repository, plan.ref, tip, plan.tip)  # never through a cluster's remote
            branches.announce(branch.id)
        return Committed(plan.name, tip, plan.base, added, tuple(drafts.left_out(repository, source, plan.base)))


def proposed_name(agent_id: str) -> str:
    """Give the name that the run was last committed under, or else a free one like that of its own branch."""
    _, branch = at_home(agent_id)
    if earlier := pull_requests.of_branch(branch.id):
        return str(earlier[0].branch)
    taken = {ref.split("/")[2] for ref in Repository.refs(locations.repository(branch), "refs/heads/")}
    name = branch.name.removeprefix("retinue/")
    candidates = (name, *(f"{name}-{number}" for number in range(2, len(taken) + 3)))
    return next(each for each in candidates if each not in taken)


def at_home(agent_id: str) -> tuple[Run, Branch]:
    branch = review.live_branch(agent_id)
    if branch.node != here():
        raise RetinueError(f"This run's workspace is on {branch.node}: do this there.")
    return runs.get(reading.run_id_of(agent_id)), branch


@contextmanager
def _alone(branch: Branch) -> Iterator[None]:
    repository = locations.repository(branch)
    lock = repository.private_dir / "locks" / f"commit-{branch.id}"
    with explaining("commit the run"), exclusively(lock), gc.paused(repository):
        yield


def _plan(run: Run, branch: Branch, name: str, options: Options) -> tuple[str, Plan]:
    free_worktrees.save_all_edits(branch)
    source = run_branch.require_tip(branch)
    if options.shown not in (None, source):
        raise ChangedSinceError(branch)
    message = options.message.replace("\0", "").strip()
    title = reading.require(run.id).name
    single = options.single or bool(message)
    return source, ordinary_branch.plan(branch, source, name, title, single=single, message=message, onto=options.onto)


def _commit_each(run: Run, branch: Branch, plan: Plan, use: HookUse, progress: Progress) -> str:
    """Make the commits that no earlier try has made, and return the last."""
    repository = locations.repository(branch)
    earlier = pull_requests.made_for(pull_requests.find(branch.id, plan.name))
    still_there = commits.existing(repository.git, [each.commit for each in earlier]) if earlier else set()
    known = {each.key: each.commit for each in earlier if each.commit in still_there}
    tip = plan.onto
    is_ready = False
    checker = None
    with ExitStack() as stack:
        for number, change in enumerate(plan.changes, 1):
            key = ordinary_branch.key_of(tip, change, skips_hooks=False)
            if use == HookUse.SKIPPED and key not in known:
                key = ordinary_branch.key_of(tip, change, skips_hooks=True)
            if key in known:
                tip = known[key]
                continue
            if not is_ready:
                run_branch.refuse_if_checked_out(branch, plan.ref)
                ordinary_branch.require_identity(repository)
                checker = stack.enter_context(_hooks(run, branch, plan, use, progress))
                is_ready = True
            progress(f"Committing {number} of {len(plan.changes)}: {change.message.partition(chr(10))[0]}")
            tip = ordinary_branch.commit(repository, plan, tip, change, checker)
            repository.pin({f"committed/{tip}": tip, f"drafts/{change.new}": change.new})
            made = pull_requests.Made(tip, key, plan.base, change.new, list(change.sources))
            pull_requests.note_commit(branch.id, run.id, plan.name, made)
            if checker:
                checker.after(tip)
    return tip


@contextmanager
def _hooks(run: Run, branch: Branch, plan: Plan, use: HookUse, progress: Progress) -> Iterator[hooks.Hooks | None]:
    repository = locations.repository(branch)
    folder = hooks.folder_of(repository)
    names = hooks.present(folder, (*hooks.BEFORE, hooks.AFTER))
    if use == HookUse.SKIPPED or not names:
        yield None
        return
    result = plan.changes[-1].new
    if use == HookUse.SANDBOXED and not project_commands.is_sandboxed(run):
        changed = (file.path for file in repository.changes(plan.base, result))
        raise hooks.asking_for_trust("This run has no sandbox.", names, changed)
    with worktrees.borrowed(branch, run, run_branch.require_tip(branch), progress) as commands:
        yield hooks.Hooks(commands, folder, plan.name, confined=use == HookUse.SANDBOXED)
