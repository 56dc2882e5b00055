"""Makes an ordinary branch of a run's changes, on the user's own commit."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum

from desktop_app.client.changes import applying, review
from desktop_app.client.changes.applying import ChangedSinceError
from desktop_app.client.queries import reading
from desktop_app.store.db.tables import Branch, Run
from desktop_app.store.git import branches, pull_requests
from desktop_app.store.runs import runs
from desktop_app.workspace import free_worktrees, locations, run_branch, undo_moves
from desktop_app.workspace.git import Repository
from desktop_app.workspace.git.plumbing import commits, gc, references
from desktop_app.workspace.git.plumbing.program import exclusively, explaining
from desktop_app.workspace.shipping import drafts, hooks, ordinary_branch, project_commands, worktrees
from desktop_app.workspace.shipping.hooks import HookRefusedError, HooksNeedTrustError
from desktop_app.workspace.shipping.ordinary_branch import Plan
from desktop_app.workspace.shipping.own_programs import RefusedError
from desktop_app.workspace.shipping.worktrees import Progress, no_progress

__all__ = [
    "ChangedSinceError",
    "Committed",
    "HookRefusedError",
    "HookUse",
    "HooksNeedTrustError",
    "Options",
    "Preview",
    "RefusedError",
]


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

    def of(self, preview: "Preview") -> "Options":
        return replace(self, shown=preview.source)


@dataclass(frozen=True, slots=True)
class Preview:
    branch: str
    source: str  # the run's tip
    base: str
    subjects: tuple[str, ...]  # of the commits that the branch gains
    left_out: tuple[str, ...]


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


def preview(agent_id: str, name: str, options: Options) -> Preview:
    """Say what `commit` would do, or raise why it could not."""
    run, branch = at_home(agent_id)
    with explaining("commit the run"), gc.paused(locations.repository(branch)):
        source, plan = _plan(run, branch, name.strip(), options)
        tip, first = _made_already(branch, plan, options.hooks)
        is_current = first == len(plan.changes) and tip == plan.tip
        subjects = () if is_current else tuple(change.message.partition("\n")[0] for change in plan.changes)
        left_out = tuple(drafts.left_out(locations.repository(branch), source, plan.base))
        return Preview(plan.name, source, plan.base, subjects, left_out)


def commit(agent_id: str, name: str, options: Options | None = None, progress: Progress = no_progress) -> Committed:
    """Make the branch, or bring it up to date. Commits that were pushed, or that a person added, stay as they are."""
    options = options or Options()
    run, branch = at_home(agent_id)
    repository = locations.repository(branch)
    with alone(branch):
        worktrees.take_back(branch, run)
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
    branch = applying.at_home(review.live_branch(agent_id))
    return runs.get(reading.run_id_of(agent_id)), branch


@contextmanager
def alone(branch: Branch) -> Iterator[None]:
    repository = locations.repository(branch)
    lock = repository.private_dir / "locks" / f"commit-{branch.id}"
    with explaining("commit the run"), exclusively(lock), gc.paused(repository):
        yield


def _plan(run: Run, branch: Branch, name: str, options: Options) -> tuple[str, Plan]:
    undo_moves.finish_pending(branch)
    free_worktrees.save_all_edits(branch)
    source = run_branch.require_tip(branch)
    if options.shown not in (None, source):
        raise ChangedSinceError(branch)
    message = options.message.replace("\0", "").strip()
    title = reading.require(run.id).name
    single = options.single or bool(message)
    return source, ordinary_branch.plan(branch, source, name, title, single=single, message=message, onto=options.onto)


def _made_already(branch: Branch, plan: Plan, use: HookUse) -> tuple[str, int]:
    """Find the last of the plan's commits that an earlier try has made, and count them."""
    earlier = pull_requests.made_for(pull_requests.find(branch.id, plan.name))
    still_there = commits.existing(locations.repository(branch).git, [each.commit for each in earlier])
    known = {each.key: each.commit for each in earlier if each.commit in still_there}
    tip = plan.onto
    for number, change in enumerate(plan.changes):
        # One that no hook has seen counts if hooks are skipped again, or if the branch has it.
        unchecked = known.get(ordinary_branch.key_of(tip, change, skips_hooks=True))
        stands = unchecked and plan.tip and commits.is_ancestor(locations.repository(branch).git, unchecked, plan.tip)
        checked = known.get(ordinary_branch.key_of(tip, change, skips_hooks=False))
        found = unchecked if stands else checked or (unchecked if use == HookUse.SKIPPED else None)
        if found is None:
            return tip, number
        tip = found
    return tip, len(plan.changes)


def _commit_each(run: Run, branch: Branch, plan: Plan, use: HookUse, progress: Progress) -> str:
    """Make the commits that no earlier try has made, and return the last."""
    repository = locations.repository(branch)
    tip, first = _made_already(branch, plan, use)
    if first == len(plan.changes):
        return tip
    run_branch.refuse_if_checked_out(branch, plan.ref)
    ordinary_branch.require_identity(repository)
    span = (plan.base, plan.changes[-1].new)
    with hooks_for(run, branch, plan.name, span, (*hooks.BEFORE, hooks.AFTER), use, progress) as checker:
        for number, change in enumerate(plan.changes[first:], first + 1):
            subject = change.message.partition("\n")[0]
            progress(f"Committing {number} of {len(plan.changes)}: {subject}")
            key = ordinary_branch.key_of(tip, change, skips_hooks=use == HookUse.SKIPPED)
            tip = ordinary_branch.commit(repository, plan, tip, change, checker)
            repository.pin({f"committed/{tip}": tip, f"drafts/{change.new}": change.new})
            made = pull_requests.Made(tip, key, plan.base, change.new, list(change.sources))
            pull_requests.note_commit(branch.id, run.id, plan.name, made)
            if checker:
                checker.after(tip)
    return tip


@contextmanager
def hooks_for(
    run: Run, branch: Branch, name: str, span: tuple[str, str], wanted: Sequence[str], use: HookUse, progress: Progress
) -> Iterator[hooks.Hooks | None]:
    """Give a worktree to run the `wanted` hooks in, for the branch `name`, or None if none of them is to run."""
    repository = locations.repository(branch)
    folder = hooks.folder_of(repository)
    names = hooks.present(folder, wanted)
    if use == HookUse.SKIPPED or not names:
        yield None
        return
    if use == HookUse.SANDBOXED and not project_commands.is_sandboxed(run):
        changed = (file.path for file in repository.changes(*span))
        raise hooks.asking_for_trust("This run has no sandbox.", names, changed)
    with worktrees.borrowed(branch, run, run_branch.require_tip(branch), progress) as commands:
        yield hooks.Hooks(commands, folder, name, confined=use == HookUse.SANDBOXED)
