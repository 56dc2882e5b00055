"""What is checked before an agent spends or changes anything."""

import shutil
from pathlib import Path

from desktop_app.common import paths
from desktop_app.domain.outcomes import (
    Park,
    PauseRun,
    Requeue,
)
from desktop_app.domain.statuses import Pause
from desktop_app.engine import spending
from desktop_app.engine.job import Job
from desktop_app.store.db import disk

LEAST_FREE_BYTES = 2**20


def before_acting(job: Job) -> Park | None:
    """Say why the agent must park before it changes anything, if it must."""
    job.reload_run()
    if job.run.pause is not None and not job.leaving:
        return Park(PauseRun())
    if job.leaving or (job.worktree and not job.worktree.is_complete()):  # which its next runner rebuilds
        return Park(Requeue())
    workspace = job.workspace
    if not workspace.is_dir():
        return Park(PauseRun(Pause.WORKSPACE, f"The workspace {workspace} is gone. Put it back, then resume."))
    for folder in (paths.data_folder(), workspace):
        if _is_full(folder):
            return Park(PauseRun(Pause.DISK, disk.full_reason(folder)))
    return None


def before_spending(job: Job) -> Park | None:
    """Say why the agent must park before it asks a model, if it must."""
    if park := before_acting(job):
        return park
    reason = spending.reason_to_pause(job)
    return Park(PauseRun(Pause.BUDGET, reason)) if reason else None


def _is_full(folder: Path) -> bool:
    usage = shutil.disk_usage(folder)
    return usage.total > 0 and usage.free < LEAST_FREE_BYTES  # some network file systems report no sizes
