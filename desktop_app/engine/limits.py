"""What is checked before an agent spends or changes anything."""

import shutil
from pathlib import Path

from desktop_app.common import paths
from desktop_app.domain.statuses import Pause, Status
from desktop_app.engine import spending
from desktop_app.engine.job import Job
from desktop_app.store.agents import transitions
from desktop_app.store.db import disk
from desktop_app.store.runs import runs

LEAST_FREE_BYTES = 2**20


def may_act(job: Job) -> bool:
    """Parks the agent if its run is paused, or has to be."""
    job.reload_run()
    if job.leaving:
        transitions.park(job.lease, Status.PENDING)
        return False
    if job.run.pause is not None and runs.park_if_paused(job.lease):
        return False
    if job.worktree and not job.worktree.is_complete():  # its next runner rebuilds it
        transitions.park(job.lease, Status.PENDING)
        return False
    folder = job.workspace
    if not folder.is_dir():
        runs.park_paused(job.lease, Pause.WORKSPACE, f"The workspace {folder} is gone. Put it back, then resume.")
        return False
    for folder in (paths.data_folder(), job.workspace):
        if _is_full(folder):
            runs.park_paused(job.lease, Pause.DISK, disk.full_reason(folder))
            return False
    return True


def may_spend(job: Job) -> bool:
    if not may_act(job):
        return False
    if reason := spending.reason_to_pause(job):
        runs.park_paused(job.lease, Pause.BUDGET, reason)
        return False
    return True


def _is_full(folder: Path) -> bool:
    usage = shutil.disk_usage(folder)
    return usage.total > 0 and usage.free < LEAST_FREE_BYTES  # some network file systems report no sizes
