"""Withdraws a run's audit and its last check once a person has changed the files that they were of."""

from desktop_app.domain.verification import VerificationState
from desktop_app.store.agents import queries, verifications
from desktop_app.store.engines.node import here
from desktop_app.store.git import branches, checks
from desktop_app.store.runs import runs
from desktop_app.store.undo import undos
from desktop_app.workspace import locations
from desktop_app.workspace.git import Repository
from desktop_app.workspace.git.plumbing import commits


def withdraw(branch_id: str) -> None:
    """Compare the branch with what its latest run judged. Commits by hand leave no other trace."""
    branch = branches.get(branch_id)
    sharing = [run for run in map(runs.get, branches.run_ids(branch.id)) if not run.discarded]
    if not sharing or branch.node != here() or branches.is_in_use(branch.id):
        return
    root = queries.get(max(sharing, key=lambda run: run.created_at).id)
    audit = verifications.latest(root.id)
    if verifications.state_of(root, audit) != VerificationState.VERIFIED:
        audit = None
    check = checks.latest(root.id)
    has_passed = check is not None and check.passed
    repository = locations.repository(branch)
    tip = repository.tip(branch.ref) if audit or has_passed else None
    if tip is None:
        return
    if audit and audit.commit and _has_new_work(repository, audit.commit, tip):
        undos.withdraw_audit(audit)
    if has_passed and not commits.has_same_files(repository.git, tip, branch.checked):
        undos.withdraw_checks(root.id)


def _has_new_work(repository: Repository, audited: str, tip: str) -> bool:
    """Tell whether the work has changed. A merge of the user's own files does not change it."""
    git = repository.git
    if commits.has_same_files(git, tip, audited):
        return False
    listing = ("rev-list", "--first-parent", "--no-merges", "-1", f"{audited}...{tip}")
    return not commits.existing(git, [audited]) or bool(git.line(*listing))
