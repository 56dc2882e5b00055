"""Getting one reply from a model, through retries, cooldowns and pauses."""

import dataclasses
import logging
import random
import time
from collections import Counter
from collections.abc import Iterable

from desktop_app.config.endpoints import KEY_VARIABLE, provider_of
from desktop_app.domain.outcomes import (
    Fail,
    Park,
    PauseRun,
    Stop,
)
from desktop_app.domain.statuses import Pause
from desktop_app.engine import limits, logs, spending
from desktop_app.engine.drivers.model.endpoints import Endpoint
from desktop_app.engine.job import Job
from desktop_app.providers import history, pricing
from desktop_app.providers.protocol import ErrorKind, ProviderError, Request, Response
from desktop_app.store.agents import journal, models
from desktop_app.store.engines.node import here

log = logging.getLogger(__name__)
FIRST_BACKOFF = 0.5
LONGEST_BACKOFF = 30.0
TRIES = {ErrorKind.TRANSIENT: 9, ErrorKind.UNREACHABLE: 5}
MOST_COOLDOWNS = 15
LONGEST_RETRY_AFTER = 600.0


async def endpoint_of(job: Job) -> Endpoint:
    job.own_model = models.own_model(job.agent.id)  # a person may have changed it
    with job.excused():
        return await job.services.endpoints.get(job.settings.route(job.model))


async def window_of(job: Job) -> int | None:
    """Find the context size in tokens of the model that the next request goes to."""
    endpoint = await endpoint_of(job)
    name = job.model.partition(":")[2]
    stated = job.settings.context_window if endpoint.route.provider == provider_of(job.settings.model) else None
    known = min(filter(None, [stated, endpoint.windows.get(name)]), default=None)
    return known or pricing.context_window(name, endpoint.route.address, endpoint.route.provider)


async def ask(job: Job, request: Request, activity: str = "") -> Response | Stop:
    """Get one reply, or say what stops the agent instead. Raise ProviderError for an overflow alone.

    Each try goes to the model that the agent has by then, whichever the request names.
    """
    failures: Counter[ErrorKind] = Counter()
    tried = None
    replies_before = 0
    while True:
        endpoint = await endpoint_of(job)
        if park := limits.before_spending(job):
            return park
        if endpoint.route != job.settings.route(job.model):  # the run's settings have changed
            continue
        if endpoint is not tried:
            tried = endpoint
            replies_before = endpoint.replies
            failures.clear()
        seconds = endpoint.cooling_for
        if seconds > 0:
            await job.rest(
                seconds + random.uniform(0, min(1 + seconds / 4, 5)), "The server has asked us to slow down."
            )
            continue
        job.show(activity)
        key = endpoint.key
        model = job.model
        name = model.partition(":")[2]
        author = f"{model} {endpoint.route.address}"
        fitted = dataclasses.replace(
            request,
            model=name,
            history=history.for_model(request.history, author),
            effort=job.agent.effort or job.role.effort or job.settings.effort,
            max_reply_tokens=job.settings.max_reply_tokens,
        )
        asked_at = time.monotonic()
        try:
            response = await endpoint.provider.respond(fitted, _ignore if activity else job.show_streamed)
        except ProviderError as error:
            log.warning("Agent %s: %s", job.agent.id, error)
            _count_unused(job, model, endpoint, filter(None, [error.partial, *error.probes]))
            if error.kind == ErrorKind.OVERFLOW:
                if error.window:
                    endpoint.windows[name] = error.window
                raise
            if error.kind == ErrorKind.KEY:
                with job.excused():
                    await job.services.endpoints.note_refusal(endpoint, key)
                if endpoint.key != key:
                    continue
            failures[error.kind] += 1
            if stop := await _recover(job, endpoint, error, failures[error.kind], endpoint.replies > replies_before):
                return stop
        else:
            endpoint.note_reply()
            _count_unused(job, model, endpoint, response.probes)
            reply = history.signed(response.reply, author)
            usage = spending.priced(job, model, endpoint.route, response.usage, response.cache_writes)
            return dataclasses.replace(response, reply=reply, usage=usage, seconds=time.monotonic() - asked_at)


def _count_unused(job: Job, model: str, endpoint: Endpoint, responses: Iterable[Response]) -> None:
    """Count replies that are paid for, and become no entry."""
    for response in responses:
        usage = spending.priced(job, model, endpoint.route, response.usage, response.cache_writes)
        journal.record_usage(job.lease, usage)


async def _recover(
    job: Job, endpoint: Endpoint, error: ProviderError, tries: int, others_got_replies: bool
) -> Stop | None:
    """Wait for another try, or say what stops the agent."""
    reason = logs.without_secrets(str(error))
    match error.kind:
        case ErrorKind.RATE_LIMIT if (error.retry_after or 0) > LONGEST_RETRY_AFTER:
            wait = f"It asks for a wait of {(error.retry_after or 0) / 60:.0f} minutes."
            return Park(PauseRun(Pause.QUOTA, f"{reason} {wait}", time.time() + (error.retry_after or 0)))
        case ErrorKind.RATE_LIMIT if endpoint.cooldowns >= MOST_COOLDOWNS:
            return Park(PauseRun(Pause.QUOTA, f"{reason} Waiting has not helped; resume to try again."))
        case ErrorKind.RATE_LIMIT:
            endpoint.cool_down(error.retry_after)
        case ErrorKind.TRANSIENT | ErrorKind.UNREACHABLE if tries < TRIES[error.kind]:
            backoff = min(LONGEST_BACKOFF, FIRST_BACKOFF * 2 ** (tries - 1)) * random.uniform(1, 1.25)
            await job.rest(max(backoff, min(error.retry_after or 0, LONGEST_RETRY_AFTER)), reason)
        case ErrorKind.TRANSIENT if not others_got_replies:
            return Park(PauseRun(Pause.PROVIDER, f"{reason} It was tried {tries} times; resume to try again."))
        case ErrorKind.UNREACHABLE:
            return Park(PauseRun(Pause.NETWORK, reason))
        case ErrorKind.QUOTA:
            return Park(PauseRun(Pause.QUOTA, reason, error.resets_at))
        case ErrorKind.ACCOUNT | ErrorKind.CREDENTIALS:
            return Park(PauseRun(Pause.PROVIDER, reason))
        case ErrorKind.KEY:
            variable = job.services.endpoints.key_variable(endpoint.route) or f"{KEY_VARIABLE} together with base_url"
            advice = f"Enter a key in the window, or set {variable} where the engine starts; then resume."
            if job.is_away:
                advice = f"Each worker uses its own keys: set {variable} on {here()}, then resume."
            return Park(PauseRun(Pause.KEY, f"{reason} {advice}"))
        case _:  # the fault is this agent's own
            return Fail(reason)
    return None


def _ignore(text: str, reasoning: str) -> None:
    pass
