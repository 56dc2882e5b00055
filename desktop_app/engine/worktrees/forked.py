"""Makes a fork's refs when its first agent starts. Any step here can be cut off and begun again."""

from collections.abc import Sequence

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.engine.job import Job
from desktop_app.store.agents import entries
from desktop_app.store.db.tables import Branch
from desktop_app.store.runs import forked_runs, runs
from desktop_app.workspace import locations
from desktop_app.workspace.git import GitError
from desktop_app.workspace.git.plumbing import commits, gc


async def begin(job: Job) -> None:
    """Make the branch of a fork that has none yet. The project is not tried, since the work may be half done."""
    branch = job.branch
    fork = forked_runs.of_run(job.run.id) if branch and not job.run.prepared else None
    if branch is None or fork is None or fork.tip is None:
        return
    agent = forked_runs.forked_agent(job.run.id)
    earlier = [entry.commit for entry in entries.history(agent.id) if entry.commit]
    with job.excused():
        await uninterrupted_thread(_make_refs, branch, fork.tip, agent.incoming, earlier)
    runs.override_settings(job.lease, {}, prepared=True)
    job.reload_run()


def _make_refs(branch: Branch, tip: str, files: str | None, earlier: Sequence[str]) -> None:
    """Pin all that the fork has from its source, so that the source can be deleted."""
    repository = locations.repository(branch)
    starts = [commit for start in locations.starts_of(branch) for commit in start if commit]
    needed = [tip, *filter(None, [files]), *starts]
    with gc.paused(repository):
        present = commits.existing(repository.git, [*needed, *earlier])
        if not present.issuperset(needed):
            raise GitError("The files that this fork starts from are no longer in the repository. Delete the fork.")
        snapshots = [commit for commit in dict.fromkeys([files or tip, *earlier]) if commit in present]
        inherited = commits.commit_tree(repository.git, f"{tip}^{{tree}}", snapshots, "Snapshots")
        repository.pin({"tip": tip, "inherited": inherited} | {f"starts/{commit}": commit for commit in starts})
    if files:
        repository.share(files)
    if repository.tip(branch.ref) is None:
        repository.move(branch.ref, tip, None)
