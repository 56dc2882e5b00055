"""Resumes the runs whose pause ends by itself: when their endpoint answers, or their quota is renewed."""

import asyncio
import logging

from desktop_app.config.settings import Settings
from desktop_app.domain.statuses import Pause
from desktop_app.engine.drivers.model.endpoints import Endpoints
from desktop_app.store.agents import models
from desktop_app.store.db.database import now
from desktop_app.store.runs import runs

log = logging.getLogger(__name__)
FIRST_WAIT = 2.0
LONGEST_WAIT = 15.0


async def resume_when_reachable(run_id: str, endpoints: Endpoints) -> None:
    wait = FIRST_WAIT
    while True:
        await asyncio.sleep(wait)
        run = runs.get(run_id)
        if runs.is_finished(run_id) or not (run.pause == Pause.NETWORK or run.resumes_at):
            return
        if run.resumes_at and now() >= run.resumes_at:
            log.info("The quota of run %s is renewed", run_id)
            runs.resume(run_id, only=Pause.QUOTA)
            return
        if run.resumes_at:  # in short naps, since a long one would not count the time that the machine sleeps
            wait = min(LONGEST_WAIT, run.resumes_at - now())
            continue
        endpoint = await endpoints.get(Settings.of_run(run.settings).route(models.model_that_paused(run)))
        if await endpoint.provider.answers():
            log.info("The endpoint of run %s answers again", run_id)
            runs.resume(run_id, only=Pause.NETWORK)
            return
        wait = min(LONGEST_WAIT, wait * 1.5)
