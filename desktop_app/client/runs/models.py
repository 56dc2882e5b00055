"""Finding and trying a model, and moving agents to it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.common.errors import RetinueError
from desktop_app.config.endpoints import Route, provider_of
from desktop_app.config.settings import Settings, validate
from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.providers import keys, pricing
from desktop_app.providers.protocol import Provider, Request, ToolSpec
from desktop_app.providers.registry import open_provider
from desktop_app.store.agents import models
from desktop_app.store.db.database import transaction
from desktop_app.store.runs import runs

TRIAL_SECONDS = 120.0  # a local server may have to load the model first
_TRIAL_TOOL = ToolSpec("ready", "Report that you are ready.", {"type": "object", "properties": {}})
_TRIAL_PROMPT = Entry.of(EntryKind.PROMPT, "Call the tool named ready.")
_Result = TypeVar("_Result")


@dataclass(frozen=True, slots=True)
class Trial:
    seconds: float
    called_tool: bool
    priced: bool
    hosted: bool
    warnings: tuple[str, ...] = ()

    @property
    def verdict(self) -> str:
        answered = f"It answered in {self.seconds:.1f} s"
        if not self.called_tool:
            return f"{answered}, but did not call the tool that it was asked to. Agents need a model that does."
        works = " ".join([f"{answered}, and calls tools.", *self.warnings])
        if self.priced:
            return works
        if not self.hosted:
            return f"{works} Its price is not known, so no cost is shown."
        return (
            f"{works} Its price is not known, so it counts toward max_cost at {pricing.ASSUMED_IN_WORDS}, "
            "until the setting prices gives its own."
        )


def listed(settings: Settings, route: Route, key: str = "") -> list[str]:
    """List the models that an endpoint offers.

    With no key given, it gets the one that a run would send. This blocks.
    """
    return _with_provider(settings, route, key, lambda provider: provider.models())


def try_out(settings: Settings, route: Route, name: str, key: str = "") -> Trial:
    """Send one short request, which asks for a tool call. This blocks."""

    async def ask(provider: Provider) -> Trial:
        request = Request(
            name, "", [_TRIAL_PROMPT], [_TRIAL_TOOL], TRIAL_SECONDS, settings.effort, settings.max_reply_tokens
        )
        started = time.monotonic()
        response = await provider.respond(request, lambda text, reasoning: None)
        seconds = time.monotonic() - started
        listed_price = pricing.price(name, route.address, response.usage, route.provider)
        given_price = pricing.given_cost(settings.prices, f"{route.provider}:{name}", response.usage)
        priced = any(cost is not None for cost in (response.usage.cost, given_price, listed_price))
        return Trial(seconds, bool(response.reply.calls), priced, pricing.is_hosted(route), response.warnings)

    return _with_provider(settings, route, key, ask)


def _with_provider(
    settings: Settings, route: Route, key: str, work: Callable[[Provider], Awaitable[_Result]]
) -> _Result:
    async def run() -> _Result:
        found = key.strip() or keys.key_for(route, settings.key_addresses)
        provider = open_provider(route, found, settings.headers_for(route))
        try:
            return await asyncio.wait_for(work(provider), TRIAL_SECONDS)
        finally:
            await provider.close()

    try:
        return asyncio.run(run())
    except TimeoutError:
        raise RetinueError(f"The server did not finish its answer in {TRIAL_SECONDS:g} seconds.") from None


def settings_of(run_id: str) -> Settings:
    return Settings.of_run(runs.get(run_id).settings)


def once_approved(session: Session, run_id: str) -> str | None:
    """Find the model that a run will have once it is approved, which applies the settings made since it began."""
    run = runs.find(run_id)
    return Settings.of_run(session.settings.for_run(run.settings)).model if run else None


def model_that_paused(run_id: str) -> str | None:
    """Find the model that a paused run waits for. It may be a step's own, and not the run's."""
    return models.model_that_paused(runs.get(run_id))


def route_that_paused(run_id: str) -> Route:
    return settings_of(run_id).route(model_that_paused(run_id))


@transaction
def change(agent_id: str, model: str | None, base_url: str | None = None) -> None:
    """Move an agent to another model, from its next request on.

    None is the run's own model, and `base_url` is for another provider's.
    """
    agent = reading.require(agent_id)
    model = validate({"model": model}).model
    if "acp" in (provider_of(model), provider_of(agent.model or settings_of(agent.run_id).model)):
        raise RetinueError("An outside agent keeps its own conversation. Use Retry on another model to start afresh.")
    if model:
        _place(agent.run_id, model, base_url)
    models.assign(agent.run_id, [agent_id], model)


@transaction
def resume_on(session: Session, run_id: str, model: str, base_url: str | None) -> None:
    """Resume a paused run with this model in place of the one that paused it."""
    old = model_that_paused(run_id)
    runs_own = settings_of(run_id).model
    moving = [agent_id for agent_id, own in models.own_models(run_id).items() if own == old]
    if old == runs_own:
        steering.resume(session, run_id, model=model, base_url=base_url)
    elif provider_of(model) == provider_of(runs_own):
        steering.resume(session, run_id, base_url=base_url)
    else:
        _place(run_id, model, base_url)
        steering.resume(session, run_id)
    models.assign(run_id, moving, None if model == settings_of(run_id).model else model)


def _place(run_id: str, model: str, base_url: str | None) -> None:
    """Tell the run where this model's provider is, unless that is the run's own provider."""
    stored = runs.get(run_id).settings
    provider = provider_of(model)
    if provider != provider_of(stored["values"]["model"]) and base_url is not None:
        stored["addresses"][provider] = validate({"base_url": base_url}).base_url
    Settings.of_run(stored).route(model)
    runs.configure(run_id, settings=stored)  # changed or not, this has the engine look for a newly stored key
