"""Asking a scripted server through the real provider."""

import asyncio
import contextlib

import pytest

from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.providers.chat.provider import ChatProvider
from desktop_app.providers.protocol import ProviderError, Request
from tests.support.model import chunk, raw

PROMPT = Entry.of(EntryKind.PROMPT, "@root Begin.")


def request(history=(PROMPT,), *, tools=(), instructions="Be brief.", idle_timeout=20.0):
    return Request("scripted", instructions, history, tools, idle_timeout)


def ignore(text, reasoning):
    pass


@contextlib.asynccontextmanager
async def connected(url, key=None):
    provider = ChatProvider(url, key)
    try:
        yield provider
    finally:
        await provider.close()


def ask_at(url, *, key=None, listener=ignore, **options):
    async def main():
        async with connected(url, key) as provider:
            return await provider.respond(request(**options), listener)

    return asyncio.run(main())


def ask(model, reply=None, **options):
    model.script = {"*": lambda _: reply}
    return ask_at(model.url, **options)


def failure_at(url, **options):
    with pytest.raises(ProviderError) as caught:
        ask_at(url, **options)
    return caught.value


def failure(model, reply, **options):
    model.script = {"*": lambda _: reply}
    return failure_at(model.url, **options)


def stream(*deltas, finish="stop", **closing):
    return raw(*map(chunk, deltas), chunk(finish=finish, **closing), "[DONE]")


def answered(reply):
    """A history in which every call of the reply has its result."""
    return [PROMPT, reply, *(Entry.result("ok", call_id=call.id) for call in reply.calls)]


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():
            await asyncio.sleep(0.005)
