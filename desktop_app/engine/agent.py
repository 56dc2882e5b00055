"""The agent loop. Each step is decided by what is stored, so starting, waking and recovering are one path."""

import asyncio

from desktop_app.common.errors import RetinueError
from desktop_app.domain.outcomes import Continue, Fail, Park, PauseRun, Stop
from desktop_app.domain.statuses import Pause
from desktop_app.engine.drivers.selection import Drivers
from desktop_app.engine.job import Job
from desktop_app.store.agents import outcomes
from desktop_app.store.db.errors import StoreError
from desktop_app.workspace.git import GitError


async def run(job: Job, drivers: Drivers) -> None:
    """Advance an agent until it settles or parks, and store how it stopped."""
    try:
        async with job.timed():
            stop = await _advance(job, drivers)
    except StoreError:
        raise
    except GitError as error:  # a person can mend the repository, and no work is lost meanwhile
        stop = Park(PauseRun(Pause.WORKSPACE, str(error)))
    except RetinueError as error:
        stop = Fail(str(error))
    outcomes.finish(job.lease, stop, job.running_seconds)


async def _advance(job: Job, drivers: Drivers) -> Stop:
    await drivers.begin(job)
    while isinstance(outcome := await drivers.choose(job).step(job), Continue):
        await asyncio.sleep(0)  # steps that never wait must not shut out a cancel
    return outcome
