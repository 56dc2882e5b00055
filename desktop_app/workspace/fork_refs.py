"""Gives a fork refs of its own for all that it has from its source, so that the source can be deleted."""

from desktop_app.store.agents import entries
from desktop_app.store.db.tables import Branch, Fork
from desktop_app.store.runs import forked_runs, runs
from desktop_app.workspace import locations
from desktop_app.workspace.git import GitError, submodules
from desktop_app.workspace.git.plumbing import commits, gc


def make(fork: Fork, branch: Branch) -> None:
    """Pin a fork's commits, and make its branch. This can be cut off and begun again, until the fork has started."""
    assert fork.tip is not None
    repository = locations.repository(branch)
    agent = forked_runs.forked_agent(fork.run_id)
    files = agent.incoming
    earlier = [entry.commit for entry in entries.history(agent.id) if entry.commit]
    starts = [commit for start in locations.starts_of(branch) for commit in start if commit]
    needed = [fork.tip, *filter(None, [files]), *starts]
    with gc.paused(repository):
        present = commits.existing(repository.git, [*needed, *earlier])
        if not present.issuperset(needed):
            raise GitError("The files that this fork starts from are no longer in the repository. Delete the fork.")
        snapshots = [commit for commit in dict.fromkeys([files or fork.tip, *earlier]) if commit in present]
        inherited = commits.commit_tree(repository.git, f"{fork.tip}^{{tree}}", snapshots, "Snapshots")
        repository.pin({"tip": fork.tip, "inherited": inherited} | {f"starts/{commit}": commit for commit in starts})
    source = runs.find(fork.source_run_id or "")
    if source and source.branch_id:
        submodules.copy_pins(repository, source.branch_id)
    if files:
        repository.share(files)
    if repository.tip(branch.ref) is None:
        repository.move(branch.ref, fork.tip, None)
