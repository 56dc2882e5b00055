"""Resumes the runs that were paused for the network, once their endpoint answers."""

import asyncio
import logging

from desktop_app.config.settings import Settings
from desktop_app.domain.statuses import Pause
from desktop_app.engine.drivers.model.endpoints import Endpoints
from desktop_app.store.agents import models
from desktop_app.store.runs import runs

log = logging.getLogger(__name__)
FIRST_WAIT = 2.0
LONGEST_WAIT = 15.0


async def resume_when_reachable(run_id: str, endpoints: Endpoints) -> None:
    wait = FIRST_WAIT
    while True:
        await asyncio.sleep(wait)
        run = runs.get(run_id)
        if run.pause != Pause.NETWORK or runs.is_finished(run_id):
            return
        endpoint = await endpoints.get(Settings.of_run(run.settings).route(models.model_that_paused(run)))
        if await endpoint.provider.answers():
            log.info("The endpoint of run %s answers again", run_id)
            runs.resume(run_id, only=Pause.NETWORK)
            return
        wait = min(LONGEST_WAIT, wait * 1.5)
