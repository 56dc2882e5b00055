"""Makes a fork's refs when its first agent starts."""

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.engine.job import Job
from desktop_app.store.db.database import then_closing
from desktop_app.store.runs import forked_runs, runs
from desktop_app.workspace import fork_refs


async def begin(job: Job) -> None:
    """Make the branch of a fork that has none yet. The project is not tried, since the work may be half done."""
    branch = job.branch
    fork = forked_runs.of_run(job.run.id) if branch and not job.run.prepared else None
    if branch is None or fork is None or fork.tip is None:
        return
    with job.excused():
        await uninterrupted_thread(then_closing, fork_refs.make, fork, branch)
    runs.override_settings(job.lease, {}, prepared=True)
    job.reload_run()
