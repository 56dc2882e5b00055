"""Moving changes between a run's branch and the user's files. These calls run git."""

from desktop_app.client.changes import review
from desktop_app.client.plans import progress
from desktop_app.client.queries import reading
from desktop_app.client.views import AppliedView
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import Settings
from desktop_app.store.db.tables import Application, Branch
from desktop_app.store.engines.node import here
from desktop_app.store.git import authorship, branches
from desktop_app.store.runs import runs
from desktop_app.workspace import free_worktrees, locations, run_branch
from desktop_app.workspace.git import Applied, Repository
from desktop_app.workspace.git.merge import applying, merging
from desktop_app.workspace.git.plumbing import commits, gc


class ChangedSinceError(RetinueError):
    def __init__(self, branch: Branch) -> None:
        super().__init__(f"Nothing was done, since {branch.name} has changed. Look at it once more.")


def apply(agent_id: str, *, shown: str | None = None, markers: bool = False, may_delete: bool = False) -> AppliedView:
    """Merge the run's branch into the user's files, uncommitted.

    Nothing changes on a conflict, unless `markers`, or if a file would go that git does not hold, unless `may_delete`.
    `shown` is the tip that the person looked at, and no other is applied.
    """
    branch = at_home(review.live_branch(agent_id))
    free_worktrees.save_all_edits(branch)
    tip = run_branch.require_tip(branch)
    if shown not in (None, tip):
        raise ChangedSinceError(branch)
    if tip == branch.base:
        return AppliedView((), ())
    applied = locations.repository(branch).apply(
        branch.base, tip, markers=markers, may_delete=may_delete, start=branch.start
    )
    if applied.receipt:
        authorship.note_application(branch, tip, applied.receipt.before, applied.receipt.after)
        if not branches.is_in_use(branch.id):
            free_worktrees.remove(branch)
    return _view(applied, tip)


def undo(agent_id: str, *, markers: bool = False) -> AppliedView:
    """Take the latest apply back out of the user's files. A conflict changes nothing, unless `markers`."""
    branch = branches.of_run(runs.get(reading.run_id_of(agent_id)))
    applications = authorship.applications(branch.id) if branch else []
    if branch is None or not applications:
        raise RetinueError("This run has no apply to take back.")
    latest = applications[-1]
    repository = locations.repository(at_home(branch))
    taken = applying.take_back(repository, applying.Receipt(latest.before, latest.after), markers=markers)
    if taken.receipt:
        authorship.drop_application(latest, **_without(branch, repository, latest))
        spent = (latest.after, taken.receipt.before, taken.receipt.after)
        Repository.delete_refs(repository, [f"{repository.pin_prefix}applied/{commit}" for commit in spent])
        progress.refresh_branch(branch.id)
    return _view(taken)


def update(agent_id: str) -> AppliedView:
    """Bring the checkout's newer changes into the run's branch. A conflict changes nothing."""
    branch = at_home(review.live_branch(agent_id))
    run = runs.get(reading.run_id_of(agent_id))
    free_worktrees.save_all_edits(branch)
    return _view(run_branch.take_in(branch, run.included, Settings.of_run(run.settings).copy_ or ()))


def _without(branch: Branch, repository: Repository, application: Application) -> branches.BranchFields:
    """Give the branch's `base`, and perhaps its `start`, once an apply has been taken back."""
    tip = commits.commit_id(repository.git, f"{application.after}^")
    if branch.base == tip or branch.discarded:
        return {"base": application.base}
    with gc.paused(repository):  # it has since taken in the user's files, with this apply in them
        tree = merging.reverted(repository, branch.base, application.base, tip)
        base = commits.commit_tree(
            repository.git, commits.trees_of(repository.git, tree)[0], [application.base], "Your files"
        )
        repository.pin({f"starts/{base}": base})
    return {"base": base, "start": base}


def at_home(branch: Branch) -> Branch:
    if branch.node != here():
        instead = f", or fetch {branch.name} from {branch.remote}" if branch.remote else ""
        raise RetinueError(f"This run's workspace is on {branch.node}: do this there{instead}.")
    return branch


def _view(applied: Applied, tip: str | None = None) -> AppliedView:
    return AppliedView(applied.files, applied.conflicts, applied.unheld, tip)
